"""How the reader has done on this box: the hands that won, and what players said of sure cards."""

from dataclasses import astuple, dataclass

from companion.box.store import Box
from companion.box.teaching import examples
from companion.box.ten_days.hands import Slot


@dataclass(frozen=True)
class AcceptedHand:
    game: int
    claim: str
    revision: int
    cards: int
    asked: int
    corrected: int
    """Of its cards, those that the reader missed or named wrongly."""
    seconds: float
    created: str


def accepted(box: Box, game: int) -> AcceptedHand | None:
    row = box.row("SELECT * FROM accepted_hands WHERE game = ?", game)
    return AcceptedHand(*row) if row else None


def accepted_hands(box: Box) -> list[AcceptedHand]:
    """Oldest first."""
    return [AcceptedHand(*row) for row in box.rows("SELECT * FROM accepted_hands ORDER BY created")]


def accept(box: Box, hand: AcceptedHand) -> None:
    box.write("INSERT INTO accepted_hands VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *astuple(hand))


def withdraw(box: Box, game: int) -> None:
    """With all that its hand taught by being accepted."""
    examples.change(box, "DELETE FROM accepted_hands WHERE game = ?", game)


def note(box: Box, slot: Slot, *, example: int | None = None, accepted: int | None = None) -> None:
    """Whether the card, as it now stands, is what its evidence was sure of."""
    for evidence in slot.evidence:
        values = slot.picture, evidence, slot.day.card == slot.read, example, accepted
        box.write("INSERT OR IGNORE INTO checks VALUES (NULL, ?, ?, ?, ?, ?)", *values)


def refute(box: Box, slot: Slot) -> None:
    """Its evidence was wrong, whatever the card truly is."""
    forget(box, slot)
    for evidence in slot.evidence:
        box.write("INSERT INTO checks VALUES (NULL, ?, ?, 0, NULL, NULL)", slot.picture, evidence)


def is_refuted(box: Box, slot: Slot) -> bool:
    return bool(box.row("SELECT 1 FROM checks WHERE picture = ? AND NOT was_right", slot.picture))


def forget(box: Box, slot: Slot) -> None:
    box.write("DELETE FROM checks WHERE picture = ?", slot.picture)


def checks(box: Box, evidence: str, phone: str | None = None) -> list[bool]:
    """Whether it was right, oldest first, but for the hidden hands of others than `phone`."""
    rows = box.rows("SELECT was_right, example FROM checks WHERE evidence = ? ORDER BY id", evidence)
    hidden = examples.hidden_from(box, phone)
    return [bool(row["was_right"]) for row in rows if row["example"] not in hidden]
