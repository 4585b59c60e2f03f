"""Photos of the owner's cards: taken, confirmed, corrected and deleted; and their five colours."""

from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for

from companion.app.reader_queue import Busy
from companion.app.teaching import colours, lessons, runs
from companion.app.teaching.decks import TEN_DAYS
from companion.box.teaching import examples, namers
from companion.box.teaching.examples import Example, Gone, Removal
from companion.errors import BadInput
from companion.server.http.context import box, field, go_to, table, uploads, whole_number
from companion.server.http.guard import phone
from companion.ten_days import PARKS, Topic
from companion.ten_days.cards import COLOURS
from companion.vision.photos.limits import read_upload

DECK = TEN_DAYS.key
GALLERY_PAGE = 150  # pictures; a deck that was taught twice over fits on one page

routes = Blueprint("cards", __name__)


@routes.get("")
def home() -> str:
    with box().reading():
        board, checklist = box().board(), lessons.checklist(box(), TEN_DAYS, phone())
    return render_template(
        "teaching/home.html",
        checklist=checklist,
        faces=len(TEN_DAYS.names),
        coloured=sum(board.fact(Topic.COLOUR, park) is not None for park in PARKS),
        least_parks=colours.LEAST_PARKS,
        wanted_tests=lessons.WANTED_TESTS,
        progress=runs.Run(box(), TEN_DAYS).progress(),
        model=(model := namers.in_use(box(), DECK)),
        stale=model and namers.is_stale(model, examples.taught(box(), DECK)),
    )


@routes.post("/photos")
def add_photos() -> Response:
    files, test = uploads(), "test" in request.args
    if not files:
        abort(400, "No photo arrived. Take it again.")
    found, refusals = [], []
    for number, file in enumerate(files, 1):
        called = f"Photo {number}" if files[1:] else "That photo"
        try:
            with table().desk.turn() as reader:
                content = read_upload(file, called)
                found.append(lessons.begin(box(), TEN_DAYS, reader, content, called, test=test))
        except BadInput as error:
            refusals.append(str(error))
        except Busy as error:
            refusals.append(f"{called} was not read. {error}")
    refused = " ".join(dict.fromkeys(refusals))
    if not found:
        raise BadInput(refused)
    message = refused and f"Kept {len(found)} of {len(files)} photos. {refused}"
    return go_to(url_for(".photo", key=found[0].id), message)


@routes.get("/photos/<int:key>")
def photo(key: int) -> str:
    return render_template("teaching/photo.html", lesson=examples.lesson(box(), DECK, key))


@routes.post("/photos/<int:key>")
def confirm(key: int) -> Response:
    lessons.confirm(box(), TEN_DAYS, key)
    waiting = lessons.checklist(box(), TEN_DAYS).waiting
    return go_to(url_for(".photo", key=waiting[0].id) if waiting else url_for(".home"))


@routes.post("/photos/<int:key>/turn")
def turn_all(key: int) -> Response:
    with box().transaction():
        for card in examples.lesson(box(), DECK, key).cards:
            lessons.turn(box(), TEN_DAYS, card.id, 1)
    return go_to(url_for(".photo", key=key))


@routes.post("/photos/<int:key>/discard")
def discard(key: int) -> Response:
    with box().transaction():
        examples.delete_lesson(box(), examples.lesson(box(), DECK, key))
        return go_to(url_for(".home", deleted=_removals()[0].id))


@routes.post("/deleted/<int:key>")
def restore(key: int) -> Response:
    with box().transaction():
        removal = next((each for each in _removals() if each.id == key), None)
        if removal is None:
            raise BadInput("That deletion has been undone already, or is too old to undo.")
        examples.restore(box(), removal)
    if removal.lesson:
        return go_to(url_for(".photo", key=removal.lesson))
    return go_to(_back(removal.cards[0]))


@routes.context_processor
def just_deleted() -> dict[str, Removal | None]:
    """The page that follows a deletion offers to undo it."""
    key = request.args.get("deleted", type=int)
    return {"deleted": next((each for each in _removals() if each.id == key), None) if key else None}


@routes.get("/cards")
def gallery() -> str:
    with box().reading():
        cards = _in_gallery()
        pages = max(1, -(-len(cards) // GALLERY_PAGE))
        page = min(max(request.args.get("page", 1, type=int), 1), pages)
        photos = examples.lessons(box(), DECK) if page == pages else []
    return render_template(
        "teaching/gallery.html",
        cards=cards[(page - 1) * GALLERY_PAGE : page * GALLERY_PAGE],
        page=page,
        pages=pages,
        lessons=[lesson for lesson in photos if lesson.confirmed],
        removals=_removals(),
    )


@routes.get("/cards/<int:key>")
def card(key: int) -> str:
    example = _visible(key)
    lesson = example.lesson and examples.lesson(box(), DECK, example.lesson)
    return render_template(
        "teaching/card.html", example=example, test=lesson and lesson.test, back=_back(example)
    )


@routes.get("/cards/<int:key>/<digest>.jpg")
def picture(key: int, digest: str) -> Response:
    """The digest is in the address so that a browser may keep the picture until it is turned."""
    example = _visible(key)
    if example.digest != digest:
        raise Gone
    kept = {"Cache-Control": "private, max-age=3600"}
    return Response(examples.picture(box(), example), mimetype="image/jpeg", headers=kept)


@routes.post("/cards/<int:key>")
def rename(key: int) -> Response:
    examples.correct(box(), example := _visible(key), TEN_DAYS.find(field("card")))
    return go_to(_back(example))


@routes.post("/cards/<int:key>/turn")
def turn(key: int) -> Response:
    lessons.turn(box(), TEN_DAYS, _visible(key).id, 1)
    return go_to(url_for(".card", key=key))


@routes.post("/cards/<int:key>/delete")
def delete(key: int) -> Response:
    with box().transaction():
        endpoint, values = _place(example := _visible(key))
        lessons.forget(box(), TEN_DAYS, key)
        removal = next((each.id for each in _removals() if example in each.cards), None)
    return go_to(url_for(endpoint, **values, deleted=removal))


@routes.get("/colours")
def colour_groups() -> str:
    return render_template("teaching/colours.html", groups=colours.propose(box(), phone()))


@routes.post("/colours")
def confirm_colours() -> Response:
    agreed = request.form.getlist("agreed")
    if not agreed:
        abort(400, "No group is ticked. Check a group against your cards, and tick it.")
    groups = {park: whole_number(park) for park in PARKS if request.form.get(park) in agreed}
    colours.confirm(box(), [field(f"name{number}") for number in range(COLOURS)], groups)
    return go_to(url_for(".home"))


def _visible(key: int) -> Example:
    example = examples.get(box(), DECK, key)
    if not example.visible_to(phone()):
        raise Gone
    return example


def _removals() -> list[Removal]:
    every = examples.removals(box(), DECK)
    return [each for each in every if all(card.visible_to(phone()) for card in each.cards)]


def _back(example: Example) -> str:
    endpoint, values = _place(example)
    return url_for(endpoint, **values)


def _place(example: Example) -> tuple[str, dict[str, Any]]:
    """The page that lists it."""
    lesson = example.lesson and examples.lesson(box(), DECK, example.lesson)
    if lesson and (lesson.test or not lesson.confirmed or not example.sure):
        return ".photo", {"key": lesson.id}
    place = next((place for place, each in enumerate(_in_gallery()) if each.id == example.id), 0)
    return ".gallery", {"page": place // GALLERY_PAGE + 1 if place >= GALLERY_PAGE else None}


def _in_gallery() -> list[Example]:
    viewer, order = phone(), {name: place for place, name in enumerate(TEN_DAYS.names)}
    taught = (each for each in examples.taught(box(), DECK) if each.visible_to(viewer))
    return sorted(taught, key=lambda each: order[str(each.name)])
