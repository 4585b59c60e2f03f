"""Halves of made-up cards: an icon, restyled, somewhere on some ground."""

import string
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.dataset.cards import small_photo
from companion.dataset.lettering import FONTS, letter
from companion.dataset.pen import BLACK, WHITE, Colour, Pen, gradient, mix
from companion.dataset.sample import park_cards
from companion.dataset.scenery import poster
from companion.training.vehicles.icons import Icon
from PIL import Image, ImageChops, ImageFilter, ImageOps

from companion.vision.arrays import Floats, Pixels
from companion.vision.vehicles import CLASSES, VEHICLES, shrink

NONE = CLASSES.index("none")
_CANVAS = (96, 72)


class Synthesiser:
    def __init__(self, icons: Sequence[Icon], photographs: Path | None, seed: int) -> None:
        self._random, self._noise = Random(seed), np.random.default_rng(seed)
        self._icons = {kind: [icon for icon in icons if icon.vehicle == kind] for kind in (0, 1, 2, None)}
        # Every other park, which leaves pictures that the model has not seen to measure it on.
        self._scenery = [poster(park, (300, 340)).reduce(2) for park in list(park_cards().values())[::2]]
        self._scenery += (
            [small_photo(path).reduce(3) for path in sorted(photographs.glob("*.jpg"))] if photographs else []
        )
        self._words = [self._word() for _ in range(200)]

    def examples(self, count: int) -> tuple[Pixels, Floats]:
        """Upright pictures (count, 48, 64, 3), and their indices into CLASSES."""
        kinds = self._random.choices((0, 1, 2, None), (3, 3, 3, 2), k=count)
        pictures = np.stack([degrade(np.asarray(self._half(kind)), self._noise) for kind in kinds])
        return pictures, np.array([NONE if kind is None else kind for kind in kinds])

    def _half(self, kind: int | None) -> Image.Image:
        random = self._random
        image = self._ground(busy=0.7 if kind is None else 0.2)
        width, height = _CANVAS
        free = (0, height)
        for _ in range(random.choice((0, 1, 1, 2) if kind is None else (0, 1))):
            word, top = random.choice(self._words), random.random() < 0.55
            y = random.randint(2, 8) if top else height - word.height - random.randint(2, 8)
            y = random.randint(0, height - word.height) if kind is None and random.random() < 0.4 else y
            image.paste(self._against(image), ((width - word.width) // 2, y), word)
            free = (y + word.height, height) if top else (0, y)
        if kind is None:
            if random.random() > 0.25:
                return image
            free = (0, height)
        icon = self._restyled(random.choice(self._icons[kind]).picture, image)
        icon = icon.rotate(random.gauss(0, 14 if kind == 1 else 3), Image.Resampling.BILINEAR, expand=True)
        icon = icon.crop(icon.getbbox())
        # Icons are squeezed into squares, and illustrations are longer.
        shape = icon.width / icon.height * random.uniform(0.85, 1.6)
        tall = min(free[1] - free[0], width / shape) * random.triangular(0.35, 1.0, 0.85)
        icon = icon.resize((max(8, int(tall * shape)), max(8, int(tall))), Image.Resampling.BILINEAR)
        x = (width - icon.width) * random.triangular()
        y = free[0] + int((free[1] - free[0] - icon.height) * random.triangular())
        if random.random() < 0.3:  # a road or the sea beneath, or the holder's lip
            Pen.over(image).box(
                self._colour(), (0, (y + icon.height * random.uniform(0.7, 1.05)) / height, 1, 2)
            )
        image.paste(icon, (int(x), y), icon)
        return image

    def _ground(self, busy: float) -> Image.Image:
        random, colour = self._random, self._colour()
        if random.random() < busy:
            scene = random.choice(self._scenery)
            wide = random.uniform(0.5, 1) * min(scene.width, scene.height * 4 / 3)
            x, y = (
                random.uniform(0, scene.width - wide),
                random.uniform(0, max(0, scene.height - wide * 0.75 - 1)),
            )
            box = (x, y, x + wide, min(scene.height, y + wide * 0.75))
            image = scene.resize(_CANVAS, Image.Resampling.BILINEAR, box)
        else:
            image = gradient(_CANVAS, colour, mix(colour, self._colour(), random.choice((0, 0, 0.5))))
            pen, tint = Pen.over(image), mix(colour, self._colour(), random.uniform(0.3, 1))
            match random.randrange(7):
                case 0:
                    pen.disc(tint, 0.5, random.uniform(0.4, 0.6), random.uniform(0.25, 0.42))
                case 1:
                    pen.box(
                        tint,
                        (0.08, random.uniform(0.05, 0.35), 0.92, random.uniform(0.7, 1)),
                        random.uniform(0, 0.15),
                    )
                case 2:
                    pen.shape(tint, [*((x / 5, random.uniform(0.35, 0.8)) for x in range(6)), (1, 1), (0, 1)])
                case 3:
                    for _ in range(random.randint(1, 7)):
                        pen.disc(tint, random.random(), random.random(), random.uniform(0.03, 0.1))
        if random.random() < 0.5:  # the card's border, or what lies beyond a loose crop
            pen, frame, side = Pen.over(image), self._colour(), random.uniform(0.02, 0.08)
            edges = [
                (0, 0, side, 1),
                (1 - side, 0, 1, 1),
                (0, 0, 1, random.choice((side, side, 0.28))),
                (0, 1 - side, 1, 1),
            ]
            for edge in edges:
                if random.random() < 0.8:
                    pen.box(frame, edge)
        return image

    def _restyled(self, icon: Image.Image, ground: Image.Image) -> Image.Image:
        random, alpha, ink = self._random, icon.getchannel("A"), self._against(ground)
        grey, style = icon.convert("L"), random.random()
        if grey.getextrema()[1] == 0:  # an icon in one colour
            if style < 0.5:
                alpha, picture = self._filled(alpha, ink)
            else:
                picture = Image.new("RGB", icon.size, ink)
        elif style < 0.4:
            picture = Image.merge("RGB", random.sample(icon.split()[:3], 3))
        elif style < 0.75:
            picture = ImageOps.colorize(
                ImageOps.autocontrast(grey, mask=alpha), self._colour(), self._colour(), ink
            )
        else:  # a silhouette, with its darkest or lightest details cut out
            picture, cut = Image.new("RGB", icon.size, ink), random.choice((0, 60, 110))
            alpha = ImageChops.darker(alpha, grey.point(lambda level: 255 * (level >= cut)))
            alpha = alpha if np.asarray(alpha).mean() > 70 else icon.getchannel("A")
        if random.random() < 0.15:
            edge = alpha.filter(ImageFilter.BoxBlur(1.5)).point(lambda level: min(255, level * 4))
            picture, alpha = (
                Image.composite(picture, Image.new("RGB", icon.size, self._against(ground)), alpha),
                edge,
            )
        picture.putalpha(alpha)
        return picture

    def _filled(self, alpha: Image.Image, ink: Colour) -> tuple[Image.Image, Image.Image]:
        """An icon with its enclosed areas coloured in, which is how illustrations look."""
        count, areas = cv2.connectedComponents(
            np.pad(np.asarray(alpha) < 128, 1, constant_values=True).astype(np.uint8)
        )
        paints = [self._colour(), self._colour(), ink]
        palette = np.array([ink, ink, *self._random.choices(paints, k=count)], np.uint8)
        inner = areas[1:-1, 1:-1].astype(int)
        return Image.fromarray(np.where(inner == 1, 0, 255).astype(np.uint8)), Image.fromarray(palette[inner])

    def _word(self) -> Image.Image:
        """Letters at random, so that the model cannot learn to read instead of look."""
        random = self._random
        text = "".join(random.choices(string.ascii_lowercase, k=random.randint(4, 11)))
        image = Image.new("RGB", (random.randint(90, 170), 26))
        font = random.choice(sorted(FONTS.glob("*.ttf")))
        letter(image, random.choice((text.upper(), text.title())), (0, 2, image.width, 21), font, WHITE)
        return image.convert("L").reduce(2)

    def _colour(self) -> Colour:
        red, green, blue = (self._random.randrange(256) for _ in range(3))
        return mix((red, green, blue), self._random.choice((WHITE, BLACK)), self._random.uniform(0, 0.8))

    def _against(self, ground: Image.Image) -> Colour:
        dark = np.asarray(ground)[20:52:4, 24:72:4].mean() < 128
        return mix(self._colour(), WHITE if dark else BLACK, self._random.uniform(0.4, 1))


def degrade(picture: Pixels, random: np.random.Generator) -> Pixels:
    """A clean half of a card, at the model's size, as if cut from a photo."""
    small = cv2.GaussianBlur(shrink(picture), (5, 5), random.uniform(0.2, 0.9))
    noise = random.standard_normal(small.shape, np.float32) * random.uniform(0, 5)
    seen: Pixels = np.clip(small * np.float32(random.uniform(0.4, 1)) + noise + 8, 0, 255).astype(np.uint8)
    return seen


def turn(pictures: Pixels, labels: Floats) -> tuple[Pixels, Floats]:
    """Upright examples turned half round."""
    return pictures[:, ::-1, ::-1], np.where(labels == NONE, NONE, labels + len(VEHICLES))
