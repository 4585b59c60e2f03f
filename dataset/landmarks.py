"""The layers of a landscape that stand on its ground: plants, arches and buildings."""

import math

from companion.dataset.landforms import Layer
from companion.dataset.pen import WHITE, Colour, Pen, mix, rgb


def pines(layer: Layer) -> None:
    for step in range(13):
        x = step / 12 + layer.random.uniform(-0.03, 0.03)
        # Trees grow taller towards the sides and the viewer, which frames what lies behind.
        size = layer.random.uniform(0.7, 1.2) * (0.09 + 2.4 * (x - 0.5) ** 2 * max(0, layer.level - 0.45))
        pen = layer.pen.at(x, layer.level + 0.02, size)
        for tier in range(5):
            half, y = 0.27 - tier * 0.045, 0.06 + tier * 0.18
            pen.outline(layer.colour, -half, y, 0, y + 0.36, half, y)
    layer.fill_below(layer.swell(0.006))


def giants(layer: Layer) -> None:
    bark = mix(rgb("#9a4526"), layer.colour, 0.3)
    for x, half in ((0.36, 0.025), (0.1, 0.07), (0.8, 0.1)):
        for colour, left in ((bark, x - half), (mix(bark, layer.colour, 0.6), x + half * 0.3)):
            right = x + half
            layer.pen.outline(
                colour, left, 0, right, 0, right + 0.01, 0.8, right + 0.05, 1, left - 0.04, 1, left, 0.8
            )
        for _ in range(9):
            spot = x + layer.random.uniform(-0.2, 0.2), layer.random.uniform(-0.03, 0.09)
            layer.pen.disc(layer.colour, *spot, layer.random.uniform(0.03, 0.07))
    layer.fill_below([(x, y + 0.04) for x, y in layer.swell(0.012)])


def saguaro(layer: Layer) -> None:
    for x, size in ((0.3, 0.62), (0.8, 0.3)):
        pen = layer.pen.at(x, layer.level + 0.03, size)
        pen.stroke(layer.colour, 0.13, 0, 0, 0, 1)
        pen.stroke(layer.colour, 0.09, 0, 0.38, -0.17, 0.4, -0.22, 0.47, -0.22, 0.72)
        pen.stroke(layer.colour, 0.09, 0, 0.52, 0.16, 0.54, 0.21, 0.61, 0.21, 0.85)
    layer.fill_below(layer.swell(0.012))


def joshua(layer: Layer) -> None:
    pen = layer.pen.at(0.42, layer.level + 0.03, 0.68)
    pen.stroke(layer.colour, 0.08, 0, 0, 0.02, 0.42)
    for x, y in ((-0.38, 0.68), (-0.16, 0.92), (0.14, 0.98), (0.42, 0.74), (0.25, 0.56)):
        pen.stroke(layer.colour, 0.05, 0.02, 0.4, x * 0.8, 0.3 + y * 0.4, x, y)
        _tuft(pen, layer.colour, x, y, 0.12)
    layer.fill_below(layer.swell(0.012))


def _tuft(pen: Pen, colour: Colour, x: float, y: float, radius: float) -> None:
    spokes = [(step * math.tau / 28, radius * (0.4 if step % 2 else 1)) for step in range(28)]
    pen.shape(colour, [(x + reach * math.cos(turn), y + reach * math.sin(turn)) for turn, reach in spokes])


def palms(layer: Layer) -> None:
    for x, size in ((0.88, 0.66), (0.7, 0.42)):
        pen = layer.pen.at(x, layer.level + 0.05, size)
        pen.stroke(layer.colour, 0.04, 0, 0, -0.01, 0.35, -0.06, 0.7, -0.15, 1)
        for turn in (-0.3, 0.3, 0.9, 1.9, 2.6, 3.3):
            steps = [step / 8 for step in range(9)]
            rib = [
                (-0.15 + 0.38 * t * math.cos(turn), 1 + t * (0.38 * math.sin(turn) + 0.1 - 0.28 * t))
                for t in steps
            ]
            blade = [(x, y + 0.075 * math.sin(math.pi * t)) for (x, y), t in zip(rib, steps, strict=True)]
            pen.shape(layer.colour, [*rib, *blade[::-1]])
    layer.pen.outline(layer.colour, 0.3, 1, 0.65, layer.level + 0.02, 1, layer.level - 0.01, 1, 1)


def reeds(layer: Layer) -> None:
    for _ in range(70):
        pen = layer.pen.at(layer.random.random(), 1, layer.random.uniform(0.08, 0.24))
        pen.outline(layer.colour, -0.06, 0, layer.random.uniform(-0.3, 0.3), 1, 0.06, 0)


def arch(layer: Layer) -> None:
    pen = layer.pen.at(0.5, layer.level + 0.02, 0.56)
    turns = [step * math.pi / 14 for step in range(15)]
    inner = [(0.3 * math.cos(turn) + 0.03, 0.74 * math.sin(turn) ** 0.7) for turn in turns[:-1]]
    for colour, reach in ((rgb("#cf6534"), 0.58), (rgb("#8c3c24"), 0.42)):
        rough = [(reach + layer.random.uniform(-0.03, 0.03), turn) for turn in turns]
        outer = [(r * math.cos(turn), (r + 0.42) * abs(math.sin(turn)) ** 0.55) for r, turn in rough]
        pen.shape(colour, [*outer, (-0.27, 0), *inner[::-1]])
    layer.fill_below(layer.swell(0.012))


def gateway(layer: Layer) -> None:
    pen = layer.pen.at(0.5, layer.level + 0.1, 0.8)
    steps = [step / 15 for step in range(-15, 16)]
    outer, inner = (
        [(t * half, top * (1 - abs(t) ** 2.6)) for t in steps] for half, top in ((0.46, 1), (0.39, 0.96))
    )
    pen.shape(mix(WHITE, layer.glow, 0.4), [*outer, *inner[::-1]])


def skyline(layer: Layer) -> None:
    for step in range(14):
        top = layer.level - layer.random.uniform(0.01, 0.13)
        layer.pen.box(layer.lit if step % 3 else layer.colour, (step / 14, top, (step + 1) / 14, 1.1))


def geyser(layer: Layer) -> None:
    layer.fill_below(layer.swell(0.008))
    for shade, shift in ((0.35, 0.025), (0.0, 0.0)):
        for step in range(40):
            rise = step / 40
            x = 0.48 + shift + 0.1 * rise**3 + layer.random.uniform(-0.09, 0.09) * rise**2
            layer.pen.disc(
                mix(WHITE, layer.sky, shade), x, layer.level - 0.55 * rise, 0.015 + 0.075 * rise**2
            )


def lighthouse(layer: Layer) -> None:
    y = layer.level - 0.1
    layer.pen.outline(layer.colour, 0.45, 1, 0.58, y + 0.08, 0.64, y, 1, y - 0.02, 1, 1)
    pen = layer.pen.at(0.78, y, 0.4)
    pen.outline(WHITE, -0.15, 0, -0.1, 0.7, 0.1, 0.7, 0.15, 0)
    pen.outline(rgb("#c4432b"), -0.13, 0.27, -0.118, 0.45, 0.118, 0.45, 0.13, 0.27)
    pen.box(rgb("#ffd666"), (-0.08, 0.7, 0.08, 0.87))
    pen.box(layer.colour, (-0.15, 0.68, 0.15, 0.73))
    pen.outline(layer.colour, -0.13, 0.86, 0, 1, 0.13, 0.86)


def fort(layer: Layer) -> None:
    brick, pen = mix(rgb("#d08a58"), layer.colour, 0.2), layer.pen.at(0.5, layer.level + 0.1, 0.4)
    pen.box(brick, (-0.95, -0.3, 0.95, 0.36))
    pen.box(brick, (0.3, 0, 0.55, 0.62))
    for step in range(-4, 5):
        pen.box(layer.colour, (step * 0.2 - 0.04, 0.13, step * 0.2 + 0.04, 0.27), 0.03)


def bridge(layer: Layer) -> None:
    layer.fill_below(layer.swell(0.03))
    deck, steel = layer.level - 0.15, mix(layer.colour, rgb("#3a1d14"), 0.7)
    bow = [(step / 14, deck + 0.03 + 0.9 * (step / 14 - 0.5) ** 2) for step in range(15)]
    layer.pen.stroke(steel, 0.018, 0, deck, 1, deck)
    layer.pen.stroke(steel, 0.02, *(value for point in bow for value in point))
    for x, y in bow:
        layer.pen.stroke(steel, 0.007, x, deck, x, y)
