"""Printing the parks' names: in their territories where they fit, and in call-outs where they do not."""

import math
import textwrap
from random import Random

import numpy as np
from companion.training.boards.art import ink_on
from companion.training.boards.land import DETAIL, NAMES, SEA, STRIP, Truth
from companion.training.boards.style import BLACK, BROWN, CREAM, NAVY, WHITE, Style
from companion.training.scenes.paint import Colour
from PIL import Image, ImageDraw, ImageFont

from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats

SHORT = {"Mountains": "Mtns.", "Mountain": "Mtn.", "Mount ": "Mt. ", "Theodore": "T.", " of the Gunnison": ""}
MARK = 3.2 * DETAIL  # a marker's radius


def print_names(image: Image.Image, truth: Truth, style: Style, taken: list[Floats], random: Random) -> None:
    draw, marked = ImageDraw.Draw(image), style.marker != "no"
    head = 3.4 * MARK if style.marker == "pin" else MARK
    taken = [*taken, *(np.array([x - MARK, y - head, x + MARK, y + MARK]) for x, y in truth.seats.values())]
    sizes = np.bincount(truth.regions[::4, ::4].ravel())
    leader_ink = WHITE if style.dark and ink_on(style.sea) == WHITE else random.choice((BLACK, (150, 30, 30)))
    labels: list[tuple[Image.Image, list[int]]] = []
    for park in sorted(NAMES, key=lambda park: sizes[NAMES.index(park)]):
        seat, turn = truth.seats[park], random.uniform(-1, 1) * style.slant * (random.random() < 0.4)
        size = np.array(_label(park, style, BLACK, turn).size)
        own = len(taken) - len(labels) - len(NAMES) + NAMES.index(park)
        centre, called_out = _place(park, size, head, truth, marked, np.delete(taken, own, axis=0))
        under = int(truth.regions[int(centre[1]), int(centre[0])])
        ink = ink_on(style.sea) if under >= SEA else WHITE if style.dark else BLACK
        labels.append((_label(park, style, ink, turn), (centre - size / 2).astype(int).tolist()))
        taken.append(np.concatenate([centre - size / 2, centre + size / 2]))
        if called_out:
            _leader(draw, np.clip(seat, taken[-1][:2] - 2, taken[-1][2:] + 2), seat, style, leader_ink)
    for park, seat in truth.seats.items():
        _marker(draw, seat, style)
        if marked and PARKS[park].cards > 1:
            font = ImageFont.truetype(style.face, 5 * DETAIL)
            draw.text((seat[0] + 1.5 * MARK, seat[1]), "x2", WHITE if style.dark else BLACK, font, "lm")
    for label, (left, top) in labels:
        image.paste(label, (left, top), label)


def _place(
    park: str, size: Floats, head: float, truth: Truth, marked: bool, taken: Floats
) -> tuple[Floats, bool]:
    """The middle of the name, and whether it needs a leader."""
    seat, index = truth.seats[park], NAMES.index(park)

    def covered(centre: Floats) -> Floats | None:
        low, high = centre - size / 2, centre + size / 2
        if (
            low.min() < 12 * DETAIL
            or high[0] > truth.regions.shape[1] - 12 * DETAIL
            or high[1] > STRIP * DETAIL
        ):
            return None
        if ((taken[:, :2] < high + 3) & (taken[:, 2:] > low - 3)).all(axis=1).any():
            return None
        return truth.regions[int(low[1]) : int(high[1]) : 4, int(low[0]) : int(high[0]) : 4]

    wide, tall = size / 2 + 1.4 * MARK
    beside = [(0, tall), (0, MARK - tall - head), (wide + 2 * MARK, 0), (-wide, 0)]
    for offset in beside if marked else [(0, 0), (0, 12), (0, -12), (20, 0), (-20, 0)]:
        under = covered(seat + offset)
        if under is not None and (under == index).mean() > (0.4 if marked else 0.75):
            return seat + offset, False
    choices: list[tuple[float, int, Floats]] = []
    for reach in range(14, 170, 10):
        for angle in np.arange(0.2, 2 * math.pi, math.pi / 8):
            way = np.array([math.cos(angle), math.sin(angle)])
            centre = seat + way * (reach * DETAIL + (size / 2 / np.abs(way)).min())
            if (under := covered(centre)) is not None:
                choices.append((reach + 45 * (under < SEA).mean(), len(choices), centre))
    return min(choices)[2], True


def _label(park: str, style: Style, ink: Colour, turn: float) -> Image.Image:
    text = park.replace("ā", "a")
    for whole, short in SHORT.items() if style.abbreviated else ():
        text = text.replace(whole, short)
    text = textwrap.fill(text.upper() if style.capitals else text, 12, break_long_words=False)
    font = ImageFont.truetype(style.face, style.size * DETAIL * (0.88 if style.capitals else 1))
    box = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, font, spacing=2, align="center")
    pad = 7 if "plate" in style.backing else 3
    label = Image.new("RGBA", (int(box[2] - box[0]) + 2 * pad, int(box[3] - box[1]) + 2 * pad))
    draw, (x, y), other = ImageDraw.Draw(label), (pad - box[0], pad - box[1]), ink_on(ink)
    if "plate" in style.backing:
        plate, ink = (CREAM, BROWN) if style.backing == "plate" else (NAVY, WHITE)
        draw.rounded_rectangle((0, 0, label.width - 1, label.height - 1), 8, plate)
    if style.backing == "shadow":
        draw.text((x + 2, y + 2), text, other, font, spacing=2, align="center")
    halo = 2 * (style.backing == "halo")
    draw.text(
        (x, y), text, ink, font, spacing=2 - 2 * halo, align="center", stroke_width=halo, stroke_fill=other
    )
    return label.rotate(turn, Image.Resampling.BICUBIC, expand=True)


def _leader(draw: ImageDraw.ImageDraw, start: Floats, end: Floats, style: Style, ink: Colour) -> None:
    way, across = end - start, (end - start)[::-1] * (1, -1)
    points = [start, end]
    if style.leader == "elbow":
        points.insert(1, start + way * (0.4, 0))
    elif style.leader == "curved":
        points = [start + t * way + 0.5 * t * (1 - t) * across for t in np.linspace(0, 1, 16)]
    draw.line([tuple(point) for point in points], ink, 3)
    if style.leader == "dot-ended":
        draw.circle(tuple(end), 0.7 * MARK, ink)
    elif style.leader == "arrow" and style.marker == "no":
        barbs = [end - (14 * way + side * across) / np.linalg.norm(way) for side in (-6, 6)]
        draw.polygon([tuple(point) for point in (end, *barbs)], ink)


def _marker(draw: ImageDraw.ImageDraw, seat: Floats, style: Style) -> None:
    (x, y), ink = seat, WHITE if style.dark else BLACK
    if style.marker == "dot":
        draw.circle((x, y), 0.8 * MARK, ink)
    elif style.marker == "ringed":
        draw.circle((x, y), 1.1 * MARK, WHITE, BLACK, 3)
    elif style.marker == "ring":
        draw.circle((x, y), 1.1 * MARK, None, ink, 4)
    elif style.marker == "pin":
        draw.polygon([(x, y), (x - MARK, y - 1.8 * MARK), (x + MARK, y - 1.8 * MARK)], (170, 24, 30))
        draw.circle((x, y - 2.3 * MARK), 1.15 * MARK, (170, 24, 30))
        draw.circle((x, y - 2.3 * MARK), 0.5 * MARK, WHITE)
    elif style.marker != "no":
        radii = (1.5, 0.65) * 5 if style.marker == "star" else (1.3,) * 4
        turns = [(radius * MARK, 2 * math.pi * step / len(radii)) for step, radius in enumerate(radii)]
        draw.polygon([(x + r * math.sin(turn), y - r * math.cos(turn)) for r, turn in turns], ink)
