"""What the editor's pages show and draw. Places are in the units of the board's SVG."""

import io
from typing import Any

import shapely
from markupsafe import Markup
from PIL import Image

from companion.app import reveals
from companion.app.board import corners, doubts, editor, photo
from companion.app.board.editor import Opened
from companion.app.board.palette import Colour
from companion.box import Box
from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture
from companion.overlay.chart import drawn_chart
from companion.overlay.markup import trace
from companion.overlay.plane import Point, Polyline
from companion.ten_days import OCEANS, PARKS, Topic, geography
from companion.ten_days.regions import REGIONS, Coverage, Region
from companion.ten_days.review import Footing, Item

TOUCHING = 3  # units between the outlines of two neighbours, at most
NEAREST = 8  # parks offered as neighbours of each, besides those that anything suggests


def pins(box: Box, picture: BoardPicture) -> dict[str, Any]:
    chart, beyond = reveals.chart(box, picture), photo.beyond(box, picture)
    return {
        park: {"at": _xy(chart.pin(park)), "placed": "beyond" if park in beyond else pin.placed.value}
        for park, pin in picture.pins.items()
    }


def region(box: Box, opened: Opened) -> dict[str, Any]:
    review, places = opened.review, _places(box, opened.picture)
    parks: dict[str, Any] = {
        park: {"at": _xy(at), "outline": outline, "colour": _entry(review.entry(Topic.COLOUR, park))}
        for park, (at, outline) in places.items()
    }
    shapes = _shapes(box, opened.picture)
    unconfirmed = {park for fact in review.unconfirmed() for park in fact.subject}
    for park in opened.region.parks:
        borders = {other: review.entry(Topic.BORDER, park, other) for other in PARKS if other != park}
        possible = (other for other in borders if not geography.cannot_border(park, other))
        near = sorted(possible, key=lambda other: abs(places[other][0] - places[park][0]))[:NEAREST]
        parks[park]["unconfirmed"] = park in unconfirmed
        parks[park]["coasts"] = {ocean: _entry(review.entry(Topic.COAST, park, ocean)) for ocean in OCEANS}
        parks[park]["borders"] = {
            other: _entry(entry) | {"at": _meeting(shapes, park, other)}
            for other, entry in borders.items()
            if other in (*near, *geography.neighbours(park))
            or entry.fact.value
            or entry.doubtful
            or entry.standing is Footing.CHANGED
        }
    return {
        "region": opened.region.parks,
        "parks": parks,
        "drives": [_entry(entry) | {"parks": entry.fact.subject} for entry in review.drives()],
        "colours": [swatch(colour, opened) for colour in opened.colours],
        "changes": sum(entry.standing in (Footing.CHANGED, Footing.CONFIRMED) for entry in review.entries()),
        "news": bool(review.facts()),
        "fingerprint": opened.fingerprint,
    }


def swatch(colour: Colour, opened: Opened) -> dict[str, str]:
    """With a letter or two, so that no colour is told by its look alone."""
    words = [each.word for each in opened.colours]
    marks = (
        colour.word[:size]
        for size in (1, 2)
        if len({w for w in words if w[:size] == colour.word[:size]}) == 1
    )
    red, green, blue = colour.shade
    return {
        "word": colour.word,
        "mark": next(marks, f"{colour.word[0]}{words.index(colour.word) + 1}").capitalize(),
        "shade": shade(colour),
        "ink": "#000"
        if 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 > 0.18 * 255**2.2
        else "#fff",
    }


def shade(colour: Colour) -> str:
    return "#" + bytes(colour.shade).hex()


def board_page(box: Box) -> dict[str, Any]:
    colours = [(colour.word, shade(colour)) for colour in editor.colours(box)]
    drawing = Markup(reveals.board(box))
    picture = board_picture.get(box)
    traced = picture is not None and any(picture.seen.get("outlines", {}).values())
    accepted = traced and not editor.opened(box, doubts.WHOLE).review.pictured()
    guessed, beyond = (photo.to_check(box, picture), photo.beyond(box, picture)) if picture else ((), ())
    page = {"picture": picture, "traced": traced, "accepted": accepted, "guessed": guessed, "beyond": beyond}
    return {**page, "drawing": drawing, "colours": colours, **_progress(box)}


def corners_page(box: Box, phone: str) -> dict[str, Any]:
    source = corners.source(box, phone)
    with Image.open(io.BytesIO(source.jpeg)) as image:
        return {"picture": photo.required(box), "corners": source.corners, "size": image.size}


def first_step(box: Box) -> str:
    """After a photo: its `pins` if some are guesses, else its `doubts`, or `home` if no territory shows."""
    picture = photo.surveyed(box)
    if picture and photo.to_check(box, picture):
        return "pins"
    return "doubts" if picture and any(picture.seen["outlines"].values()) else "home"


def pins_page(box: Box) -> dict[str, Any]:
    stored = photo.required(box)
    page = {"picture": stored, "ground": Markup(reveals.ground(box, stored))}
    return page | {"pins": pins(box, stored), "beyond": photo.beyond(box, stored)}


def region_page(box: Box, of: Region) -> dict[str, Any]:
    opened = editor.opened(box, of)
    view = {"region": of, "picture": opened.picture, "traced": opened.traced, "shown": region(box, opened)}
    return view | {"ground": Markup(reveals.ground(box, opened.picture)), **_progress(box)}


def next_region(box: Box, after: Region | None) -> Region | None:
    """The next with something unknown."""
    return next((each for each in Coverage.of(box.board()).unfinished(after) if each != after), None)


def _progress(box: Box) -> dict[str, Any]:
    latest = box.latest_steps()
    steps = {key: latest.get(editor.label(each)) for key, each in REGIONS.items()}
    return {"progress": Coverage.of(box.board()), "regions": REGIONS, "steps": steps}


def _places(box: Box, picture: BoardPicture | None) -> dict[str, tuple[Point, str]]:
    """Each park's pin and outline."""
    if picture is None:
        ours = drawn_chart()
        return {park: (ours.middle(park), ours.territory(park)) for park in PARKS}
    chart = reveals.chart(box, picture)

    def outline(park: str) -> str:
        rings = picture.seen["outlines"][park]
        lines = (
            Polyline(tuple(complex(x * chart.sheet.width, y * chart.sheet.height) for x, y in r))
            for r in rings
        )
        return "".join(f"{trace(line)}Z" for line in lines)

    return {park: (chart.pin(park), outline(park)) for park in PARKS}


def _shapes(box: Box, picture: BoardPicture | None) -> dict[str, shapely.MultiLineString]:
    """The rims of the territories that the picture shows."""
    if picture is None:
        return {}
    sheet = reveals.chart(box, picture).sheet
    return {
        park: shapely.MultiLineString(
            [[(x * sheet.width, y * sheet.height) for x, y in (*r, r[0])] for r in rings]
        )
        for park, rings in picture.seen["outlines"].items()
        if rings
    }


def _meeting(shapes: dict[str, shapely.MultiLineString], a: str, b: str) -> list[float] | None:
    """Where two territories touch or come nearest. No mark may cover that."""
    if a not in shapes or b not in shapes:
        return None
    shared = shapes[a].intersection(shapes[b].buffer(TOUCHING, 1))
    middle = (shapely.shortest_line(shapes[a], shapes[b]) if shared.is_empty else shared).centroid
    return _xy(complex(middle.x, middle.y))


def _entry(entry: Item) -> dict[str, Any]:
    fact = entry.fact
    return {
        "id": fact.id,
        "value": fact.value,
        "standing": entry.standing.value,
        "source": fact.source.value,
        "doubtful": entry.doubtful,
    }


def _xy(point: Point) -> list[float]:
    return [round(point.real, 1), round(point.imag, 1)]
