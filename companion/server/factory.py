"""The Flask application."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from flask import Flask, g, send_from_directory

from companion import web
from companion.app.photo_sizes import HAND_BYTES
from companion.server.http import guard, refusals
from companion.server.http.callers import ANYONE, Route
from companion.server.http.context import Services, box
from companion.server.routes import (
    access,
    api,
    board,
    camera,
    death_valley,
    home,
    journal,
    rules,
    sharing,
    table,
    teaching,
    ten_days,
)
from companion.ten_days import PARKS, TRANSPORTS, title
from companion.ten_days.wording import numbered

WEB = Path(web.__file__).parent
FORM_BYTES = 100_000  # all that a request holds besides its photos
FORM_FIELDS = 100  # a checklist has 21 questions at most


def create_app(services: Services) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=WEB / "templates")
    app.extensions["companion"] = services
    app.url_rule_class = Route  # type: ignore[assignment]
    app.config.update(MAX_CONTENT_LENGTH=HAND_BYTES + FORM_BYTES, MAX_FORM_PARTS=FORM_FIELDS)
    guard.install(app)
    refusals.install(app)
    for subject in (
        access,
        api,
        board,
        camera,
        death_valley,
        home,
        journal,
        rules,
        sharing,
        table,
        teaching,
        ten_days,
    ):
        app.register_blueprint(subject.routes)

    @app.get("/static/<path:filename>", who=ANYONE)
    def static(filename: str) -> Any:
        return send_from_directory(WEB / "static", filename)

    @app.url_value_preprocessor
    def note_box(_: str | None, values: dict[str, Any] | None) -> None:
        g.box = (values or {}).pop("box", "own")

    @app.url_defaults
    def stay_in_box(endpoint: str, values: dict[str, Any]) -> None:
        if app.url_map.is_endpoint_expecting(endpoint, "box"):
            values.setdefault("box", g.get("box", "own"))

    app.context_processor(lambda: {"sample": box().sample})
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(parks=tuple(PARKS), transports=TRANSPORTS)
    app.jinja_env.filters.update(card=_card, days=_days)
    app.jinja_env.tests["same_words"] = _same_words
    return app


def _card(card: str | None) -> str:
    return title(card) if card else "Unknown card"


def _same_words(one: str, other: str) -> bool:
    """Whether two sentences say the same, but for the order of their parks."""
    return sorted(one.rstrip(".").split()) == sorted(other.rstrip(".").split())


def _days(days: Sequence[int]) -> str:
    if len(days) > 1 and list(days) == list(range(days[0], days[-1] + 1)):
        return f"Days {days[0]}–{days[-1]}"
    return numbered("Day", days) if days else ""
