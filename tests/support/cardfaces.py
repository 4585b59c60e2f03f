"""Plain cards on a plain table, for testing the reader."""

from pathlib import Path

import companion.dataset
import cv2
import numpy as np
from companion.dataset.cards import face
from PIL import Image, ImageDraw, ImageFont

from companion.vision.photos.decoding import Photo

FONT = next((Path(companion.dataset.__file__).parent / "fonts").glob("Jost*Semi*"))
WIDTH, HEIGHT, GAP = 250, 350, 40


def card(title, small_print=None, art="Zion"):
    """A bordered card with a title of one or two lines over a picture, and a line of small print below."""
    picture = Image.new("RGB", (WIDTH, HEIGHT), (238, 230, 210))
    poster = face(art, width=400).convert("RGB")
    picture.paste(poster.crop((40, 170, 360, 420)).resize((WIDTH - 40, 170)), (20, 100))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=(30, 30, 40), width=10)
    pen.text((WIDTH / 2, 55), title, "black", ImageFont.truetype(FONT, 30), "mm", align="center")
    if small_print:
        pen.text((WIDTH / 2, 305), small_print, "black", ImageFont.truetype(FONT, 18), "mm")
    return np.asarray(picture)


def table(*rows):
    columns = max(map(len, rows))
    pixels = np.full(
        (len(rows) * (HEIGHT + GAP) + 3 * GAP, columns * (WIDTH + GAP) + 3 * GAP, 3), (150, 110, 75), np.uint8
    )
    for down, row in enumerate(rows):
        for across, picture in enumerate(row):
            top, left = 2 * GAP + down * (HEIGHT + GAP), 2 * GAP + across * (WIDTH + GAP)
            pixels[top : top + HEIGHT, left : left + WIDTH] = cv2.resize(picture, (WIDTH, HEIGHT))
    return Photo(pixels)


def names(reading):
    return [[card.name for card in row] for row in reading.rows]


def sure_names(reading):
    return [card.name for row in reading.rows for card in row if card.sure]
