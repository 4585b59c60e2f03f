"""Which cards lie in whose Journey and Scrapbook, and which belong to nobody."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

import numpy as np

from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import UNIT, area, heading, shared_area, within

# Distances are in cards, between centres. Cards lie almost touching, so neighbours are about 1.03 apart.
_BESIDE, _ONE_MISSING = 1.42, 2.4
_OFF_ROW, _OFF_COLUMN, _NEXT_ROW = 0.4, 0.5, 1.9
_LOOSE = 0.15  # beyond the usual step along a row
_SQUARE = 0.2  # rows whose first cards are this near their places belong together
_BY_THE_DECK = 1.7
_PARALLEL = np.cos(np.radians(28))


@dataclass(frozen=True)
class PlayerRows:
    """One player's cards, as indexes: the Journey and the Scrapbook, or a lone row."""

    rows: tuple[list[int], ...]
    sure: bool = True
    deserts: int | None = None
    """A card across the table that was taken for the Desert's, and may be an opponent's."""


def sides_of(cards: list[Quad], backs: list[Quad]) -> list[PlayerRows]:
    """The upright player, then any opponent. `backs` are the outlines that show no face."""
    if not cards:
        return []
    table = _Table(cards, backs)
    options = sorted(table.options(), key=table.worth, reverse=True)
    first = options[0]
    way = table.heading(first)
    facing = [
        rows for rows in options if table.heading(rows) @ way < -_PARALLEL and table.opposite(first, rows)
    ]
    chosen = [first]
    spare = len(cards) - _size(first)
    # One card across the table may be the Desert's or a player's, so it is asked about. The Desert is the
    # better guess, but for a card that faces upside-down rows: those are photographed from their own seat.
    alone = bool(facing) and spare == 1
    if facing and (not alone or way[0] < -_PARALLEL):
        chosen.append(facing[0])
    tidy = len(cards) - sum(map(_size, chosen)) <= 1  # the Desert has one card face up
    tidy &= (_size(first) > 1 or not spare) and not alone
    # Upright is as the camera sees it; from the side of the table, it is the player on the left.
    chosen.sort(key=lambda rows: -float(table.heading(rows) @ (1, 0.2)))
    deserts = facing[0][0][0] if alone and len(chosen) == 1 else None
    return [PlayerRows(rows, tidy and table.settled(rows, options, chosen), deserts) for rows in chosen]


_Rows = tuple[list[int], ...]


def _size(rows: _Rows) -> int:
    return sum(map(len, rows))


class _Table:
    def __init__(self, cards: list[Quad], backs: list[Quad]) -> None:
        self._cards, self._backs = cards, backs
        self._headings = np.array([heading(card) for card in cards])
        self._centres = np.array([within(card, np.array([0.5, 0.5])) for card in cards])
        seen = np.array([_offsets(card, self._centres) for card in cards])
        # Each of two cards judges the other's place, and either may lie crooked.
        self._offsets, self._seen = (seen - seen.transpose(1, 0, 2)) / 2, seen
        self._parallel = self._headings @ self._headings.T > _PARALLEL
        along, across = self._offsets[..., 0], np.abs(self._offsets[..., 1])
        steps = along[self._parallel & (along > 0.5) & (along < _BESIDE) & (across < _OFF_ROW)]
        self._pitch = float(np.percentile(steps, 40)) if len(steps) > 1 else 1.08

    def heading(self, rows: _Rows) -> Floats:
        return np.asarray(self._headings[rows[0]].mean(axis=0))

    def options(self) -> list[_Rows]:
        rows = self._rows()
        # The Desert's card may lie in line with a row, a little apart from it.
        rows += [row[1:] for row in rows if self._apart(row[:2])]
        rows += [row[:-1] for row in rows if self._apart(row[-2:])]
        pairs = [
            (upper, lower)
            for upper, lower in permutations(rows, 2)
            if not {*upper} & {*lower} and self._under(upper[0], lower[0])
        ]
        return [*pairs, *((row,) for row in rows)]

    def worth(self, rows: _Rows) -> float:
        """One a card, less what suggests that a card is the Desert's. Upright rows gain a little."""
        crooked = self._crookedness(rows)
        squared = len(rows) == 2 and crooked < _SQUARE
        lone = [self._to_the_deck(row[0]) for row in rows if len(row) == 1 and not squared]
        deserted = sum(1 + 0.1 * (_BY_THE_DECK - distance) for distance in lone if distance < _BY_THE_DECK)
        ends = {(end[0], tuple(sorted(end, key=row.index))) for row in rows for end in (row[:2], row[:-3:-1])}
        loose = sum(0.65 + self.by_the_deck(card) for card, pair in ends if self._apart(pair))
        return float(_size(rows) - loose - 0.6 * deserted - 0.5 * crooked + 0.7 * self.heading(rows)[0])

    def opposite(self, one: _Rows, other: _Rows) -> bool:
        return bool(self._seen[one[0][0], other[0], 1].mean() < 0.5)

    def by_the_deck(self, card: int) -> bool:
        return self._to_the_deck(card) < _BY_THE_DECK

    def _to_the_deck(self, card: int) -> float:
        offsets = [_offsets(self._cards[card], back.mean(axis=0)) for back in self._backs]
        return min((float(np.hypot(*each)) for each in offsets), default=np.inf)

    def settled(self, rows: _Rows, options: list[_Rows], chosen: list[_Rows]) -> bool:
        """Whether no card can be missing from these rows, and no other choice of rows is as good."""
        own = {card for row in rows for card in row}
        taken = {card for side in chosen for row in side for card in row}
        gaps = any(self._offsets[a, b, 0] > _BESIDE for row in rows for a, b in pairwise(row))
        rivalled = any(
            self.worth(other) > self.worth(rows) - 0.55
            for other in options
            if other != rows and own & {card for row in other for card in row}
        )
        ends = [(row[0], -1.03) for row in rows] + [(row[-1], 1.03) for row in rows]
        places = [within(self._cards[card], UNIT + np.array([step, 0])) for card, step in ends]
        places += [within(self._cards[rows[0][0]], UNIT + np.array([0, 1.05]))] * (len(rows) == 1)
        unread = any(shared_area(place, back) > 0.8 * area(back) for place in places for back in self._backs)
        strays = [
            card for card in range(len(self._cards)) if card not in taken and not self.by_the_deck(card)
        ]
        close = any(
            self._parallel[card, stray] and (abs(self._offsets[card, stray]) < 1.3).all()
            for card in own
            for stray in strays
        )
        # Left alignment shows where a row starts, but only a gap shows where it ends.
        onward = [
            self._offsets[row[-1], card]
            for row in rows
            for card in range(len(self._cards))
            if card not in taken and self._parallel[row[-1], card]
        ]
        close |= any(0 < along < _BESIDE and abs(across) < _OFF_ROW / 2 for along, across in onward)
        # With no other card to be the Desert's, one that lies loosely above or below a row may be that.
        adrift = len(taken) == len(self._cards) and min(map(len, rows)) == 1
        adrift &= self._crookedness(rows) >= _SQUARE
        return not (gaps or rivalled or unread or close or adrift)

    def _crookedness(self, rows: _Rows) -> float:
        return float(abs(self._offsets[rows[0][0], rows[-1][0]] - (0, 1.05)).sum()) if rows[1:] else 0

    def _apart(self, pair: Sequence[int]) -> bool:
        return len(pair) == 2 and bool(self._offsets[pair[0], pair[1], 0] > self._pitch + _LOOSE)

    def _under(self, upper: int, lower: int) -> bool:
        across, down = self._offsets[upper, lower]
        return bool(self._parallel[upper, lower] and abs(across) < _OFF_COLUMN and 0.7 < down < _NEXT_ROW)

    def _rows(self) -> list[list[int]]:
        along, across = self._offsets[..., 0], np.abs(self._offsets[..., 1])
        linked = self._parallel & (along > 0.5) & (along < _ONE_MISSING) & (across < _OFF_ROW)
        row_of = {card: [card] for card in range(len(self._cards))}
        for left, right in sorted(np.argwhere(linked).tolist(), key=lambda pair: along[*pair]):
            row, other = row_of[left], row_of[right]
            # Across a gap, a card on its own is the Desert's rather than the row's.
            bridged = along[left, right] <= _BESIDE or min(len(row), len(other)) > 1
            if bridged and row is not other and row[-1] == left and other[0] == right:
                row += other
                row_of.update(dict.fromkeys(other, row))
        return [row for card, row in row_of.items() if row[0] == card]


def _offsets(card: Quad, points: Floats) -> Floats:
    """From a card's centre, in its own widths and heights."""
    frame = np.stack([card[1] - card[0] + card[2] - card[3], card[3] - card[0] + card[2] - card[1]]) / 2
    return np.asarray((points - card.mean(axis=0)) @ np.linalg.inv(frame))
