"""An ability in plain words."""

from companion.death_valley.abilities import (
    MAX_STARS,
    Ability,
    Cancel,
    Check,
    Condition,
    Conditional,
    Count,
    Effect,
    Exempt,
    InPlay,
    Part,
    Place,
    Points,
    Thing,
)
from companion.death_valley.hazards import Hazard
from companion.names import counted

PLACES = {
    Place.JOURNEY: "in your Journey",
    Place.SCRAPBOOK: "in your Scrapbook",
    Place.BOTH: "in your Journey and Scrapbook",
    Place.ADJACENT: "adjacent to this card",
    Place.THIS: "on this card",
    Place.ABOVE: "above this card",
    Place.BELOW: "below this card",
    Place.ABOVE_OR_BELOW: "above or below this card",
    Place.LEFT: "to the left of this card",
    Place.RIGHT: "to the right of this card",
    Place.NEXT_LEFT: "directly to the left of this card",
    Place.NEXT_RIGHT: "directly to the right of this card",
    Place.BESIDE: "directly to the left or right of this card",
    Place.UNDER: "hidden under this card",
    Place.ROW: "in this row",
    Place.COLUMN: "in this column",
    Place.THEIR_JOURNEY: "in your opponent’s Journey",
    Place.THEIR_SCRAPBOOK: "in your opponent’s Scrapbook",
    Place.THEIR_BOTH: "in your opponent’s Journey and Scrapbook",
}
POSITIONS = {
    Check.RIGHTMOST: "this card is rightmost in its row",
    Check.LEFTMOST: "this card is leftmost in its row",
    Check.IN_JOURNEY: "this card is in your Journey",
    Check.IN_SCRAPBOOK: "this card is in your Scrapbook",
}
_COMPARISONS = {
    Check.AT_LEAST: ("at least as many", "as"),
    Check.AT_MOST: ("at most as many", "as"),
    Check.EXACTLY: ("exactly as many", "as"),
    Check.MORE: ("more", "than"),
    Check.MOST: ("more", "than"),
    Check.FEWER: ("fewer", "than"),
    Check.FEWEST: ("fewer", "than"),
}
_PLURAL_PARTS = {Part.STARS: "stars", Part.SKULLS: "skulls", Part.ABILITY: "abilities"}


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def describe(ability: Ability) -> str:
    return " ".join(map(describe_effect, ability.effects)) or "No ability."


def describe_effect(effect: Effect) -> str:
    match effect:
        case Points(points, per, every, when, cap):
            words = signed(points)
            if per:
                words += (
                    f" for each {things(per)}" if every == 1 else f" for every {every} {things(per, 's')}"
                )
            if cap is not None:
                words += f", up to {counted(cap, 'point')}"
            return f"{words}{_provided(when)}."
        case Conditional(inner, when):
            return f"{describe_effect(inner).removesuffix('.')}{_provided(when)}."
        case Cancel(cards, Part.SCORE):
            return f"Do not score {_cards(cards, 's')}."
        case Cancel(cards, part):
            return f"Ignore the {_PLURAL_PARTS[part]} of {_cards(cards, 's')}."
        case Exempt(cards):
            return f"Ignore {_cards(cards, 's')} when checking for a bust."
        case InPlay(on_bust):
            return f"Used {'at a bust' if on_bust else 'during play'}. It scores no points."


def things(count: Count, s: str = "") -> str:
    """What is counted, and where. `s` is the plural's ending."""
    narrowed = count.hazards or count.others or count.stars
    where = f"on {_cards(count, 's')}" if narrowed else PLACES[count.place]
    match count.thing:
        case Thing.CARD:
            return _cards(count, s)
        case Thing.ALIKE:
            return f"{_cards(count, s)} with the same hazard as this card"
        case Thing.UNLIKE:
            return f"{_cards(count, s)} with a different hazard than this card"
        case Thing.STAR | Thing.SKULL:
            return f"{count.thing}{s} {where}"
        case Thing.HAZARD:
            return f"different hazard{s} {where}"
        case Thing.MISSING:
            return f"hazard{s} not {where}"
        case Thing.SET:
            return f"set{s} of {_hazards(count, 'and')}{PLACES[count.place]}"
        case Thing.BUST:
            return f"card{s} in your {'opponent’s ' if count.place.theirs else ''}discard pile"
        case Thing.HIDDEN:
            under = "under this card" if count.place is Place.THIS else PLACES[count.place]
            cards = "" if under.startswith(("in ", "under ")) else "under cards "
            cards = "under other cards " if count.others else cards
            return f"{_hazards(count, 'or')}card{s} hidden {cards}{under}"


def _cards(count: Count, s: str) -> str:
    if count.place is Place.THIS:
        return "this card"
    low, high = count.stars or (None, None)
    stars = "" if low is None else f"at least {low}" if high == MAX_STARS else f"at most {high}"
    if low is not None and low == high:
        stars = f"exactly {low}"
    stars = stars and f"with {stars} star{'' if stars.endswith(' 1') else 's'} "
    return f"{'other ' if count.others else ''}{_hazards(count, 'or')}card{s} {stars}{PLACES[count.place]}"


def _hazards(count: Count, joiner: str) -> str:
    names = f" {joiner} ".join(hazard.label for hazard in Hazard if hazard in count.hazards)
    return names and f"{names} "


def _provided(when: tuple[Condition, ...]) -> str:
    return f" if {' and '.join(map(_condition, when))}" if when else ""


def _condition(condition: Condition) -> str:
    check, count, against = condition.check, condition.count, condition.against
    if count is None:
        return POSITIONS[check]
    if isinstance(against, Count):
        more, than = _COMPARISONS.get(check, _COMPARISONS[Check.FEWER])
        return f"there are {more} {things(count, 's')} {than} {things(against, 's')}"
    amount = "no" if against == 0 and check is not Check.AT_LEAST else f"{check.replace('_', ' ')} {against}"
    return (
        f"there is {amount} {things(count)}" if against == 1 else f"there are {amount} {things(count, 's')}"
    )
