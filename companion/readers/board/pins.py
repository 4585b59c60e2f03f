"""From each park's name to a stretch of land of its own.

A stretch holds one park, so all parks are placed together, at the least total cost. Costs are in nats.
"""

import math
from collections.abc import Mapping

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from companion.readers.board.fit import INSETS, MASS, PLANE, Fit
from companion.readers.board.ground import Ground
from companion.readers.board.names import Name
from companion.readers.board.odds import Clue, networks
from companion.readers.board.pointer import Pointed, point
from companion.readers.board.regions import contacts, edges
from companion.readers.board.segmenter import Layer, Segmented
from companion.readers.board.territories import WALL, pieces
from companion.ten_days import geography
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import clockwise

SHARING = 3.0  # the cost of sharing a stretch, as two parks do where the line between them cannot be seen
APART = 0.8  # of a neighbour on the estimated map that would be none
UNPOINTED = 1e-4  # the least chance of any stretch: a name may be misread, or a leader unseen
FAR_FETCHED = 10.0  # a stretch that costs about this much is a guess, though no other is left
NEVER = 100.0
SCRAP, BROAD = 40, 1500  # pixels. Between these, the larger a stretch is, the surer it is to be some park's
RIM = 12  # pixels from the photo's edge, within which an unread park is taken to lie beyond it
UNDER_THE_NAME = 0.01  # the least chance of that stretch: the pointer may take a narrow bay for a leader
INSIDE = 3  # pixels from its stretch's edge, at which a pin is safely inside
_PAIRS = [parks for inset in INSETS if len(parks := [p for p in PARKS if MASS[p] == inset]) == 2]


def place_pins(picture: Pixels, names: Mapping[str, Name]) -> tuple[Ground, dict[str, Clue]]:
    """The ground with a pin for every park, and what speaks for each."""
    board = Segmented(picture, {park: name.centre for park, name in names.items()})
    outlines = [
        clockwise(cv2.boxPoints(cv2.minAreaRect((name.corners * board.scale).astype(np.float32))))
        for name in names.values()
    ]
    pointed = dict(zip(names, point(board.layers, outlines), strict=True))
    ground = Ground(
        board, {p: each.spots[each.chances.argmax()] / board.scale for p, each in pointed.items()}
    )
    placing = _Placing(ground, pointed, board.chance(Layer.PLACE))
    spots, clues = placing.place(ground.fit, ground.spots)
    spots, clues = placing.place(Fit({park: spots[park] for park in names}), spots)
    ground.repin({park: spots[park] / ground.scale for park in PARKS})
    # With no third park near, each of two is only placed by the other.
    swapped = {p for a, b in _PAIRS if (spots[a] - spots[b]) @ (PLANE[a] - PLANE[b]) < 0 for p in (a, b)}
    return ground, {
        park: {
            **clues[park],
            "swapped": park in swapped,
            "found": park in names,
            "legible": min(names[park].evidence, 15) if park in names else 0,
            "unread": math.log1p(sum(p not in names and MASS[p] == MASS[park] for p in PARKS)),
        }
        for park in PARKS
    }


def chance_of(clue: Clue) -> float:
    """That a pin stands in its own territory."""
    return networks()["pin"].chances([clue])[0]


class _Placing:
    """Stretch 0 is all that is off the map."""

    def __init__(self, ground: Ground, pointed: Mapping[str, Pointed], places: Floats) -> None:
        self._ground, self._pieces = ground, pieces(ground)
        self._count = count = self._pieces.max() + 1
        depth = cv2.distanceTransform(
            (~edges(self._pieces) & (ground.walls < WALL)).view(np.uint8), cv2.DIST_L2, 3
        )
        self._land = 2 * np.argwhere(self._pieces[::2, ::2])[:, ::-1]
        self._piece = self._at(self._pieces, self._land)
        # Where an unread park's pin would stand: on a marker, or else far inside.
        merits = depth + 100 * places * (places > 0.5)
        self._hearts = self._best(self._land, self._at(merits, self._land))
        self._marked = self._at(places, self._hearts) > 0.5
        self._scraps = np.log(BROAD / np.bincount(self._pieces.ravel()).clip(SCRAP, BROAD))
        self._scraps[0] = math.log(BROAD / SCRAP)
        self._touching = np.eye(count, dtype=bool)
        for a, b in contacts(self._pieces):
            self._touching[a, b] = self._touching[b, a] = a > 0
        self._pointed: dict[str, tuple[Floats, Floats]] = {}
        for park, each in pointed.items():
            chances = np.bincount(self._at(self._pieces, each.spots), each.chances, count)
            under = self._at(self._pieces, each.spots.mean(axis=0, keepdims=True).astype(int))
            chances[under] = chances[under].clip(UNDER_THE_NAME)
            merits = np.log(each.chances + UNPOINTED**2) + 6 * self._at(depth, each.spots).clip(0, INSIDE)
            self._pointed[park] = chances, self._best(each.spots, merits)

    def place(self, fit: Fit, before: Mapping[str, Floats]) -> tuple[dict[str, Floats], dict[str, Clue]]:
        """Each park's spot. Its `margin` is how much more the best placing with it elsewhere would cost."""
        options = [self._options(park, fit) for park in PARKS]
        company = self._company(before)
        costs = np.array([cost for cost, _ in options]) + company
        # A park that should lie out of view takes no other's place.
        unread = [park for park in PARKS if park not in self._pointed]
        away = np.array([p in unread and not self._ground.shows(fit.expected(p)[0], RIM) for p in PARKS])
        picks = _picks(costs, away)
        taken = {piece for park, (piece, _, _) in zip(PARKS, picks, strict=True) if park not in unread}
        spots: dict[str, Floats] = {}
        clues: dict[str, Clue] = {}
        for row, (park, (piece, sharing, margin)) in enumerate(zip(PARKS, picks, strict=True)):
            # One that shares a stretch near the edge goes beyond it, or the owner might confirm it there.
            reach = 3 * RIM if park in unread and piece in taken else RIM
            beyond = self._ground.out_of_view(fit.expected(park)[0], reach) if park in unread else None
            spots[park] = spot = options[row][1][piece] if beyond is None else beyond
            chance = self._pointed[park][0][piece] if park in self._pointed else 0.5
            clues[park] = {
                "margin": 0 if beyond is not None else min(margin, FAR_FETCHED),
                "cost": min(options[row][0][piece], FAR_FETCHED),
                "company": company[row, piece],
                "pointed": math.log((chance + UNPOINTED) / (1 - chance + UNPOINTED)),
                "marked": self._marked[piece],
                "sharing": sharing,
                "astray": min(_astray(spot[None], park, fit)[0], 6),
                "among strangers": fit.crowded(spot[None], park)[0],
            }
        return spots, clues

    def _company(self, before: Mapping[str, Floats]) -> Floats:
        """For each park and stretch, the cost of its estimated neighbours lying apart from it."""
        costs = np.zeros((len(PARKS), self._count))
        homes = {park: self._pieces[self._ground.index(spot)] for park, spot in before.items()}
        for row, park in enumerate(PARKS):
            near = [homes[other] for other in geography.neighbours(park) if homes.get(other)]
            costs[row] = APART * (~self._touching[near]).sum(axis=0)
        return np.asarray((costs - costs.min(axis=1, keepdims=True)).clip(max=4 * APART))

    def _options(self, park: str, fit: Fit) -> tuple[Floats, Floats]:
        """For each stretch, its cost and the spot in it that the pin would have."""
        if park in self._pointed:
            chances, spots = self._pointed[park]
            spots = np.where(chances[:, None] > UNPOINTED, spots, self._hearts)
            return _astray(spots, park, fit) - np.log(chances + UNPOINTED) + self._scraps, spots
        (expected, spread), nearest = fit.expected(park), np.full(self._count, 1e4)
        np.minimum.at(nearest, self._piece, np.linalg.norm(self._land - expected, axis=1) / spread)
        costs = 1.4 * nearest + 0.5 * _astray(self._hearts, park, fit) + self._scraps - self._marked
        costs += 6 * fit.crowded(self._hearts, park)
        costs[0] = FAR_FETCHED
        return costs, np.vstack([expected, self._hearts[1:]])

    def _at(self, image: Pixels, spots: Floats) -> Pixels:
        x, y = spots.clip(0, np.array(self._ground.shape[::-1]) - 1).T
        return np.asarray(image[y, x])

    def _best(self, spots: Floats, merits: Floats) -> Floats:
        """Of these spots, the best in each stretch."""
        best, order = np.zeros((self._count, 2), int), np.argsort(-merits)
        stretches, firsts = np.unique(self._at(self._pieces, spots[order]), return_index=True)
        best[stretches] = spots[order[firsts]]
        return best


def _picks(costs: Floats, away: Pixels) -> list[tuple[int, bool, float]]:
    """Each row's stretch; whether it only shares that, its cheapest; and the cost of putting it elsewhere."""
    cheapest, count = costs.argmin(axis=1), costs.shape[1]
    # Of two parks in one stretch, the sharer is the one that fits it worse.
    sharing = np.where(away, 0, 0.999 * costs.min(axis=1) + SHARING)
    costs = np.hstack([costs, np.where(np.eye(len(costs), dtype=bool), sharing, 10 * NEVER)])
    costs[:, 0] = costs[away, :count] = NEVER
    rows, columns = linear_sum_assignment(costs)
    stretches = np.append(np.arange(count), cheapest)

    def margin(row: int, column: int) -> float:
        barred = costs.copy()
        barred[row, stretches == stretches[column]] = NEVER
        return float(barred[linear_sum_assignment(barred)].sum() - costs[rows, columns].sum())

    return [(int(stretches[at]), at >= count, margin(row, at)) for row, at in enumerate(columns.tolist())]


def _astray(spots: Floats, park: str, fit: Fit) -> Floats:
    expected, spread = fit.expected(park)
    away = np.linalg.norm(spots - expected, axis=1) / spread
    return np.asarray(1.4 * (np.sqrt(1 + away**2) - 1) + 0.6 * (away - 3).clip(0))
