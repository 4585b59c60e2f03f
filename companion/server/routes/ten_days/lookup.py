"""The look-up. All its state is in the URL: `from`, `to`, and `show` for the trip to draw."""

from flask import Blueprint, render_template, request, url_for

from companion.app.ten_days import lookup
from companion.server.http.callers import JOINED
from companion.server.http.context import visit
from companion.ten_days import find_park

routes = Blueprint("lookup", __name__)


@routes.get("/lookup", who=JOINED)
def page() -> str:
    names = filter(None, (request.args.get(end, "").strip() for end in ("from", "to")))
    chosen = list(dict.fromkeys(map(find_park, names)))
    view = lookup.view(visit(), chosen, request.args.get("show", ""), _address)
    return render_template("ten_days/lookup/page.html", **view, address=_address)


def _address(*parks: str, show: str | None = None) -> str:
    ends: dict[str, str] = dict(zip(("from", "to"), parks, strict=False))
    return url_for(".page", show=show, **ends)  # type: ignore[arg-type]
