"""What cards lie on and among: tables, cloths, mats, a board, and things that are not cards."""

from itertools import pairwise
from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint
from companion.training.scenes.canvas import Canvas, wrapped
from companion.training.scenes.decks import Picture
from companion.training.scenes.lettering import Style
from companion.training.scenes.material import Material
from companion.training.scenes.paint import Colour, colour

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


def board(
    rng: Random, material: Material, *, spaces: bool = False, detail: float = 1, ground: Colour | None = None
) -> Picture:
    """A map of named territories, with a strip along its foot that may show empty `spaces` for cards."""
    width, height = int(480 * detail), int(300 * detail)
    canvas = Canvas(paint.mottled(rng, width, height, colour(rng), 30))
    cells = cv2.Subdiv2D((-2, -2, width + 4, height + 4))
    step, stray = int(rng.randint(32, 75) * detail), rng.uniform(0.15, 0.49)
    seats = [
        (x, y)
        for x in range(step // 2, width - step // 2, step)
        for y in range(step // 2, height - step // 2, step)
    ]
    cells.insert(
        [(x + rng.uniform(-stray, stray) * step, y + rng.uniform(-stray, stray) * step) for x, y in seats]
    )
    palette, line = [colour(rng) for _ in range(5)], colour(rng, rng.choice(["white", "black"]))
    facets, middles = cells.getVoronoiFacetList([])
    for facet in facets:
        outline = [np.clip(facet, -9000, 9000).astype(np.int32)]
        cv2.fillPoly(canvas.pixels, outline, rng.choice(palette))
        cv2.polylines(canvas.pixels, outline, True, line, round(detail), cv2.LINE_AA)
    style, cap = Style.drawn(rng, material.typefaces), rng.uniform(2, 4.5) * detail
    for x, y in np.array(middles) / (width, height):
        label, name = canvas.part((x - 0.04, y - 0.03, x + 0.04, y + 0.03)), material.words.title(rng)
        label.write(
            rng, wrapped(name, label.size, cap, 2), style, paint.ink_on(rng, label.pixels), tallest=cap
        )
    ground, strip = ground or colour(rng), canvas.part((0, 0.72, 1, 1))
    strip.cover(paint.flat(*strip.size, ground))
    if spaces:
        fill, rim = paint.near(rng, ground, 30), paint.near(rng, ground, 110)
        for slot in range(10):
            left, top = int(width * (slot + 0.1) / 10), int(height * 0.75)
            for colours, thickness in ((fill, -1), (rim, round(detail))):
                corner = (left + int(width * 0.082), int(height * 0.93))
                cv2.rectangle(canvas.pixels, (left, top), corner, colours, thickness)
        day_labels(rng, material, canvas.part((0, 0.93, 1, 0.99)), range(1, 11))
    return Picture(canvas.pixels, canvas.lines)


def day_labels(rng: Random, material: Material, lip: Canvas, days: range, *, moulded: bool = False) -> None:
    """Moulded ones are raised in plastic: no ink, only a light edge and a dark one."""
    style, form = Style.drawn(rng, material.typefaces), rng.choice(["Day {}"] * 5 + ["{}"])
    marks = Canvas(np.zeros_like(lip.pixels), lip.lines, lip.origin) if moulded else lip
    ink, tallest = (255, 255, 255) if moulded else paint.ink_on(rng, lip.pixels), rng.uniform(0.22, 0.5)
    for slot, day in enumerate(days):
        spot = marks.part(((slot + 0.15) / len(days), 0, (slot + 0.85) / len(days), 1))
        spot.write(rng, [form.format(day)], style, ink, tallest=tallest * lip.size[1])
    if moulded:
        relief = marks.pixels.astype(np.float32) - np.roll(marks.pixels, (1, 1), (0, 1))
        lip.pixels[:] = np.clip(lip.pixels + relief * rng.uniform(0.1, 0.35), 0, 255)


def printed_space(rng: Random, material: Material, width: int, height: int) -> Picture:
    """RGBA: a card's place as a mat prints it: a line, a tint or a plain patch."""
    ink = colour(rng, rng.choice(["white", "white", "black", "pale", None]))
    line, radius = rng.randint(1, 1 + width // 22), rng.randint(0, width // 8)
    mask = paint.rounded(width, height, radius)
    inside = np.pad(paint.rounded(width - 2 * line, height - 2 * line, max(0, radius - line)), line)
    if rng.random() < 0.2:  # dashes
        mask[np.indices(mask.shape).sum(0) % 14 < 5] = 0
    marks = Canvas(paint.flat(width, height, (0, 0, 0)))
    if rng.random() < 0.4:
        paint.figure(rng, material, marks.pixels, (rng.randint(60, 200),) * 3)
    if rng.random() < 0.65:
        top, text = (
            rng.uniform(0.1, 0.7),
            rng.choice([f"Day {rng.randint(1, 10)}", material.words.title(rng)]),
        )
        style = Style.drawn(rng, material.typefaces)
        marks.part((0.12, top, 0.88, top + 0.2)).write(rng, [text], style, (255, 255, 255))
    tint = rng.choice([0, 0, rng.randint(15, 70), rng.randint(50, 130), rng.randint(110, 255)])
    opacity = np.where(inside > 127, np.maximum(tint, marks.pixels[..., 0]), mask * rng.random() ** 0.3)
    return Picture(np.dstack([paint.flat(width, height, ink), opacity.astype(np.uint8)]), marks.lines)


def clutter(rng: Random, material: Material, detail: float = 1) -> Picture:
    """RGBA: a sheet of rules, a box lid, a player's board, a keyboard or a dark slab."""
    width, height = (int(rng.randint(120, 240) * detail) for _ in "xy")
    kind, words = rng.random(), material.words
    style = Style.drawn(rng, material.typefaces, title=kind >= 0.2)
    if kind < 0.2:
        canvas = Canvas(paint.flat(width, height, colour(rng, "white")))
        text = [words.sentence(rng, 40) for _ in range(rng.randint(5, 14))]
        canvas.part((0.08, 0.05, 0.92, 0.95)).write(rng, text, style, colour(rng, "black"), at=0, leading=1.9)
    elif kind < 0.4:
        canvas = _player_board(rng, material, 2 * width, int(width * rng.uniform(0.6, 1)), style)
    elif kind < 0.8:
        canvas = Canvas(paint.picture(rng, material, width, height))
        for _ in range(rng.choice([0, 3, 6, 10])):
            left, top = rng.uniform(0, 0.8), rng.uniform(0.25, 0.85)
            panel = canvas.part((left, top, left + rng.uniform(0.1, 0.4), top + rng.uniform(0.08, 0.3)))
            panel.cover(paint.mottled(rng, *panel.size, colour(rng)), paint.rounded(*panel.size, 3))
            for x in np.linspace(0, panel.size[0], rng.randint(3, 6))[1:-1]:
                paint.icon(rng, material, panel.pixels, x, panel.size[1] / 2, 7 * detail)
        heading = canvas.part((0.1, 0.03, 0.9, rng.uniform(0.1, 0.25)))
        heading.write(rng, [words.title(rng)], style, paint.ink_on(rng, heading.pixels), halo=True)
    else:
        base = colour(rng, rng.choice(["black", "muted", "white"]))
        canvas = Canvas(paint.mottled(rng, width, height, base, 30))
        if kind < 0.88:
            keys = (np.arange(height)[:, None] / detail % 14 > 3) & (np.arange(width) / detail % 14 > 3)
            canvas.pixels[keys] = colour(rng, "black")
    return Picture(np.dstack([canvas.pixels, paint.rounded(*canvas.size, rng.randint(0, 8))]), canvas.lines)


def _player_board(rng: Random, material: Material, width: int, height: int, style: Style) -> Canvas:
    """With framed panels of headings, rules and icons, which are as large as cards but of unequal widths."""
    canvas = Canvas(paint.recolour(rng, table(rng, material, width, height)))
    top, foot, fill, rim = rng.uniform(0.08, 0.25), rng.uniform(0.7, 0.95), colour(rng), colour(rng)
    cuts = np.cumsum([0, *(rng.uniform(0.5, 1.5) for _ in range(rng.randint(3, 5)))])
    for left, right in pairwise(0.04 + 0.92 * cuts / cuts[-1]):
        panel = canvas.part((left + 0.008, top, right - 0.008, foot))
        panel.cover(paint.mottled(rng, *panel.size, paint.near(rng, fill, 30), 25))
        cv2.rectangle(panel.pixels, (0, 0), np.subtract(panel.size, 1).tolist(), rim, 2)
        ink = paint.ink_on(rng, panel.pixels)
        panel.part((0.15, 0.03, 0.85, 0.16)).write(rng, [material.words.title(rng)], style, ink)
        rules = [material.words.sentence(rng, 14) for _ in range(rng.randint(2, 5))]
        panel.part((0.3, 0.2, 0.95, 0.95)).write(rng, rules, style, ink, at=0, leading=2.4)
        for y in np.linspace(0.3, 0.85, rng.randint(0, 4)) * panel.size[1]:
            paint.icon(rng, material, panel.pixels, 0.15 * panel.size[0], y, 0.06 * panel.size[1])
    return canvas


def trinket(rng: Random, material: Material | None = None) -> Pixels:
    """RGBA: a die, a coin or a pawn."""
    image, mask = paint.mottled(rng, 40, 40, colour(rng), 80), np.zeros((40, 40, 3), np.uint8)
    if material and material.icons and rng.random() < 0.5:
        cutout = cv2.resize(rng.choice(material.icons), (40, 40), interpolation=cv2.INTER_AREA)
        return rng.choice([cutout, np.dstack([image, cutout[..., 3]])])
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
