"""Cutting the board's picture anew, at corners that the owner has dragged. The pins keep their places."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.app.board import photo
from companion.box import Box
from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture, Original, Pin, PlacedBy
from companion.errors import BadInput
from companion.files import digest_of
from companion.readers.board.outline import shape_of
from companion.readers.board.reader import SIDE, cut_out
from companion.vision.geometry import UNIT, homography, project
from companion.vision.photos.decoding import decode, to_jpeg

BEYOND = 0.5  # of the photo: a board's corner may lie so far outside it
LEAST_SHARE, LONGEST = 0.04, 4  # of the photo's area; and one side over the other


def source(box: Box, phone: str) -> Original:
    """The photo itself for the device that took it. Any other can only cut the picture smaller."""
    with box.reading():
        picture = photo.required(box)
        whole = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
        return board_picture.original(box, phone) or Original("", whole, photo.jpeg_of(box, picture.digest))


def recut(box: Box, phone: str, key: str, numbers: Sequence[float]) -> None:
    """`numbers` holds x and y of each corner in turn, from the top left, in fractions of `source`."""
    with box.reading():
        picture, kept = photo.required(box, key), source(box, phone)
    corners = np.reshape(numbers, (4, 2)).astype(np.float32)
    near = (np.abs(corners - 0.5) <= 0.5 + BEYOND).all() or np.allclose(corners, kept.corners)
    if not (near and cv2.isContourConvex(corners) and cv2.contourArea(corners, True) > LEAST_SHARE):
        raise BadInput("Those four corners do not make a board. Drag each to a corner of it.")
    pixels = decode(kept.jpeg, side=2 * SIDE).pixels
    outline = corners * pixels.shape[1::-1]
    if not 1 / LONGEST < (shape := shape_of(outline, pixels)) < LONGEST:
        raise BadInput("That is too narrow for a board. Drag each corner to one of the board's.")
    width, height = round(SIDE * min(1, shape)), round(SIDE / max(1, shape))
    cut = cut_out(pixels, homography(outline, UNIT * (width, height)), (width, height))
    moving = homography(corners, UNIT) @ homography(UNIT, np.array(kept.corners))
    pins = {}
    for park, pin in picture.pins.items():
        at = project(np.array([pin.x, pin.y]), moving)
        x, y = at.clip(0, 1).tolist()
        pins[park] = Pin(x, y, pin.placed if (at == (x, y)).all() else PlacedBy.GUESSED)
    jpeg, dragged = to_jpeg(cut, photo.QUALITY), tuple((x, y) for x, y in corners.tolist())
    with box.transaction():
        photo.required(box, key)
        board_picture.put(box, BoardPicture(digest_of(jpeg), width, height, pins), jpeg)
        if kept.owner:
            board_picture.keep_original(box, replace(kept, corners=dragged))
