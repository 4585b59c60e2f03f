"""What must be settled before a total is final."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from companion.death_valley.busts import Bust
from companion.death_valley.cards import Card, Source
from companion.death_valley.counting import Lack, Lacks
from companion.death_valley.tableau import Spot, Tableau
from companion.death_valley.wording import describe
from companion.names import counted

NO_CARDS = (
    "No Death Valley cards were found. Photograph the rows from above, in focus, with every card whole."
)


class Asks(StrEnum):
    APPROVE = "approve"  # all is known, and wants a yes
    CARD = "card"  # a name, a hazard or stars are missing
    ABILITY = "ability"
    POINTS = "points"  # the ability is understood, and only the player can count it
    HIDDEN = "hidden"
    BUSTS = "busts"
    ROW = "row"
    LAYOUT = "layout"
    OPPONENT = "opponent"
    BUST = "bust"
    COPIES = "copies"


@dataclass(frozen=True)
class Question:
    kind: Asks
    text: str
    side: int
    """Whose cards it is about: 0 is the first player."""
    spot: Spot | None = None


def face(card: Card) -> str:
    """For example, "Heat, 2 stars"."""
    parts = [card.hazard.label if card.hazard else "unknown hazard"]
    if card.stars or not card.skulls:
        parts.append("unknown stars" if card.stars is None else counted(card.stars, "star"))
    return ", ".join(parts + ([counted(card.skulls, "skull")] if card.skulls else []))


def about_rows(tableau: Tableau, side: int, bust: Bust | None) -> Iterator[Question]:
    if tableau.lone_row:
        yield Question(Asks.ROW, "There is one row. Is it the Journey or the Scrapbook?", side)
    if not tableau.layout_sure:
        found = counted(len(list(tableau)), "card")
        yield Question(Asks.LAYOUT, f"These rows have {found}. Is that all, each in its place?", side)
    if bust:
        cards = f"{len(bust.cards)} {bust.hazard.label} cards"
        text = (
            f"{cards} are a bust, and a game cannot end on one. "
            "Is a card wrong, or is the bust still to be played out?"
            if bust.sure
            else f"Are these {cards} a bust? {' '.join(bust.doubts)}"
        )
        yield Question(Asks.BUST, text, side)


def about_card(tableau: Tableau, side: int, spot: Spot, needs_ability: bool) -> Iterator[Question]:
    placed = tableau[spot]
    card = placed.card
    name = card.name or f"card {spot.column + 1} of the {spot.row.label}"
    doubt = f" {placed.doubt}" if placed.doubt else ""
    missing = [part for part in ("name", "hazard", "stars") if getattr(card, part) is None]
    if missing:
        parts = " and ".join([", ".join(missing[:-1]), missing[-1]] if missing[1:] else missing)
        verb = "are" if missing[1:] or missing == ["stars"] else "is"
        yield Question(Asks.CARD, f"What {verb} the {parts} of {name}?{doubt}", side, spot)
    sources = {card.hazard_source, card.stars_source}
    ability = ""
    if needs_ability and card.ability:
        sources.add(card.ability_source)
        ability = f", “{describe(card.ability)}”"
    if not missing and (placed.doubt or not placed.sure or not all(source.firm for source in sources)):
        why = " We have that only from a review." if Source.REVIEW in sources else ""
        yield Question(
            Asks.APPROVE, f"Is this right? {name}: {face(card)}{ability or '.'}{doubt or why}", side, spot
        )
    if needs_ability and card.ability is None:
        read = f"“{card.text}” was not understood." if card.text else card.note
        yield Question(Asks.ABILITY, f"What does the ability of {name} do? {read}".strip(), side, spot)


def about_lack(lack: Lack, tableaux: tuple[Tableau, ...], side: int, here: Spot) -> Question:
    name = tableaux[side][here].card.title
    whose = 1 - side if lack.theirs else side
    match lack.what:
        case Lacks.HIDDEN:
            assert lack.spot is not None
            under = tableaux[whose][lack.spot].card.title
            return Question(Asks.HIDDEN, f"How many cards are hidden under {under}?", whose, lack.spot)
        case Lacks.BUSTS:
            return about_busts(whose)
        case Lacks.OPPONENT:
            text = f"{name} depends on the opponent’s cards. What are they, or what does it score?"
            return Question(Asks.OPPONENT, text, side, here)
        case Lacks.HIDDEN_FACES:
            text = f"{name} depends on which cards are hidden. What does its ability score?"
        case Lacks.TIE_RULE:
            text = f"The players are level on what {name} compares. What does its ability score on a tie?"
    return Question(Asks.POINTS, text, side, here)


def about_busts(side: int) -> Question:
    return Question(Asks.BUSTS, f"How many times did {('you', 'the opponent')[side]} bust?", side)
