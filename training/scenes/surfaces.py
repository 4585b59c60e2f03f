"""What cards lie on and among: tables, cloths, mats, a board, and things that are not cards."""

from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint
from companion.training.scenes.material import Material
from companion.training.scenes.paint import colour, part

from companion.vision.arrays import Pixels


def table(rng: Random, material: Material, width: int, height: int) -> Pixels:
    kind = rng.random()
    if material.tables and kind < 0.52:
        image = paint.crop(rng, rng.choice(material.tables), width, height, 0.4)
        return paint.recolour(rng, image) if rng.random() < 0.4 else image
    if kind < 0.7:
        return paint.recolour(rng, paint.picture(rng, material, width, height))
    if kind < 0.84:
        return paint.pattern(rng, width, height, rng.randint(6, 70))
    base = colour(rng, rng.choice(["white", "black", "black", "pale", "dark", "muted"]))
    return paint.mottled(rng, width, height, base, 25)


def board(rng: Random, material: Material, *, spaces: bool = False) -> Pixels:
    """A map of named territories, with a strip along its foot that may show empty `spaces` for cards."""
    width, height = 480, 300
    image = paint.mottled(rng, width, height, colour(rng), 30)
    cells = cv2.Subdiv2D((-2, -2, width + 4, height + 4))
    step, stray = rng.randint(32, 75), rng.uniform(0.15, 0.49)
    seats = [
        (x, y)
        for x in range(step // 2, width - step // 2, step)
        for y in range(step // 2, height - step // 2, step)
    ]
    cells.insert(
        [(x + rng.uniform(-stray, stray) * step, y + rng.uniform(-stray, stray) * step) for x, y in seats]
    )
    palette, line = [colour(rng) for _ in range(5)], colour(rng, rng.choice(["white", "black"]))
    for facet, (x, y) in zip(*cells.getVoronoiFacetList([]), strict=True):
        outline = [np.clip(facet, -3000, 3000).astype(np.int32)]
        cv2.fillPoly(image, outline, rng.choice(palette))
        cv2.polylines(image, outline, True, line, 1, cv2.LINE_AA)
        label = image[max(0, int(y) - 4) : int(y) + 4, max(0, int(x) - 20) : int(x) + 20]
        paint.write(rng, label, material.titles)
    ground = colour(rng)
    part(image, (0, 0.72, 1, 1))[:] = ground
    if spaces:
        fill, rim = paint.near(rng, ground, 30), paint.near(rng, ground, 110)
        for slot in range(10):
            left, top = int(width * (slot + 0.1) / 10), int(height * 0.75)
            for colours, thickness in ((fill, -1), (rim, 1)):
                cv2.rectangle(
                    image, (left, top), (left + int(width * 0.082), int(height * 0.93)), colours, thickness
                )
            paint.write(rng, part(image, ((slot + 0.25) / 10, 0.94, (slot + 0.75) / 10, 0.98)), material.days)
    return image


def printed_space(rng: Random, material: Material, width: int, height: int) -> Pixels:
    """RGBA: a card's place as a mat prints it: a line, or a tint that the ground shows through."""
    ink = colour(rng, rng.choice(["white", "white", "black", "pale", None]))
    line, radius = rng.randint(1, 4), rng.randint(0, 10)
    mask = paint.rounded(width, height, radius)
    inside = np.pad(paint.rounded(width - 2 * line, height - 2 * line, max(0, radius - line)), line)
    if rng.random() < 0.2:  # dashes
        mask[np.indices(mask.shape).sum(0) % 14 < 5] = 0
    marks = paint.flat(width, height, (0, 0, 0))
    if rng.random() < 0.65:
        top = rng.uniform(0.1, 0.7)
        words = rng.choice([material.days, material.titles])
        paint.write(rng, part(marks, (0.12, top, 0.88, top + 0.2)), words, (255, 255, 255))
    if rng.random() < 0.4:
        paint.figure(rng, marks, (rng.randint(60, 200),) * 3)
    tint = rng.choice([0, 0, rng.randint(15, 70), rng.randint(50, 130)])
    opacity = np.where(
        inside > 127, np.maximum(tint, marks[..., 0]), np.maximum(mask * rng.random() ** 0.3, 0)
    )
    return np.dstack([paint.flat(width, height, ink), opacity.astype(np.uint8)])


def moulded(rng: Random, material: Material, lip: Pixels) -> None:
    """DAY labels raised in a plastic lip: no ink, only a light edge and a dark one."""
    marks = np.zeros_like(lip)
    for slot in range(5):
        box = (slot / 5 + 0.04, 0.25, slot / 5 + 0.16, 0.75)
        paint.write(rng, part(marks, box), material.days, (255, 255, 255))
    relief = (marks.astype(np.float32) - np.roll(marks, (1, 1), (0, 1))) * rng.uniform(0.1, 0.35)
    lip[:] = np.clip(lip + relief, 0, 255)


def clutter(rng: Random, material: Material) -> Pixels:
    """RGBA: a sheet of rules, a box lid, a keyboard or a dark slab."""
    width, height = rng.randint(120, 200), rng.randint(120, 200)
    kind = rng.random()
    if kind < 0.35:
        image = paint.flat(width, height, colour(rng, "white"))
        paint.paragraph(rng, image, material, 16)
    elif kind < 0.6:
        image = paint.picture(rng, material, width, height)
        paint.write(rng, part(image, (0.1, 0.1, 0.9, 0.35)), material.titles)
    else:
        image = paint.mottled(rng, width, height, colour(rng, rng.choice(["black", "muted", "white"])), 30)
        if kind < 0.75:
            keys = (np.arange(height)[:, None] % 14 > 3) & (np.arange(width) % 14 > 3)
            image[keys] = colour(rng, "black")
    return np.dstack([image, paint.rounded(width, height, rng.randint(0, 8))])


def trinket(rng: Random) -> Pixels:
    """RGBA: a die, a coin or a pawn."""
    image, mask = paint.mottled(rng, 40, 40, colour(rng), 80), np.zeros((40, 40, 3), np.uint8)
    for _ in range(rng.randint(0, 5)):
        cv2.circle(image, (rng.randint(8, 32), rng.randint(8, 32)), 3, paint.ink_on(rng, image), -1)
    paint.shape(rng, mask, 20, 20, 19, (255, 255, 255))
    cv2.circle(mask, (20, 20), 12, (255, 255, 255), -1)
    return np.dstack([image, mask[..., 0]])


def finger(rng: Random) -> Pixels:
    """RGBA, long and narrow; now and then a pen or a cable instead."""
    tone = rng.uniform(0.35, 1)
    skin = (int(240 * tone), int(185 * tone), int(155 * tone)) if rng.random() < 0.7 else colour(rng)
    return np.dstack([paint.mottled(rng, 30, 120, skin, 30), paint.rounded(30, 120, 14)])
