"""The layers of a landscape that span its width: rock, sand, ice and water."""

import math
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from companion.dataset.pen import BLACK, WHITE, Colour, Pen, Point, mix


@dataclass(frozen=True)
class Layer:
    """One plane of a landscape. Each is painted down to the foot of the picture, over those behind."""

    pen: Pen
    random: Random
    level: float
    """Where its ground lies, as a fraction of the picture's height."""
    colour: Colour
    sky: Colour
    glow: Colour
    snowy: bool

    @property
    def lit(self) -> Colour:
        return mix(self.colour, self.glow, 0.28)

    def fill_below(self, skyline: list[Point], colour: Colour | None = None) -> None:
        self.pen.shape(colour or self.colour, [*skyline, (1.2, 1.1), (-0.2, 1.1)])

    def swell(self, height: float) -> list[Point]:
        phase, pace = self.random.uniform(0, 7), self.random.uniform(4, 7)
        turns = [(step / 40, phase + pace * step / 40) for step in range(41)]
        return [(x, self.level - height * (math.sin(t) + 0.35 * math.sin(2.3 * t))) for x, t in turns]


def hills(layer: Layer) -> None:
    layer.fill_below(layer.swell(0.035))


def dunes(layer: Layer) -> None:
    crest = layer.swell(0.04)
    layer.fill_below(crest, mix(layer.colour, layer.glow, 0.45))
    top = min(range(6, 32), key=lambda index: crest[index][1])
    x, y = crest[top]
    ridge = [(x + 0.09 * math.sin(step * 0.6) + step * 0.012, y + step * 0.022) for step in range(14)]
    layer.pen.shape(layer.colour, [*crest[top:], (1, 1), (ridge[-1][0], 1), *ridge[::-1]])


def peaks(layer: Layer) -> None:
    random = layer.random
    for x in random.sample([0.05, 0.36, 0.64, 0.95], 4):
        height = random.uniform(0.16, 0.3) - 0.2 * abs(x - 0.5)
        _mountain(layer, x + random.uniform(-0.07, 0.07), height + 0.06, 0.4, 0)
    layer.fill_below([(0, layer.level + 0.06), (1, layer.level + 0.06)])


def volcano(layer: Layer) -> None:
    near = layer.level > 0.65
    _mountain(layer, layer.random.uniform(0.4, 0.6), 0.15 if near else 0.34, 0.25 if near else 0.6, 0.06)
    if not near:
        layer.fill_below([(0, layer.level + 0.06), (1, layer.level + 0.06)])


def _mountain(layer: Layer, x: float, height: float, spread: float, crater: float) -> None:
    top = layer.level + 0.06 - height
    drops = (0, 0.18, 0.36, 0.6, 1)

    def flank(side: float) -> list[Point]:
        shifts = [drop**1.2 * spread * side + layer.random.uniform(-0.07, 0.07) * drop for drop in drops]
        return [(x + crater * side + dx, top + drop * height) for dx, drop in zip(shifts, drops, strict=True)]

    left, right, spine = flank(-1), flank(1), flank(0.12)
    layer.pen.shape(layer.colour, [*left[::-1], *right])
    layer.pen.shape(layer.lit, [*left[::-1], *spine])
    if not layer.snowy:
        return
    for edge, snow in ((right, mix(WHITE, layer.colour, 0.4)), (left, mix(WHITE, layer.glow, 0.4))):
        (x0, y0), x1 = edge[2], spine[2][0]
        hem = [(x0 + (x1 - x0) * step / 4, y0 + height * (-0.1, 0.07)[step % 2 == 0]) for step in (1, 2, 3)]
        layer.pen.shape(snow, [*edge[:3], *hem, *spine[2::-1]])


def mesas(layer: Layer) -> None:
    x = layer.random.uniform(-0.15, 0.1)
    while x < 1:
        width, y = layer.random.uniform(0.08, 0.3), layer.level + 0.01
        top, knee, end = y - layer.random.uniform(0.1, 0.2), y - 0.055, x + width
        left = (x - 0.1, y, x - 0.015, knee, x, top)
        layer.pen.outline(layer.colour, *left, end, top + 0.005, end + 0.015, knee, end + 0.1, y)
        layer.pen.outline(layer.lit, *left, x + width * 0.35, top, x + width * 0.3, knee, x, y)
        x = end + layer.random.uniform(0.12, 0.3)
    layer.fill_below(layer.swell(0.006))


def canyon(layer: Layer) -> None:
    rim: list[Point] = []
    for step in range(7):
        y = layer.level - layer.random.choice((0, 0.035, 0.08))
        rim += [(step / 6 - 0.06, y), (step / 6 + 0.06, y)]
    for bed in range(4):
        layer.fill_below([(x, y + bed * 0.022) for x, y in rim], layer.colour if bed % 2 else layer.lit)


def gorge(layer: Layer) -> None:
    for edge, side in ((0, 1), (1, -1)):
        x, y = layer.random.uniform(0.1, 0.2), layer.level - layer.random.uniform(0.25, 0.42)
        wall = [(0.0, y - 0.02)]
        while y < 1:
            drop = layer.random.uniform(0.08, 0.16)
            wall += [(x, y), (x + 0.015, y + drop)]
            x, y = x + layer.random.uniform(0.04, 0.08), y + drop + 0.015
        for colour, inset in ((layer.lit, 0), (layer.colour, 0.035)):
            layer.pen.shape(colour, [(edge + side * (x - inset), y) for x, y in [*wall, (0, 1.2)]])


def hoodoos(layer: Layer) -> None:
    for step in layer.random.sample(range(8), 7):
        pen = layer.pen.at(step / 7, layer.level + 0.03, layer.random.uniform(0.16, 0.4))
        edge = [(0.26 - 0.022 * knot + layer.random.uniform(-0.04, 0.04), knot / 8) for knot in range(9)]
        left = [(-x, y) for x, y in edge[::-1]]
        pen.shape(layer.colour, [*edge, *left])
        pen.shape(layer.lit, [*[(-x * 0.2, y) for x, y in edge], *left])
    layer.fill_below(layer.swell(0.01))


def dome(layer: Layer) -> None:
    pen = layer.pen.at(layer.random.uniform(0.5, 0.62), layer.level + 0.04, 0.46)
    back = [(0.85 * math.sin(step / 6.4), math.cos(step / 6.4)) for step in range(11)]
    pen.shape(layer.colour, [(-0.9, 0), (-0.22, 0.3), (-0.12, 0.96), *back])
    pen.outline(layer.lit, -0.9, 0, -0.22, 0.3, -0.12, 0.96, 0.06, 0.99, 0.1, 0.35, -0.1, 0)
    layer.fill_below(layer.swell(0.02))


def water(layer: Layer) -> None:
    colour = mix(mix(layer.sky, (40, 130, 170), 0.5), layer.colour, 0.25)
    layer.pen.box(colour, (0, layer.level, 1, 1.1))
    for step in range(14):
        x, y = layer.random.gauss(0.5, 0.22), layer.level + 0.012 + step * 0.02
        half = layer.random.uniform(0.04, 0.13)
        layer.pen.stroke(mix(colour, layer.glow, 0.6), 0.007, x - half, y, x + half, y)


def river(layer: Layer) -> None:
    course = [(0.5 + 0.007 * step * math.sin(step * 0.6), 0.76 + step * 0.013, step) for step in range(20)]
    banks = [[(x + side * (0.006 + step * 0.006), y) for x, y, step in course] for side in (-1, 1)]
    layer.pen.shape(mix(layer.sky, WHITE, 0.4), [*banks[0], *banks[1][::-1]])


def falls(layer: Layer) -> None:
    y = layer.level - 0.1
    layer.fill_below([(0, y - 0.1), (0.12, y - 0.08), (0.2, y), (0.42, y), (0.55, y + 0.07), (1, y + 0.1)])
    for step in range(5):
        x = 0.26 + step * 0.026
        layer.pen.stroke(mix(WHITE, layer.sky, step % 2 * 0.4), 0.028, x, y + 0.006, x + step * 0.006, 1)


def glacier(layer: Layer) -> None:
    tops = [(step / 12, layer.level - layer.random.uniform(0.03, 0.08)) for step in range(13)]
    for start, end in pairwise(tops):
        ice = mix(WHITE, (110, 190, 220), layer.random.uniform(0.05, 0.7))
        layer.pen.shape(ice, [start, end, (end[0] + 0.02, 1), (start[0] - 0.02, 1)])


def headland(layer: Layer) -> None:
    y = layer.level - 0.17
    for colour, x in ((layer.lit, 0.0), (layer.colour, -0.04)):
        layer.pen.outline(
            colour, 0, y - 0.04, x + 0.25, y, x + 0.32, y + 0.11, x + 0.42, y + 0.15, x + 0.55, 1, 0, 1
        )


def cave(layer: Layer) -> None:
    mouth = []
    for step in range(49):
        turn = step * math.tau / 48
        spike = layer.random.uniform(0.15, 0.6) * math.sin(turn) ** 2 if step % 3 == 1 else 0
        mouth.append((0.5 + 0.45 * math.cos(turn), 0.53 + 0.42 * math.sin(turn) * (1 - spike)))
    for colour, grow in ((layer.lit, 0.92), (mix(layer.colour, BLACK, 0.2), 1.04)):
        ring = [(0.5 + (x - 0.5) * grow, 0.53 + (y - 0.53) * grow) for x, y in mouth]
        layer.pen.shape(colour, [*ring, (2, 0.53), (2, -1), (-1, -1), (-1, 2), (2, 2), (2, 0.53)])
