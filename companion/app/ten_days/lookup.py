"""A look-up and its map. It stores nothing, since the parks that a player asks about hint at their hand."""

from dataclasses import dataclass

from companion.app import reveals
from companion.box import Box
from companion.ten_days import PARKS, Board, Day, Outcome, Status, Verdict
from companion.ten_days.lookup import Trip, Way, ways
from companion.ten_days.shortest import Shortest, shortest

NEARBY = 4  # one row or two of buttons on a phone
_ORDER = (Status.CONNECTED, Status.UNCONFIRMED, Status.BROKEN)


@dataclass(frozen=True)
class Connection:
    ways: list[Way]
    """Those that connect first, then those that might."""
    shortest: Shortest | None
    """None if one leg is known to be enough."""

    @property
    def drawable(self) -> dict[str, Trip]:
        """The trips worth a map, by a name for the URL. The first is drawn unless another is asked for."""
        if self.shortest is None:
            return {w.transport or "foot": w.trip for w in self.ways if w.leg.status is Status.CONNECTED}
        trips = {"known": self.shortest.known, "estimated": self.shortest.estimated}
        return {name: trip for name, trip in trips.items() if trip}


def connection(a: str, b: str, board: Board) -> Connection:
    found = sorted(ways(a, b, board), key=lambda way: (_ORDER.index(way.leg.status), not way.likely))
    return Connection(found, None if found[0].leg.status is Status.CONNECTED else shortest(a, b, board))


def trip_map(box: Box, trip: Trip) -> str:
    return reveals.svg(box, Verdict(Outcome.UNCONFIRMED, tuple(map(Day, trip.cards)), trip.legs, (), ()))


def nearby(park: str) -> list[str]:
    """The parks that a finger which landed on this one may have meant."""

    def distance(other: str) -> float:
        here, there = PARKS[park], PARKS[other]
        return abs(complex(here.longitude - there.longitude, here.latitude - there.latitude))

    return sorted(PARKS, key=distance)[1 : NEARBY + 1]
