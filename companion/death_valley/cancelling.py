"""Which abilities are in force, and what they cancel."""

from collections.abc import Iterator

from companion.death_valley.abilities import Cancel, Conditional, Effect, Part
from companion.death_valley.counting import Viewpoint
from companion.death_valley.tableau import Spot, Tableau


def effects_in_force(tableau: Tableau) -> Iterator[tuple[Spot, Effect]]:
    """Every effect whose conditions hold, but those of a card whose ability another card cancels.

    Abilities are cancelled all at once, so two cards that cancel each other's both lose them.
    """
    effects = [
        (spot, effect.effect if isinstance(effect, Conditional) else effect)
        for spot in tableau
        if (ability := tableau[spot].card.ability)
        for effect in ability.effects
        if not isinstance(effect, Conditional)
        or all(Viewpoint(tableau, spot, None).holds(each).value for each in effect.when)
    ]
    silenced = {
        target
        for spot, effect in effects
        if _cancels_abilities(effect) and isinstance(effect, Cancel)
        for target in tableau.select(effect.cards, spot)
        if target != spot
    }
    return ((spot, effect) for spot, effect in effects if spot not in silenced or _cancels_abilities(effect))


def cancelled(tableau: Tableau) -> dict[tuple[Spot, Part], Spot]:
    """For each part of a card that scores nothing, the card that cancels it. No key has Part.SCORE."""
    return {
        (target, part): spot
        for spot, effect in effects_in_force(tableau)
        # Points that the player entered stand for the whole of an ability.
        if isinstance(effect, Cancel) and tableau[spot].points is None
        for target in tableau.select(effect.cards, spot)
        for part in ((Part.STARS, Part.SKULLS, Part.ABILITY) if effect.part is Part.SCORE else (effect.part,))
        if not (target == spot and effect.part is Part.ABILITY)
    }


def _cancels_abilities(effect: Effect) -> bool:
    return isinstance(effect, Cancel) and effect.part is Part.ABILITY
