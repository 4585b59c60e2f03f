"""Our own vehicle drawings, two of each kind. Each is about two units long and centred on the pen."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.dataset.pen import Colour, Pen


@dataclass(frozen=True)
class Livery:
    body: Colour
    stripe: Colour
    glass: Colour
    dark: Colour


def _wheels(pen: Pen, livery: Livery, *places: float) -> None:
    for x in places:
        pen.disc(livery.glass, x, -0.36, 0.2)
        pen.disc(livery.dark, x, -0.36, 0.17)
        pen.disc(livery.glass, x, -0.36, 0.07)


def _coach(pen: Pen, livery: Livery) -> None:
    pen.box(livery.dark, (-0.55, 0.4, -0.15, 0.52), 0.04)
    pen.box(livery.body, (-0.98, -0.36, 0.4, 0.45), 0.08)
    pen.box(livery.body, (0, 0.2, 0.76, 0.45), 0.11)
    pen.outline(livery.body, 0.3, 0.25, 0.56, 0.25, 0.73, -0.03, 0.95, -0.1, 0.98, -0.36, 0.3, -0.36)
    pen.box(livery.stripe, (-0.98, -0.16, 0.92, -0.08))
    pen.outline(livery.glass, 0.34, 0.16, 0.55, 0.16, 0.66, -0.03, 0.34, -0.03)
    for box in ((-0.85, 0.05, -0.55, 0.3), (-0.48, 0.05, -0.18, 0.3), (0.35, 0.29, 0.62, 0.38)):
        pen.box(livery.glass, box, 0.03)
    pen.box(livery.stripe, (-0.06, -0.3, 0.2, 0.32), 0.03)
    pen.box(livery.glass, (-0.01, 0.07, 0.15, 0.27), 0.02)
    pen.box(livery.dark, (0.85, -0.38, 1.02, -0.3), 0.02)
    _wheels(pen, livery, -0.55, 0.6)


def _camper(pen: Pen, livery: Livery) -> None:
    pen.outline(livery.stripe, -0.65, 0.38, -0.6, 0.6, 0.4, 0.46, 0.45, 0.38)
    pen.box(livery.body, (-0.9, -0.36, 0.9, 0.4), 0.2)
    pen.box(livery.stripe, (-0.9, -0.38, 0.92, -0.02), 0.06)
    for x in (-0.72, -0.34, 0.04):
        pen.box(livery.glass, (x, 0.06, x + 0.31, 0.3), 0.04)
    pen.outline(livery.glass, 0.43, 0.3, 0.72, 0.3, 0.83, 0.06, 0.43, 0.06)
    _wheels(pen, livery, -0.5, 0.52)


def _jet(pen: Pen, livery: Livery) -> None:
    pen.outline(livery.stripe, 0.25, 0.08, -0.22, 0.46, -0.36, 0.46, -0.12, 0.08)
    pen.outline(livery.stripe, -0.55, 0.1, -0.86, 0.52, -1, 0.52, -0.9, 0.05)
    pen.stroke(livery.body, 0.29, -0.4, 0, 0.68, 0)
    pen.outline(livery.body, -0.4, 0.14, -0.96, 0.14, -0.96, 0.06, -0.45, -0.14)
    pen.outline(livery.body, 0.7, 0.135, 0.86, 0.07, 1, -0.04, 0.92, -0.11, 0.7, -0.14)
    pen.outline(livery.glass, 0.72, 0.08, 0.82, 0.07, 0.88, 0.015, 0.72, 0.015)
    for step in range(8):
        pen.disc(livery.glass, -0.4 + step * 0.135, 0.04, 0.032)
    pen.stroke(livery.dark, 0.12, 0.03, -0.28, 0.22, -0.28)
    pen.outline(livery.stripe, 0.3, -0.06, -0.35, -0.56, -0.52, -0.56, -0.14, -0.06)
    pen.outline(livery.stripe, -0.68, 0.06, -0.94, -0.13, -1.03, -0.13, -0.88, 0.06)


def _bush_plane(pen: Pen, livery: Livery) -> None:
    pen.outline(livery.stripe, -0.6, 0.08, -0.82, 0.48, -0.98, 0.48, -0.95, 0.02)
    pen.outline(
        livery.body,
        -0.96,
        0.1,
        -0.1,
        0.18,
        0.05,
        0.3,
        0.4,
        0.3,
        0.55,
        0.13,
        0.86,
        0.08,
        0.86,
        -0.14,
        0.1,
        -0.2,
        -0.96,
        0,
    )
    pen.outline(livery.glass, 0.06, 0.23, 0.38, 0.23, 0.48, 0.09, 0, 0.09)
    pen.stroke(livery.stripe, 0.05, -0.7, 0.03, 0.8, -0.03)
    pen.stroke(livery.stripe, 0.09, -0.2, 0.33, 0.48, 0.33)
    pen.stroke(livery.dark, 0.045, 0.92, 0.32, 0.92, -0.38)
    pen.disc(livery.dark, 0.9, -0.03, 0.07)
    pen.stroke(livery.dark, 0.04, 0.2, -0.18, 0.38, -0.4, 0.48, -0.16)
    pen.disc(livery.dark, 0.38, -0.42, 0.1)


def _ferry(pen: Pen, livery: Livery) -> None:
    pen.outline(livery.stripe, -0.28, 0.25, -0.33, 0.56, -0.1, 0.56, -0.02, 0.25)
    pen.stroke(livery.dark, 0.025, 0.25, 0.3, 0.25, 0.58)
    pen.box(livery.body, (-0.5, 0, 0.42, 0.3), 0.04)
    pen.box(livery.body, (-0.75, -0.25, 0.6, 0.07), 0.04)
    for step in range(7):
        pen.disc(livery.glass, -0.6 + step * 0.175, -0.06, 0.045)
    for step in range(4):
        pen.box(livery.glass, (-0.4 + step * 0.2, 0.13, -0.26 + step * 0.2, 0.23))
    pen.outline(livery.dark, -0.95, -0.2, 0.4, -0.2, 1, -0.1, 0.72, -0.52, -0.82, -0.52)
    pen.stroke(livery.stripe, 0.05, -0.82, -0.42, 0.75, -0.42)


def _sloop(pen: Pen, livery: Livery) -> None:
    pen.outline(livery.body, -0.04, 0.66, -0.4, 0.25, -0.66, -0.22, -0.04, -0.22)
    pen.outline(livery.stripe, 0.05, 0.56, 0.42, 0.15, 0.64, -0.22, 0.05, -0.22)
    pen.stroke(livery.dark, 0.035, 0, -0.35, 0, 0.7)
    pen.outline(livery.dark, -0.78, -0.31, 0.85, -0.29, 0.55, -0.55, -0.62, -0.55)


DRAWINGS: dict[str, tuple[Callable[[Pen, Livery], None], ...]] = {
    "motorhome": (_coach, _camper),
    "airplane": (_jet, _bush_plane),
    "pacific": (_ferry, _sloop),
    "atlantic": (_sloop, _ferry),
}
