"""Random colours, textures and pictures. Boxes are (left, top, right, bottom) fractions."""

import colorsys
from random import Random

import cv2
import numpy as np
from companion.training.scenes.material import Material

from companion.vision.arrays import Floats, Pixels

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]


def colour(rng: Random, kind: str | None = None) -> Colour:
    kind = kind or rng.choice(["pale", "dark", "vivid", "vivid", "muted", "muted"])
    saturation, value = {
        "white": ((0, 0.08), (0.85, 1)),
        "black": ((0, 0.3), (0.02, 0.16)),
        "pale": ((0.02, 0.3), (0.75, 1)),
        "dark": ((0.1, 0.9), (0.08, 0.4)),
        "vivid": ((0.5, 1), (0.5, 1)),
        "muted": ((0.1, 0.55), (0.35, 0.85)),
    }[kind]
    hue = rng.uniform(0.03, 0.15) if rng.random() < 0.25 else rng.random()
    red, green, blue = colorsys.hsv_to_rgb(hue, rng.uniform(*saturation), rng.uniform(*value))
    return int(red * 255), int(green * 255), int(blue * 255)


def near(rng: Random, base: Colour, spread: int) -> Colour:
    shift = rng.choice([-1, 1]) * rng.uniform(0.4, 1) * spread
    red, green, blue = (int(min(255, max(0, part + shift + rng.gauss(0, spread / 4)))) for part in base)
    return red, green, blue


def ink_on(rng: Random, ground: Pixels, least: int = 70) -> Colour:
    """A colour at least `least` lighter or darker than the ground, most often nearly black or white."""
    level = sum(cv2.mean(ground)[:3]) / 3
    plain = "black" if level > 125 else "white"
    ink = colour(rng, rng.choice([plain, plain, "dark" if level > 125 else "pale", None]))
    return ink if abs(sum(ink) / 3 - level) >= least else colour(rng, plain)


def flat(width: int, height: int, fill: Colour) -> Pixels:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), fill, -1)


def edges(image: Pixels, box: Box) -> tuple[int, int, int, int]:
    """The box in pixels, with at least one inside it."""
    height, width = image.shape[:2]
    left, top = (min(max(0, int(f * n)), n - 1) for f, n in ((box[0], width), (box[1], height)))
    return left, top, max(left + 1, int(box[2] * width)), max(top + 1, int(box[3] * height))


def part(image: Pixels, box: Box) -> Pixels:
    left, top, right, foot = edges(image, box)
    return image[top:foot, left:right]


def blend(ground: Pixels, paint: Pixels, mask: Pixels) -> None:
    weight = mask.astype(np.float32) / 255
    ground[:] = cv2.blendLinear(paint, np.ascontiguousarray(ground), weight, 1 - weight)


def noise(rng: Random, width: int, height: int, cells: int, channels: int = 1) -> Pixels:
    coarse = np.frombuffer(rng.randbytes(cells * cells * channels), np.uint8).reshape(cells, cells, channels)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def mottled(rng: Random, width: int, height: int, base: Colour, spread: int = 50) -> Pixels:
    image = flat(width, height, base)
    mask = noise(rng, width, height, rng.choice([2, 3, 6, 16, 40]))
    blend(image, flat(width, height, near(rng, base, spread)), mask)
    return image


def crop(rng: Random, photo: Pixels, width: int, height: int, least: float = 0.3) -> Pixels:
    side = rng.uniform(least, 1)
    left, top = rng.uniform(0, 1 - side), rng.uniform(0, 1 - side)
    piece = part(photo, (left, top, left + side, top + side))
    return cv2.resize(cv2.flip(piece, 1) if rng.random() < 0.5 else piece, (width, height))


def recolour(rng: Random, image: Pixels) -> Pixels:
    mix = np.eye(3)[rng.sample(range(3), 3)] if rng.random() < 0.5 else np.eye(3)
    grey = rng.uniform(0, 0.8)
    tint = np.array([[rng.uniform(0.7, 1.15)] for _ in range(3)]) * rng.choice([1, 1, 0.7, 0.45])
    return cv2.transform(image, (mix * (1 - grey) + grey / 3) * tint)


def shape(rng: Random, image: Pixels, x: float, y: float, radius: float, fill: Colour) -> None:
    """An oval, a polygon or a star, filled or outlined, centred on pixel (x, y)."""
    corners = rng.choice([3, 4, 4, 5, 10, 20, 20])
    angles = np.arange(corners) * 2 * np.pi / corners + rng.choice([0, 0, rng.random()])
    reach = radius * np.where((corners == 10) & (np.arange(corners) % 2 == 1), 0.45, 1)
    squash = rng.choice([(1, 1), (1, 0.45), (0.45, 1)])
    points = np.stack([x + reach * np.cos(angles) * squash[0], y + reach * np.sin(angles) * squash[1]], 1)
    if rng.random() < 0.7:
        cv2.fillPoly(image, [points.astype(np.int32)], fill, cv2.LINE_AA)
    else:
        cv2.polylines(image, [points.astype(np.int32)], True, fill, rng.randint(1, 3), cv2.LINE_AA)


def sprite(
    image: Pixels, cutout: Pixels, x: float, y: float, side: float, fill: Colour | None = None
) -> None:
    """An RGBA picture centred on pixel (x, y), or its silhouette in `fill`."""
    size = np.maximum(1, np.array(cutout.shape[1::-1]) * side / max(cutout.shape)).astype(int)
    left, top = int(x - size[0] / 2), int(y - size[1] / 2)
    spot = image[max(0, top) : max(0, top + size[1]), max(0, left) : max(0, left + size[0])]
    if spot.size:
        smooth = cv2.INTER_AREA if side < 40 else cv2.INTER_LINEAR
        small = cv2.resize(cutout, size.tolist(), interpolation=smooth)[max(0, -top) :, max(0, -left) :]
        small = small[: spot.shape[0], : spot.shape[1]]
        colours = flat(spot.shape[1], len(spot), fill) if fill else cv2.cvtColor(small, cv2.COLOR_RGBA2RGB)
        blend(spot, colours, small[..., 3])


def icon(rng: Random, material: Material, image: Pixels, x: float, y: float, radius: float) -> None:
    if material.icons and rng.random() < 0.7:
        fill = rng.choice([None, None, colour(rng, rng.choice(["black", "white", None]))])
        sprite(image, rng.choice(material.icons), x, y, 2 * radius, fill)
    else:
        shape(rng, image, x, y, radius, colour(rng))


def figure(rng: Random, material: Material, image: Pixels, fill: Colour | None = None) -> None:
    """A creature, an emblem or a vehicle in the middle: an illustration, or a cluster of shapes."""
    height, width = image.shape[:2]
    cutouts = rng.choice([material.figures, material.figures, material.icons, material.icons, []])
    if cutouts:
        side = rng.uniform(0.6, 1.1) * (min(width, height) if cutouts is material.icons else height)
        sprite(image, rng.choice(cutouts), width * rng.uniform(0.4, 0.6), height * 0.53, side, fill)
        return
    for _ in range(rng.randint(2, 7)):
        x, y = width * rng.uniform(0.3, 0.7), height * rng.uniform(0.35, 0.65)
        shape(rng, image, x, y, min(width, height) * rng.uniform(0.1, 0.38), fill or colour(rng))


def picture(rng: Random, material: Material, width: int, height: int, *, scenic: bool = False) -> Pixels:
    """Card art, upright: a photo, a painted figure or a poster's hills."""
    kind = rng.random()
    if material.scenery and kind < 0.55:
        image = crop(rng, rng.choice(material.scenery), width, height, 0.6 if scenic else 0.3)
        image = recolour(rng, image) if rng.random() < (0.2 if scenic else 0.55) else image
    elif kind < 0.8 and not scenic:
        image = mottled(rng, width, height, colour(rng), 120)
        figure(rng, material, image)
        return image
    else:
        image = _hills(rng, width, height)
    if rng.random() < (0.12 if scenic else 0.45):
        figure(rng, material, image)
    return image


def _hills(rng: Random, width: int, height: int) -> Pixels:
    sky = np.array([[colour(rng)], [colour(rng, "pale")], [colour(rng, "pale")]], np.uint8)
    image = cv2.resize(sky, (width, height))
    if rng.random() < 0.6:
        sun = (int(width * rng.random()), int(height * rng.uniform(0.1, 0.45)))
        cv2.circle(image, sun, int(width * rng.uniform(0.04, 0.2)), colour(rng, "pale"), -1, cv2.LINE_AA)
    tone, steps = colour(rng), rng.randint(3, 9)
    for level in sorted(rng.uniform(0.3, 0.92) for _ in range(rng.randint(2, 4))):
        ridge = [(width * at / steps, height * (level + rng.uniform(-0.13, 0.1))) for at in range(steps + 1)]
        hill = np.array([*ridge, (width, height), (0, height)], np.int32)
        fill = rng.choice([colour(rng), *[[min(255, each * (1.6 - 1.3 * level)) for each in tone]] * 2])
        cv2.fillPoly(image, [hill], fill, cv2.LINE_AA)
    for _ in range(rng.choice([0, 0, 3, 7])):  # trees
        x, y, tall = width * rng.random(), height * rng.uniform(0.7, 1), height * rng.uniform(0.08, 0.3)
        tree = np.array([(x, y - tall), (x + tall / 4, y), (x - tall / 4, y)], np.int32)
        cv2.fillPoly(image, [tree], colour(rng, "dark"), cv2.LINE_AA)
    return image


def pattern(rng: Random, width: int, height: int, step: int) -> Pixels:
    """A repeating print: checks, stripes or motifs, `step` pixels apart."""
    base = colour(rng)
    tile = flat(step * 2, step * 2, base)
    kind = rng.random()
    if kind < 0.4:
        band, other = max(1, int(step * rng.uniform(0.1, 1))), colour(rng)
        tile[:band] = other
        if kind < 0.27:
            tile[:, :band] = tile[:, :band] // 2 + np.array(other, np.uint8) // 2
    else:
        for x, y in ((0.5, 0.5), (1.5, 1.5), (0.5, 1.5), (1.5, 0.5))[: rng.choice([2, 4])]:
            for size in (0.5, 0.3, 0.12)[: rng.randint(1, 3)]:
                shape(rng, tile, x * step, y * step, step * size, colour(rng))
    return np.tile(tile, (height // len(tile) + 1, width // len(tile) + 1, 1))[:height, :width].copy()


def arched(mask: Pixels, rise: float) -> Pixels:
    """Bent so that its middle stands `rise` pixels above its ends."""
    height, width = mask.shape
    bend = rise * (0.4 - np.linspace(-1, 1, width, dtype=np.float32) ** 2)
    columns, rows = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    return cv2.remap(mask, columns, rows + bend, cv2.INTER_LINEAR)


def halo(rng: Random, mask: Pixels, reach: int) -> Pixels:
    """An outline, a glow or a drop shadow for print."""
    kind = rng.random()
    if kind < 0.25:
        return np.roll(mask, (reach, reach), (0, 1))
    grown = cv2.dilate(mask, np.ones((2 * reach + 1,) * 2, np.uint8))
    return cv2.blur(grown, (2 * reach + 1,) * 2) if kind < 0.5 else grown


def trail(rng: Random, length: float) -> Floats:
    """The kernel of a camera's shake."""
    angle, kernel = rng.uniform(0, np.pi), np.zeros((int(length) + 2 | 1,) * 2, np.float32)
    points = np.linspace(-0.5, 0.5, 16)[:, None] * length * [np.sin(angle), np.cos(angle)] + len(kernel) // 2
    np.add.at(kernel, tuple(points.round().astype(int).T), 1 / 16)
    return kernel


def rounded(width: int, height: int, radius: int) -> Pixels:
    """The mask of a rectangle with rounded corners."""
    mask = np.zeros((height, width), np.uint8)
    inner = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (width - 1 - 2 * radius, height - 1 - 2 * radius)
    cv2.fillPoly(mask, [inner + radius], 255)
    return cv2.polylines(mask, [inner + radius], True, 255, 2 * radius + 1, cv2.LINE_AA)


def sharpened(image: Pixels, amount: float) -> Pixels:
    return cv2.addWeighted(image, 1 + amount, cv2.blur(image, (3, 3)), -amount, 0)


def grained(image: Pixels, grain: bytes, strength: float, gain: float = 1) -> Pixels:
    """With a sensor's noise. `grain` has a random byte for each of the image's."""
    noise = np.frombuffer(grain, np.uint8).reshape(image.shape)
    return cv2.addWeighted(image, gain, noise, strength, -128 * strength)
