"""Picking a hand out of all the cards in a photo, which may show discards and other players' holders."""

from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from statistics import median

import numpy as np

from companion.readers.hand.slots import EMPTY_SLOT, SLOTS, Row, step
from companion.vision.arrange import rows_of
from companion.vision.arrays import Floats
from companion.vision.geometry import area
from companion.vision.reading import Doubt, FoundCard

APART = 3.6  # card widths between neighbours' middles, beyond which they are in different holders
OTHER_SIZE = 1.6  # neighbours whose sides differ by more than this do not stand in one holder
RIVALRY = 1.3  # of `_fitness`: as much as a full hand loses by being half as large across
FAINTER = 0.6  # of the hand's score: a territory of the board gets less
SIDE_BY_SIDE, ONE_BEHIND = 0.25, 0.6  # the most, and the least, of two holders that lies alongside
Runs = list[list[FoundCard]]


@dataclass(frozen=True)
class Layout:
    rows: list[Row]
    """The hand's rows or holders, in reading order."""
    rivalled: bool
    """Whether other cards in the photo could as well be the hand."""
    staggered: bool = False
    """Whether its two holders stand neither side by side nor one behind the other."""

    @property
    def cards(self) -> list[FoundCard]:
        return [card for row in self.rows for card in row.cards]

    def turned(self) -> "Layout":
        return replace(self, rows=[row.turned() for row in reversed(self.rows)])


def row_axis(cards: list[FoundCard], wanted: int) -> Floats:
    """The line that the hand runs along, as a unit vector either way, whichever way the photo is turned."""
    best = sorted(cards, key=lambda card: -card.score * (1 if card.name else 0.8))[: wanted + SLOTS]
    edges = np.array([card.corners[[1, 2, 3, 0]] - card.corners for card in best])
    turn = np.angle(np.exp(4j * np.arctan2(edges[..., 1], edges[..., 0])).mean()) / 4
    # Two holders at a wide angle cancel out above, so the way to each card's nearest neighbour is tried too.
    centres = np.array([card.centre for card in best])
    steps = centres[:, None] - centres
    nearest = steps[np.arange(len(best)), np.argsort(np.abs(steps), axis=1)[:, min(1, len(best) - 1)]]
    angles = (turn, turn - np.pi / 2, np.angle(np.exp(2j * np.angle(nearest)).mean()) / 2)
    axes = [np.array([np.cos(angle), np.sin(angle)]) for angle in angles]
    options = ((option, axis) for axis in axes for option in _options(_runs(best, axis), wanted))
    runs, axis = max(options, key=lambda each: _fitness(each[0], wanted))
    total = sum(run[-1].centre - run[0].centre for run in runs) + 1e-3 * complex(*axis)
    return np.array([total.real / abs(total), total.imag / abs(total)])


def hand_layout(cards: list[FoundCard], direction: Floats, wanted: int) -> Layout:
    """The one or two runs of cards along `direction` that look most like a hand of `wanted` cards."""
    runs = _runs(cards, direction)
    if max(map(len, runs)) < 3:  # nothing like a holder, so say how many cards there are
        return Layout([Row(run, direction) for run in runs], rivalled=False)
    (fitness, best), *rest = sorted(
        ((_fitness(option, wanted), option) for option in _options(runs, wanted)), key=lambda each: -each[0]
    )
    hand = [card for run in best for card in run]
    unlikely = faint(hand) + [card for run in best for card in _apart(run, direction) if not card.name]
    least = FAINTER * median(card.score for card in hand)
    others = [run for other, option in rest if other > fitness - RIVALRY for run in option if run not in best]
    # One name on the board beside the three discards must not pass for a holder.
    rivalled = any(sum(_bears_a_title(c) and c.score >= least for c in run) >= SLOTS - 1 for run in others)
    rows = [Row(_trimmed(run, unlikely, wanted // len(best)), direction) for run in best]
    abreast = _abreast(rows[0], rows[-1])
    if abreast < SIDE_BY_SIDE:  # left to right, though one stands further back
        rows.sort(key=lambda row: row.span()[0])
    return Layout(rows, rivalled, staggered=SIDE_BY_SIDE <= abreast < ONE_BEHIND)


def _abreast(one: Row, other: Row) -> float:
    """The share of the shorter row that lies alongside the other."""
    (start, end), (other_start, other_end) = one.span(), other.span()
    return (min(end, other_end) - max(start, other_start)) / min(end - start, other_end - other_start)


def faint(hand: list[FoundCard]) -> list[FoundCard]:
    """The cards whose outlines are no clearer than those of the board's territories."""
    return [card for card in hand if card.score < FAINTER * median(each.score for each in hand)]


def _apart(run: list[FoundCard], direction: Floats) -> list[FoundCard]:
    """The cards at its ends that an empty slot parts from the rest."""
    ends = (run[:2], run[:-3:-1]) if len(run) > 1 else ()
    return [end for end, inner in ends if step(end, inner, direction) > EMPTY_SLOT]


def _trimmed(run: list[FoundCard], unlikely: list[FoundCard], room: int) -> list[FoundCard]:
    """Without `unlikely` outlines beyond the ends of a full holder."""
    run = list(run)
    while len(run) > room and (ends := [card for card in (run[0], run[-1]) if card in unlikely]):
        run.remove(min(ends, key=lambda card: card.score))
    return run


def _runs(cards: list[FoundCard], direction: Floats) -> Runs:
    """Rows, cut where the next card is far away or of another size."""
    runs: Runs = []
    for row in rows_of([card.corners for card in cards], direction):
        runs.append([cards[row[0]]])
        for left, right in pairwise(cards[index] for index in row):
            ratio = (area(left.corners) / area(right.corners)) ** 0.5
            if step(left, right, direction) > APART or not 1 / OTHER_SIZE < ratio < OTHER_SIZE:
                runs.append([])
            runs[-1].append(right)
    return runs


def _options(runs: Runs, wanted: int) -> list[Runs]:
    return [[run] for run in runs] + [list(pair) for pair in combinations(runs, 2) if wanted > SLOTS]


def _fitness(runs: Runs, wanted: int) -> float:
    """The right count, evenly split, face up, and near the camera."""
    cards = [card for run in runs for card in run]
    uneven = abs(len(runs[0]) - len(runs[-1]))
    face_down = sum(len(run) for run in runs if not any(card.name for card in run))
    named = sum(card.score * (1 if _bears_a_title(card) else 0.3) for card in cards)
    nearness = np.log(min(median(area(card.corners) for card in run) for run in runs))
    return float(0.6 * named - abs(len(cards) - wanted) - 0.5 * uneven - 0.8 * face_down + nearness)


def _bears_a_title(card: FoundCard) -> bool:
    """A name in small print is what an outline on the board's map holds."""
    return card.name is not None and card.doubt is not Doubt.SMALL_PRINT
