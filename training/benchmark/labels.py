"""Labelled photos, in the format of dataset/README.md, and marking a reading against them."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from companion.errors import BadInput

Rows = Sequence[Sequence[str | None]]


@dataclass(frozen=True)
class Label:
    file: str
    deck: str
    rows: Rows
    ordered: bool = True
    optional: Sequence[str | None] = ()
    either_way_up: bool = False


@dataclass(frozen=True)
class Marks:
    photos: int = 0
    photos_right: int = 0
    cards: int = 0
    cards_right: int = 0
    named_right: int = 0
    sure_right: int = 0
    sure_wrong: int = 0

    def __add__(self, other: "Marks") -> "Marks":
        return Marks(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


def load_labels(folder: Path) -> list[Label]:
    path = folder / "labels.json"
    try:
        entries = json.loads(path.read_text(encoding="utf-8-sig"))
        return [
            Label(**{key: entry[key] for key in Label.__annotations__ if key in entry}) for entry in entries
        ]
    except OSError as error:
        raise BadInput(f"Cannot open {path}: {error.strerror}.") from None
    except (ValueError, TypeError) as error:
        raise BadInput(f"{path} is not a list of labels with file, deck and rows: {error}.") from None


def mark(label: Label, rows: Sequence[Sequence[tuple[str | None, bool]]]) -> Marks:
    """Mark rows of (name, sure): by place where they have the label's shape, and else by name."""
    wanted = Counter(name for row in label.rows for name in row)
    rows = _without_optional(label, rows, wanted)
    cards = [card for row in rows for card in row]
    grids = [label.rows, [row[::-1] for row in label.rows[::-1]]][: 1 + label.either_way_up]
    grids = [grid for grid in grids if label.ordered and list(map(len, grid)) == list(map(len, rows))]
    by_place = [[name == card[0] for name, card in zip(_flat(grid), cards, strict=True)] for grid in grids]
    right = max(by_place, key=sum, default=[])
    in_order = (bool(by_place) and all(right)) or not label.ordered
    if 2 * sum(right) <= len(cards):  # the order is lost, so places say nothing
        cards.sort(key=lambda card: not card[1])
        right = [
            sum(card[0] == name for card in cards[: at + 1]) <= wanted[name]
            for at, (name, _) in enumerate(cards)
        ]
    judged = list(zip(cards, right, strict=True))
    return Marks(
        photos=1,
        photos_right=int(in_order and sum(right) == len(cards) == wanted.total()),
        cards=wanted.total(),
        cards_right=sum(right),
        named_right=sum(good and name is not None for (name, _), good in judged),
        sure_right=sum(good and sure for (_, sure), good in judged),
        sure_wrong=sum(sure and not good for (_, sure), good in judged),
    )


def _flat(rows: Rows) -> list[str | None]:
    return [name for row in rows for name in row]


def _without_optional(
    label: Label, rows: Sequence[Sequence[tuple[str | None, bool]]], wanted: Counter[str | None]
) -> list[list[tuple[str | None, bool]]]:
    """An optional card may be found under its name, found unnamed, or missed."""
    left = [list(row) for row in rows]
    for optional in label.optional:
        found = Counter(name for row in left for name, _ in row)
        spare = [name for name in (optional, None) if found[name] > wanted[name]]
        places = [(row, card) for name in spare for row in left for card in row if card[0] == name]
        if places:
            places[0][0].remove(places[0][1])
    return [row for row in left if row]
