"""Draws a box's board and its reveals: on the owner's picture when there is one, and else on our map.

A page inlines the SVG, and links `reveal.css`. None of it has a style attribute or a script.
"""

import base64
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from companion.box import Box
from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture
from companion.box.claims import Claim
from companion.box.ten_days.hands import Hand
from companion.overlay import bare_board
from companion.overlay.picture import Picture
from companion.overlay.svg import reveal_svg
from companion.ten_days import Verdict

if TYPE_CHECKING:
    from companion.app.board.behind import Behind

LARGEST_PHOTO = 4096  # pixels along an overlay; a larger photo is reduced


def svg(box: Box, verdict: Verdict, picture: Picture | None = None) -> str:
    """The finished reveal, for `reveal.js` to play. `picture` is the hand's own, if it shows the board."""
    return reveal_svg(verdict, box.board(), sample=box.sample, picture=picture or _served(box))


def png(box: Box, verdict: Verdict, picture: Picture | None = None) -> bytes:
    """The reveal as a poster."""
    from companion.overlay.png import reveal_png

    if picture is None and (stored := board_picture.with_jpeg(box)):
        picture = chart(box, stored[0], inline(stored[1]))
    return reveal_png(verdict, box.board(), sample=box.sample, picture=picture)


def on_photo(box: Box, verdict: Verdict, behind: "Behind") -> bytes:
    """The photo as a PNG of its own size, with the reveal on it."""
    from companion.overlay.png import photo_png
    from companion.vision.photos.decoding import to_jpeg

    size = behind.size
    width, height = (size * min(1, LARGEST_PHOTO / size.max())).round().astype(int).tolist()
    pins = {park: (at / size).tolist() for park, at in behind.pins.items()}
    cards = {day: (card / size).tolist() for day, card in enumerate(behind.hand, 1)}
    picture = Picture.of(inline(to_jpeg(behind.photo.pixels, 92)), width, height, pins, cards)
    return photo_png(verdict, box.board(), picture, width, height, sample=box.sample)


def backdrop(hand: Hand, href: str) -> Picture | None:
    """The hand's own photo as a chart, if it shows the board."""
    if (own := hand.backdrop) is None:
        return None
    cards = {day: own.cards[s.picture] for day, s in enumerate(hand.slots, 1) if s.picture in own.cards}
    return Picture.of(href, own.width, own.height, own.pins, cards, own.window)


def address(box: Box, claim: Claim[Hand]) -> str:
    """Where the server gives the claim's backdrop."""
    key = claim.state.backdrop.picture if claim.state.backdrop else ""
    return f"/{'sample' if box.sample else 'own'}/claims/{claim.id}/pictures/{key}.jpg"


def inline(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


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
