"""Invented decks. A deck fixes a layout; its cards differ in colours, art and words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from companion.training.faces.drawing import TALL, WIDE, draw_face
from companion.training.scenes import faces, paint
from companion.training.scenes.brush import Brush
from companion.training.scenes.canvas import Canvas, Line
from companion.training.scenes.lettering import Style
from companion.training.scenes.material import Material
from companion.training.scenes.paint import Colour, colour

from companion.vision.arrays import Pixels

Layout = Callable[[Brush, Canvas], None]
ANY: dict[Layout, float] = {
    faces.illustrated: 34,
    faces.trading: 14,
    faces.poster: 10,
    faces.real: 6,
    faces.word: 6,
    faces.symbols: 5,
    faces.collage: 10,
    faces.panels: 8,
    faces.framed: 5,
    faces.banner: 3,
    faces.two_ended: 3,
}
SCENIC: dict[Layout, float] = {
    faces.poster: 46,
    faces.banner: 26,
    faces.illustrated: 7,
    faces.collage: 3,
    faces.trading: 4,
    faces.panels: 4,
    faces.framed: 10,
}
LANDSCAPE: dict[Layout, float] = {
    faces.word: 0.85,
    faces.collage: 0.4,
    faces.illustrated: 0.2,
    faces.panels: 0.4,
    faces.trading: 0.05,
}
BORDERLESS = (faces.word, faces.symbols, faces.banner, faces.real)
TWO_ENDED = (0.25, 0.3, 0.3, 0.9)  # shares of a journey's deck: an owner may lay out the transports alone
EITHER_WAY = (faces.symbols, faces.two_ended, faces.real, faces.back)


@dataclass(frozen=True)
class Picture:
    """RGB or RGBA, with what is printed on it."""

    pixels: Pixels
    lines: Sequence[Line] = ()
    name: str | None = None
    """A card's title."""
    upright: bool = False
    """Whether it is a card that shows which way up it is."""
    back: bool = False

    def camouflage(self, rng: Random) -> Colour:
        """A ground against which one of its bands vanishes, most often the title's."""
        rows = [int(line.quad[:, 1].min()) - 1 for line in self.lines if line.title and rng.random() < 0.7]
        row = np.clip(min(rows, default=rng.randrange(len(self.pixels))), 0, len(self.pixels) - 1)
        red, green, blue = np.median(self.pixels[row, :, :3], axis=0).astype(int).tolist()
        return paint.near(rng, (red, green, blue), rng.choice([5, 12, 25]))


def deck(
    rng: Random, material: Material, count: int, *, journey: bool, side: int, table: Colour
) -> list[Picture]:
    """`count` RGBA faces, `side` pixels long, and then their back.

    A journey's deck mixes scenic and double-ended cards.
    """
    weights = dict(SCENIC if journey else ANY)
    weights[faces.real] = weights.get(faces.real, 0) * bool(material.faces)
    layout = rng.choices(list(weights), list(weights.values()))[0]
    short = int(side * rng.choice([rng.uniform(0.6, 0.75)] * 9 + [rng.uniform(0.5, 1)]))
    landscape = rng.random() < LANDSCAPE.get(layout, 0.12) / (1 + 0.5 * journey)
    width, height = (side, short) if landscape else (short, side)
    mask = paint.rounded(width, height, int(short * rng.uniform(0, rng.choice([0.09] * 7 + [0.2]))))
    bordered = rng.random() < (0.8 if layout is faces.trading else 0.07 if layout in BORDERLESS else 0.45)
    border = int(short * rng.uniform(0.02, 0.1)) * bordered
    rims = [colour(rng, "black")] * (5 if layout is faces.trading else 1) + [colour(rng, "white")] * 2
    rim = rng.choice([*rims, colour(rng), paint.near(rng, table, 35), None, None])
    seed, suits = rng.random(), rng.choice([None, None, "muted", "dark"])
    heading, body = Style.drawn(rng, material.typefaces), Style.drawn(rng, material.typefaces, title=False)
    names = [
        material.words.title(rng, rng.randint(3, 10) if layout is faces.word else None)
        for _ in range(count + 2)
    ]
    suffix = f" {material.words.title(rng, 13)}" * (journey and rng.random() < 0.3)
    pictures, two_ended = [], journey * rng.choice(TWO_ENDED)
    for number, name in enumerate(names[: count + 1]):
        drawn = faces.back if number == count else faces.two_ended if rng.random() < two_ended else layout
        suit, others = colour(rng, suits), [other for other in names if other != name]
        name = name.split()[0] if drawn is faces.two_ended else name + suffix
        brush = Brush(
            Random(seed), rng, material, suit, name, others, heading, body, (side * short) ** 0.5, journey
        )
        face = Canvas(paint.flat(width, height, rim or suit))
        drawn(brush, face.part((border / width, border / height, 1 - border / width, 1 - border / height)))
        titled = any(line.title for line in face.lines)
        pixels = np.dstack([face.pixels, mask])
        pictures.append(
            Picture(pixels, face.lines, name if titled else None, drawn not in EITHER_WAY, number == count)
        )
    return pictures


def valley_deck(rng: Random, material: Material, count: int, side: int) -> list[Picture]:
    """As `deck`, of invented Death Valley faces. Their back is a picture with a title."""
    size = side, round(side * TALL / WIDE)
    mask, back = paint.rounded(*size, rng.randint(0, side // 25)), Canvas(paint.picture(rng, material, *size))
    logo, style = [material.words.title(rng, 12)], Style.drawn(rng, material.typefaces)
    back.part((0.1, 0.3, 0.9, 0.6)).write(rng, logo, style, paint.ink_on(rng, back.pixels))
    drawn = (
        cv2.resize(draw_face(rng, material).pixels, size, interpolation=cv2.INTER_AREA) for _ in range(count)
    )
    fronts = [Picture(np.dstack([pixels, mask]), upright=True) for pixels in drawn]
    return [*fronts, Picture(np.dstack([back.pixels, mask]), back=True)]
