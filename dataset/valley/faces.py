"""Drawing a Death Valley card. Lengths are fractions of its width or height."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.dataset.lettering import FONTS, letter
from companion.dataset.pen import BLACK, WHITE, Colour, Pen, mix, rgb
from companion.dataset.sample import ParkCard
from companion.dataset.scenery import poster
from companion.dataset.valley import ValleyCard
from companion.dataset.valley.icons import silhouette
from PIL import Image, ImageDraw, ImageFont

SIZE = (88, 62.5)  # millimetres
COUNTS = {"animal": 3, "flood": 4, "terrain": 5, "heat": 6}
COLOURS = {
    "heat": rgb("#ec8238"),
    "terrain": rgb("#8a5cac"),
    "flood": rgb("#4a96d8"),
    "animal": rgb("#b42550"),
    "star": rgb("#fdd23c"),
    "skull": rgb("#b01c3a"),
}


@dataclass(frozen=True)
class Style:
    """How a deck is printed. The defaults are the sample deck's."""

    title_font: Path = FONTS / "AlfaSlabOne-Regular.ttf"
    text_font: Path = FONTS / "Jost-SemiBold.ttf"
    colours: Mapping[str, Colour] = field(default_factory=lambda: COLOURS)
    cream: Colour = (242, 232, 210)
    ink: Colour = (44, 22, 26)
    tints: tuple[float, float] = (0.25, 0.6)
    """How much white is mixed into the hazard's colour, for the band and for the panel."""
    artist: int = 0
    """Seeds the icons' shapes."""
    inline: str = "colour"
    """Icons in a sentence: `colour`, `ink`, or `outlined` in white."""
    text_size: float = 0.036
    icon_size: float = 1.1
    """In a sentence, as a multiple of `text_size`."""
    star_size: float = 0.11
    outline: float = 0.006
    centred: bool = True
    shift: tuple[float, float, float, float] = (0, 0, 0, 0)
    """From their usual places: the stars' x and y, the band's y, and the tab's size."""
    label: str = "SAMPLE"


def face(card: ValleyCard, width: int, style: Style, art: Image.Image | None = None) -> Image.Image:
    size = (width, round(width * SIZE[1] / SIZE[0]))
    light, *layers = card.scenery.split()
    image = art.resize(size) if art else poster(ParkCard(card.name, "", "", light, tuple(layers)), size)
    pen, colour = Pen.over(image), style.colours[card.hazard]
    star_x, star_y, band, tab = np.add(style.shift, (0.26, 0.13, 0.75, 0))
    pen.box(style.cream, (0, 0, 0.17 + tab, 0.33 + tab))
    _stamp(image, card.hazard, pen.pixel((0.085, 0.115)), 0.115 * width, colour, style)
    count = str(COUNTS[card.hazard])
    letter(image, count, pen.pixels((0.02, 0.225, 0.15, 0.3)), style.text_font, style.ink)
    for slot, kind in enumerate(["star"] * card.stars + ["skull"] * card.skulls):
        centre = pen.pixel((star_x + 0.13 * slot, star_y))
        _stamp(image, kind, centre, style.star_size * width, style.colours[kind], style, style.outline)
    pen.box(mix(colour, WHITE, style.tints[0]), (0, band, 0.76, band + 0.1))
    pen.box(mix(colour, WHITE, style.tints[1]), (0, band + 0.1, 0.76, 1))
    title = pen.pixels((0.03, band + 0.022, 0.72, band + 0.078))
    letter(image, card.name.upper(), title, style.title_font, style.ink, align=0.5 * style.centred)
    _ability(image, card, (band + 1.1) / 2, style)
    pen.box(style.cream, (0.75, 0.69, 1, 1))
    small = _font(style.text_font, 0.023 * width)
    for row, line in enumerate(textwrap.wrap(card.trivia, 17)[:6]):
        pen.draw.text(pen.pixel((0.77, 0.715 + 0.044 * row)), line, mix(style.ink, style.cream, 0.2), small)
    if style.label:
        letter(image, style.label, pen.pixels((0.02, 0.69, 0.2, 0.725)), style.text_font, WHITE, halo=BLACK)
    return _rounded(image)


def back(width: int, style: Style) -> Image.Image:
    size = (width, round(width * SIZE[1] / SIZE[0]))
    image = poster(ParkCard(str(style.artist), "", "", "dusk", ("peaks", "mesas", "dunes")), size)
    words = f"{style.label} VALLEY" if style.label else "DEATH VALLEY"
    letter(image, words, Pen.over(image).pixels((0.12, 0.3, 0.88, 0.55)), style.title_font, style.cream)
    return _rounded(image)


def _ability(image: Image.Image, card: ValleyCard, middle: float, style: Style) -> None:
    text, width, left = card.ability.removeprefix("[ongoing] "), image.width, 0.025
    if text != card.ability:
        shade = mix(style.colours[card.hazard], BLACK, 0.45)
        _stamp(image, "ongoing", (0.052 * width, middle * image.height), 0.056 * width, shade, style)
        left = 0.1
    room, size, words = (0.735 - left) * width, style.text_size * width, text.split()

    def length(line: str) -> float:
        font = _font(style.text_font, size)
        return sum(size * style.icon_size if p[0] == "[" else font.getlength(p) for p in _pieces(line))

    lines = [text]
    if length(text) > room:
        breaks = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
        lines = min(breaks, key=lambda pair: max(map(length, pair)))
        size *= min(1, room / max(map(length, lines)))
    draw, font = ImageDraw.Draw(image), _font(style.text_font, size)
    for row, line in enumerate(lines):
        x = left * width + (room - length(line)) / 2 * style.centred
        y = middle * image.height + (row - (len(lines) - 1) / 2) * size * 1.2
        for piece in _pieces(line):
            if piece[0] == "[":
                kind, side = piece[1:-1], size * style.icon_size
                colour = style.ink if style.inline == "ink" else style.colours[kind]
                rim = 0.003 * (style.inline == "outlined")
                _stamp(image, kind, (x + side / 2, y), side * 0.95, colour, style, rim)
            else:
                draw.text((x, y + 0.3 * size), piece, style.ink, font, "ls")
            x += length(piece)


def _pieces(line: str) -> list[str]:
    return [piece for piece in re.split(r"(\[\w+\])", line) if piece]


def _stamp(
    image: Image.Image,
    kind: str,
    centre: tuple[float, float],
    side: float,
    colour: Colour,
    style: Style,
    outline: float = 0,
) -> None:
    mask = np.pad(np.asarray(silhouette(kind, Random(f"{kind}{style.artist}"), 128)), 32)
    layers = [(colour, mask)]
    if outline:
        reach = 2 * round(128 * outline * image.width / side) + 1
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach))
        layers.insert(0, (WHITE, cv2.dilate(mask, disc)))
    whole = round(side * 1.5)
    corner = round(centre[0] - whole / 2), round(centre[1] - whole / 2)
    for paint, layer in layers:
        image.paste(paint, corner, Image.fromarray(layer).resize((whole, whole), Image.Resampling.BOX))


def _font(path: Path, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, max(4, size), layout_engine=ImageFont.Layout.BASIC)


def _rounded(image: Image.Image) -> Image.Image:
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *image.size), 0.03 * image.width, fill=255)
    image.putalpha(mask)
    return image
