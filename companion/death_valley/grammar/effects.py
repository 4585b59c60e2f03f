"""Phrases for whole effects. Each gives the feature `effect`."""

from collections.abc import Iterator

from companion.death_valley.abilities import Cancel, Exempt, Part, Points
from companion.death_valley.grammar.conditions import CONDITION
from companion.death_valley.grammar.counts import SOME_CARDS, THINGS, count_of
from companion.death_valley.grammar.matching import Features, build, either, maybe, number, pattern, say, seq


def _full_stop(text: str, start: int) -> Iterator[tuple[Features, int]]:
    """Matches nothing, before a full stop: proof that the sentence was not cut short."""
    if text.startswith(".", start):
        yield {}, start


_IF_IT = pattern("(only )?(if|when|while|as long as|unless) it")


def _not_about_it(text: str, start: int) -> Iterator[tuple[Features, int]]:
    """After "for each card", "if it" may speak of that card or of this one."""
    if not _IF_IT.match(text, start):
        yield {}, start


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
_POINTS = either(
    seq(_AMOUNT, _PER, maybe(_CAP), maybe(_not_about_it, CONDITION)),
    seq(_AMOUNT, CONDITION),
    seq(CONDITION, "(then)?", _AMOUNT, maybe(_PER, maybe(_CAP))),
    seq(_PER, _AMOUNT, maybe(_CAP)),
    _EACH_IS_WORTH,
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
)
_BUSTING = "(a |the |your )?(bust(s|ing)?|bust checks?|bust limit)"
_AT_THE_CHECK = (
    f"((when|while) checking( for)?|for|during|in|towards?|when) {_BUSTING}|when checking if you bust"
)
_HAZARD_OF = either(
    SOME_CARDS, seq("the hazards?( types?| icons?)? (of|on)", SOME_CARDS), seq(SOME_CARDS, "s hazard")
)
_EXEMPT = either(
    seq(_HAZARD_OF, f"{_NOT} count|(is|are) (ignored|not counted)", _AT_THE_CHECK),
    seq(
        _HAZARD_OF, f"{_NOT} (cause (you to |a )bust|make you bust|bust you)|(is|are) exempt from {_BUSTING}"
    ),
    seq("ignore|(do not|dont) count", _HAZARD_OF, _AT_THE_CHECK),
    seq(_AT_THE_CHECK, "ignore|(do not|dont) count", _HAZARD_OF),
)


def _own_cards(found: Features, exempt: bool) -> Features | None:
    cards = count_of({"owner": "you"} | found if found.get("others") else found)
    if cards is None or cards.place.theirs:
        return None
    return {"effect": Exempt(cards) if exempt else Cancel(cards, found.get("part", Part.SCORE))}


_AT_THE_END = (
    "(at (the )?(end of (the )?game|games? end)|end of game|game end|end game|(when |during )?scoring)?"
)
EFFECT = either(
    seq(_AT_THE_END, build(_POINTS, _points), _AT_THE_END),
    seq(_AT_THE_END, build(_CANCEL, lambda found: _own_cards(found, exempt=False)), _AT_THE_END),
    build(_EXEMPT, lambda found: _own_cards(found, exempt=True)),
)
