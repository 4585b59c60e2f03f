"""Colours, icons and lines of type, as they are put on a face or a strip."""

import colorsys
import re
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from companion.training.faces.icons import ARTISTS, SIDE, icon
from companion.training.scenes import paint
from companion.training.scenes.lettering import BASELINE, CAP, ROWS, Style
from companion.training.scenes.paint import Colour

from companion.vision.arrays import Pixels

HUES = {
    "heat": (4, 36),
    "terrain": (250, 305),
    "flood": (182, 228),
    "animal": (325, 356),
    "star": (42, 58),
    "skull": (335, 368),
    "ongoing": (0, 360),
    "?": (0, 360),
}
"""In degrees."""
_PAD = SIDE // 6


def hued(rng: Random, kind: str, saturation: tuple[float, float], value: tuple[float, float]) -> Colour:
    shade = colorsys.hsv_to_rgb(
        rng.uniform(*HUES[kind]) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value)
    )
    return int(shade[0] * 255), int(shade[1] * 255), int(shade[2] * 255)


def own_colour(rng: Random, kind: str) -> Colour:
    return hued(rng, kind, (0.4, 0.95), (0.85, 1) if kind in ("star", "heat") else (0.5, 0.92))


def ink_on(rng: Random, ground: Colour) -> Colour:
    dark = paint.colour(rng, rng.choice(["black", "black", "dark"]))
    return (
        dark
        if sum(ground) - sum(dark) > 170 and rng.random() < 0.8
        else paint.ink_on(rng, paint.flat(1, 1, ground), 50)
    )


def dab(image: Pixels, mask: Pixels, left: float, top: float, fill: Colour) -> None:
    """Paint through a mask, which may reach beyond the image."""
    x, y = round(left), round(top)
    spot = image[max(0, y) : max(0, y + mask.shape[0]), max(0, x) : max(0, x + mask.shape[1])]
    if spot.size:
        shown = mask[max(0, -y) :, max(0, -x) :][: spot.shape[0], : spot.shape[1]]
        paint.blend(spot, paint.flat(spot.shape[1], len(spot), fill), shown)


@dataclass(frozen=True)
class Stamp:
    """One drawing of an icon, in its colours."""

    layers: list[tuple[Pixels, Colour]]

    @classmethod
    def of(cls, rng: Random, kind: str, fill: Colour, rim: Colour | None = None) -> "Stamp":
        mask = cv2.copyMakeBorder(icon(kind, rng.randrange(ARTISTS)), *(_PAD,) * 4, cv2.BORDER_CONSTANT)
        if rim is None:
            return cls([(mask, fill)])
        if rng.random() < 0.1:  # cut out of a badge
            badge = cv2.circle(np.zeros_like(mask), (len(mask) // 2,) * 2, SIDE * 4 // 7, (255,), -1)
            inner = np.pad(cv2.resize(mask, (SIDE + 4,) * 2, interpolation=cv2.INTER_AREA), _PAD - 2)
            return (
                cls([(badge, fill), (inner, rim)]) if kind != "star" else cls([(badge, rim), (inner, fill)])
            )
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (rng.choice([3, 5, 7, 9, 11]),) * 2)
        return cls([(cv2.dilate(mask, disc), rim), (mask, fill)])

    def press(self, image: Pixels, x: float, y: float, side: float) -> None:
        whole = max(2, round(side * (SIDE + 2 * _PAD) / SIDE))
        for mask, fill in self.layers:
            small = cv2.resize(mask, (whole, whole), interpolation=cv2.INTER_AREA)
            dab(image, small, x - whole / 2, y - whole / 2, fill)


def _sign(rng: Random, sign: str, size: float) -> Pixels:
    """A plus, `size` capitals wide, or a minus. Some typefaces have far smaller ones than any of ours.

    In nine typefaces of ten the hyphen is the shorter, and in small print little else tells them apart.
    """
    reach = round(size * CAP / 2 * (1 if sign == "+" else rng.uniform(0.55, 0.95)))
    thick = rng.randint(2, 3 + (sign != "+"))
    mask, gap = np.zeros((ROWS, 2 * reach + thick % 2), np.uint8), rng.randint(0, 2)
    y = BASELINE - round(CAP * rng.uniform(0.35, 0.62)) - thick // 2
    mask[y : y + thick] = 255
    if sign == "+":
        left = (mask.shape[1] - thick) // 2
        mask[y - left : y + thick + left, left : left + thick] = 255
    return np.pad(mask, ((0, 0), (1, gap)))


@dataclass(frozen=True)
class Line:
    """Type at the size of `scenes.lettering`, with room left for its icons."""

    text: str
    mask: Pixels
    icons: list[tuple[Stamp, float, float]]
    """Each with its middle along the line, and its side."""

    @classmethod
    def set(cls, rng: Random, style: Style, words: list[str], room: float, ink: Colour) -> "Line":
        """As many of `words` as fit in `room` pixels, and at least one."""
        space = max(
            3, round(style.typeface.glyph(" ", False)[2] * rng.uniform(0.7, 1.4) + style.tracking + 1)
        )
        side, manner = CAP * rng.triangular(0.95, 1.9, 1.2), rng.random()
        signs = rng.choice([1, 1, rng.uniform(0.28, 0.65)])
        masks: list[Pixels] = []
        icons, taken, pen = [], 0, 0
        for word in words:
            pieces = re.findall(r"\[.+?\]|^[-+–]|[^[]+", word)
            new = [
                np.zeros((ROWS, round(side) + 1), np.uint8) if p[0] == "[" else style.set(p) for p in pieces
            ]
            if pieces[0] in "-+–" and signs < 1:
                new[0] = _sign(rng, pieces[0], signs)
            if pieces[0] in "-+–" and len(new) > 1 and rng.random() < 0.25:  # kerned until they touch
                new[1] = new[1][:, int(new[1].any(axis=0).argmax()) :]
            if taken and word[0] == "J":  # a hook below the line hangs under the space
                hook = min(space, int(new[0][:BASELINE].any(axis=0).argmax()))
                masks[-1], pen = masks[-1][:, : space - hook], pen - hook
            if taken and pen + sum(mask.shape[1] for mask in new) > room:
                break
            for piece, mask in zip(pieces, new, strict=True):
                if piece[0] == "[":
                    fill = ink if manner < 0.3 else own_colour(rng, piece[1:-1])
                    rim = (250, 250, 250) if manner > 0.8 else ink if manner > 0.72 else None
                    rim = (235, 225, 215) if manner < 0.07 else rim
                    icons.append((Stamp.of(rng, piece[1:-1], fill, rim), pen + side / 2, side))
                pen += mask.shape[1]
            masks += [*new, np.zeros((ROWS, space), np.uint8)]
            taken, pen = taken + 1, pen + space
        return cls(" ".join(words[:taken]), np.hstack(masks[:-1]), icons)

    @property
    def length(self) -> int:
        return int(self.mask.shape[1])

    def print(self, image: Pixels, left: float, top: int, cap: float, ink: Colour, drop: float = 0) -> None:
        """`top` is that of its capitals. Icons sit lower than their middle by `drop` capitals."""
        zoom, above = cap / CAP, round((BASELINE - CAP) * cap / CAP)
        mask = self.mask
        if cap != CAP:
            shift = (BASELINE - CAP) - above / zoom  # so that the capitals start on a whole pixel
            mask = np.roll(mask, -round(shift), axis=0)
            mask = cv2.resize(
                mask, None, fx=max(zoom, 1 / self.length), fy=zoom, interpolation=cv2.INTER_AREA
            )
        dab(image, mask, left, top - above, ink)
        for stamp, middle, side in self.icons:
            stamp.press(image, left + middle * zoom, top + cap * (0.5 + drop), side * zoom)
