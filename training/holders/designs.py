"""Guesses at how the real cards look. None of them is used to train the finder."""

from dataclasses import replace
from pathlib import Path
from random import Random

from companion.dataset.design import Design

_BLEED = (0.0, 0.0, 1.0, 1.0)
_PLAIN = Design(window="square", keyline=None, notes=())

DESIGNS = (
    replace(
        _PLAIN, name="top band", size=(63, 88), art=_BLEED, panels=(((0, 0, 1, 0.22), "park"),),
        title=(0.06, 0.035, 0.94, 0.185), ink="white", tallest=0.45,
    ),
    replace(
        _PLAIN, name="foot band", ground="white", art=(0.05, 0.035, 0.95, 0.7), capitals=False,
        panels=(((0.05, 0.64, 0.95, 0.965), "park"),), title=(0.09, 0.67, 0.91, 0.81), ink="white",
        notes=(((0.1, 0.87, 0.9, 0.895), "{state}", "white"),),
    ),
    replace(
        _PLAIN, name="left edge", art=(0.25, 0, 1, 1), title=(0.04, 0.04, 0.21, 0.83), turn=90, ink="white",
        wrap=False, align=1, tallest=0.65,
    ),
    replace(
        _PLAIN, name="over the art", size=(63, 88), art=_BLEED, title=(0.07, 0.06, 0.93, 0.25), ink="white",
        halo="deep", panels=(((0, 0.86, 1, 1), "park"),), tallest=0.42,
        notes=(((0.15, 0.28, 0.85, 0.305), "NATIONAL PARK", "white"),),
    ),
    replace(
        _PLAIN, name="field guide", size=(63, 88), ground="paper", art=(0.07, 0.27, 0.93, 0.66),
        panels=(((0, 0, 1, 0.035), "park"), ((0, 0.88, 1, 1), "park")), title=(0.07, 0.06, 0.93, 0.195),
        keyline="park", ink="dark", capitals=False, align=0, tallest=0.5,
        notes=(
            ((0.07, 0.22, 0.93, 0.245), "National Park, {state}", "deep"),
            ((0.07, 0.7, 0.93, 0.725), "If you like it here, visit", "dark"),
            ((0.07, 0.755, 0.93, 0.785), "{other}", "dark"),
        ),
    ),
    replace(
        _PLAIN, name="arch", art=(0.1, 0.05, 0.9, 0.58), window="arch", keyline="paper",
        title=(0.07, 0.62, 0.93, 0.78), suffix=" National Park", capitals=False, ink="white",
        notes=(((0.1, 0.83, 0.9, 0.855), "{state}", "paper"),),
    ),
    replace(
        _PLAIN, name="right edge", size=(63, 88), ground="white", art=(0.05, 0.035, 0.95, 0.965),
        panels=(((0.7, 0.035, 0.95, 0.965), "park"),), title=(0.73, 0.07, 0.92, 0.82), turn=270, ink="white",
        capitals=False, align=0,
    ),
    replace(
        _PLAIN, name="ribbon", art=(0.045, 0.03, 0.955, 0.97), window="rounded",
        panels=(((0, 0.39, 1, 0.62), "paper"),), title=(0.06, 0.415, 0.94, 0.55), ink="deep", tallest=0.5,
        notes=(((0.08, 0.573, 0.92, 0.597), "{state}", "dark"),),
    ),
    replace(
        _PLAIN, name="cameo", size=(52, 80), ground="dark", art=(0.1, 0.3, 0.9, 0.84), window="oval",
        keyline="park", panels=(((0, 0.9, 1, 1), "park"),), title=(0.07, 0.06, 0.93, 0.2), capitals=False,
        notes=(((0.07, 0.24, 0.93, 0.264), "On the way to {other}", "paper"),),
    ),
    replace(
        _PLAIN, name="postcard", size=(80, 58), art=(0.04, 0.27, 0.96, 0.95), keyline="white",
        title=(0.05, 0.05, 0.95, 0.22), ink="white", wrap=False, tallest=0.6,
    ),
)  # fmt: skip


def vary(design: Design, random: Random, fonts: list[Path], scenery: Path | None, wordless: bool) -> Design:
    """The design with its typefaces, art and transports drawn by lot."""
    return replace(
        design,
        font=random.choice(fonts),
        small_font=random.choice(fonts),
        photographs=scenery if random.random() < 0.6 else None,
        transport=random.choice(("scene", "silhouette", "badge")),
        drawing=random.randrange(2),
        words="none" if wordless else random.choice(("above", "above", "below")),
        ocean=random.choice(("{}", "{} Ocean", "{} Ocean", "{} Boat")),
    )
