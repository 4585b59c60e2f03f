"""A card's facts, where each comes from, and the few that we ship."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from companion.death_valley.abilities import Ability
from companion.death_valley.grammar import parse_ability
from companion.death_valley.hazards import Hazard
from companion.names import unaccented


class Source(StrEnum):
    UNKNOWN = "unknown"
    PHOTO = "photo"  # read from the card, and not yet approved
    REVIEW = "review"
    CARD = "card"  # the review's fact, and a sure reading of the card says the same
    RULEBOOK = "rulebook"
    SAMPLE = "sample"
    OWNER = "owner"

    @property
    def firm(self) -> bool:
        """Whether a total that rests on it can be final."""
        return self not in (Source.UNKNOWN, Source.PHOTO, Source.REVIEW)


@dataclass(frozen=True)
class Card:
    """A fact that is not known is None."""

    name: str | None = None
    hazard: Hazard | None = None
    stars: int | None = None
    skulls: int = 0
    ability: Ability | None = None
    text: str = ""
    """The ability's sentence, as read or typed."""
    hazard_source: Source = Source.UNKNOWN
    stars_source: Source = Source.UNKNOWN
    """Of the skulls too."""
    ability_source: Source = Source.UNKNOWN
    note: str = ""
    """What is known of a scoring ability that is otherwise unknown."""
    bonus: int | None = None
    """The positive number in such an ability, which is all that the solo explorer needs."""

    @property
    def title(self) -> str:
        return self.name or "Unnamed card"


Deck = Mapping[str, Card]
"""Cards by `name_key`."""


def name_key(name: str) -> str:
    """The same for names that differ in case, accents, spacing or punctuation."""
    return "".join(letter for letter in unaccented(name).casefold() if letter.isalnum())


def known_card(
    name: str, hazard: Hazard, stars: int, skulls: int, ability: Ability | None, text: str, source: Source
) -> Card:
    """A card whose facts all come from one source."""
    return Card(
        name, hazard, stars, skulls, ability, text, source, source, source if ability else Source.UNKNOWN
    )


@cache
def shipped_cards() -> Deck:
    listed = tomllib.loads((files(__package__) / "data" / "cards.toml").read_text(encoding="utf-8"))
    del listed["format"]
    return {name_key(name): _shipped(name, facts) for name, facts in listed.items()}


def _shipped(name: str, facts: dict[str, Any]) -> Card:
    (hazard, hazard_source), (stars, stars_source), (text, ability_source) = (
        facts.get(fact, (None, "unknown")) for fact in ("hazard", "stars", "ability")
    )
    return Card(
        name,
        Hazard(hazard) if hazard else None,
        stars,
        facts.get("skulls", 0),
        ability=parse_ability(text) if text else None,
        text=text or "",
        hazard_source=Source(hazard_source),
        stars_source=Source(stars_source),
        ability_source=Source(ability_source),
        note=facts.get("note", ""),
        bonus=facts.get("bonus"),
    )
