"""Random colours, textures, pictures and print. Boxes are (left, top, right, bottom) fractions."""

import colorsys
from random import Random

import cv2
import numpy as np
from companion.training.scenes.material import Material

from companion.vision.arrays import Pixels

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


def ink_on(rng: Random, ground: Pixels) -> Colour:
    light = ground[::3, ::3].mean() > 125
    return colour(rng, rng.choice(["black", "black", "dark"] if light else ["white", "white", "pale"]))


def flat(width: int, height: int, fill: Colour) -> Pixels:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), fill, -1)


def part(image: Pixels, box: Box) -> Pixels:
    """A view of at least one pixel."""
    height, width = image.shape[:2]
    left, top = (min(max(0, int(f * n)), n - 1) for f, n in ((box[0], width), (box[1], height)))
    return image[top : max(top + 1, int(box[3] * height)), left : max(left + 1, int(box[2] * width))]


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


def figure(rng: Random, image: Pixels, fill: Colour | None = None) -> None:
    """A cluster of shapes in the middle, standing for a creature, an emblem or a vehicle."""
    height, width = image.shape[:2]
    for _ in range(rng.randint(2, 7)):
        x, y = width * rng.uniform(0.3, 0.7), height * rng.uniform(0.35, 0.65)
        shape(rng, image, x, y, min(width, height) * rng.uniform(0.1, 0.38), fill or colour(rng))


def picture(rng: Random, material: Material, width: int, height: int) -> Pixels:
    """Card art: a photo, a painted figure or a poster's hills."""
    kind = rng.random()
    if material.faces and kind < 0.2:
        illustration = part(rng.choice(material.faces), (0.1, 0.13, 0.9, 0.5))
        image = recolour(rng, crop(rng, illustration, width, height, 0.6))
    elif material.scenery and kind < 0.65:
        image = crop(rng, rng.choice(material.scenery), width, height)
        image = recolour(rng, image) if rng.random() < 0.55 else image
    elif kind < 0.82:
        image = mottled(rng, width, height, colour(rng), 120)
    else:
        image = mottled(rng, width, height, colour(rng, "pale"))
        for level in sorted(rng.uniform(0.25, 0.9) for _ in range(rng.randint(2, 4))):
            ridge = [(width * step / 6, height * (level + rng.uniform(-0.13, 0.13))) for step in range(7)]
            hill = np.array([*ridge, (width, height), (0, height)], np.int32)
            cv2.fillPoly(image, [hill], colour(rng), cv2.LINE_AA)
    if rng.random() < 0.35:
        figure(rng, image)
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


def write(
    rng: Random, ground: Pixels, lines: list[Pixels], ink: Colour | None = None, at: float = 0.5
) -> None:
    """Print one of `lines` as large as fits in `ground`; `at` is 0 for flush left and 0.5 for centred."""
    height, width = ground.shape[:2]
    mask = rng.choice(lines)
    if height > 1.5 * width:
        mask = np.rot90(mask)
    scale = min(width / mask.shape[1], height / mask.shape[0])
    size = (max(1, int(mask.shape[1] * scale)), max(1, int(mask.shape[0] * scale)))
    left, top = int((width - size[0]) * at), (height - size[1]) // 2
    spot = ground[top : top + size[1], left : left + size[0]]
    blend(spot, flat(*size, ink or ink_on(rng, spot)), cv2.resize(mask, size, interpolation=cv2.INTER_AREA))


def paragraph(rng: Random, ground: Pixels, material: Material, count: int) -> None:
    ink, at = ink_on(rng, ground), rng.choice([0, 0.5])
    for line in range(rng.randint(max(1, count // 2), count)):
        write(
            rng,
            part(ground, (0.05, (line + 0.2) / count, 0.95, (line + 1) / count)),
            material.sentences,
            ink,
            at,
        )


def rounded(width: int, height: int, radius: int) -> Pixels:
    """The mask of a rectangle with rounded corners."""
    mask = np.zeros((height, width), np.uint8)
    inner = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (width - 1 - 2 * radius, height - 1 - 2 * radius)
    cv2.fillPoly(mask, [inner + radius], 255)
    return cv2.polylines(mask, [inner + radius], True, 255, 2 * radius + 1, cv2.LINE_AA)
