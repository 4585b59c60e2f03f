"""The look-up. All its state is in the URL: `from`, `to`, and `show` for the trip to draw."""

from flask import Blueprint, render_template, request, url_for
from markupsafe import Markup

from companion.app import reveals
from companion.app.ten_days import lookup
from companion.server.http.context import IN_A_BOX, box
from companion.ten_days import find_park
from companion.ten_days.lookup import profile

routes = Blueprint("lookup", __name__, url_prefix=IN_A_BOX)


@routes.get("/lookup")
def page() -> str:
    names = filter(None, (request.args.get(end, "").strip() for end in ("from", "to")))
    chosen = list(dict.fromkeys(map(find_park, names)))
    shown = _none() if not chosen else _one(*chosen) if len(chosen) == 1 else _two(*chosen)
    nearby = lookup.nearby(chosen[-1]) if chosen else []
    return render_template("lookup/page.html", chosen=chosen, nearby=nearby, address=_address, **shown)


def _address(*parks: str, show: str | None = None) -> str:
    ends: dict[str, str] = dict(zip(("from", "to"), parks, strict=False))
    return url_for(".page", show=show, **ends)  # type: ignore[arg-type]


def _none() -> dict[str, object]:
    return {"map": Markup(reveals.board(box(), link=_address, label="The board. Choose a park."))}


def _one(park: str) -> dict[str, object]:
    drawn = reveals.board(
        box(),
        marks={park: "chosen"},
        link=lambda second: _address() if second == park else _address(park, second),
        label=f"The board, with {park} chosen. Choose a second park.",
    )
    return {"map": Markup(drawn), "profile": profile(park, box().board())}


def _two(a: str, b: str) -> dict[str, object]:
    found = lookup.connection(a, b, box().board())
    trips, wanted = found.drawable, request.args.get("show", "")
    show = wanted if wanted in trips else next(iter(trips), None)
    if show:
        drawn = lookup.trip_map(box(), trips[show])
    else:
        drawn = reveals.board(box(), marks={a: "chosen", b: "chosen"}, link=_address)
    return {"map": Markup(drawn), "connection": found, "trips": trips, "show": show}
