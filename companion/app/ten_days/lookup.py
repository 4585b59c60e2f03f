"""A look-up and its map. It stores nothing, since the parks that a player asks about hint at their hand."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from companion.app import reveals
from companion.app.table import board_answers
from companion.app.table.visit import Visit
from companion.box import Box
from companion.ten_days import PARKS, Board, Day, Outcome, Status, Verdict
from companion.ten_days.lookup import Trip, Way, profile, ways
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


def view(visit: Visit, chosen: list[str], wanted: str, address: Callable[..., str]) -> dict[str, Any]:
    """Of up to two parks, with the `wanted` trip drawn. `address` gives the URL that looks up some parks."""
    with visit.one_moment():
        box, accepted = visit.box, visit.box.board()
        board = board_answers.private_board(box, visit.phone)
    unaccepted = {key for key, fact in board.answers.items() if accepted.answers.get(key) != fact}
    marks, more = dict.fromkeys(chosen, "chosen"), dict[str, Any]()
    if not chosen:
        drawn = reveals.board(box, name_the_rest=True, link=address, label="The board. Choose a park.")
    elif len(chosen) == 1:
        park, label = chosen[0], f"The board, with {chosen[0]} chosen. Choose a second park."
        more = {"profile": (about := profile(park, board))}
        drawn = reveals.board(
            box,
            marks=marks,
            named=about.neighbours,
            name_the_rest=True,
            link=lambda to: address() if to == park else address(park, to),
            label=label,
        )
    else:
        trips = (found := connection(chosen[0], chosen[1], board)).drawable
        show = wanted if wanted in trips else next(iter(trips), None)
        drawn = trip_map(box, trips[show]) if show else reveals.board(box, marks=marks, link=address)
        more = {"connection": found, "trips": trips, "show": show}
    return {
        "chosen": chosen,
        "nearby": nearby(chosen[-1]) if chosen else [],
        "map": Markup(drawn),
        "unaccepted": unaccepted,
        **more,
    }
