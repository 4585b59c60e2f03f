"""During play: the bust check, whose counts are in its address, and the solo explorer."""

from flask import Blueprint, Response, render_template, request

from companion.app.death_valley import pairing, play_aids, views
from companion.death_valley import Hazard
from companion.server.http.callers import JOINED
from companion.server.http.context import box, field, phone, visit
from companion.server.routes.death_valley.edits import edit
from companion.server.routes.death_valley.games import GAME, SIDE, show

routes = Blueprint("play", __name__)


@routes.get("/odds", who=JOINED)
def odds() -> str:
    own, out = _counts("own"), _counts("out")
    return _odds_page(play_aids.tapped_risk(own, out), own=own, out=out)


@routes.get(f"{SIDE}/odds", who=JOINED)
def photo_odds(key: str, side: int) -> str:
    out = _counts("out")
    return _odds_page(views.risk(visit(), key, side, out), out=out)


@routes.post("/solo", who=JOINED)
def start_solo() -> Response:
    return show(pairing.begin_solo(box(), phone()).id)


@routes.post(f"{GAME}/resume", who=JOINED)
def resume(key: str) -> Response:
    return edit(key, play_aids.resumed)


@routes.post(f"{GAME}/taps", who=JOINED)
def tap(key: str) -> Response:
    tapped = field("tap")
    return edit(key, lambda sheet: play_aids.tapped(sheet, tapped))


def _counts(group: str) -> dict[Hazard, int]:
    return {hazard: max(0, request.args.get(f"{group}_{hazard}", 0, type=int)) for hazard in Hazard}


def _odds_page(risk: play_aids.Risk, **groups: dict[Hazard, int]) -> str:
    counts = {f"{group}_{hazard}": n for group, each in groups.items() for hazard, n in each.items() if n}
    return render_template("death_valley/odds.html", risk=risk, counts=counts)
