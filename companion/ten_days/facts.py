"""Statements about the board, each with its source."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NoReturn

from companion.errors import BadInput
from companion.ten_days.cards import OCEANS, PARKS


class Source(StrEnum):
    RULEBOOK = "rulebook"  # nothing overrules it
    OWNER = "owner"
    INFERRED = "inferred"  # from the rulebook's notes on boats; the owner may overrule it
    GEOGRAPHY = "geography"  # the owner may overrule it
    PHOTO = "photo"  # only proposes an answer
    ESTIMATE = "estimate"  # only proposes an answer


class Topic(StrEnum):
    BORDER = "border"  # two parks
    BETWEEN = "between"  # two parks; only ever False: no third park borders both
    DRIVE = "drive"  # two parks; the table's call on one of the rulebook's unclear drives
    ALIKE = "alike"  # two parks
    COLOUR = "colour"  # one park; the value is the colour's name
    COAST = "coast"  # a park and an ocean


@dataclass(frozen=True)
class Fact:
    """For example `Fact(Topic.BORDER, ("Zion", "Arches"), False)`. A pair of parks is kept sorted."""

    topic: Topic
    subject: tuple[str, ...]
    value: bool | str | None
    """None withdraws the owner's answer on this subject."""
    source: Source = Source.OWNER

    def __post_init__(self) -> None:
        if self.topic is not Topic.COAST:
            object.__setattr__(self, "subject", tuple(sorted(self.subject)))

    @property
    def id(self) -> str:
        """Names the subject, whatever the value: `border:Arches|Zion`."""
        return fact_id(self.topic, *self.subject)

    @property
    def can_be_challenged(self) -> bool:
        return self.source is not Source.RULEBOOK

    @property
    def text(self) -> str:
        a, b, yes = self.subject[0], self.subject[-1], self.value
        if yes is None:
            return f"The answer about {' and '.join(self.subject)} is withdrawn."
        match self.topic:
            case Topic.BORDER:
                return f"{a} {'borders' if yes else 'does not border'} {b}."
            case Topic.BETWEEN:
                return f"No third park borders both {a} and {b}."
            case Topic.DRIVE:
                return f"This table {'allows a' if yes else 'allows no'} direct drive between {a} and {b}."
            case Topic.ALIKE:
                return f"{a} and {b} are {'the same colour' if yes else 'different colours'}."
            case Topic.COLOUR:
                return f"{a} is {self.value}."
            case Topic.COAST:
                return f"{a} {'touches' if yes else 'does not touch'} the {b.title()}."


@dataclass(frozen=True)
class Finding:
    """Yes, no, or None for not known; and the facts that it follows from."""

    holds: bool | None
    facts: tuple[Fact, ...] = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("A Finding has three values: look at .holds")


class Contradiction(BadInput):
    """Facts that cannot all be true."""

    def __init__(self, *facts: Fact, lead: str = "These cannot all be true") -> None:
        self.facts, self.lead = facts, lead
        said = "; ".join(
            fact.text.removesuffix(".") + (" (rulebook)" if fact.source is Source.RULEBOOK else "")
            for fact in facts
        )
        super().__init__(f"{lead}: {said}. Nothing was changed; look at the board again.")


def fact_id(topic: Topic, *subject: str) -> str:
    return f"{topic}:{'|'.join(subject if topic is Topic.COAST else sorted(subject))}"


def parse_fact_id(text: str) -> tuple[Topic, tuple[str, ...]]:
    """The topic and subject that an id names, or BadInput."""
    name, _, rest = text.partition(":")
    subject = tuple(rest.split("|"))
    if name in tuple(Topic) and subject[0] in PARKS and len(set(subject)) == len(subject):
        topic = Topic(name)
        if topic is Topic.COLOUR:
            if len(subject) == 1:
                return topic, subject
        elif len(subject) == 2 and subject[1] in (OCEANS if topic is Topic.COAST else PARKS):
            return topic, subject
    raise BadInput("That is not a fact about the board. Reload the page and try again.")
