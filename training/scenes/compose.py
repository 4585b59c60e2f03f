"""One scene: a layout, seen by a camera, with shadows, sleeves, glare and clutter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np
from companion.training.scenes import company, layouts, paint, surfaces
from companion.training.scenes.canvas import Line
from companion.training.scenes.decks import Picture, deck, valley_deck
from companion.training.scenes.files import Card, Scene
from companion.training.scenes.layouts import Piece, placed
from companion.training.scenes.material import Material, Outlined
from companion.training.scenes.paint import Colour

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import area, homography, project, rectangle, size_of, within

KINDS = {
    "grid": 25,
    "holders": 25,
    "strip": 18,
    "tableau": 9,
    "mat": 10,
    "cascade": 8,
    "scatter": 10,
    "fan": 12,
    "photo": 4,
    "rack": 1,
    "empty": 3,
}
FURNISHED = {"holders": layouts.holders, "strip": layouts.strip, "mat": layouts.mat}
BARE = {
    "scatter": layouts.scatter,
    "fan": layouts.fan,
    "cascade": layouts.cascade,
    "tableau": layouts.tableau,
}
SPREAD_OUT = 0.25  # the share of other layouts that have a journey's deck, as when an owner teaches it
LEAST_RUN = 0.2  # of a line: less of it in view than this is not labelled


@dataclass(frozen=True)
class View:
    """How a set of scenes is seen."""

    width: int
    height: int
    oversampling: float
    face: int
    """Pixels along a card as it is drawn."""
    close: float
    """The share of scenes that are seen in part."""
    card: tuple[float, float]
    """Pixels across a card, in those."""
    real: bool = False
    """Whether real cards appear, whose print has no labels."""


VIEWS = {
    "cards": View(448, 352, 1.5, 128, 0.5, (48, 95), real=True),
    "print": View(640, 480, 1, 280, 1, (110, 215)),
    "photos": View(1024, 768, 1, 280, 0, (0, 0)),
}


def compose(
    rng: Random, material: Material, view: View = VIEWS["cards"], given: Sequence[Picture] = ()
) -> Scene:
    """Of an invented deck, unless some cards are `given`."""
    material = material if view.real else replace(material, racks=[], photos=[], faces=[])
    kind = rng.choices(list(KINDS), list(KINDS.values()))[0]
    if real := {"rack": material.racks, "photo": material.photos}.get(kind):
        return _real(rng, material, rng.choice(real), view)
    width, height = int(view.width * view.oversampling), int(view.height * view.oversampling)
    canvas = _tilted(rng, surfaces.table(rng, material, width, height))
    red, green, blue = (int(mean) for mean in cv2.mean(canvas)[:3])
    journey, large = kind in ("holders", "strip"), view.real and kind in ("scatter", "fan")
    count, side = (4, 200) if large else (6 if view.close else 12, view.face)
    if kind == "tableau" and view.real and not given:  # their print has no labels
        given = valley_deck(rng, material, count, side)
    scenic = journey or rng.random() < SPREAD_OUT
    *faces, back = given or deck(rng, material, count, journey=scenic, side=side, table=(red, green, blue))
    if rng.random() < 0.12:
        ground = paint.flat(width, height, rng.choice(faces).camouflage(rng))
        canvas = cv2.addWeighted(ground, 0.85, canvas, 0.15, 0)
    faces += [back] * rng.choice([0, 0, 0, 0, 1, 2])
    if kind in FURNISHED:
        pieces = FURNISHED[kind](rng, faces, material)
    else:
        pieces = BARE.get(kind, layouts.grid)(rng, faces)
    if rng.random() < 0.15:
        pieces += company.beside(rng, pieces, company.pile(rng, rng.choice([back, back, faces[0]]), back), 1)
    for _ in range(0 if given or journey else rng.choice([0, 0, 0, 1, 1, 2])):
        pieces += _another_deck(rng, material, pieces, side, (red, green, blue))
    labels, detail = [piece.label for piece in pieces if piece.label is not None], layouts.detail_of(faces)
    points = np.concatenate([piece.quad for piece in pieces if piece.label is not None])
    camera = _camera(rng, points, width, height, level=journey)
    if rng.random() < view.close:
        camera = _closer(rng, camera, labels, view)
    if kind == "empty":
        lone_board = surfaces.board(rng, material, spaces=True, detail=detail)
        pieces = [Piece(lone_board, rectangle(*points.min(0), *points.max(0) + 1))] * (rng.random() < 0.3)
    pieces = _beneath(rng, material, points, detail) + pieces + _on_top(rng, material, pieces)
    sleeve = rng.uniform(0.02, 0.05) if not journey and rng.random() < 0.3 else 0
    cards, lines = _laid(
        rng, canvas, [each for each in pieces if _in_front(each.quad, camera)], camera, sleeve
    )
    return Scene(
        cv2.resize(canvas, (view.width, view.height), interpolation=cv2.INTER_AREA),
        [replace(card, quad=card.quad / view.oversampling) for card in cards],
        [replace(line, quad=line.quad / view.oversampling) for line in lines],
    )


def _another_deck(
    rng: Random, material: Material, laid: list[Piece], side: int, table: Colour
) -> list[Piece]:
    *faces, back = deck(rng, material, 2, journey=False, side=side, table=table)
    others = company.pile(rng, back, back) if rng.random() < 0.4 else company.few(rng, faces)
    return company.beside(rng, laid, others, rng.choice([1, rng.uniform(0.65, 1), rng.uniform(1, 1.6)]))


def _laid(
    rng: Random, canvas: Pixels, pieces: list[Piece], camera: Floats, sleeve: float
) -> tuple[list[Card], list[Line]]:
    shadow = (rng.uniform(-3, 3), rng.uniform(-3, 3), rng.choice([0.1, 0.3, 0.6]))
    topmost = np.zeros(canvas.shape[:2], np.int16)
    for depth, piece in enumerate(pieces):
        quad, is_card = project(piece.quad, camera), piece.label is not None
        if is_card and sleeve:
            film = np.full((8, 8, 4), (230, 230, 235, rng.randint(15, 70)), np.uint8)
            paste(
                canvas, film, within(quad, rectangle(-sleeve, -sleeve * 1.5, 1 + sleeve, 1 + sleeve)), shadow
            )
        shiny = is_card and rng.random() < (0.4 if sleeve else 0.06)
        pixels = _glared(rng, piece.picture.pixels) if shiny else piece.picture.pixels
        window, mask = paste(canvas, pixels, quad, (0, 0, 0) if piece.flat else shadow)
        topmost[window][mask > 160] = depth
    cards, lines = [], []
    for depth, piece in enumerate(pieces):
        picture = piece.picture
        matrix = camera @ homography(rectangle(0, 0, *picture.pixels.shape[1::-1]), piece.quad)
        seen = [
            _in_view(replace(line, quad=project(line.quad, matrix)), topmost, depth) for line in picture.lines
        ]
        lines += [line for line in seen if line]
        if piece.label is not None:
            cards.append(Card(project(piece.label, camera), picture.name, picture.upright, picture.back))
    return cards, lines


def _in_view(line: Line, topmost: Pixels, depth: int) -> Line | None:
    """The line from the first to the last place where no later piece covers it."""
    along = np.linspace(0, 1, 21)[:, None]
    points = (line.quad[[0, 3]].mean(0) * (1 - along) + line.quad[[1, 2]].mean(0) * along).astype(int)
    x, y = np.clip(points, 0, np.array(topmost.shape[::-1]) - 1).T
    inside = (x == points[:, 0]) & (y == points[:, 1])
    shown = along[inside & (topmost[y, x] <= depth), 0]
    if len(shown) < LEAST_RUN * len(along):
        return None
    if len(shown) == len(along):
        return line
    return Line(within(line.quad, rectangle(shown[0], 0, shown[-1], 1)), "", line.title)


def _tilted(rng: Random, surface: Pixels) -> Pixels:
    height, width = surface.shape[:2]
    frame = rectangle(0, 0, width, height)
    view = placed(width / 2, height / 2, width, height, rng.choice([0, 1.57, rng.uniform(0, 3)]))
    view += np.array([[rng.gauss(0, 25) for _ in "xy"] for _ in range(4)], np.float32)
    return cv2.warpPerspective(
        surface, homography(view, frame), (width, height), borderMode=cv2.BORDER_REFLECT
    )


def _camera(rng: Random, points: Floats, width: int, height: int, *, level: bool) -> Floats:
    """A homography from the plane to the picture that frames `points`."""
    middle = (points.min(0) + points.max(0)) / 2
    reach = float(np.linalg.norm(points - middle, axis=1).max())
    pitch, yaw = (
        rng.choice([rng.gauss(0, 0.12), rng.uniform(0, 0.7), rng.uniform(0.3, 1.05)]),
        rng.gauss(0, 0.17),
    )
    roll = rng.uniform(-math.pi, math.pi) if rng.random() < (0.08 if level else 0.2) else rng.gauss(0, 0.06)
    turns = [cv2.Rodrigues(np.array(axis))[0] for axis in ([0, 0, roll], [-pitch, 0, 0], [0, yaw, 0])]
    rotation = turns[0] @ turns[1] @ turns[2]
    view = np.column_stack([rotation[:, :2], [0, 0, reach * rng.uniform(2, 4.5)]])
    view = view @ np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, 1]])
    seen = project(points, view)
    extent = seen.max(0) - seen.min(0)
    fill = rng.choice([rng.uniform(0.8, 1.08)] * 3 + [rng.uniform(0.45, 0.85), rng.uniform(1, 1.35)])
    zoom = fill * min(width / extent[0], height / extent[1])
    # Very few cards are also seen from far away, and very many from close enough to tell them apart.
    card = zoom / float(view[2] @ [*middle, 1])
    zoom *= max(1, 42 / card) if card < 200 or rng.random() < 0.6 else rng.uniform(0.3, 0.8)
    slack = np.abs((width, height) - extent * zoom) * [rng.uniform(-0.45, 0.45) for _ in "xy"]
    x, y = np.array([width, height]) / 2 + slack - (seen.min(0) + extent / 2) * zoom
    return np.asarray(np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ view)


def _closer(rng: Random, camera: Floats, cards: list[Quad], view: View) -> Floats:
    """The same view, enlarged around one of the cards."""
    seen = [project(card, camera) for card in cards]
    zoom = rng.uniform(*view.card) * view.oversampling / size_of(*seen)
    middle = 0.7 * rng.choice(seen).mean(0) + 0.3 * np.mean(seen, axis=(0, 1))
    size = np.array([view.width, view.height]) * view.oversampling
    x, y = size * [rng.uniform(0.35, 0.65) for _ in "xy"] - zoom * middle
    return np.asarray(np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ camera)


def _in_front(quad: Quad, camera: Floats) -> bool:
    depth = quad @ camera[2, :2] + camera[2, 2]
    return bool(depth.min() > 0.15 * depth.max() > 0)


def _beneath(rng: Random, material: Material, points: Floats, detail: float) -> list[Piece]:
    (left, top), (right, foot) = points.min(0), points.max(0)
    pieces = []
    if rng.random() < 0.15:
        mat = rectangle(left, top, right, foot) + rectangle(-1, -1, 1, 1) * rng.uniform(0.6, 1.5)
        pieces.append(
            Piece(Picture(surfaces.table(rng, material, int(320 * detail), int(240 * detail))), mat)
        )
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        size, thing = rng.uniform(1.8, 4), surfaces.clutter(rng, material, detail)
        x, y = rng.uniform(left, right), rng.choice([top - size * 0.6, foot + size * 0.6])
        if rng.random() < 0.5:
            x, y = rng.choice([left - size * 0.6, right + size * 0.6]), rng.uniform(top, foot)
        pieces.append(
            Piece(
                thing, placed(x, y, size, size * len(thing.pixels) / thing.pixels.shape[1], rng.gauss(0, 0.3))
            )
        )
    return pieces


def _on_top(rng: Random, material: Material, pieces: list[Piece]) -> list[Piece]:
    things = []
    for _ in range(rng.choice([0, 0, 0, 1, 2, 6, 12]) if pieces else 0):
        reach = rng.choice([0.35, 0.35, 1])
        x, y = rng.choice(pieces).quad.mean(0) + np.array([rng.gauss(0, reach), rng.gauss(0, reach)])
        size, angle = rng.uniform(0.15, 0.35), rng.uniform(0, 3)
        if rng.random() < 0.85:
            things.append(Piece(Picture(surfaces.trinket(rng, material)), placed(x, y, size, size, angle)))
        else:
            things.append(Piece(Picture(surfaces.finger(rng)), placed(x, y, size * 0.7, size * 4, angle)))
    return things


def _glared(rng: Random, face: Pixels) -> Pixels:
    height, width = face.shape[:2]
    shine = (paint.noise(rng, width, height, rng.randint(2, 4)) / 255) ** rng.uniform(1, 4) * rng.uniform(
        80, 235
    )
    face = face.copy()
    paint.blend(face[..., :3], paint.flat(width, height, (245, 245, 250)), shine)
    return face


def paste(
    canvas: Pixels, picture: Pixels, quad: Quad, shadow: tuple[float, float, float]
) -> tuple[tuple[slice, slice], Pixels]:
    """Draw `picture` on `quad`, over a shadow given as (x offset, y offset, darkness).

    Gives the part of the canvas that was drawn on, and the picture's opacity there.
    """
    left, top = np.maximum(quad.min(0) - 7, 0).astype(int)
    right, foot = np.minimum(quad.max(0) + 7, canvas.shape[1::-1]).astype(int)
    if right - left < 2 or foot - top < 2:
        return np.s_[:0, :0], np.zeros((0, 0), np.uint8)
    if picture.shape[2] == 3:
        picture = cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA)
    shrink = math.sqrt(area(quad) / picture[..., 0].size)
    if 0.1 < shrink < 0.6:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    size = (right - left, foot - top)
    matrix = homography(rectangle(0, 0, *picture.shape[1::-1]) - 0.5, quad - (left, top) - 0.5)
    warped = cv2.warpPerspective(picture, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    mask = cv2.warpPerspective(np.ascontiguousarray(picture[..., 3]), matrix, size)
    cast = cv2.blur(np.roll(mask, (int(shadow[1]), int(shadow[0])), (0, 1)), (5, 5))
    ground = canvas[top:foot, left:right]
    paint.blend(ground, np.zeros_like(ground), cv2.convertScaleAbs(cast, alpha=shadow[2]))
    paint.blend(ground, cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), mask)
    return np.s_[top:foot, left:right], mask


def _real(rng: Random, material: Material, photo: Outlined, view: View) -> Scene:
    """A real photo, as it is or with other faces pasted over its cards."""
    canvas = photo.pixels.copy()
    if rng.random() < 0.5:
        faces = deck(rng, material, 4, journey=rng.random() < 0.5, side=160, table=(20, 20, 20))
        for card in photo.cards:
            paste(canvas, rng.choice(faces[:-1]).pixels, card, (0, 0, 0))
    height, width = canvas.shape[:2]
    size = math.sqrt(max((area(card) for card in photo.cards), default=width))
    span = max(max(width, height) * rng.uniform(0.55, 1.1), size * view.width / rng.uniform(70, 200))
    x, y = (side * rng.uniform(0.35, 0.65) for side in (width, height))
    window = placed(x, y, span, span * view.height / view.width, rng.gauss(0, 0.2))
    window += np.array([[rng.gauss(0, span * 0.04) for _ in "xy"] for _ in range(4)], np.float32)
    twice = (view.width * 2, view.height * 2)
    matrix = homography(window, rectangle(0, 0, *twice))
    pixels = cv2.warpPerspective(canvas, matrix, twice, borderMode=cv2.BORDER_REPLICATE)
    small = cv2.resize(pixels, (view.width, view.height), interpolation=cv2.INTER_AREA)
    return Scene(small, [Card(project(card, matrix) / 2) for card in photo.cards], [])
