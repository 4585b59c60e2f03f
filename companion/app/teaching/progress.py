"""How the reader has done on this box, what it will still ask about, and whether training would help."""

from dataclasses import dataclass
from statistics import median
from typing import Any

from companion.app.teaching import runs, trust
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.knowledge import knowledge
from companion.box import Box
from companion.box.teaching import examples, namers, track_record
from companion.errors import BadInput
from companion.names import counted
from companion.ten_days import TRANSPORTS, title

LATELY = 5  # accepted hands
MANY_QUESTIONS, SLOW_SECONDS = (
    3,
    1.5,
)  # in those hands; for the middle one, which a model reads in a third of that


@dataclass(frozen=True)
class Unsettled:
    """A face that its picture does not settle, so that it is asked about unless its title can be read."""

    face: str
    remedy: str


def report(box: Box, phone: str) -> dict[str, Any]:
    hands = track_record.accepted_hands(box)
    return {
        "hands": len(hands),
        "unasked": sum(not each.asked for each in hands),
        "cards": sum(each.cards for each in hands),
        "corrected": sum(each.corrected for each in hands),
        "standings": [each for each in trust.standings(box, phone) if each.right or each.wrong],
        "offer": reason_to_train(box),
    }


def reason_to_train(box: Box) -> str | None:
    """None unless there is enough to train on, and the hands since the last training show a need."""
    models, run = namers.every(box, TEN_DAYS.key), runs.Run(box, TEN_DAYS).progress()
    since = models[0].created.isoformat() if models else ""
    hands = [each for each in track_record.accepted_hands(box) if each.created > since][-LATELY:]
    if not hands or (run and run.running):
        return None
    try:
        runs.require_lessons(box, TEN_DAYS)
    except BadInput:
        return None
    lately = f"In the last {counted(len(hands), 'win')}"
    if corrected := sum(each.corrected for each in hands):
        return f"{lately}, you corrected {counted(corrected, 'card')}."
    if (asked := sum(each.asked for each in hands)) >= MANY_QUESTIONS:
        return f"{lately}, it asked about {asked} cards."
    if (seconds := median(each.seconds for each in hands)) >= SLOW_SECONDS:
        return f"{lately}, a photo took {seconds:.1f} seconds to read."
    return None


def unsettled(box: Box, phone: str) -> list[Unsettled]:
    """Of the transports, and of the parks that have been taught."""
    shown = {each.name for each in examples.taught(box, TEN_DAYS.key) if each.visible_to(phone)}
    try:
        pictures = knowledge(box, TEN_DAYS, phone).examples
    except BadInput:  # the model is damaged, and this page leads to rolling it back
        pictures = None
    found = [
        Unsettled(face, "Show it once, with this end on top.") for face in TRANSPORTS if face not in shown
    ]
    for face, rival in (pictures.confusions if pictures else {}).items():
        if face in shown and rival in shown:
            remedy = (
                f"It looks like {title(rival)}. Under Your card photos, rename or delete a wrong picture of "
                "either, or add a sharper one."
            )
        else:
            remedy = (
                f"It may be {title(rival)}. Show that once, or correct its picture under Your card photos."
            )
        found.append(Unsettled(face, remedy))
    return found
