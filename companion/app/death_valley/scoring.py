"""What each card is taken to be, from its reading and from the box; and the result that follows."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from rapidfuzz import fuzz, process

from companion.app.death_valley.readings import found_nothing
from companion.box.death_valley.sheets import Sheet, SheetCard
from companion.box.death_valley.valley_cards import with_proposals
from companion.death_valley import (
    Asks,
    Card,
    Deck,
    Placed,
    Question,
    Result,
    Score,
    Source,
    Tableau,
    describe,
    name_key,
    parse_ability,
    score,
)
from companion.death_valley.questions import NO_CARDS

SUGGESTION_SCORE = 80  # of 100; a lower one offers names that share only "Devil's" or "Dunes"
Fact = TypeVar("Fact")


def judge(sheet: Sheet, deck: Deck) -> Result:
    """Nobody has won while the sheet is a bust check, or has values that wait for acceptance."""
    if found_nothing(sheet):
        return Result((Score(Tableau(layout_sure=False), (), None, (Question(Asks.LAYOUT, NO_CARDS, 0),)),))
    twice, deck = repeated(sheet), with_proposals(deck, sheet.proposals)
    tableaux = tuple(
        Tableau(
            tuple(replace(resolve(entry, deck, twice), hidden=0) for entry in side.journey),
            tuple(resolve(entry, deck, twice) for entry in side.scrapbook),
            side.busts,
            side.lone_row,
            side.layout_sure,
        )
        for side in sheet.sides
    )
    result = score(tableaux or (Tableau(),), sheet.solo)
    return result if sheet.complete or not result.winner else replace(result, winner=None, reason="")


def repeated(sheet: Sheet) -> set[str]:
    """The keys of names that more than one card has."""
    names = Counter(name_key(entry.name) for entry in sheet.entries() if entry.name)
    return {key for key, copies in names.items() if copies > 1}


def alike(key: str, other: str) -> bool:
    """Whether one name may be a misreading of the other."""
    return fuzz.ratio(key, other) >= SUGGESTION_SCORE


def resolve(entry: SheetCard, deck: Deck, twice: Collection[str] = ()) -> Placed:
    key = name_key(entry.name or "")
    known = deck.get(key, Card(entry.name))
    read_ability = parse_ability(entry.text)
    known_marks = None if known.stars is None else (known.stars, known.skulls)
    read_marks = None if entry.stars is None else (entry.stars, entry.skulls)
    hazard, hazard_source = _best(known.hazard, known.hazard_source, entry.hazard, "hazard" in entry.sure)
    marks, stars_source = _best(known_marks, known.stars_source, read_marks, "stars" in entry.sure)
    # A sentence that parses whole is better evidence than a review, however unsure its letters were.
    trusted = "ability" in entry.sure or read_ability != known.ability
    ability, ability_source = _best(known.ability, known.ability_source, read_ability, trusted)
    stars, skulls = marks or (None, 0)
    text = entry.text if entry.text and (ability is None or ability_source is Source.PHOTO) else known.text
    card = replace(
        known,
        hazard=hazard,
        stars=stars,
        skulls=skulls,
        ability=ability,
        text=text,
        hazard_source=hazard_source,
        stars_source=stars_source,
        ability_source=ability_source,
    )
    doubt = None if entry.confirmed else _doubt(entry, card, deck, key in twice)
    read_well = all(
        source is not Source.UNKNOWN and (source is not Source.PHOTO or part in entry.sure)
        for part, source in (("hazard", hazard_source), ("stars", stars_source))
    )
    sure = read_well and doubt is None and entry.name is not None
    if doubt is None and not entry.confirmed:
        doubt = _ability_doubt(entry, card)
    ability_sure = ability_source is not Source.PHOTO or "ability" in entry.sure
    return Placed(card, entry.hidden, entry.points, sure, doubt, ability_sure)


def _best(known: Fact | None, source: Source, read: Fact | None, sure: bool) -> tuple[Fact | None, Source]:
    """The card itself beats the review, and confirms it by agreeing."""
    if source.firm or read is None or (known is not None and not sure):
        return known, source
    return read, Source.CARD if read == known else Source.PHOTO


def _doubt(entry: SheetCard, card: Card, deck: Deck, twice: bool) -> str | None:
    if twice:
        return f"{card.name} is on the table twice."
    if entry.name is None:
        return None
    if "hazard" in entry.sure and entry.hazard and entry.hazard is not card.hazard:
        return f"The photo shows {entry.hazard.label}."
    if "stars" in entry.sure and (entry.stars, entry.skulls) != (card.stars, card.skulls):
        return "The photo shows other stars or skulls."
    key = name_key(entry.name)
    near = process.extractOne(key, list(deck), scorer=fuzz.ratio, score_cutoff=SUGGESTION_SCORE)
    # A sure reading of a new card may resemble a known one; a typed name is more likely a slip.
    if near and key not in deck and (entry.hazard is None or "name" not in entry.sure):
        return f"Or is it {deck[near[0]].name}?"
    return None if "name" in entry.sure else "Its name was not read for sure."


def _ability_doubt(entry: SheetCard, card: Card) -> str | None:
    read = parse_ability(entry.text) if "ability" in entry.sure else None
    # An owner who has corrected this very reading is not asked again.
    if read is None or read in (card.ability, parse_ability(card.text)):
        return None
    return f"The photo says “{describe(read)}”"
