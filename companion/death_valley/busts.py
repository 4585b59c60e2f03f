"""The bust check, and the chance that the deck's top card brings one."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from companion.death_valley.abilities import Exempt, InPlay
from companion.death_valley.cancelling import effects_in_force
from companion.death_valley.cards import Card, Source
from companion.death_valley.hazards import Hazard
from companion.death_valley.tableau import Placed, Row, Spot, Tableau
from companion.errors import BadInput

BUST_AT = 3


@dataclass(frozen=True)
class Bust:
    hazard: Hazard
    cards: tuple[Spot, ...]
    """The cards that count towards it."""
    discard: Spot | None
    """The rightmost Journey card of that hazard; None if all are in the Scrapbook."""
    doubts: tuple[str, ...] = ()
    """Why it may be no bust after all, as sentences."""

    @property
    def sure(self) -> bool:
        return not self.doubts


def find_bust(tableau: Tableau, abilities: bool = True) -> Bust | None:
    """The solo explorer is checked without its `abilities`."""
    exempt = {
        target
        for spot, effect in effects_in_force(tableau)
        if abilities and isinstance(effect, Exempt)
        for target in tableau.select(effect.cards, spot)
    }
    busts = []
    for hazard in Hazard:
        cards = [spot for spot in tableau if tableau[spot].card.hazard is hazard]
        counted = tuple(spot for spot in cards if spot not in exempt)
        if len(counted) >= BUST_AT:
            discard = max((spot for spot in cards if spot.row is Row.JOURNEY), default=None)
            busts.append(Bust(hazard, counted, discard, tuple(bust_doubts(tableau, abilities))))
    # Play stops at the first bust, so of several it is the one that was completed first.
    return min(busts, key=lambda bust: bust.discard.column if bust.discard else -1, default=None)


def travelled(tableau: Tableau, card: Card) -> Tableau:
    return replace(tableau, journey=(*tableau.journey, Placed(card)))


def would_bust(tableau: Tableau, hazard: Hazard) -> bool:
    return find_bust(travelled(tableau, Card(hazard=hazard))) is not None


def bust_doubts(tableau: Tableau, abilities: bool = True) -> list[str]:
    """What could make the check other than it seems. Any ongoing ability may exempt a card from it."""
    doubts = [] if tableau.layout_sure else ["A card may be missing, or out of its place."]
    for placed in (tableau[spot] for spot in tableau):
        card = placed.card
        if card.hazard is None:
            doubts.append(f"The hazard of {card.title} is not known.")
        elif not placed.sure:
            doubts.append(f"{card.title} was not read for sure.")
        elif card.hazard_source is Source.REVIEW:
            doubts.append(f"The hazard of {card.title} is known only from a review.")
        elif not abilities or (card.ability is None and card.note):  # a note is about a scoring ability
            continue
        elif card.ability is None:
            doubts.append(f"The ability of {card.title} is not known, and may prevent a bust.")
        elif not placed.ability_sure:
            doubts.append(f"The ability of {card.title} was not read for sure, and may prevent a bust.")
    return doubts


def bust_notes(tableau: Tableau) -> list[str]:
    """What could make a bust cost other than it seems."""
    return [
        f"{card.title} has an ability that acts at a bust: read the card."
        for card in (tableau[spot].card for spot in tableau)
        if card.ability and InPlay(on_bust=True) in card.ability.effects
    ]


@dataclass(frozen=True)
class Odds:
    unseen: Mapping[Hazard, int]
    """Cards that could be on top of the deck."""
    busting: tuple[Hazard, ...]

    @property
    def bad(self) -> int:
        return sum(self.unseen[hazard] for hazard in self.busting)

    @property
    def total(self) -> int:
        return sum(self.unseen.values())

    @property
    def chance(self) -> Fraction | None:
        """None when no card is left."""
        return Fraction(self.bad, self.total) if self.total else None


def hazards_in(tableau: Tableau) -> Counter[Hazard]:
    return Counter(hazard for spot in tableau if (hazard := tableau[spot].card.hazard))


def bust_odds(tableau: Tableau, elsewhere: Mapping[Hazard, int]) -> Odds:
    """`elsewhere` is the other cards known to be out of the deck: face up, the opponent's, discarded, hidden.

    A face-down card of unknown hazard is left out of it. It is as likely to be any unseen card as the top
    card is, so the chance stays exact.
    """
    own = hazards_in(tableau)
    unseen = {hazard: hazard.copies - own[hazard] - elsewhere.get(hazard, 0) for hazard in Hazard}
    for hazard, left in unseen.items():
        if left < 0:
            raise BadInput(
                f"That makes {hazard.copies - left} {hazard.label} cards, and the deck has {hazard.copies}. "
                "Count them again."
            )
    return Odds(unseen, tuple(hazard for hazard in Hazard if would_bust(tableau, hazard)))
