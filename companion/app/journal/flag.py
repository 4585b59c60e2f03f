"""A fact that an entry rested on, and that the box no longer holds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Flag:
    text: str
    fact: str | None = None
    """The id of a board fact; None for a Death Valley card's value."""
