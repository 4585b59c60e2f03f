"""How the journal words a game, on its pages and in its pictures."""

from dataclasses import replace
from datetime import datetime

from companion.box.journal.results import JournalEntry, Played, Seat
from companion.box.journal.standings import Totals
from companion.box.table.games import Title
from companion.names import counted

TITLES = {Title.TEN_DAYS: "10 Days", Title.DEATH_VALLEY: "Death Valley"}


def player(played: Played, side: int) -> str:
    if side >= len(played.seats):
        return "The explorer"
    return played.seats[side].name or ("The opponent" if side else "A player")


def places(played: Played) -> list[Seat]:
    """Everybody at the table, each under some name, and a solo game's explorer too."""
    seats = list(played.seats)
    for side in played.record.get("sides", [])[len(seats) :]:
        seats.append(Seat("", side["total"], played.record["winner"] in ("opponent", "shared")))
    return [replace(seat, name=player(played, side)) for side, seat in enumerate(seats)]


def headline(played: Played) -> tuple[str, str]:
    """Who, and what they did. The first may be a name, in any script."""
    first, *_ = everybody = places(played)
    winners = [seat.name for seat in everybody if seat.won]
    if winners:
        return ("A shared", "win") if winners[1:] else (winners[0], "won")
    return first.name, "played" if first.points is None else f"scored {points(first.points)}"


def points(total: int) -> str:
    return str(total).replace("-", "−")


def day(moment: datetime) -> str:
    return moment.astimezone().strftime("%d %b %Y").lstrip("0")


def when(entry: JournalEntry) -> str:
    time = "" if entry.played.by_hand else entry.created.astimezone().strftime(", %H:%M")
    return day(entry.created) + time


def record(totals: Totals, title: Title) -> str:
    """Games with nobody else named stand apart, since they say nothing of how often a player loses."""
    games, wins = totals.games - totals.rated, totals.wins - totals.rated_wins
    parts = [f"won {totals.rated_wins} of {totals.rated}"] if totals.rated else []
    if games:
        lone = counted(wins, "win") if title is Title.TEN_DAYS and wins == games else counted(games, "game")
        parts.append(f"{lone} with no rival named")
    return ", and ".join(parts)
