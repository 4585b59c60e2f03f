"""A verdict as an unbroken chain of stops and hops, whatever is wrong with the hand."""

from dataclasses import dataclass
from itertools import pairwise

from companion.ten_days import PARKS, Board, Leg, Rule, Status, Travel, Verdict, title


@dataclass(frozen=True)
class Stop:
    """A park; or a card that no leg accounts for: one with no name, or a transport not between two parks."""

    day: int
    card: str | None
    sure: bool
    faulty: bool

    @property
    def park(self) -> str | None:
        return self.card if self.card in PARKS else None

    @property
    def words(self) -> str:
        return title(self.card) + "?" * (not self.sure) if self.card else "Which card?"


@dataclass(frozen=True)
class Hop:
    """From one stop to the next. With no leg it only shows their order."""

    start: Stop
    end: Stop
    leg: Leg | None
    faulty: bool
    stranded: Stop | None = None
    """The end of a broken voyage that is known to be off the ocean."""

    @property
    def by(self) -> Travel | None:
        return self.leg.by if self.leg else None

    @property
    def open(self) -> bool:
        return self.leg is None or self.leg.status is Status.UNCONFIRMED

    @property
    def via(self) -> str | None:
        return self.leg.via if self.leg else None


def travel(card: str) -> Travel:
    """How a transport card travels."""
    return Travel(card) if card in (Travel.MOTORHOME, Travel.AIRPLANE) else Travel.BOAT


def itinerary(verdict: Verdict, board: Board) -> tuple[list[Stop], list[Hop]]:
    def blamed(*rules: Rule) -> list[tuple[int, ...]]:
        return [problem.days for problem in verdict.problems if problem.rule in rules]

    legs = {leg.start: leg for leg in verdict.legs}
    riding = {day for leg in verdict.legs for day in range(leg.start + 1, leg.end)}
    misplaced = {day for days in blamed(Rule.START, Rule.END, Rule.COPIES) for day in days}
    stops = [
        Stop(number, day.card, day.sure, number in misplaced)
        for number, day in enumerate(verdict.days, 1)
        if number not in riding
    ]
    hops = []
    for start, end in pairwise(stops):
        leg = legs.get(start.day)
        broken = leg is not None and leg.status is Status.BROKEN
        unsettled = leg is None or leg.status is Status.UNCONFIRMED
        clash = any(start.day in days and end.day in days for days in blamed(Rule.TRANSPORTS, Rule.TOGETHER))
        ashore = [
            stop
            for stop in (start, end)
            if broken and leg and leg.ocean and stop.park
            if board.touches(stop.park, leg.ocean).holds is False
        ]
        hops.append(Hop(start, end, leg, broken or (unsettled and clash), ashore[0] if ashore else None))
    return stops, hops
