"""Phrases for whole effects. Each gives the feature `effect`."""

from collections.abc import Iterator

from companion.death_valley.abilities import Cancel, Conditional, Exempt, Part, Place, Points, Thing
from companion.death_valley.grammar.conditions import CONDITION
from companion.death_valley.grammar.counts import HAZARDS, SOME_CARDS, THINGS, UNDER, count_of
from companion.death_valley.grammar.matching import (
    Features,
    build,
    either,
    maybe,
    noting_it,
    number,
    pattern,
    say,
    seq,
)


def _full_stop(text: str, start: int) -> Iterator[tuple[Features, int]]:
    """Matches nothing, before a full stop: proof that the sentence was not cut short."""
    if text.startswith(".", start):
        yield {}, start


_IF_IT = pattern("(only )?(if|when|while|as long as|unless) it")


def _not_about_it(text: str, start: int) -> Iterator[tuple[Features, int]]:
    """After "for each card", "if it" may speak of that card or of this one."""
    if not _IF_IT.match(text, start):
        yield {}, start


_NAMES_ITS_SUBJECT = pattern("(only )?(if|when|while|as long as|unless) (this|you|there)")


def _subject(text: str, start: int) -> Iterator[tuple[Features, int]]:
    """Matches nothing, and notes whether the condition that follows says what it is about."""
    yield {"subject": bool(_NAMES_ITS_SUBJECT.match(text, start))}, start


def _it_is_this_card(found: Features) -> Features | None:
    """After "if the card above is Heat", an "it" may be that card."""
    return None if found.get("it") and any(each.counts for each in found["when"]) else found


_AT_THE_END = (
    "(at (the )?(end of (the )?game|games? end)|end of game|game end|end game|(when |during )?scoring)?"
)
_LEADING = seq(CONDITION, _AT_THE_END, "(then)?")
_UNIT = "((extra |bonus |additional |more )?(victory )?(points?|pts?|vps?|stars?))"
_WORTH = "(you )?(also )?(score|gain|get|earn|add)|(this( card)? )?(scores|gains|is worth)|worth"
_N = number("n")
_SIGNED = seq(either(say(r"\+|plus", sign=1), say("-|minus", sign=-1)), either(_N, say("l", n=1)))
_AMOUNT = either(
    seq(f"({_WORTH})?", _SIGNED, f"{_UNIT}?"),
    seq(f"({_WORTH})( an (extra|additional))?", _N, f"{_UNIT}?", sign=1),
    seq("(you )?(lose|subtract|deduct)", _N, f"{_UNIT}?", sign=-1),
    # A bare number is not taken: it may have lost its minus.
    seq(_N, "points?", sign=1),
)
_EVERY = either(
    number("every"),
    say("pair of", every=2),
    seq("(set|group) of", number("every")),
)


def _per(found: Features) -> Features | None:
    count, every = count_of(found), found.get("every", 1)
    if count is None or every == 0:
        return None
    if every > 1 and found.get("listed") and len(count.hazards) > 1:
        return None
    return {"per": count, "every": every}


# With no place named, the cards are the player's own; but only if the sentence visibly ends there.
_COUNTED = either(
    THINGS, build(seq(THINGS, _full_stop), lambda f: None if "place" in f else {"owner": "you"} | f)
)
_PER = build(seq("for (each|every)|per", maybe(_EVERY), _COUNTED, "(round(ed|ing)? down)?"), _per)
_CAP = seq(
    "(up )?to a max(imum)? of|max(imum)?[.]?( of)?|up to|at most",
    maybe(say(r"\+|-", cap_in_points=True)),
    number("cap"),
    maybe(say("points|pts", cap_in_points=True)),
)
_EACH_IS_WORTH = seq(
    build(seq("each|every", THINGS), _per),
    "is worth|scores|gives( you)?|earns( you)?",
    either(seq(_SIGNED, f"{_UNIT}?"), seq(_N, "(extra|bonus|additional) points?", sign=1)),
)
_AS_MANY = seq(
    either(say("(you )?(score|gain)", sign=1), say("(you )?lose", sign=-1)),
    "points equal to the( total)? number of",
    build(_COUNTED, _per),
    n=1,
)
_REVEALED = seq(
    f"reveal (the|all|any) cards hidden {UNDER} this( card| one)?[.]?(and|then)?",
    _AMOUNT,
    "for (each|every)|per",
    build(
        either(
            seq(maybe(HAZARDS), "cards?", thing=Thing.HIDDEN, place=Place.THIS),
            seq(HAZARDS, thing=Thing.HIDDEN, place=Place.THIS),
            say("stars?", thing=Thing.STAR, place=Place.UNDER),
        ),
        _per,
    ),
    "revealed",
)
_POINTS = either(
    seq(_AMOUNT, _PER, maybe(_CAP), maybe(_not_about_it, CONDITION)),
    seq(_AMOUNT, CONDITION),
    build(seq(_LEADING, _AMOUNT, maybe(noting_it(_PER, "it"), maybe(_CAP))), _it_is_this_card),
    seq(_PER, _AMOUNT, maybe(_CAP)),
    _EACH_IS_WORTH,
    _AS_MANY,
    _REVEALED,
    seq(_AMOUNT, _full_stop),
)


def _points(found: Features) -> Features | None:
    points, cap = found["sign"] * found["n"], found.get("cap")
    # "(max 3)" after "+2 for each" could limit the cards or the points.
    if cap is not None and abs(points) > 1 and not found.get("cap_in_points"):
        return None
    return {"effect": Points(points, found.get("per"), found.get("every", 1), found.get("when", ()), cap)}


_PART = either(
    say("stars?", part=Part.STARS),
    say("skulls?", part=Part.SKULLS),
    say("abilit(y|ies)", part=Part.ABILITY),
)
_NOT = "((do|does|will) not|dont|doesnt|wont|never|cannot|cant)"
_NOTHING = f"(scores?|(is|are) worth) (nothing|(no|0|zero) points|0|zero)|{_NOT} score( any)?( points)?"
_PART_OF = seq("(the|all|any)?", _PART, "of|on|from", SOME_CARDS)
_CANCEL = either(
    seq(SOME_CARDS, _NOTHING),
    seq(SOME_CARDS, f"(scores?|has|have) no|loses? (its|their|all)|{_NOT} score (its|their)", _PART),
    seq(_PART_OF, f"{_NOTHING}|(is|are) (ignored|cancell?ed)|{_NOT} count"),
    seq("ignore|cancel|negate|(do not|dont) (score|count)", _PART_OF),
    seq("(do not|dont) score", SOME_CARDS),
    seq("(you )?((do not|dont) lose( any)?|lose no) points (for|from)", _PART_OF, part=Part.SKULLS),
)
_BUSTING = "(a |the |your )?(bust(s|ing)?|bust checks?|bust limit)"
_AT_THE_CHECK = (
    f"((when|while) (you )?check(ing)?( for)?|for|during|in|towards?|when) {_BUSTING}|"
    "(when|while) (you )?(check(ing)?( your hazards)?( to see)?|determin(e|ing)) (if|whether( or not)?) "
    "you( have|ve| would)? bust(ed)?"
)
_IGNORE = "(you )?(ignore|skip|(do not|dont) count)|you (may|can) ignore"
_IGNORED = f"{_NOT} count|(is|are) (ignored|not counted)"
_HAZARD_OF = either(
    SOME_CARDS, seq("the hazards?( types?| icons?)? (of|on)", SOME_CARDS), seq(SOME_CARDS, "s hazard")
)
_EXEMPT = either(
    seq(_HAZARD_OF, _IGNORED, _AT_THE_CHECK),
    seq(_AT_THE_CHECK, _HAZARD_OF, _IGNORED),
    seq(f"you {_NOT} bust (from|because of)", SOME_CARDS, owner="you"),
    seq(_AT_THE_CHECK, "treat", SOME_CARDS, "as (if|though) (it|they) (had|has|have) no hazard( type)?"),
    seq(
        _HAZARD_OF, f"{_NOT} (cause (you to |a )bust|make you bust|bust you)|(is|are) exempt from {_BUSTING}"
    ),
    seq(_IGNORE, _HAZARD_OF, _AT_THE_CHECK),
    seq(_AT_THE_CHECK, _IGNORE, _HAZARD_OF),
)


def _own_cards(found: Features, exempt: bool) -> Features | None:
    cards = count_of({"owner": "you"} | found if found.get("others") else found)
    if cards is None or cards.place.theirs:
        return None
    return {"effect": Exempt(cards) if exempt else Cancel(cards, found.get("part", Part.SCORE))}


def _conditional(found: Features) -> Features | None:
    when = found["when"]
    return {"effect": Conditional(found["effect"], when)} if all(each.in_sight for each in when) else None


def _about_this_card(found: Features) -> Features | None:
    """After "ignore the card above", "if it is in your Journey" may speak of either card."""
    clear = found["effect"].cards.place is Place.THIS or (found["subject"] and not found["it"])
    return found if clear else None


_ON_CARDS = either(
    seq(_AT_THE_END, build(_CANCEL, lambda found: _own_cards(found, exempt=False)), _AT_THE_END),
    build(_EXEMPT, lambda found: _own_cards(found, exempt=True)),
)
_SWITCHED = either(
    build(seq(_LEADING, noting_it(_ON_CARDS, "it")), _it_is_this_card),
    build(seq(_ON_CARDS, _subject, noting_it(CONDITION, "it")), _about_this_card),
)
EFFECT = either(
    seq(_AT_THE_END, build(_POINTS, _points), _AT_THE_END), _ON_CARDS, build(_SWITCHED, _conditional)
)
