"""What each pixel of a board is: one of five inks or off the map, and bare or printed over."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import cv2
import numpy as np

from companion.readers.board.fit import MAINLAND, MASS, Fit, on_plane
from companion.readers.board.palette import SAME, distances, find_palette, tones
from companion.readers.board.regions import edges, filled, grown, parts
from companion.readers.board.rims import INLAND, OFFSHORE, RIMS
from companion.ten_days.cards import COLOURS
from companion.vision.arrays import Floats, Pixels

WIDTH = 1300  # pixels across the mainland; every length here is at that scale
OFF = COLOURS  # the sea, other countries and the table
PRINT = 11  # the median filter that takes lines and letters away
LEAST_PATCH = 16


class Ground:
    def __init__(self, picture: Pixels, spots: Mapping[str, Floats]) -> None:
        self.scale = float(np.clip(WIDTH / max(Fit(spots).width, 1), 0.2, 2000 / max(picture.shape)))
        """Pixels here for each of the picture's."""
        self.pixels = cv2.resize(picture, None, fx=self.scale, fy=self.scale, interpolation=cv2.INTER_AREA)
        self.spots = {park: np.asarray(spot) * self.scale for park, spot in spots.items()}
        self.fit = Fit(self.spots)
        self.shape = self.pixels.shape[:2]
        fine, flat = (
            tones(cv2.GaussianBlur(self.pixels, (3, 3), 0.6)),
            tones(cv2.medianBlur(self.pixels, PRINT)),
        )
        self.strength = _length(fine - flat)
        """How much print stands out from the ground."""
        self.brightness = np.ascontiguousarray(fine[..., 0])
        self._inland = np.zeros(self.shape, np.uint8)
        cv2.fillPoly(self._inland, [self._on_map(INLAND).astype(np.int32)], 1)
        self._inland = self._inland.view(bool)
        busy = cv2.blur(self.strength, (11, 11))
        calm = busy <= np.percentile(busy[self._inland] if self._inland.any() else busy, 60)
        mainland = np.array([spot for park, spot in self.spots.items() if MASS[park] == MAINLAND])
        self.palette = find_palette(flat, calm, self._inland, mainland, self._on_map(OFFSHORE), WIDTH)
        self._fine, self._flat = self.palette.evened(fine), self.palette.evened(flat)
        self.grain = float(np.percentile(self.strength[calm], 90)) + 0.002
        """The strength that noise and texture reach."""
        self.inks, self.bare = self._sorted()
        """Each pixel's ink, or OFF; and whether that ink shows there."""

    def index(self, spot: Floats) -> tuple[int, int]:
        """The row and column of the pixel nearest to `spot`."""
        x, y = np.clip(np.round(spot), 0, np.array(self.shape[::-1]) - 1).astype(int)
        return int(y), int(x)

    def ink_at(self, spot: Floats, reach: float = 7) -> int:
        """The ink that shows most round `spot`, which may itself be printed over. OFF if none is near."""
        y, x = self.index(spot)
        window = np.s_[max(0, y - 30) : y + 31, max(0, x - 30) : x + 31]
        ys, xs = np.nonzero(self.bare[window])
        away = np.hypot(ys + window[0].start - y, xs + window[1].start - x)
        votes = np.bincount(self.inks[window][ys, xs], np.exp(-2.5 * away / reach), COLOURS)
        return int(votes.argmax()) if len(away) else OFF

    def misfit(self, where: Pixels) -> Floats:
        """How far the usual tone of these pixels is from each ink."""
        return distances(
            np.median(self._flat[::2, ::2][np.nonzero(where[::2, ::2])], axis=0), self.palette.inks
        )

    def _on_map(self, places: Sequence[tuple[float, float]]) -> Floats:
        return self.fit.place(np.array([on_plane(*place) for place in places]))

    def _sorted(self) -> tuple[Pixels, Pixels]:
        inks, shades = self.palette.inks, self.palette.shades
        gaps = np.sort(distances(inks, inks), axis=1)[:, 1]
        reach = np.maximum(np.clip(0.45 * gaps, SAME, 3.5 * SAME), 3 * self.palette.spread)
        known = np.vstack([inks, shades, self.palette.backgrounds])
        meanings = np.full(256, OFF, np.uint8)
        meanings[: COLOURS + len(shades)] = distances(np.vstack([inks, shades]), inks).argmin(axis=1)
        kind = _nearest(self._flat, known)
        tone, kind = _looked_up(kind, known), cv2.LUT(kind, meanings)
        limit = _looked_up(kind, np.append(reach, 2 * SAME))
        # Broad, plain ground on the map is some territory's, even in light that is not understood.
        plain = grown(grown((self.strength < 2 * self.grain) & (kind < COLOURS), -7), 7) & ~self.beyond
        limit[plain] *= 1.9
        near = _length(cv2.subtract(self._flat, tone)) < limit
        shows = _length(cv2.subtract(self._fine, tone)) < limit + self.grain
        background = (kind >= COLOURS) & near
        kind[(kind >= COLOURS) | ~near] = OFF
        solid = np.zeros(self.shape, bool)
        for ink in range(COLOURS):
            # Where two inks meet, or an ink and a line, their blend may look like a third.
            solid |= grown(kind == ink, -2)
        solid = grown(_patches(solid, LEAST_PATCH), 2) & (kind != OFF)
        bare = solid & shows
        # A name's plate may touch the sea, but is never so long free of print.
        still = ~solid & ~self._inland & (self.strength < 3 * self.grain)
        off = _patches(grown(grown(still & background, -3), 3), 900) | _patches(
            grown(grown(still, -9), 9), 2500
        )
        kind[off] = OFF
        return filled(kind, bare | off), bare

    @cached_property
    def beyond(self) -> Pixels:
        """Where no territory can be, whatever its colour: well outside the country, and far from any pin."""
        step = 8
        near = np.zeros((self.shape[0] // step + 1, self.shape[1] // step + 1), np.uint8)
        rim = np.concatenate([self._on_map(places) for _, places in RIMS[MAINLAND]])
        cv2.fillPoly(near, [(rim / step).astype(np.int32)], 1)
        for park, spot in self.spots.items():
            cv2.circle(near, (spot / step).astype(int).tolist(), 2 if MASS[park] == MAINLAND else 8, 1, -1)
        far = ~grown(near.view(bool), round(0.05 * WIDTH / step))
        return np.asarray(far.repeat(step, axis=0).repeat(step, axis=1)[: self.shape[0], : self.shape[1]])

    @cached_property
    def walls(self) -> Floats:
        """For each pixel, from 0 to 1, how much it looks like the line that parts two territories."""
        meeting = edges(self.inks) & self._inland
        if not meeting.any():
            return np.zeros(self.shape, np.float32)
        # Where two inks meet, the line is whichever of lighter and darker stands out from both.
        bright, window = self.brightness, np.ones((PRINT, PRINT), np.uint8)
        ridges = [cv2.morphologyEx(bright, way, window) for way in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)]
        peaks = [cv2.dilate(ridge, np.ones((7, 7), np.uint8)) for ridge in ridges]
        plain = grown(self.bare & self._inland, -5)
        usual = [float(np.median(peak[plain])) if plain.any() else 0 for peak in peaks]
        way = int(np.argmax([np.percentile(peak[meeting], 35) for peak in peaks] - np.array(usual)))
        least, height = np.percentile(peaks[way][meeting], (35, 55))
        if least < 1.7 * usual[way] + 0.004:
            return np.zeros(self.shape, np.float32)
        return np.asarray(
            ((ridges[way] - usual[way]) / (0.55 * (height - usual[way]))).clip(0, 1), np.float32
        )


def _length(vectors: Floats) -> Floats:
    return cv2.sqrt(cv2.transform(cv2.multiply(vectors, vectors), np.ones((1, 3), np.float32)))


def _nearest(tone: Floats, inks: Floats) -> Pixels:
    kind, least = np.zeros(tone.shape[:2], np.uint8), np.full(tone.shape[:2], np.inf, np.float32)
    for index, ink in enumerate(inks):
        # The squared distance, but for a term that is the same for every ink.
        away = cv2.transform(tone, np.array([[*(-2 * ink), ink @ ink]], np.float32))
        np.copyto(kind, index, where=away < least)
        cv2.min(least, away, least)
    return kind


def _looked_up(kind: Pixels, table: Floats) -> Floats:
    """`table[kind]`, only quicker."""
    full = np.zeros((256, 1, *table.shape[1:]), np.float32)
    full[: len(table), 0] = table
    return cv2.LUT(cv2.merge([kind] * 3) if table.ndim > 1 else kind, full)


def _patches(mask: Pixels, least: float) -> Pixels:
    """The parts of a mask that have at least this area."""
    labels, areas = parts(mask)
    return np.asarray((areas >= least)[labels] & mask)
