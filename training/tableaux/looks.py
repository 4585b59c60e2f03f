"""Random decks' print and art, and random rooms and cameras."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.dataset.camera import View
from companion.dataset.exposure import Exposure
from companion.dataset.pen import Colour, Pen, gradient
from companion.dataset.valley import ValleyCard
from companion.dataset.valley.faces import COLOURS, Style
from companion.dataset.valley.table import Setting
from PIL import Image

_TABLES = ((150, 108, 70), (195, 150, 98), (70, 48, 36), (226, 222, 214), (52, 96, 70), (110, 114, 122))
_SIZES = ((2400, 1800), (3000, 2250), (3600, 2700))  # a phone takes 4032 × 3024 or more
_YELLOWS = ((250, 214, 80), (244, 200, 96), (252, 226, 130), (240, 190, 50))


def setting(random: Random, fonts: Sequence[Path], both: bool) -> Setting:
    size = random.choice(_SIZES[1:] if both else _SIZES)
    spread = random.uniform
    glare = (spread(0, size[0]), spread(0, size[1]), spread(150, 400), spread(0.1, 0.35))
    return Setting(
        _style(random, fonts),
        View(spread(58, 90), spread(-12, 12), spread(-5, 5), spread(0.8, 0.95), spread(1, 1.6), size),
        Exposure(
            brightness=spread(0.65, 1.08),
            warmth=spread(-0.05, 0.11),
            falloff=spread(0.05, 0.35),
            glare=(glare,) * (random.random() < 0.3),
            blur=spread(0.5, 1.3),
            noise=spread(1, 4),
        ),
        table=random.choice(_TABLES),
        gap=random.choice((1, 1.5, 2, 3, 6)),
        untidiness=spread(0.2, 0.9),
        desert_between=random.random() < 0.5,
        art=_art,
    )


def _style(random: Random, fonts: Sequence[Path]) -> Style:
    spread = random.uniform
    band = spread(0.05, 0.35)
    return Style(
        title_font=random.choice(fonts),
        text_font=random.choice(fonts),
        colours={kind: _near(colour, 12, random) for kind, colour in COLOURS.items()},
        cream=random.choice(((242, 232, 210), (234, 224, 212), (248, 240, 214), (240, 228, 196))),
        ink=_near((36, 24, 26), 14, random),
        tints=(band, band + spread(0.1, 0.45)),
        artist=random.randrange(10**6, 10**9),
        inline=random.choice(("colour", "colour", "ink", "outlined")),
        text_size=spread(0.029, 0.04),
        icon_size=spread(1, 1.25),
        star_size=spread(0.092, 0.118),
        outline=spread(0.004, 0.009),
        centred=random.random() < 0.7,
        shift=(spread(-0.012, 0.012), spread(-0.012, 0.012), spread(-0.01, 0.008), spread(-0.01, 0.01)),
        label="",
    )


def _near(colour: Colour, reach: int, random: Random) -> Colour:
    red, green, blue = (min(255, max(0, part + random.randint(-reach, reach))) for part in colour)
    return red, green, blue


def _art(card: ValleyCard) -> Image.Image | None:
    """Daubs in any colours, often yellow where the stars go; or None, for the card's own scenery."""
    random = Random(card.name)
    if random.random() < 0.3:
        return None
    yellow = random.random() < 0.45

    def paint() -> Colour:
        return (
            random.choice(_YELLOWS)
            if yellow and random.random() < 0.6
            else _near((150, 130, 130), 115, random)
        )

    image = gradient((440, 312), random.choice(_YELLOWS) if yellow else paint(), paint())
    pen = Pen.over(image)
    for _ in range(random.randint(6, 60)):
        x, y, shape = random.random(), random.random(), random.random()
        if shape < 0.3:
            pen.disc(paint(), x, y, random.uniform(0.01, 0.09))
        elif shape < 0.7:
            pen.stroke(
                paint(),
                random.uniform(0.005, 0.06),
                x,
                y,
                x + random.gauss(0, 0.2),
                y + random.gauss(0, 0.06),
            )
        else:
            pen.outline(
                paint(), x, y, x + random.uniform(0.05, 0.4), y + 0.4, x - random.uniform(0.05, 0.4), y + 0.4
            )
    return Image.fromarray(cv2.GaussianBlur(np.asarray(image), (0, 0), random.uniform(0.4, 2)))
