"""A piece of a made-up map while it is drawn, and the paints for it."""

import colorsys
import string
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.errors import BadInput
from companion.readers.board.segmenter import Layer
from companion.vision.arrays import Floats, Pixels

SIDE = 448  # pixels of a tile, at the scale at which the mainland is 1,300 across
DETAIL = 2  # it is drawn at this many times that
DRAWN = SIDE * DETAIL
TYPEFACES, NAMES = 200, 10  # names are set beforehand, so many in each typeface
Colour = tuple[int, int, int]


class Supplies:
    """From the `fonts`, `icons`, `figures`, `scenery` and `paintings` in any of some folders."""

    def __init__(self, folders: list[Path], rng: Random) -> None:
        def files(*names: str) -> list[Path]:
            return sorted(path for folder in folders for name in names for path in folder.glob(f"{name}/*.*"))

        def picture(path: Path, mode: str, side: int) -> Pixels:
            with Image.open(path) as image:
                image.thumbnail((side, side))
                return np.asarray(image.convert(mode))

        faces = [path for path in files("fonts") if path.suffix in (".ttf", ".otf", ".woff")]
        icons = files("icons", "figures")
        self.scenery = [picture(path, "RGB", 700) for path in files("scenery", "paintings")]
        if not (faces and icons and self.scenery):
            raise BadInput("The folders must hold fonts, icons and scenery between them.")
        self.icons = [picture(path, "RGBA", 128) for path in rng.sample(icons, min(500, len(icons)))]
        self.names = [_names(rng, face) for face in rng.choices(faces, k=TYPEFACES)]


def _names(rng: Random, face: Path) -> list[Pixels]:
    font, case, names = ImageFont.truetype(face, 30), rng.choice((str.upper, str.title)), []
    align = rng.choice(("center", "center", "left"))
    for _ in range(NAMES):
        lines = (
            " ".join(
                "".join(rng.choices(string.ascii_lowercase, k=length))
                for length in rng.choice(([rng.randint(4, 10)], [rng.randint(3, 5), rng.randint(4, 6)]))
            )
            for _ in range(rng.choice((1, 1, 1, 2, 2, 2, 3)))
        )
        sheet = Image.new("L", (480, 200))
        ImageDraw.Draw(sheet).text((8, 8), case("\n".join(lines)), 255, font, spacing=2, align=align)
        names.append(np.asarray(sheet.crop(sheet.getbbox())))
    return names


@dataclass
class Sheet:
    picture: Pixels
    layers: Pixels = field(default_factory=lambda: np.zeros((len(Layer), DRAWN, DRAWN), np.uint8))

    def stamp(self, paint: Pixels | Colour, mask: Pixels, middle: Floats, *layers: Layer) -> None:
        """It covers the ground, and counts for these `layers` too."""
        left, top = (middle - np.array(mask.shape[::-1]) / 2).round().astype(int)
        part = np.s_[max(0, -top) : max(0, DRAWN - top), max(0, -left) : max(0, DRAWN - left)]
        if (mask := mask[part]).size:
            there = np.s_[max(0, top) : max(0, top) + len(mask), max(0, left) : max(0, left) + mask.shape[1]]
            blend(self.picture[there], paint if isinstance(paint, tuple) else paint[part].copy(), mask)
            for layer in (Layer.COVERED, *layers):
                marked = self.layers[layer][there]
                np.maximum(marked, cv2.dilate(mask, np.ones((5, 5), np.uint8)), out=marked)


def colour(rng: Random, hue: float | None = None, saturation: float = -1, value: float = -1) -> Colour:
    parts = colorsys.hsv_to_rgb(
        rng.random() if hue is None else hue % 1,
        np.clip(rng.random() ** 2 if saturation < 0 else saturation, 0, 1),
        np.clip(rng.uniform(0.1, 1) if value < 0 else value, 0.1, 1),
    )
    red, green, blue = (int(255 * part) for part in parts)
    return red, green, blue


def ink(rng: Random) -> Colour:
    """Dark, pale, or now and then any."""
    if (kind := rng.random()) < 0.5:
        return colour(rng, value=rng.uniform(0.1, 0.35))
    return colour(rng, None, rng.uniform(0, 0.2), rng.uniform(0.9, 1)) if kind < 0.85 else colour(rng)


def noise(rng: Random, cells: int, side: int = DRAWN) -> Floats:
    """From -1 to 1."""
    coarse = np.frombuffer(rng.randbytes(cells * cells), np.uint8).reshape(cells, cells) / np.float32(127) - 1
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def blend(picture: Pixels, paint: Pixels | Colour, mask: Pixels) -> None:
    over: Pixels = np.asarray(paint, np.uint8)
    over = over if over.ndim == 3 else cv2.repeat(over[None, None], *mask.shape)
    weights = mask * np.float32(1 / 255)
    picture[:] = cv2.blendLinear(np.ascontiguousarray(picture), over, 1 - weights, weights)


def anywhere(rng: Random) -> Floats:
    return np.array([rng.uniform(0, DRAWN), rng.uniform(0, DRAWN)])


def way(rng: Random) -> Floats:
    turn = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(turn), np.sin(turn)])
