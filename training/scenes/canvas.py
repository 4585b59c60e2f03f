"""A picture that remembers the lines printed on it."""

from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint
from companion.training.scenes.lettering import BASELINE, CAP, Style
from companion.training.scenes.paint import Box, Colour

from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import homography, project, rectangle, turned

SMALLEST = 1.2  # pixels of a capital, below which nothing is printed


@dataclass(frozen=True)
class Line:
    quad: Quad
    """Around its capitals, from its own top left."""
    text: str
    """Empty if it is not known, or not all there."""
    title: bool = False


@dataclass(frozen=True)
class Canvas:
    """`pixels` may be a part of a larger canvas, which starts at `origin`. The `lines` are that one's."""

    pixels: Pixels
    lines: list[Line] = field(default_factory=list)
    origin: tuple[int, int] = (0, 0)

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def part(self, box: Box) -> "Canvas":
        left, top, right, foot = paint.edges(self.pixels, box)
        origin = (self.origin[0] + left, self.origin[1] + top)
        return Canvas(self.pixels[top:foot, left:right], self.lines, origin)

    def cover(self, picture: Pixels, mask: Pixels | None = None) -> None:
        """Paint over everything here, print included."""
        if mask is None:
            self.pixels[:] = picture
        else:
            paint.blend(self.pixels, picture, mask)
        (left, top), (width, height) = self.origin, self.size
        middles = [(line.quad[0] + line.quad[2]) / 2 for line in self.lines]
        self.lines[:] = [
            line
            for line, (x, y) in zip(self.lines, middles, strict=True)
            if not (-2 < x - left < width + 2 and -2 < y - top < height + 2)
        ]

    def lifted(self, quarters: int) -> "Canvas":
        """A copy to draw on, turned clockwise. `put_back` turns it back."""
        return Canvas(np.ascontiguousarray(np.rot90(self.pixels, -quarters)))

    def put_back(self, lifted: "Canvas", quarters: int) -> None:
        self.pixels[:] = np.rot90(lifted.pixels, quarters)
        here = turned(rectangle(0, 0, *self.size), -quarters) + self.origin
        matrix = homography(rectangle(0, 0, *lifted.size), here)
        self.lines.extend(replace(line, quad=project(line.quad, matrix)) for line in lifted.lines)

    def write(
        self,
        rng: Random,
        texts: list[str],
        style: Style,
        ink: Colour,
        *,
        at: float = 0.5,
        tallest: float = 1e9,
        leading: float = 1.45,
        title: bool = False,
        halo: bool = False,
        arch: float = 0,
    ) -> None:
        """As large as fits, with capitals of at most `tallest` pixels. `at` is 0 for flush left."""
        (width, height), masks = self.size, [style.set(text) for text in texts]
        tall = 1.35 + leading * (len(texts) - 1)
        cap = min(tallest, height / tall, CAP * width / max(mask.shape[1] for mask in masks))
        if cap < SMALLEST:
            return
        zoom, page = cap / CAP, np.zeros((height, width), np.uint8)
        for number, (text, mask) in enumerate(zip(texts, masks, strict=True)):
            mask = paint.arched(mask, arch * CAP) if arch else mask
            size = (max(1, int(mask.shape[1] * zoom)), max(1, round(len(mask) * zoom)))
            small = cv2.resize(mask, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)
            left = int((width - size[0]) * at)
            top = round((height - tall * cap) / 2 + cap * (1.1 + leading * number) - BASELINE * zoom)
            spot = page[max(0, top) : max(0, top + size[1]), left : left + size[0]]
            np.maximum(spot, small[max(0, -top) :][: len(spot)], out=spot)
            baseline = top + BASELINE * size[1] / len(mask)
            quad = rectangle(left, baseline - cap, left + size[0], baseline) + np.array(
                self.origin, np.float32
            )
            self.lines.append(Line(quad, text, title))
        if halo:
            rim = paint.colour(rng, "black" if sum(ink) > 380 else "white")
            paint.blend(self.pixels, paint.flat(width, height, rim), paint.halo(rng, page, 1 + int(cap / 16)))
        paint.blend(self.pixels, paint.flat(width, height, ink), page)


def wrapped(text: str, size: tuple[int, int], tallest: float, most: int) -> list[str]:
    """`text` on the fewest lines, up to `most`, that let it be about as large as any would."""
    words = text.split()

    def cap(lines: list[str]) -> float:
        fits = min(tallest, size[1] / (1.45 * len(lines)), size[0] / (0.8 * max(map(len, lines))))
        return float(fits * 0.85 ** len(lines))

    cuts = (cut for count in range(most) for cut in combinations(range(1, len(words)), count))
    return max(([" ".join(words[a:b]) for a, b in pairwise((0, *cut, len(words)))] for cut in cuts), key=cap)
