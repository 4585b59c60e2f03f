"""Where each park should lie on a board, judging by where the others do."""

import math
from collections.abc import Mapping

import numpy as np

from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats

MAINLAND = "mainland"
# Where an inset is guessed to lie if none of its names is read, in the mainland's plane.
INSETS = {
    "Alaska": (-0.38, 0.38),
    "Hawaii": (-0.17, 0.42),
    "American Samoa": (-0.02, 0.45),
    "U.S. Virgin Islands": (0.45, 0.38),
}
MASS = {name: park.state if park.state in INSETS else MAINLAND for name, park in PARKS.items()}
MERIDIANS = {
    MAINLAND: -96,
    "Alaska": -154,
    "Hawaii": -157,
    "American Samoa": -170,
    "U.S. Virgin Islands": -65,
}
REACH = 0.13  # over what distance a board's liberties with the true map are alike
STRAY = 0.16  # a name this far from its place is not taken for a sign of where the map lies


def on_plane(longitude: float, latitude: float, mass: str = MAINLAND) -> Floats:
    """A conic projection, x to the east and y to the south, in which the mainland is about 1 wide."""
    middle = {MAINLAND: 38, "Alaska": 62}.get(mass, 20)
    angle = math.radians(longitude - MERIDIANS[mass]) * math.sin(math.radians(middle))
    apex = 1 / math.tan(math.radians(middle))
    radius = apex - math.radians(latitude - middle)
    return np.array([1.4 * radius * math.sin(angle), 1.4 * (radius * math.cos(angle) - apex)])


PLANE = {name: on_plane(park.longitude, park.latitude, MASS[name]) for name, park in PARKS.items()}


def affine(source: Floats, target: Floats) -> Floats:
    """The 3 × 3 matrix that fits most of the points, and is drawn towards a similarity if they are few."""
    middle = source.mean(axis=0)
    rows, weights = np.column_stack([source - middle, np.ones(len(source))]), np.ones(len(source))
    a, b = (source - middle) @ (1, 1j), (target - target.mean(axis=0)) @ (1, 1j)
    spin = (b @ a.conj()) / max((a @ a.conj()).real, 1e-9)
    similar = np.array([[spin.real, spin.imag], [-spin.imag, spin.real], [0, 0]])
    pull = np.diag([0.002, 0.002, 0])
    # SciPy's robust fit weighs x and y apart, at one scale, and gives more wrong borders on the yardstick.
    for _ in range(8):
        fit = np.linalg.solve(rows.T * weights @ rows + pull, rows.T * weights @ target + pull @ similar)
        misses = np.linalg.norm(rows @ fit - target, axis=1)
        weights = 1 / (1 + (misses / (2 * np.median(misses) + 1e-6)) ** 2)
    fit[2] -= middle @ fit[:2]
    return np.vstack([fit.T, [0, 0, 1]])


def through(points: Floats, matrix: Floats) -> Floats:
    """Points through an affine matrix."""
    return np.asarray(points @ matrix[:2, :2].T + matrix[:2, 2])


class Fit:
    """The true map laid over some parks' spots on a picture, of which at least three are on the mainland."""

    def __init__(self, spots: Mapping[str, Floats]) -> None:
        self._spots = spots
        self._expected: dict[str, tuple[Floats, float]] = {}
        parks = [park for park in spots if MASS[park] == MAINLAND]
        source, target = np.array([PLANE[p] for p in parks]), np.array([spots[p] for p in parks], float)
        self.matrix = affine(source, target)
        self.width = float(np.sqrt(abs(np.linalg.det(self.matrix))))
        """The mainland's, in pixels."""
        misses = target - through(source, self.matrix)
        near = np.linalg.norm(misses, axis=1) < STRAY * self.width
        self._parks, self._source, self._misses = np.array(parks)[near], source[near], misses[near]
        self.agreeing = int(near.sum())

    def place(self, points: Floats, without: str = "") -> Floats:
        """Points of the mainland's plane, (n, 2), on the picture: moved as the parks near them are moved."""
        used = self._parks != without
        known = self._source[used]
        weights = np.linalg.solve(_alike(known, known) + 0.5 * np.eye(len(known)), self._misses[used])
        return np.asarray(through(points, self.matrix) + _alike(points, known) @ weights)

    def expected(self, park: str) -> tuple[Floats, float]:
        """Where the other parks put this one, and about how many pixels they may be out."""
        if park not in self._expected:
            self._expected[park] = self._expect(park)
        return self._expected[park]

    def crowded(self, spots: Floats, park: str) -> Floats:
        """Which spots are no place for this park, being among those of another land mass."""
        others = np.array([spot for other, spot in self._spots.items() if MASS[other] != MASS[park]]).reshape(
            -1, 2
        )
        return np.asarray((np.linalg.norm(spots[:, None] - others, axis=2) < 0.07 * self.width).any(axis=1))

    def _expect(self, park: str) -> tuple[Floats, float]:
        mass = MASS[park]
        if mass == MAINLAND:
            return self.place(PLANE[park][None], without=park)[0], 0.04 * self.width
        others = [other for other in self._spots if MASS[other] == mass and other != park]
        if not others:
            return through(np.array(INSETS[mass]), self.matrix), self.width
        source, target = np.array([PLANE[p] for p in others]), np.array([self._spots[p] for p in others])
        if len(others) >= 4:
            return through(PLANE[park], affine(source, target)), 0.04 * self.width
        step = (PLANE[park] - np.median(source, axis=0)) * self.width * (0.6 if mass == "Alaska" else 1.5)
        return np.median(target, axis=0) + step, 0.07 * self.width


def _alike(points: Floats, others: Floats) -> Floats:
    return np.asarray(np.exp(-((points[:, None] - others) ** 2).sum(axis=2) / (2 * REACH**2)))
