"""The journal of past wins and scores."""

from flask import Blueprint, Response, render_template, request, url_for
from markupsafe import Markup

from companion.app import reveals
from companion.app.journal import editing, reading, wins
from companion.box import results
from companion.box.devices import LONGEST_NAME
from companion.box.games import Title
from companion.box.results import NoSuchEntry
from companion.server.table import IN_A_BOX, box, go_to, table
from companion.server.viewing import evening

PLAYERS_IN_BRIEF = 6
PLAYERS_A_PAGE = 50

routes = Blueprint("journal", __name__, url_prefix=f"{IN_A_BOX}/journal")


@routes.before_request
def _derive() -> None:
    """The command line may have changed the board."""
    evening().derive()


@routes.get("")
def index() -> str:
    name = request.args.get("player") or None
    before = request.args.get("before", results.LAST_ID, type=int)
    first = before == results.LAST_ID
    tallies = results.players(box(), PLAYERS_IN_BRIEF + 1) if first and not name else []
    return render_template(
        "journal/index.html",
        page=reading.page(box(), before, name),
        first=first,
        name=name,
        tally=name and results.player(box(), name),
        tallies=tallies[:PLAYERS_IN_BRIEF],
        sample_games=first and not name and not box().sample and bool(results.latest(table().sample_box, 1)),
        more_players=bool(tallies[PLAYERS_IN_BRIEF:]),
    )


@routes.get("/players")
def players() -> str:
    skip = max(0, request.args.get("skip", 0, type=int))
    tallies = results.players(box(), PLAYERS_A_PAGE + 1, skip)
    more = skip + PLAYERS_A_PAGE if tallies[PLAYERS_A_PAGE:] else None
    return render_template("journal/players.html", tallies=tallies[:PLAYERS_A_PAGE], more=more)


@routes.get("/<int:number>")
def entry(number: int) -> str:
    found = results.get(box(), number)
    played, (flags,) = found.played, reading.flags(box(), [found])
    shown = {"entry": found, "flags": flags, "name_length": LONGEST_NAME}
    if played.title is Title.DEATH_VALLEY:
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
    played = results.get(box(), number).played
    if played.title is not Title.TEN_DAYS:
        raise NoSuchEntry
    png = reveals.png(box(), wins.judged(played, wins.board_then(played)))
    saved_as = {"Content-Disposition": f'attachment; filename="ten-days-{number}.png"'}
    return Response(png, mimetype="image/png", headers=saved_as)


@routes.post("/<int:number>/names")
def names(number: int) -> Response:
    editing.rename(box(), number, request.form.getlist("name"))
    return go_to(url_for(".entry", number=number))


@routes.get("/<int:number>/delete")
def confirm(number: int) -> str:
    return render_template("journal/delete.html", entry=results.get(box(), number))


@routes.post("/<int:number>/delete")
def delete(number: int) -> Response:
    editing.delete(evening(), box(), number)
    return go_to(url_for(".index"))
