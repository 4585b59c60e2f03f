"""An outline that a player drew: checked, placed among the others, and named."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.lessons import card_picture
from companion.app.teaching.title_check import lexicon_of
from companion.app.teaching.trust import Trial
from companion.app.ten_days.checking import ReadsHands
from companion.box.teaching.examples import Corners
from companion.errors import BadInput, Stale
from companion.readers.hand.seen import SeenCard
from companion.readers.hand.strip_search import hand_reader
from companion.ten_days import title
from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import heading, overlap, sides
from companion.vision.photos.decoding import Photo
from companion.vision.reading import FoundCard

BEYOND = 0.25  # of the photo: how far a corner may lie outside it
SMALLEST = 16  # pixels along a side
SAME_CARD = 0.6  # overlap of two outlines
ROW = 0.6  # of a card's height: a card that is further above or below another is in another row


@dataclass(frozen=True)
class Outline:
    card: int
    """What `Outlined.save` and `remove` know it by."""
    label: str
    corners: Corners


@dataclass(frozen=True)
class Drawing:
    revision: int
    photos: list[list[Outline]]
    removed: str | None = None
    """The label of the outline that `Outlined.restore` would bring back."""


class Outlined(Protocol):
    """Something with photos of cards. Photos go by their place in `Drawing.photos`."""

    def drawing(self) -> Drawing: ...

    def jpeg(self, photo: int) -> bytes: ...

    def save(self, revision: int, photo: int, card: int | None, corners: Corners) -> None:
        """Move a card's outline, or with no `card` add one."""

    def remove(self, revision: int, card: int) -> None: ...

    def restore(self, revision: int) -> None: ...


class Moved(Stale):
    def __init__(self) -> None:
        super().__init__("These outlines changed in the meantime. Here they are as they stand.")


def label(card: str | None) -> str:
    return title(card) if card else "?"


def corners_of(numbers: Sequence[str]) -> Corners:
    try:
        quad = np.array(numbers, np.float32).reshape(4, 2)
    except ValueError:
        raise BadInput("An outline takes four corners, as eight numbers.") from None
    if not (np.abs(quad - 0.5) <= 0.5 + BEYOND).all():
        raise BadInput("A corner lies far outside the photo, which runs from 0 to 1.")
    if not cv2.isContourConvex(quad) or cv2.contourArea(quad, oriented=True) <= 0:
        raise BadInput(
            "The outline crosses itself, is dented or is mirrored. Its corners must run clockwise."
        )
    return tuple((round(x, 5), round(y, 5)) for x, y in quad.tolist())


def placed(photo: Photo, corners: Corners, others: Sequence[Corners] = ()) -> Quad:
    """In pixels. BadInput unless it could be a card, and another than the `others`."""
    quad = in_pixels(photo, corners)
    if min(sides(quad)) < SMALLEST:
        raise BadInput("That outline is too small for a card. Drag its corners apart.")
    if is_taken(corners, others):
        raise BadInput("That card has an outline already. Tap that one to change it.")
    return quad


def is_taken(corners: Corners, others: Sequence[Corners]) -> bool:
    return any(overlap(np.array(corners), np.array(other)) > SAME_CARD for other in others)


def in_pixels(photo: Photo, corners: Corners) -> Quad:
    return np.asarray(np.array(corners) * photo.pixels.shape[1::-1], np.float32)


def nearest(quad: Quad, others: Sequence[Quad]) -> tuple[int, float, float]:
    """Which of the others is its neighbour, and how many cards to the right of that and below it it lies."""
    offsets = [_offset(quad, other) for other in others]
    at = min(range(len(others)), key=lambda at: (abs(offsets[at][1]) > ROW, float(np.hypot(*offsets[at]))))
    return at, float(offsets[at][0]), float(offsets[at][1])


def named(reader: ReadsHands, trial: Trial, photo: Photo, quad: Quad) -> SeenCard:
    """The 10 Days card that stands upright in `quad`."""
    (card,) = reader.cards.identify(photo, [FoundCard(quad, 1.0)], lexicon_of(TEN_DAYS), *trial.known)
    transports = hand_reader(reader.cards).transports
    (card,) = transports.stood(photo.pixels, [card], heading(quad), [], up_known=True)
    picture, doubt = card_picture(photo.pixels, quad), card.doubt and card.doubt.value
    return trial.card(SeenCard(card.name, card.sure, picture, card.alternatives, doubt))


def _offset(quad: Floats, other: Quad) -> Floats:
    """From the middle of `other`, in its own widths and heights."""
    axes = (
        np.array([other[1] - other[0] + other[2] - other[3], other[3] - other[0] + other[2] - other[1]]) / 2
    )
    return np.asarray(np.linalg.lstsq(axes.T, quad.mean(axis=0) - other.mean(axis=0))[0])
