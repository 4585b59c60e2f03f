"""What the referee is given, and what it says."""

from dataclasses import dataclass
from enum import StrEnum

from companion.errors import BadInput
from companion.ten_days.evidence import Evidence
from companion.ten_days.facts import Fact, Source
from companion.ten_days.wording import quoted


class Outcome(StrEnum):
    COMPLETE = "complete"
    BROKEN = "broken"
    UNCONFIRMED = "unconfirmed"


class Status(StrEnum):
    CONNECTED = "connected"
    BROKEN = "broken"
    UNCONFIRMED = "unconfirmed"


class Travel(StrEnum):
    FOOT = "foot"
    MOTORHOME = "motorhome"
    AIRPLANE = "airplane"
    BOAT = "boat"


class Rule(StrEnum):
    """What a problem is about."""

    COUNT = "count"  # not ten cards; the only problem that leaves a verdict unconfirmed
    START = "start"
    END = "end"
    TRANSPORTS = "transports"
    COPIES = "copies"
    LEG = "leg"  # repeats a broken leg, so that the problems are all the faults
    TOGETHER = "together"  # open legs that could each connect, but not all at once


class Asks(StrEnum):
    """What a question is about. The first three are about the hand, and their options carry no facts."""

    CARD = "card"  # an option's value is a card; any other card is a fair answer too
    ORDER = "order"  # "yes", or "swap" for days 6-10 first
    COUNT = "count"  # has no options: a card must be inserted or removed
    BORDER = "border"
    BETWEEN = "between"
    DRIVE = "drive"
    ALIKE = "alike"
    COLOUR = "colour"
    COAST = "coast"


@dataclass(frozen=True)
class Day:
    card: str | None
    sure: bool = True
    alternatives: tuple[str, ...] = ()
    """Other cards that it might be, likeliest first."""
    doubt: str | None = None
    """Why it is not sure, as a sentence for the player."""

    def __post_init__(self) -> None:
        if self.card is None:
            object.__setattr__(self, "sure", False)


@dataclass(frozen=True)
class Leg:
    """From the park on day `start` to the park on day `end`. Days count from 1."""

    start: int
    end: int
    by: Travel
    status: Status
    reason: str
    facts: tuple[Fact, ...] = ()
    via: str | None = None
    """The third park that a motorhome is known to drive through."""
    likely_via: str | None = None
    """While that is open, the one that the estimate suggests."""
    ocean: str | None = None


@dataclass(frozen=True)
class Problem:
    days: tuple[int, ...]
    reason: str
    rule: Rule
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Question:
    id: str
    """The same whenever the same thing is asked: a fact's id, `card:3`, `order` or `count`."""
    kind: Asks
    text: str
    options: tuple[Option, ...]
    """Likeliest first where there are many. "Don't know" is not among them: it is no answer."""
    proposed: str | None = None
    """The likeliest option's value; None when nothing speaks for any. It may well be wrong: see `ticked`."""
    proposed_by: Source | None = None
    days: tuple[int, ...] = ()
    evidence: Evidence | None = None

    @property
    def ticked(self) -> str | None:
        """The answer that is given unless the player chooses another, if its evidence has earned that."""
        return self.proposed if self.evidence and self.evidence.ticked else None

    def facts(self, answer: str) -> tuple[Fact, ...]:
        """What choosing the option with this value says about the board."""
        for option in self.options:
            if option.value == answer:
                return option.facts
        raise BadInput(f"{quoted(answer)} does not answer this: {self.text} Choose one of its options.")


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    days: tuple[Day, ...]
    legs: tuple[Leg, ...]
    """There is none beside an unnamed card, or for a transport that is not between two parks."""
    problems: tuple[Problem, ...]
    questions: tuple[Question, ...]
    """Empty unless the outcome is unconfirmed."""
    doubts: tuple[Problem, ...] = ()
    """What would be problems if the unsure cards and the order are as they were read."""
    likely: Outcome | None = None
    """The outcome once the answers that start ticked are accepted; None if it would still be open."""

    @property
    def steps(self) -> dict[int, Status]:
        """Whether each day connects to the next, where both have a card."""
        legs = {day: leg.status for leg in self.legs for day in range(leg.start, leg.end)}
        days = self.days
        return {
            day: legs.get(day, Status.BROKEN)
            for day in range(1, len(days))
            if day in legs or all(each.sure for each in days[max(0, day - 2) : day + 2])
        }
