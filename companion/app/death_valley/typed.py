"""Rows as they are typed: `Mesquite Flat Dunes, Devil's Hole+4`."""

import re

from companion.box.death_valley.sheets import SheetCard, Side
from companion.death_valley import DECK_SIZE, Row, name_key
from companion.errors import BadInput
from companion.names import cleaned

NAME_LENGTH = 60  # twice what fits on a card's band


def typed_side(journey: str | None, scrapbook: str | None, busts: int | None) -> Side:
    side = Side(_row(journey, Row.JOURNEY), _row(scrapbook, Row.SCRAPBOOK), busts)
    cards = sum(1 + (entry.hidden or 0) for entry in side.journey + side.scrapbook)
    if cards > DECK_SIZE:
        raise BadInput(f"Those rows hold {cards} cards, and the deck has {DECK_SIZE}. Count them again.")
    return side


def card_name(typed: str) -> str:
    name = cleaned(typed)
    if not any(map(str.isalpha, name)) or not name.isprintable():
        raise BadInput(f"“{name}” is not a card’s name. Type the name that is printed on the card.")
    if len(name) > NAME_LENGTH or not name_key(name):
        raise BadInput(f"“{name[:20]}…” is too long for a card’s name. Put commas between cards.")
    return name


def _row(typed: str | None, row: Row) -> tuple[SheetCard, ...]:
    return tuple(_entry(part, row) for part in re.split(r"[,;\n]", typed or "") if part.strip())


def _entry(typed: str, row: Row) -> SheetCard:
    name, plus, hidden = (part.strip() for part in typed.partition("+"))
    if plus and not re.fullmatch(r"[0-9]{1,3}", hidden):
        raise BadInput(f"“{typed.strip()}” needs a number of hidden cards after its +, as in “{name}+2”.")
    if row is Row.JOURNEY and int(hidden or 0):
        raise BadInput(
            f"“{typed.strip()}” is in the Journey, and cards are hidden only under Scrapbook cards."
        )
    return SheetCard(card_name(name), sure=("name",), hidden=int(hidden or 0))
