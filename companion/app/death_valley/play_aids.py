"""Help during play: the bust check with its odds, and the solo explorer's record."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.box.death_valley.sheets import Sheet
from companion.death_valley import Bust, Card, Hazard, Odds, Placed, Result, Tableau, bust_odds, find_bust
from companion.death_valley.busts import bust_doubts, bust_notes, hazards_in
from companion.death_valley.explorer import replay
from companion.errors import BadInput

Counts = Mapping[Hazard, int]


@dataclass(frozen=True)
class Risk:
    tableau: Tableau
    own: Counts
    seen_elsewhere: Counts
    """The opponent's cards in the photo, which need no taps."""
    bust: Bust | None
    odds: Odds
    caveats: tuple[str, ...] = ()


def tapped_risk(own: Counts, elsewhere: Counts) -> Risk:
    """Counts alone carry no abilities."""
    if any(not 0 <= own[hazard] <= hazard.copies for hazard in Hazard):
        raise BadInput("The deck does not hold that many cards. Count them again.")
    tableau = Tableau(tuple(Placed(Card(hazard=hazard)) for hazard in Counter(own).elements()))
    bust = find_bust(tableau)
    caveats = ("It is a bust unless an ongoing ability in your rows leaves one of them out.",) if bust else ()
    return Risk(tableau, own, Counter(), bust, bust_odds(tableau, elsewhere), caveats)


def photographed_risk(result: Result, side: int, elsewhere: Counts) -> Risk:
    tableau = result.scores[side].tableau
    others = [score.tableau for number, score in enumerate(result.scores) if number != side]
    seen = sum(map(hazards_in, others), Counter[Hazard]())
    caveats = bust_doubts(tableau) + bust_notes(tableau)
    if not all(each.layout_sure for each in others):
        caveats.append("One of the opponent’s cards may be missing from the photo.")
    if not all(each[spot].sure for each in others for spot in each):
        caveats.append("One of the opponent’s cards was not read for sure.")
    if tableau.lone_row:
        caveats.append("The one row is taken for the Journey.")
    odds = bust_odds(tableau, seen + Counter(elsewhere))
    return Risk(tableau, hazards_in(tableau), seen, result.scores[side].bust, odds, tuple(caveats))


def resumed(sheet: Sheet) -> Sheet:
    """A solo game as it stood before it was scored."""
    if sheet.solo is None:
        raise BadInput("This is not a solo game. Take a new photo to score it again.")
    return Sheet(solo=sheet.solo, taps=sheet.taps)


def tapped(sheet: Sheet, tap: str) -> Sheet:
    """One more tap of a solo game, or `undo`."""
    if sheet.solo is None or sheet.sides:
        raise BadInput("This is not a solo game in progress. Start a new one.")
    if tap == "undo" and not sheet.taps:
        raise BadInput("There is nothing to undo.")
    taps = sheet.taps[:-1] if tap == "undo" else (*sheet.taps, tap)
    replay(taps)  # refuses a tap out of turn
    return replace(sheet, taps=taps)
