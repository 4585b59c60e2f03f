"""The one picture behind both the page's SVG and the poster."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from companion.overlay import base_map, lettering, route_art
from companion.overlay import picture as pictures
from companion.overlay.chart import drawn_chart
from companion.overlay.inks import Tint, tints
from companion.overlay.itinerary import itinerary
from companion.overlay.legend import legend
from companion.overlay.markup import Value, group, moved, number, rect, tag
from companion.overlay.picture import Picture
from companion.overlay.plane import Rect
from companion.overlay.route import Route, lay_out
from companion.ten_days import PARKS, Board, Outcome, Verdict

BESIDE_CARDS = 0.78  # the size of the marks on a photo with the strip in it, where the map is smaller
HEADLINES = {
    Outcome.COMPLETE: "Journey complete!",
    Outcome.BROKEN: "Journey broken",
    Outcome.UNCONFIRMED: "Not confirmed yet",
}


@dataclass(frozen=True)
class Scene:
    """The map and its key, with the top left corner at the origin."""

    map: Element
    """It runs on beyond the frame."""
    key: Element
    frame: Rect
    height: float
    route: Route
    colours: dict[str, Tint]
    """By park, where the colour is known."""


def scene(
    verdict: Verdict, board: Board, *, sample: bool, scale: float = 1, picture: Picture | None = None
) -> Scene:
    """`scale` sizes the route's marks and the key: 1 suits a phone."""
    chart = picture or drawn_chart()
    frame = chart.sheet
    stops, hops = itinerary(verdict, board)
    with_cards = bool(picture and picture.cards)
    route = lay_out(stops, hops, chart, scale * (BESIDE_CARDS if with_cards else 1), closer=not with_cards)
    palette = tints(board.colours)
    colours = {park: palette[word] for park in PARKS if (word := board.colour(park))}
    shown = {stop.park for stop in stops if stop.park} | {hop.via for hop in hops if hop.via}
    if picture:
        faulty = {day for problem in verdict.problems for day in problem.days}
        veil = pictures.VEIL / 2 if with_cards else pictures.VEIL
        under = [pictures.ground(picture, route.view, veil), pictures.lights(picture, faulty)]
    else:
        ours = drawn_chart()
        under = [base_map.ground(ours, board, colours, route), base_map.small_print(ours, route, shown)]
    camera = group(
        *under,
        route_art.draw(route),
        css="rv-camera",
        data_frame=f"{number(frame.width)} {number(frame.height)}",
        data_sheet=f"{number(route.view.shift.real)} {number(route.view.shift.imag)} {route.view.zoom:.4f}",
    )
    key, key_height = legend(
        stops, hops, None if picture else palette.values(), frame.width / scale, sample=sample
    )
    below = moved(1j * frame.height, key, scale=scale)
    return Scene(camera, below, frame, frame.height + key_height * scale, route, colours)


def document(size: Rect, *children: Element, **attributes: Value) -> Element:
    return tag(
        "svg",
        tag("defs", *base_map.textures()),
        group(
            rect(size, fill="paper", css="rv-sheet"),
            *children,
            stroke_linecap="round",
            stroke_linejoin="round",
        ),
        css="rv",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(size.width)} {number(size.height)}",
        font_family=f"{lettering.FAMILY}, sans-serif",
        **attributes,
    )
