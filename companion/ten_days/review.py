"""One region as the map editor shows it: the owner's changes, then what is known, then what is proposed.

Nothing here changes a board. `Review.facts` is what accepting the region would store.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from companion.ten_days import geography, rulebook
from companion.ten_days.board import Board
from companion.ten_days.cards import OCEANS, PARKS
from companion.ten_days.evidence import Suggestion
from companion.ten_days.facts import Contradiction, Fact, Source, Topic, fact_id
from companion.ten_days.hints import Hints

# Answers from play that say less than a colour or a border, and give way when the owner changes one.
WEAKER = (Topic.ALIKE, Topic.BETWEEN)


class Footing(StrEnum):
    KNOWN = "known"
    CHANGED = "changed"  # by the owner, and not accepted yet
    CONFIRMED = "confirmed"  # by the owner, as it was proposed, and not accepted yet
    TICKED = "ticked"  # proposed, on evidence that has earned it
    PROPOSED = "proposed"  # and not stored until the owner confirms it
    OPEN = "open"


@dataclass(frozen=True)
class Item:
    fact: Fact
    """Its value is None while it is open."""
    standing: Footing
    doubtful: bool = False
    """Whether it deserves a second look."""


def estimate() -> list[Suggestion]:
    """Borders and coasts. Nothing estimates a colour."""
    near = ((Topic.BORDER, geography.neighbours), (Topic.COAST, geography.oceans))
    return [
        Suggestion(Fact(topic, (park, other), True, Source.ESTIMATE))
        for park in PARKS
        for topic, others in near
        for other in others(park)
    ]


def with_twins(change: Fact) -> list[Fact]:
    """A colour is also that of each park that the rulebook calls alike."""
    if change.topic is not Topic.COLOUR:
        return [change]
    return [Fact(Topic.COLOUR, (park,), change.value) for park in _twins(change.subject[0])]


class Review:
    def __init__(
        self, board: Board, parks: Collection[str], proposals: Iterable[Suggestion], changes: Iterable[Fact]
    ) -> None:
        self.board, self.parks = board, parks
        self._proposals = {proposal.fact.id: proposal for proposal in proposals}
        self._hints = Hints(self._proposals.values())
        self._source = next((each.fact.source for each in self._proposals.values()), Source.ESTIMATE)
        self._changes: dict[str, Fact] = {}
        for change in changes:
            if any(park in parks for fact in with_twins(change) for park in fact.subject):
                self._changes[change.id] = change
            else:
                self._proposals[change.id] = Suggestion(change, 1)
        self._entries: dict[str, Item] = {}
        self._wanted = self._with_changes()
        self._shown = self._with_proposals()

    @property
    def changes(self) -> Mapping[str, Fact]:
        return self._changes

    def entry(self, topic: Topic, *subject: str) -> Item:
        key = fact_id(topic, *subject)
        if key not in self._entries:
            self._entries[key] = self._entry(key, topic, subject)
        return self._entries[key]

    def drives(self) -> list[Item]:
        """The unclear drives here that no third park settles."""
        pairs = (pair for pair in rulebook.UNCLEAR_DRIVES if pair[0] in self.parks)
        return [self.entry(Topic.DRIVE, *pair) for pair in pairs if not self._shown.via(*pair)]

    def entries(self) -> Iterator[Item]:
        for park in self.parks:
            yield self.entry(Topic.COLOUR, park)
            yield from (self.entry(Topic.COAST, park, ocean) for ocean in OCEANS)
            others = (other for other in PARKS if other not in self.parks or other > park)
            yield from (self.entry(Topic.BORDER, park, other) for other in others)
        yield from self.drives()

    def pictured(self) -> list[Fact]:
        """What the photo plainly shows and nobody has stated. A colour may follow from other answers."""
        colours = (self._proposals.get(fact_id(Topic.COLOUR, park)) for park in self.parks)
        plain = (each.fact for each in colours if each and each.evidence.ticked)
        return [each.fact for each in self.entries() if each.standing is Footing.TICKED] + [
            fact
            for fact in plain
            if fact.value == self.board.colour(*fact.subject)
            and not self.board.fact(fact.topic, *fact.subject)
        ]

    def unconfirmed(self) -> list[Fact]:
        """What is only proposed. That includes each border that is not shown, as none."""
        facts = (each.fact for each in self.entries() if each.standing is Footing.PROPOSED)
        return [Fact(fact.topic, fact.subject, fact.value) for fact in facts]

    def facts(self) -> list[Fact]:
        """All that is changed, confirmed or ticked, and not stated yet."""
        shown = [
            Fact(each.fact.topic, each.fact.subject, each.fact.value)
            for each in self.entries()
            if each.standing not in (Footing.OPEN, Footing.PROPOSED)
            if each.fact.id not in self.board.answers
            if each.doubtful or not self.board.fact(each.fact.topic, *each.fact.subject)
        ]
        changed = (fact for key, fact in self._changes.items() if self.board.answers.get(key) != fact)
        gone = (fact for key, fact in self.board.answers.items() if key not in self._wanted.answers)
        withdrawn = (Fact(fact.topic, fact.subject, None) for fact in gone)
        return list({fact.id: fact for fact in (*shown, *changed, *withdrawn)}.values())

    def _entry(self, key: str, topic: Topic, subject: tuple[str, ...]) -> Item:
        proposal = self._proposals.get(key)
        wanted = _value(self._wanted, topic, subject)
        if wanted is None:
            shown = _value(self._shown, topic, subject)
            if shown is None and topic in (Topic.COLOUR, Topic.DRIVE):
                return Item(Fact(topic, subject, None), Footing.OPEN)
            fact = Fact(topic, subject, shown or False, self._source)
            doubtful = proposal is not None and (proposal.doubtful or proposal.fact.value != fact.value)
            ticked = proposal is not None and proposal.evidence.ticked and not doubtful
            return Item(fact, Footing.TICKED if ticked else Footing.PROPOSED, doubtful)
        stated = self.board.fact(topic, *subject)
        if wanted != _value(self.board, topic, subject):
            as_proposed = wanted == (proposal.fact.value if proposal else False) and stated is None
            return Item(Fact(topic, subject, wanted), Footing.CONFIRMED if as_proposed else Footing.CHANGED)
        # What is known stands until the owner says otherwise, but the owner should know what the photo shows.
        known = stated or Fact(topic, subject, wanted)
        return Item(known, Footing.KNOWN, key not in self._changes and bool(self._hints.against(known)))

    def _with_changes(self) -> Board:
        """A change that the board has since made impossible is forgotten."""
        while True:
            try:
                return self.board.revised(self._changes.values(), WEAKER)
            except Contradiction as clash:
                del self._changes[next(fact.id for fact in clash.facts if fact.id in self._changes)]

    def _with_proposals(self) -> Board:
        facts = {
            key: Fact(fact.topic, fact.subject, fact.value)
            for key, proposal in self._proposals.items()
            if (fact := proposal.fact).value and _value(self._wanted, fact.topic, fact.subject) is None
        }
        while True:
            try:
                return Board([*self._wanted.answers.values(), *facts.values()])
            except Contradiction as clash:
                ours = (fact.id for fact in clash.facts if fact.id in facts)
                del facts[min(ours, key=lambda key: self._proposals[key].confidence)]


def _value(board: Board, topic: Topic, subject: tuple[str, ...]) -> bool | str | None:
    if topic is Topic.COLOUR:
        return board.colour(*subject)
    if topic is Topic.BORDER:
        return board.borders(*subject).holds
    fact = board.fact(topic, *subject)
    return fact.value if fact else None


def _twins(park: str) -> list[str]:
    alike = (fact for fact in rulebook.STATED.values() if fact.topic is Topic.ALIKE and fact.value)
    return sorted({park, *(other for fact in alike if park in fact.subject for other in fact.subject)})
