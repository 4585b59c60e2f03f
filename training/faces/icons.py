"""The game's icons, as many artists might draw them. Outlines are complex numbers within 1 of the middle."""

from collections.abc import Callable
from functools import cache
from random import Random

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels

SIDE = 48
ARTISTS = 1500
_ROUND = np.exp(2j * np.pi * np.arange(24) / 24)

_Drawing = tuple[list[Floats], list[Floats]]
"""What is inked, and what is then cut out of it."""


@cache
def icon(kind: str, artist: int) -> Pixels:
    """A mask of `SIDE` pixels square, which the icon fills along its longer side."""
    rng = Random(f"{kind} {artist}")
    inked, cut = _DRAWINGS[kind](rng)
    lean, wide = np.exp(1j * rng.choice([0, 0, rng.gauss(0, 0.13)])), rng.uniform(0.88, 1.14)
    inked, cut = ([(each.real * wide + 1j * each.imag) * lean for each in part] for part in (inked, cut))
    points = np.concatenate(inked).view(float).reshape(-1, 2)
    middle, span = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0).max()
    mask: Pixels = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
    for outlines, level in ((inked, 255), (cut, 0)):
        for outline in outlines:
            corners = ((outline.view(float).reshape(-1, 2) - middle) / span * 0.97 + 0.5) * 2 * SIDE
            cv2.fillPoly(mask, [corners.astype(np.int32)], (level,))
    if rng.random() < 0.3:  # softened corners
        mask = cv2.medianBlur(mask, rng.choice([5, 7]))
    if rng.random() < 0.07:  # line art
        mask = cv2.subtract(mask, cv2.erode(mask, np.ones((rng.randint(13, 19),) * 2), borderValue=(0,)))
    return cv2.resize(mask, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def _oval(middle: complex, across: float, down: float, turn: float = 0) -> Floats:
    return np.asarray(middle + (_ROUND.real * across + 1j * _ROUND.imag * down) * np.exp(1j * turn))


def _mirrored(right: list[complex]) -> Floats:
    return np.array([*right, *(-point.conjugate() for point in reversed(right))], complex)


def _sun(rng: Random) -> _Drawing:
    core, count = rng.uniform(0.36, 0.68), rng.choice([6, 7, 8, 8, 8, 8, 9, 10, 12, 12, 16])
    root = min(0.82, core + rng.choice([-0.08, rng.uniform(0.05, 0.24), rng.uniform(0.05, 0.24)]))
    thick = rng.uniform(0.3, 1.1) / count
    foot, tip = rng.choice([(thick, thick), (1.9 * thick, 0), (2 * thick, 0), (0.6 * thick, 1.2 * thick)])
    short, curl = rng.choice([1, 1, 1, rng.uniform(0.8, 1)]), rng.choice([0, 0, 0, 0.15])
    start, inked = rng.choice([0, 0, 0.5, rng.random()]), [_oval(0, core, core)]
    for ray in range(count):
        end = max(root + 0.1, short if ray % 2 else 1) + 1j * curl
        shape = np.array([root - 1j * foot, end - 1j * tip, end + 1j * tip, root + 1j * foot])
        inked.append(shape * np.exp(2j * np.pi * (ray + start) / count))
    return inked, [_oval(0, 0.65 * core, 0.65 * core)] * (rng.random() < 0.12)


def _drop(rng: Random) -> _Drawing:
    angle, taper = np.linspace(0, 2 * np.pi, 40), rng.uniform(0.55, 1.7)
    across, down = np.sin(angle) * np.sin(angle / 2) ** taper, -np.cos(angle)
    across *= rng.uniform(0.5, 0.8) / across.max()
    if rng.random() < 0.4:  # straight flanks and a round belly
        belly = rng.uniform(0.5, 0.76)
        arc = (1 - belly) * 1j + belly * np.exp(1j * np.linspace(-0.5, np.pi + 0.5, 20))
        across, down = np.append(arc.real, 0), np.append(arc.imag, -1)
    bend = rng.choice([0, 0, 0, rng.gauss(0, 0.2)]) * np.minimum(down, 0) ** 2
    gleam = _oval(rng.choice([-0.27, 0.27]) + 0.45j, 0.08, 0.2, rng.gauss(0, 0.4))
    return [across + bend + 1j * down], [gleam] * (rng.random() < 0.3)


def _mountain(rng: Random) -> _Drawing:
    tall, flip, inked, cut = rng.uniform(1.2, 2), rng.choice([-1, 1]), [], []
    count = rng.choice([1, 2, 2, 2, 2, 3, 3])
    places = {1: [0.0], 2: [0.25, -0.5], 3: [0, -0.55, 0.55]}[count]
    flat = rng.choice([0, 0, 0, 0.08, rng.uniform(0.1, 0.35)])
    for number, place in enumerate(places):
        x, top = flip * (place + rng.uniform(-0.15, 0.15)), tall * (rng.uniform(0.45, 0.85) if number else 1)
        left, right = (max(-1, x - rng.uniform(0.6, 1.2)), min(1, x + rng.uniform(0.6, 1.2)))
        crag = rng.choice([0, 0, 0.12])
        slopes = [
            (x + side) / 2 - 0.5j * top + complex(*(rng.gauss(0, crag) for _ in "xy"))
            for side in (left, right)
        ]
        summit = [x - flat - 1j * top, x + flat - 1j * top]
        inked.append(np.array([left, slopes[0], *summit, slopes[1], right]))
        if not number and rng.random() < 0.35:
            snow = [0.12j, 0.2 + 0.55j, 0.05 + rng.uniform(0.4, 0.7) * 1j, -0.2 + 0.55j]
            cut.append(x - 1j * top + np.array(snow) * rng.uniform(0.8, 1.2))
        elif number and rng.random() < 0.25:
            cut.append(np.array([summit[0], summit[0] + 0.12 * flip, x + 0.62 * flip, x + 0.5 * flip]))
    return inked, cut


def _paw(rng: Random) -> _Drawing:
    across, down = rng.uniform(0.42, 0.68), rng.uniform(0.34, 0.52)
    lobes = rng.choice([0, rng.uniform(0.05, 0.2)]) * np.sin(3 * np.angle(_ROUND))
    inked = [0.42j + (_ROUND.real * across + 1j * _ROUND.imag * down) * (1 + lobes)]
    count, fan = rng.choice([3, 4, 4, 4, 4, 4, 4, 5]), rng.uniform(0.85, 1.3)
    size, long, reach = rng.uniform(0.68, 1.05) / count, rng.uniform(1, 1.55), rng.uniform(0.8, 1.05)
    splay, claws = rng.random(), rng.random() < 0.2
    for angle in np.linspace(-fan, fan, count):
        way = -1j * np.exp(1j * angle)
        toe = 0.35j + way.real * reach * 0.88 + 1j * way.imag * reach
        inked.append(_oval(toe, size, size * long, angle * splay))
        if claws:
            inked.append(toe + way * (size * long + np.array([0.08j, 0.25, -0.08j])))
    return inked, []


def _star(rng: Random) -> _Drawing:
    reach = np.resize([1, rng.uniform(0.36, 0.6)], 10) + [rng.gauss(0, 0.015) for _ in range(10)]
    return [-1j * reach * np.exp(0.2j * np.pi * np.arange(10))], []


def _human_skull(rng: Random) -> _Drawing:
    wide, tall, jaw = rng.uniform(0.68, 0.95), rng.uniform(0.62, 0.8), rng.uniform(0.3, 0.56)
    inked = [_oval(-0.25j, wide, tall), _mirrored([1.15 * jaw, jaw + rng.uniform(0.75, 1) * 1j])]
    hole, eye = rng.uniform(0.15, 0.27), rng.uniform(0.3, 0.42) + rng.uniform(-0.25, 0.05) * 1j
    eyes = [_oval(middle, hole, hole * 1.1) for middle in (eye, -eye.conjugate())]
    teeth = [_oval(x * jaw + 0.85j, 0.04, 0.25) for x in (-0.35, 0.35)] * (rng.random() < 0.6)
    return inked, eyes + teeth + [_mirrored([0.2j, 0.11 + 0.42j])] * (rng.random() < 0.7)


def _skull(rng: Random) -> _Drawing:
    """A steer's, as the printed cards have it; or the usual kind."""
    if rng.random() < 0.45:
        return _human_skull(rng)
    brow, crown, nose = rng.uniform(0.28, 0.58), -rng.uniform(0.3, 0.65), rng.uniform(0.04, 0.25)
    eye, chin = crown + rng.uniform(0.3, 0.6), rng.uniform(0.75, 1.05)
    jaw = rng.uniform(0.5, 0.75) * (brow + nose) + 1j * (eye + 0.3)
    head = _mirrored([rng.uniform(0.6, 1) * brow + 1j * crown, brow + 1j * eye, jaw, nose + 1j * chin])
    along, thick = np.linspace(0, 1, 8), rng.uniform(0.09, 0.19)
    root, tip = 1j * (crown + thick), rng.uniform(0.7, 1.1) + 1j * (crown - rng.uniform(-0.1, 0.6))
    elbow = rng.uniform(0.7, 1.3) + 1j * (crown + rng.uniform(0.05, 0.35))
    spine = (1 - along) ** 2 * root + 2 * along * (1 - along) * elbow + along**2 * tip
    girth = 1j * np.gradient(spine) / np.abs(np.gradient(spine)) * thick * (1 - along**2)
    horn = np.concatenate([spine + girth, (spine - girth)[::-1]])
    hole, slant = rng.uniform(0.06, 0.14), rng.uniform(0, 0.8)
    eyes = [_oval(side * 0.5 * brow + 1j * eye, hole, 1.2 * hole, side * slant) for side in (-1, 1)]
    nostril = [_oval(1j * (chin - 0.15), 0.05, 0.16)] * (rng.random() < 0.3)
    if rng.random() < 0.1:  # as it looks from afar
        return [_mirrored([1 - 0.75j, 0.05 + 0.9j])], []
    return [head, horn, -horn.conjugate()], eyes * (rng.random() < 0.65) + nostril


def _triangle(rng: Random) -> _Drawing:
    outline = -1j * np.exp(2j * np.pi * np.arange(3) / 3)
    hollow, mark = outline * rng.uniform(0.45, 0.75), _oval(-0.08j, 0.08, 0.36)
    return [outline], rng.choice([[], [hollow], [hollow], [mark]])


def _other(rng: Random) -> _Drawing:
    """An icon that we have not heard of: a card, an arrow, a cross, a heart or a moon."""
    card = _mirrored([0.7 - 1j, 0.7 + 1j])
    arrow = _mirrored([-1j, 0.8, 0.3, 0.3 + 1j]) * 1j ** rng.randrange(4)
    bar = _mirrored([0.25 - 1j, 0.25 + 1j]) * np.exp(0.25j * np.pi)
    heart = [_oval(-0.45 - 0.4j, 0.5, 0.5), _oval(0.45 - 0.4j, 0.5, 0.5), _mirrored([0.9 - 0.15j, 1j])]
    moon = [_oval(0, 1, 1)], [_oval(0.55 - 0.2j, 0.8, 0.8)]
    return rng.choice(
        [([card], []), ([card], [card * 0.6]), ([arrow], []), ([bar, bar * 1j], []), (heart, []), moon]
    )


_DRAWINGS: dict[str, Callable[[Random], _Drawing]] = {
    "heat": _sun,
    "flood": _drop,
    "terrain": _mountain,
    "animal": _paw,
    "star": _star,
    "skull": _skull,
    "ongoing": _triangle,
    "?": _other,
}
