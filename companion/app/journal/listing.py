"""The journal as its pages show it. Flags are worked out on reading, for the entries in view alone."""

from dataclasses import dataclass

from companion.app.journal import scores, wins
from companion.app.journal.flag import Flag
from companion.box import Box
from companion.box.death_valley import valley_cards
from companion.box.journal import results
from companion.box.journal.results import JournalEntry, Played
from companion.box.table.games import Title
from companion.death_valley import Deck
from companion.ten_days import Board

PAGE = 20


@dataclass(frozen=True)
class Listing:
    entries: list[tuple[JournalEntry, list[Flag]]]
    """Each with its flags."""
    older: int | None
    """The `before` of the next page, if there is one."""


def page(box: Box, before: int = results.LAST_ID, player: str | None = None) -> Listing:
    with box.reading():
        entries = results.latest(box, PAGE + 1, before, player)
        shown = entries[:PAGE]
        return Listing(
            list(zip(shown, flags(box, shown), strict=True)), shown[-1].id if entries[PAGE:] else None
        )


def flags(box: Box, entries: list[JournalEntry]) -> list[list[Flag]]:
    """For each entry, those of its facts that have been undone or changed."""
    games = [entry.played for entry in entries]
    board = box.board()
    deck = valley_cards.deck(box) if any(each.title is Title.DEATH_VALLEY for each in games) else {}
    return [_flags(each, board, deck) for each in games]


def _flags(game: Played, board: Board, deck: Deck) -> list[Flag]:
    if game.by_hand:
        return []
    return wins.flags(game, board) if game.title is Title.TEN_DAYS else scores.flags(game, deck)
