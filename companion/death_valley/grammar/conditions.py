"""Phrases for "if …". Each gives the feature `when`, a tuple of conditions."""

from dataclasses import replace

from companion.death_valley.abilities import Check, Condition, Count, Place, Thing
from companion.death_valley.grammar.counts import (
    CARDS,
    HAZARDS,
    MIRROR,
    NOT_HAZARD,
    OPPONENT,
    PLACE,
    ROW,
    ROW_NAME,
    THE_CARD,
    THINGS,
    THIS,
    UNDER,
    amount_of,
    count_of,
)
from companion.death_valley.grammar.matching import Features, Phrase, build, either, maybe, say, seq

_IN_ROW = {Place.JOURNEY: Check.IN_JOURNEY, Place.SCRAPBOOK: Check.IN_SCRAPBOOK}
_ANY = {"low": 1, "high": None}
_NONE = {"low": 0, "high": 0}
_IS = f"({THIS} is|its)"


_OPPOSITES = {
    Check.IN_JOURNEY: Condition(Check.IN_SCRAPBOOK),
    Check.IN_SCRAPBOOK: Condition(Check.IN_JOURNEY),
    Check.RIGHTMOST: Condition(Check.AT_LEAST, Count(Thing.CARD, Place.RIGHT), 1),
    Check.LEFTMOST: Condition(Check.AT_LEAST, Count(Thing.CARD, Place.LEFT), 1),
}


def opposite(when: tuple[Condition, ...]) -> tuple[Condition, ...] | None:
    """What holds exactly when these do not, if conditions can say it."""
    match when:
        case (Condition(check, None),):
            return (_OPPOSITES[check],)
        case (Condition(Check.AT_LEAST, count, int(low)),) if low:
            return (Condition(Check.AT_MOST, count, low - 1),)
        case (Condition(Check.AT_MOST, count, int(high)),):
            return (Condition(Check.AT_LEAST, count, high + 1),)
    return None


def _position(found: Features) -> Features | None:
    place = found.get("place", Place.ROW)
    if place is not Place.ROW and place not in _IN_ROW:
        return None
    checks = [check for check in (_IN_ROW.get(place), found.get("end")) if check]
    return {"when": tuple(map(Condition, checks))} if checks else None


def _amount(found: Features) -> Features | None:
    count, low, high = count_of(found), found["low"], found["high"]
    if count is None or (found.get("listed") and len(count.hazards) > 1):
        return None
    if found.get("both_sides"):
        return None
    if high is None:
        return {"when": (Condition(Check.AT_LEAST, count, low),)}
    return {"when": (Condition(Check.EXACTLY if low else Check.AT_MOST, count, high),)}


def _has_stars(found: Features) -> Features:
    """A card that is not there does not have "no stars"."""
    if found["low"] or found["place"] is Place.THIS or found["high"] is None:
        return found | {"thing": Thing.STAR}
    return found | {"stars": (0, found["high"])} | _ANY


def _both_kinds(found: Features) -> Features:
    counts = (Count(Thing.CARD, found["place"], found[kind]) for kind in ("first", "hazards"))
    return {"when": tuple(Condition(Check.AT_LEAST, count, 1) for count in counts)}


def _all_different(found: Features) -> Features:
    place = found["place"]
    return {"when": (Condition(Check.EXACTLY, Count(Thing.HAZARD, place), Count(Thing.CARD, place)),)}


def _only(found: Features) -> Features | None:
    count = count_of(found)
    if count is None or count.place not in (*_IN_ROW, Place.BOTH, Place.ROW):
        return None
    there = (Condition(_IN_ROW[count.place]),) if count.place in _IN_ROW else ()
    return {"when": (*there, Condition(Check.AT_MOST, count, 0))}


def _against_opponent(found: Features) -> Features | None:
    count = count_of(found)
    if count is None or count.place not in MIRROR or count.others:
        return None
    if found.get("listed") and len(count.hazards) > 1:
        return None
    theirs = MIRROR[count.place]
    if found.get("their_row", theirs) is not theirs:
        return None
    return {"when": (Condition(found["check"], count, replace(count, place=theirs)),)}


def _against_count(found: Features) -> Features | None:
    first = {name: value for name, value in found.items() if name != "second"}
    second = found["second"]
    # "More Heat than Flood in your Journey" names the place once, for both.
    shared = {name: side[name] for side in (second, first) for name in ("place", "owner") if name in side}
    one = count_of(shared | first)
    other = count_of(second if "place" in second else shared | second)
    if "thing" not in second:  # "... in your Scrapbook than in your Journey"
        other = one and replace(one, place=second["place"])
    if one is None or other is None or one == other:
        return None
    if any(side.get("listed") and len(side["hazards"]) > 1 for side in (first, second)):
        return None
    return {"when": (Condition(found["check"], one, other),)}


_END = either(say("rightmost|last", end=Check.RIGHTMOST), say("leftmost|first", end=Check.LEFTMOST))
_POSITION = either(
    seq(f"{_IS}? (the |your )?", _END, "(card)?", maybe("in|of", either(ROW, "(the|a|your) row"))),
    seq(f"{_IS}? (the |your )?", _END, ROW_NAME, "card"),
    seq(f"{_IS}? in", ROW),
    seq(f"{_IS} at the (far )?right( end)? of|{_IS} at the end of", ROW, end=Check.RIGHTMOST),
)
_SUBJECT = either(
    say("you have", owner="you"),
    say(f"{OPPONENT} has", owner="them"),
    seq(ROW, "has|have|contains?|holds?|includes?"),
)
_HOW_MANY = either(amount_of(), say("another", others=True, **_ANY))
_NEIGHBOUR = either(
    say("adjacent to|next to", place=Place.ADJACENT),
    say("(directly )?above", place=Place.BELOW),
    say("(directly )?below", place=Place.ABOVE),
    say("(directly|immediately) (to the |on the )?left of", place=Place.NEXT_RIGHT),
    say("(directly|immediately) (to the |on the )?right of", place=Place.NEXT_LEFT),
)
_ALL_FOUR = say(
    "all (four |4 )?(different )?(hazards?( types)?|types of hazards?)", thing=Thing.HAZARD, low=4, high=None
)
_AMOUNT = either(
    seq(either(_SUBJECT, "there (is|are)|theres"), _HOW_MANY, THINGS),
    seq(_SUBJECT, _ALL_FOUR, maybe(PLACE)),
    seq(_ALL_FOUR, "are|appear", PLACE),
    seq(
        _SUBJECT,
        "(at least )?(an?|one|1)( card)? of (each|every) hazard( type)?",
        maybe(PLACE),
        thing=Thing.HAZARD,
        low=4,
        high=None,
    ),
    say(f"{OPPONENT}( has)? busted( at least once)?", thing=Thing.BUST, owner="them", **_ANY),
    seq(_HOW_MANY, CARDS, "is|are", PLACE),
    seq(_HOW_MANY, maybe(HAZARDS), "(cards?)? (is|are) hidden under", THE_CARD, thing=Thing.HIDDEN),
    seq(
        "this( card)? has",
        _HOW_MANY,
        maybe(HAZARDS),
        f"(cards?)? hidden {UNDER} it|(hidden )?cards? {UNDER} it",
        thing=Thing.HIDDEN,
        place=Place.THIS,
    ),
    seq(f"{_IS} (directly )?between (two|2)", CARDS, place=Place.BESIDE, low=2, high=None),
    seq("none of (the)?", CARDS, "(is|are)( an?)?", HAZARDS, "(cards?)?", **_NONE),
    seq(f"{_IS}?", _NEIGHBOUR, _HOW_MANY, CARDS),
    seq(f"{_IS}? not", _NEIGHBOUR, "an?|any", CARDS, **_NONE),
    seq("you (do not|dont) have (an?|any)", THINGS, owner="you", **_NONE),
    seq(THE_CARD, "is( an?)?", HAZARDS, "(card)?", **_ANY),
    seq(THE_CARD, "(is not|isnt)( an?)?", NOT_HAZARD, "(card)?", **_ANY),
    build(seq(THE_CARD, "has", amount_of(), "stars?"), _has_stars),
    seq("you( have|ve)? busted", amount_of(), "times?( this game)?", thing=Thing.BUST, owner="you"),
    say("you( have|ve)? (never|not) bust(ed)?( this game)?", thing=Thing.BUST, owner="you", **_NONE),
    say("you (did not|didnt|havent) bust(ed)?( this game)?", thing=Thing.BUST, owner="you", **_NONE),
    say("you( have|ve)? busted( at least once)?( this game)?", thing=Thing.BUST, owner="you", **_ANY),
    say("your scrapbook is empty", place=Place.SCRAPBOOK, **_NONE),
    say("your journey is empty", place=Place.JOURNEY, **_NONE),
    say("your discard pile is empty", thing=Thing.BUST, owner="you", **_NONE),
)
_COMPARED = either(
    say("more", check=Check.MORE, link="than"),
    say("fewer|less", check=Check.FEWER, link="than"),
    say("at least as many", check=Check.AT_LEAST, link="as"),
    say("at most as many", check=Check.AT_MOST, link="as"),
    say("exactly as many|the same number of", check=Check.EXACTLY, link="as"),
)
_THAN = either(say("than", link="than"), say("as", link="as"))
_EXTREME = either(say("the most", check=Check.MOST), say("the (fewest|least)", check=Check.FEWEST))
_THEIR_ROW = build(ROW, lambda found: {"their_row": found["place"]})
_LENGTH = seq(either(say("is longer", check=Check.MORE), say("is shorter", check=Check.FEWER)), link="than")
_THAN_THEM = seq(_THAN, either(f"{OPPONENT}(s| does| has)?", _THEIR_ROW))
_OPPONENT = either(
    seq(_SUBJECT, _EXTREME, THINGS),
    seq(_SUBJECT, _COMPARED, THINGS, _THAN_THEM),
    seq(ROW, _LENGTH, _THAN_THEM),
    seq("you( have|ve)? busted", _COMPARED, "times|often", _THAN_THEM, thing=Thing.BUST, owner="you"),
    seq(
        "you have the",
        either(say("longest", check=Check.MOST), say("shortest", check=Check.FEWEST)),
        ROW_NAME,
    ),
)
_SECOND_ROW = build(seq("(in)?", ROW), lambda found: {"second": found})
_TWO_COUNTS = either(
    seq(
        either(_SUBJECT, "there are"),
        _COMPARED,
        THINGS,
        _THAN,
        either(build(THINGS, lambda f: {"second": f}), _SECOND_ROW),
    ),
    seq(ROW, _LENGTH, "than", _SECOND_ROW),
    say(
        "your journey and (your )?scrapbook ((have|contain) (the same|an equal) number of cards|"
        "are the same length)",
        check=Check.EXACTLY,
        place=Place.JOURNEY,
        second={"place": Place.SCRAPBOOK},
    ),
)
_ONE_KIND = seq("an?", build(HAZARDS, lambda found: None if found.get("listed") else found), "(card)?")
_FIRST_KIND = build(_ONE_KIND, lambda found: {"first": found["hazards"]})
_TEST: Phrase = either(
    build(_POSITION, _position),
    build(_AMOUNT, _amount),
    build(seq(f"{_IS} (your|the) only", CARDS, owner="you", others=True), _only),
    build(_OPPONENT, _against_opponent),
    build(_TWO_COUNTS, _against_count),
    build(
        seq(f"{_IS} (adjacent|next) to both", _FIRST_KIND, "and", _ONE_KIND, place=Place.ADJACENT),
        _both_kinds,
    ),
    build(seq("(every|each) card in", ROW, "(has|is) a different hazard( type)?"), _all_different),
)
_ALSO = build(_TEST, lambda found: {"also": found["when"]})
CONDITION = either(
    build(
        seq("(only )?if|when|while|as long as", _TEST, maybe("and( if)?", _ALSO)),
        lambda found: {"when": found["when"] + found.get("also", ())},
    ),
    build(seq("unless", _TEST), lambda found: {"when": when} if (when := opposite(found["when"])) else None),
)
