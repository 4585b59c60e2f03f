"""Saving a misreading as a file, after a look at what is in it."""

from flask import Blueprint, Response, render_template, url_for

from companion.app.sharing import problems
from companion.server.http.callers import JOINED
from companion.server.http.context import IN_A_BOX, box, download, phone
from companion.server.routes.teaching.outlines import PAGES

routes = Blueprint("problems", __name__, url_prefix=f"{IN_A_BOX}/problems/<any(hand,score):kind>/<key>")


@routes.get("", who=JOINED)
def show(kind: str, key: str) -> str:
    problem, _ = problems.gathered(box(), key, phone(), is_hand=kind == "hand")
    return render_template(
        "sharing/problem.html", problem=problem, kind=kind, key=key, back=url_for(PAGES[kind], key=key)
    )


@routes.get("/file", who=JOINED)
def save(kind: str, key: str) -> Response:
    content = problems.file(box(), key, phone(), is_hand=kind == "hand")
    return download(content, "application/zip", f"problem-{key[:6]}.zip")
