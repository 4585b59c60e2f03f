"""A player's corrections to a sheet. Pure functions."""

from dataclasses import replace
from typing import Any, NamedTuple

from companion.app.death_valley.typed import card_name
from companion.box.death_valley.sheets import Sheet, SheetCard, Side
from companion.death_valley import DECK_SIZE, Row, Solo, Spot
from companion.death_valley.explorer import replay
from companion.errors import BadInput


class At(NamedTuple):
    """A card's place on a sheet."""

    side: int
    row: Row
    column: int

    @property
    def spot(self) -> Spot:
        return Spot(self.row, self.column)


def side_of(sheet: Sheet, side: int) -> Side:
    if not 0 <= side < len(sheet.sides):
        raise BadInput("This game has no such player. Go back to the score.")
    return sheet.sides[side]


def entry(sheet: Sheet, at: At) -> SheetCard:
    row = side_of(sheet, at.side).row(at.row)
    if not 0 <= at.column < len(row):
        raise BadInput("There is no card in that place. Go back to the score and tap a card.")
    return row[at.column]


def with_side(sheet: Sheet, side: int, **changes: Any) -> Sheet:
    changed = replace(side_of(sheet, side), **changes)
    return replace(sheet, sides=(*sheet.sides[:side], changed, *sheet.sides[side + 1 :]))


def with_entry(sheet: Sheet, at: At, **changes: Any) -> Sheet:
    return _spliced(sheet, at, 1, replace(entry(sheet, at), **changes))


def added(sheet: Sheet, side: int, row: Row, name: str) -> Sheet:
    at, new = At(side, row, len(side_of(sheet, side).row(row))), SheetCard(card_name(name), sure=("name",))
    return replace(inserted(sheet, at, new), change=f"Added {new.name}")


def inserted(sheet: Sheet, at: At, new: SheetCard) -> Sheet:
    if len(list(sheet.entries())) >= DECK_SIZE:
        raise BadInput(f"The deck has {DECK_SIZE} cards, and all are here. Remove one first.")
    return _spliced(sheet, at, 0, new)


def removed(sheet: Sheet, at: At) -> Sheet:
    name = entry(sheet, at).name or "a card"
    side = side_of(sheet := _spliced(sheet, at, 1), at.side)
    # The camera took a row for the Scrapbook only because another lay above it.
    if not (side.layout_sure or side.journey) and any(each.photo for each in side.scrapbook):
        sheet = with_side(sheet, at.side, journey=side.scrapbook, scrapbook=(), lone_row=True)
    return replace(sheet, change=f"Removed {name}")


def moved(sheet: Sheet, at: At, to: At) -> Sheet:
    """A column beyond the row's end is its end."""
    card = entry(sheet, at)
    changed = _spliced(_spliced(sheet, at, 1), to._replace(column=max(0, to.column)), 0, card)
    return replace(changed, change=f"Moved {card.name or 'a card'}")


def with_lone_row(sheet: Sheet, side: int, row: Row) -> Sheet:
    own = side_of(sheet, side)
    if not own.lone_row:
        raise BadInput("These rows are settled already. Tap a card to move it.")
    swap = {"journey": own.scrapbook, "scrapbook": own.journey} if row is Row.SCRAPBOOK else {}
    return with_side(sheet, side, lone_row=False, **swap)


def with_players_by_hand(sheet: Sheet) -> Sheet:
    """Rows to fill in, for each player who has none. They stay open until the player says that is all."""
    kept = replay(sheet.taps)
    busts = (kept.your_busts, len(kept.discards)) if sheet.taps else (None, None)
    empty = tuple(Side(busts=count, layout_sure=False) for count in busts)
    return replace(sheet, sides=sheet.sides + empty[len(sheet.sides) :])


def swapped(sheet: Sheet) -> Sheet:
    side_of(sheet, 1)
    yours, theirs = sheet.sides
    yours, theirs = (
        replace(yours, phone=theirs.phone, name=theirs.name),
        replace(theirs, phone=yours.phone, name=yours.name),
    )
    if sheet.taps:  # the taps have counted each player's busts, whichever cards are whose
        yours, theirs = replace(yours, busts=theirs.busts), replace(theirs, busts=yours.busts)
    return with_solo(replace(sheet, sides=(theirs, yours), change="Swapped the players"), sheet.solo)


def with_rules(sheet: Sheet, ticked: bool, harder: Solo) -> Sheet:
    """A harder option makes a game solo, but does not keep it so once the explorer is no longer `ticked`."""
    return with_solo(sheet, harder if ticked or (harder != Solo() and not sheet.solo) else None)


def with_solo(sheet: Sheet, solo: Solo | None) -> Sheet:
    if solo and len(sheet.sides) == 2:
        explorer = sheet.sides[1]
        sheet = with_side(
            sheet, 1, lone_row=False, layout_sure=explorer.layout_sure and not explorer.scrapbook
        )
    return replace(sheet, solo=solo)


def how_many(count: int, what: str) -> int:
    if not 0 <= count < DECK_SIZE:
        raise BadInput(f"The number of {what} is from 0 to {DECK_SIZE - 1}. Count them again.")
    return count


def played_alone(sheet: Sheet) -> Sheet:
    return replace(sheet, played_alone=True, change="Scored without an opponent")


def _spliced(sheet: Sheet, at: At, out: int, *entries: SheetCard) -> Sheet:
    row = side_of(sheet, at.side).row(at.row)
    changed = (*row[: at.column], *entries, *row[at.column + out :])
    # Once cards lie in the other row too, the player has said which row is which.
    settled = {"lone_row": False} if at.row is Row.SCRAPBOOK and entries else {}
    return with_side(sheet, at.side, **{at.row.value: changed}, **settled)
