"""The board behind a hand that lies on its strip: matched to the box's picture, or else read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
import shapely

from companion.app.board import naming
from companion.app.board import photo as pictures
from companion.app.teaching.trust import Trial
from companion.app.ten_days.checking import ReadsHands
from companion.box import Box
from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture
from companion.box.ten_days.hands import Backdrop
from companion.errors import BadInput
from companion.readers import board as reading
from companion.readers.board.behind import patchwork_above, row_of
from companion.readers.board.matching import WIDTH, Landmarks
from companion.readers.hand.seen import LEFT_OUT, LOOSE, SeenCard, SeenHand
from companion.readers.hand.strip import read_strip
from companion.readers.hand.strip_marks import Marks
from companion.readers.hand.strip_scene import UNSEEN
from companion.readers.hand.strip_search import AROUND, hand_reader, in_the_picture
from companion.ten_days import DAYS, PARKS
from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import (
    UNIT,
    area,
    contains,
    heading,
    project,
    shared_area,
    turned,
    widened,
    within,
)
from companion.vision.photos.decoding import Photo, decode, to_jpeg

SIDE = 2000  # pixels along a backdrop
STRAY = (0.15, 25)  # another card's area over one of the hand's: a holder may stand far off, or by the lens
READ_TWO_WAYS = "It was read twice, with different results."
GOOD = 0.9  # the share of the names that a photo must show to become the box's picture unasked


@dataclass(frozen=True, eq=False)
class Behind:
    """Places are pixels of the photo as it is displayed."""

    photo: Photo
    cards: SeenHand
    picture: BoardPicture
    to_photo: Floats
    """The homography from fractions of `picture`."""
    hand: list[Quad]
    read: reading.SeenBoard | None
    """None if `picture` is the box's, which then has these `landmarks`."""
    landmarks: Landmarks | None = None

    @property
    def size(self) -> Floats:
        return np.multiply(self.photo.pixels.shape[1::-1], self.photo.scale)

    @property
    def pins(self) -> dict[str, Floats]:
        spots = np.array([(pin.x, pin.y) for pin in self.picture.pins.values()])
        return dict(zip(self.picture.pins, project(spots, self.to_photo), strict=True))

    @property
    def in_view(self) -> dict[str, list[int]]:
        """The pins that lie in the photo, but for those of parks whose name was not found."""
        unread = naming.astray(self.picture.seen, self.picture.guessed)
        if self.read:
            unread = {park for park, pin in self.read.pins.items() if not pin.found}
        inside = ((park, at) for park, at in self.pins.items() if ((at >= 0) & (at < self.size)).all())
        return {park: at.round().astype(int).tolist() for park, at in inside if park not in unread}

    @property
    def seen(self) -> dict[str, Any]:
        """What this photo itself suggests. Empty if the box's picture speaks for it."""
        return {**self.picture.seen, "guessed": self.picture.guessed} if self.read else {}


def look(box: Box, reader: ReadsHands, photo: Photo, hand: SeenHand) -> Behind | None:
    """None unless `photo`, the hand's first, shows the map beyond its cards."""
    cards = _outlines(hand, photo)
    if (row := row_of(cards)) is None:
        return None
    if not hand.order_sure and not patchwork_above(
        photo.pixels, row
    ):  # the cards may have been read upside down
        cards, row = [turned(card, 2) for card in reversed(cards)], turned(row, 2)
    if not patchwork_above(photo.pixels, row):
        return None
    found = _matched(box, photo, hand, cards, row)
    parks = {card.name for card in hand.cards}
    if not found or parks & pictures.lacking(found.picture.seen, found.picture.guessed):
        found = _read(reader, photo, hand, cards) or found
    if found and not hand.order_sure and heading(project(UNIT, found.to_photo)) @ heading(row) < 0:
        # A patterned cloth may pass for territories too, but the map's own names do not mislead.
        return replace(found, hand=[turned(card, 2) for card in reversed(found.hand)])
    return found


def on_the_strip(behind: Behind, reader: ReadsHands, trial: Trial) -> Behind:
    """The cards read again as if from above, if any was in doubt, now that the map shows which way is up."""
    photo, row = behind.photo, row_of(behind.hand)
    first = behind.cards
    if row is None or (first.order_sure and sum(card.sure for card in first.cards) == DAYS):
        return behind
    size = (photo.pixels.shape[1], photo.pixels.shape[0])
    marks = Marks(tuple((x, y) for x, y in (within(row, AROUND) / behind.size).tolist()), size)
    flat = marks.flatten(photo.pixels)
    hand = in_the_picture(
        read_strip(hand_reader(reader.cards), flat, marks.inside, UNSEEN, *trial.known), flat, marks
    )
    if not (hand.order_sure and len(hand.cards) == DAYS):
        return replace(behind, hand=[card * photo.scale for card in _outlines(first, photo)])
    # The straightened row shows too little round it to gainsay a stray card.
    strays = tuple(doubt for doubt in first.advice if doubt in (LOOSE, LEFT_OUT))
    hand = replace(trial.weighed(hand), order_sure=not strays, advice=(*strays, *hand.advice))
    cards = tuple(of_both(card, first) for card in hand.cards)
    return replace(
        behind,
        cards=replace(hand, cards=cards, seconds=first.seconds),
        hand=[card * photo.scale for card in _outlines(hand, photo)],
    )


def of_both(card: SeenCard, first: SeenHand) -> SeenCard:
    """A card of the second reading, weighed against what the first saw for sure in its place."""
    place = np.array(card.corners)
    for other in first.cards:
        # With its order, the first reading may have had a transport's end wrong.
        if other.sure and (first.order_sure or other.name in PARKS) and other.corners and not other.photo:
            outline = np.array(other.corners)
            if contains(outline, place.mean(axis=0)) and heading(outline) @ heading(place) > 0:
                if card.sure and card.name != other.name:
                    return replace(card, sure=False, doubt=READ_TWO_WAYS, alternatives=(str(other.name),))
                return other
    return card


def _outlines(hand: SeenHand, photo: Photo) -> list[Quad]:
    size = np.array(photo.pixels.shape[1::-1], np.float32)
    return [
        np.array(card.corners, np.float32) * size for card in hand.cards if card.corners and not card.photo
    ]


def _matched(box: Box, photo: Photo, hand: SeenHand, cards: list[Quad], row: Quad) -> Behind | None:
    stored = pictures.surveyed(box)
    if stored is None or (found := (marks := _landmarks(box, stored.digest)).find(photo.pixels, row)) is None:
        return None
    to_photo = np.diag([photo.scale, photo.scale, 1]) @ found
    return Behind(photo, hand, stored, to_photo, [card * photo.scale for card in cards], None, marks)


def _read(reader: ReadsHands, photo: Photo, hand: SeenHand, cards: list[Quad]) -> Behind | None:
    cards = [card * photo.scale for card in cards]
    try:
        seen = reading.read_board(photo, reader.cards.ocr, cards, lambda: _strays(reader, photo, cards))
    except BadInput:
        return None
    to_photo = np.linalg.inv(seen.from_photo) @ np.diag([*seen.picture.shape[1::-1], 1])
    return Behind(photo, hand, pictures.described(seen), to_photo, cards, seen)


def adopt(box: Box, behind: Behind, phone: str) -> bool:
    """Make it the box's picture of the board, if it is good and the box has none."""
    seen = behind.read
    if box.sample or seen is None or sum(pin.found for pin in seen.pins.values()) < GOOD * len(PARKS):
        return False
    if seen.advice or board_picture.get(box):
        return False
    pictures.store(box, seen, pictures.original(phone, behind.photo, seen, behind.hand))
    return True


def backdrop(
    behind: Behind, reader: ReadsHands, key: str, cards: Sequence[str], *, adopted: bool, live: bool
) -> tuple[Backdrop, bytes]:
    """`cards` are the keys of the hand's pictures. The whole table may see it, so all else is blurred."""
    photo, board = behind.photo, project(UNIT, behind.to_photo)
    matrix, size = _framing(behind, board, live)
    reduced = cv2.resize(
        photo.pixels, None, fx=(by := _zoom(matrix) * photo.scale), fy=by, interpolation=cv2.INTER_AREA
    )
    onto = matrix @ np.diag([photo.scale / by, photo.scale / by, 1])
    pixels = cv2.warpAffine(reduced, onto[:2], size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    strays = behind.read.cards if behind.read else _strays(reader, photo, behind.hand)
    if marks := behind.landmarks:
        in_pixels = np.diag([1 / photo.scale, 1 / photo.scale, 1]) @ behind.to_photo
        strays = [each for each in strays if not marks.is_print(photo.pixels, in_pixels, each / photo.scale)]
    public = _public(board, behind.hand, strays)
    rings = [project(ring, matrix).astype(np.int32) for ring in public]
    sharp = cv2.fillPoly(np.zeros(pixels.shape[:2], np.uint8), rings, 1)
    blurred = cv2.resize(cv2.blur(cv2.resize(pixels, (48, 48), interpolation=cv2.INTER_AREA), (3, 3)), size)

    def placed(points: Floats) -> list[tuple[float, float]]:
        return [(round(x, 4), round(y, 4)) for x, y in (project(points, matrix) / size).tolist()]

    seen = {} if adopted else behind.seen
    if seen:
        seen["outlines"] = {
            park: [placed(project(np.array(ring), behind.to_photo)) for ring in rings]
            for park, rings in seen["outlines"].items()
        }
    pins = dict(zip(behind.pins, placed(np.array(list(behind.pins.values()))), strict=True))
    corners = {name: tuple(placed(card)) for name, card in zip(cards, behind.hand, strict=False)}
    jpeg = to_jpeg(cv2.copyTo(pixels, sharp, blurred))
    window = tuple(tuple(placed(ring)) for ring in public if live)
    return Backdrop(key, *size, pins, corners, seen, window), jpeg


def _public(board: Quad, hand: Sequence[Quad], strays: Sequence[Quad]) -> list[Floats]:
    """The rings round what the table may see. The hand is one shape, as an outline may leave out a band."""

    def shape(rim: float, *outlines: Quad) -> shapely.Geometry:
        return shapely.MultiPoint(np.vstack([within(each, widened(rim)) for each in outlines])).convex_hull

    hidden = shapely.union_all([shape(0.06, each) for each in strays])
    parts = shapely.get_parts(
        shapely.union(shapely.difference(shape(0.01, board), hidden), shape(0.08, *hand))
    )
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(parts)]


def _framing(behind: Behind, board: Quad, live: bool) -> tuple[Floats, tuple[int, int]]:
    """Quarter turns that put north at the top, and a cut round the board and the hand. A live frame stays."""
    east = board[1] - board[0] + board[2] - board[3]
    spin = 1 if live else 1j ** -round(float(np.arctan2(east[1], east[0])) / (np.pi / 2))
    turn = np.array([[spin.real, -spin.imag, 0], [spin.imag, spin.real, 0], [0, 0, 1]], float)
    whole, wanted = (
        project(points, turn) for points in (UNIT * behind.size, np.vstack([board, *behind.hand]))
    )
    margin = np.inf if live else 0.02 * np.ptp(wanted, axis=0).max()
    low = np.maximum(whole.min(axis=0), wanted.min(axis=0) - margin)
    extent = np.minimum(whole.max(axis=0), wanted.max(axis=0) + margin) - low
    zoom = min(1 / behind.photo.scale, SIDE / extent.max())
    turn[:2, 2] = -low
    width, height = (extent * zoom).round().astype(int).clip(1).tolist()
    return np.diag([zoom, zoom, 1]) @ turn, (width, height)


def _zoom(matrix: Floats) -> float:
    return float(np.abs(matrix[0, :2]).max())


def _strays(reader: ReadsHands, photo: Photo, hand: Sequence[Quad]) -> list[Quad]:
    usual = np.median([area(card) for card in hand])
    found = (e for e in pictures.strays(reader.cards, photo) if STRAY[0] < area(e) / usual < STRAY[1])
    return [each for each in found if sum(shared_area(each, card) for card in hand) < 0.3 * area(each)]


@lru_cache(maxsize=1)
def _landmarks(box: Box, digest: str) -> Landmarks:
    return Landmarks(decode(pictures.jpeg_of(box, digest), side=WIDTH).pixels)
