"""What each pixel of a board is: one of five inks or off the map, and bare or printed over."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import cv2
import numpy as np

from companion.readers.board.fit import MAINLAND, MASS, Fit, on_plane
from companion.readers.board.palette import SAME, distances, find_palette, tones
from companion.readers.board.regions import flooded, grown, parts
from companion.readers.board.rims import INLAND, OFFSHORE, RIMS
from companion.readers.board.seen import OUT_OF_VIEW
from companion.readers.board.segmenter import WIDTH, Layer, Segmented
from companion.ten_days.cards import COLOURS
from companion.vision.arrays import Floats, Pixels

OFF = COLOURS  # the sea, other countries and the table
OPEN = 0.12  # ground is open where a border is less likely than this
LEAST_PATCH = 9


class Ground:
    def __init__(self, board: Segmented, spots: Mapping[str, Floats]) -> None:
        """`spots` are in pixels of the picture."""
        self.scale, self.pixels, self.shape = board.scale, board.pixels, board.pixels.shape[:2]
        self.repin(spots)
        self.walls, self.leaders = board.chance(Layer.BORDER), board.chance(Layer.LEADER)
        """How likely each pixel is to lie on a border, and on a name's leader."""
        self.covered = board.chance(Layer.COVERED) > 0.4
        grey = cv2.inRange(self.pixels, np.subtract(OUT_OF_VIEW, 2), np.add(OUT_OF_VIEW, 2)) > 0
        self.unseen = grown(grown(grey, -4), 6)
        """What the photo left out, or was painted out of it."""
        open_ground = (self.walls < OPEN) & ~self.covered & ~self.unseen
        flat = tones(cv2.medianBlur(self.pixels, 3))
        labels = _seeds(open_ground & ~_steps(flat, open_ground))
        self.bare = labels > 0
        """Where the ground itself shows."""
        inland = np.zeros(self.shape, np.uint8)
        cv2.fillPoly(inland, [self._on_map(INLAND).astype(np.int32)], 1)
        # The sea may have an ink's colour, but no territory reaches so far out.
        abroad = np.bincount(labels[self.beyond], minlength=labels.max() + 1) > 0.02 * WIDTH**2
        self.patches = flooded(labels, self.walls, ~self.unseen)
        """Each stretch of bare ground, numbered from 1, and grown up to the borders round it."""
        pinned = np.zeros(len(abroad), bool)
        pinned[[self.patches[self.index(at)] for at in self.spots.values()]] = True
        land = (inland > 0) | (pinned & ~abroad)[self.patches]
        mainland = np.array([spot for park, spot in self.spots.items() if MASS[park] == MAINLAND])
        self.palette = find_palette(flat, self.bare, land, mainland, self._on_map(OFFSHORE), WIDTH)
        self._flat = self.palette.evened(flat)
        self.patch_inks = self._inks_of(labels, abroad, pinned)
        self.inks = self.patch_inks[self.patches]
        """Each pixel's ink, or OFF."""

    def repin(self, spots: Mapping[str, Floats]) -> None:
        self.spots = {park: np.asarray(spot) * self.scale for park, spot in spots.items()}
        self.fit = Fit(self.spots)

    def index(self, spot: Floats) -> tuple[int, int]:
        """The row and column of the pixel nearest to `spot`."""
        x, y = spot.tolist()
        return min(max(round(y), 0), self.shape[0] - 1), min(max(round(x), 0), self.shape[1] - 1)

    def shows(self, spot: Floats, margin: float = 1) -> bool:
        """Whether the photo took in this spot, and `margin` round it."""
        around = spot + margin * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
        inside = ((around > 0) & (around < np.array(self.shape[::-1]) - 1)).all()
        return bool(inside and not any(self.unseen[self.index(each)] for each in around))

    def ink_at(self, spot: Floats, reach: int = 1) -> int:
        """The commonest ink round `spot`, or within a few pixels if there is none. Else OFF."""
        y, x = self.index(spot)
        for each in (reach, 5) if self.shows(spot, 0.5) else ():
            window = self.inks[max(0, y - each) : y + each + 1, max(0, x - each) : x + each + 1]
            if (votes := np.bincount(window.ravel(), minlength=COLOURS)[:COLOURS]).any():
                return int(votes.argmax())
        return OFF

    def misfit(self, rows: Pixels, columns: Pixels) -> Floats:
        """How far the usual tone of these pixels is from each ink."""
        return distances(np.median(self._flat[rows, columns], axis=0), self.palette.inks)

    def likeliest_ink(self, spot: Floats) -> int:
        """For a territory too small or too hidden to have a patch: the ink that most pixels near it have."""
        y, x = self.index(spot)
        away = distances(self._flat[max(0, y - 5) : y + 6, max(0, x - 5) : x + 6], self.palette.inks)
        return int(np.exp(-((away / SAME) ** 2) / 2).sum(axis=(0, 1)).argmax())

    def _on_map(self, places: Sequence[tuple[float, float]]) -> Floats:
        return self.fit.place(np.array([on_plane(*place) for place in places]))

    def _inks_of(self, labels: Pixels, abroad: Pixels, pinned: Pixels) -> Pixels:
        inks, shades = self.palette.inks, self.palette.shades
        gaps = np.sort(distances(inks, inks), axis=1)[:, 1]
        reach = np.maximum(np.clip(0.85 * gaps, 2 * SAME, 6.5 * SAME), 4 * self.palette.spread)
        known = np.vstack([inks, shades, self.palette.backgrounds])
        meanings = np.full(len(known), OFF)
        meanings[: COLOURS + len(shades)] = distances(np.vstack([inks, shades]), inks).argmin(axis=1)
        which, tone = labels[self.bare], self._flat[self.bare]
        found = np.full(len(abroad), OFF, np.uint8)
        order = np.argsort(which, kind="stable")
        for own in np.split(order, np.flatnonzero(np.diff(which[order])) + 1) if len(order) else ():
            away = distances(np.median(tone[own[:: len(own) // 200 + 1]], axis=0), known)
            patch, ink = which[own[0]], meanings[away[: COLOURS + len(shades)].argmin()]
            near = away[: COLOURS + len(shades)].min()
            # What a name points to is a territory, even in light that is not understood.
            if not abroad[patch] and (pinned[patch] or (near == away.min() and near < reach[ink])):
                found[patch] = ink
        return found

    @cached_property
    def beyond(self) -> Pixels:
        """Where no territory can be, whatever its colour: well outside the country, and far from any pin."""
        step = 4
        near = np.zeros((self.shape[0] // step + 1, self.shape[1] // step + 1), np.uint8)
        rim = np.concatenate([self._on_map(places) for _, places in RIMS[MAINLAND]])
        cv2.fillPoly(near, [(rim / step).astype(np.int32)], 1)
        for park, spot in self.spots.items():
            cv2.circle(near, (spot / step).astype(int).tolist(), 2 if MASS[park] == MAINLAND else 8, 1, -1)
        far = ~grown(near.view(bool), round(0.05 * WIDTH / step))
        return np.asarray(far.repeat(step, axis=0).repeat(step, axis=1)[: self.shape[0], : self.shape[1]])


def _steps(flat: Floats, open_ground: Pixels) -> Pixels:
    """Where the colour changes by more than the texture does. The segmenter may miss a pale coast."""
    step = cv2.morphologyEx(flat, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    usual = np.percentile(step[open_ground][::5], 80) if open_ground.any() else 0
    labels, areas = parts(open_ground)  # only what has run into the sea is cut, or small territories would go
    return np.asarray((step > max(1.2 * SAME, 2.5 * usual)) & (areas > 0.03 * WIDTH**2)[labels])


def _seeds(open_ground: Pixels) -> Pixels:
    """Its parts, numbered from 1. They are cut at each neck, which may be a gap in a faint border."""
    labels, areas = parts(open_ground)
    cores, sizes = parts(grown(open_ground, -2))
    cores[(sizes < LEAST_PATCH)[cores]] = 0
    whole = np.bincount(labels[cores > 0], minlength=len(areas)) == 0
    small = (whole & (areas >= LEAST_PATCH))[labels] & open_ground
    return np.where(small, labels + len(sizes), cores)
