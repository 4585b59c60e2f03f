"""From a photo to the straightened board and its pins."""

from dataclasses import replace

import cv2
import numpy as np

from companion.errors import BadInput
from companion.readers.board.fit import Fit
from companion.readers.board.lettering import glance, read_names
from companion.readers.board.names import Name, fit_of
from companion.readers.board.outline import find_outline, shape_of
from companion.readers.board.pins import place_pins
from companion.readers.board.seen import SeenBoard, SeenPin
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import homography, project, rectangle, sides
from companion.vision.photos import quality
from companion.vision.photos.decoding import Photo
from companion.vision.runtime import stage
from companion.vision.text.lines import TextLine
from companion.vision.text.ocr import Ocr

SIDE = 2200  # pixels along the straightened picture
OUT_OF_VIEW = (128, 128, 128)
FEW_MISSED = 6


def read_board(photo: Photo, ocr: Ocr) -> SeenBoard:
    """Raises BadInput if the photo shows no board."""
    picture, matrix, names = flat_board(photo, ocr)
    with stage("pins"):
        spots = place_pins(picture, names)
    limit = np.array(picture.shape[1::-1]) - 1
    pins = {}
    for park, spot in spots.items():
        x, y = np.clip(spot, 0, limit).tolist()
        pins[park] = SeenPin((x, y), park in names)
    size = np.array(photo.pixels.shape[1::-1]) * photo.scale
    in_photo = project(
        np.array([spots[park] for park in pins if park not in names] or [limit / 2]), np.linalg.inv(matrix)
    )
    cut_off = bool(((in_photo < 0) | (in_photo > size)).any())
    return SeenBoard(picture, pins, _advice(photo.pixels, len(pins) - len(names), cut_off), matrix)


def flat_board(photo: Photo, ocr: Ocr) -> tuple[Pixels, Floats, dict[str, Name]]:
    """The straightened picture, the homography to it from the photo as displayed, and its names."""
    if max(photo.pixels.shape) < 1.3 * SIDE:
        photo = photo.enlarged()
    with stage("find"):
        glimpsed = glance(ocr, photo.pixels)
        fit = fit_of(glimpsed)
        if fit is None:
            raise BadInput(_no_board(photo.pixels, len(glimpsed)))
        picture, matrix = _straightened(photo.pixels, find_outline(photo.pixels, glimpsed, fit))
    with stage("names"):
        moved = [
            replace(name, lines=tuple(TextLine(project(line.quad, matrix)) for line in name.lines))
            for name in glimpsed.values()
        ]
        names = read_names(ocr, picture, moved, Fit({name.park: name.centre for name in moved}))
    return picture, matrix @ np.diag([1 / photo.scale, 1 / photo.scale, 1]), names


def _straightened(pixels: Pixels, outline: Quad) -> tuple[Pixels, Floats]:
    """Cut to what the photo shows."""
    flat = rectangle(0, 0, shape_of(outline, pixels), 1)
    shown = cv2.intersectConvexConvex(outline, rectangle(0, 0, *pixels.shape[1::-1]))[1].reshape(-1, 2)
    shown = project(shown, homography(outline, flat))
    low, extent = shown.min(axis=0), np.ptp(shown, axis=0)
    scale = SIDE / extent.max()
    matrix = homography(outline, (flat - low) * scale)
    size = (extent * scale).round().astype(int).tolist()
    if (shrink := max(sides(outline)) / (scale * flat.max())) > 1.4:  # warping only samples
        pixels = cv2.GaussianBlur(pixels, (0, 0), 0.35 * shrink)
    picture = cv2.warpPerspective(pixels, matrix, size, flags=cv2.INTER_CUBIC)
    # It is shown all evening, so a dim photo is brightened.
    gain = np.clip(240 / max(1, float(np.percentile(picture[::8, ::8].max(axis=2), 99))), 1, 3)
    picture = cv2.convertScaleAbs(picture, alpha=float(gain))
    picture[
        cv2.warpPerspective(np.ones(pixels.shape[:2], np.uint8), matrix, size, flags=cv2.INTER_NEAREST) == 0
    ] = OUT_OF_VIEW
    return picture, matrix


def _no_board(pixels: Pixels, names: int) -> str:
    if quality.is_dark(pixels):
        return "The photo is too dark to show the board. Turn on a light, or use the flash."
    if names:
        return (
            "The photo shows some parks' names, but too few that lie as they do on the board's map. "
            "Take the whole board from above, close enough to read its names."
        )
    return (
        "No board was found in this photo: no park's name could be read. "
        "Take the whole board from above, so that it fills the photo, and hold the phone still."
    )


def _advice(pixels: Pixels, missed: int, cut_off: bool) -> tuple[str, ...]:
    if cut_off:
        return ("The photo cuts off part of the map. Step back a little.",)
    if missed <= FEW_MISSED:
        return ()
    if quality.is_dark(pixels):
        return (f"The photo is too dark to read {missed} of the names. Turn on a light, or use the flash.",)
    return (
        f"{missed} of the names could not be read. A sharper photo, from straight above and without glare, "
        "would leave fewer pins to check.",
    )
