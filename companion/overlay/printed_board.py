"""A whole board to print and play on: every park named, with its colour, its borders and its coasts."""

import re
from itertools import combinations

from companion.overlay import base_map, lettering
from companion.overlay.chart import drawn_chart
from companion.overlay.inks import tints
from companion.overlay.labels import Wish
from companion.overlay.markup import circle, group, path, rect, serialised, text
from companion.overlay.plane import Disc, Rect
from companion.overlay.route import lay_out
from companion.overlay.route_art import words
from companion.overlay.scene import document
from companion.ten_days import OCEANS, PARKS, Board

NAME_SIZE, NOTE_SIZE, MARGIN = 9.5, 11, 14
VISIBLE = 4  # a border that is drawn shorter than this is put in words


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
    drawn = {frozenset((a, b)) for a, b, outline in chart.data["borders"] if _reach(outline) > VISIBLE}
    unseen = (pair for pair in combinations(PARKS, 2) if frozenset(pair) not in drawn)
    also = "; ".join(f"{a} and {b}" for a, b in unseen if board.borders(a, b).holds)
    sentences = [f"Parks that share a solid line border each other, and so do: {also}."]
    for ocean in OCEANS:
        coast = ", ".join(park for park in PARKS if board.touches(park, ocean).holds)
        sentences.append(f"On the {ocean.title()}: {coast}.")
    room = chart.sheet.width - 2 * MARGIN
    notes = [line for sentence in sentences for line in lettering.wrapped(sentence, NOTE_SIZE, room)]
    top, step = chart.sheet.height, NOTE_SIZE * 1.4
    foot = Rect(0, top, chart.sheet.width, top + step * len(notes) + MARGIN)
    lines = (
        text(note, complex(MARGIN, top + MARGIN + step * row), NOTE_SIZE, text_anchor="start")
        for row, note in enumerate(notes)
    )
    return serialised(
        document(
            Rect(0, 0, foot.right, foot.bottom),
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


def _reach(outline: str) -> float:
    values = [float(value) for value in re.findall(r"-?[\d.]+", outline)]
    return max((max(axis) - min(axis) for axis in (values[::2], values[1::2]) if axis), default=0)
