"""What else is in the picture: the board, the discard piles, another player's holders and the table."""

from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.dataset.camera import Sheet
from companion.dataset.cards import COLOURS, DARK, PAPER, small_photo
from companion.dataset.design import Design
from companion.dataset.furniture import Holder, Place, card_sheet, pile, stand, wood
from companion.dataset.lettering import letter
from companion.dataset.pen import WHITE, Pen, mix, rgb
from companion.dataset.sample import park_cards
from PIL import Image, ImageDraw, ImageOps

from companion.ten_days.cards import CARDS, DAYS
from companion.vision.arrays import Floats, Pixels

_DETAIL = 2.2  # pixels of board to a millimetre
_MAP_DEPTH = 230  # millimetres of map behind the strip; no photo shows more
_WOODS = ("#c39662", "#6b452a", "#dcc49a", "#3a2c26")
_CLOTHS = ("#e8e4dc", "#2c5a3c", "#8c2f2f", "#33405c")


def board(place: Place, design: Design, labels: bool, random: Random) -> tuple[Sheet, list[Place]]:
    """A board whose strip is centred on `place`, and the places of the strip's ten slots."""
    pitch = design.size[0] + random.choice((0.5, 3, 6))
    width, strip = DAYS * pitch + 30, design.size[1] + 34
    image = Image.new("RGB", (int(width * _DETAIL), int((_MAP_DEPTH + strip) * _DETAIL)), rgb("#24404a"))
    pen = Pen(ImageDraw.Draw(image), (0, 0), (_DETAIL, _DETAIL))
    spots = [
        (x + random.uniform(-22, 22), y + random.uniform(-12, 12))
        for x in np.linspace(45, width - 45, 8)
        for y in np.linspace(30, _MAP_DEPTH - 26, 4)
    ]
    cells = cv2.Subdiv2D((0, 0, int(width), _MAP_DEPTH))
    cells.insert(spots)
    parks = random.sample(list(park_cards().values()), len(spots))
    for park, cell in zip(parks, cells.getVoronoiFacetList([])[0], strict=True):
        outline = [pen.pixel((float(x), float(y))) for x, y in cell]
        pen.draw.polygon(outline, mix(COLOURS[park.colour], WHITE, 0.3))
        pen.draw.line([*outline, outline[0]], PAPER, 3)
    for park, (x, y) in zip(parks, spots, strict=True):
        pen.disc(PAPER, x, y - 12, 3)
        name = park.name.upper() if design.capitals else park.name
        letter(
            image, name, pen.pixels((x - 25, y - 6, x + 25, y + 7)), design.font, DARK, tallest=0.4, wrap=True
        )
    pen.box(rgb("#24404a"), (0, _MAP_DEPTH, width, _MAP_DEPTH + strip))
    slots = []
    for day in range(DAYS):
        x, top = 15 + (day + 0.5) * pitch, _MAP_DEPTH + 12
        half = design.size[0] / 2
        pen.box(rgb("#4d6c74"), (x - half, top, x + half, top + design.size[1]), 3)
        if labels:
            box = (x - 20, top + design.size[1] + 8, x + 20, top + design.size[1] + 14)
            letter(image, f"DAY {day + 1}", pen.pixels(box), design.small_font, PAPER)
        slot_x, slot_y, _ = place.put([(x - width / 2, 5, 0)])[0]
        slots.append(Place(slot_x, slot_y, place.turn))
    corners = place.put(Place(0, _MAP_DEPTH / 2).flat(width, _MAP_DEPTH + strip))
    return Sheet(corners, lambda _: image), slots


def lay(
    cards: tuple[str, ...], slots: list[Place], design: Design, random: Random
) -> tuple[list[Sheet], list[Floats]]:
    """Cards put down by hand, one on each slot: their sheets and their corners."""
    corners = [
        Place(
            slot.x + random.gauss(0, 0.7), slot.y + random.gauss(0, 1.5), slot.turn + random.gauss(0, 1.5)
        ).flat(*design.size)
        for slot in slots
    ]
    return [card_sheet(card, outline, design) for card, outline in zip(cards, corners, strict=True)], corners


def discards(y: float, design: Design, random: Random, noise: np.random.Generator) -> list[Sheet]:
    """The draw pile, and three face-up piles beside it."""
    left, turn = random.uniform(-260, 0), random.choice((0, 0, 0, 180))
    return [
        sheet
        for index, card in enumerate([None, *random.sample(CARDS, 3)])
        for sheet in pile(
            card, Place(left + index * (design.size[0] + 22), y, turn + random.gauss(0, 6)), design, noise
        )
    ]


def rival(
    y: float, holder: Holder, design: Design, random: Random, noise: np.random.Generator
) -> list[Sheet]:
    """Another player's holder, which shows the backs of their cards."""
    place = Place(random.uniform(-170, 170), y, random.uniform(-14, 14))
    # From behind, the holder's back hides more of the cards, and they do not lean away.
    behind = Holder(holder.colour, lip=0.4, lean=-4, gap=holder.gap, label="")
    return stand([None] * 5, 1, place, behind, design, noise)[0]


def table(photos: list[Path], random: Random, noise: np.random.Generator) -> Pixels:
    if photos and random.random() < 0.7:
        return np.asarray(
            ImageOps.fit(small_photo(random.choice(photos)), (512, 512), Image.Resampling.BILINEAR)
        )
    if random.random() < 0.6:
        return wood(rgb(random.choice(_WOODS)), noise)
    stripes = (np.arange(512) // random.choice((8, 16, 32)) % 2).astype(np.float32)
    checks = ((stripes[:, None] + stripes) * random.choice((0.02, 0.15, 0.35)))[..., None]
    cloth: Pixels = (np.array(rgb(random.choice(_CLOTHS))) * (1 - checks) + 235 * checks).astype(np.uint8)
    return cloth
