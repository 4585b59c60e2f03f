"""A face's top row, loosely cut out, and now and then with something lying on it."""

from random import Random

import cv2
import numpy as np
from companion.training.faces.camera import photographed
from companion.training.faces.drawing import TALL, WIDE, draw_face
from companion.training.faces.printing import hued
from companion.training.scenes import paint
from companion.training.scenes.material import Material

from companion.readers.tableau.face.network import HAZARDS
from companion.readers.tableau.face.top_row import HEIGHT, TOP_ROW, WIDTH
from companion.vision.arrays import Pixels
from companion.vision.geometry import straighten

COVERED = 0.3  # of the rows have something on them, though not always where it could hide an icon
HIDDEN = 0.72  # how opaque a cover is over an icon's place, on average, for that not to be seen
_MARGIN = 20


def draw_top_row(rng: Random, material: Material) -> tuple[Pixels, list[str]]:
    """The strip, and what it shows from left to right."""
    face = draw_face(rng, material, foot=False)
    top = cv2.copyMakeBorder(
        face.pixels[: TALL // 2], *(_MARGIN,) * 4, cv2.BORDER_CONSTANT, value=paint.colour(rng)
    )
    slots, hidden = np.array(face.slots) + _MARGIN, [False] * len(face.slots)
    if rng.random() < COVERED:
        last = slots[max(0, len(slots) - rng.choice([1, 2, 2]))]
        middle = rng.choice([last, last, last, rng.choice(slots), (rng.randrange(60, top.shape[1]), 30)])
        opacity = _cover(rng, top, rng.gauss(middle[0], 3), rng.gauss(middle[1], 3), face.mark_side)
        reach = round(0.36 * face.mark_side)
        places = (cv2.getRectSubPix(opacity, (2 * reach,) * 2, slot.tolist()) for slot in slots)
        hidden = [place.mean() > 255 * HIDDEN for place in places]
    icons = [(face.icon[0] + _MARGIN, str(HAZARDS[face.hazard.argmax()]))]
    icons += [(x, kind) for (x, _), kind, gone in zip(slots, face.marks, hidden, strict=False) if not gone]
    icons += [(slots[hidden.index(True), 0], "cover")] if any(hidden) else []
    shift = np.array([rng.gauss(0, 3), rng.gauss(0, 2.2)]) + _MARGIN
    row = TOP_ROW * (WIDE, TALL) + shift + [[rng.gauss(0, 2), rng.gauss(0, 1.2)] for _ in range(4)]
    detail = rng.choices([2, 1, rng.uniform(0.55, 1), rng.uniform(0.33, 0.55)], [40, 32, 13, 15])[0]
    pixels = photographed(rng, straighten(top, row, WIDTH, HEIGHT), detail, (WIDTH, HEIGHT))
    return pixels, [f"[{icon}]" for _, icon in sorted(icons)]


def _cover(rng: Random, top: Pixels, x: float, y: float, side: float) -> Pixels:
    """Lay a coin, a die, a finger, a sheet or a spot of glare at (x, y). Gives its opacity."""
    kind = rng.choices(["coin", "die", "finger", "sheet", "glare"], [3, 2, 1, 1.5, 3])[0]
    opacity, size = np.zeros(top.shape[:2], np.uint8), side * rng.uniform(0.95, 2.2)
    white = (rng.randint(215, 255),) * 3
    metal = rng.choice([hued(rng, rng.choice(["star", "heat"]), (0.3, 0.8), (0.5, 0.9)), (170, 170, 175)])
    fill = rng.choice([paint.colour(rng), white if kind != "coin" else metal])
    if kind == "glare":
        rows, columns = np.indices(opacity.shape)
        away = np.hypot(columns - x, (rows - y) / rng.uniform(0.8, 1.5)) / (0.7 * size)
        opacity = (255 * rng.uniform(0.85, 1) * np.exp(-(away ** rng.uniform(2.5, 6)))).astype(np.uint8)
        fill = white
    elif kind in ("coin", "finger"):
        long = size * (3 if kind == "finger" else rng.uniform(1, 1.15))
        cv2.ellipse(opacity, ((x, y - (long - size) / 2), (size, long), rng.gauss(0, 12)), (255,), -1)
        fill = hued(rng, "heat", (0.2, 0.6), (0.35, 0.95)) if kind == "finger" else fill
    else:
        wide, tall = (size, size) if kind == "die" else (rng.uniform(40, 220), rng.uniform(45, 90))
        turn = rng.choice([0, rng.gauss(0, 20 if kind == "die" else 4)])
        corners = cv2.boxPoints(((x + (wide - size) / 2, y - (tall - size) / 4), (wide, tall), turn))
        cv2.fillConvexPoly(opacity, corners.round().astype(np.int32), (255,), cv2.LINE_AA)
    thing = paint.mottled(rng, top.shape[1], len(top), fill, rng.choice([0, 0, 30]) * (kind != "glare"))
    if kind != "glare" and rng.random() < 0.6:  # its shadow
        shade = np.roll(cv2.blur(opacity, (5, 5)) // 2, (rng.randint(-3, 3), rng.randint(-3, 3)), (0, 1))
        paint.blend(top, np.zeros_like(top), shade)
    ink = paint.ink_on(rng, thing)
    if kind == "coin" and rng.random() < 0.6:
        cv2.circle(thing, (round(x), round(y)), round(size * rng.uniform(0.3, 0.5)), ink, 1, cv2.LINE_AA)
    for _ in range(rng.randint(0, 5) * (kind == "die")):
        pip = [round(at + size * rng.choice([-0.25, 0, 0.25])) for at in (x, y)]
        cv2.circle(thing, pip, round(size / 11), ink, -1, cv2.LINE_AA)
    paint.blend(top, thing, opacity)
    return opacity
