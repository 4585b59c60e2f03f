"""What can be measured of each territory, for `odds` to weigh, and where it comes nearest to another."""

from cmath import phase
from math import degrees, hypot, log1p

import cv2
import numpy as np
from scipy.ndimage import find_objects
from scipy.spatial import KDTree

from companion.readers.board.borders import NUMBER, Look
from companion.readers.board.fit import MAINLAND, MASS
from companion.readers.board.ground import OFF, Ground
from companion.readers.board.odds import Clue
from companion.readers.board.regions import contacts
from companion.readers.board.shores import oceans
from companion.readers.board.territories import share_out
from companion.ten_days import geography
from companion.ten_days.cards import COLOURS, PARKS
from companion.vision.arrays import Floats, Pixels

LEAST_AREA = 12  # pixels: a territory that shows less than this was not seen
MOST_UNINKED = 5  # pins on the mainland that stand in none of the five inks, before those are in doubt
LOPSIDED = 3  # times as many parks of one ink as of another: two may be merged, and one split by glare


class Clues:
    def __init__(self, ground: Ground) -> None:
        self.ground, self.shares = ground, share_out(ground)
        owners, inks = self.shares.owners, self.shares.inks
        self.shown: dict[str, tuple[Pixels, Pixels]] = {}
        """The rows and columns of each territory's bare ground, for those that were seen."""
        self.rings: dict[str, list[Pixels]] = {}
        for park, window in zip(PARKS, find_objects(owners, len(PARKS)), strict=True):
            if (
                window
                and ((mask := owners[window] == NUMBER[park] + 1) & ground.bare[window]).sum() >= LEAST_AREA
            ):
                top, left = window[0].start, window[1].start
                rows, columns = np.nonzero(mask & ground.bare[window])
                self.shown[park] = rows + top, columns + left
                self.rings[park] = _rings(mask, cv2.RETR_EXTERNAL, (left, top))
        counts = np.bincount([inks[park] for park in self.shown] or [0], minlength=COLOURS)
        if counts.min() == 0 or counts.max() > 0.55 * len(PARKS):  # these are not a board's five colours
            self.shown, self.rings = {}, {}
        rims = {park: np.concatenate(each) for park, each in self.rings.items()}
        uninked = (p for p in PARKS if MASS[p] == MAINLAND and inks[p] == OFF)
        in_view = sum(not ground.edge[ground.index(ground.spots[park])] for park in uninked)
        self.inked = bool(in_view <= MOST_UNINKED and counts.max() <= LOPSIDED * counts.min())
        """Whether the five inks account for the land."""
        self.cut = {park for park, rim in rims.items() if ground.edge[rim[:, 1], rim[:, 0]].any()}
        """The territories that run out of the photo."""
        self._rims = {park: KDTree(rims.get(park, ground.spots[park][None])) for park in PARKS}
        self.touching = _by_park(contacts(owners))
        self._unwalled = (self.shares.unwalled * ~np.eye(len(PARKS), dtype=bool)).max(axis=1)
        self._areas = {park: len(self.shown[park][0]) if park in self.shown else 0 for park in PARKS}
        self.owners = owners.astype(np.uint8)
        """For each pixel, 1 more than its park's or its ocean's `NUMBER`, or 0."""
        waters = {ocean: water for ocean, water in oceans(ground).items() if water.any()}
        self.oceans = set(waters)
        """Those in view."""
        for ocean, water in waters.items():
            self.owners[water] = NUMBER[ocean] + 1
            self._rims[ocean] = KDTree(np.concatenate(_rings(water, cv2.RETR_LIST)))

    def territory(self, park: str) -> Clue:
        """Whether it looks like this park's, by its company."""
        touched = {other for other in PARKS if self.touching[NUMBER[park], NUMBER[other]]}
        expected = [other for other in geography.neighbours(park) if other in self.shown]
        return {
            "untraced": park not in self.shown,
            "area": log1p(self._areas[park]),
            "unwalled": log1p(self._unwalled[NUMBER[park]]),
            "cut": park in self.cut,
            "alone": not touched,
            "missing": sum(other not in touched for other in expected) / (len(expected) + 1),
            "unexpected": len(touched.difference(expected)) / (len(touched) + 1),
            "strangers": min(3, sum((geography.steps(park, other) or 3) > 2 for other in touched)),
            "inset": MASS[park] != MAINLAND,
        }

    def least_gap(self, a: str, b: str) -> float:
        """That between the boxes round them, which is quick to find."""
        one, other = self._rims[a], self._rims[b]
        return hypot(*np.maximum(one.mins - other.maxes, other.mins - one.maxes).clip(0))

    def look(self, a: str, b: str) -> Look:
        """Where a park comes nearest to another, or to an ocean. One with no territory has only its pin."""
        one, other, spots = self._rims[a], self._rims[b], self.ground.spots
        apart, nearest = other.query(one.data)
        middles = ((other.data[nearest] + one.data) / 2)[apart < apart.min() + 0.5]
        x, y = middle = middles[np.linalg.norm(middles - middles.mean(axis=0), axis=1).argmin()].tolist()
        return Look(
            (NUMBER[a] + 1, NUMBER[b] + 1),
            (self._ink(a), self._ink(b)),
            (x, y),
            float(apart.min()),
            degrees(phase(complex(*(spots.get(b, middle) - spots[a])))),
            _steps(a, b),
        )

    def _ink(self, place: str) -> int:
        if place in self.shown:
            return self.shares.inks[place]
        return self.ground.likeliest_ink(self.ground.spots[place]) if place in PARKS else OFF


def _steps(park: str, other: str) -> int:
    """To another park, or to an ocean, on the estimated map. Three stands for any more."""
    if other in PARKS:
        return min(geography.steps(park, other) or 3, 3)
    return 1 if other in geography.oceans(park) else 2


def _rings(mask: Pixels, mode: int, corner: tuple[int, int] = (0, 0)) -> list[Pixels]:
    found = cv2.findContours(mask.view(np.uint8), mode, cv2.CHAIN_APPROX_NONE, offset=corner)[0]
    return [ring.reshape(-1, 2) for ring in found]


def _by_park(lengths: dict[tuple[int, int], float]) -> Floats:
    table = np.zeros((len(PARKS) + 1,) * 2)
    for (one, other), length in lengths.items():
        table[one, other] = table[other, one] = length
    return table[1:, 1:]
