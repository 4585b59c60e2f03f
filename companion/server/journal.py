"""The journal of past wins and scores."""

from flask import Blueprint, Response, render_template, request, url_for
from markupsafe import Markup

from companion.app import reveals
from companion.app.journal import reading, rename, wins
from companion.box import journal
from companion.box.journal import Game, NoSuchEntry
from companion.box.players import LONGEST_NAME
from companion.server.table import IN_A_BOX, box, go_to, table

PLAYERS_IN_BRIEF = 6
PLAYERS_A_PAGE = 50

routes = Blueprint("journal", __name__, url_prefix=f"{IN_A_BOX}/journal")


@routes.get("")
def index() -> str:
    name = request.args.get("player") or None
    before = request.args.get("before", journal.LAST_ID, type=int)
    first = before == journal.LAST_ID
    tallies = journal.players(box(), PLAYERS_IN_BRIEF + 1) if first and not name else []
    return render_template(
        "journal/index.html",
        page=reading.page(box(), before, name),
        first=first,
        name=name,
        tally=name and journal.player(box(), name),
        tallies=tallies[:PLAYERS_IN_BRIEF],
        sample_games=first and not name and not box().sample and bool(journal.latest(table().sample_box, 1)),
        more_players=bool(tallies[PLAYERS_IN_BRIEF:]),
    )


@routes.get("/players")
def players() -> str:
    skip = max(0, request.args.get("skip", 0, type=int))
    tallies = journal.players(box(), PLAYERS_A_PAGE + 1, skip)
    more = skip + PLAYERS_A_PAGE if tallies[PLAYERS_A_PAGE:] else None
    return render_template("journal/players.html", tallies=tallies[:PLAYERS_A_PAGE], more=more)


@routes.get("/<int:number>")
def entry(number: int) -> str:
    found = journal.get(box(), number)
    played, (flags,) = found.played, reading.flags(box(), [found])
    shown = {"entry": found, "flags": flags, "name_length": LONGEST_NAME}
    if played.game is Game.DEATH_VALLEY:
        return render_template("journal/score.html", **shown)
    verdict = wins.judged(played, wins.board_then(played))
    return render_template(
        "journal/win.html",
        verdict=verdict,
        reveal=Markup(reveals.svg(box(), verdict)),
        today=wins.judged(played, box().board()).outcome if flags else None,
        **shown,
    )


@routes.get("/<int:number>/reveal.png")
def poster(number: int) -> Response:
    played = journal.get(box(), number).played
    if played.game is not Game.TEN_DAYS:
        raise NoSuchEntry
    png = reveals.png(box(), wins.judged(played, wins.board_then(played)))
    saved_as = {"Content-Disposition": f'attachment; filename="ten-days-{number}.png"'}
    return Response(png, mimetype="image/png", headers=saved_as)


@routes.post("/<int:number>/names")
def names(number: int) -> Response:
    rename(box(), number, request.form.getlist("name"))
    return go_to(url_for(".entry", number=number))


@routes.get("/<int:number>/delete")
def confirm(number: int) -> str:
    return render_template("journal/delete.html", entry=journal.get(box(), number))


@routes.post("/<int:number>/delete")
def delete(number: int) -> Response:
    journal.delete(box(), number)
    return go_to(url_for(".index"))
