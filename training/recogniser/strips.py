"""Strips of print as the reader cuts them from a photo: loosely framed, small, blurred and compressed."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint
from companion.training.scenes.camera import foreshortened, recorded
from companion.training.scenes.lettering import BASELINE, CAP, ROWS, Style
from companion.training.scenes.material import Material

from companion.vision.arrays import Pixels
from companion.vision.text.recogniser import ABOVE, BELOW, BESIDE, HEIGHT, Way

TALL = 1 + ABOVE + BELOW  # a strip, in capitals' heights
PLAIN = 0.7  # of slanted and tiny strips are in strong ink on a flat ground: a faint smear teaches nothing
WAYS = {Way.UPRIGHT: 91, Way.UPSIDE_DOWN: 5, Way.MIRRORED: 2.5, Way.NO_PRINT: 1.5}


@dataclass(frozen=True)
class Strip:
    pixels: Pixels
    text: str
    way: Way = Way.UPRIGHT
    marked: bool = False
    """Whether `text` has every sign and icon that the strip shows."""


def draw_strip(rng: Random, material: Material, width: int) -> Strip:
    way = rng.choices(list(WAYS), list(WAYS.values()))[0]
    style = Style.drawn(rng, material.typefaces)
    margins = [
        BESIDE + rng.choice([rng.gauss(0, 0.22), rng.gauss(0, 0.22), rng.uniform(-0.5, 1.3)]) for _ in "lr"
    ]
    room = (width / HEIGHT * TALL / math.exp(rng.gauss(-0.08, 0.22)) - sum(margins)) * CAP
    pitch = style.set("Nation").shape[1] / 6
    text = _text(rng, material, max(1, round(room / pitch)))
    mask = _framed(rng, material, style, style.set(text), margins, width)
    if way is Way.NO_PRINT:
        mask, text = np.zeros_like(mask), ""
    camera = rng.choices(list(CAMERAS), list(CAMERAS.values()))[0]
    pixels = _printed(
        rng, material, mask, margins, plain=camera is not _photographed and rng.random() < PLAIN
    )
    if way in (Way.UPSIDE_DOWN, Way.MIRRORED):
        pixels = cv2.flip(pixels, -1 if way is Way.UPSIDE_DOWN else rng.choice([0, 1]))
    return Strip(camera(rng, pixels), text, way)


def _text(rng: Random, material: Material, length: int) -> str:
    if 4 <= length <= 6 and rng.random() < 0.15:
        return f"Day {rng.choice([*range(1, 11), 10])}"
    if length <= 2:
        return str(rng.randrange(10 ** (length - 1), 10**length))
    if rng.random() < 0.05:
        return f"{material.words.title(rng, length - 2)} {rng.randrange(100)}"
    return material.words.title(rng, length) if rng.random() < 0.8 else material.words.sentence(rng, length)


def _framed(
    rng: Random, material: Material, style: Style, line: Pixels, margins: list[float], width: int
) -> Pixels:
    """The line's mask at twice the strip's size, with any neighbours, as the spotter may frame it."""
    length, pad = line.shape[1], ROWS // 2
    page: Pixels = np.zeros((ROWS + 2 * pad, length), np.uint8)
    page[pad:-pad] = line
    for side in (-1, 1):
        if rng.random() < 0.22:
            other = np.roll(line, rng.randrange(length), axis=1)[:, ::-1]
            shift = np.array(
                [[1, 0, rng.gauss(0, 0.15) * length], [0, 1, pad + side * rng.uniform(1.2, 1.8) * CAP]]
            )
            page = cv2.max(page, cv2.warpAffine(other, shift, page.shape[::-1], flags=cv2.INTER_NEAREST))
    if rng.random() < 0.15:
        page = cv2.dilate(page, np.ones((rng.randint(1, 3), rng.randint(2, 3)), np.uint8))
    tall = TALL * CAP * math.exp(rng.gauss(0, 0.11))
    middle = pad + BASELINE - CAP * (0.5 + (ABOVE - BELOW) / 2) + rng.gauss(0, 0.09 * CAP)
    long, rise = length + sum(margins) * CAP, rng.gauss(0, 0.17 * CAP)
    shear = rng.gauss(0, rng.choice([0.06, 0.06, 0.3])) * tall
    to_page = np.array(
        [
            [long / width / 2, shear / HEIGHT / 2, -margins[0] * CAP - shear / 2],
            [rise / width / 2, tall / HEIGHT / 2, middle - tall / 2 - rise / 2],
        ]
    )
    mask = cv2.warpAffine(
        page, to_page, (2 * width, 2 * HEIGHT), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    )
    return paint.arched(mask, rng.uniform(-0.5, 0.5) * HEIGHT) if rng.random() < 0.06 else mask


def _printed(rng: Random, material: Material, mask: Pixels, margins: list[float], *, plain: bool) -> Pixels:
    """The mask in ink, on a plate or over art, with what a card has around its title."""
    size = width, height = mask.shape[1] // 2, HEIGHT
    kind, busy = 1 if plain else rng.random(), False
    if kind < 0.3 and (art := material.scenery + material.tables):
        photo, zoom = rng.choice(art), rng.choice([1, 1, 2])
        x, y = (
            rng.randrange(max(1, side - zoom * own))
            for side, own in zip(photo.shape[1::-1], size, strict=True)
        )
        ground, busy = cv2.resize(photo[y : y + zoom * height, x : x + zoom * width], size), True
    else:
        base = paint.colour(rng, rng.choice([None, None, "white", "black"]))
        ground = (
            paint.mottled(rng, *size, base, rng.choice([20, 60])) if kind < 0.6 else paint.flat(*size, base)
        )
    ink = paint.ink_on(rng, ground, least=100 if plain else 70 if busy else 30)
    unit = height / TALL
    for edge in (slice(None, rng.randint(1, 4)), slice(-rng.randint(1, 4), None)):
        if rng.random() < 0.3:
            ground[edge] = paint.colour(rng)
    for x, margin, outwards in ((0, margins[0], -1), (width, margins[1], 1)):
        if rng.random() < 0.25:
            radius = rng.uniform(0.4, 1.3) * unit
            at = x - outwards * (max(0.0, margin - rng.uniform(0.15, 0.7)) * unit * 0.8 - radius)
            paint.shape(rng, ground, at, height / 2, radius, rng.choice([ink, paint.colour(rng)]))
    if rng.random() < (0.6 if busy else 0.12):
        halo = cv2.resize(paint.halo(rng, mask, rng.randint(1, 3)), size, interpolation=cv2.INTER_AREA)
        paint.blend(
            ground, paint.flat(*size, paint.colour(rng, "black" if sum(ink) > 380 else "white")), halo
        )
    paint.blend(ground, paint.flat(*size, ink), cv2.resize(mask, size, interpolation=cv2.INTER_AREA))
    if rng.random() < 0.15:  # glare, or a shadow
        veil = cv2.convertScaleAbs(paint.noise(rng, *size, 3), alpha=rng.uniform(0.3, 0.95))
        paint.blend(ground, paint.flat(*size, (rng.choice([20, 250, 250]),) * 3), veil)
    return ground


def _slanted(rng: Random, strip: Pixels) -> Pixels:
    return foreshortened(rng, strip, rng.triangular(4.5, 16, 7) * TALL / HEIGHT)


def _tiny(rng: Random, strip: Pixels) -> Pixels:
    """As in a sharp photo that was reduced for sending."""
    return _sampled(rng, strip, rng.uniform(3.2, 5.5))


def _photographed(rng: Random, strip: Pixels) -> Pixels:
    cap = rng.choice([13, 13, rng.uniform(7, 13), rng.uniform(5.5, 10), rng.uniform(4.2, 7)])  # in pixels
    blur = rng.random()
    if blur < 0.18:
        strip = cv2.filter2D(strip, -1, paint.trail(rng, rng.uniform(2, 8 if cap > 7 else 4)))
    elif blur < 0.5:
        strip = cv2.GaussianBlur(strip, (0, 0), rng.uniform(0.4, 1.6 if cap > 7 else 0.9))
    return _sampled(rng, strip, cap)


def _sampled(rng: Random, strip: Pixels, cap: float) -> Pixels:
    """By a camera that gives a capital `cap` pixels."""
    height, width = strip.shape[:2]
    zoom = cap * TALL / height
    # Squeezed print was wider in the photo, and so is sharper along the line than across it.
    size = (round(width * min(1, zoom * rng.uniform(0.9, 1.35))), round(height * min(1, zoom)))
    small = recorded(rng, cv2.resize(strip, size, interpolation=cv2.INTER_AREA))
    return cv2.resize(small, (width, height), interpolation=cv2.INTER_CUBIC)


CAMERAS = {_photographed: 48, _slanted: 30, _tiny: 22}
