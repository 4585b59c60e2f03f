"""A name or a line of an ability, loosely cut from its face, with whatever lies around it."""

import math
from random import Random

import cv2
import numpy as np
from companion.training.faces import wording
from companion.training.faces.camera import photographed
from companion.training.faces.printing import Line, Stamp, dab, hued, ink_on
from companion.training.recogniser.strips import Strip
from companion.training.scenes import paint
from companion.training.scenes.lettering import BASELINE, CAP, Style
from companion.training.scenes.material import Material

from companion.death_valley import Hazard
from companion.names import unaccented
from companion.vision.arrays import Pixels
from companion.vision.text.recogniser import ABOVE, BELOW, HEIGHT

NAMES = 0.27  # of the strips
_TALL = 1 + ABOVE + BELOW  # a strip, in capitals' heights
_ROWS, _TOP = 56, 17  # pixels of the page that a strip is cut from, and the row at which its capitals start
_SAME = str.maketrans("–’", "-'")


def draw_line(rng: Random, material: Material, width: int) -> Strip:
    named = rng.random() < NAMES
    case = rng.choices(["upper", "small capitals", "as typed"], [80, 10, 10] if named else [8, 2, 90])[0]
    style = Style(
        rng.choice(material.typefaces), case, rng.choice([0, 0, rng.uniform(-0.7, 2 if named else 1)])
    )
    ground = (
        hued(rng, rng.choice(list(Hazard)), (0.1, 0.75), (0.6, 1))
        if rng.random() < 0.8
        else paint.colour(rng)
    )
    ink = ink_on(rng, ground)
    # Narrow type is stretched more, as the best of the reader's looks would have it.
    narrow = (0.75 * CAP / style.typeface.glyph("n", False)[2]) ** 0.4
    length = round(width / HEIGHT * _TALL * CAP / narrow / math.exp(rng.gauss(0.08, 0.13)))
    words = (wording.name if named else wording.ability)(rng, material.words)
    line = Line.set(rng, style, words, length - CAP, ink)
    length = max(length, line.length + CAP // 2)
    left = round((length - line.length) * rng.uniform(0.2, 0.8))
    page = paint.flat(length, _ROWS, ground)
    _neighbours(rng, page, line, left, ink, named)
    _ends(rng, page, line, left, ink)
    blank = rng.random() < 0.015
    if not blank:
        line.print(page, left, _TOP, CAP, ink, rng.gauss(0.05, 0.08))
    least = 2.6 if named else 4  # the real cards that we have show capitals of 3 pixels
    cap = rng.choices([rng.uniform(11, 18), rng.uniform(7, 12), rng.uniform(least, 7)], [42, 46, 12])[0]
    pixels = photographed(rng, _cut(rng, page), cap / CAP, (width, HEIGHT))
    text = unaccented(line.text.translate(_SAME)).lower() * (not blank)
    return Strip(pixels, text, marked=True)


def _neighbours(rng: Random, page: Pixels, line: Line, left: int, ink: paint.Colour, named: bool) -> None:
    """The lines above and below, and the edges of the band or the panel."""
    for side in (-1, 1):
        kind = rng.random()
        if kind < (0.15 if named else 0.4):
            top = _TOP - (BASELINE - CAP) + side * CAP * rng.uniform(1.35, 1.95)
            dab(
                page,
                np.roll(line.mask, rng.randrange(line.length), axis=1),
                left + rng.gauss(0, 30),
                top,
                ink,
            )
        elif kind < 0.8:
            edge = round(_TOP + CAP / 2 + side * CAP * rng.uniform(0.68, 1.3))
            beyond = page[:edge] if side < 0 else page[edge:]
            other = rng.choice([paint.colour(rng), paint.near(rng, tuple(page[_TOP, 0].tolist()), 60)])
            beyond[:] = paint.mottled(rng, page.shape[1], len(beyond), other, rng.choice([0, 90]))


def _ends(rng: Random, page: Pixels, line: Line, left: int, ink: paint.Colour) -> None:
    """The ongoing mark, the table, and a note with its own small print. None of it is to be read."""
    if rng.random() < 0.15:
        side, fill = (
            CAP * rng.uniform(1.7, 3),
            rng.choice([ink, paint.colour(rng, "dark"), paint.colour(rng)]),
        )
        y = _TOP + CAP * (0.5 + rng.choice([-0.85, 0, 0.85]))
        Stamp.of(rng, "ongoing", fill).press(
            page, left - side / 2 - CAP * rng.choice([rng.uniform(0.5, 1.5), rng.uniform(1, 4)]), y, side
        )
    for side, margin in ((-1, left), (1, page.shape[1] - left - line.length)):
        reach = min(3 * CAP, margin - round(CAP * rng.uniform(0.35, 2)))
        if reach > 0 and rng.random() < 0.6:
            beyond, note = page[:, :reach] if side < 0 else page[:, -reach:], rng.random() < 0.6
            beyond[:] = hued(rng, "star", (0, 0.2), (0.85, 1)) if note else paint.colour(rng)
            if note:
                zoom, inset = rng.uniform(0.45, 0.8), rng.uniform(6, 20)
                small = cv2.resize(line.mask[6:38, : 8 * CAP], None, fx=zoom, fy=zoom)
                x = inset if side > 0 else reach - small.shape[1] - inset
                dab(beyond, np.tile(small, (5, 1)), x, -rng.randrange(CAP), (60, 50, 50))


def _cut(rng: Random, page: Pixels) -> Pixels:
    length, tall = page.shape[1], round(_TALL * CAP)
    zoom = math.exp(rng.gauss(0.02, 0.1))
    middle = _TOP + CAP * (0.5 + (BELOW - ABOVE) / 2 + rng.gauss(0, 0.08))
    rise, shear = rng.gauss(0, 0.14 * CAP), rng.gauss(0, 0.06)
    to_page = np.array(
        [[1, shear, -shear * tall / 2], [rise / length, zoom, middle - (zoom * tall + rise) / 2]]
    )
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    return cv2.warpAffine(page, to_page, (length, tall), flags=flags, borderMode=cv2.BORDER_REPLICATE)
