"""What the face model is shown: a rough outline on a table of cards, which may or may not be a face's."""

from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np
from companion.training.faces.camera import photographed
from companion.training.faces.drawing import TALL, WIDE, Face, draw_clutter, draw_face
from companion.training.scenes import decks, paint, surfaces
from companion.training.scenes.canvas import Canvas
from companion.training.scenes.lettering import Style
from companion.training.scenes.material import Material

from companion.readers.tableau.face.network import HEIGHT, WIDTH, WINDOW
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import UNIT, homography, project, rectangle, turned, within

FACES, STRANGERS, TABLES = 3500, 200, 200  # each is drawn when first wanted, and kept
HELD_OUT = 400  # further faces
CELL = 8  # pixels of the model's input, for each place at which it looks for a mark
_MARGIN = 150  # pixels of table around the card
_SIZE = (WIDE + 2 * _MARGIN, TALL + 2 * _MARGIN)
_SHOWN = (WIDTH * 5 // 4, HEIGHT * 5 // 4)
_CARD = rectangle(_MARGIN, _MARGIN, _MARGIN + WIDE, _MARGIN + TALL)
_SHARES = {"face": 58, "turned": 5, "between": 3, "merged": 5, "empty": 21, "stranger": 8}


@dataclass(frozen=True)
class Example:
    """Points are fractions of the picture."""

    picture: Pixels
    face: bool
    whole: bool
    """Whether its values can be seen, and so are to be learned."""
    hazard: Floats
    points: Floats
    """The corners of the card and of its band, and then the hazard's icon."""
    ongoing: Floats
    """How much of the triangle lies in each cell."""


class Views:
    def __init__(self, material: Material) -> None:
        self._face = cache(lambda number: draw_face(Random(f"face {number}"), material))
        self._table = cache(lambda number: surfaces.table(Random(f"table {number}"), material, *_SIZE))
        self._page = cache(lambda number: _page(Random(f"page {number}"), material))
        self._strangers = cache(lambda number: _strangers(Random(f"deck {number}"), material))

    def draw(self, rng: Random, *, held_out: bool) -> Example:
        kind = rng.choices(list(_SHARES), list(_SHARES.values()))[0]
        face = self._face(FACES + rng.randrange(HELD_OUT) if held_out else rng.randrange(FACES))
        table = self._laid(rng)
        if kind != "empty":
            _lay(rng, table, self._stranger(rng) if kind == "stranger" else face.pixels, _MARGIN, _MARGIN)
        elif rng.random() < 0.55:  # a part of a card that lies apart from the rows
            shift = np.roll(
                [rng.choice([-1, 1]) * rng.uniform(0.45, 0.95), rng.uniform(-0.7, 0.7)], rng.randrange(2)
            )
            card = rng.choice(
                [face.pixels, cv2.flip(face.pixels, -1), self._stranger(rng), self._stranger(rng)]
            )
            _lay(rng, table, card, *(shift * (WIDE, TALL) + _MARGIN).astype(int).tolist())
        if kind == "merged":
            _lay(
                rng,
                table,
                self._face(rng.randrange(FACES)).pixels,
                _MARGIN,
                _MARGIN + TALL + rng.randint(0, 4),
            )
        draw_clutter(rng, table, _MARGIN)
        (left, top, right, bottom), seen = _frame(rng, 0.06 if kind == "face" else 0.35)
        window = within(_outline(rng, kind), WINDOW)
        matrix = homography(window - (left, top) - 0.5, rectangle(0, 0, *_SHOWN) - 0.5)
        picture = cv2.warpPerspective(
            table[top:bottom, left:right], matrix, _SHOWN, borderMode=cv2.BORDER_REPLICATE
        )
        detail = rng.choices([2, 1, rng.uniform(0.55, 1), rng.uniform(0.36, 0.55)], [48, 22, 14, 16])[0]
        picture = photographed(rng, picture, detail, (WIDTH, HEIGHT))
        points, ongoing = _targets(face, homography(window - _MARGIN, UNIT))
        seen &= bool(np.abs(points[:4] - 0.5).max() < 0.52)
        return Example(picture, kind == "face", kind == "face" and seen, face.hazard, points, ongoing)

    def _stranger(self, rng: Random) -> Pixels:
        return rng.choice(self._strangers(rng.randrange(STRANGERS)))

    def _laid(self, rng: Random) -> Pixels:
        """A table, with cards around its middle."""
        table: Pixels = self._table(rng.randrange(TABLES)).copy()
        if rng.random() < 0.2:  # paper, with or without print
            table[:] = paint.colour(rng, rng.choice(["white", "white", "pale"]))
            if rng.random() < 0.5:
                table = cv2.min(table, self._page(rng.randrange(TABLES // 4)))
        elif rng.random() < 0.25:  # streaks, like wood's grain
            grain = cv2.resize(paint.noise(rng, 4, 60, 60), _SIZE)
            table = cv2.cvtColor(grain, cv2.COLOR_GRAY2RGB) // rng.randint(5, 20)
            table = cv2.add(table, paint.flat(*_SIZE, paint.colour(rng, rng.choice(["muted", "dark"]))))
        gap, crowd = rng.choice([rng.uniform(0, 8), rng.uniform(0, 20)]), rng.choice([0.1, 0.5, 0.8])
        for across, down in np.ndindex(3, 3):
            if (across, down) != (1, 1) and rng.random() < crowd:
                card = self._face(rng.randrange(FACES)).pixels if rng.random() < 0.9 else self._stranger(rng)
                x, y = (
                    (at - 1) * (side + gap) + rng.gauss(_MARGIN, 2)
                    for at, side in ((across, WIDE), (down, TALL))
                )
                _lay(
                    rng,
                    table,
                    cv2.flip(card, -1) if down == 0 and rng.random() < 0.3 else card,
                    round(x),
                    round(y),
                )
        return table


def _page(rng: Random, material: Material) -> Pixels:
    page, style = (
        Canvas(paint.flat(*_SIZE, (255, 255, 255))),
        Style.drawn(rng, material.typefaces, title=False),
    )
    text = [material.words.sentence(rng, rng.randint(15, 50)) for _ in range(rng.randint(8, 18))]
    page.write(rng, text, style, paint.colour(rng, "black"), at=0, leading=rng.uniform(1.7, 2.6))
    return page.pixels


def _strangers(rng: Random, material: Material) -> list[Pixels]:
    """Another game's card and its back, and a picture with a title, as this game's back may be."""
    cards = decks.deck(rng, material, 1, journey=rng.random() < 0.4, side=WIDE, table=(128, 128, 128))
    shown = [card.pixels[..., :3] for card in cards]
    shown = [np.rot90(each, rng.choice([1, 3])) if len(each) > each.shape[1] else each for each in shown]
    back, title = Canvas(paint.picture(rng, material, WIDE, TALL, scenic=True)), rng.uniform(0.05, 0.7)
    back.part((0.08, title, 0.92, title + 0.25)).write(
        rng,
        [material.words.title(rng, 12)],
        Style.drawn(rng, material.typefaces),
        paint.ink_on(rng, back.pixels),
    )
    shown += [back.pixels, cv2.flip(back.pixels, -1)]
    return [cv2.resize(each, (WIDE, TALL)) for each in shown]


def _lay(rng: Random, table: Pixels, card: Pixels, x: int, y: int) -> None:
    spot = table[max(0, y) : y + TALL, max(0, x) : x + WIDE]
    part = np.s_[max(0, -y) : max(0, -y) + spot.shape[0], max(0, -x) : max(0, -x) + spot.shape[1]]
    cv2.copyTo(card[part], _rounded(rng.randrange(9))[part], spot)


@cache
def _rounded(radius: int) -> Pixels:
    return paint.rounded(WIDE, TALL, radius)


def _frame(rng: Random, cut: float) -> tuple[list[int], bool]:
    """The photo's edges, which `cut` that share of cards, and whether they leave this one whole."""
    edges, kind = [0, 0, *_SIZE], rng.random()
    card = [_MARGIN, _MARGIN, _MARGIN + WIDE, _MARGIN + TALL]
    if kind < 0.1:
        for side in rng.sample(range(4), rng.randint(1, 4)):
            edges[side] = card[side] + rng.randint(-2, 12) * (1 if side > 1 else -1)
    elif kind < 0.1 + cut:
        side = rng.choice([0, 0, 1, 2, 2, 3])
        edges[side] = round(
            card[side] + (card[side - 2] - card[side]) * rng.uniform(0.1, 0.8 if side % 2 == 0 else 0.55)
        )
    return edges, not 0.1 <= kind < 0.1 + cut


def _outline(rng: Random, kind: str) -> Quad:
    loose = rng.choices([0.008, 0.025, 0.07], [35, 35, 30])[0]
    left, top, right, bottom = (np.clip(rng.gauss(0, 1.5 * loose), -0.25, 0.25) for _ in range(4))
    box = rectangle(left, top, 1 + right, 1 + bottom) + [
        [rng.gauss(0, 0.6 * loose) for _ in "xy"] for _ in range(4)
    ]
    if kind == "between":
        box += np.roll(
            [rng.choice([-1, 1]) * rng.uniform(0.45, 0.6), rng.uniform(-0.3, 0.3)], rng.randrange(2)
        )
    if kind == "merged":  # with the card below it
        box[2:, 1] += rng.uniform(0.7, 1)
    return turned(within(_CARD, box), rng.choice([1, 2, 2, 2, 3]) * (kind == "turned"))


def _targets(face: Face, to_picture: Floats) -> tuple[Floats, Floats]:
    points = project(np.vstack([rectangle(0, 0, WIDE, TALL), face.band, face.icon]), to_picture)
    rows, columns = (np.arange(side // CELL) + 0.5 for side in (HEIGHT, WIDTH))
    x, y = project(np.array(face.ongoing or (0, 0)), to_picture) * (len(columns), len(rows))
    down, across = (
        np.maximum(0, 1 - np.abs(cells - np.clip(at, 0.5, cells[-1])))
        for cells, at in ((rows, y), (columns, x))
    )
    return points, np.outer(down, across) * (face.ongoing is not None)
