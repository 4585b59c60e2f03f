"""Evidence that was sure and wrong in this box is not sure again until it has earned that back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from time import perf_counter

from companion.app.teaching.decks import TEN_DAYS, Deck
from companion.app.teaching.knowledge import Knowledge, knowledge
from companion.box import Box
from companion.box.teaching import track_record
from companion.readers.hand.seen import SeenCard, SeenHand
from companion.vision.reading import Doubt, FoundCard, Reading

# Cards in a row: two hands' worth of taps, which evidence that errs once in ten passes 1 time in 8.
EARNED = 20


class Evidence(StrEnum):
    TITLE = "title"
    PICTURE = "picture"
    """The owner's pictures, and so also the model, which is never sure without them."""


@dataclass(frozen=True)
class Standing:
    evidence: Evidence
    right: int
    wrong: int
    owed: int
    """How many more it must get right in a row, to be sure again."""


def standings(box: Box, phone: str | None = None) -> list[Standing]:
    found = []
    for evidence in Evidence:
        checks = track_record.checks(box, evidence, phone)
        owed = max(0, EARNED - checks[::-1].index(False)) if False in checks else 0
        found.append(Standing(evidence, checks.count(True), checks.count(False), owed))
    return found


class Trial:
    """One reading of 10 Days cards: give the reader `known`, and have what it saw `weighed`."""

    def __init__(self, box: Box, phone: str | None = None) -> None:
        self._doubted = {each.evidence for each in standings(box, phone) if each.owed}
        pictures, namer = knowledge(box, TEN_DAYS, phone)
        pictures = pictures and pictures.witness(trusted=Evidence.PICTURE not in self._doubted)
        self.known = Knowledge(pictures, namer and namer.borne_out_by(pictures))
        self._began = perf_counter()

    def weighed(self, hand: SeenHand) -> SeenHand:
        return replace(hand, cards=tuple(map(self.card, hand.cards)), seconds=perf_counter() - self._began)

    def card(self, card: SeenCard) -> SeenCard:
        evidence, trusted = self._evidence(card.name, card.sure)
        card = replace(card, evidence=evidence)
        return card if trusted else replace(card, sure=False, doubt=Doubt.DISTRUSTED.value)

    def reading(self, reading: Reading) -> Reading:
        def weighed(card: FoundCard) -> FoundCard:
            return card if self._evidence(card.name, card.sure)[1] else replace(card, doubt=Doubt.DISTRUSTED)

        return replace(reading, rows=[list(map(weighed, row)) for row in reading.rows])

    def _evidence(self, name: str | None, sure: bool) -> tuple[tuple[Evidence, ...], bool]:
        """The kinds that were sure of a card, and whether it may stay as it was read."""
        vouched = self.known.examples.vouched if self.known.examples else set()
        pictured = bool(vouched & {name, TEN_DAYS.other_end.get(name or "")})
        if pictured and Evidence.PICTURE not in self._doubted:
            return (Evidence.PICTURE,) * sure, True
        kinds = (Evidence.PICTURE,) * pictured + (Evidence.TITLE,) * sure
        return kinds, not (kinds and self._doubted.issuperset(kinds))


def read_as_taught(box: Box, deck: Deck, read: Callable[[Knowledge], Reading]) -> Reading:
    """With what the box knows of any deck. Only for 10 Days does it check *sure*."""
    if not deck.is_ten_days:
        return read(knowledge(box, deck))
    trial = Trial(box)
    return trial.reading(read(trial.known))
