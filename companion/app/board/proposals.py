"""What the picture of the board proposes to the map editor, and on which kind of evidence."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

from companion.app.board.palette import Colour
from companion.box.board.board_picture import BoardPicture
from companion.readers.board import SURE
from companion.ten_days import OCEANS, PARKS, Fact, Source, Topic, geography
from companion.ten_days.evidence import Evidence
from companion.ten_days.review import Suggestion

_CLEAR = {
    (Topic.BORDER, True): Evidence.CLEAR_BORDER,
    (Topic.BORDER, False): Evidence.CLEARLY_APART,
    (Topic.COAST, True): Evidence.CLEAR_COAST,
    (Topic.COAST, False): Evidence.CLEARLY_INLAND,
}


def from_picture(picture: BoardPicture, five: Sequence[Colour]) -> Iterator[Suggestion]:
    seen = picture.seen
    # Where no territory was seen, the survey only repeats the estimate, and the colour is asked for.
    untraced = {park for park in PARKS if not seen["outlines"][park]}
    for park, (group, confidence) in seen["colours"].items():
        if park not in untraced:
            kind = Evidence.CLEAR_COLOUR if confidence >= SURE else Evidence.UNCLEAR
            fact = Fact(Topic.COLOUR, (park,), five[group].word, Source.PHOTO)
            yield Suggestion(fact, confidence, confidence < SURE, kind)
    for topic, name, pairs in (
        (Topic.BORDER, "borders", _possible_borders()),
        (Topic.COAST, "coasts", list(product(PARKS, OCEANS))),
    ):
        chances = {(a, b): chance for a, b, chance in seen[name]}
        for pair in dict.fromkeys([*chances, *pairs]):
            chance = chances.get(pair, 0)
            holds, confidence = chance > 0.5, max(chance, 1 - chance)
            kind = _CLEAR[topic, holds] if confidence >= SURE else Evidence.UNCLEAR
            kind = kind if untraced.isdisjoint(pair) else Evidence.ESTIMATE
            yield Suggestion(Fact(topic, pair, holds, Source.PHOTO), confidence, confidence < SURE, kind)


@cache
def _possible_borders() -> list[tuple[str, str]]:
    return [pair for pair in combinations(sorted(PARKS), 2) if not geography.cannot_border(*pair)]
