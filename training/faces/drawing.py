"""An invented Death Valley face. Each has a layout, icons, typefaces, colours and art of its own."""

from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np
from companion.training.faces import wording
from companion.training.faces.printing import Line, Stamp, dab, hued, ink_on, own_colour
from companion.training.scenes import paint
from companion.training.scenes.lettering import CAP, Style
from companion.training.scenes.material import Material
from companion.training.scenes.paint import Colour

from companion.death_valley import Hazard
from companion.readers.tableau.face.network import HAZARDS
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import UNIT, rectangle

WIDE, TALL = 200, 142


@dataclass
class Face:
    """Places are in its own pixels."""

    pixels: Pixels
    hazard: Floats
    """A share for each of `HAZARDS`: the tab's signs and the panel's colour now and then disagree."""
    icon: tuple[float, float] = (0, 0)
    marks: list[str] = field(default_factory=list)
    """Its stars and skulls."""
    slots: list[tuple[float, float]] = field(default_factory=list)
    """The middle of each of those, and then of where the next would be."""
    mark_side: float = 0
    ongoing: tuple[float, float] | None = None
    band: Quad = field(default_factory=lambda: UNIT)
    """As long as the name's band, and as high as its capitals."""


def draw_face(rng: Random, material: Material, *, foot: bool = True) -> Face:
    hazard = rng.choice(HAZARDS)
    coloured = rng.choice(HAZARDS) if rng.random() < 0.04 else hazard
    shares = np.array([0.65 * (each is hazard) + 0.35 * (each is coloured) for each in HAZARDS])
    face = Face(_art(rng, material), shares)
    cream = hued(rng, rng.choice(["star", "star", "heat"]), (0, 0.24), (0.84, 1))
    mirrored = rng.random() < 0.05
    tab = _tab(rng, material, face, hazard, coloured, cream, mirrored)
    _marks(rng, face, tab, mirrored)
    if foot:
        _foot(rng, material, face, coloured, cream, mirrored)
    if rng.random() < 0.08:
        rim = paint.colour(rng, rng.choice(["white", "black"]))
        cv2.rectangle(face.pixels, (0, 0), (WIDE - 1, TALL - 1), rim, rng.randint(1, 4))
    return face


def draw_clutter(rng: Random, table: Pixels, margin: int) -> None:
    """Things that lie on a card or are drawn over it. What they hide teaches the model to doubt."""
    for _ in range(rng.choice([0] * 8 + [1, 2])):
        x, y = margin + rng.randrange(WIDE), margin + round(TALL * rng.random() ** 2)
        fill, thick = paint.colour(rng), rng.randint(1, 7)
        if rng.random() < 0.35:
            cv2.line(
                table,
                (x, y),
                (rng.randrange(table.shape[1]), rng.randrange(len(table))),
                fill,
                thick,
                cv2.LINE_AA,
            )
        else:
            radius, width = rng.choice([(rng.randint(5, 20), -1), (rng.randint(15, 50), thick)])
            cv2.circle(table, (x, y), radius, fill, width, cv2.LINE_AA)


def _art(rng: Random, material: Material) -> Pixels:
    """A picture, often painted over, and often in the stars' or the skulls' own colour."""
    art = paint.picture(rng, material, WIDE, TALL, scenic=rng.random() < 0.8)
    like = rng.choice(["star", "star", "skull", "heat", "?", "?"])
    if rng.random() < 0.45:
        sky = np.array(
            [[rng.choice([own_colour(rng, like)] * 2 + [paint.colour(rng, "pale")])], [paint.colour(rng)]],
            np.uint8,
        )
        share = rng.choice([1, rng.uniform(0.4, 1)])
        art = cv2.addWeighted(cv2.resize(sky, (WIDE, TALL)), share, art, 1 - share, 0)
    elif rng.random() < 0.15:
        art[:] = paint.colour(rng)
    if rng.random() < 0.25:  # a sun, a moon or a cloud, as large as a star or larger
        middle = rng.randrange(WIDE), rng.randrange(TALL // 3)
        fill = rng.choice([paint.colour(rng, "white"), own_colour(rng, "star"), paint.colour(rng, "pale")])
        cv2.circle(art, middle, rng.randint(8, 24), fill, -1, cv2.LINE_AA)
    for _ in range(rng.choice([0, 0, 6, 16, 32])):
        fill = rng.choice(
            [own_colour(rng, like), paint.colour(rng), paint.colour(rng, rng.choice(["pale", "white"]))]
        )
        _daub(rng, art, rng.randrange(WIDE), int(0.75 * TALL * rng.random() ** 1.7), fill, 22)
    return art


def _daub(rng: Random, art: Pixels, x: int, y: int, fill: Colour, largest: int) -> None:
    """An oval of at most that radius, a triangle or a stroke."""
    kind = rng.random()
    if kind < 0.35:
        across = rng.randint(2, largest)
        axes = across, rng.choice([across, rng.randint(2, 12)])
        cv2.ellipse(art, (x, y), axes, rng.gauss(0, 20), 0, 360, fill, -1, cv2.LINE_AA)
        return
    reach = rng.uniform(0.35, 2.3) * largest
    points = np.array([(rng.gauss(x, reach), rng.gauss(y, reach / 2)) for _ in range(3)], np.int32)
    if kind < 0.7:
        cv2.fillPoly(art, [points], fill, cv2.LINE_AA)
    else:
        cv2.polylines(art, [points[:2]], False, fill, rng.randint(1, 9), cv2.LINE_AA)


def _tab(
    rng: Random,
    material: Material,
    face: Face,
    hazard: Hazard,
    coloured: Hazard,
    cream: Colour,
    mirrored: bool,
) -> float:
    """Gives its width, with any inset."""
    wide = rng.triangular(0.12, 0.24, 0.17) * WIDE
    tall, inset = wide * rng.uniform(1.15, 1.7), rng.choice([0, 0, 0, rng.uniform(0, 7)])
    left, radius = WIDE - wide - inset if mirrored else inset, rng.choice([0, 0, 2, 6])
    dab(face.pixels, paint.rounded(round(wide), round(tall) + radius, radius), left, -radius, cream)
    side = min(wide * rng.uniform(0.5, 0.88), 0.6 * tall)
    face.icon = left + wide / 2 + rng.gauss(0, 0.7), max(side / 2 + 1, tall * rng.uniform(0.27, 0.38))
    ink = paint.colour(rng, rng.choice(["black", "dark"]))
    fill = own_colour(rng, coloured) if rng.random() < 0.93 else ink
    Stamp.of(rng, hazard, fill, rng.choice([None] * 6 + [ink, (250, 250, 250)])).press(
        face.pixels, *face.icon, side
    )
    if rng.random() < 0.95:
        count, cap = (
            Line.set(rng, _style(rng, material), [str(hazard.copies)], 0, ink),
            tall * rng.uniform(0.17, 0.29),
        )
        top = round(tall * rng.uniform(0.74, 0.82) - cap / 2)
        count.print(face.pixels, left + (wide - count.length * cap / CAP) / 2, top, cap, ink)
    return wide + inset


def _marks(rng: Random, face: Face, tab: float, mirrored: bool) -> None:
    stars, skulls = rng.choices(range(8), [5, 5, 5, 5, 4, 4, 1, 0.3])[0], 0
    if rng.random() < 0.42:
        # The rules put skulls where stars would be, so a card with both is rare, if there is one.
        stars, skulls = rng.choices(range(3), [18, 1, 1])[0], rng.choices(range(1, 5), [4, 4, 3, 1])[0]
    first = tab + rng.uniform(0, 8)
    step = min(rng.uniform(0.095, 0.165) * WIDE, (WIDE - first - 2) / max(1, stars + skulls))
    side = step * rng.uniform(0.65, 1.0)
    y, slope = side / 2 + rng.uniform(1.5, 14), rng.choice([0, 0, 0, rng.uniform(0, 0.06)])
    first += (rng.random() < 0.1) * rng.random() * (WIDE - first - step * (stars + skulls))
    kinds: list[str] = ["star"] * stars + ["skull"] * skulls
    rims = [(rng.randint(235, 255),) * 3] * 8 + [paint.colour(rng, "dark")]
    stamps = {
        kind: Stamp.of(rng, kind, own_colour(rng, kind), None if rng.random() < bare else rng.choice(rims))
        for kind, bare in (("star", 0.03), ("skull", 0.15))
    }
    for _ in range(rng.choice([0, 0, 0, 0, 1, 2])):  # art where the next one would be
        x = first + step * (len(kinds) + rng.gauss(0.6, 0.25))
        fill = own_colour(rng, rng.choice([*stamps, *stamps, "?"]))
        _daub(rng, face.pixels, round(WIDE - x if mirrored else x), round(rng.gauss(y, 3)), fill, 11)
    for slot in range(len(kinds) + 1):
        x = first + step * (slot + 0.5)
        face.slots.append((WIDE - x if mirrored else x, y + slope * step * slot))
    for kind, middle in zip(kinds, face.slots, strict=False):
        stamps[kind].press(face.pixels, *middle, side)
    face.marks, face.mark_side = kinds, side


def _foot(rng: Random, material: Material, face: Face, hazard: Hazard, cream: Colour, mirrored: bool) -> None:
    """The band with its name, the panel with its ability, and the note."""
    top = round(TALL * rng.triangular(0.62, 0.8, 0.75))
    split = top + round(min(TALL * rng.uniform(0.08, 0.135), (TALL - top) * 0.48))
    seed, wide = rng.random(), round(WIDE * (rng.triangular(0.64, 0.86, 0.75) if rng.random() < 0.95 else 1))
    band = hued(Random(seed), hazard, (0.25, 0.8), (0.6, 0.97))
    panel = hued(rng if rng.random() < 0.4 else Random(seed), hazard, (0.1, 0.65), (0.8, 1))
    left, lip = (WIDE - wide) * mirrored, rng.choice([0, 0, 1, 2, 3])
    face.pixels[top - lip :], face.pixels[top:split] = panel, band
    centred = rng.random() < 0.7
    cap = (split - top) * rng.uniform(0.42, 0.72)
    words = wording.name(rng, material.words)[: rng.choice([1, 2, 2, 2, 3])]
    style, ink = (
        _style(rng, material, rng.choice(["upper"] * 8 + ["small capitals", "as typed"])),
        ink_on(rng, band),
    )
    name = Line.set(rng, style, words, wide * 1.2 * CAP / cap, ink)
    cap, margin = min(cap, (wide - 10) * CAP / name.length), rng.uniform(3, 8)
    x = left + ((wide - name.length * cap / CAP) / 2 if centred else margin)
    y = round((top + split - cap) / 2 + rng.gauss(0, 0.4))
    name.print(face.pixels, x, y, cap, ink)
    face.band = rectangle(left, y, left + wide, y + cap)
    _ability(rng, material, face, (left + margin, split, left + wide - 2), panel, centred)
    if wide < WIDE:
        _note(rng, material, face, WIDE - wide, top, cream, mirrored)


def _ability(
    rng: Random, material: Material, face: Face, box: tuple[float, int, float], ground: Colour, centred: bool
) -> None:
    (left, top, right), ink = box, ink_on(rng, ground)
    middle = (top + TALL) / 2 + rng.gauss(-0.3, 0.7)
    if rng.random() < 0.3:
        side = min(rng.uniform(0.04, 0.085) * WIDE, 0.8 * (TALL - top))
        darker = ground[0] * 6 // 10, ground[1] * 6 // 10, ground[2] * 6 // 10
        fill = rng.choice([ink, paint.colour(rng, "dark"), paint.near(rng, darker, 20)])
        Stamp.of(rng, "ongoing", fill).press(face.pixels, left + side / 2, middle, side)
        face.ongoing = left + side / 2, middle
        left += side + rng.uniform(2, 6)
    count, leading = rng.choices(range(4), [3, 42, 47, 8])[0], rng.uniform(1.4, 2)
    cap = min(rng.uniform(0.022, 0.047) * TALL, (TALL - top - 3) / (leading * max(count - 1, 0) + 1.4))
    style, seed = _style(rng, material, rng.choice(["as typed"] * 9 + ["upper"])), rng.random()
    for row in range(count):
        room = (right - left) * rng.triangular(0.15 if row == count - 1 else 0.45, 1, 1) * CAP / cap
        line = Line.set(Random(seed), style, wording.ability(rng, material.words), room, ink)
        x = left + centred * (right - left - line.length * cap / CAP) / 2
        line.print(face.pixels, x, round(middle + cap * (leading * (row - (count - 1) / 2) - 0.55)), cap, ink)


def _note(
    rng: Random, material: Material, face: Face, wide: int, band: int, cream: Colour, mirrored: bool
) -> None:
    top, left = band - rng.uniform(-2, 18), 0 if mirrored else WIDE - wide
    lean, rise = (rng.choice([0, rng.gauss(0, 2.5)]) for _ in "xy")
    corners = [
        (left + lean, top + rise),
        (left + wide + 4, top - rise),
        (left + wide + 4, TALL),
        (left - lean, TALL),
    ]
    cv2.fillPoly(face.pixels, [np.array(corners, np.int32)], paint.near(rng, cream, 8), cv2.LINE_AA)
    cap, ink = rng.uniform(2, 3.8), paint.near(rng, (70, 60, 60), 40)
    mask = _style(rng, material).set(material.words.sentence(rng, 70))
    small = cv2.resize(mask, None, fx=cap / CAP, fy=cap / CAP, interpolation=cv2.INTER_AREA)
    for y in np.arange(top + 2, TALL - 2.5 * cap, cap * rng.uniform(1.5, 2.1))[: rng.randint(3, 8)]:
        row = np.roll(small, rng.randrange(99), axis=1)[:, : round((wide - 7) * rng.uniform(0.6, 1))]
        dab(face.pixels, row, left + 4, y, ink)


def _style(rng: Random, material: Material, case: str = "as typed") -> Style:
    return Style(rng.choice(material.typefaces), case, rng.choice([0, 0, rng.uniform(-0.5, 2)]))
