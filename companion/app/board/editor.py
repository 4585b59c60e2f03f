"""The map editor. Only `accept` puts anything on the board."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from companion.app.board import palette, photo
from companion.app.board.palette import Colour
from companion.app.board.proposals import from_picture
from companion.box import Box, Step
from companion.box.board import board_draft
from companion.box.board.board_picture import BoardPicture
from companion.errors import BadInput, Stale
from companion.ten_days import Fact, Topic, challenge
from companion.ten_days.facts import parse_fact_id
from companion.ten_days.regions import Region
from companion.ten_days.review import WEAKER, Footing, Review, estimate, with_twins

CHANGED = "This region changed in the meantime. Look again, then accept it."


@dataclass(frozen=True)
class Opened:
    region: Region
    review: Review
    colours: Sequence[Colour]
    picture: BoardPicture | None

    @property
    def traced(self) -> bool:
        """Whether the picture shows any territory here. If not, only the estimate is proposed."""
        return self.picture is not None and any(self.picture.seen["outlines"][p] for p in self.region.parks)

    @property
    def fingerprint(self) -> str:
        """Of all that is shown, so that nobody accepts what they have not seen."""
        shown = [(entry.fact.id, entry.fact.value) for entry in self.review.entries()]
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:24]


def colours(box: Box) -> list[Colour]:
    return palette.palette(box, photo.surveyed(box))


def opened(box: Box, region: Region) -> Opened:
    return _opened(box, region, photo.surveyed(box))


def change(box: Box, region: Region, key: str, answer: str) -> None:
    """Note one tap: `answer` is yes, no, or one of the five colours. The rulebook's facts are refused."""
    topic, subject = parse_fact_id(key)
    if topic in WEAKER or not set(subject) & set(region.parks):
        raise BadInput(f"That is not a part of {region.name}. Reload the page and try again.")
    picture = photo.surveyed(box)
    with box.transaction():
        challenge(key, board := box.board())
        before = _opened(box, region, picture)
        choices: dict[str, bool | str] = {"yes": True, "no": False}
        if topic is Topic.COLOUR:
            choices = {colour.word: colour.word for colour in before.colours}
        if answer not in choices:
            raise BadInput(f"The answer must be one of {', '.join(choices)}. Reload the page.")
        facts = with_twins(Fact(topic, subject, choices[answer]))
        palette.require_sure(board, before.colours, facts)
        board.revised({**before.review.changes, **{fact.id: fact for fact in facts}}.values(), WEAKER)
        palette.keep(box, before.colours)
        board_draft.put(box, facts)
        board_draft.drop(box, [fact for fact in facts if board.answers.get(fact.id) == fact])


def confirm(box: Box, region: Region, parks: Collection[str], fingerprint: str) -> None:
    """Note that all that is proposed about these parks is right as it was shown."""
    if not set(parks) <= set(region.parks):
        raise BadInput(f"That is not a part of {region.name}. Reload the page and try again.")
    picture = photo.surveyed(box)
    with box.transaction():
        now = _opened(box, region, picture)
        if now.fingerprint != fingerprint:
            raise Stale(CHANGED)
        palette.keep(box, now.colours)
        facts = [fact for fact in now.review.unconfirmed() if set(fact.subject) & set(parks)]
        palette.require_sure(now.review.board, now.colours, facts)
        board_draft.put(box, [each for fact in facts for each in with_twins(fact)])


def accept(box: Box, region: Region, fingerprint: str) -> Step | None:
    """Store what is changed, confirmed or ticked here, as one step. None if that is nothing."""
    picture = photo.surveyed(box)
    with box.transaction():
        now = _opened(box, region, picture)
        if now.fingerprint != fingerprint:
            raise Stale(CHANGED)
        if now.review.facts() and any(each.standing is Footing.OPEN for each in now.review.drives()):
            raise BadInput("Answer the question about the motorhome first. Then accept this region.")
        palette.keep(box, now.colours)
        step = box.record(now.review.facts(), label(region))
        if step:
            board_draft.put(box, now.review.changes.values(), step.id)
        else:
            board_draft.drop(box, now.review.changes.values())
        return step


def undo(box: Box, number: int) -> None:
    """Take back an acceptance. Its colours go too where a renaming, and nothing else, has repeated them."""
    with box.transaction():
        step = box.undo(number)
        later = [each for each in box.history() if each.id > number and not each.undone]
        renamed = {fact.id for each in later if each.label == palette.RENAMED for fact in each.facts}
        restated = {fact.id for each in later if each.label != palette.RENAMED for fact in each.facts}
        left = (fact for fact in step.facts if fact.id in renamed - restated)
        box.record([Fact(fact.topic, fact.subject, None) for fact in left], "Took back a region's colours")


def discard(box: Box, region: Region) -> None:
    """Forget the changes here that were not accepted."""
    board_draft.drop(box, opened(box, region).review.changes.values())


def label(region: Region) -> str:
    return f"Map editor: {region.name}"


def _opened(box: Box, region: Region, picture: BoardPicture | None) -> Opened:
    five = palette.palette(box, picture)
    words = {colour.word for colour in five}
    changes = (f for f in board_draft.changes(box) if f.topic is not Topic.COLOUR or f.value in words)
    proposals = from_picture(picture, five) if picture else estimate()
    return Opened(region, Review(box.board(), region.parks, proposals, changes), five, picture)
