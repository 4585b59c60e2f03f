"""The journal of past wins and scores."""

import secrets
from datetime import date

from flask import Blueprint, Response, abort, render_template, request, url_for
from markupsafe import Markup

from companion.app import reveals
from companion.app.journal import edits, export, listing, picture, wins, words
from companion.box.journal import results, standings
from companion.box.journal.results import JournalEntry, NoSuchEntry
from companion.box.table.devices import LONGEST_NAME
from companion.box.table.games import Title
from companion.server.http.context import IN_A_BOX, box, field, go_to, table
from companion.server.routes.ten_days.viewing import evening

PLAYERS_IN_BRIEF = 6
PLAYERS_A_PAGE = 50
BEST_SCORES = 5
RIVALS = 12
NAMES_OFFERED = 12

routes = Blueprint("journal", __name__, url_prefix=f"{IN_A_BOX}/journal")


routes.record_once(lambda state: state.app.jinja_env.globals.update(journal_words=words))


@routes.before_request
def _derive() -> None:
    """The command line may have changed the board."""
    evening().derive()


@routes.get("")
def index() -> str:
    name = request.args.get("player") or None
    before = request.args.get("before", results.LAST_ID, type=int)
    first = before == results.LAST_ID
    front, deleted = first and not name, request.args.get("deleted", 0, type=int)
    tallies = standings.players(box(), PLAYERS_IN_BRIEF + 1) if front else []
    return render_template(
        "journal/index.html",
        page=listing.page(box(), before, name),
        first=first,
        name=name,
        tally=name and standings.player(box(), name),
        rivalries=standings.rivalries(box(), name, RIVALS) if name and first else [],
        best=standings.best_scores(box(), BEST_SCORES) if front else [],
        deleted=results.is_set_aside(box(), deleted) and deleted,
        tallies=tallies[:PLAYERS_IN_BRIEF],
        sample_games=front and not box().sample and bool(results.latest(table().sample_box, 1)),
        more_players=bool(tallies[PLAYERS_IN_BRIEF:]),
    )


@routes.get("/players")
def players() -> str:
    skip = max(0, request.args.get("skip", 0, type=int))
    tallies = standings.players(box(), PLAYERS_A_PAGE + 1, skip)
    more = skip + PLAYERS_A_PAGE if tallies[PLAYERS_A_PAGE:] else None
    return render_template("journal/players.html", tallies=tallies[:PLAYERS_A_PAGE], more=more)


@routes.get("/games.csv")
def spreadsheet() -> Response:
    return _download(export.as_csv(box()), "text/csv", "games.csv")


@routes.get("/add/<title>")
def blank(title: str) -> str:
    return _form(_title(title), None)


@routes.post("/add/<title>")
def add(title: str) -> Response:
    number = edits.add(box(), _title(title), field("date"), _typed(), field("form"))
    return go_to(url_for(".entry", number=number))


@routes.get("/<int:number>")
def entry(number: int) -> str:
    found = results.get(box(), number)
    played, (flags,) = found.played, listing.flags(box(), [found])
    shown = {"entry": found, "flags": flags}
    if played.by_hand:
        return render_template("journal/added.html", **shown)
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
    if played.title is not Title.TEN_DAYS or played.by_hand:
        raise NoSuchEntry
    png = reveals.png(box(), wins.judged(played, wins.board_then(played)))
    return _download(png, "image/png", f"ten-days-{number}.png")


@routes.get("/<int:number>/picture.png")
def scorecard(number: int) -> Response:
    return _download(picture.png(box(), results.get(box(), number)), "image/png", f"game-{number}.png")


@routes.get("/<int:number>/edit")
def edit(number: int) -> str:
    found = results.get(box(), number)
    return _form(found.played.title, found)


@routes.post("/<int:number>/edit")
def save(number: int) -> Response:
    if results.get(box(), number).played.by_hand:
        edits.change(box(), number, field("date"), _typed())
    else:
        edits.rename(box(), number, request.form.getlist("name"))
    return go_to(url_for(".entry", number=number))


@routes.post("/<int:number>/delete")
def delete(number: int) -> Response:
    edits.delete(evening(), box(), number)
    return go_to(url_for(".index", deleted=number))


@routes.post("/<int:number>/undelete")
def undelete(number: int) -> Response:
    return go_to(url_for(".entry", number=results.bring_back(box(), number).id))


def _title(value: str) -> Title:
    return Title(value) if value in tuple(Title) else abort(404)


def _typed() -> list[edits.Typed]:
    form = request.form
    return [
        edits.Typed(name, form.get(f"points-{row}", ""), str(row) in form.getlist("won"))
        for row, name in enumerate(form.getlist("name"))
    ]


def _form(title: Title, found: JournalEntry | None) -> str:
    return render_template(
        "journal/form.html",
        game=title,
        entry=found,
        places=edits.places(title, found),
        known=edits.known_names(evening(), box(), NAMES_OFFERED),
        today=date.today(),
        earliest=edits.EARLIEST,
        form=None if found else secrets.token_hex(8),
        name_length=LONGEST_NAME,
    )


def _download(content: bytes, kind: str, name: str) -> Response:
    return Response(content, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})
