"""From a photo of the board to a stored picture with pins, and to what that picture suggests."""

import threading
from dataclasses import replace
from typing import IO, TYPE_CHECKING, Any, cast

from companion.app.reader_queue import ReaderQueue
from companion.box import Box
from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture, Pin, PlacedBy
from companion.errors import BadInput, NotFound
from companion.files import digest_of
from companion.readers import board as reading
from companion.ten_days import find_park
from companion.vision.photos.decoding import decode, to_jpeg
from companion.vision.photos.limits import read_upload

if TYPE_CHECKING:
    from companion.readers.hand.holder import HolderReader

QUALITY = 88  # the picture is surveyed again after a pin moves, and is looked at from close
PALETTE = "board_palette"  # the setting that holds the five colours' words and shades
_SURVEYING = threading.Lock()  # it takes seconds, so phones that open the editor together share one


def take(box: Box, queue: ReaderQueue, file: IO[bytes]) -> None:
    with queue.turn() as reader:
        photo = decode(read_upload(file, "That file"), "That file")
        seen = reading.read_board(photo, cast("HolderReader", reader).cards.ocr)
    store(box, seen)


def store(box: Box, seen: reading.SeenBoard) -> None:
    """In place of any other picture. No fact is added, changed or lost."""
    height, width = seen.picture.shape[:2]
    pins = {
        park: Pin(
            _within(pin.at[0] / width),
            _within(pin.at[1] / height),
            PlacedBy.READ if pin.found else PlacedBy.GUESSED,
        )
        for park, pin in seen.pins.items()
    }
    jpeg = to_jpeg(seen.picture, QUALITY)
    put(box, BoardPicture(digest_of(jpeg), width, height, pins, seen.advice), jpeg)


def put(box: Box, picture: BoardPicture, jpeg: bytes) -> None:
    with box.transaction():
        board_picture.put(box, picture, jpeg)
        box.set_setting(PALETTE, "[]")  # its shades were another picture's


def required(box: Box, key: str | None = None) -> BoardPicture:
    """The picture; with `key`, only if it is still the one with that digest."""
    picture = board_picture.get(box)
    if picture is None:
        raise BadInput("This box has no photo of the board. Take one first.")
    if key not in (None, picture.digest):
        raise BadInput("The board has been photographed again since. Reload the page.")
    return picture


def move_pin(box: Box, key: str, park: str, x: float, y: float) -> None:
    """`x` and `y` are fractions of the picture's width and height."""
    if not (0 <= x <= 1 and 0 <= y <= 1):
        raise BadInput("That spot is not on the board. Put the pin inside its park's territory.")
    with box.transaction():
        required(box, key)
        board_picture.move_pin(box, find_park(park), Pin(x, y, PlacedBy.OWNER))
        board_picture.set_seen(box, {})


def confirm_pins(box: Box, key: str) -> None:
    with box.transaction():
        for park, pin in required(box, key).pins.items():
            if pin.placed is PlacedBy.GUESSED:
                board_picture.move_pin(box, park, replace(pin, placed=PlacedBy.OWNER))


def surveyed(box: Box) -> BoardPicture | None:
    """The picture with its `seen`, which is worked out once for each placing of the pins."""
    picture = board_picture.get(box)
    if picture is None or picture.seen:
        return picture
    with _SURVEYING:
        stored = board_picture.with_jpeg(box)
        return stored and (stored[0] if stored[0].seen else _survey(box, *stored))


def remove(box: Box) -> None:
    board_picture.remove(box)


def jpeg_of(box: Box, digest: str) -> bytes:
    stored = board_picture.with_jpeg(box)
    if stored is None or stored[0].digest != digest:
        raise NotFound("The board has no such photo. Reload the page.")
    return stored[1]


def _survey(box: Box, picture: BoardPicture, jpeg: bytes) -> BoardPicture:
    pixels = decode(jpeg, side=max(picture.width, picture.height)).pixels
    width, height = picture.width - 1, picture.height - 1
    found = reading.survey(
        pixels, {park: (pin.x * width, pin.y * height) for park, pin in picture.pins.items()}
    )
    seen = _as_json(found, picture)
    with box.transaction():
        if board_picture.get(box) == picture:
            board_picture.set_seen(box, seen)
    return replace(picture, seen=seen)


def _as_json(found: reading.Survey, picture: BoardPicture) -> dict[str, Any]:
    def ring(spots: tuple[reading.Spot, ...]) -> list[list[float]]:
        return [[round(float(x) / picture.width, 4), round(float(y) / picture.height, 4)] for x, y in spots]

    territories = found.territories.items()
    return {
        "palette": [[int(value) for value in shade] for shade in found.palette],
        "colours": {park: [int(each.colour), float(each.confidence)] for park, each in territories},
        "outlines": {park: [ring(spots) for spots in each.outlines] for park, each in territories},
        "borders": [[*pair, float(chance)] for pair, chance in found.borders.items()],
        "coasts": [[*pair, float(chance)] for pair, chance in found.coasts.items()],
    }


def _within(fraction: float) -> float:
    return min(max(float(fraction), 0), 1)
