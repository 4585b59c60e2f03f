"""Painting a board, but for its names: land, sea, lines, sketches, the title, the piles and the strip."""

from random import Random

import cv2
import numpy as np
from companion.training.boards.land import DETAIL, NAMES, SEA, SIZE, STRIP, Truth
from companion.training.boards.style import BLACK, WHITE, Style, lightness
from companion.training.scenes import paint
from PIL import Image, ImageDraw, ImageFont

from companion.readers.board.regions import edges, grown
from companion.ten_days.cards import DAYS
from companion.vision.arrays import Floats, Pixels

CAPTIONS = {"PACIFIC\nOCEAN": (65, 400), "ATLANTIC\nOCEAN": (1030, 410), "Gulf of Mexico": (700, 590)}


def ink_on(ground: paint.Colour) -> paint.Colour:
    return BLACK if lightness(ground) > 125 else WHITE


def paint_ground(truth: Truth, style: Style, random: Random) -> Pixels:
    inks = [*(style.palette[truth.colours[park]] for park in NAMES), style.sea, style.abroad or style.sea]
    land = truth.regions < SEA
    table = np.zeros((1, 256, 3), np.uint8)
    table[0, : len(inks)] = inks
    picture: Pixels = cv2.LUT(cv2.cvtColor(truth.regions, cv2.COLOR_GRAY2RGB), table)
    boundaries = edges(np.minimum(truth.regions, SEA))
    shade = cv2.cvtColor(_shade(style, land, boundaries, random), cv2.COLOR_GRAY2RGB)
    picture = cv2.multiply(picture, shade, scale=1 / 200)
    if style.scenery:
        with Image.open(style.scenery) as scene:
            shown = np.asarray(scene.convert("RGB").resize(land.shape[::-1]))
        strength = random.uniform(0.05, 0.2)
        cv2.copyTo(cv2.addWeighted(picture, 1 - strength, shown, strength, 0), land.view(np.uint8), picture)
    for _ in range(style.sketches):
        _sketch(picture, random)
    if style.line != "no":
        picture[_lines(boundaries, style)] = style.line_ink
    if random.random() < 0.4:  # where it folds
        fold = slice(picture.shape[1] // 2 - 1, picture.shape[1] // 2 + 1)
        picture[:, fold] = picture[:, fold] // 2
    return picture


def _shade(style: Style, land: Pixels, boundaries: Pixels, random: Random) -> Pixels:
    """200 leaves a colour as it is."""
    height, width = land.shape

    def wave(cells: int, reach: float) -> Pixels:
        return cv2.convertScaleAbs(
            paint.noise(random, width, height, cells), alpha=reach / 128, beta=200 - reach
        )

    if style.texture == "paper":
        return cv2.addWeighted(wave(500, 18), 0.5, wave(14, 14), 0.5, 0)
    if style.texture == "relief":
        return cv2.addWeighted(wave(130, 26), 0.5, wave(40, 22), 0.5, 0)
    if style.texture == "vignette":
        depth = cv2.distanceTransform((~boundaries).view(np.uint8), cv2.DIST_L2, 3)
        return np.asarray(200 - 26 * np.exp(-depth / (6 * DETAIL)), np.uint8)
    shade = np.full(land.shape, 200, np.uint8)
    if style.texture == "stripes":
        shade[
            ((np.arange(height, dtype=np.int16)[:, None] + np.arange(width, dtype=np.int16)) % 22 < 4) & land
        ] = 184
    elif style.texture == "contours":
        shade[edges(paint.noise(random, width, height, 12) // 24)] = 160
    elif style.texture == "speckle":
        shade[paint.noise(random, width, height, 600) > 238] = 168
    return shade


def _lines(boundaries: Pixels, style: Style) -> Pixels:
    reach = max(1, round(style.line_width * DETAIL / 2))
    if style.line == "double":
        return np.asarray(grown(boundaries, reach + 2) & ~grown(boundaries, reach))
    if style.line in ("dashed", "dotted"):
        period, drawn = (22, 11) if style.line == "dashed" else (4 * reach + 4, 2)
        kept = np.zeros_like(boundaries)
        ys, xs = np.nonzero(boundaries)
        wide = cv2.blur(boundaries.astype(np.float32), (9, 1))[ys, xs] > 0.3
        on = np.where(wide, xs, ys) % period < drawn
        kept[ys[on], xs[on]] = True
        boundaries = kept
    return grown(boundaries, reach)


def _sketch(picture: Pixels, random: Random) -> None:
    """A tree, a mountain or a pond."""
    at = np.array([random.uniform(60, 1050), random.uniform(40, 780)]) * DETAIL
    size, kind = random.uniform(4, 10) * DETAIL, random.randrange(3)
    shape: Floats = np.array(
        [[-0.6, 1], [0, -1], [0.6, 1]]
        if kind == 0
        else [[-1.4, 0.7], [-0.4, -0.8], [0.1, 0], [0.5, -0.4], [1.4, 0.7]]
    )
    outline = [(at + size * shape).astype(np.int32)]
    if kind == 0:
        cv2.fillPoly(picture, outline, (38, 84, 52), cv2.LINE_AA)
    elif kind == 1:
        cv2.polylines(picture, outline, False, (84, 70, 60), 2, cv2.LINE_AA)
    else:
        cv2.ellipse(
            picture, at.astype(int).tolist(), (int(size), int(size / 2)), 0, 0, 360, (110, 170, 210), -1
        )


def furnish(image: Image.Image, truth: Truth, style: Style, random: Random) -> list[Floats]:
    """Draws all that is not the map. Gives the boxes that names must keep out of."""
    draw, taken, ink = ImageDraw.Draw(image), [], ink_on(style.sea)

    def write(text: str, x: float, y: float, size: float, fill: paint.Colour) -> None:
        font = ImageFont.truetype(style.face, size * DETAIL)
        draw.text((x * DETAIL, y * DETAIL), text, fill, font, "mm", align="center")
        taken.append(np.array(draw.textbbox((x * DETAIL, y * DETAIL), text, font, "mm")))

    def space(left: float, top: float, wide: float, tall: float, text: str, fill: paint.Colour) -> None:
        box = np.array([left, top, left + wide, top + tall]) * DETAIL
        draw.rounded_rectangle(box.tolist(), 12, outline=fill, width=4)
        write(text, left + wide / 2, top + tall / 2, 12, fill)
        taken.append(box)

    write("10 DAYS IN THE NATIONAL PARKS", 700, 30, 22, ink_on(style.abroad or style.sea))
    for text, (x, y) in CAPTIONS.items():
        write(text, x, y, 12, ink)
    framed = random.random() < 0.6
    for title, frame in truth.frames.items():
        if framed:
            draw.rectangle(frame.tolist(), outline=ink, width=3)
        if framed and title not in NAMES:
            write(title.upper(), frame[0] / DETAIL + 40, frame[3] / DETAIL - 12, 12, ink)
    for index, text in enumerate(("DRAW", "DISCARD", "DISCARD", "DISCARD")):
        space(630 + 77 * index, 705, 72, 105, text, ink)
    draw.rectangle((0, STRIP * DETAIL, image.width, image.height), style.strip)
    for day in range(DAYS):
        space(22 + 108.5 * day, STRIP + 10, 98, SIZE[1] - STRIP - 26, f"DAY {day + 1}", ink_on(style.strip))
    if random.random() < 0.5:
        draw.rectangle((0, 0, image.width, image.height), outline=style.strip, width=int(8 * DETAIL))
    return taken
