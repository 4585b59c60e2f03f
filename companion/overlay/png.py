"""The reveal as a poster to keep."""

import resvg_py

from companion.overlay import lettering
from companion.overlay.lettering import font_files
from companion.overlay.markup import rect, serialised, text
from companion.overlay.picture import Picture
from companion.overlay.plane import Rect
from companion.overlay.poster import poster
from companion.overlay.scene import HEADLINES, document, scene
from companion.ten_days import Board, Outcome, Verdict

# Enough for the smallest names to be sharp, and small enough to send in a chat.
WIDTH_PX = 1620
ON_A_PHOTO = 0.6  # the size of the marks, since a whole photo is looked at large


def reveal_png(
    verdict: Verdict, board: Board, *, sample: bool = False, picture: Picture | None = None
) -> bytes:
    """The headline, the map and the ten days. It uses only our own fonts, so it is alike on every system."""
    return rendered(serialised(poster(verdict, board, sample=sample, picture=picture)), WIDTH_PX)


def photo_png(
    verdict: Verdict, board: Board, picture: Picture, width: int, height: int, *, sample: bool = False
) -> bytes:
    """The photo itself, uncut, with the route in register and the verdict in a corner."""
    drawn = scene(verdict, board, sample=sample, scale=ON_A_PHOTO, picture=picture)
    likely = f": likely {verdict.likely}" if verdict.likely and verdict.outcome is Outcome.UNCONFIRMED else ""
    words = HEADLINES[verdict.outcome] + likely + " (sample)" * sample
    label = Rect(8, 8, 32 + lettering.width(words, 22), 44)
    ink = "broken" if verdict.outcome is Outcome.BROKEN else "stop"
    banner = rect(label, rx=8, fill=ink), text(words, label.centre, 22, fill="on-stop")
    return rendered(serialised(document(drawn.frame, drawn.map, *banner, width=width, height=height)), width)


def rendered(svg: str, width: int, *, any_font: bool = False) -> bytes:
    fonts = [str(file) for file in font_files().values()]
    return resvg_py.svg_to_bytes(
        svg_string=svg, width=width, skip_system_fonts=not any_font, font_files=fonts
    )
