"""What one scoring effect is worth, and what nobody has told us that it depends on."""

import operator
from dataclasses import dataclass
from enum import Enum, auto

from companion.death_valley.abilities import Check, Condition, Count, Place, Points, Thing
from companion.death_valley.hazards import Hazard
from companion.death_valley.tableau import Row, Spot, Tableau


class Lacks(Enum):
    HIDDEN = auto()  # how many cards lie under one
    HIDDEN_FACES = auto()  # what they are
    BUSTS = auto()
    OPPONENT = auto()  # their rows
    TIE_RULE = auto()  # whether a tie is "the most"


@dataclass(frozen=True)
class Lack:
    what: Lacks
    theirs: bool = False
    spot: Spot | None = None


@dataclass(frozen=True)
class Amount:
    """A number on the best knowledge so far."""

    value: int
    lacks: tuple[Lack, ...] = ()


_COMPARE = {
    Check.AT_LEAST: operator.ge,
    Check.AT_MOST: operator.le,
    Check.EXACTLY: operator.eq,
    Check.MORE: operator.gt,
    Check.FEWER: operator.lt,
    Check.MOST: operator.gt,
    Check.FEWEST: operator.lt,
}


@dataclass(frozen=True)
class Viewpoint:
    """The table as seen from the card at `here`."""

    own: Tableau
    here: Spot
    opponent: Tableau | None

    def worth(self, effect: Points) -> tuple[Amount, int | None]:
        """The points, and how many things were counted; that is None when a condition fails."""
        tests = [self.holds(condition) for condition in effect.when]
        if any(not test.value and not test.lacks for test in tests):
            return Amount(0), None
        found = self.count(effect.per) if effect.per else Amount(1)
        size = abs(effect.points) * (found.value // effect.every)
        size = size if effect.cap is None else min(size, effect.cap)
        if size == 0 and not found.lacks:
            return Amount(0), found.value
        lacks = found.lacks + tuple(lack for test in tests for lack in test.lacks)
        if not all(test.value for test in tests):
            return Amount(0, lacks), None
        return Amount(size if effect.points > 0 else -size, lacks), found.value

    def count(self, count: Count) -> Amount:
        theirs = count.place.theirs
        tableau = self.opponent if theirs else self.own
        if tableau is None:
            return Amount(0, (Lack(Lacks.OPPONENT),))
        if count.thing is Thing.BUST:
            return Amount(tableau.busts or 0, (Lack(Lacks.BUSTS, theirs),) if tableau.busts is None else ())
        spots = tableau.select(count, self.here)
        if count.thing is Thing.HIDDEN:
            return _hidden(tableau, spots, count)
        if count.place is Place.UNDER and (hidden := tableau[self.here].hidden) != 0:
            return Amount(0, (Lack(Lacks.HIDDEN_FACES) if hidden else Lack(Lacks.HIDDEN, spot=self.here),))
        cards = [tableau[spot].card for spot in spots]
        hazards = [card.hazard for card in cards if card.hazard]
        alike = sum(hazard is self.own[self.here].card.hazard for hazard in hazards)
        return Amount(
            {
                Thing.CARD: len(cards),
                Thing.ALIKE: alike,
                Thing.UNLIKE: len(hazards) - alike,
                Thing.STAR: sum(card.stars or 0 for card in cards),
                Thing.SKULL: sum(card.skulls for card in cards),
                Thing.HAZARD: len(set(hazards)),
                Thing.MISSING: len(Hazard) - len(set(hazards)),
                Thing.SET: min(map(hazards.count, count.hazards or Hazard)),
            }[count.thing]
        )

    def holds(self, condition: Condition) -> Amount:
        if condition.count is None:
            row, column = self.here
            return Amount(
                {
                    Check.LEFTMOST: column == 0,
                    Check.RIGHTMOST: column == len(self.own.row(row)) - 1,
                    Check.IN_JOURNEY: row is Row.JOURNEY,
                    Check.IN_SCRAPBOOK: row is Row.SCRAPBOOK,
                }[condition.check]
            )
        found, against = self.count(condition.count), condition.against
        other = self.count(against) if isinstance(against, Count) else Amount(against)
        lacks = found.lacks + other.lacks
        if condition.check in (Check.MOST, Check.FEWEST) and found.value == other.value and not lacks:
            lacks = (Lack(Lacks.TIE_RULE),)
        return Amount(_COMPARE[condition.check](found.value, other.value), lacks)


def _hidden(tableau: Tableau, spots: list[Spot], count: Count) -> Amount:
    unknown = tuple(
        Lack(Lacks.HIDDEN, count.place.theirs, spot) for spot in spots if tableau[spot].hidden is None
    )
    known = sum(tableau[spot].hidden or 0 for spot in spots)
    if count.hazards:
        return Amount(0, (Lack(Lacks.HIDDEN_FACES),) if known else unknown)
    return Amount(known, unknown)
