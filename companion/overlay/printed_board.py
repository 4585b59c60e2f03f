"""A whole board to print and play on: every park named, with its colour, its borders and its coasts."""

from companion.overlay import base_map, lettering
from companion.overlay.chart import drawn_chart
from companion.overlay.inks import tints
from companion.overlay.labels import Wish
from companion.overlay.markup import circle, group, path, rect, serialised, text
from companion.overlay.plane import Box, Disc
from companion.overlay.route import lay_out
from companion.overlay.route_art import words
from companion.overlay.scene import document
from companion.ten_days import OCEANS, PARKS, Board

NAME_SIZE, NOTE_SIZE, MARGIN = 9.5, 11, 14


def printed_board(board: Board) -> str:
    """As SVG."""
    chart, palette = drawn_chart(), tints(board.colours)
    route = lay_out([], [], chart, 1)
    colours = {park: palette[word] for park in PARKS if (word := board.colour(park))}
    pins = {park: Disc(route.view(chart.pin(park)), 2.5) for park in PARKS}
    route.page.pins.extend(pins.values())
    labels = [
        each for each in route.page.names([Wish(pin, park, NAME_SIZE) for park, pin in pins.items()]) if each
    ]
    notes = ["Parks that share a solid line border each other. A dotted line is no border."]
    for ocean in OCEANS:
        coast = ", ".join(park for park in PARKS if board.touches(park, ocean).holds)
        notes += lettering.wrapped(
            f"On the {ocean.title()}: {coast}.", NOTE_SIZE, chart.sheet.width - 2 * MARGIN
        )
    top, step = chart.sheet.height, NOTE_SIZE * 1.4
    foot = Box(0, top, chart.sheet.width, top + step * len(notes) + MARGIN)
    lines = (
        text(note, complex(MARGIN, top + MARGIN + step * row), NOTE_SIZE, text_anchor="start")
        for row, note in enumerate(notes)
    )
    return serialised(
        document(
            Box(0, 0, foot.right, foot.bottom),
            base_map.ground(chart, board, colours, route),
            *(
                path(each.leader, fill="none", stroke="ink", stroke_width=0.7)
                for each in labels
                if each.leader
            ),
            *(circle(pin.centre, pin.radius, fill="ink") for pin in pins.values()),
            *(words(each, "ink") for each in labels),
            rect(foot, fill="paper"),
            group(*lines, fill="ink"),
        )
    )
