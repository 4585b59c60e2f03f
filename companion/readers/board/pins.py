"""From each park's name to its place: its marker if the board has them, or else a stretch of land of its own.

A marker or a stretch holds one park, so all parks are placed together, at the least total cost. A cost of 1
is about one reason to doubt.
"""

import math
from collections.abc import Mapping

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from companion.readers.board.fit import INSETS, MASS, PLANE, Fit
from companion.readers.board.ground import Ground
from companion.readers.board.leaders import Tracer
from companion.readers.board.markers import ALIKE, find_markers
from companion.readers.board.names import Name
from companion.readers.board.odds import Clue
from companion.readers.board.regions import contacts
from companion.readers.board.territories import pieces
from companion.ten_days import geography
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats
from companion.vision.geometry import clockwise, rectangle, within

NO_MARKER = 2.2  # the cost of leaving a park without one, on a board that marks them all
SHARING = 1.2  # and of sharing a stretch, as two parks do where the line between them cannot be seen
APART = 0.4  # of a neighbour on the estimated map that would be none
UNREAD = 1.6
FAR_FETCHED = 4.0  # a stretch that costs about this much is a guess, though no other is left
NEVER = 50.0
DEEP = 5  # pixels from its territory's edge, at which a pin is safely inside
_PAIRS = [parks for inset in INSETS if len(parks := [p for p in PARKS if MASS[p] == inset]) == 2]


def place_pins(ground: Ground, names: Mapping[str, Name]) -> tuple[dict[str, Floats], dict[str, Clue]]:
    """A spot on the picture for every park, and what speaks for it."""
    placing = _Placing(ground, names)
    spots, clues = placing.place(ground.fit, {})
    for _ in range(2):  # the fit is better once the call-outs have been followed
        spots, clues = placing.place(Fit({park: spots[park] for park in names}), spots)
    # With no third park near, each of two is only placed by the other.
    swapped = {p for a, b in _PAIRS if (spots[a] - spots[b]) @ (PLANE[a] - PLANE[b]) < 0 for p in (a, b)}
    return {park: spots[park] / ground.scale for park in PARKS}, {
        park: {
            **clues[park],
            "swapped": park in swapped,
            "found": park in names,
            "legible": min(names[park].evidence, 15) if park in names else 0,
            "unread": math.log1p(len(PARKS) - len(names)),
        }
        for park in PARKS
    }


class _Placing:
    def __init__(self, ground: Ground, names: Mapping[str, Name]) -> None:
        self._ground = ground
        self._height = float(np.median([name.height for name in names.values()])) * ground.scale
        self._boxes = {
            park: clockwise(cv2.boxPoints(cv2.minAreaRect((name.corners * ground.scale).astype(np.float32))))
            for park, name in names.items()
        }
        lettered, heart = np.zeros((2, *ground.shape), np.uint8)
        for line in (line for name in names.values() for line in name.lines):
            # A marker may stand so close to a name that the line's outline takes it in.
            end = min(0.35, 1.0 * line.height / line.length)
            for mask, quad in (
                (lettered, line.quad),
                (heart, within(line.quad, rectangle(end, 0.15, 1 - end, 0.85))),
            ):
                cv2.fillConvexPoly(mask, (quad * ground.scale).round().astype(np.int32), 1)
        self._tracer = Tracer(ground, lettered.view(bool))
        self._leaders = {park: self._tracer.leaders(box) for park, box in self._boxes.items()}
        self._markers = find_markers(ground, list(self._boxes.values()), heart.view(bool), self._height)
        self._pointed: dict[str, Floats] = {}  # what each name says of the markers, whatever the fit
        self._pieces = pieces(ground)
        inner = (self._pieces > 0) & (
            cv2.morphologyEx(self._pieces.astype(np.float32), cv2.MORPH_GRADIENT, np.ones((3, 3))) == 0
        )
        depth = cv2.distanceTransform(inner.view(np.uint8), cv2.DIST_L2, 3)
        rows, columns = np.nonzero(self._pieces[::2, ::2])
        self._land = 2.0 * np.column_stack([columns, rows])
        self._piece, self._depth = self._pieces[::2, ::2][rows, columns], depth[::2, ::2][rows, columns]
        self._areas = 4 * np.bincount(self._piece, minlength=self._pieces.max() + 1)
        self._touching = np.eye(len(self._areas), dtype=bool)
        for a, b in contacts(self._pieces):
            self._touching[a, b] = self._touching[b, a] = a > 0
        sums = [np.bincount(self._piece, along, len(self._areas)) for along in self._land.T]
        self._middles = 4 * np.column_stack(sums) / self._areas.clip(1)[:, None]
        self._scraps = (1 - self._areas / 175).clip(0)
        self._under = {park: self._name_costs(box) for park, box in self._boxes.items()}

    def place(self, fit: Fit, before: Mapping[str, Floats]) -> tuple[dict[str, Floats], dict[str, Clue]]:
        """Each park's spot. Its `margin` is how much more the best placing with it elsewhere would cost."""
        options = [self._piece_costs(park, fit) for park in PARKS]
        company = self._company(before)
        stretches = np.array([cost for cost, _ in options]) + company
        marked = np.array([self._pieces[self._ground.index(spot)] for spot, _ in self._markers], int)
        everywhere = sum(likeness > ALIKE for _, likeness in self._markers) > 0.8 * len(PARKS)
        unmarked = stretches + (NO_MARKER if everywhere else 0)
        markers = (
            np.array([self._marker_costs(park, fit) for park in PARKS]) if self._markers else unmarked[:, :0]
        )
        # The markers come best first. A second in one stretch is likelier a scrap of print than a park's.
        markers = (
            markers
            + company[:, marked]
            + SHARING * np.array([piece in marked[:at] for at, piece in enumerate(marked)])
        )
        # On a board that marks only some parks, as at the ends of leaders, a marker stands for its stretch.
        costs = np.hstack(
            [markers if everywhere else np.minimum(markers, unmarked[:, marked] + 0.3), unmarked]
        )
        costs[:, len(marked) + np.append(marked, 0)] = NEVER
        lies_in, plainest = np.append(marked, np.arange(stretches.shape[1])), stretches.argmin(axis=1)
        # A park that should lie out of view takes no other's place.
        away = np.array(
            [p not in self._boxes and not self._ground.shows(fit.expected(p)[0], 12) for p in PARKS]
        )
        costs[away] = NEVER
        picks = _picks(costs, lies_in, np.where(away, 0, unmarked.min(axis=1) + SHARING), plainest)
        spots: dict[str, Floats] = {}
        clues: dict[str, Clue] = {}
        for row, (park, (at, margin)) in enumerate(zip(PARKS, picks, strict=True)):
            piece = int(plainest[row] if at is None else lies_in[at])
            by_marker = at is not None and at < len(marked) and markers[row, at] == costs[row, at]
            spot = self._markers[at or 0][0] if by_marker else self._inside(piece, options[row][1][piece])
            spots[park] = fit.expected(park)[0] if away[row] else spot
            cost = stretches[row, piece] + 1 if at is None else costs[row, at]
            clues[park] = {
                "margin": 0 if away[row] else min(margin, FAR_FETCHED),
                "cost": min(cost - company[row, piece], FAR_FETCHED + 1),
                "company": company[row, piece],
                "by marker": by_marker,
                "all marked": everywhere,
                "sharing": at is None,
                "beside its name": min(self._under[park][piece], 3) if park in self._under else 3,
                "astray": min(_astray(spots[park][None], park, fit)[0], 3),
                "among strangers": fit.crowded(spots[park][None], park)[0],
            }
        return spots, clues

    def _company(self, before: Mapping[str, Floats]) -> Floats:
        """For each park and stretch, the cost of its estimated neighbours lying apart from it."""
        costs = np.zeros((len(PARKS), len(self._areas)))
        homes = {park: self._pieces[self._ground.index(spot)] for park, spot in before.items()}
        for row, park in enumerate(PARKS) if homes else ():
            near = [homes[other] for other in geography.neighbours(park) if homes[other]]
            costs[row] = APART * (~self._touching[near]).sum(axis=0)
        return np.asarray((costs - costs.min(axis=1, keepdims=True)).clip(max=4 * APART))

    def _marker_costs(self, park: str, fit: Fit) -> Floats:
        spots, likeness = (np.array(each) for each in zip(*self._markers, strict=True))
        if (box := self._boxes.get(park)) is not None and park not in self._pointed:
            anchors = (box + np.roll(box, 1, axis=0)) / 2
            gap = (
                (_gaps(spots, box) + np.linalg.norm(spots[:, None] - anchors, axis=2).min(axis=1))
                / 2
                / self._height
            )
            # A name is set in line with its marker: centred above or below it, or level beside it.
            aside = np.abs(spots - box.mean(axis=0)).min(axis=1) / self._height
            costs = np.minimum(0.55 * gap + (1.2 * (aside - 0.15)).clip(0, 0.8), 1.9 + 0.08 * gap)
            for foot in (
                spots.clip(box.min(axis=0), box.max(axis=0)),
                np.tile(box.mean(axis=0), (len(spots), 1)),
            ):
                led = self._tracer.joins(spots, foot) & (_gaps(spots, box) > 0.9 * self._height)
                costs[led] = costs[led].clip(max=0.3)
            for leader in self._leaders[park]:
                miss = np.linalg.norm(spots - leader.end, axis=1) / self._height
                costs = np.minimum(costs, 0.15 + 0.3 * min(leader.doubt, 1) + 2 * (miss - 0.6).clip(0))
            self._pointed[park] = costs
        costs = self._pointed[park] if park in self._pointed else UNREAD + 3 * fit.crowded(spots, park)
        return np.asarray(costs + 7 * (ALIKE - likeness).clip(0) + _astray(spots, park, fit))

    def _piece_costs(self, park: str, fit: Fit) -> tuple[Floats, Floats]:
        """For each stretch, its cost and the spot in or near it that speaks for it. Stretch 0 is none."""
        count, box = len(self._areas), self._boxes.get(park)
        aim = fit.expected(park)[0] if box is None else box.mean(axis=0)
        aims, nearest = np.tile(aim, (count, 1)), np.full(count, 1e4)
        if box is None:
            spread = fit.expected(park)[1]
            np.minimum.at(nearest, self._piece, np.linalg.norm(self._land - aim, axis=1) / spread)
            costs = UNREAD + 0.7 * nearest + self._scraps + 3 * fit.crowded(self._middles, park)
            if spread >= fit.width:  # an inset of which nothing is known
                aims = self._middles.copy()
                aims[0] = aim
            costs[0] = FAR_FETCHED + 1
            return costs, aims
        costs = self._under[park] + _astray(aim[None], park, fit)
        costs[0] = FAR_FETCHED + 1
        for leader in self._leaders[park]:
            piece = self._pieces[self._ground.index(leader.end)]
            cost = 2 * leader.doubt + 0.3 * self._scraps[piece] + _astray(leader.end[None], park, fit)[0]
            if piece and cost < costs[piece]:
                costs[piece], aims[piece] = cost, leader.end
        return costs, aims

    def _name_costs(self, box: Floats) -> Floats:
        """For each stretch, the cost of taking a name with this outline to stand in it."""
        count, aim = len(self._areas), box.mean(axis=0)
        near = np.flatnonzero(
            (np.abs(self._land[:, 0] - aim[0]) < 110) & (np.abs(self._land[:, 1] - aim[1]) < 90)
        )
        land, piece_of, nearest = self._land[near], self._piece[near], np.full(count, 1e4)
        gaps = _gaps(land, box)
        np.minimum.at(nearest, piece_of, gaps / self._height)
        weights = np.exp(-((np.linalg.norm(land - aim, axis=1) / (2 * self._height)) ** 2))
        shares = np.bincount(piece_of, 4 * (gaps == 0) * (0.4 + weights), count) / cv2.contourArea(box)
        shares /= max(0.75, shares.sum())
        return np.asarray(0.35 + 1.2 * (1 - shares) ** 2 + 0.35 * nearest + 0.6 * self._scraps)

    def _inside(self, piece: int, aim: Floats) -> Floats:
        """The spot nearest to `aim` that is safely inside the stretch."""
        own = self._piece == piece
        if not own.any():
            return aim
        spots = self._land[own]
        return np.asarray(
            spots[(self._depth[own].clip(0, DEEP) - 0.35 * np.linalg.norm(spots - aim, axis=1)).argmax()]
        )


def _picks(costs: Floats, lies_in: Floats, sharing: Floats, shared: Floats) -> list[tuple[int | None, float]]:
    """Each row's column, and the cost of putting it in a stretch other than that column `lies_in`.

    A row has no column if it is better off at the cost of `sharing` the stretch `shared`.
    """
    costs = np.hstack([costs, np.where(np.eye(len(costs), dtype=bool), sharing, 10 * NEVER)])
    rows, columns = linear_sum_assignment(costs)
    stretches = np.append(lies_in, shared)

    def margin(row: int, column: int) -> float:
        barred = costs.copy()
        barred[row, stretches == stretches[column]] = NEVER
        return float(barred[linear_sum_assignment(barred)].sum() - costs[rows, columns].sum())

    return [(at if at < len(lies_in) else None, margin(row, at)) for row, at in enumerate(columns.tolist())]


def _astray(spots: Floats, park: str, fit: Fit) -> Floats:
    expected, spread = fit.expected(park)
    away = np.linalg.norm(spots - expected, axis=1) / spread
    return np.asarray(0.7 * (np.sqrt(1 + away**2) - 1) + 0.3 * (away - 3).clip(0))


def _gaps(spots: Floats, box: Floats) -> Floats:
    """From each spot to a rectangle; 0 inside it."""
    axes = box[[1, 3]] - box[0]
    lengths = np.linalg.norm(axes, axis=1).clip(1e-6)
    along = (spots - box.mean(axis=0)) @ (axes / lengths[:, None]).T
    return np.asarray(np.linalg.norm((np.abs(along) - lengths / 2).clip(0), axis=1))
