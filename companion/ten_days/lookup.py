"""What the board says of one park, and of the ways from one park to another in a single leg."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.ten_days import geography
from companion.ten_days.board import Board
from companion.ten_days.cards import MOTORHOME, OCEANS, PARKS, TRANSPORTS
from companion.ten_days.facts import Fact, Source, Topic
from companion.ten_days.journey import check
from companion.ten_days.legs import link
from companion.ten_days.verdict import Day, Leg, Status
from companion.ten_days.wording import listed

_STATUS = {True: Status.CONNECTED, False: Status.BROKEN, None: Status.UNCONFIRMED}


@dataclass(frozen=True)
class Trip:
    """Cards in a row, with each leg as the journey checker would judge it among ten."""

    cards: tuple[str, ...]
    legs: tuple[Leg, ...]


@dataclass(frozen=True)
class Way:
    transport: str | None
    trip: Trip
    likely: bool | None = None
    """What the estimate says of a leg that is not known; None if it says nothing."""

    @property
    def leg(self) -> Leg:
        return self.trip.legs[0]


@dataclass(frozen=True)
class Profile:
    """A border or coast that is only estimated is a fact with that source."""

    park: str
    cards: int
    colour: str | None
    colour_facts: tuple[Fact, ...]
    alike: tuple[str, ...]
    """The other parks that are known to have its colour."""
    neighbours: dict[str, Fact]
    """The known ones first."""
    not_ruled_out: tuple[str, ...]
    """Parks that might border it, though the estimate says not."""
    coasts: dict[str, Fact]


def trip(cards: Sequence[str], board: Board) -> Trip:
    legs = []
    # The checker confirms no leg of a hand that is not ten cards, so each gets its own finding back.
    for leg in check([Day(card) for card in cards], board).legs:
        a, *transport, b = cards[leg.start - 1 : leg.end]
        found = link(a, transport[0] if transport else None, b, board)
        legs.append(replace(leg, status=_STATUS[found.finding.holds], reason=found.reason))
    return Trip(tuple(cards), tuple(legs))


def ways(a: str, b: str, board: Board) -> list[Way]:
    """All five, whether they connect or not: on foot, then by each transport."""
    return [_way(a, transport, b, board) for transport in (None, *TRANSPORTS)]


def profile(park: str, board: Board) -> Profile:
    others = [other for other in PARKS if other != park]
    alike = tuple(other for other in others if board.alike(park, other).holds)
    borders = {other: board.borders(park, other) for other in others}
    unknown = [other for other, border in borders.items() if border.holds is None]
    estimated = {
        other: Fact(Topic.BORDER, (park, other), True, Source.ESTIMATE)
        for other in unknown
        if other in geography.neighbours(park)
    }
    coasts = {
        ocean: board.fact(Topic.COAST, park, ocean)
        or Fact(Topic.COAST, (park, ocean), ocean in geography.oceans(park), Source.ESTIMATE)
        for ocean in OCEANS
    }
    return Profile(
        park,
        PARKS[park].cards,
        board.colour(park),
        _colour_facts(park, alike, board),
        alike,
        {other: border.facts[0] for other, border in borders.items() if border.holds} | estimated,
        tuple(other for other in unknown if other not in estimated),
        coasts,
    )


def _way(a: str, transport: str | None, b: str, board: Board) -> Way:
    found = trip([a, transport, b] if transport else [a, b], board)
    if transport == MOTORHOME and found.legs[0].via:
        found = replace(found, legs=(_through_every_park(found.legs[0], a, b, board),))
    proposed = [question.proposed for question in link(a, transport, b, board).questions]
    if not proposed or None in proposed:
        return Way(transport, found)
    return Way(transport, found, not {"no", "none"}.intersection(proposed))


def _through_every_park(drive: Leg, a: str, b: str, board: Board) -> Leg:
    """The checker names one third park, since one is enough."""
    sides = {park: (board.borders(a, park), board.borders(park, b)) for park in PARKS if park not in (a, b)}
    between = [park for park, both in sides.items() if all(side.holds for side in both)]
    return replace(
        drive,
        reason=f"Through {listed(between, 'or')}.",
        facts=tuple(fact for park in between for side in sides[park] for fact in side.facts),
    )


def _colour_facts(park: str, alike: Sequence[str], board: Board) -> tuple[Fact, ...]:
    """What its colour, or failing that its likeness to other parks, follows from."""
    if stated := board.fact(Topic.COLOUR, park):
        return (stated,)
    reasons = [
        (*board.alike(park, other).facts, named)
        for other in alike
        if (named := board.fact(Topic.COLOUR, other))
    ]
    facts = (
        min(reasons, key=len) if reasons else [f for other in alike for f in board.alike(park, other).facts]
    )
    return tuple(dict.fromkeys(facts))
