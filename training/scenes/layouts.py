"""Ways to lay cards out on a plane, in units of a card's long side."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint, surfaces
from companion.training.scenes.canvas import Canvas
from companion.training.scenes.decks import Picture
from companion.training.scenes.material import Material
from companion.training.scenes.paint import colour

from companion.vision.arrays import Quad
from companion.vision.geometry import UNIT, area, rectangle, shared_area, within


@dataclass(frozen=True)
class Piece:
    """A picture and where it lies. A card has a `label`: its corners down to any lip."""

    picture: Picture
    quad: Quad
    label: Quad | None = None
    flat: bool = False
    """Print, which casts no shadow."""


def placed(x: float, y: float, width: float, height: float, angle: float = 0) -> Quad:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray(
        ((UNIT - 0.5) * (width, height)) @ np.array([[cos, sin], [-sin, cos]]) + (x, y), np.float32
    )


def card_size(faces: list[Picture]) -> tuple[float, float]:
    height, width = faces[0].pixels.shape[:2]
    return width / max(width, height), height / max(width, height)


def detail_of(faces: list[Picture]) -> float:
    """How finely to draw what lies around these cards."""
    return float(max(faces[0].pixels.shape) / 128)


def _card(rng: Random, faces: list[Picture], quad: Quad) -> Piece:
    return Piece(rng.choice(faces), quad, quad)


def grid(rng: Random, faces: list[Picture]) -> list[Piece]:
    width, height = card_size(faces)
    rows = rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6])
    columns = rng.randint(2, 7 if rows > 2 else 6)
    gaps = [
        rng.choice([rng.uniform(-0.01, 0.03), rng.uniform(0.02, 0.14), rng.uniform(0.08, 0.4)]) for _ in "xy"
    ]
    mess = rng.choice([0.003, 0.01, 0.02, 0.04])
    pieces: list[Piece] = []
    for row in range(rows):
        shift = rng.choice([0, 0, 0, rng.uniform(-0.5, 0.5)])
        for column in range(columns):
            x, y = shift + column * (width + gaps[0]), row * (height + gaps[1])
            angle = rng.gauss(0, mess * 2) + rng.choices([0, math.pi, rng.uniform(0, 3)], [94, 5, 1])[0]
            if rng.random() < 0.95 or not pieces:
                quad = placed(x + rng.gauss(0, mess), y + rng.gauss(0, mess), width, height, angle)
                pieces.append(_card(rng, faces, quad))
    return pieces


def tableau(rng: Random, faces: list[Picture]) -> list[Piece]:
    """Left-aligned rows of cards that almost touch, and often another player's facing them."""
    width, height = card_size(faces)
    gap, mess, pieces = rng.uniform(0, 0.05), rng.choice([0.002, 0.006, 0.012]), []
    for way in (1, -1)[: rng.randint(1, 2)]:
        start, apart = rng.uniform(-2.5, -1.5), rng.uniform(0.05, 0.8)
        for row, count in enumerate([rng.randint(1, 5), rng.choice([0, 1, 2, 2, 3, 4])]):
            for column in range(count):
                x = start + column * (width + gap) + rng.gauss(0, mess)
                y = apart + height / 2 + row * (height + gap) + rng.gauss(0, mess)
                angle = rng.gauss(0, mess) + math.pi * (way < 0)
                pieces.append(_card(rng, faces, placed(way * x, way * y, width, height, angle)))
    return pieces


def mat(rng: Random, faces: list[Picture], material: Material) -> list[Piece]:
    """Printed spaces in rows, about half of them with a card on."""
    width, height = card_size(faces)
    rows, columns, larger = rng.choice([1, 2, 2, 3]), rng.randint(2, 6), rng.uniform(0.95, 1.15)
    across, down = (side * larger + rng.uniform(0.03, 0.35) for side in (width, height))
    ground = rectangle(-across, -down * rng.uniform(0.6, 2), columns * across, rows * down)
    side = 110 * detail_of(faces)
    spaces = [surfaces.printed_space(rng, material, int(width * side), int(height * side)) for _ in range(2)]
    printed = [Piece(Picture(surfaces.table(rng, material, int(4 * side), int(3 * side))), ground)]
    cards: list[Piece] = []
    for row, column in np.ndindex(rows, columns):
        x, y = column * across, row * down
        printed.append(Piece(spaces[row % 2], placed(x, y, width * larger, height * larger), flat=True))
        if rng.random() < 0.5 or not cards:
            x, y = x + rng.gauss(0, 0.035), y + rng.gauss(0, 0.035)
            cards.append(_card(rng, faces, placed(x, y, width, height, rng.gauss(0, 0.04))))
    return printed + cards


def cascade(rng: Random, faces: list[Picture]) -> list[Piece]:
    """Columns or rows of cards that each cover a part of the last, and cards with others tucked under."""
    width, height = card_size(faces)
    sideways, shown = rng.random() < 0.35, rng.choice([rng.uniform(0.16, 0.3), *[rng.uniform(0.28, 0.8)] * 2])
    step = np.array([width * shown, 0] if sideways else [0, height * shown * rng.choice([1, 1, -1])])
    apart = np.array([0, height] if sideways else [width, 0]) * rng.uniform(1.03, 1.4)
    pieces = []
    for pile in range(rng.randint(1, 3 if sideways else 5)):
        count = rng.randint(1, 4)
        for _ in range(rng.choice([0, 0, 1, 3]) if count == 1 else 0):  # only their edges show: no label
            x, y = pile * apart + [rng.gauss(0, 0.035), rng.gauss(0, 0.05)]
            pieces.append(Piece(rng.choice(faces), placed(x, y, width, height, rng.gauss(0, 0.05))))
        for depth in range(count):
            x, y = pile * apart + depth * step + [rng.gauss(0, 0.02), rng.gauss(0, 0.02)]
            pieces.append(_card(rng, faces, placed(x, y, width, height, rng.gauss(0, 0.025))))
    return pieces


def scatter(rng: Random, faces: list[Picture]) -> list[Piece]:
    count = rng.choice([1, 1, 1, 2, 3, 4, 5, 7, 10, 14])
    reach, spin, cover = (
        math.sqrt(count) * rng.uniform(0.8, 1.3),
        rng.choice([0.3, 3.2]),
        rng.choice([0.01, 0.3]),
    )
    pieces: list[Piece] = []
    for _ in range(count * 4):
        quad = placed(
            rng.uniform(0, reach * 1.3), rng.uniform(0, reach), *card_size(faces), rng.uniform(-spin, spin)
        )
        if len(pieces) < count and sum(shared_area(quad, p.quad) for p in pieces) < cover * area(quad):
            pieces.append(_card(rng, faces, quad))
    return pieces


def fan(rng: Random, faces: list[Picture]) -> list[Piece]:
    width, height = card_size(faces)
    step, turn, count = width * rng.uniform(0.4, 1), rng.uniform(-0.05, 0.3), rng.randint(2, 5)
    rise, pieces = rng.choice([0, rng.uniform(-0.3, 0.3)]), []
    for index in range(count):
        offset = index - (count - 1) / 2
        y = offset * offset * turn * step / 2 + offset * rise + rng.gauss(0, 0.06)
        pieces.append(
            _card(rng, faces, placed(offset * step, y, width, height, offset * turn + rng.gauss(0, 0.08)))
        )
    return pieces[:: rng.choice([1, -1])]


def holders(rng: Random, faces: list[Picture], material: Material) -> list[Piece]:
    """One or two holders of five, with a lip over the cards' feet."""
    width, height = card_size(faces)
    # Standing cards look short from above, and lean apart from the side.
    height *= rng.choice([1, 1, rng.uniform(0.45, 1)])
    lean = rng.choice([0, rng.gauss(0, 0.18)])
    pitch = width + rng.choice([rng.uniform(-0.03, 0.02), rng.uniform(0.02, 0.18)])
    length, hidden = 5 * pitch + rng.uniform(0, 0.3), rng.uniform(0.02, 0.22)
    depth, back = rng.uniform(0.15, 0.45), rng.choice([rng.uniform(-0.15, 0), rng.uniform(0.1, 0.8)])
    wood = rng.choice(
        [paint.mottled(rng, 300, 60, colour(rng), 25)] * 2 + [surfaces.table(rng, material, 300, 60)]
    )
    detail, moulded, labelled = detail_of(faces), rng.random() < 0.25, rng.random() < 0.85
    ground = wood[:24] if rng.random() < 0.7 else paint.flat(300, 24, colour(rng))
    if moulded:
        wood = paint.mottled(rng, 300, 60, colour(rng, rng.choice(["black", "white", "vivid", None])), 30)
        ground = wood[:24]
    lettering = rng.random()
    arrangement, pieces = rng.choice(["five", "row", "row", "rows", "rows"]), []
    if rng.random() < 0.35:
        across, left, foot = rng.uniform(7, 11), rng.uniform(-5, 0), rng.uniform(-1, 0.3)
        behind = rectangle(left, foot - across * rng.uniform(0.4, 0.62), left + across, foot)
        pieces.append(Piece(surfaces.board(rng, material, spaces=rng.random() < 0.7, detail=detail), behind))
    bend, apart = rng.choice([0, rng.uniform(-0.8, 0.8)]), rng.uniform(0, 0.5)
    for index in range(1 if arrangement == "five" else 2):
        if arrangement == "rows":
            x, y, angle = (
                rng.gauss(0, 0.2),
                index * (height + depth - hidden + apart - 0.1),
                rng.gauss(0, 0.025),
            )
        else:
            x, y, angle = index * (length + apart), rng.gauss(0, 0.06), bend * (index - 0.5)
        size = rng.uniform(0.95, 1.05) + 0.08 * index * (arrangement == "rows")
        frame = placed(x, y, length * size, height * size, angle)
        frame[:2, 0] += np.array([1, -1]) * rng.uniform(-0.2, 0.15) + lean * height
        pieces.append(Piece(Picture((wood * 0.8).astype(np.uint8)), within(frame, rectangle(0, back, 1, 1))))
        for slot in range(5):
            if rng.random() < 0.96:
                middle = 0.5 + ((slot - 2) * pitch + rng.gauss(0, 0.008)) / length
                quad = within(frame, placed(middle, 0.5 + rng.gauss(0, 0.008), width / length, 1))
                quad[:2, 0] += rng.gauss(0, 0.01)
                pieces.append(Piece(rng.choice(faces), quad, within(quad, rectangle(0, 0, 1, 1 - hidden))))
        deep = max(depth, hidden + 0.03)
        lip = Canvas(cv2.resize(ground, (int(length * 110 * detail), int(deep * 110 * detail))))
        if labelled:
            days = range(5 * index + 1, 5 * index + 6)
            surfaces.day_labels(Random(lettering), material, lip, days, moulded=moulded)
        front = within(frame, rectangle(0, 1 - hidden, 1, 1 - hidden + deep))
        pieces.append(Piece(Picture(lip.pixels, lip.lines), front))
    return pieces


def strip(rng: Random, faces: list[Picture], material: Material) -> list[Piece]:
    """Ten cards along the foot of a board, with discards on it.

    They may overhang its edge, and need not fit the spaces that it prints for them.
    """
    width, height = card_size(faces)
    wide = width * rng.choice([1, rng.uniform(0.95, 1.3)])
    tall = rng.choice([height, height * rng.uniform(0.6, 1.25), wide * rng.uniform(1.2, 1.6)])
    pitch, detail = max(width, wide) + rng.uniform(0, 0.15), detail_of(faces)
    foot = tall / 2 + rng.choice([rng.uniform(0, 0.1), rng.uniform(0, 0.5)])
    lowered = rng.choice(
        [0, 0, rng.gauss(0, 0.1), (height - tall) / 2, foot - height * rng.uniform(-0.1, 0.45)]
    )
    ground = rng.choice(faces).camouflage(rng) if rng.random() < 0.45 else None
    board = surfaces.board(rng, material, detail=detail, ground=ground)
    pieces, laid = [Piece(board, rectangle(-0.8, foot - 5.5, 9 * pitch + 0.8, foot))], 1.0
    if rng.random() < 0.75:
        space = surfaces.printed_space(rng, material, int(wide * 90 * detail), int(tall * 90 * detail))
        pieces += [Piece(space, placed(slot * pitch, 0, wide, tall), flat=True) for slot in range(10)]
        laid = rng.choice([1, 1, 0.9, 0.5])
    mess = rng.choice([0.01, 0.01, 0.025])
    for slot in range(10):
        x, y = slot * pitch + rng.gauss(0, mess), lowered + rng.gauss(0, 2 * mess)
        if rng.random() < laid or slot == 0:
            pieces.append(_card(rng, faces, placed(x, y, width, height, rng.gauss(0, 2 * mess))))
    for pile in range(rng.choice([0, 0, 3])):
        pieces.append(
            _card(rng, faces, placed(1 + pile * pitch * 1.3, -1.9, width, height, rng.gauss(0, 0.1)))
        )
    return pieces
