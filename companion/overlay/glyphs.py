"""Small pictures of our own, centred on the origin. Vehicles are 32 units wide and face right."""

import cmath
import math
from xml.etree.ElementTree import Element

from companion.overlay.lettering import EXTRABOLD
from companion.overlay.markup import circle, group, path, text, trace
from companion.overlay.plane import Polyline


def vehicle(by: str, ink: str, ground: str = "disc") -> Element:
    """`by` is foot, motorhome, airplane or boat. Windows are cut out in the `ground` ink."""
    if by == "foot":
        limbs = "M1-6-1 3 4 8 5 15M-1 3-3 9-7 14M1-5 5 0 9 0"
        return group(
            circle(2.5 - 12j, 3.4, fill=ink),
            path("M-3-9-7-9Q-9-8-9-6L-10 0Q-10 2-5 2Z", fill=ink),
            path(limbs, fill="none", stroke=ink, stroke_width=3.8),
            path("M10-4 11 15", stroke=ink, stroke_width=1.6),
        )
    if by == "motorhome":
        return group(
            path("M-13-10H9Q13-10 13-7T9-4L12 0 15 1Q16 2 16 4V8H-16V-7Q-16-10-13-10Z", fill=ink),
            path("M-13-6H-6V-1H-13ZM-3.5-6H1.5V4H-3.5ZM4.5-3.5H7L9.5 0H4.5Z", fill=ground),
            *(circle(x + 8j, 3.6, fill=ink, stroke=ground, stroke_width=1.4) for x in (-9, 9)),
        )
    if by == "airplane":
        return path(
            "M16 0Q15-2.6 10-2.6H5L-4-15H-8L-3-2.6H-10L-13-7H-16L-14 0-16 7H-13L-10 2.6H-3L-8 15H-4"
            "L5 2.6H10Q15 2.6 16 0Z",
            fill=ink,
        )
    return path("M-14 6H15Q12 13 7 13H-9Q-13 11-14 6ZM-1-16V4H-12Q-8-8-1-16ZM1.5-13Q10-6 12 4H1.5Z", fill=ink)


def star(points: int, outer: float, inner: float) -> str:
    corners = (cmath.rect(inner if i % 2 else outer, math.pi * (i / points - 0.5)) for i in range(2 * points))
    return trace(Polyline(tuple(corners))) + "Z"


def cross() -> Element:
    """The mark of a fault, 22 units in radius."""
    return group(
        path(star(10, 22, 16.5), fill="broken", stroke="disc", stroke_width=2.5),
        path("M-7-7 7 7M7-7-7 7", stroke="disc", stroke_width=4.6),
    )


def query() -> Element:
    """The mark of an open question, 22 units in radius."""
    return group(
        circle(0, 20, fill="gold", stroke="disc", stroke_width=3),
        text("?", 0, 31, fill="on-gold", font_weight=EXTRABOLD),
    )


SCENERY = {
    "peak": "M-9 5-2-7 2-1 4-3 9 5M-2-7-1-2-3 0-1 4",
    "pine": "M0-7 3-2H1.5L4.5 3H-4.5L-1.5-2H-3ZM0 3V6",
    "cactus": "M0-6V6M-4-3V0Q-4 2 0 2M4-5V-2Q4 0 0 0",
    "grass": "M0 3V-3M-2 3-4-1M2 3 4-1",
}


def compass(ink: str) -> Element:
    return group(
        circle(0, 23, fill="none", stroke=ink, stroke_width=1.2),
        path(star(4, 22, 6), fill=ink, transform="rotate(45)", opacity=0.6),
        path(star(4, 36, 7.5), fill=ink),
        text("N", -47j, 15, fill=ink),
    )
