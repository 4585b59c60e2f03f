"""The first page, the settings, and what a home screen needs."""

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from companion.app.table import same_phone, seats
from companion.app.teaching import progress
from companion.dataset.sample import PHOTOS
from companion.server.http import guard
from companion.server.http.callers import JOINED, Arrival
from companion.server.http.context import phone, services, table, thumbnail, visit

routes = Blueprint("home", __name__)


@routes.get("/", who=JOINED, arrival=Arrival.IF_A_PHONE)
def show() -> str:
    key = same_phone.seat_key(table().box, phone(), request.remote_addr)
    return render_template(
        "home.html",
        **seats.first_page(visit()),
        laptop=guard.from_the_laptop(),
        seat_link=key and url_for(".show", seat=key),
        likely_name=same_phone.likely_name(table().box, request.remote_addr),
    )


@routes.get("/settings", who=JOINED, arrival=Arrival.IF_A_PHONE)
def settings() -> str:
    return render_template("settings.html", record=progress.report(table().box, phone()))


@routes.get("/manifest.webmanifest", who=JOINED, arrival=Arrival.NEVER)
def manifest() -> Response:
    """An app on an iPhone's home screen has cookies of its own, so it starts from the join link."""
    key = same_phone.seat_key(table().box, phone(), request.remote_addr)
    token = None if guard.from_the_laptop() else services().invitation.token
    response = jsonify(
        id="/",
        name="Parks Companion",
        short_name="Parks",
        start_url=url_for(".show", token=token, seat=key),
        scope="/",
        display="standalone",
        theme_color="#17382e",
        background_color="#f7efdc",
        icons=[
            {"src": url_for("static", filename=f"icon-{side}.png"), "sizes": f"{side}x{side}"}
            for side in (192, 512)
        ],
    )
    response.mimetype = "application/manifest+json"
    return response


@routes.get("/samples/<name>.jpg", who=JOINED, arrival=Arrival.NEVER)
def sample_photo(name: str) -> Response:
    return thumbnail(PHOTOS.get(name))
