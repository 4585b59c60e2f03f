"""Reading the cards that lie on the board's reveal strip, in a picture that the marks have straightened."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import cv2
import numpy as np

from companion.readers.hand import strip_scene as scene
from companion.readers.hand.doubts import doubted
from companion.readers.hand.holder import HolderReader, gap_after, seen_card
from companion.readers.hand.layout import before_gaps
from companion.readers.hand.repair import repaired
from companion.readers.hand.seen import SeenHand
from companion.readers.hand.slots import SLOT_SCORE
from companion.ten_days.cards import DAYS, PARKS, STOCK
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import area, shared_area, sides, straighten
from companion.vision.photos.decoding import Photo
from companion.vision.pictures.likeness import References
from companion.vision.pipeline import NamesCards, real_cards
from companion.vision.reading import FoundCard
from companion.vision.text.lines import facing, heading

ALONG = np.array([1.0, 0.0])
ON_THE_STRIP = 0.6  # the share of a card that must lie within the marks
NEARLY_ALL = 7  # with fewer outlines than this, none that was missed is searched for
PLAIN = 0.04  # an empty slot has less of its area away from its usual colour; a card has more
BARE = 0.2  # the share of an outline that may differ from the bare board, for it to be a printed slot
COVERED = 0.5  # the share of a day that must differ from it, to hold a card that nothing outlined
UPSIDE_DOWN = "Cards lie upside down. Turn them to face the strip's way, or mark its DAY 1 end again."
ASKEW = "The cards do not lie in one row."


@dataclass(frozen=True)
class SeenStrip:
    hand: SeenHand
    """From the DAY 1 end. There may be any number of cards."""
    outlines: tuple[Quad, ...]


class StripReader(HolderReader):
    """The marks, and not the picture, say which way is up. The picture can only put that in doubt."""

    def read_strip(
        self,
        flat: Pixels,
        inside: Quad,
        board: Pixels,
        references: References | None = None,
        namer: NamesCards | None = None,
    ) -> SeenStrip:
        """`inside` is the marks' place in `flat`, and `board` the grid of the bare strip."""
        pad = len(flat) // 2  # the finder was taught cards with some table around them
        usual = np.median(flat[::8, ::8], axis=(0, 1)).tolist()
        photo = Photo(cv2.copyMakeBorder(flat, pad, pad, pad, pad, cv2.BORDER_CONSTANT, value=usual))

        def on_strip(card: FoundCard) -> bool:
            return shared_area(card.corners - pad, inside) > ON_THE_STRIP * area(card.corners)

        outlines = [card for card in self._reader.find(photo)[1] if on_strip(card)]
        outlines = [card for card in outlines if not _is_plain(photo.pixels, card.corners)]
        name = partial(
            self._reader.identify,
            photo,
            lexicon=self._lexicon,
            references=references,
            namer=namer,
            thorough=len(outlines) >= NEARLY_ALL,
        )
        found = name(outlines)
        if len(found) >= NEARLY_ALL:
            found = list(filter(on_strip, repaired(found, name, photo.pixels, DAYS)))
        new = scene.changed(
            scene.coarse(flat), board, ~scene.cells_of([c.corners - pad for c in found], flat, 0)
        )

        def share(cells: scene.Cells, card: FoundCard) -> float:
            under = scene.cells_of([card.corners - pad], flat, -0.1)
            return float(cells[under].sum() / max(1, under.sum()))

        # An illustrated slot holds what the bare board does, and a card that was missed does not.
        found = [card for card in found if card.sure or share(new | ~scene.known(board), card) > BARE]
        cards = real_cards(found, photo.pixels)
        if NEARLY_ALL <= len(cards) < DAYS:
            free = [card for card in _free_days(cards) if on_strip(card) and share(new, card) > COVERED]
            cards += [card for card in free if not _is_plain(photo.pixels, card.corners)]
        cards.sort(key=lambda card: float(card.corners[:, 0].mean()))
        places = tuple(facing(card.corners, ALONG) - pad for card in cards)
        return SeenStrip(self._hand(photo.pixels, cards), places)

    def _hand(self, pixels: Pixels, cards: list[FoundCard]) -> SeenHand:
        parks = [card for card in cards if card.name in PARKS]
        ways = [float(heading(card.corners) @ ALONG) for card in parks]
        upright, upturned = sum(way > 0.7 for way in ways), sum(way < -0.7 for way in ways)
        backwards = upturned > upright or (
            len(cards) == DAYS and upright < 2 and self._labels_run_backwards(pixels, cards)
        )
        # One park upside down is a slip. With two, the transports may have been laid as carelessly.
        up_known = not backwards and upturned < 2
        (cards,) = doubted([[self._upright(pixels, card, ALONG, parks, up_known) for card in cards]], ALONG)
        lefts = set(map(id, before_gaps(cards, ALONG)))
        gaps = [gap_after(day, cards) for day, card in enumerate(cards, 1) if id(card) in lefts]
        doubts = [UPSIDE_DOWN] * backwards + gaps + [ASKEW] * _askew(cards)
        copies = Counter(STOCK[card.name] for card in cards if card.name)
        advice = tuple(dict.fromkeys(doubts + [UPSIDE_DOWN] * (not up_known)))
        return SeenHand(tuple(seen_card(pixels, card, copies) for card in cards), not doubts, advice)

    def _labels_run_backwards(self, pixels: Pixels, cards: list[FoundCard]) -> bool:
        """Print along the cards' edges shows no way up, but the strip's DAY labels may."""
        turned = [replace(card, corners=facing(card.corners, -ALONG)) for card in reversed(cards)]
        return self._first_days(pixels, [turned]) == [1]


def _free_days(cards: list[FoundCard]) -> list[FoundCard]:
    """The places beside these cards that have room for another."""
    taken = [facing(card.corners, ALONG) for card in cards]
    centres = np.array([quad.mean(axis=0) for quad in taken])
    shape = np.median(np.array(taken) - centres[:, None], axis=0)
    step = np.median(np.diff(np.sort(centres[:, 0]))) * ALONG
    for centre in (*(centres - step), *(centres + step)):
        place = (centre + shape).astype(np.float32)
        if sum(shared_area(place, quad) for quad in taken) < 0.25 * area(place):
            taken.append(place)
    return [FoundCard(place, SLOT_SCORE) for place in taken[len(cards) :]]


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
