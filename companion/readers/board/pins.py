"""From each park's name to its place: its marker if the board has them, or else a stretch of land of its own.

A marker or a stretch holds one park, so all parks are placed together, at the least total cost. A cost of 1
is about one reason to doubt.
"""

from collections.abc import Mapping

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from companion.readers.board.fit import Fit
from companion.readers.board.ground import Ground
from companion.readers.board.leaders import Tracer
from companion.readers.board.markers import ALIKE, find_markers
from companion.readers.board.names import Name
from companion.readers.board.territories import pieces
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import clockwise, rectangle, within

NO_MARKER = 3.6  # the cost of leaving a park without one, on a board that marks them all
SHARING = 1.1  # and of sharing a stretch, as two parks do where the line between them cannot be seen
UNREAD = 1.6
NEVER = 50.0
DEEP = 11  # pixels from its territory's edge, at which a pin is safely inside


def place_pins(picture: Pixels, names: Mapping[str, Name]) -> dict[str, Floats]:
    """A spot on the picture for every park."""
    ground = Ground(picture, {park: name.centre for park, name in names.items()})
    placing = _Placing(ground, names)
    spots = dict(ground.spots)
    for _ in range(2):  # the fit is better once the call-outs have been followed
        spots = placing.place(Fit({park: spots[park] for park in names}))
    return {park: spots[park] / ground.scale for park in PARKS}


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
        self._pieces = pieces(ground)
        inner = (self._pieces > 0) & (
            cv2.morphologyEx(self._pieces.astype(np.float32), cv2.MORPH_GRADIENT, np.ones((3, 3))) == 0
        )
        depth = cv2.distanceTransform(inner.view(np.uint8), cv2.DIST_L2, 3)
        rows, columns = np.nonzero(self._pieces[::3, ::3])
        self._land = 3.0 * np.column_stack([columns, rows])
        self._piece, self._depth = self._pieces[::3, ::3][rows, columns], depth[::3, ::3][rows, columns]
        self._areas = 9 * np.bincount(self._piece, minlength=self._pieces.max() + 1)
        sums = [np.bincount(self._piece, along, len(self._areas)) for along in self._land.T]
        self._middles = 9 * np.column_stack(sums) / self._areas.clip(1)[:, None]

    def place(self, fit: Fit) -> dict[str, Floats]:
        spots: dict[str, Floats] = {}
        if self._markers:
            costs = np.array([self._marker_costs(park, fit) for park in PARKS])
            everywhere = sum(likeness > ALIKE for _, likeness in self._markers) > 0.8 * len(PARKS)
            picks = _picks(costs, np.full(len(PARKS), NO_MARKER if everywhere else NO_MARKER / 2.5))
            spots = {
                park: self._markers[at][0] for park, at in zip(PARKS, picks, strict=True) if at is not None
            }
        rest = [park for park in PARKS if park not in spots]
        if rest:
            options = [self._piece_costs(park, fit) for park in rest]
            costs = np.array([cost for cost, _ in options])
            plainest = costs.argmin(axis=1)
            sharing = costs.min(axis=1) + SHARING
            costs[:, [0, *(self._pieces[self._ground.index(spot)] for spot in spots.values())]] = NEVER
            for park, at, own, (_, aims) in zip(rest, _picks(costs, sharing), plainest, options, strict=True):
                piece = int(own if at is None else at)
                spots[park] = self._inside(piece, aims[piece])
        return spots

    def _marker_costs(self, park: str, fit: Fit) -> Floats:
        spots, likeness = (np.array(each) for each in zip(*self._markers, strict=True))
        costs = UNREAD + 3 * fit.crowded(spots, park)
        if (box := self._boxes.get(park)) is not None:
            anchors = (box + np.roll(box, 1, axis=0)) / 2
            gap = (
                (_gaps(spots, box) + np.linalg.norm(spots[:, None] - anchors, axis=2).min(axis=1))
                / 2
                / self._height
            )
            costs = np.minimum(0.7 * gap, 1.7 + 0.08 * gap)
            for foot in (
                spots.clip(box.min(axis=0), box.max(axis=0)),
                np.tile(box.mean(axis=0), (len(spots), 1)),
            ):
                led = self._tracer.joins(spots, foot) & (_gaps(spots, box) > 0.9 * self._height)
                costs[led] = costs[led].clip(max=0.3)
            for leader in self._leaders[park]:
                miss = np.linalg.norm(spots - leader.end, axis=1) / self._height
                costs = np.minimum(costs, 0.15 + 0.3 * min(leader.doubt, 1) + 2 * (miss - 0.6).clip(0))
        return np.asarray(costs + 7 * (ALIKE - likeness).clip(0) + _astray(spots, park, fit))

    def _piece_costs(self, park: str, fit: Fit) -> tuple[Floats, Floats]:
        """For each stretch, its cost and the spot in or near it that speaks for it. Stretch 0 is none."""
        count, box = len(self._areas), self._boxes.get(park)
        aim = fit.expected(park)[0] if box is None else box.mean(axis=0)
        aims, nearest = np.tile(aim, (count, 1)), np.full(count, 1e4)
        scraps = (1 - self._areas / 700).clip(0)
        if box is None:
            spread = fit.expected(park)[1]
            np.minimum.at(nearest, self._piece, np.linalg.norm(self._land - aim, axis=1) / spread)
            costs = UNREAD + 0.7 * nearest + scraps + 3 * fit.crowded(self._middles, park)
            if spread >= fit.width:  # an inset of which nothing is known
                aims = self._middles.copy()
                aims[0] = aim
            costs[0] = UNREAD + 2.5
            return costs, aims
        near = np.flatnonzero(
            (np.abs(self._land[:, 0] - aim[0]) < 220) & (np.abs(self._land[:, 1] - aim[1]) < 180)
        )
        land, piece_of = self._land[near], self._piece[near]
        gaps = _gaps(land, box)
        np.minimum.at(nearest, piece_of, gaps / self._height)
        weights = np.exp(-((np.linalg.norm(land - aim, axis=1) / (2 * self._height)) ** 2))
        shares = np.bincount(piece_of, 9 * (gaps == 0) * (0.4 + weights), count) / cv2.contourArea(box)
        shares /= max(0.75, shares.sum())
        costs = 0.35 + 1.2 * (1 - shares) ** 2 + 0.22 * nearest + 0.6 * scraps + _astray(aim[None], park, fit)
        costs[0] = 4
        for leader in self._leaders[park]:
            piece = self._pieces[self._ground.index(leader.end)]
            cost = 0.2 + 1.1 * leader.doubt + 0.3 * scraps[piece] + _astray(leader.end[None], park, fit)[0]
            if piece and cost < costs[piece]:
                costs[piece], aims[piece] = cost, leader.end
        return costs, aims

    def _inside(self, piece: int, aim: Floats) -> Floats:
        """The spot nearest to `aim` that is safely inside the stretch."""
        own = self._piece == piece
        if not own.any():
            return aim
        spots = self._land[own]
        return np.asarray(
            spots[(self._depth[own].clip(0, DEEP) - 0.35 * np.linalg.norm(spots - aim, axis=1)).argmax()]
        )


def _picks(costs: Floats, doing_without: Floats) -> list[int | None]:
    """Each row's column, or None for a row that is better off without one."""
    alone = np.where(np.eye(len(costs), dtype=bool), doing_without, 10 * NEVER)
    _, columns = linear_sum_assignment(np.hstack([costs, alone]))
    return [at if at < costs.shape[1] else None for at in columns.tolist()]


def _astray(spots: Floats, park: str, fit: Fit) -> Floats:
    expected, spread = fit.expected(park)
    away = np.linalg.norm(spots - expected, axis=1) / spread
    return np.asarray(0.3 * np.sqrt(1 + away**2) - 0.3 + 0.3 * (away - 3).clip(0))


def _gaps(spots: Floats, box: Floats) -> Floats:
    """From each spot to a rectangle; 0 inside it."""
    axes = box[[1, 3]] - box[0]
    lengths = np.linalg.norm(axes, axis=1).clip(1e-6)
    along = (spots - box.mean(axis=0)) @ (axes / lengths[:, None]).T
    return np.asarray(np.linalg.norm((np.abs(along) - lengths / 2).clip(0), axis=1))
