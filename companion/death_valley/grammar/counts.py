"""Phrases for what is counted, and where."""

from companion.death_valley.abilities import MAX_STARS, Count, Place, Thing
from companion.death_valley.grammar.matching import Features, Phrase, build, either, maybe, number, say, seq
from companion.death_valley.hazards import Hazard

THIS = "(this( card| one)?|it)"
OPPONENT = "(your |the |an )?(opponent|other player|rival)"
YOUR = "(your( own)?|the)"
_THEIR = f"({OPPONENT}s?|their)"
_IN = "((anywhere )?in|on|within|across|among|from)"
_AND = "(and|or|and/or)( in)?( your| their)?"
_ROWS = f"((both |either )?(journey {_AND} scrapbook|scrapbook {_AND} journey)( combined)?|(two )?rows|tableau|grid|play area)"  # noqa: E501
_NEAR = "(directly|immediately)"
_BESIDE = "((orthogonally )?adjacent|neighbou?ring)"
UNDER = "(under|underneath)"

ROW = either(
    say(f"{YOUR}? journey( row)?", place=Place.JOURNEY),
    say(f"{YOUR}? scrapbook( row)?", place=Place.SCRAPBOOK),
    say(f"(both |either )?(of )?your( own)? {_ROWS}|(either|both)( of your)? rows?", place=Place.BOTH),
    say(f"{_THEIR} journey( row)?", place=Place.THEIR_JOURNEY),
    say(f"{_THEIR} scrapbook( row)?", place=Place.THEIR_SCRAPBOOK),
    say(f"((both|either) of )?{_THEIR} {_ROWS}", place=Place.THEIR_BOTH),
    say(f"(this( cards)?|its|the same) row|the same row as {THIS}", place=Place.ROW),
    say(f"(this( cards)?|its|the same) column|the same column as {THIS}", place=Place.COLUMN),
)


def _side(side: str, whole: Place, nearest: Place) -> Phrase:
    words = f"((to|on) (the|its) {side}|((to|on) the )?{side} of {THIS})( in (its|this|the same) row)?"
    return either(
        say(words, place=whole),
        say(f"{_NEAR} {words}|(to|on) (the|its) immediate {side}( of {THIS})?", place=nearest),
    )


def _two_sides(joiner: str) -> Phrase:
    sides = f"(left {joiner} right|right {joiner} left)"
    return either(
        say(f"{_NEAR}? (above {joiner} below|below {joiner} above) {THIS}?", place=Place.ABOVE_OR_BELOW),
        say(
            f"({_NEAR} ((to|on) (the|its))?|(to|on) (the|its) immediate) {sides}( of {THIS})?",
            place=Place.BESIDE,
        ),
    )


PLACE = either(
    seq(_IN, ROW),
    say(f"{_BESIDE}( to {THIS})?|(next to|touching|neighbou?ring) {THIS}", place=Place.ADJACENT),
    say(f"{_NEAR}? above {THIS}?", place=Place.ABOVE),
    say(f"{_NEAR}? below {THIS}?", place=Place.BELOW),
    _two_sides("or"),
    # "Each card above and below" is either; "a Heat card above and below" is both.
    seq(_two_sides("and"), both_sides=True),
    _side("left", Place.LEFT, Place.NEXT_LEFT),
    _side("right", Place.RIGHT, Place.NEXT_RIGHT),
)
_OWNER = either(
    say("(that )?you(ve| have| own| control)", owner="you"), say(f"(that )?{OPPONENT} has", owner="them")
)
WHERE = seq(maybe(_OWNER), maybe("((that|which) (is|are))?( visible| showing)?", PLACE))
POSSESSIVE = either(say("(of )?your( own)?", owner="you"), say(f"(of )?{_THEIR}", owner="them"))


def _hazard(name: str) -> Phrase:
    return either(*(say(f"{hazard}s?( hazard)?", **{name: hazard}) for hazard in Hazard))


def _hazards(joiner: str) -> Phrase:
    more = maybe(maybe(f"({joiner})?", _hazard("b")), "(cards?)?", joiner, "(each|every|an?)?", _hazard("c"))
    return build(seq(_hazard("a"), more), lambda found: {"hazards": frozenset(found.values())})


HAZARDS = either(
    _hazards("or|/|and/or"),
    # "Each Heat and Flood card" is either; "two Heat and Flood cards" is anyone's guess.
    seq(_hazards("and"), listed=True),
)
NOT_HAZARD = build(HAZARDS, lambda found: {"hazards": frozenset(Hazard) - found["hazards"]})


def amount_of() -> Phrase:
    """How many, as the features `low` and `high`. A bare number could mean "exactly" or "at least"."""
    n = number("n")
    return either(
        say("an?|any", low=1, high=None),
        say("no|zero|0", low=0, high=0),
        build(either(seq("at least", n), seq(n, r"or more|\+")), lambda f: {"low": f["n"], "high": None}),
        build(seq("more than", n), lambda f: {"low": f["n"] + 1, "high": None}),
        build(
            either(seq("at most|no more than", n), seq(n, "or (fewer|less)")),
            lambda f: {"low": 0, "high": f["n"]},
        ),
        build(seq("(fewer|less) than", n), lambda f: {"low": 0, "high": f["n"] - 1} if f["n"] else None),
        build(seq("exactly", n), lambda f: {"low": f["n"], "high": f["n"]}),
    )


_EXACT_STARS = build(seq(number("n"), "stars?"), lambda f: {"stars": (f["n"], f["n"])})
_STARS = either(
    _EXACT_STARS,
    build(
        seq(amount_of(), "stars?"),
        lambda f: {"stars": (f["low"], MAX_STARS if f["high"] is None else f["high"])},
    ),
)
_TRAIT = either(
    seq("with|showing|(that|which) (has|have|shows?)", _STARS),
    say("without( any| a)? stars?", stars=(0, 0)),
    seq("with( an?| the)?", HAZARDS, "(icon|symbol)?"),
    seq("(that|which) (is not|isnt|are not|arent)( an?)?", NOT_HAZARD, "(cards?)?"),
)
_ADJECTIVE = either(
    say("other", others=True),
    "visible|faceup",
    say(_BESIDE, place=Place.ADJACENT),
    say("starless", stars=(0, 0)),
)
_KIND = either(HAZARDS, seq("non", NOT_HAZARD))
ROW_NAME = either(say("journey", place=Place.JOURNEY), say("scrapbook", place=Place.SCRAPBOOK))
_NOUN = either(
    seq(_KIND, "(icons?|symbols?)?"),
    seq(maybe(_KIND), maybe(ROW_NAME), "cards?", maybe(_TRAIT)),
    seq(ROW_NAME, _KIND, "cards?"),
    seq(_EXACT_STARS, maybe(_KIND), "card"),  # never "cards": "every 2 [star] cards" may mean pairs
)
_ITSELF = either(
    say(f"(including|counting) ({THIS}|itself)", others=False),
    say(f"(not (including|counting)|excluding|other than|except|besides) ({THIS}|itself)", others=True),
)
_BARE_CARDS = seq(maybe(POSSESSIVE), maybe(_ADJECTIVE), maybe(_ADJECTIVE), _NOUN)
CARDS = seq(_BARE_CARDS, WHERE, maybe(_TRAIT), maybe(_ITSELF))


def _nearest(found: Features) -> Features | None:
    nearest = {Place.LEFT: Place.NEXT_LEFT, Place.RIGHT: Place.NEXT_RIGHT}.get(found["place"], found["place"])
    single = (Place.ABOVE, Place.BELOW, Place.NEXT_LEFT, Place.NEXT_RIGHT)
    return found | {"place": nearest} if nearest in single else None


THE_CARD = either(build(seq("the card", PLACE), _nearest), say(THIS, place=Place.THIS))
_IF_ANY = "if (any|present|there (is one|is any|are any)|(one|it) exists)"
SOME_CARDS = either(
    seq(THE_CARD, f"({_IF_ANY})?"),
    seq("(all( of)?|each|every)?", CARDS),
    seq("(all )?the|any", maybe(_ADJECTIVE), maybe(_KIND), "cards", WHERE, f"({_IF_ANY})?"),
)

_FACES_UNDER = either(
    say(f"(hidden|tucked) {UNDER} {THIS}", place=Place.UNDER),
    seq(
        "(on|among|of) (the|all|any|each)?",
        maybe(_KIND),
        f"cards? (that (is|are) |you have )?(hidden|tucked) {UNDER} {THIS}",
        place=Place.UNDER,
    ),
)
_ON = either(WHERE, seq("(shown |printed |showing )?(on|among|of)", SOME_CARDS), _FACES_UNDER)
_KINDS = "(hazards? (types?|kinds?)|(types?|kinds?) of hazards?)"
_HIDDEN_UNDER = either(
    # A count of hidden cards has no way to say what the cards on top of them are.
    seq(f"{UNDER}|beneath|behind", build(SOME_CARDS, lambda f: None if {"hazards", "stars"} & set(f) else f)),
    seq(maybe(_OWNER), maybe(_IN, ROW)),
)
_HIDDEN = either(
    seq(maybe(POSSESSIVE), "hidden|facedown", maybe(_KIND), "cards?", _HIDDEN_UNDER),
    seq(maybe(_KIND), "(cards?)?", maybe(either(_OWNER, "that (is|are)")), "hidden|tucked", _HIDDEN_UNDER),
    seq(maybe(_KIND), "(cards?)?", f"{UNDER} {THIS}", place=Place.THIS),
)
_BUSTS = either(
    say(
        f"(cards? in {YOUR} discard( pile)?|discarded cards?|times? (that )?you( have|ve)? bust(ed)?|"
        "(of your )?busts?( you( have| had| have had))?)( this game)?",
        owner="you",
    ),
    say(f"cards? in {_THEIR} discard( pile)?|times? {OPPONENT}( has)? bust(ed|s)( this game)?", owner="them"),
)
_PAIR = build(_hazards("and|\\+"), lambda found: found if len(found["hazards"]) == 2 else None)
_SET = either(
    say(
        f"(complete |full )?sets? of (all )?(four|4) (different )?({_KINDS}|hazards)",
        hazards=frozenset(Hazard),
    ),
    seq("(sets?|pairs?) of", _PAIR, "(cards?)?"),
    seq(_PAIR, "pairs?"),
)
_HAZARD = "(hazard( type)?|type)"
_LIKENESS = either(
    say(
        f"(with|of|(that|which) (has|have)) the same {_HAZARD} as {THIS}|"
        f"(that|which) (shares? (an?|its) {_HAZARD} with {THIS}|(shares?|match(es)?) this cards {_HAZARD})",
        thing=Thing.ALIKE,
    ),
    say(f"(with|of|(that|which) (has|have)) a different {_HAZARD} (than|from|to) {THIS}", thing=Thing.UNLIKE),
)
_WITH_ITSELF = (None, Place.JOURNEY, Place.SCRAPBOOK, Place.BOTH, Place.ROW, Place.COLUMN)


def _likened(found: Features) -> Features | None:
    """Whether a card has "the same hazard as" itself is anyone's guess."""
    unclear = found["thing"] is Thing.ALIKE and found.get("place") in _WITH_ITSELF and "others" not in found
    return None if unclear else found


THINGS = either(
    seq(CARDS, thing=Thing.CARD),
    build(seq(CARDS, _LIKENESS), _likened),
    seq(maybe(POSSESSIVE), "stars?( icons?)?", _ON, thing=Thing.STAR),
    seq(maybe(POSSESSIVE), "skulls?( icons?)?", _ON, thing=Thing.SKULL),
    seq(_HIDDEN, thing=Thing.HIDDEN),
    seq(f"(different|unique|distinct) (hazards?( icons?)?|{_KINDS})|{_KINDS}", _ON, thing=Thing.HAZARD),
    seq(f"({_KINDS}|hazards?)( that is)? (not in|(missing|absent) from)", ROW, thing=Thing.MISSING),
    seq(_SET, WHERE, thing=Thing.SET),
    seq(_BUSTS, thing=Thing.BUST),
)

MIRROR = {
    Place.JOURNEY: Place.THEIR_JOURNEY,
    Place.SCRAPBOOK: Place.THEIR_SCRAPBOOK,
    Place.BOTH: Place.THEIR_BOTH,
}


def count_of(found: Features) -> Count | None:
    """The count that a phrase's features describe, or None if they do not say where, or disagree."""
    thing, place, owner = found.get("thing", Thing.CARD), found.get("place"), found.get("owner")
    if place is None and owner is None:
        return None
    if place in (None, Place.BOTH):
        place = Place.SCRAPBOOK if thing is Thing.HIDDEN else Place.BOTH
    if owner == "them" and not place.theirs:
        place = MIRROR.get(place)
    if place is None or (owner == "you" and place.theirs):
        return None
    if thing is Thing.HIDDEN and place is Place.THEIR_BOTH:
        place = Place.THEIR_SCRAPBOOK
    return Count(
        thing, place, found.get("hazards", frozenset()), found.get("others", False), found.get("stars")
    )
