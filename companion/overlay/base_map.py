"""Draws our own map, under a route that is already laid out."""

from collections.abc import Collection, Mapping
from xml.etree.ElementTree import Element

from companion.overlay import glyphs
from companion.overlay.chart import DrawnChart, rings
from companion.overlay.inks import Tint
from companion.overlay.markup import circle, group, moved, number, path, rect, tag, trace
from companion.overlay.plane import Disc, Polyline, Rect
from companion.overlay.route import Route
from companion.overlay.route_art import words
from companion.ten_days import Board

# On a tile of 14: stripes, dots, rules, crosses and chevrons.
TEXTURES = (
    "M-2 2 2-2M0 14 14 0M12 16 16 12",
    "M3 3.5h1M10 10.5h1M3.5 3v1M10.5 10v1",
    "M1 3.5h5M8 10.5h5",
    "M7 4.5v5M4.5 7h5",
    "M3.5 9 7 5 10.5 9",
)
# In sheet units; the first place that is free is used.
SEA_NAMES = {
    ("PACIFIC", "OCEAN"): (72 + 410j, 60 + 450j, 50 + 330j, 50 + 250j),
    ("ATLANTIC", "OCEAN"): (912 + 420j, 912 + 480j, 935 + 320j, 920 + 560j),
}
COMPASS = 668 + 600j
OTHER_NAME_SIZE = 14


def texture_id(tint: Tint) -> str:
    return f"url(#rv-texture-{tint.texture % len(TEXTURES)})"


def textures() -> list[Element]:
    return [
        tag(
            "pattern",
            path(outline, fill="none", stroke="ink", stroke_width=1.4, stroke_linecap="round", opacity=0.28),
            id=f"rv-texture-{index}",
            width=14,
            height=14,
            patternUnits="userSpaceOnUse",
        )
        for index, outline in enumerate(TEXTURES)
    ]


def ground(chart: DrawnChart, board: Board, colours: Mapping[str, Tint], route: Route) -> Element:
    """`colours` is by park."""
    data, view = chart.data, route.view
    hair = view.zoom**-0.6
    visits = {way.hop.via: way.hop.start.day + 1 for way in route.ways if way.hop.via}
    visits |= {pin.stop.park: pin.stop.day for pin in reversed(route.pins) if pin.stop.park}
    territories = []
    for index, (park, place) in enumerate(data["parks"].items()):
        outline, tint = place["territory"], colours.get(park)
        if tint:
            territories.append(path(outline, fill=tint.pale, color=tint.colour, css="rv-tint"))
        elif index % 4:
            # Faint shades of sand make a patchwork of what has no known colour, and suggest none.
            territories.append(path(outline, fill="shade", opacity=0.055 * (index % 4)))
        if park in visits:
            lit = tint.colour if tint else "visited"
            territories.append(
                path(
                    outline,
                    fill=lit,
                    color=lit if tint else None,
                    css="rv-lit" if tint else "",
                    data_from=visits[park],
                )
            )
    # Textures are kept at the size of the legend's swatches, whatever the zoom.
    textured = [
        path(_in_frame(data["parks"][park]["territory"], route), fill=texture_id(tint), data_park=park)
        for park, tint in colours.items()
    ]
    known = "".join(outline for a, b, outline in data["borders"] if board.borders(a, b).holds)
    guessed = "".join(outline for a, b, outline in data["borders"] if not board.borders(a, b).holds)
    dots = f"0.1 {number(5 * hair)}"
    frames = [Rect(*inset["frame"]) for inset in data["insets"]]
    sheet = moved(
        view.shift,
        rect(chart.sheet.grown(4), fill="sea"),
        *(path(outline, fill="shallows", opacity=0.17) for outline in data["shallows"]),
        *(rect(box, rx=10, fill="none", stroke="sea-ink", stroke_width=1.4 * hair) for box in frames),
        moved(COMPASS, glyphs.compass("sea-ink"), opacity=0.7),
        path(data["abroad"], fill="abroad"),
        path(data["home"], fill="coast", opacity=0.3, transform=f"translate(0 {number(4 * hair)})"),
        path(data["home"], fill="land"),
        *territories,
        group(
            *(moved(complex(x, y), path(glyphs.SCENERY[kind]), scale=hair) for kind, x, y in data["scenery"]),
            fill="none",
            stroke="scenery",
            stroke_width=1.3,
            opacity=0.42,
        ),
        path(
            guessed,
            fill="none",
            stroke="soft",
            stroke_width=1.9 * hair,
            stroke_dasharray=dots,
            css="rv-guess",
        ),
        path(known, fill="none", stroke="coast", stroke_width=1.4 * hair, css="rv-known"),
        path(data["home"], fill="none", stroke="coast", stroke_width=1.7 * hair),
        scale=view.zoom,
    )
    return group(sheet, *textured, fill_rule="evenodd")


def _in_frame(outline: str, route: Route) -> str:
    return "".join(f"{trace(Polyline(tuple(map(route.view, ring))))}Z" for ring in rings(outline))


def small_print(chart: DrawnChart, route: Route, shown: Collection[str]) -> Element:
    """Insets, oceans and the parks that are not `shown` by the route, in what room the route has left."""
    page, view, parts = route.page, route.view, []
    pins = {park: Disc(view(chart.pin(park)), 4) for park in chart.data["parks"] if park not in shown}
    pins = {
        park: pin
        for park, pin in pins.items()
        if not any(map(pin.touches, page.boxes)) and all(pin.gap(other) > 0 for other in page.pins)
    }
    page.pins.extend(pins.values())
    parts += [circle(pin.centre, 3.2, fill="soft", stroke="land", stroke_width=1.2) for pin in pins.values()]
    for inset in chart.data["insets"]:
        box, title = Rect(*inset["frame"]), inset["title"].upper()
        size = min(13 * view.zoom**0.5, box.width * view.zoom / (len(title) * 0.84))
        spots = [(x, box.bottom - 12) for x in (0.5, 0.3)] + [(x, box.top + 14) for x in (0.8, 0.5)]
        tries = (
            page.caption(view(complex(box.left + box.width * x, y)), (title,), size, 1) for x, y in spots
        )
        if label := next(filter(None, tries), None):
            parts.append(words(label, "sea-ink", halo=None, letter_spacing=1))
    for lines, places in SEA_NAMES.items():
        tries = (page.caption(view(place), lines, 15 * view.zoom**0.5, 4) for place in places)
        if label := next(filter(None, tries), None):
            parts.append(words(label, "sea-ink", halo=None, letter_spacing=4, opacity=0.85))
    titles = {inset["title"] for inset in chart.data["insets"]}
    for park, pin in pins.items():
        if (
            park not in titles
            and page.frame.has(pin.centre)
            and (label := page.aside(pin, park, OTHER_NAME_SIZE))
        ):
            parts.append(words(label, "aside", halo="land", css="rv-aside"))
    return group(*parts)
