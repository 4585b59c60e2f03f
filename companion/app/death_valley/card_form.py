"""What a player says of a card: its face, and its ability as a sentence, from menus, or as points."""

import re
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from companion.app.death_valley.typed import card_name
from companion.death_valley import Ability, Card, Hazard, Source, parse_ability
from companion.death_valley.abilities import (
    MAX_STARS,
    Cancel,
    Check,
    Condition,
    Count,
    Effect,
    Exempt,
    InPlay,
    Place,
    Points,
    Thing,
)
from companion.death_valley.cards import known_card
from companion.death_valley.grammar.counts import MIRROR
from companion.death_valley.wording import POSITIONS
from companion.errors import BadInput
from companion.names import cleaned

MAX_POINTS = 99
LONGEST_SENTENCE = 500  # four times what two printed lines hold
RULES = {
    "1": "points for each",
    "2": "points for every two",
    "3": "points for every three",
    "any": "points if there is any",
    "none": "points if there is no",
    "more": "points if you beat the opponent on",
    "once": "points, once",
    "cancel": "these score nothing:",
    "exempt": "these cannot bust you:",
}
THINGS = {
    Thing.CARD: "card",
    Thing.STAR: "star",
    Thing.SKULL: "skull",
    Thing.HIDDEN: "hidden card",
    Thing.HAZARD: "different hazard",
    Thing.MISSING: "missing hazard",
    Thing.BUST: "bust",
}
Fields = Mapping[str, str]
Choice = TypeVar("Choice", bound=StrEnum)


class How(StrEnum):
    KEEP = "keep"
    SENTENCE = "sentence"
    MENUS = "menus"
    NOTHING = "nothing"
    POINTS = "points"


def read_card_form(fields: Fields, shown: Card) -> tuple[Card, int | None]:
    """The card to remember, and this game's points if the player entered those instead of an ability."""
    ability, text, points = shown.ability, shown.text, None
    match _choice(fields, "how", How):
        case How.SENTENCE:
            sentence = cleaned(fields.get("sentence", ""))
            if len(sentence) > LONGEST_SENTENCE:
                raise BadInput(f"That is too long for an ability. Use {LONGEST_SENTENCE} characters at most.")
            if (ability := parse_ability(sentence)) is None:
                raise BadInput("That sentence was not understood. Build the ability from the menus instead.")
            text = text if shown.ability_source is Source.PHOTO else sentence
        case How.MENUS:
            ability = Ability((_effect(fields),))
        case How.NOTHING:
            ability = Ability((InPlay(),))
        case How.POINTS:
            points = _number(fields, "points", -MAX_POINTS, MAX_POINTS)
            ability = ability if shown.ability_source.firm else None
    stars, skulls = (_number(fields, name, 0, MAX_STARS) for name in ("stars", "skulls"))
    name, hazard = card_name(fields.get("name", "")), _choice(fields, "hazard", Hazard)
    return known_card(name, hazard, stars, skulls, ability, text, Source.OWNER), points


def changed_parts(fields: Fields, shown: Card) -> set[str]:
    """Which of `hazard`, `stars` and `ability` the player entered, and did not leave as the form had them."""
    had = _face_fields(shown)
    changed = {name for name in had if fields.get(name, "") not in ("", had[name])}
    how = fields.get("how", How.KEEP)
    # The menus stand open for a card with no ability, so only a number shows that they were used.
    menus = fields.get("amount") or fields.get("rule") in ("cancel", "exempt")
    ability = menus if how == How.MENUS else how in (How.SENTENCE, How.NOTHING)
    return {"stars" if name == "skulls" else name for name in changed} | ({"ability"} if ability else set())


def read_over_known(fields: Fields, shown: Card, known: Card) -> tuple[Card | None, int | None]:
    """A form that gives a card the name of a `known` one: that card as changed, or None if it is not."""
    changed, filled = changed_parts(fields, shown), {**fields, "name": known.title}
    for name, value in _face_fields(known).items():
        part = "hazard" if name == "hazard" else "stars"
        # A review's word is not the player's, so it never replaces what the form showed.
        if not filled.get(name) or (part not in changed and getattr(known, f"{part}_source").firm):
            filled[name] = value
    if "ability" not in changed and filled.get("how") != How.POINTS:
        filled["how"] = How.KEEP
    firm = known if known.ability_source.firm else replace(known, ability=None, text="")
    card, points = read_card_form(filled, firm)
    return (card if changed else None), points


def _face_fields(card: Card) -> dict[str, str]:
    stars = "" if card.stars is None else str(card.stars)
    return {"hazard": card.hazard or "", "stars": stars, "skulls": str(card.skulls)}


def _effect(fields: Fields) -> Effect:
    rule, count = fields.get("rule", ""), _count(fields)
    if rule not in RULES:
        raise BadInput("Choose what the ability does.")
    if rule in ("cancel", "exempt"):
        if count.thing is not Thing.CARD or count.place.theirs:
            raise BadInput("That works on your own cards only. Choose “card”, and a place in your rows.")
        return Cancel(count) if rule == "cancel" else Exempt(count)
    points = _number(fields, "amount", -MAX_POINTS, MAX_POINTS)
    when = tuple(Condition(check) for check in POSITIONS if check == fields.get("position"))
    if rule.isdigit():
        return Points(points, count, int(rule), when)
    if rule == "more":
        if count.place not in MIRROR:
            raise BadInput("Players are compared on a Journey, a Scrapbook or both. Choose one of yours.")
        when += (Condition(Check.MORE, count, replace(count, place=MIRROR[count.place])),)
    elif rule != "once":
        when += (
            Condition(Check.AT_LEAST, count, 1) if rule == "any" else Condition(Check.AT_MOST, count, 0),
        )
    return Points(points, when=when)


def _count(fields: Fields) -> Count:
    thing, place = _choice(fields, "thing", Thing), _choice(fields, "place", Place)
    if thing is Thing.BUST:
        return Count(thing, Place.THEIR_BOTH if place.theirs else Place.BOTH)
    if place is Place.UNDER and thing in (Thing.CARD, Thing.HIDDEN):
        thing, place = Thing.HIDDEN, Place.THIS
    hazards = frozenset(hazard for hazard in Hazard if fields.get(f"only_{hazard}"))
    return Count(thing, place, hazards, bool(fields.get("others")))


def _choice(fields: Fields, name: str, among: type[Choice]) -> Choice:
    try:
        return among(fields.get(name, ""))
    except ValueError:
        raise BadInput(f"Choose the {'ability' if name == 'how' else name} first.") from None


def _number(fields: Fields, name: str, low: int, high: int) -> int:
    typed = fields.get(name, "").strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,3}", typed) or not low <= int(typed) <= high:
        raise BadInput(f"Give the {name} as a whole number from {low} to {high}.")
    return int(typed)
