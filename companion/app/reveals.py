"""Draws a box's board and its reveals: on the owner's picture when there is one, and else on our map.

A page inlines the SVG, and links `reveal.css`. None of it has a style attribute or a script.
"""

import base64
from collections.abc import Callable, Iterable, Mapping

from companion.box import Box
from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture
from companion.overlay import bare_board
from companion.overlay.picture import Picture
from companion.overlay.svg import reveal_svg
from companion.ten_days import Verdict


def svg(box: Box, verdict: Verdict) -> str:
    """The finished reveal, for `reveal.js` to play."""
    return reveal_svg(verdict, box.board(), sample=box.sample, picture=_served(box))


def png(box: Box, verdict: Verdict) -> bytes:
    """The reveal as a poster."""
    from companion.overlay.png import reveal_png

    stored, jpeg = board_picture.with_jpeg(box) or (None, b"")
    href = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
    picture = chart(box, stored, href) if stored else None
    return reveal_png(verdict, box.board(), sample=box.sample, picture=picture)


def board(
    box: Box,
    *,
    marks: Mapping[str, str] | None = None,
    link: Callable[[str], str] | None = None,
    label: str = "The board",
    named: Iterable[str] = (),
    name_the_rest: bool = False,
) -> str:
    """The board with no route.

    Each park is an `.rv-park[data-park]` that holds its `.rv-area` and its `.rv-pin`; with `link`, which
    gives a park's URL, it is a link. A park in `marks` has that word as its `data-mark` and a large pin.
    Of those and then the `named`, the first twelve have their names in large print.
    With `name_the_rest`, so has any other that there is room for.
    """
    return bare_board.bare_board(
        box.board(),
        _served(box),
        marks=marks,
        named=named,
        name_the_rest=name_the_rest,
        link=link,
        label=label,
    )


def ground(box: Box, stored: BoardPicture | None) -> str:
    """The picture or our map alone, for a page that draws its own marks."""
    return bare_board.ground(chart(box, stored) if stored else None)


def chart(box: Box, stored: BoardPicture, href: str = "") -> Picture:
    """By default at the address where the server gives it."""
    href = href or f"/{'sample' if box.sample else 'own'}/board/{stored.digest}.jpg"
    pins = {park: (pin.x, pin.y) for park, pin in stored.pins.items()}
    return Picture.of(href, stored.width, stored.height, pins)


def _served(box: Box) -> Picture | None:
    stored = board_picture.get(box)
    return chart(box, stored) if stored else None
