"""Picking a hand out of all the cards in a photo, which may show discards and other players' holders."""

from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from companion.vision.arrange import rows_of
from companion.vision.arrays import Floats
from companion.vision.geometry import area, sides
from companion.vision.lines import facing
from companion.vision.reading import Card

SLOTS = 5
# Distances between neighbours' centres, in card widths.
EMPTY_SLOT, APART = 1.95, 3.6
OTHER_SIZE = 1.6  # neighbours whose sides differ by more than this do not stand in one holder


@dataclass(frozen=True)
class Layout:
    groups: list[list[Card]]
    """The hand's rows or holders, in reading order."""
    rivalled: bool
    """Whether other cards in the photo could as well be the hand."""


def hand_layout(cards: list[Card], direction: Floats, wanted: int) -> Layout:
    """The one or two runs of cards along `direction` that look most like a hand of `wanted` cards."""
    runs = [
        run
        for row in rows_of([c.corners for c in cards], direction)
        for run in _runs([cards[i] for i in row], direction)
    ]
    if not runs:
        return Layout([], rivalled=False)
    if max(map(len, runs)) < SLOTS - 1:  # nothing like a holder, so say how many cards there are
        return Layout(runs, rivalled=False)
    options = [[run] for run in runs]
    if wanted > SLOTS:
        options += [list(pair) for pair in combinations(runs, 2)]
    best = max(options, key=lambda option: _fitness(option, wanted))
    others = [run for run in runs if not any(run is group for group in best)]
    least = 0.5 * min(_size(group) for group in best)
    return Layout(
        best, any(sum(c.name is not None for c in run) >= SLOTS and _size(run) > least for run in others)
    )


def has_gap(group: list[Card], direction: Floats) -> bool:
    """Whether there is room for a card that was not found, other than between two holders."""
    steps = [_step(left, right, direction) for left, right in pairwise(group)]
    inside = [step for index, step in enumerate(steps, 1) if index != SLOTS]
    return bool(inside) and max(inside) > max(EMPTY_SLOT, 1.6 * float(np.median(inside)))


def _runs(row: list[Card], direction: Floats) -> list[list[Card]]:
    runs = [row[:1]]
    for left, right in pairwise(row):
        ratio = np.sqrt(area(left.corners) / area(right.corners))
        if _step(left, right, direction) > APART or not 1 / OTHER_SIZE < ratio < OTHER_SIZE:
            runs.append([])
        runs[-1].append(right)
    return runs


def _step(left: Card, right: Card, direction: Floats) -> float:
    width = np.mean([sides(facing(card.corners, direction))[0] for card in (left, right)])
    return float(np.linalg.norm(right.corners.mean(axis=0) - left.corners.mean(axis=0)) / width)


def _size(run: list[Card]) -> float:
    return float(np.median([area(card.corners) for card in run]))


def _fitness(groups: list[list[Card]], wanted: int) -> float:
    """The right count, evenly split, face up, and near the camera."""
    cards = [card for group in groups for card in group]
    uneven = abs(len(groups[0]) - len(groups[-1]))
    face_down = sum(len(group) for group in groups if not any(card.name for card in group))
    named = sum(card.name is not None for card in cards)
    nearness = np.log(min(_size(group) for group in groups))
    return float(0.3 * named - abs(len(cards) - wanted) - 0.5 * uneven - 0.8 * face_down + nearness)
