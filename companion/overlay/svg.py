"""The reveal for a page to inline, and for `web/static/reveal.js` to play."""

from companion.overlay.lettering import printable
from companion.overlay.markup import group, rect, serialised, tag
from companion.overlay.picture import Picture
from companion.overlay.plane import Rect
from companion.overlay.scene import HEADLINES, document, scene
from companion.ten_days import Board, Verdict, title


def reveal_svg(
    verdict: Verdict, board: Board, *, sample: bool = False, picture: Picture | None = None
) -> str:
    """The finished picture. It has no style attribute, style element or script, and all text is escaped."""
    drawn = scene(verdict, board, sample=sample, picture=picture)
    days = ", ".join(title(day.card) if day.card else "an unnamed card" for day in verdict.days)
    summary = f"{HEADLINES[verdict.outcome].rstrip('!')}. A map of the route: {days or 'no cards'}."
    root = document(
        Rect(0, 0, drawn.frame.width, drawn.height),
        tag("clipPath", rect(drawn.frame), id="rv-frame"),
        group(drawn.map, css="rv-window", clip_path="url(#rv-frame)"),
        drawn.key,
        role="img",
        aria_label=printable("Sample board. " * sample + summary),
        data_outcome=verdict.outcome,
    )
    return serialised(root)
