"""Reading the cards that lie on the board's reveal strip, in a picture that the marks have straightened."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from companion.readers.hand import strip_scene as scene
from companion.readers.hand.doubts import doubted
from companion.readers.hand.footing import loose
from companion.readers.hand.holder import HolderReader, seen_card
from companion.readers.hand.layout import Layout
from companion.readers.hand.order import gap_after
from companion.readers.hand.seen import LOOSE, SeenHand
from companion.readers.hand.slots import Row
from companion.readers.hand.way_up import votes, way_up
from companion.ten_days.cards import DAYS, PARKS, STOCK
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import area, facing, shared_area, sides, straighten
from companion.vision.photos.decoding import Photo
from companion.vision.pictures.likeness import References
from companion.vision.pipeline import NamesCards
from companion.vision.reading import FoundCard
from companion.vision.text.page import Page

ALONG = np.array([1.0, 0.0])
ON_THE_STRIP = 0.6  # the share of a card that must lie within the marks
NEARLY_ALL = 7  # with fewer outlines than this, none that was missed is searched for
PLAIN = 0.04  # an empty slot has less of its area away from its usual colour; a card has more
BARE = 0.2  # the share of an outline that may differ from the bare board, for it to be a printed slot
COVERED = 0.5  # the share of a day that must differ from it, to hold a card that nothing outlined
ASTRIDE = 0.6  # the share of an outline that lies on another, for the two to be one card's
UPSIDE_DOWN = "Cards lie upside down. Turn them to face the strip's way, or mark its DAY 1 end again."
ASKEW = "The cards do not lie in one row."


@dataclass(frozen=True)
class SeenStrip:
    hand: SeenHand
    """From the DAY 1 end. There may be any number of cards."""
    outlines: tuple[Quad, ...]


def read_strip(
    reader: HolderReader,
    flat: Pixels,
    inside: Quad,
    board: Pixels,
    references: References | None = None,
    namer: NamesCards | None = None,
) -> SeenStrip:
    """`inside` is the marks' place in `flat`, and `board` the grid of the bare strip.

    The marks, and not the picture, say which way is up. The picture can only put that in doubt.
    """
    pad = len(flat) // 2  # the finder was taught cards with some table around them
    usual = np.median(flat[::8, ::8], axis=(0, 1)).tolist()
    photo = Photo(cv2.copyMakeBorder(flat, pad, pad, pad, pad, cv2.BORDER_CONSTANT, value=usual))

    def may_be_laid(card: FoundCard) -> bool:
        on_strip = shared_area(card.corners - pad, inside) > ON_THE_STRIP * area(card.corners)
        return on_strip and not _is_plain(photo.pixels, card.corners)

    outlines = list(filter(may_be_laid, reader.cards.find(photo, namer)[1]))
    if not outlines:
        return SeenStrip(SeenHand(()), ())
    page = reader.cards.page(photo.pixels, outlines)
    found = list(filter(may_be_laid, reader.fit(page, outlines, DAYS, references, namer).cards))
    new = scene.changed(scene.coarse(flat), board, ~scene.cells_of([c.corners - pad for c in found], flat, 0))

    def share(cells: scene.Cells, card: FoundCard) -> float:
        under = scene.cells_of([card.corners - pad], flat, -0.1)
        return float(cells[under].sum() / max(1, under.sum()))

    # An illustrated slot holds what the bare board does, and a card that was missed does not.
    cards = [card for card in found if card.sure or share(new | ~scene.known(board), card) > BARE]
    cards.sort(key=lambda card: card.centre.real)
    if NEARLY_ALL <= len(cards) < DAYS:
        free = (FoundCard(slot, 0) for slot in Row(cards, ALONG).free_slots(beyond=True))
        cards += [card for card in free if may_be_laid(card) and share(new, card) > COVERED]
    cards = sorted((card for card in cards if not astride(card, cards)), key=lambda card: card.centre.real)
    return SeenStrip(_hand(reader, page, cards), tuple(facing(card.corners, ALONG) - pad for card in cards))


def astride(card: FoundCard, cards: list[FoundCard]) -> bool:
    """Whether it lies mostly on a likelier outline. Counted too, it would make nine cards ten."""
    likelier = (other for other in cards if (other.sure, other.score) > (card.sure, card.score))
    return any(shared_area(card.corners, other.corners) > ASTRIDE * area(card.corners) for other in likelier)


def _hand(reader: HolderReader, page: Page, cards: list[FoundCard]) -> SeenHand:
    if not cards:
        return SeenHand(())
    row = Row(cards, ALONG)
    way, known = way_up(page, Layout([row], rivalled=False))
    ways = votes(cards, ALONG)
    backwards = ways[-1] > ways[1] or (way < 0 and known)
    # One park upside down is a slip. With two, the transports may have been laid as carelessly.
    up_known, parks = not backwards and ways[-1] < 2, [card for card in cards if card.name in PARKS]
    (cards,) = doubted([reader.transports.stood(page.pixels, cards, ALONG, parks, up_known)])
    doubts = [UPSIDE_DOWN] * backwards + [gap_after(day, cards) for day in row.gaps()]
    doubts += [ASKEW] * _askew(cards) + [LOOSE] * bool(loose(page.pixels, row))
    copies = Counter(STOCK[card.name] for card in cards if card.name)
    advice = tuple(dict.fromkeys(doubts + [UPSIDE_DOWN] * (not up_known)))
    return SeenHand(tuple(seen_card(page.pixels, card, copies) for card in cards), not doubts, advice)


def _is_plain(pixels: Pixels, quad: Quad) -> bool:
    """The finder takes an empty slot for a card, and reading one is slow."""
    picture = straighten(pixels, quad, 48, 48)[4:-4, 4:-4]
    usual = np.median(picture, axis=(0, 1))
    return bool((np.abs(picture - usual).max(axis=2) > 6 + 0.1 * usual.max()).mean() < PLAIN)


def _askew(cards: list[FoundCard]) -> bool:
    return any(
        abs(left.corners[:, 1].mean() - right.corners[:, 1].mean()) > 0.5 * sides(left.corners)[1]
        for left, right in pairwise(cards)
    )
