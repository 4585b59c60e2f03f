"""A park as a poster: a sky, then flat layers that darken towards the viewer."""

from collections.abc import Callable
from random import Random

from companion.dataset import landforms as land
from companion.dataset import landmarks as marks
from companion.dataset.pen import WHITE, Colour, Pen, gradient, mix, rgb
from companion.dataset.sample import ParkCard
from PIL import Image

LIGHTS = {  # high sky, low sky, sun, then the ground from far to near
    "dawn": "#4f86ad #f9d5a0 #fff3d0 #7f84b0 #47708c #28584f #12302c",
    "desert": "#2f8ba3 #fbd9a0 #fff0c4 #dc8f66 #c45a33 #8c3522 #471e18",
    "dusk": "#473a78 #f7965f #ffdf9a #a86288 #774372 #452e5a #1f1834",
    "forest": "#62a9c0 #f0f0c4 #fffbe0 #7fa9a2 #4b886b #285f46 #103024",
    "ice": "#2f6ba3 #d5ecf0 #ffffff #7fa3c8 #4f7aa6 #2a5073 #122a40",
    "tropic": "#1f9dc0 #e4f6dc #fffbd8 #5aa8a0 #2f8c78 #1c6654 #0d3a34",
    "gold": "#dd8a45 #fce7ae #fffae4 #bd9670 #a8762f #63592a #2c2c18",
    "gypsum": "#3a7cc0 #f6dfe0 #ffffff #8a8fbc #c4cbe6 #b0bade #98a4d0",
    "cave": "#1f6f7c #ffd27a #ffe9ae #dd9a50 #a8602f #5a3226 #24161a",
    "night": "#0f1c44 #3d9a94 #f2f4d8 #3c5c8a #2a4268 #182b48 #0a1426",
}

LAYERS: dict[str, Callable[[land.Layer], None]] = {
    paint.__name__: paint
    for paint in (
        land.canyon, land.cave, land.dome, land.dunes, land.falls, land.glacier, land.gorge, land.headland,
        land.hills, land.hoodoos, land.mesas, land.peaks, land.river, land.volcano, land.water,
        marks.arch, marks.bridge, marks.fort, marks.gateway, marks.geyser, marks.giants, marks.joshua,
        marks.lighthouse, marks.palms, marks.pines, marks.reeds, marks.saguaro, marks.skyline,
    )
}  # fmt: skip


def poster(park: ParkCard, size: tuple[int, int]) -> Image.Image:
    """The park's picture. It is the same at every size."""
    random = Random(park.name)
    high, low, glow, *ground = (rgb(code) for code in LIGHTS[park.light].split())
    image = gradient(size, high, low, reach=0.55)
    pen = Pen.over(image)
    if park.light != "cave":
        _sky(pen, random, high, low, glow, stars=park.light == "night")
    snowy = park.light not in ("desert", "dusk", "gypsum") and "palms" not in park.layers
    for index, name in enumerate(park.layers):
        depth = index / (len(park.layers) - 1)
        step = min(int(depth * 3), 2)
        colour = mix(ground[step], ground[step + 1], depth * 3 - step)
        LAYERS[name](land.Layer(pen, random, 0.52 + 0.39 * depth, colour, high, glow, snowy))
    return image


def _sky(pen: Pen, random: Random, high: Colour, low: Colour, glow: Colour, stars: bool) -> None:
    x, y = random.choice((0.25, 0.72)), random.uniform(0.2, 0.3)
    pen.disc(mix(mix(high, low, y / 0.55), glow, 0.3), x, y, 0.15)
    pen.disc(glow, x, y, 0.1)
    for _ in range(40 if stars else 0):
        pen.disc(glow, random.random(), random.uniform(0, 0.4), random.uniform(0.002, 0.006))
    for _ in range(0 if stars else 2):
        x, y = random.uniform(0.1, 0.9), random.uniform(0.08, 0.3)
        cloud = mix(mix(high, low, y / 0.55), WHITE, 0.55)
        pen.stroke(cloud, 0.035, x - 0.14, y, x + 0.14, y)
        pen.stroke(cloud, 0.04, x - 0.07, y - 0.02, x + 0.04, y - 0.02)
