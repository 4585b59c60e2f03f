"""Rows as they are typed: `Mesquite Flat Dunes, Devil's Hole+4`."""

import re

from companion.box.death_valley.sheets import SheetCard, Side
from companion.death_valley import DECK_SIZE, Deck, Row, name_key
from companion.errors import BadInput
from companion.names import cleaned

NAME_LENGTH = 60  # twice what fits on a card's band


def typed_side(journey: str | None, scrapbook: str | None, busts: int | None, deck: Deck) -> Side:
    """A comma or a + belongs to a name where the `deck` has a card of that name."""
    side = Side(_row(journey, Row.JOURNEY, deck), _row(scrapbook, Row.SCRAPBOOK, deck), busts)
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


def _row(typed: str | None, row: Row, deck: Deck) -> tuple[SheetCard, ...]:
    parts, entries = _parts(typed or ""), []
    while parts:
        size = _first_card(parts, deck)
        entries.append(_entry(", ".join(parts[:size]), row, deck))
        del parts[:size]
    return tuple(entries)


def _parts(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", typed) if part.strip()]


def _first_card(parts: list[str], deck: Deck) -> int:
    """How many parts the first card takes. A name may hold commas, unless each piece is a card too."""
    for size in range(min(len(parts), NAME_LENGTH // 2), 1, -1):
        name, hidden = _split(", ".join(parts[:size]), deck)
        card = deck.get(name_key(name)) if hidden is None or hidden.isdigit() else None
        whole = card and len(_parts(card.title + "+" * (hidden is not None))) == size
        if whole and not all(name_key(_split(part, deck)[0]) in deck for part in parts[:size]):
            return size
    return 1


def _split(typed: str, deck: Deck) -> tuple[str, str | None]:
    """The name, and what follows a + that is no part of it."""
    if _has_its_pluses(typed, deck):
        return typed, None
    name, plus, hidden = typed.rpartition("+")
    if not _has_its_pluses(name, deck):
        name, plus, hidden = typed.partition("+")
    return name.strip(), hidden.strip() if plus else None


def _has_its_pluses(typed: str, deck: Deck) -> bool:
    card = deck.get(name_key(typed))
    return card is not None and card.title.count("+") == typed.count("+")


def _entry(typed: str, row: Row, deck: Deck) -> SheetCard:
    name, hidden = _split(typed, deck)
    if hidden is not None and not re.fullmatch(r"[0-9]{1,3}", hidden):
        raise BadInput(f"“{typed}” needs a number of hidden cards after its +, as in “{name}+2”.")
    if row is Row.JOURNEY and int(hidden or 0):
        raise BadInput(f"“{typed}” is in the Journey, and cards are hidden only under Scrapbook cards.")
    known = deck.get(name_key(name))
    return SheetCard(known.title if known else card_name(name), sure=("name",), hidden=int(hidden or 0))
