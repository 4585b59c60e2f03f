"""The board with no route on it, where a page can tell each park from the others."""

from collections.abc import Callable, Iterable, Mapping
from xml.etree.ElementTree import Element

from companion.overlay import base_map
from companion.overlay import picture as pictures
from companion.overlay.chart import drawn_chart
from companion.overlay.inks import tints
from companion.overlay.labels import Wish
from companion.overlay.lettering import printable
from companion.overlay.markup import circle, group, path, serialised, tag
from companion.overlay.picture import Picture
from companion.overlay.plane import Disc
from companion.overlay.route import lay_out
from companion.overlay.route_art import words
from companion.overlay.scene import document
from companion.ten_days import PARKS, Board

PIN_RADIUS, MARKED_RADIUS, NAME_SIZE = 5, 12, 24
REST_SIZE = 20  # about 8 pixels on a phone
MOST_NAMES = 12  # more would hide the map


def bare_board(
    board: Board,
    picture: Picture | None = None,
    *,
    marks: Mapping[str, str] | None = None,
    named: Iterable[str] = (),
    name_the_rest: bool = False,
    link: Callable[[str], str] | None = None,
    label: str = "The board",
) -> str:
    """As SVG. `app.reveals.board` says what a page finds in it."""
    marks, chart = marks or {}, picture or drawn_chart()
    route = lay_out([], [], chart, 1)
    discs = {park: Disc(chart.pin(park), MARKED_RADIUS if park in marks else PIN_RADIUS) for park in PARKS}
    shown = list(dict.fromkeys([*marks, *list(named)[: max(0, MOST_NAMES - len(marks))]]))
    route.page.pins.extend(discs[park] for park in shown)
    placed = route.page.names([Wish(discs[park], park, NAME_SIZE) for park in shown[:MOST_NAMES]])
    names = [each for each in placed if each]
    if name_the_rest and not picture:  # a picture has its own names
        rest = [park for park in PARKS if park not in shown]
        route.page.pins.extend(discs[park] for park in rest)
        names += filter(None, (route.page.aside(discs[park], park, REST_SIZE) for park in rest))
        shown += rest
    if picture:
        under = [pictures.ground(picture, route.view, pictures.VEIL * bool(marks))]
    else:
        palette = tints(board.colours)
        colours = {park: palette[word] for park in PARKS if (word := board.colour(park))}
        under = [
            base_map.ground(drawn_chart(), board, colours, route),
            base_map.small_print(drawn_chart(), route, shown),
        ]

    def place(park: str) -> Element:
        title = tag("title")
        title.text = park
        disc, marked = discs[park], park in marks
        area = path(chart.territory(park), fill="gold", fill_opacity=0, css="rv-area")
        pin = circle(
            disc.centre,
            disc.radius,
            fill="gold" if marked else "stop",
            stroke="stop" if marked else "halo",
            stroke_width=3 if marked else 2,
            css="rv-pin",
        )
        href, kind = (link(park), "a") if link else (None, "g")
        return tag(
            kind, title, area, pin, css="rv-park", data_park=park, data_mark=marks.get(park), href=href
        )

    over = group(
        *(path(each.leader, stroke="ink", stroke_width=2) for each in names if each.leader),
        *(words(each, "ink") for each in names),
        pointer_events="none",
    )
    parks = map(place, sorted(PARKS, key=lambda park: park in marks))
    role = "group" if link else "img"
    return serialised(
        document(
            chart.sheet,
            group(*under, aria_hidden="true"),
            *parks,
            over,
            role=role,
            aria_label=printable(label),
        )
    )


def ground(picture: Picture | None) -> str:
    """As SVG, with no pins, names or colours of ours, for a page to draw its own over."""
    chart = picture or drawn_chart()
    route = lay_out([], [], chart, 1)
    if picture:
        under = pictures.ground(picture, route.view, veil=0)
    else:
        under = base_map.ground(drawn_chart(), Board(), {}, route)
    return serialised(document(chart.sheet, under, aria_hidden="true"))
