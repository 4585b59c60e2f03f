"""Naming a made-up map's territories as a designer might: inside, beside a marker, or at a leader's end."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from companion.training.segmenter.land import ABROAD, SEA
from companion.training.segmenter.sheet import (
    DRAWN,
    Colour,
    Sheet,
    Supplies,
    anywhere,
    colour,
    ink,
    noise,
    way,
)
from PIL import Image
from scipy.ndimage import maximum_position

from companion.readers.board.segmenter import Layer
from companion.vision.arrays import Floats, Pixels, Quad

MARK = 48  # pixels round its place, within which a marker is drawn
LEAST_DEPTH = 9  # from its borders to a territory's seat; a smaller one is a sliver, and has no name
Marker = list[tuple[Colour | Pixels, Pixels]]


@dataclass(frozen=True, eq=False)
class Label:
    outline: Quad
    seat: Floats
    """The place that it names."""
    region: int
    called_out: bool


def print_names(rng: Random, supplies: Supplies, sheet: Sheet, regions: Pixels, away: Floats) -> list[Label]:
    designer, seats = _Designer(rng, supplies, regions, sheet), _seats(rng, regions, away)
    designer.taken += [np.concatenate([seat - 12, seat + 12]) for seat in seats.values()]
    placed = [each for at, pair in enumerate(seats.items()) if (each := designer.place(at, *pair))]
    for _, label, middle, size in placed:
        if label.called_out:
            designer.lead(sheet, middle, size, label.seat)
    for seat in seats.values():
        designer.mark(sheet, seat)
    for mask, _, middle, _ in placed:
        designer.write(sheet, mask, middle)
    for _ in range(rng.choice((0, 0, 1, 3))):  # captions
        x, y = (middle := anywhere(rng)).astype(int).tolist()
        if regions[y, x] in (SEA, ABROAD):
            designer.write(sheet, designer.name()[0], middle)
    return [label for _, label, _, _ in placed]


def _seats(rng: Random, regions: Pixels, away: Floats) -> dict[int, Floats]:
    """A spot well inside each territory, the smallest first."""
    step = 4
    coarse, room = regions[::step, ::step], np.pad(away[::step, ::step][4:-4, 4:-4], 4)
    areas = np.bincount(coarse.ravel())
    numbers = [int(each) for each in np.argsort(areas) if areas[each] and each not in (SEA, ABROAD)]
    merit = room.clip(max=rng.choice((25, 50, 200))) * (1 + 0.2 * noise(rng, 14, len(room)))
    spots = maximum_position(merit, coarse, numbers) if numbers else []
    return {
        number: step * np.array([x, y], float)
        for number, (y, x) in zip(numbers, spots, strict=True)
        if room[y, x] >= LEAST_DEPTH
    }


class _Designer:
    """One map's conventions."""

    def __init__(self, rng: Random, supplies: Supplies, regions: Pixels, sheet: Sheet) -> None:
        self._rng, self._regions, self._names = rng, regions, rng.choice(supplies.names)
        self.taken: list[Floats] = []
        self._scale, self._pad = rng.uniform(0.55, 0.95) * rng.choice((1, 1, 1, 1.35)), rng.randint(4, 10)
        self._slant, self._ink = rng.choice((0, 0, 0, 30)), ink(rng)
        self._backing = rng.choice(("", "", "", "halo", "shadow", "plate", "plate"))
        pale = colour(rng, value=0.95, saturation=0.15)
        self._behind = pale if sum(self._ink) < 380 else colour(rng, value=0.25)
        self._marker = _marker(rng, supplies) if rng.random() < 0.55 else []
        self._note = cv2.resize(self._names[0][:24, :36], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        self._sides = [(0, 1), (0, -1), (1, 0), (-1, 0)]
        if rng.random() < 0.5:
            rng.shuffle(self._sides)
        self._gap = rng.uniform(9, 18)
        self._fits = rng.uniform(0.1, 0.55) if self._marker else rng.uniform(0.5, 0.85)
        self._seaward, self._bare_isles = rng.choice((0, 60, 120, 250)), rng.random() < 0.25
        inks, ground = (
            (self._ink, ink(rng), colour(rng, None, 0.8, 0.6)),
            sheet.picture[::64, ::64].mean(axis=2),
        )
        self._leader_ink = max(
            rng.sample(inks, 2), key=lambda each: np.sqrt(abs(ground - sum(each) / 3)).sum()
        )
        self._bend, self._from = rng.choice("sssec"), rng.choice("nnnms")
        self._tip, self._width = rng.choice(("", "", "dot", "arrow")), rng.choice((1, 2, 2, 3, 3, 4))

    def name(self) -> tuple[Pixels, Floats]:
        """Its print, and its outline round its middle."""
        rng = self._rng
        mask = cv2.resize(rng.choice(self._names), None, None, self._scale, self._scale, cv2.INTER_AREA)
        turn = rng.uniform(-self._slant, self._slant) * (rng.random() < 0.5)
        outline = cv2.boxPoints(((0, 0), mask.shape[::-1], -turn))
        lettered = np.pad(mask, self._pad)
        under = np.zeros_like(lettered)
        if self._backing == "plate":
            edge = self._pad // 2
            under[edge:-edge, edge:-edge] = 255
            under = cv2.dilate(under, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (self._pad,) * 2))
        elif self._backing == "halo":
            under = cv2.dilate(lettered, np.ones((5, 5), np.uint8))
        elif self._backing:
            under = np.roll(lettered, 2, (0, 1))
        both = Image.fromarray(np.dstack([under, lettered, lettered]))
        return np.asarray(both.rotate(turn, Image.Resampling.BILINEAR, expand=True)), outline

    def place(self, at: int, region: int, seat: Floats) -> tuple[Pixels, Label, Floats, Floats] | None:
        """The print, the label, and its middle and size. `at` is its seat's place in `taken`."""
        rng, (mask, outline) = self._rng, self.name()
        size, taken = np.array(mask.shape[1::-1]), np.delete(self.taken, at, axis=0)

        def under(middle: Floats) -> Pixels | None:
            low, high = middle - size / 2, middle + size / 2
            if low.min() < -20 or high.max() > DRAWN + 20 or middle.min() < 0 or middle.max() >= DRAWN:
                return None
            if ((taken[:, :2] < high) & (taken[:, 2:] > low)).all(axis=1).any():
                return None
            (left, top), (right, bottom) = low.clip(0).astype(int), high.astype(int)
            return self._regions[top:bottom:5, left:right:5]

        def placed(middle: Floats, called_out: bool) -> tuple[Pixels, Label, Floats, Floats]:
            self.taken.append(np.concatenate([middle - size / 2, middle + size / 2]))
            return mask, Label(outline + middle, seat, region, called_out), middle, size

        if self._marker:
            beside = [(size / 2 + self._gap + 12 * (y < 0) * rng.random()) * (x, y) for x, y in self._sides]
        else:
            beside = [np.zeros(2), *(way(rng) * (26, 14) for _ in range(3))]
        for offset in beside if rng.random() < 0.93 else ():
            if (ground := under(seat + offset)) is not None and (ground == region).mean() > self._fits:
                return placed(seat + offset, False)
        choices, least = [], rng.choice((22, 34, 34, 60))
        for _ in range(36):
            reach, towards = least + 330 * rng.random() ** 2.5, way(rng)
            middle = seat + towards * (reach + (size / 2 / (np.abs(towards) + 1e-6)).min())
            if (ground := under(middle)) is not None:
                inland = ((ground != SEA) & (ground != ABROAD)).mean()
                choices.append((reach + self._seaward * inland, reach, middle, ground))
        if not choices:
            return None
        _, reach, middle, ground = min(choices, key=lambda choice: choice[0])
        alone = self._bare_isles and reach < 60 and np.isin(ground, (SEA, ABROAD, region)).all()
        return placed(middle, not alone)

    def lead(self, sheet: Sheet, middle: Floats, size: Floats, seat: Floats) -> None:
        low, high = middle - size / 2, middle + size / 2
        start = seat.clip(low, high)  # the nearest point of the name
        if self._from == "m":  # aimed at its middle
            start = middle + (seat - middle) / (np.abs(seat - middle) / (size / 2)).max()
        elif self._from == "s":  # the middle of its nearest side
            sides = middle + size / 2 * np.array(self._sides)
            start = sides[np.linalg.norm(sides - seat, axis=1).argmin()]
        run, steps, rng = seat - start, np.linspace(0, 1, 12)[:, None], self._rng
        bow = (self._bend == "c") * rng.uniform(0.25, 0.7) * rng.choice((-1, 1))
        points = start + steps * run + bow * steps * (1 - steps) * run[::-1] * (1, -1)
        if self._bend == "e":
            points = np.array([start, start + run * (rng.uniform(0.25, 0.7), 0), seat])
        corner = points.min(axis=0).round() - 16
        mask = np.zeros(((points.max(axis=0) - corner) // 2 * 2 + 18).astype(int)[::-1], np.uint8)
        cv2.polylines(mask, [(points - corner).astype(np.int32)], False, 255, self._width, cv2.LINE_AA)
        if self._tip == "dot":
            cv2.circle(mask, (seat - corner).astype(int).tolist(), self._width + 4, 255, -1, cv2.LINE_AA)
        elif self._tip == "arrow" and not self._marker:
            back = (points[-2] - seat) / np.linalg.norm(points[-2] - seat)
            barbs = [seat, *(seat + 15 * back + side * back[::-1] * (1, -1) for side in (-6, 6))]
            cv2.fillPoly(mask, [np.array(barbs - corner, np.int32)], 255, cv2.LINE_AA)
        sheet.stamp(self._leader_ink, mask, corner + np.array(mask.shape[::-1]) / 2, Layer.LEADER)
        _place(sheet, seat)

    def mark(self, sheet: Sheet, seat: Floats) -> None:
        for paint, mask in self._marker:
            sheet.stamp(paint, mask, seat)
        if self._marker:
            _place(sheet, seat)
            if self._rng.random() < 0.1:  # a count of copies, or the like
                sheet.stamp(self._ink, self._note, seat + np.array([22, 0]))

    def write(self, sheet: Sheet, mask: Pixels, middle: Floats) -> None:
        x, y = middle.clip(0, DRAWN - 1).astype(int)
        lost = not self._backing and abs(int(sheet.picture[y, x].sum()) - sum(self._ink)) < 130
        sheet.stamp(self._behind, mask[..., 0].copy(), middle)
        sheet.stamp(self._behind if lost else self._ink, mask[..., 1].copy(), middle, Layer.NAME)


def _place(sheet: Sheet, seat: Floats) -> None:
    cv2.circle(sheet.layers[Layer.PLACE], seat.astype(int).tolist(), 7, 255, -1)


def _marker(rng: Random, supplies: Supplies) -> Marker:
    """Its coats of paint. Its place is the middle of each."""
    radius, kind = rng.uniform(6, 13), rng.random()
    if kind < 0.12:
        icon = cv2.resize(rng.choice(supplies.icons), (26, 26), interpolation=cv2.INTER_AREA)
        return [(icon[..., :3], icon[..., 3].copy())]
    corners = 20 if kind < 0.32 else rng.choice((3, 4, 4, 10, 10, 20, 20, 20))
    turns = (np.arange(corners) + rng.choice((0, 0, 0.5)) * (corners == 4)) * 2 * np.pi / corners
    radii = np.where(np.arange(corners) % 2 * (corners == 10), 0.45, 1.3 if corners < 20 else 1)[:, None]
    shape = radius * radii * np.column_stack([np.sin(turns), -np.cos(turns)])
    head = np.array([MARK, MARK - (kind < 0.32) * rng.uniform(1.7, 2.3) * radius])  # a map pin's is above
    outer, inner = np.zeros((2, 2 * MARK, 2 * MARK), np.uint8)
    cv2.fillPoly(outer, [(head + shape).astype(np.int32)], 255, cv2.LINE_AA)
    cv2.fillPoly(inner, [(head + rng.uniform(0.4, 0.7) * shape).astype(np.int32)], 255, cv2.LINE_AA)
    if kind < 0.32:
        point = np.array([(MARK, MARK), *(head + side * np.array([radius, 0]) for side in (-0.9, 0.9))])
        cv2.fillPoly(outer, [point.astype(np.int32)], 255, cv2.LINE_AA)
    paint = colour(rng, None, 0.8, 0.7) if rng.random() < 0.3 else ink(rng)
    coats: list[Marker] = [[(paint, outer)], [(paint, outer), (ink(rng), inner)]]
    return rng.choice([*coats, [(paint, cv2.subtract(outer, inner))]])
