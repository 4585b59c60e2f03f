"""What each pixel of a board is: one of five inks or off the map, and bare or printed over."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import islice

import cv2
import numpy as np

from companion.readers.board.fit import MAINLAND, MASS, Fit, on_plane
from companion.readers.board.palette import SAME, distances, find_palette, tones
from companion.readers.board.regions import flooded, grown, parts
from companion.readers.board.rims import OFFSHORE, RIMS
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
        self.edge = np.pad(grown(self.unseen, 2)[2:-2, 2:-2], 2, constant_values=True)
        """That with a rim, and the picture's own rim."""
        open_ground = (self.walls < OPEN) & ~self.covered & ~self.unseen
        flat = tones(cv2.medianBlur(self.pixels, 3))
        labels = _seeds(open_ground & ~_steps(flat, open_ground))
        self.bare = labels > 0
        """Where the ground itself shows."""
        # The sea may have an ink's colour, but no territory reaches so far out.
        abroad = np.bincount(labels[self.beyond], minlength=labels.max() + 1) > 0.02 * WIDTH**2
        self.patches = flooded(labels, self.walls, ~self.unseen)
        """Each stretch of bare ground, numbered from 1, and grown up to the borders round it."""
        pinned = np.isin(np.arange(len(abroad)), [self.patches[self.index(at)] for at in self.spots.values()])
        usable = ~abroad & (np.bincount(labels[self.bare], minlength=len(abroad)) > 0)
        land = np.flatnonzero(pinned & usable)
        rows, columns = np.indices(self.shape, np.float32)
        usual = _medians(np.dstack([columns, rows, flat]), labels, len(abroad))[land if len(land) else [0]]
        self.palette = find_palette(
            flat, self.bare, usual[:, :2], usual[:, 2:], self._on_map(OFFSHORE), WIDTH
        )
        self._flat = self.palette.evened(flat)
        self.patch_inks = self._inks_of(_medians(self._flat, labels, len(abroad)), pinned)
        self.patch_inks[~usable] = OFF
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
        return self.out_of_view(spot, margin) is None

    def out_of_view(self, spot: Floats, margin: float) -> Floats | None:
        """This spot, or one `margin` from it, that the photo left out."""
        for each in spot + margin * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]):
            if (
                (each <= 0).any()
                or (each >= np.array(self.shape[::-1]) - 1).any()
                or self.unseen[self.index(each)]
            ):
                return np.asarray(each)
        return None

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

    def likenesses(self) -> Iterator[Floats]:
        """For each ink, 1 where a pixel has it, down to 0 where that is as far off as the next ink or sea.

        The last is for OFF: how like a pixel is to any of the backgrounds.
        """
        tone = self.palette.evened(tones(self.pixels))
        known = np.vstack([self.palette.inks, self.palette.backgrounds])
        gaps = np.sort(distances(known, known), axis=1)[:, 1]
        gaps[COLOURS:] = distances(self.palette.backgrounds, self.palette.inks).min(axis=1)
        likenesses = (
            (1 - np.sqrt(cv2.transform((tone - ink) ** 2, np.ones((1, 3)))) / gap).clip(0)
            for ink, gap in zip(known, gaps.clip(2 * SAME), strict=True)
        )
        yield from islice(likenesses, COLOURS)
        yield reduce(np.maximum, likenesses, np.zeros(self.shape, np.float32))

    def _on_map(self, places: Sequence[tuple[float, float]]) -> Floats:
        return self.fit.place(np.array([on_plane(*place) for place in places]))

    def _inks_of(self, usual: Floats, pinned: Pixels) -> Pixels:
        """For patches of these tones. One with a pin is a territory, unless it is more like the sea."""
        inks = self.palette.inks
        gaps = np.sort(distances(inks, inks), axis=1)[:, 1]
        reach = np.maximum(np.clip(0.85 * gaps, 2 * SAME, 6.5 * SAME), 4 * self.palette.spread)
        away = distances(usual, np.vstack([inks, self.palette.backgrounds]))
        ink, near = away[:, :COLOURS].argmin(axis=1), away[:, :COLOURS].min(axis=1)
        inky = (near == away.min(axis=1)) & (pinned | (near < reach[ink]))
        return np.where(inky | (pinned & (near < 2 * SAME)), ink, OFF).astype(np.uint8)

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


def _medians(values: Floats, labels: Pixels, count: int) -> Floats:
    """Of each label's pixels, or of some 200 of them. Label 0, and any that is not used, has zeros."""
    found, order = np.zeros((count, values.shape[2]), np.float32), np.flatnonzero(labels)
    order = order[np.argsort(labels.flat[order], kind="stable")]
    for own in np.split(order, np.flatnonzero(np.diff(labels.flat[order])) + 1) if len(order) else ():
        found[labels.flat[own[0]]] = np.median(
            values.reshape(labels.size, -1)[own[:: len(own) // 200 + 1]], 0
        )
    return found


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
    # A sliver's colour is mixed with what lies beside it.
    solid = np.bincount(labels[grown(open_ground, -1)], minlength=len(areas)) > 0
    small = (whole & solid & (areas >= LEAST_PATCH))[labels] & open_ground
    return np.where(small, labels + len(sizes), cores)
