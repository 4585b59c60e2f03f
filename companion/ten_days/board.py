"""What is known of one owner's board, and all that follows from it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from companion.ten_days import colours, geography, rulebook
from companion.ten_days.cards import COLOURS, PARKS
from companion.ten_days.colour_words import may_be_one
from companion.ten_days.facts import Contradiction, Fact, Finding, Source, Topic, fact_id

UNKNOWN = Finding(None)


class Board:
    """The rulebook, then the owner's answers, then the inferred coasts, then geography. Immutable.

    `Board()` is a new box. Answers that cannot be true together raise Contradiction.
    """

    def __init__(self, answers: Iterable[Fact] = ()) -> None:
        self.answers: Mapping[str, Fact] = _own(answers)
        """The owner's facts by id, without those that only repeat the rulebook."""
        self._facts = {**rulebook.STATED, **self.answers}
        self._colour_facts = [f for f in self._facts.values() if f.topic in (Topic.COLOUR, Topic.ALIKE)]
        self._alike: dict[str, Finding] = {}
        self._between: dict[str, Finding] = {}
        self._neighbours: dict[str, dict[str, Fact]] = defaultdict(dict)
        self._none_between: dict[str, dict[str, Fact]] = defaultdict(dict)
        for fact in self._facts.values():
            if fact.topic is Topic.BETWEEN or (fact.topic is Topic.BORDER and fact.value):
                index = self._none_between if fact.topic is Topic.BETWEEN else self._neighbours
                a, b = fact.subject
                index[a][b] = index[b][a] = fact
        self._refuse_contradictions()

    def fact(self, topic: Topic, *subject: str) -> Fact | None:
        """What a source that decides verdicts says of this very subject, with no inference."""
        key = fact_id(topic, *subject)
        if known := self._facts.get(key) or rulebook.INFERRED.get(key):
            return known
        ruled_out = {Topic.BORDER: geography.cannot_border, Topic.COAST: geography.cannot_touch}.get(topic)
        return Fact(topic, subject, False, Source.GEOGRAPHY) if ruled_out and ruled_out(*subject) else None

    def borders(self, a: str, b: str) -> Finding:
        if fact := self.fact(Topic.BORDER, a, b):
            return Finding(bool(fact.value), (fact,))
        for end, middle in ((a, b), (b, a)):
            for other, none_between in self._none_between.get(end, {}).items():
                if border := self._neighbours.get(middle, {}).get(other):
                    return Finding(False, (none_between, border))
        return UNKNOWN

    def touches(self, park: str, ocean: str) -> Finding:
        fact = self.fact(Topic.COAST, park, ocean)
        return Finding(bool(fact.value), (fact,)) if fact else UNKNOWN

    def via(self, a: str, b: str) -> str | None:
        """A third park that is known to border both."""
        return min(self._neighbours.get(a, {}).keys() & self._neighbours.get(b, {}).keys(), default=None)

    def might_lie_between(self, a: str, b: str) -> list[str]:
        """The third parks that nothing rules out."""
        if self.fact(Topic.BETWEEN, a, b):
            return []
        return [park for park in PARKS if park not in (a, b) and not self._rules_out(a, park, b)]

    def between(self, a: str, b: str) -> Finding:
        """Whether some third park borders both."""
        key = fact_id(Topic.BETWEEN, a, b)
        if key not in self._between:
            self._between[key] = self._find_between(*sorted((a, b)))
        return self._between[key]

    def alike(self, a: str, b: str) -> Finding:
        """Whether the two have the same colour."""
        key = fact_id(Topic.ALIKE, a, b)
        if key not in self._alike:
            self._alike[key] = self._find_alike(*sorted((a, b)))
        return self._alike[key]

    @property
    def colours(self) -> tuple[str, ...]:
        """The colours that have a name so far."""
        return tuple(sorted({str(f.value) for f in self._colour_facts if f.topic is Topic.COLOUR}))

    def colour(self, park: str) -> str | None:
        """The name of the park's colour, if it is stated or follows."""
        if fact := self.fact(Topic.COLOUR, park):
            return str(fact.value)
        for fact in {f.value: f for f in self._colour_facts if f.topic is Topic.COLOUR}.values():
            if not colours.possible([*self._colour_facts, Fact(Topic.ALIKE, (park, *fact.subject), False)]):
                return str(fact.value)
        return None

    def allows(self, facts: Iterable[Fact]) -> bool:
        """Whether these could be added to the owner's answers, with none taken back."""
        try:
            Board([*self.answers.values(), *facts])
        except Contradiction:
            return False
        return True

    def revised(self, facts: Iterable[Fact], yielding: Collection[Topic] = ()) -> "Board":
        """The board with `facts` in place of earlier answers on the same subjects.

        Earlier answers on a `yielding` topic are dropped where they stand in the way of the new ones.
        """
        facts = list(facts)
        replaced = {fact.id for fact in facts}
        new = [fact for fact in facts if fact.value is not None]
        old = {key: fact for key, fact in self.answers.items() if key not in replaced}
        while True:
            try:
                return Board([*old.values(), *new])
            except Contradiction as clash:
                weak = [fact for fact in clash.facts if fact.id in old and fact.topic in yielding]
                if not weak:
                    raise
                # A comparison says less than a named colour, and "none between" less than a border.
                del old[min(weak, key=lambda fact: fact.topic not in (Topic.ALIKE, Topic.BETWEEN)).id]

    def _rules_out(self, a: str, park: str, b: str) -> tuple[Fact, ...]:
        """Why `park` cannot border both, by geography if that is enough; nothing if it might."""
        noes = [side.facts for side in (self.borders(a, park), self.borders(park, b)) if side.holds is False]
        return min(noes, key=lambda facts: facts[0].source is not Source.GEOGRAPHY, default=())

    def _find_between(self, a: str, b: str) -> Finding:
        if via := self.via(a, b):
            return Finding(True, (self._neighbours[a][via], self._neighbours[via][b]))
        if fact := self.fact(Topic.BETWEEN, a, b):
            return Finding(False, (fact,))
        reasons = [self._rules_out(a, park, b) for park in PARKS if park not in (a, b)]
        if not all(reasons):
            return UNKNOWN
        # One fact stands for the 61, which nobody wants to read.
        answered = any(fact.source is Source.OWNER for facts in reasons for fact in facts)
        return Finding(
            False, (Fact(Topic.BETWEEN, (a, b), False, Source.OWNER if answered else Source.GEOGRAPHY),)
        )

    def _find_alike(self, a: str, b: str) -> Finding:
        stated = self.fact(Topic.ALIKE, a, b)
        if stated and stated.source is Source.RULEBOOK:
            return Finding(bool(stated.value), (stated,))
        first, second = self.fact(Topic.COLOUR, a), self.fact(Topic.COLOUR, b)
        if first and second and not may_be_one(str(first.value), str(second.value)):
            return Finding(first.value == second.value, (first, second))
        if stated:
            return Finding(bool(stated.value), (stated,))
        for holds in (True, False):
            opposite = [Fact(Topic.ALIKE, (a, b), not holds)]
            if not colours.possible([*self._colour_facts, *opposite]):
                return Finding(holds, colours.culprits(self._colour_facts, opposite))
        return UNKNOWN

    def _refuse_contradictions(self) -> None:
        for a, others in self._none_between.items():
            for b, fact in others.items():
                if via := self.via(a, b):
                    raise Contradiction(fact, self._neighbours[a][via], self._neighbours[via][b])
        if not colours.possible(self._colour_facts):
            culprits = colours.culprits(self._colour_facts)
            if len(culprits) > COLOURS:
                raise Contradiction(*culprits, lead="With five colours at most, these cannot all be true")
            raise Contradiction(*culprits)


def _own(answers: Iterable[Fact]) -> dict[str, Fact]:
    own: dict[str, Fact] = {}
    for fact in answers:
        if fact.source is not Source.OWNER or fact.value is None:
            raise ValueError(f"Only the owner's answers can be put on the board: {fact}")
        if fact.topic is Topic.BETWEEN and fact.value:
            raise ValueError(f"A park between two others is stated as its two borders: {fact}")
        key = fact.id
        first = rulebook.STATED.get(key) or own.setdefault(key, fact)
        if first.value != fact.value:
            raise Contradiction(first, fact, lead="These cannot both be true")
    return own
