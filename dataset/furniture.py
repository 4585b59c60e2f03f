"""What stands on the table: holders, loose cards and piles, as sheets for the camera."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import cv2
import numpy as np
from companion.dataset.camera import Sheet
from companion.dataset.cards import DARK, PAPER, back, face
from companion.dataset.design import Design
from companion.dataset.lettering import letter
from companion.dataset.pen import BLACK, WHITE, Colour, Pen, gradient, mix
from PIL import Image, ImageDraw, ImageFilter

from companion.vision.arrays import Floats, Pixels

_FOOT = 9  # millimetres from the table to the bottom of a holder's slot
_MARGIN = 4  # millimetres of holder beyond its end cards


@dataclass(frozen=True)
class Place:
    """A spot on the table, and degrees anticlockwise from facing the player."""

    x: float = 0
    y: float = 0
    turn: float = 0

    def put(self, points: Sequence[Sequence[float]] | Floats) -> Floats:
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        placed: Floats = np.asarray(points) @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
        return np.add(placed, (self.x, self.y, 0))

    def flat(self, width: float, depth: float, z: float = 0) -> Floats:
        """The corners of a rectangle lying here."""
        x, y = width / 2, depth / 2
        return self.put([(-x, y, z), (x, y, z), (x, -y, z), (-x, -y, z)])


@dataclass(frozen=True)
class Holder:
    colour: Colour = (91, 58, 36)
    lip: float = 0.1
    """How much of a card's height stands behind the lip."""
    lean: float = 28
    """Degrees back from upright."""
    gap: float = 3
    """Millimetres between cards."""
    label: str = "DAY {}"
    """Printed under each slot; may be empty."""

    def length(self, slots: int, design: Design) -> float:
        return slots * (design.size[0] + self.gap) + 2 * _MARGIN


def card_sheet(card: str | None, corners: Floats, design: Design) -> Sheet:
    """A card's face, or its back for None."""

    def paint(width: int) -> Image.Image:
        width = min(max(2 * width, 200), max(width, 560))  # drawn large, for smooth edges
        image = back(width, design) if card is None else face(card, width, design)
        mask = Image.new("L", image.size)
        pen = ImageDraw.Draw(mask)
        if design.cut:
            pen.polygon([(x * width, y * image.height) for x, y in design.cut], 255)
        else:
            pen.rounded_rectangle((0, 0, width - 1, image.height - 1), min(image.size) / 18, 255)
        image.putalpha(mask)
        return image

    return Sheet(corners, paint)


def stand(
    cards: Sequence[str | None],
    first_day: int,
    place: Place,
    holder: Holder,
    design: Design,
    random: np.random.Generator,
) -> tuple[list[Sheet], list[Floats]]:
    """A holder with a slot for each of `cards`: its sheets from back to front, and the cards' corners."""
    width, height = design.size
    half, lip = holder.length(len(cards), design) / 2, holder.lip * height
    sin, cos = math.sin(math.radians(holder.lean)), math.cos(math.radians(holder.lean))

    def leaning(x: float, up: float, out: float = 0) -> tuple[float, float, float]:
        return x, up * sin - out * cos, _FOOT + up * cos + out * sin

    def strip(upper: tuple[float, float, float], lower: tuple[float, float, float]) -> Floats:
        return place.put([(-half, *upper[1:]), (half, *upper[1:]), (half, *lower[1:]), (-half, *lower[1:])])

    rest, brow, toe = leaning(0, height * 0.5, -1), leaning(0, lip, 3.5), (0.0, -14.0, 0.0)
    ridge = leaning(0, height * 0.5, -5)
    sheets = [
        shadow(place.put(Place(4, 22).flat(2 * half + 44, 104))),
        *(
            Sheet(
                place.put([(x, *rest[1:]), (x, *ridge[1:]), (x, ridge[1] + 6, 0), (x, -13, 0)]),
                _plain(holder.colour, -0.45),
            )
            for x in (-half, half)
        ),
        Sheet(strip(ridge, rest), _plain(holder.colour, 0.12)),
        Sheet(strip(rest, leaning(0, -2, -1)), _plain(holder.colour, -0.3)),
    ]
    corners = []
    for slot, card in enumerate(cards):
        x = (slot - (len(cards) - 1) / 2) * (width + holder.gap) + random.uniform(-0.3, 0.3) * holder.gap
        tilt = random.normal(0, 0.007)
        outline = ((-width / 2, height), (width / 2, height), (width / 2, 0), (-width / 2, 0))
        corners.append(place.put([leaning(x + dx + tilt * up, up - tilt * dx) for dx, up in outline]))
        sheets.append(card_sheet(card, corners[-1], design))
    front = strip(brow, toe)
    shape = float(np.linalg.norm(front[0] - front[3])) / (2 * half)
    sheets.append(Sheet(strip(leaning(0, lip), leaning(0, lip - 0.5, 4)), _plain(holder.colour, 0.22)))
    sheets.append(
        Sheet(front, partial(_front, range(first_day, first_day + len(cards)), shape, holder, design))
    )
    return sheets, corners


def pile(card: str | None, place: Place, design: Design, random: np.random.Generator) -> list[Sheet]:
    """An untidy pile with `card` on top."""
    sheets = [shadow(place.flat(design.size[0] * 1.22, design.size[1] * 1.45))]
    for layer in range(3):
        askew = Place(place.x + random.normal(0, 1.2), place.y, place.turn + random.normal(0, 2.5))
        sheets.append(
            Sheet(askew.flat(design.size[0] - 2, design.size[1] - 2, layer), _plain(PAPER, 0.1 * layer - 0.3))
        )
    return [*sheets, card_sheet(card, place.flat(*design.size, 3), design)]


def shadow(corners: Floats) -> Sheet:
    return Sheet(corners, lambda _: _soft_patch())


def wood(colour: Colour, random: np.random.Generator) -> Pixels:
    """A table top of planks."""

    def streaks(across: int, along: int) -> Floats:
        field = random.normal(0, 1, (across, along)).astype(np.float32)
        return cv2.resize(field, (384, 768), interpolation=cv2.INTER_CUBIC)

    rings = np.sin(np.arange(768, dtype=np.float32)[:, None] * 0.55 + 5 * streaks(14, 3))
    shade = 1 + 0.03 * rings + 0.035 * streaks(400, 10) + 0.04 * streaks(30, 3)
    shade *= np.repeat(random.uniform(0.92, 1.08, 6), 128)[:, None]
    shade[::128] *= 0.6
    shade = np.hstack([shade, shade[:, ::-1]])  # so that copies join without a seam
    pixels: Pixels = np.clip(shade[..., None] * np.array(colour, np.float32), 0, 255).astype(np.uint8)
    return pixels


def _plain(colour: Colour, light: float) -> Callable[[int], Image.Image]:
    shade = mix(colour, WHITE if light > 0 else BLACK, abs(light))
    return lambda width: Image.new("RGB", (min(width, 1000), 100), shade)


def _front(days: range, shape: float, holder: Holder, design: Design, width: int) -> Image.Image:
    size = (width, max(2, round(width * shape)))
    image = gradient(size, mix(holder.colour, WHITE, 0.06), mix(holder.colour, BLACK, 0.18))
    margin = _MARGIN / holder.length(len(days), design)
    slot, ink = (1 - 2 * margin) / len(days), DARK if sum(holder.colour) > 420 else PAPER
    for index, day in enumerate(days if holder.label else ()):
        box = (margin + (index + 0.2) * slot, 0.33, margin + (index + 0.8) * slot, 0.63)
        letter(image, holder.label.format(day), Pen.over(image).pixels(box), design.small_font, ink)
    return image


@cache
def _soft_patch() -> Image.Image:
    mask = Image.new("L", (200, 80))
    ImageDraw.Draw(mask).rectangle((12, 12, 188, 68), 120)
    image = Image.new("RGB", mask.size)
    image.putalpha(mask.filter(ImageFilter.GaussianBlur(5)))
    return image
