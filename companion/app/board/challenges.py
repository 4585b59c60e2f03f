"""What the box remembers of the board: listed, challenged and undone."""

from typing import Any

from companion.app.table import board_answers, judges
from companion.app.table.visit import Visit
from companion.box import Box
from companion.box.store import FROM_PHOTO
from companion.box.ten_days.hands import Hand
from companion.errors import NotYours
from companion.ten_days import challenge
from companion.ten_days.facts import parse_fact_id

PAGE = 50


def history(box: Box, wanted: int) -> dict[str, Any]:
    steps = box.history((shown := min(max(PAGE, wanted), 2**31)) + 1)
    more = shown + PAGE if steps[shown:] else None
    return {"steps": steps[:shown], "more": more, "in_force": box.board().answers, "from_photo": FROM_PHOTO}


def question(visit: Visit, fact_id: str, key: str | None) -> dict[str, Any]:
    """`key` names the claim that the fact was seen on, if any."""
    with visit.one_moment():
        claim = visit.visible(Hand, key) if key else None
        board = board_answers.board_for(visit.box, claim) if claim else visit.box.board()
        must_wait = claim and board_answers.must_wait(visit.box, claim, visit.phone)
    asked, (topic, subject) = challenge(fact_id, board), parse_fact_id(fact_id)
    return {"question": asked, "fact": board.fact(topic, *subject), "must_wait": must_wait}


def settle(visit: Visit, fact_id: str, key: str | None, answer: str) -> None:
    if key:
        with visit.box.transaction():  # so that the claim is still on the table when the answer is given
            board_answers.overrule(visit.box, visit.visible(Hand, key), visit.phone, fact_id, answer)
    elif visit.is_tryout:
        raise NotYours("Every visitor shares the sample board. Try a sample, and challenge a leg of that.")
    else:
        judges.require_impartial(visit.box, visit.phone)
        visit.box.change(fact_id, answer)
