"""One scene: a layout, seen by a camera, with shadows, sleeves, glare and clutter."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from companion.training.scenes import layouts, paint, surfaces
from companion.training.scenes.decks import deck
from companion.training.scenes.layouts import Piece, placed
from companion.training.scenes.material import Material, Outlined

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import area, homography, project, rectangle, within

WIDTH, HEIGHT = 448, 352
OVERSAMPLING = 1.5
KINDS = {
    "grid": 20,
    "holders": 32,
    "strip": 8,
    "mat": 9,
    "cascade": 7,
    "scatter": 6,
    "fan": 7,
    "photo": 6,
    "rack": 2,
    "empty": 3,
}
FURNISHED = {"holders": layouts.holders, "strip": layouts.strip, "mat": layouts.mat}
BARE = {"scatter": layouts.scatter, "fan": layouts.fan, "cascade": layouts.cascade}
CLOSE = 0.5  # the share of scenes seen in part, at the scale of the finder's second look


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    cards: list[Quad]
    """From the lowest to the topmost. Corners may be covered, or outside the picture."""


def compose(rng: Random, material: Material) -> Scene:
    kind = rng.choices(list(KINDS), list(KINDS.values()))[0]
    if real := {"rack": material.racks, "photo": material.photos}.get(kind):
        return _real(rng, material, rng.choice(real))
    width, height = int(WIDTH * OVERSAMPLING), int(HEIGHT * OVERSAMPLING)
    canvas = _tilted(rng, surfaces.table(rng, material, width, height))
    red, green, blue = (int(mean) for mean in cv2.mean(canvas)[:3])
    journey, side = kind in ("holders", "strip"), 200 if kind in ("scatter", "fan") else 128
    faces = deck(rng, material, 4 if side > 128 else 7, journey=journey, side=side, table=(red, green, blue))
    if kind in FURNISHED:
        pieces = FURNISHED[kind](rng, faces, material)
    else:
        pieces = BARE.get(kind, layouts.grid)(rng, faces)
    points = np.concatenate([piece.quad for piece in pieces if piece.label is not None])
    camera = _camera(rng, points, width, height, level=journey)
    if rng.random() < CLOSE:
        camera = _closer(rng, camera, [piece.label for piece in pieces if piece.label is not None])
    if kind == "empty":
        lone_board = Piece(
            surfaces.board(rng, material, spaces=True), rectangle(*points.min(0), *points.max(0) + 1)
        )
        pieces = [lone_board] if rng.random() < 0.3 else []
    sleeve = rng.uniform(0.02, 0.05) if not journey and rng.random() < 0.2 else 0
    shadow = (rng.uniform(-3, 3), rng.uniform(-3, 3), rng.choice([0.1, 0.3, 0.6]))
    cards = []
    for piece in _beneath(rng, material, points) + pieces + _on_top(rng, pieces):
        quad = project(piece.quad, camera)
        if not _in_front(piece.quad, camera):
            continue
        if piece.label is not None:
            cards.append(project(piece.label, camera) / OVERSAMPLING)
            if sleeve:
                film = np.full((8, 8, 4), (230, 230, 235, rng.randint(15, 70)), np.uint8)
                paste(
                    canvas,
                    film,
                    within(quad, rectangle(-sleeve, -sleeve * 1.5, 1 + sleeve, 1 + sleeve)),
                    shadow,
                )
        shiny = piece.label is not None and rng.random() < (0.5 if sleeve else 0.06)
        paste(
            canvas,
            _glared(rng, piece.pixels) if shiny else piece.pixels,
            quad,
            (0, 0, 0) if piece.flat else shadow,
        )
    return Scene(cv2.resize(canvas, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA), cards)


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


def _closer(rng: Random, camera: Floats, cards: list[Quad]) -> Floats:
    """The same view, enlarged around one of the cards."""
    seen = [project(card, camera) for card in cards]
    zoom = rng.uniform(80, 140) / math.sqrt(np.median([area(card) for card in seen]))
    middle = 0.7 * rng.choice(seen).mean(0) + 0.3 * np.mean(seen, axis=(0, 1))
    x, y = np.array([WIDTH, HEIGHT]) * OVERSAMPLING * [rng.uniform(0.35, 0.65) for _ in "xy"] - zoom * middle
    return np.asarray(np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ camera)


def _in_front(quad: Quad, camera: Floats) -> bool:
    depth = quad @ camera[2, :2] + camera[2, 2]
    return bool(depth.min() > 0.15 * depth.max() > 0)


def _beneath(rng: Random, material: Material, points: Floats) -> list[Piece]:
    (left, top), (right, foot) = points.min(0), points.max(0)
    pieces = []
    if rng.random() < 0.15:
        mat = rectangle(left, top, right, foot) + rectangle(-1, -1, 1, 1) * rng.uniform(0.6, 1.5)
        pieces.append(Piece(surfaces.table(rng, material, 320, 240), mat))
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        size = rng.uniform(2, 4)
        x, y = rng.uniform(left, right), rng.choice([top - size * 0.6, foot + size * 0.6])
        if rng.random() < 0.5:
            x, y = rng.choice([left - size * 0.6, right + size * 0.6]), rng.uniform(top, foot)
        pieces.append(Piece(surfaces.clutter(rng, material), placed(x, y, size, size, rng.gauss(0, 0.3))))
    return pieces


def _on_top(rng: Random, pieces: list[Piece]) -> list[Piece]:
    things = []
    for _ in range(rng.choice([0, 0, 0, 1, 2, 6, 12]) if pieces else 0):
        x, y = rng.choice(pieces).quad.mean(0) + np.array([rng.gauss(0, 0.35), rng.gauss(0, 0.35)])
        size, angle = rng.uniform(0.15, 0.35), rng.uniform(0, 3)
        if rng.random() < 0.85:
            things.append(Piece(surfaces.trinket(rng), placed(x, y, size, size, angle)))
        else:
            things.append(Piece(surfaces.finger(rng), placed(x, y, size * 0.7, size * 4, angle)))
    return things


def _glared(rng: Random, face: Pixels) -> Pixels:
    height, width = face.shape[:2]
    shine = (paint.noise(rng, width, height, rng.randint(2, 4)) / 255) ** rng.uniform(1, 4) * rng.uniform(
        80, 235
    )
    face = face.copy()
    paint.blend(face[..., :3], paint.flat(width, height, (245, 245, 250)), shine)
    return face


def paste(canvas: Pixels, picture: Pixels, quad: Quad, shadow: tuple[float, float, float]) -> None:
    """Draw `picture` on `quad`, over a shadow given as (x offset, y offset, darkness)."""
    left, top = np.maximum(quad.min(0) - 7, 0).astype(int)
    right, foot = np.minimum(quad.max(0) + 7, canvas.shape[1::-1]).astype(int)
    if right - left < 2 or foot - top < 2:
        return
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


def _real(rng: Random, material: Material, photo: Outlined) -> Scene:
    """A real photo, as it is or with other faces pasted over its cards."""
    canvas = photo.pixels.copy()
    if rng.random() < 0.5:
        faces = deck(rng, material, 4, journey=rng.random() < 0.5, side=160, table=(20, 20, 20))
        for card in photo.cards:
            paste(canvas, rng.choice(faces), card, (0, 0, 0))
    height, width = canvas.shape[:2]
    size = math.sqrt(max((area(card) for card in photo.cards), default=width))
    span = max(max(width, height) * rng.uniform(0.55, 1.1), size * WIDTH / rng.uniform(70, 200))
    x, y = (side * rng.uniform(0.35, 0.65) for side in (width, height))
    view = placed(x, y, span, span * HEIGHT / WIDTH, rng.gauss(0, 0.2))
    view += np.array([[rng.gauss(0, span * 0.04) for _ in "xy"] for _ in range(4)], np.float32)
    matrix = homography(view, rectangle(0, 0, WIDTH, HEIGHT) * 2)
    pixels = cv2.warpPerspective(canvas, matrix, (WIDTH * 2, HEIGHT * 2), borderMode=cv2.BORDER_REPLICATE)
    small = cv2.resize(pixels, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    return Scene(small, [project(card, matrix) / 2 for card in photo.cards])
