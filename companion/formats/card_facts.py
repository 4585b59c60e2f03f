"""A Death Valley card as a box stores it, and as a shared box holds it."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.death_valley import Ability, Card, Hazard, Source
from companion.death_valley.abilities import MAX_STARS, Effect
from companion.death_valley.cards import known_card

Stars = Annotated[int, Meta(ge=0, le=MAX_STARS)]


class CardFacts(Struct, frozen=True):
    name: str
    hazard: Hazard
    stars: Stars
    skulls: Stars
    text: str
    ability: tuple[Effect, ...] | None

    @classmethod
    def of(cls, card: Card) -> "CardFacts":
        assert card.hazard and card.stars is not None  # or it could not have been taught
        effects = card.ability.effects if card.ability else None
        return cls(card.title, card.hazard, card.stars, card.skulls, card.text, effects)

    @property
    def card(self) -> Card:
        ability = None if self.ability is None else Ability(self.ability)
        return known_card(self.name, self.hazard, self.stars, self.skulls, ability, self.text, Source.OWNER)
