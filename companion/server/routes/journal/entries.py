"""The journal of past wins and scores."""

from flask import Blueprint, Response, render_template, request, url_for

from companion.app.journal import edits, export, picture, views, words
from companion.server.http.callers import JOINED
from companion.server.http.context import IN_A_BOX, box, download, field, go_to, table, visit

routes = Blueprint("entries", __name__, url_prefix=f"{IN_A_BOX}/journal")
routes.record_once(lambda state: state.app.jinja_env.globals.update(journal_words=words))
routes.before_request(lambda: table().derive())  # the command line may have changed the board


@routes.get("", who=JOINED)
def index() -> str:
    before, deleted = request.args.get("before", type=int), request.args.get("deleted", 0, type=int)
    view = views.index(visit(), request.args.get("player") or None, before, deleted)
    return render_template("journal/index.html", **view)


@routes.get("/players", who=JOINED)
def players() -> str:
    skip = max(0, request.args.get("skip", 0, type=int))
    return render_template("journal/players.html", **views.players(box(), skip))


@routes.get("/games.csv", who=JOINED)
def spreadsheet() -> Response:
    return download(export.as_csv(box()), "text/csv", "games.csv")


@routes.get("/add/<title>", endpoint="blank", who=JOINED)
@routes.get("/<int:number>/edit", endpoint="edit", who=JOINED)
def form(title: str = "", number: int = 0) -> str:
    return render_template("journal/form.html", **views.form(visit(), title or number))


@routes.post("/add/<title>", who=JOINED)
def add(title: str) -> Response:
    number = edits.add(box(), edits.title_of(title), field("date"), _typed(), field("form"))
    return go_to(url_for(".entry", number=number))


@routes.get("/<int:number>", who=JOINED)
def entry(number: int) -> str:
    kind, view = views.entry(box(), number)
    return render_template(f"journal/{kind}.html", **view)


@routes.get("/<int:number>/reveal.png", who=JOINED)
def poster(number: int) -> Response:
    return download(views.poster(box(), number), "image/png", f"ten-days-{number}.png")


@routes.get("/<int:number>/picture.png", who=JOINED)
def scorecard(number: int) -> Response:
    return download(picture.png(box(), number), "image/png", f"game-{number}.png")


@routes.post("/<int:number>/edit", who=JOINED)
def save(number: int) -> Response:
    edits.save(box(), number, request.form.get("date", ""), _typed())
    return go_to(url_for(".entry", number=number))


@routes.post("/<int:number>/delete", who=JOINED)
def delete(number: int) -> Response:
    edits.delete(table(), box(), number)
    return go_to(url_for(".index", deleted=number))


@routes.post("/<int:number>/undelete", who=JOINED)
def undelete(number: int) -> Response:
    return go_to(url_for(".entry", number=edits.undelete(box(), number)))


def _typed() -> list[edits.Typed]:
    form = request.form
    return [
        edits.Typed(name, form.get(f"points-{row}", ""), str(row) in form.getlist("won"))
        for row, name in enumerate(form.getlist("name"))
    ]
