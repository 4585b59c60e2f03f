"""The four hazards, and how many cards of each the deck holds."""

from enum import StrEnum


class Hazard(StrEnum):
    HEAT = "heat"
    TERRAIN = "terrain"
    FLOOD = "flood"
    ANIMAL = "animal"

    @property
    def copies(self) -> int:
        """Cards of this hazard in the deck, as printed under its icon. Highs & Lows keeps the counts."""
        return _COPIES[self]

    @property
    def label(self) -> str:
        return self.value.capitalize()


_COPIES = {Hazard.HEAT: 6, Hazard.TERRAIN: 5, Hazard.FLOOD: 4, Hazard.ANIMAL: 3}
DECK_SIZE = sum(_COPIES.values())
