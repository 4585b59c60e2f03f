"""During play: the bust check, whose counts are in its address, and the solo explorer."""

from flask import Blueprint, Response, render_template, request

from companion.app.death_valley import corrections, pairing, play_aids
from companion.death_valley import Hazard
from companion.server.http.context import box, field
from companion.server.http.guard import phone
from companion.server.routes.death_valley.shared import GAME, SIDE, edit, judged, show

routes = Blueprint("play", __name__)


@routes.get("/odds")
def odds() -> str:
    own, out = _counts("own"), _counts("out")
    return _odds_page(play_aids.tapped_risk(own, out), own=own, out=out)


@routes.get(f"{SIDE}/odds")
def photo_odds(key: str, side: int) -> str:
    (claim, result), out = judged(key), _counts("out")
    corrections.side_of(claim.state, side)
    return _odds_page(play_aids.photographed_risk(result, side, out), out=out)


@routes.post("/solo")
def start_solo() -> Response:
    return show(pairing.begin_solo(box(), phone()))


@routes.post(f"{GAME}/resume")
def resume(key: str) -> Response:
    return show(edit(key, play_aids.resumed))


@routes.post(f"{GAME}/taps")
def tap(key: str) -> Response:
    tapped = field("tap")
    return show(edit(key, lambda sheet: play_aids.tapped(sheet, tapped)))


def _counts(group: str) -> dict[Hazard, int]:
    return {hazard: max(0, request.args.get(f"{group}_{hazard}", 0, type=int)) for hazard in Hazard}


def _odds_page(risk: play_aids.Risk, **groups: dict[Hazard, int]) -> str:
    counts = {f"{group}_{hazard}": n for group, each in groups.items() for hazard, n in each.items() if n}
    return render_template("valley/odds.html", risk=risk, counts=counts)
