"""What the picture of the board proposes of its map, and on which kind of evidence."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, product
from typing import Any

from companion.app.board import naming
from companion.app.board.palette import Colour
from companion.box.board.board_picture import BoardPicture
from companion.readers.board import SURE, SURELY, SURELY_NOT
from companion.ten_days import OCEANS, PARKS, Fact, Source, Topic, geography
from companion.ten_days.evidence import Evidence, Suggestion

FAR = 3  # steps on the estimated map
_CLEAR = {
    (Topic.BORDER, True): Evidence.CLEAR_BORDER,
    (Topic.BORDER, False): Evidence.CLEARLY_APART,
    (Topic.COAST, True): Evidence.CLEAR_COAST,
    (Topic.COAST, False): Evidence.CLEARLY_INLAND,
}


def from_picture(picture: BoardPicture, five: Sequence[Colour]) -> Iterator[Suggestion]:
    return from_survey(picture.seen, picture.guessed, five)


def from_survey(
    seen: Mapping[str, Any], guessed: Collection[str], five: Sequence[Colour]
) -> Iterator[Suggestion]:
    """Nothing is clear that rests on a `guessed` pin, unless that is likely right and the picture says yes.

    A wrong pin seldom makes two parks connect that do not, but it parts nearly all that do.
    """
    astray, coloured = naming.astray(seen, guessed), naming.plain(seen, guessed)
    # Where no territory was seen, the survey only repeats the estimate, and the colour is asked for.
    untraced = {park for park in PARKS if not seen["outlines"][park]}
    for park, (group, confidence) in seen["colours"].items():
        if park not in untraced:
            clear = park in coloured
            confidence = min(confidence, SURE) if park in guessed else confidence
            fact = Fact(Topic.COLOUR, (park,), five[group].word, Source.PHOTO)
            # Two parks may be plainly alike though the word for their colour is in doubt.
            kind = Evidence.CLEAR_COLOUR if clear else Evidence.UNCLEAR
            yield Suggestion(fact, confidence, not (clear and five[group].sure), kind)
    for topic, name, pairs in (
        (Topic.BORDER, "borders", _possible_borders()),
        (Topic.COAST, "coasts", list(product(PARKS, OCEANS))),
    ):
        chances = {(a, b): chance for a, b, chance in seen[name]}
        for pair in dict.fromkeys([*chances, *pairs]):
            chance = chances.get(pair, 0)
            holds, confidence = chance > 0.5, max(chance, 1 - chance)
            # A pin may be out by a territory, but hardly by three.
            far = topic is Topic.BORDER and chance <= SURELY_NOT and (geography.steps(*pair) or FAR) >= FAR
            clear = (chance >= SURELY or chance <= SURELY_NOT) and (
                far or not any(park in (astray if holds else guessed) for park in pair)
            )
            kind = _CLEAR[topic, holds] if clear else Evidence.UNCLEAR
            if not untraced.isdisjoint(pair) and not (far and not untraced.issuperset(pair)):
                kind = Evidence.ESTIMATE
            yield Suggestion(Fact(topic, pair, holds, Source.PHOTO), confidence, not clear, kind)


@cache
def _possible_borders() -> list[tuple[str, str]]:
    return [pair for pair in combinations(sorted(PARKS), 2) if not geography.cannot_border(*pair)]
