"""A misreading as one file, which its player may pass on. Nothing here sends it."""

import platform
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.metadata import version

from companion.app.death_valley.scoring import resolve
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.outlines import hands, sheets
from companion.box import Box, claims
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet, SheetCard
from companion.box.teaching import examples, namers
from companion.box.ten_days.hands import Hand, Slot
from companion.death_valley import Deck, describe
from companion.files import digest_of
from companion.formats import problem_file
from companion.formats.problem_file import ListedCard, Problem
from companion.names import counted
from companion.vision.runtime import MODELS

LIBRARIES = ("parks-companion", "onnxruntime", "opencv-python-headless", "rapidocr")


def gathered(box: Box, key: str, phone: str, *, is_hand: bool) -> tuple[Problem, list[bytes]]:
    """With its photos, which were stored without metadata."""
    with box.reading():
        return (_of_hand if is_hand else _of_sheet)(box, key, phone)


def file(box: Box, key: str, phone: str, *, is_hand: bool) -> bytes:
    return problem_file.pack(*gathered(box, key, phone, is_hand=is_hand))


def _of_hand(box: Box, key: str, phone: str) -> tuple[Problem, list[bytes]]:
    hand = (claim := claims.get(box, Hand, key, phone)).state
    jpegs = [hands.photo_of(box, claim, number) for number in range(len(hand.kept) or 1)]

    def listed(slots: Iterable[Slot]) -> tuple[ListedCard, ...]:
        return tuple(
            ListedCard(each.day.card, each.day.sure, _index(hand.kept, each.photo), each.corners)
            for each in slots
        )

    model = namers.in_use(box, TEN_DAYS.key)
    taught = {
        "taught pictures": str(sum(each.visible_to(phone) for each in examples.taught(box, TEN_DAYS.key))),
        "trained model": "yes" if model else "no",
        "trained finder": "yes" if model and model.finds else "no",
    }
    return Problem(
        "ten-days", _names(jpegs), listed(hand.reading), listed(hand.slots), _versions() | taught
    ), jpegs


def _of_sheet(box: Box, key: str, phone: str) -> tuple[Problem, list[bytes]]:
    sheet = (claim := claims.get(box, Sheet, key, phone)).state
    jpegs = [sheets.photo_of(box, claim, number) for number in range(len(sheet.photos) or 1)]

    def listed(cards: Iterable[SheetCard], deck: Deck) -> tuple[ListedCard, ...]:
        return tuple(listed_face(each, _index(sheet.photos, each.photo), deck) for each in cards)

    # A photo's reading is the first state of the sheet that has it.
    states = list(_history(sheet))[::-1]
    firsts = {photo: next(each for each in states if photo in each.photos) for photo in sheet.photos}
    reading = (card for photo, first in firsts.items() for card in first.entries() if card.photo == photo)
    correction = listed(sheet.entries(), valley_cards.with_proposals(valley_cards.deck(box), sheet.proposals))
    return Problem("death-valley", _names(jpegs), listed(reading, {}), correction, _versions()), jpegs


def listed_face(entry: SheetCard, photo: int | None, deck: Deck) -> ListedCard:
    """With the values that it has by this `deck`. By an empty one, those are as they were read."""
    card = resolve(entry, deck).card
    marks = counted(card.stars or 0, "star") + f", {counted(card.skulls, 'skull')}" * bool(card.skulls)
    values = {
        "hazard": card.hazard and card.hazard.label,
        "stars": card.stars is not None and marks,
        "ability": card.ability and describe(card.ability),
        "text": card.text,
    }
    return ListedCard(
        entry.name,
        entry.confirmed or "name" in entry.sure,
        photo,
        entry.corners,
        {part: value for part, value in values.items() if value},
        tuple(part for part in entry.sure if values.get(part)),
    )


def _history(sheet: Sheet | None) -> Iterator[Sheet]:
    while sheet:
        yield sheet
        sheet = sheet.before


def _names(jpegs: Sequence[bytes]) -> tuple[str, ...]:
    return tuple(f"photo-{number}.jpg" for number in range(1, len(jpegs) + 1))


def _index(photos: Sequence[str], photo: str | None) -> int | None:
    return photos.index(photo) if photo in photos else None


@cache
def _versions() -> dict[str, str]:
    models = {file.name: digest_of(file.read_bytes())[:12] for file in sorted(MODELS.glob("*.onnx"))}
    system = {"python": platform.python_version(), "system": f"{platform.system()} {platform.machine()}"}
    return {name: version(name) for name in LIBRARIES} | system | models
