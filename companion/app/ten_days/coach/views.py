"""What the coach's pages show."""

from typing import Any

from companion.app.table.visit import Visit
from companion.app.ten_days import corrections
from companion.app.ten_days.coach.study import Stage, study
from companion.box import claims
from companion.box.claims import Claim
from companion.box.ten_days.coached import Coached
from companion.errors import BadInput
from companion.ten_days import STOCK
from companion.ten_days.coach import words


def begun(visit: Visit) -> list[Claim[Coached]]:
    latest = claims.latest(visit.box, Coached, visit.phone, 5)
    return [each for each in latest if any(slot.day.card for slot in each.state.hand.slots)]


def about(visit: Visit, key: str) -> dict[str, Any]:
    found = visit.own(Coached, key)
    return {"coached": found, "study": study(visit.box, found), "words": words}


def hand(visit: Visit, key: str) -> dict[str, Any]:
    seen = (view := about(visit, key))["study"]
    review = seen.coach.review(seen.cards) if seen.stage is Stage.PLAYING else None
    return view | {"review": review}


def day(visit: Visit, key: str, number: int) -> dict[str, Any]:
    view = about(visit, key)
    return view | {"number": number, "slot": corrections.slot(view["coached"].state.hand, number)}


def turn(visit: Visit, key: str, drawn: str | None, face_up: list[str]) -> dict[str, Any]:
    """Refuses a card that cannot be there."""
    view = about(visit, key)
    if not drawn and not face_up:
        raise BadInput("No card was picked. Go back to your hand, and say what you drew.")
    advice = view["study"].advise(drawn, face_up)
    taken = drawn or (advice.change and advice.change.card)
    return view | {"advice": advice, "face_up": face_up, "ends": STOCK[taken].faces if taken else ()}


def picture(visit: Visit, key: str, name: str) -> bytes:
    return claims.picture(visit.box, visit.own(Coached, key), name)
