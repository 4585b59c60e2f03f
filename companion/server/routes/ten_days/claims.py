"""A hand: photographed, looked at and corrected. Each form carries the revision that its page showed."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for

from companion.app.ten_days import checklist, claim_views, corrections, photos
from companion.dataset.sample import PHOTOS
from companion.server.http.callers import JOINED
from companion.server.http.context import (
    box,
    download,
    field,
    go_to,
    jpeg,
    phone,
    revision,
    services,
    table_revision,
    uploads,
    visit,
    whole_number,
)
from companion.server.routes.camera import claim_upload
from companion.ten_days import DAYS

CLAIM = "/claims/<key>"
DAY = f"{CLAIM}/days/<int:number>"

routes = Blueprint("claims", __name__)


@routes.get(CLAIM, who=JOINED)
def show(key: str) -> Any:
    seen, view = table_revision(), claim_views.own_page(visit(), key)
    if view is None:
        return redirect(url_for("table.screen.show"), 303)
    page = "ten_days/claim_sealed.html" if view["sealed"] else "ten_days/claim.html"
    return render_template(page, **view, revision=seen)


@routes.get(DAY, who=JOINED)
def day(key: str, number: int) -> str:
    return render_template("ten_days/day.html", **claim_views.day(visit(), key, number), back=page_of(key))


@routes.get(f"{CLAIM}/days/new", who=JOINED)
def new_day(key: str) -> str:
    view = claim_views.new_day(visit(), key, request.args.get("at", type=int))
    return render_template("ten_days/day.html", **view, back=page_of(key))


@routes.get(f"{CLAIM}/pictures/<name>.jpg", who=JOINED)
def picture(key: str, name: str) -> Response:
    return jpeg(claim_views.picture(visit(), key, name))


@routes.get(f"{CLAIM}/reveal.png", who=JOINED)
def reveal_picture(key: str) -> Response:
    return download(claim_views.poster(visit(), key), "image/png", "ten-days.png")


@routes.post("/photos", who=JOINED)
def create() -> Response:
    return claim_upload(hand_chosen=True)


@routes.post(f"{CLAIM}/photos", who=JOINED)
def add_second(key: str) -> Response:
    photos.add_second_photo(box(), key, phone(), revision(), services().queue, uploads())
    return go_to(url_for(".show", key=key))


@routes.post("/try/<name>", who=JOINED)
def try_sample(name: str) -> Response:
    if name not in PHOTOS or not box().sample:
        abort(404)
    with PHOTOS[name].open("rb") as file:
        claim = photos.claim_sample(box(), phone(), services().queue, file)
    return go_to(url_for(".show", key=claim.id))


@routes.post("/claims", who=JOINED)
def enter() -> Response:
    return go_to(url_for(".new_day", key=checklist.begin(box(), phone()).id))


@routes.post(f"{CLAIM}/typed", who=JOINED)
def type_days(key: str) -> Response:
    return _edit(key, lambda hand: corrections.typed(hand, field("days")))


@routes.post(f"{CLAIM}/peek", who=JOINED)
def peek(key: str) -> Response:
    return _edit(key, corrections.unsealed)


@routes.post(f"{CLAIM}/days", who=JOINED)
def insert(key: str) -> Response:
    number, card = whole_number("at"), field("card")
    claim = checklist.edit(box(), key, phone(), revision(), lambda h: corrections.inserted(h, number, card))
    typing_on = not claim.state.photos and number == len(claim.state.slots) < DAYS
    return go_to(url_for(".new_day", key=key, at=number + 1) if typing_on else page_of(key))


@routes.post(DAY, who=JOINED)
def correct(key: str, number: int) -> Response:
    return _edit(key, lambda hand: corrections.corrected(hand, number, field("card")))


@routes.post(f"{DAY}/remove", who=JOINED)
def remove(key: str, number: int) -> Response:
    return _edit(key, lambda hand: corrections.removed(hand, number))


@routes.post(f"{DAY}/remember", endpoint="remember", defaults={"learn": True}, who=JOINED)
@routes.post(f"{DAY}/unlearn", endpoint="unlearn", defaults={"learn": False}, who=JOINED)
def relearn(key: str, number: int, learn: bool) -> Response:
    checklist.relearn(box(), key, phone(), revision(), number, learn=learn)
    return go_to(page_of(key))


@routes.post(f"{CLAIM}/swap", who=JOINED)
def swap(key: str) -> Response:
    return _edit(key, corrections.swapped)


@routes.post(f"{CLAIM}/checklist", who=JOINED)
def settle(key: str) -> Response:
    answers = {name: value for name, value in request.form.items() if name != "revision"}
    checklist.settle(visit(), key, revision(), answers)
    return go_to(page_of(key))


@routes.post(f"{CLAIM}/checklist/undo", who=JOINED)
def undo_photo(key: str) -> Response:
    checklist.undo_photo(visit(), key)
    return go_to(page_of(key))


def page_of(key: str) -> str:
    return (
        url_for("table.screen.show")
        if visit().sees_at_table(key)
        else url_for("ten_days.claims.show", key=key)
    )


def _edit(key: str, change: Callable[[Any], Any]) -> Response:
    checklist.edit(box(), key, phone(), revision(), change)
    return go_to(page_of(key))
