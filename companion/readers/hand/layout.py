"""Picking a hand out of all the cards in a photo, which may show discards and other players' holders."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from companion.vision.arrange import rows_of
from companion.vision.arrays import Floats
from companion.vision.geometry import area, shared_area, sides
from companion.vision.reading import Doubt, FoundCard
from companion.vision.text.lines import facing

SLOTS = 5
# Distances between neighbours' centres, in card widths.
EMPTY_SLOT, APART = 1.95, 3.6
RIVALRY = 1.3  # of `_fitness`: as much as a full hand loses by being half as large across
SMALLER_TITLE = 0.6  # of the hand's titles, for their cards' size: a long name set small is above this
FAINTER = 0.6  # of the hand's score: the finder gives a territory of the board less
TERRITORY = 0.55  # the finder's score that most territories stay below
OTHER_SIZE = 1.6  # neighbours whose sides differ by more than this do not stand in one holder


@dataclass(frozen=True)
class Layout:
    groups: list[list[FoundCard]]
    """The hand's rows or holders, in reading order."""
    rivalled: bool
    """Whether other cards in the photo could as well be the hand."""


def row_axis(cards: list[FoundCard], wanted: int) -> Floats:
    """The line that the hand runs along, as a unit vector either way, whichever way the photo is turned."""
    best = sorted(cards, key=lambda card: -card.score * (1 if card.name else 0.8))[: wanted + SLOTS]
    edges = np.array([card.corners[[1, 2, 3, 0]] - card.corners for card in best])
    turn = np.angle(np.exp(4j * np.arctan2(edges[..., 1], edges[..., 0])).mean()) / 4
    # Two holders at a wide angle cancel out above, so the way to each card's nearest neighbour is tried too.
    centres = np.array([complex(*card.corners.mean(0)) for card in best])
    steps = centres[:, None] - centres
    nearest = steps[np.arange(len(best)), np.argsort(np.abs(steps), axis=1)[:, min(1, len(best) - 1)]]
    angles = (turn, turn - np.pi / 2, np.angle(np.exp(2j * np.angle(nearest)).mean()) / 2)
    axis = max(
        (np.array([np.cos(angle), np.sin(angle)]) for angle in angles),
        key=lambda each: max(_fitness(option, wanted) for option in _options(_runs(best, each), wanted)),
    )
    ends = [
        run[-1].corners.mean(0) - run[0].corners.mean(0) for run in hand_layout(cards, axis, wanted).groups
    ]
    total = np.sum(ends, axis=0) + 1e-3 * axis
    return np.asarray(total / np.linalg.norm(total))


def hand_layout(
    cards: list[FoundCard], direction: Floats, wanted: int, spares: Sequence[FoundCard] = ()
) -> Layout:
    """The one or two runs of cards along `direction` that look most like a hand of `wanted` cards.

    `spares` are doubtful outlines, which count only where they stand in line with the hand.
    """
    runs = _runs(cards, direction)
    if max(map(len, runs)) < 3:  # nothing like a holder, so say how many cards there are
        return Layout(runs, rivalled=False)
    best, *rest = sorted(_options(runs, wanted), key=lambda option: -_fitness(option, wanted))
    close = [option for option in rest if _fitness(option, wanted) > _fitness(best, wanted) - RIVALRY]
    best = _trimmed(best, wanted)
    hand = [card for group in best for card in group]
    rivals = [
        run for option in close for run in option if not set(run) & set(hand) and _of_one_deck(run, hand)
    ]
    clear = 0.8 * np.median([card.score for card in hand])
    for spare in sorted(spares, key=lambda card: -card.score):
        short = sum(map(len, best)) < wanted
        for group in best:
            room = short and (len(group) < SLOTS or len(best) * SLOTS < wanted)
            grown = _runs([*group, spare], direction)
            free = all(shared_area(spare.corners, card.corners) < 0.3 * area(spare.corners) for card in group)
            if (
                len(grown) == 1
                and free
                and (room or spare.score >= clear)
                and _adjoins(spare, grown[0], direction)
            ):
                group[:] = grown[0]
                break
    return Layout(best, bool(rivals))


def faint(hand: list[FoundCard]) -> list[FoundCard]:
    """The cards whose outlines are no clearer than those of the board's territories."""
    least = _least_score(hand)
    return [card for card in hand if card.score < least]


def _least_score(hand: list[FoundCard]) -> float:
    return FAINTER * float(np.median([card.score for card in hand] or [0]))


def may_be_the_board(group: list[FoundCard]) -> bool:
    """Whether a row's outlines are as faint throughout as the board's territories give."""
    return bool(np.median([card.score for card in group]) < TERRITORY)


def _trimmed(groups: list[list[FoundCard]], wanted: int) -> list[list[FoundCard]]:
    """Without faint outlines beyond the ends of a full holder."""
    unlikely, room = faint([card for group in groups for card in group]), wanted // len(groups)
    trimmed = [list(group) for group in groups]
    for group in trimmed:
        while len(group) > room and (ends := [card for card in (group[0], group[-1]) if card in unlikely]):
            group.remove(min(ends, key=lambda card: card.score))
    return trimmed


def before_gaps(group: list[FoundCard], direction: Floats) -> list[FoundCard]:
    """The cards after which there is room for one that was not found, other than between two holders."""
    steps = [(left, _step(left, right, direction)) for left, right in pairwise(group)]
    inside = [each for index, each in enumerate(steps, 1) if index != SLOTS]
    usual = float(np.median([step for _, step in inside])) if inside else 0
    return [left for left, step in inside if step > max(EMPTY_SLOT, 1.6 * usual)]


def _runs(cards: list[FoundCard], direction: Floats) -> list[list[FoundCard]]:
    """Rows, cut where the next card is far away or of another size."""
    runs: list[list[FoundCard]] = []
    for row in rows_of([card.corners for card in cards], direction):
        runs.append([cards[row[0]]])
        for left, right in pairwise(cards[index] for index in row):
            ratio = np.sqrt(area(left.corners) / area(right.corners))
            if _step(left, right, direction) > APART or not 1 / OTHER_SIZE < ratio < OTHER_SIZE:
                runs.append([])
            runs[-1].append(right)
    return runs


def _options(runs: list[list[FoundCard]], wanted: int) -> list[list[list[FoundCard]]]:
    return [[run] for run in runs] + [list(pair) for pair in combinations(runs, 2) if wanted > SLOTS]


def _of_one_deck(run: list[FoundCard], hand: list[FoundCard]) -> bool:
    """Whether `run` has a holder's worth of named cards.

    The board's territories do not count, or one beside the three discards would do. Their outlines are faint,
    or their names small for them.
    """
    usual = np.median([card.title_size for card in hand if card.titles] or [0])
    alike = [card for card in run if not card.titles or card.title_size > SMALLER_TITLE * usual]
    least = _least_score(hand)
    return sum(_bears_a_title(card) and card.score >= least for card in alike) >= SLOTS - 1


def _adjoins(spare: FoundCard, run: list[FoundCard], direction: Floats) -> bool:
    nearest = min((card for card in run if card is not spare), key=lambda card: _step(card, spare, direction))
    return _step(nearest, spare, direction) < 1.5 and 0.65 < area(spare.corners) / area(nearest.corners) < 1.5


def _step(left: FoundCard, right: FoundCard, direction: Floats) -> float:
    width = np.mean([sides(facing(card.corners, direction))[0] for card in (left, right)])
    return float(np.linalg.norm(right.corners.mean(axis=0) - left.corners.mean(axis=0)) / width)


def _size(run: list[FoundCard]) -> float:
    return float(np.median([area(card.corners) for card in run]))


def _fitness(groups: list[list[FoundCard]], wanted: int) -> float:
    """The right count, evenly split, face up, and near the camera."""
    cards = [card for group in groups for card in group]
    uneven = abs(len(groups[0]) - len(groups[-1]))
    face_down = sum(len(group) for group in groups if not any(card.name for card in group))
    named = sum(card.score * (1 if _bears_a_title(card) else 0.3) for card in cards)
    nearness = np.log(min(_size(group) for group in groups))
    return float(0.6 * named - abs(len(cards) - wanted) - 0.5 * uneven - 0.8 * face_down + nearness)


def _bears_a_title(card: FoundCard) -> bool:
    """A name in small print is what an outline on the board's map holds."""
    return card.name is not None and card.doubt is not Doubt.SMALL_PRINT
