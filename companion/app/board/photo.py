"""From a photo of the board to a stored picture with pins, and to what that picture suggests."""

import threading
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from companion.app.reader_queue import ReaderQueue
from companion.box import Box
from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture, Original, Pin, PlacedBy
from companion.errors import BadInput, NotFound
from companion.files import digest_of
from companion.readers import board as reading
from companion.readers.board.reader import paint_out
from companion.readers.board.seen import OUT_OF_VIEW
from companion.ten_days import find_park
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import project, rectangle
from companion.vision.outlines import LIKELY
from companion.vision.photos.decoding import Photo, decode, to_jpeg
from companion.vision.photos.limits import read_upload

if TYPE_CHECKING:
    from companion.vision.pipeline import Reader

QUALITY = 88  # the picture is surveyed again after a pin moves, and is looked at from close
THUMBNAIL = 400  # pixels
PALETTE = "board_palette"  # the setting that holds the five colours' words and shades
_SURVEYING = threading.Lock()  # it takes a second, so phones that open the editor together share one


def take(box: Box, queue: ReaderQueue, file: IO[bytes], phone: str) -> None:
    with queue.turn() as reader:
        photo = decode(read_upload(file, "That file"), "That file")
        seen = read(reader.cards, photo)
        store(box, seen, original(phone, photo, seen))


def read(reader: "Reader", photo: Photo) -> reading.SeenBoard:
    return reading.read_board(photo, reader.ocr, strays=lambda: strays(reader, photo))


def strays(reader: "Reader", photo: Photo) -> list[Quad]:
    """The outline of all that may be a card, in pixels of the photo as it is displayed."""
    found_in, cards = reader.find(photo)
    return [card.corners * found_in.scale for card in cards if card.score >= LIKELY]


def original(phone: str, photo: Photo, seen: reading.SeenBoard, hand: Sequence[Quad] = ()) -> Original:
    """What the corners are dragged on. Its cards are painted out too, since it may be cut anew."""
    pixels = photo.pixels.copy()
    paint_out(pixels, [card / photo.scale for card in (*hand, *seen.cards)])
    corners = project(rectangle(0, 0, *seen.picture.shape[1::-1]), np.linalg.inv(seen.from_photo))
    fractions = corners / photo.scale / pixels.shape[1::-1]
    return Original(phone, tuple((x, y) for x, y in fractions.tolist()), to_jpeg(pixels, QUALITY))


def described(seen: reading.SeenBoard, digest: str = "") -> BoardPicture:
    height, width = seen.picture.shape[:2]
    pins = {
        park: Pin(
            _within(pin.at[0] / width),
            _within(pin.at[1] / height),
            PlacedBy.READ if pin.sure else PlacedBy.GUESSED,
        )
        for park, pin in seen.pins.items()
    }
    picture = BoardPicture(digest, width, height, pins, seen.advice)
    if seen.survey is None:
        return picture
    likely = [park for park, pin in seen.pins.items() if pin.likely and not pin.sure]
    return replace(picture, seen=_as_json(seen.survey, picture) | {"likely": likely})


def store(box: Box, seen: reading.SeenBoard, cut_from: Original | None = None) -> None:
    """In place of any other picture. No fact is added, changed or lost."""
    jpeg = to_jpeg(seen.picture, QUALITY)
    put(box, described(seen, digest_of(jpeg)), jpeg, cut_from)


def put(box: Box, picture: BoardPicture, jpeg: bytes, cut_from: Original | None = None) -> None:
    with box.transaction():
        board_picture.put(box, picture, jpeg)
        if cut_from:
            board_picture.keep_original(box, cut_from)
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
        picture = required(box, key)
        for park in to_check(box, picture):
            board_picture.move_pin(box, park, replace(picture.pins[park], placed=PlacedBy.OWNER))


def to_check(box: Box, picture: BoardPicture) -> list[str]:
    """The guessed pins, but for those that lie beyond what the picture shows: nobody can vouch for those."""
    guesses = ((park, picture.pins[park]) for park in picture.guessed)
    inside = {park: pin for park, pin in guesses if is_inside(pin.x, pin.y)}
    if not inside:
        return []
    pixels = _thumbnail(box, picture.digest)
    height, width = pixels.shape[:2]
    tones = {park: pixels[int(pin.y * height), int(pin.x * width)] for park, pin in inside.items()}
    return [park for park, tone in tones.items() if not np.allclose(tone, OUT_OF_VIEW, atol=3)]


def beyond(box: Box, picture: BoardPicture) -> set[str]:
    """The parks that the picture does not show."""
    return set(picture.guessed).difference(to_check(box, picture))


def is_inside(x: float, y: float) -> bool:
    """A pin that lies beyond the picture is kept on its edge."""
    return min(x, y, 1 - x, 1 - y) > 0.002


def lacking(seen: Mapping[str, Any], guessed: Collection[str]) -> set[str]:
    """The parks that a survey does not show, and of whose legs it has nothing to say."""
    return {park for park in guessed if not seen["outlines"][park]}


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


@lru_cache(maxsize=1)
def _thumbnail(box: Box, digest: str) -> Pixels:
    return decode(jpeg_of(box, digest), side=THUMBNAIL).pixels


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
