"""Reading a photo that teaches 10 Days cards: any number, on the table, in holders or on the board's strip.

Its transports are named, and its cards doubted, as a hand's are.
"""

from dataclasses import replace
from itertools import combinations, islice
from statistics import median

import numpy as np

from companion.readers.hand.doubts import doubted
from companion.readers.hand.holder import HolderReader
from companion.readers.hand.layout import Layout, hand_layout, row_axis
from companion.readers.hand.slots import SLOTS
from companion.readers.hand.transports import other_end
from companion.readers.hand.way_up import way_up
from companion.ten_days.cards import DAYS, PARKS, TRANSPORTS
from companion.vision.arrange import common_direction, rows_of
from companion.vision.arrays import Floats
from companion.vision.geometry import facing, heading, sides
from companion.vision.photos.decoding import Photo
from companion.vision.photos.quality import MIRRORED, advise_on_empty
from companion.vision.pictures.likeness import References
from companion.vision.pipeline import NamesCards, photo_advice
from companion.vision.presence import real_cards
from companion.vision.reading import Doubt, FoundCard, Reading
from companion.vision.text.page import Page

CAMERA = common_direction([])
CLEAR = 0.87  # of the usual outline's score: on synthetic strips, discards have more and territories less
SEAM = 0.3  # of a card's width: how far apart the feet of its two ends may be found
STRIP = 8  # cards in one line: more than a column of a spread has


def read_spread(
    reader: HolderReader, photo: Photo, references: References | None = None, namer: NamesCards | None = None
) -> Reading:
    """Each park stands upright, and each transport is named by the end that is then on top."""
    sight = reader.cards.see(photo, reader.lexicon, references, namer)
    pixels = sight.photo.pixels
    if sight.page.is_mirrored:
        return Reading([], (MIRRORED,))
    if not (cards := _ends_joined(real_cards(sight.cards, pixels))):
        return Reading([], advise_on_empty(pixels))
    layout = hand_layout(cards, row_axis(cards, DAYS), DAYS)
    usual = median(card.score for card in layout.cards)
    unclear = {card for card in cards if card not in layout.cards and card.score < CLEAR * usual}
    # Beside a whole hand they are the board's territories. In a spread, the owner is asked.
    cards = [card for card in cards if card not in unclear or len(layout.cards) != DAYS]
    parks = [card for card in cards if card.name in PARKS and card not in unclear]
    direction = _rightwards(sight.page, layout, parks)
    rows = rows_of([card.corners for card in cards], direction)
    printed = common_direction([heading(card.corners) for card in parks if not card.pictured])
    # A quarter turn, if the deck's titles run along an edge.
    turn = complex(*direction) / complex(*printed) if abs(printed @ direction) < 0.5 else 1

    def stood(card: FoundCard) -> FoundCard:
        """A park that lies otherwise than the rest is taught the way up that it is printed."""
        own = complex(*heading(card.corners)) * (1 if card.pictured else turn)
        way = np.array([own.real, own.imag]) if card in parks and (card.sure or card.pictured) else direction
        (upright,) = reader.transports.stood(pixels, [card], way, parks, up_known=True)
        return replace(upright, doubt=upright.doubt or Doubt.NOT_ITS_OWN) if card in unclear else upright

    (upright,) = doubted([[stood(cards[index]) for row in rows for index in row]])
    placed = (replace(card, corners=card.corners * sight.photo.scale) for card in upright)
    advice = photo_advice([(pixels, card) for card in upright], "card")
    return Reading([list(islice(placed, len(row))) for row in rows], advice)


def _ends_joined(cards: list[FoundCard]) -> list[FoundCard]:
    """With no park to show a card's size, the finder may take each end of a transport for a card."""
    for one, other in combinations((card for card in cards if card.name in TRANSPORTS and card.titles), 2):
        whole = np.array([*one.corners[:2], *other.corners[:2]])
        (width, height), seam = sides(whole), np.linalg.norm(one.corners[2:] - other.corners[:1:-1], axis=1)
        if other.name == other_end(str(one.name)) and seam.max() < SEAM * width and height < 2 * width:
            joined = replace(one, corners=whole, titles=one.titles + other.titles)
            return _ends_joined([joined if card is one else card for card in cards if card is not other])
    return cards


def _rightwards(page: Page, layout: Layout, parks: list[FoundCard]) -> Floats:
    if pictured := [card for card in parks if card.pictured]:
        return common_direction([heading(card.corners) for card in pictured])
    if (longest := max(len(row.cards) for row in layout.rows)) >= SLOTS:
        way, known = way_up(page, layout)
        along = layout.rows[0].direction
        if known:
            return way * along
        if longest >= STRIP:  # the owner was asked for an upright photo
            return along * (np.sign(along @ CAMERA) if abs(along @ CAMERA) > 0.5 else way)
    printed = common_direction([heading(card.corners) for card in parks])
    # A title may run along a card's long edge. Then the photo knows better than the print which way is up.
    sizes = [sides(facing(card.corners, printed)) for card in parks]
    edgewise = abs(printed @ CAMERA) < 0.5 and 2 * sum(width > height for width, height in sizes) > len(sizes)
    return CAMERA if edgewise else printed
