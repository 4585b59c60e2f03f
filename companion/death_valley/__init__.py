"""The rules of Death Valley, as pure functions over frozen values."""

from companion.death_valley.abilities import Ability
from companion.death_valley.grammar import parse_ability
from companion.death_valley.hazards import Hazard

__all__ = ["Ability", "Hazard", "parse_ability"]
