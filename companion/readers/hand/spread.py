"""Reading 10 Days cards that lie on the table, as they do while a deck is being taught."""

from dataclasses import replace

from companion.readers.hand import transports
from companion.ten_days.cards import PARKS, TRANSPORTS
from companion.vision.arrange import common_direction, rows_of
from companion.vision.geometry import sides
from companion.vision.reading import FoundCard, Reading
from companion.vision.text.lines import facing, heading

CAMERA = common_direction([])


def standing(reading: Reading) -> Reading:
    """The same cards, all standing one way up, and each transport named by the end that is then on top."""
    cards = [card for row in reading.rows for card in row]
    parks = [card for card in cards if card.name in PARKS]
    direction = common_direction([heading(card.corners) for card in parks])
    # A title may run along a card's long edge. Then the photo knows better than the print which way is up.
    sideways = abs(direction @ CAMERA) < 0.5 and not any(card.pictured for card in parks)
    if sideways and all(_is_wide(card) for card in parks):
        direction = CAMERA
    upright = [_turned(card, replace(card, corners=facing(card.corners, direction)), parks) for card in cards]
    rows = rows_of([card.corners for card in upright], direction)
    return Reading([[upright[index] for index in row] for row in rows], reading.advice)


def _is_wide(card: FoundCard) -> bool:
    width, height = sides(card.corners)
    return width > height


def _turned(card: FoundCard, upright: FoundCard, parks: list[FoundCard]) -> FoundCard:
    if card.name in TRANSPORTS:
        return transports.by_likeness(card, upright) if card.pictured else transports.by_words(upright, parks)
    # A park that lies upside down among the others is taught the way up that it is printed.
    if card.name and heading(card.corners) @ heading(upright.corners) < -0.7:
        return card
    return upright
