"""From a photo to the straightened board and its pins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.errors import BadInput
from companion.readers.board.behind import FEWEST
from companion.readers.board.clues import Clues
from companion.readers.board.fit import Fit
from companion.readers.board.lettering import glance, read_names
from companion.readers.board.names import Name, fit_of
from companion.readers.board.odds import Clue
from companion.readers.board.outline import find_outline, shape_of
from companion.readers.board.pins import chance_of, place_pins
from companion.readers.board.seen import OUT_OF_VIEW, SeenBoard, SeenPin
from companion.readers.board.surveying import survey_of
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import (
    contains,
    homography,
    project,
    rectangle,
    sides,
    size_of,
    straighten,
    widened,
    within,
)
from companion.vision.photos import quality
from companion.vision.photos.decoding import Photo
from companion.vision.runtime import stage
from companion.vision.text.lines import TextLine
from companion.vision.text.ocr import Ocr

SIDE = 2200  # pixels along the straightened picture
FEW_MISSED = 6
RIM = 0.06  # of a card, painted out with it
PLAIN = 0.18  # the share of an empty space that its caption covers, at most
LEAST_CARD = 0.06  # of the mainland's width


def read_board(
    photo: Photo, ocr: Ocr, hand: Sequence[Quad] = (), strays: Callable[[], Sequence[Quad]] = tuple
) -> SeenBoard:
    """Raises BadInput if the photo shows no board.

    `hand` outlines the upright cards on the strip, and `strays` finds whatever else may be a card, in pixels
    of the photo as it is displayed. No card gets into the picture.
    """
    return seen_board(flat_board(photo, ocr, hand, strays))


@dataclass(frozen=True, eq=False)
class FlatBoard:
    picture: Pixels
    from_photo: Floats
    names: dict[str, Name]
    cards: tuple[Quad, ...]
    """Those of the strays that were taken for cards."""
    photo_size: Floats
    dark: bool


def flat_board(
    photo: Photo, ocr: Ocr, hand: Sequence[Quad], strays: Callable[[], Sequence[Quad]]
) -> FlatBoard:
    with stage("find"):
        glimpsed = glance(ocr, photo.pixels, [card / photo.scale for card in hand])
        if fit_of(glimpsed) is None:
            raise BadInput(_no_board(photo.pixels, len(glimpsed)))
        if max(photo.pixels.shape) < 1.3 * SIDE:
            before, photo = photo.scale, photo.enlarged()
            glimpsed = _moved(glimpsed, np.diag([before / photo.scale, before / photo.scale, 1]))
        outline = find_outline(photo.pixels, glimpsed, Fit({p: name.centre for p, name in glimpsed.items()}))
        picture, matrix = _straightened(photo.pixels, outline, [card / photo.scale for card in hand])
    from_photo = matrix @ np.diag([1 / photo.scale, 1 / photo.scale, 1])
    paint_out(picture, [project(card, from_photo) for card in hand])
    with stage("names"):
        glimpsed = _moved(glimpsed, matrix)
        fit = Fit({park: name.centre for park, name in glimpsed.items()})
        names = read_names(ocr, picture, list(glimpsed.values()), fit)
    cards = tuple(
        each
        for each in strays()
        if _is_a_card(picture, project(each, from_photo), names, fit_of(names) or fit)
    )
    paint_out(picture, gone := [project(card, from_photo) for card in cards])
    # A pin on a card's title would tell everybody which card it was.
    names = {park: name for park, name in names.items() if not any(contains(e, name.centre) for e in gone)}
    lowest = max((name.corners[:, 1].max() for name in names.values()), default=np.inf)
    if len(tops := [top for card in gone if (top := card[:, 1].min()) > lowest]) >= FEWEST:
        picture = picture[: round(np.median(tops) - 0.01 * SIDE)]  # a hand lay on the strip
    size = np.array(photo.pixels.shape[1::-1]) * photo.scale
    return FlatBoard(picture, from_photo, names, cards, size, quality.is_dark(photo.pixels))


def pinned(flat: FlatBoard) -> tuple[Clues, dict[str, Clue]]:
    """The ground with every park's pin on it, and each pin's own clue."""
    ground, placed = place_pins(flat.picture, flat.names)
    clues = Clues(ground)
    return clues, {park: {**placed[park], **clues.territory(park)} for park in PARKS}


def seen_board(flat: FlatBoard) -> SeenBoard:
    picture, names = flat.picture, flat.names
    with stage("pins"):
        clues, placed = pinned(flat)
    spots = {park: spot / clues.ground.scale for park, spot in clues.ground.spots.items()}
    limit = np.array(picture.shape[1::-1]) - 1
    pins = {}
    for park, clue in placed.items():
        x, y = np.clip(spots[park], 0, limit).tolist()
        pins[park] = SeenPin((x, y), park in names, chance_of(clue))
    expected = Fit({park: spots[park] for park in names}).expected
    missed = [expected(park)[0] for park in pins if park not in names]
    in_photo = project(np.array(missed or [limit / 2]), np.linalg.inv(flat.from_photo))
    cut_off = bool(((in_photo < 0) | (in_photo > flat.photo_size)).any())
    with stage("survey"):
        found = survey_of(clues)
    return SeenBoard(
        picture, pins, _advice(flat.dark, len(missed), cut_off), flat.from_photo, found, flat.cards
    )


def paint_out(pixels: Pixels, cards: Sequence[Quad]) -> None:
    for card in cards:
        cv2.fillConvexPoly(pixels, within(card, widened(RIM)).round().astype(np.int32), OUT_OF_VIEW)


def _moved(names: dict[str, Name], matrix: Floats) -> dict[str, Name]:
    return {
        park: replace(name, lines=tuple(TextLine(project(line.quad, matrix)) for line in name.lines))
        for park, name in names.items()
    }


def _is_a_card(picture: Pixels, outline: Quad, names: dict[str, Name], fit: Fit) -> bool:
    """The finder may also outline a territory or an inset, which then holds a name in its right place.

    Or it may outline an empty space for a pile, which is plain. What lies beside the picture may come into it
    when the corners are dragged.
    """
    if not contains(rectangle(0, 0, *picture.shape[1::-1]), outline.mean(axis=0)):
        return True
    inside = straighten(picture, within(outline, widened(-0.12)), 24, 24).astype(np.float32)
    shown = ~(inside == OUT_OF_VIEW).all(axis=2)
    if (
        shown.mean() > 0.5
        and (np.abs(inside - np.median(inside[shown], axis=0)).max(axis=2) > 25)[shown].mean() < PLAIN
    ):
        return False
    held = [name for name in names.values() if contains(outline, name.centre)]
    in_place = any(
        np.linalg.norm(n.centre - fit.expected(n.park)[0]) < 2.5 * fit.expected(n.park)[1] for n in held
    )
    return not in_place and size_of(outline) > LEAST_CARD * fit.width


def _straightened(pixels: Pixels, outline: Quad, hand: Sequence[Quad]) -> tuple[Pixels, Floats]:
    """Cut to what the photo shows, and above any cards on the strip."""
    flat = rectangle(0, 0, shape_of(outline, pixels), 1)
    shown = cv2.intersectConvexConvex(outline, rectangle(0, 0, *pixels.shape[1::-1]))[1].reshape(-1, 2)
    shown = project(shown, homography(outline, flat))
    if hand and (top := project(np.array(hand), homography(outline, flat))[..., 1].min()) > 0.6:
        shown[:, 1] = shown[:, 1].clip(max=top - 0.01)
    low, extent = shown.min(axis=0), np.ptp(shown, axis=0)
    scale = SIDE / extent.max()
    matrix = homography(outline, (flat - low) * scale)
    return cut_out(pixels, matrix, (extent * scale).round().astype(int).tolist()), matrix


def cut_out(pixels: Pixels, matrix: Floats, size: Sequence[int]) -> Pixels:
    """The picture of this size that the homography makes of a photo."""
    shown = project(rectangle(0, 0, *size), np.linalg.inv(matrix))
    if (shrink := max(sides(shown)) / max(size)) > 1.4:  # warping only samples
        pixels = cv2.GaussianBlur(pixels, (0, 0), 0.35 * shrink)
    picture = cv2.warpPerspective(pixels, matrix, size, flags=cv2.INTER_LINEAR)
    # It is shown all evening, so a dim photo is brightened.
    gain = np.clip(240 / max(1, float(np.percentile(picture[::8, ::8].max(axis=2), 99))), 1, 3)
    picture = cv2.convertScaleAbs(picture, alpha=float(gain))
    seen = cv2.warpPerspective(np.ones(pixels.shape[:2], np.uint8), matrix, size, flags=cv2.INTER_NEAREST)
    picture[seen == 0] = OUT_OF_VIEW
    return picture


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


def _advice(dark: bool, missed: int, cut_off: bool) -> tuple[str, ...]:
    if cut_off:
        return ("The photo cuts off part of the map. Step back a little.",)
    if missed <= FEW_MISSED:
        return ()
    if dark:
        return (f"The photo is too dark to read {missed} of the names. Turn on a light, or use the flash.",)
    return (
        f"{missed} of the names could not be read. A sharper photo, from straight above and without glare, "
        "would leave fewer pins to check.",
    )
