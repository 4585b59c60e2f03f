"""A 10 Days win as the journal holds it: ten cards, and the facts that joined them."""

from companion.app.journal.flag import Flag
from companion.box.journal.results import Played, Seat
from companion.box.table.games import Title
from companion.ten_days import Board, Day, Fact, Source, Verdict, check
from companion.ten_days.facts import parse_fact_id


def played(verdict: Verdict, seats: tuple[Seat, ...]) -> Played:
    facts = dict.fromkeys(fact for leg in verdict.legs for fact in leg.facts)
    record = {
        "cards": [day.card for day in verdict.days],
        "facts": [[fact.id, fact.value, fact.source] for fact in facts],
    }
    return Played(Title.TEN_DAYS, seats, record)


def board_then(win: Played) -> Board:
    """As much of the board as the win needed."""
    return Board(fact for fact in _facts(win) if fact.source is Source.OWNER)


def judged(win: Played, board: Board) -> Verdict:
    return check([Day(card) for card in win.record["cards"]], board)


def flags(win: Played, board: Board) -> list[Flag]:
    """One for each fact of the win that `board` no longer holds."""
    found = []
    for then in _facts(win):
        now = board.fact(then.topic, *then.subject)
        said = f"“{then.text.removesuffix('.')}”"
        if now is None:
            found.append(Flag(f"{said} was undone.", then.id))
        elif now.value != then.value:
            found.append(Flag(f"{said} was changed. Now: {now.text}", then.id))
    return found


def _facts(win: Played) -> list[Fact]:
    return [Fact(*parse_fact_id(key), value, Source(source)) for key, value, source in win.record["facts"]]
