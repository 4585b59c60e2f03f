"""A coached hand as a claim holds it. Nothing can reveal this kind."""

from dataclasses import dataclass, field
from typing import ClassVar

from companion.box.claims import Kind, Worth
from companion.box.ten_days.hands import Hand
from companion.ten_days import Fact
from companion.ten_days.facts import parse_fact_id

Told = dict[str, bool | str]
"""Values by fact id."""


@dataclass(frozen=True)
class Earlier:
    """What an undo goes back to."""

    hand: Hand
    told: Told


@dataclass(frozen=True)
class Coached:
    KIND: ClassVar = Kind.COACHED

    hand: Hand
    told: Told = field(default_factory=dict)
    """What the player told the coach about the board. These name their parks, so nothing else uses them."""
    earlier: tuple[Earlier, ...] = ()
    """How things stood before each change or answer that can be undone, the latest last."""

    @property
    def facts(self) -> list[Fact]:
        return [Fact(*parse_fact_id(key), value) for key, value in self.told.items()]

    @property
    def pictures(self) -> list[str]:
        hands = (self.hand, *(each.hand for each in self.earlier))
        return [key for hand in hands for key in hand.pictures if key not in hand.kept]

    @property
    def worth(self) -> Worth:
        return Worth.USUAL if any(self.hand.cards) or self.pictures or self.earlier else Worth.BLANK
