"""The parks' names in a board's print, where a name may take several lines, and a line hold two names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from companion.readers.board.fit import MAINLAND, MASS, Fit
from companion.readers.hand.park_lexicon import FILLERS, OTHER_NAMES
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import rectangle, shared_area, within
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.lines import TextLine
from companion.vision.text.prints import Print

SHORTENINGS = (
    ("Mountains", "Mtns"),
    ("Mountains", "Mts"),
    ("Mountain", "Mtn"),
    ("Islands", "Is"),
    ("Great", "Gt"),
    ("Theodore", "T"),
    ("Theodore", "Teddy"),
    (" of the", ""),
    ("Virgin", "US Virgin"),
)
OTHER_PRINT = (
    *("Pacific", "Atlantic", "Pacific Ocean", "Atlantic Ocean", "Gulf of Mexico", "Arctic Ocean", "Canada"),
    *("Mexico", "Alaska", "Hawaii", "National", "National Park", "Great Lakes", "Lake", "Great", "Grand"),
    *("Canyon", "Valley", "Islands", "Mountains", "Mountain", "Dunes", "Cave", "North", "South", "American"),
)
MOST_LINES = 4
LEAST_EVIDENCE = -1.0
IN_PLACE = 2.0  # the evidence of standing where the park should
INSET = 0.5  # of the mainland's width: the most that two names of one inset lie apart
PLAIN_EVIDENCE = 7.0  # enough to show where the board is, with no map to check it against


@dataclass(frozen=True, eq=False)
class Name:
    park: str
    lines: tuple[TextLine, ...]
    evidence: float

    @cached_property
    def corners(self) -> Floats:
        return np.concatenate([line.quad for line in self.lines])

    @cached_property
    def centre(self) -> Floats:
        return np.asarray(np.average([e.centre for e in self.lines], 0, [e.length for e in self.lines]))

    @property
    def height(self) -> float:
        return float(np.median([line.height for line in self.lines]))

    @cached_property
    def _bounds(self) -> list[float]:
        return [*self.corners.min(axis=0).tolist(), *self.corners.max(axis=0).tolist()]

    def overlaps(self, other: "Name") -> bool:
        mine, theirs = self._bounds, other._bounds
        if mine[0] > theirs[2] or mine[1] > theirs[3] or theirs[0] > mine[2] or theirs[1] > mine[3]:
            return False
        return any(
            shared_area(a.quad, b.quad) > 0.55 * min(a.length * a.height, b.length * b.height)
            for a in self.lines
            for b in other.lines
        )


@cache
def _lexicon() -> Lexicon:
    """A word that only one park has stands for it too, since the rest may be hidden or left out."""
    spellings = {text: park for text, park in OTHER_NAMES.items() if park in PARKS}
    words = {park: park.replace("-", " ").split() for park in PARKS}
    uses = Counter(word for each in words.values() for word in each)
    for park, own in words.items():
        parts = [word for word in own if uses[word] == 1 and len(word) > 4]
        parts += [" ".join(own[:2]), " ".join(own[-2:])] if len(own) > 2 else []
        parts += [park.replace(whole, short) for whole, short in SHORTENINGS]
        spellings |= {text: park for text in parts if text.replace("'", "") not in OTHER_PRINT}
    return Lexicon(PARKS, spellings, (*FILLERS, *OTHER_PRINT), closed=True)


def names_in(lines: Sequence[TextLine]) -> list[Name]:
    """Every park that some of these lines, already read, may spell. They may overlap."""
    lexicon, names = _lexicon(), []
    pieces = [piece for line in lines for piece in _pieces(line)]
    centres = np.array([piece.centre for piece in pieces])
    chains: list[tuple[TextLine, ...]] = [(piece,) for piece in pieces]
    for chain in chains:
        match = lexicon.match([line.seen for line in chain if line.seen])
        if match and match.name and match.evidence >= LEAST_EVIDENCE and match.margin > 1:
            names.append(Name(match.name, chain, match.evidence))
        last = chain[-1]
        if len(chain) < MOST_LINES:
            near = np.flatnonzero(np.abs(centres - last.centre).max(axis=1) < 10 * last.height)
            longer = [(*chain, pieces[at]) for at in near if last.leads_to(pieces[at])]
            chains += [each for each in longer if lexicon.holds(_text(each))]
    return names


def _text(lines: Sequence[TextLine]) -> str:
    return " ".join(line.seen.text for line in lines if line.seen)


def _pieces(line: TextLine) -> Iterator[TextLine]:
    """The line, and each run of its words that may be part of a name."""
    seen = line.seen
    if seen is None or seen.letters < 2:
        return
    yield line
    best = [seen.characters[at] for at in seen.probabilities.argmax(axis=1)]
    inked = [step for step, character in enumerate(best) if character.strip()]
    gaps = [
        (a + b + 1) // 2
        for a, b in pairwise(inked)
        if " " in best[a:b] or (best[a].islower() and best[b].isupper())
    ]
    whole = _lexicon().match([seen])
    if len(gaps) > 7 or (whole and whole.cost < 1):
        return
    cuts = [0, *gaps, len(best)]
    for first, start in enumerate(cuts):
        for end in cuts[first + 1 :]:
            text = "".join(best[at] for at in range(start, end) if at == start or best[at] != best[at - 1])
            if end - start < len(best) and len(text.strip()) > 2 and _lexicon().holds(text):
                quad: Quad = within(line.quad, rectangle(start / len(best), 0, end / len(best), 1))
                part = Print(text.strip(), seen.confidence, seen.characters, seen.probabilities[start:end])
                yield TextLine(quad, line.ink, part)


def chosen(names: Sequence[Name], fit: Fit | None = None) -> dict[str, Name]:
    """At most one name for each park, and one park for each piece of print.

    With a `fit`, a name must be the plainer the farther it stands from its place. A card on a pile loses so.
    """

    def worth(name: Name) -> float:
        if fit is None:
            return name.evidence - PLAIN_EVIDENCE
        spot, spread = fit.expected(name.park)
        astray = 1.5 * max(0, float(np.linalg.norm(name.centre - spot)) / spread - 2.5)
        if spread >= fit.width and fit.crowded(name.centre[None], name.park)[0]:
            astray = PLAIN_EVIDENCE  # an inset may be anywhere, but on the mainland
        return name.evidence + IN_PLACE - astray

    def at_odds(name: Name, other: Name) -> bool:
        one_inset = MASS[name.park] == MASS[other.park] != MAINLAND
        apart = one_inset and fit and np.linalg.norm(name.centre - other.centre) > INSET * fit.width
        return bool(name.park == other.park or apart or name.overlaps(other))

    names = [*names, *(replace(name, park="Glacier Bay") for name in names if fit and name.park == "Glacier")]
    # Glacier with no Bay after it is Montana's, unless it stands in Alaska.
    worths = {name: worth(name) for name in names}
    kept: dict[str, Name] = {}
    for name in sorted(names, key=lambda name: -worths[name]):
        if worths[name] > 0 and not any(at_odds(name, other) for other in kept.values()):
            kept[name.park] = name
    return kept


def fit_of(names: dict[str, Name]) -> Fit | None:
    """None unless enough of them lie as the parks do on a map: a hand of cards has names too."""
    mainland = sum(MASS[park] == MAINLAND for park in names)
    if mainland < 6:
        return None
    fit = Fit({park: name.centre for park, name in names.items()})
    (a, b), (c, d) = fit.matrix[:2, :2]
    plausible = a * d > b * c and np.linalg.cond(fit.matrix[:2, :2]) < 3.5
    return fit if plausible and fit.agreeing >= max(6, 0.6 * mainland) else None
