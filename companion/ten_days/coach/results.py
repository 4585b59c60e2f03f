"""What the coach says. Days count from 1."""

from dataclasses import dataclass

from companion.ten_days.verdict import Leg


@dataclass(frozen=True)
class Replacements:
    """The fewest cards that must be replaced to win. An empty day counts as one."""

    replacements: int
    """On the known facts, and the estimated map where they are silent."""
    at_least: int
    """If all that is not known turned out well."""
    at_most: int
    """On the known facts alone."""

    @property
    def estimated(self) -> bool:
        return self.at_least != self.at_most


@dataclass(frozen=True)
class Change:
    """A card from the piles for one day."""

    day: int
    card: str
    """For a transport, the end that goes up."""
    replaces: str | None
    estimated: bool = False
    comes_back: bool = False
    """No copy is left outside the hand, so one must be discarded and then drawn again."""


@dataclass(frozen=True)
class HandReview:
    count: Replacements
    plan: tuple[Change, ...]
    """One way to win with that many replacements."""
    guesses: tuple[Leg, ...]
    """The legs of that journey that the checker cannot confirm."""
    wanted: tuple[Change, ...]
    """Every card outside the hand that would save a replacement, with each day where it would."""


@dataclass(frozen=True)
class Advice:
    change: Change | None
    """None: discard the drawn card or, if none is drawn yet, take from the draw pile."""
    pile: int | None
    """The discard pile to take from, counting from 1. The replaced card goes onto the same pile."""
    drawn: str | None
    before: Replacements
    after: Replacements
    estimated: bool
    check_first: tuple[Leg, ...] = ()
    """Open legs that may connect already, in which case the change could spoil the hand."""
