"""What can be measured of each territory, and between two. `odds` weighs it."""

from math import log1p

import cv2
import numpy as np
from scipy.ndimage import find_objects

from companion.readers.board.fit import MAINLAND, MASS
from companion.readers.board.ground import OFF, Ground
from companion.readers.board.odds import Clue
from companion.readers.board.regions import contacts, grown
from companion.readers.board.shores import shores
from companion.readers.board.territories import share_out
from companion.ten_days import geography
from companion.ten_days.cards import COLOURS, PARKS
from companion.vision.arrays import Floats, Pixels

LEAST_AREA = 12  # pixels: a territory that shows less than this was not seen
MOST_UNINKED = 5  # pins on the mainland that stand in none of the five inks, before those are in doubt
LOPSIDED = 3  # times as many parks of one ink as of another: two may be merged, and one split by glare
FAR = 80  # pixels, beyond which all gaps are alike
NUMBER = {park: number for number, park in enumerate(PARKS)}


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
                found = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
                self.rings[park] = [ring.reshape(-1, 2) + np.array([left, top], np.int32) for ring in found]
        counts = np.bincount([inks[park] for park in self.shown] or [0], minlength=COLOURS)
        if counts.min() == 0 or counts.max() > 0.55 * len(PARKS):  # these are not a board's five colours
            self.shown, self.rings = {}, {}
        rims = {park: np.concatenate(each) for park, each in self.rings.items()}
        edge = np.pad(grown(ground.unseen, 2)[2:-2, 2:-2], 2, constant_values=True)
        uninked = (p for p in PARKS if MASS[p] == MAINLAND and inks[p] == OFF)
        in_view = sum(not edge[ground.index(ground.spots[park])] for park in uninked)
        self.inked = bool(in_view <= MOST_UNINKED and counts.max() <= LOPSIDED * counts.min())
        """Whether the five inks account for the land."""
        self._cut = {park for park, rim in rims.items() if edge[rim[:, 1], rim[:, 0]].any()}
        self._by_water = grown(ground.inks == OFF, 2)
        self._points = {}
        for park, outlying in self.shares.outlying.items():
            islets = (spot for spot in outlying if self._by_water[ground.index(spot)])
            own = rims[park][::2] if park in rims else ground.spots[park]
            self._points[park] = np.vstack([own, *islets]) @ (1, 1j)
        self._touching, self._walled, self._in_sight = (
            _by_park(contacts(owners, weights)) for weights in (None, ground.walls, 1.0 - ground.covered)
        )
        self._unwalled = (self.shares.unwalled * ~np.eye(len(PARKS), dtype=bool)).max(axis=1)
        self._areas = {park: len(self.shown[park][0]) if park in self.shown else 0 for park in PARKS}
        self._shores = shores(ground, rims)

    def territory(self, park: str) -> Clue:
        """Whether it looks like this park's, by its company."""
        touched = {other for other in PARKS if self._touching[NUMBER[park], NUMBER[other]]}
        expected = [other for other in geography.neighbours(park) if other in self.shown]
        return {
            "untraced": park not in self.shown,
            "area": log1p(self._areas[park]),
            "unwalled": log1p(self._unwalled[NUMBER[park]]),
            "cut": park in self._cut,
            "alone": not touched,
            "missing": sum(other not in touched for other in expected) / (len(expected) + 1),
            "unexpected": len(touched.difference(expected)) / (len(touched) + 1),
            "strangers": min(3, sum((geography.steps(park, other) or 3) > 2 for other in touched)),
            "inset": MASS[park] != MAINLAND,
        }

    def border(self, a: str, b: str) -> Clue:
        shares, (i, j) = self.shares, (NUMBER[a], NUMBER[b])
        steps, both = geography.steps(a, b) or 3, (a, b)
        return {
            "estimated": steps == 1,
            "two steps": steps == 2,
            "touching": log1p(self._touching[i, j]),
            "walled": log1p(self._walled[i, j]),
            "in sight": log1p(self._in_sight[i, j]),
            "firm": log1p(shares.firm[i, j]),
            "possible": log1p(shares.possible[i, j]),
            "open": log1p(shares.unwalled[i, j]),
            "unwalled": log1p(max(self._unwalled[i], self._unwalled[j])),
            "one ink": shares.inks[a] == shares.inks[b],
            "smaller": log1p(min(self._areas[a], self._areas[b])),
            "untraced": any(park not in self.shown for park in both),
            "cut": sum(park in self._cut for park in both),
            "alone": not (self._touching[i].any() and self._touching[j].any()),
            "inset": MASS[a] != MAINLAND,
            **self._between(a, b),
        }

    def coast(self, park: str, ocean: str) -> Clue | None:
        """None unless its territory was seen, on the mainland or in Alaska."""
        if (shore := self._shores.get((park, ocean))) is None:
            return None
        measures = {name: log1p(min(pixels, 2 * FAR)) for name, pixels in shore._asdict().items()}
        return {"estimated": ocean in geography.oceans(park), **measures, **self.territory(park)}

    def _between(self, a: str, b: str) -> Clue:
        """How much of each kind of ground lies between their nearest points."""
        apart = np.abs(self._points[a][:, None] - self._points[b])
        near, far = np.unravel_index(apart.argmin(), apart.shape)
        line = np.linspace(self._points[a][near], self._points[b][far], 18)[1:-1]
        at = tuple(
            along.round().astype(int).clip(0, side - 1)
            for along, side in zip((line.imag, line.real), self.ground.shape, strict=True)
        )
        owned, covered, off = self.shares.owners[at] > 0, self.ground.covered[at], self.ground.inks[at] == OFF
        kinds = {"others": owned & ~covered, "print": covered, "water": off, "pinless": ~owned & ~off}
        gap = min(float(apart[near, far]), FAR)
        return {"gap": log1p(gap), "shore": self._by_water[at].mean()} | {
            name: log1p(gap * each.mean()) for name, each in kinds.items()
        }


def _by_park(lengths: dict[tuple[int, int], float]) -> Floats:
    table = np.zeros((len(PARKS) + 1,) * 2)
    for (one, other), length in lengths.items():
        table[one, other] = table[other, one] = length
    return table[1:, 1:]
