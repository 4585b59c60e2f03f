"""The reveal as a poster to keep."""

import resvg_py

from companion.overlay.lettering import font_files
from companion.overlay.markup import serialised
from companion.overlay.picture import Picture
from companion.overlay.poster import poster
from companion.ten_days import Board, Verdict

# Enough for the smallest names to be sharp, and small enough to send in a chat.
WIDTH_PX = 1620


def reveal_png(
    verdict: Verdict, board: Board, *, sample: bool = False, picture: Picture | None = None
) -> bytes:
    """The headline, the map and the ten days. It uses only our own fonts, so it is alike on every system."""
    return rendered(serialised(poster(verdict, board, sample=sample, picture=picture)), WIDTH_PX)


def rendered(svg: str, width: int, *, any_font: bool = False) -> bytes:
    fonts = [str(file) for file in font_files().values()]
    return resvg_py.svg_to_bytes(
        svg_string=svg, width=width, skip_system_fonts=not any_font, font_files=fonts
    )
