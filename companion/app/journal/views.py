"""What the journal's pages show."""

import secrets
from datetime import date
from typing import Any

from markupsafe import Markup

from companion.app import reveals
from companion.app.journal import edits, listing, wins
from companion.app.table.visit import Visit
from companion.box import Box
from companion.box.journal import results, standings
from companion.box.table.devices import LONGEST_NAME
from companion.box.table.games import Title

PLAYERS_IN_BRIEF = 6
PLAYERS_A_PAGE = 50
BEST_SCORES = 5
RIVALS = 12
NAMES_OFFERED = 12


def index(visit: Visit, name: str | None, before: int | None, deleted: int) -> dict[str, Any]:
    box, first = visit.box, before is None
    front = first and not name
    tallies = standings.players(box, PLAYERS_IN_BRIEF + 1) if front else []
    return {
        "page": listing.page(box, results.LAST_ID if before is None else before, name),
        "first": first,
        "name": name,
        "tally": name and standings.player(box, name),
        "rivalries": standings.rivalries(box, name, RIVALS) if name and first else [],
        "best": standings.best_scores(box, BEST_SCORES) if front else [],
        "deleted": results.is_set_aside(box, deleted) and deleted,
        "tallies": tallies[:PLAYERS_IN_BRIEF],
        "sample_games": front and not box.sample and bool(results.latest(visit.table.sample_box, 1)),
        "more_players": bool(tallies[PLAYERS_IN_BRIEF:]),
    }


def players(box: Box, skip: int) -> dict[str, Any]:
    tallies = standings.players(box, PLAYERS_A_PAGE + 1, skip)
    more = skip + PLAYERS_A_PAGE if tallies[PLAYERS_A_PAGE:] else None
    return {"tallies": tallies[:PLAYERS_A_PAGE], "more": more}


def entry(box: Box, number: int) -> tuple[str, dict[str, Any]]:
    """With its kind: a `win`, a `score`, or a game that was `added` by hand."""
    found = results.get(box, number)
    played, (flags,) = found.played, listing.flags(box, [found])
    view: dict[str, Any] = {"entry": found, "flags": flags}
    if played.by_hand or played.title is Title.DEATH_VALLEY:
        return "added" if played.by_hand else "score", view
    verdict = wins.judged(played, wins.board_then(played))
    today = wins.judged(played, box.board()).outcome if flags else None
    return "win", view | {"verdict": verdict, "reveal": Markup(reveals.svg(box, verdict)), "today": today}


def poster(box: Box, number: int) -> bytes:
    played = results.get(box, number).played
    if played.title is not Title.TEN_DAYS or played.by_hand:
        raise results.NoSuchEntry
    return reveals.png(box, wins.judged(played, wins.board_then(played)))


def form(visit: Visit, of: str | int) -> dict[str, Any]:
    """For the entry of that number, or for a new game of that title."""
    found = results.get(visit.box, of) if isinstance(of, int) else None
    title = found.played.title if found else edits.title_of(str(of))
    return {
        "game": title,
        "entry": found,
        "places": edits.places(title, found),
        "known": edits.known_names(visit.table, visit.box, NAMES_OFFERED),
        "today": date.today(),
        "earliest": edits.EARLIEST,
        "form": None if found else secrets.token_hex(8),
        "name_length": LONGEST_NAME,
    }
