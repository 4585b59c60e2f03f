"""Setting out one hand on a table, and taking its one or two photos."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from companion.dataset.camera import Sheet, View, aim, project, render
from companion.dataset.design import Design
from companion.dataset.exposure import Exposure, expose
from companion.dataset.furniture import Holder, Place
from companion.dataset.pen import rgb
from companion.dataset.staging import SLOTS, Shot, hand, side_by_side
from companion.training.holders import props

from companion.vision.arrays import Floats, Quad

LAYOUTS = {  # and how often each is drawn
    "one row": 18,
    "angled": 16,
    "two rows": 20,
    "two rows, 6-10 behind": 9,
    "one row, 6-10 left": 3,
    "two photos": 18,
    "board strip": 16,
}
CONDITIONS = {  # and the chance of each
    "board": 0.25,
    "discards": 0.3,
    "rival": 0.2,
    "touching": 0.25,
    "no labels": 0.25,
    "steep": 0.2,
    "far": 0.12,
    "glare": 0.22,
    "blur": 0.15,
    "shake": 0.1,
    "noise": 0.15,
    "dim": 0.18,
    "turned": 0.14,
}
_HOLDERS = ("#5b3a24", "#c9a36a", "#1c1c1e", "#ece8de", "#2c5a3c", "#a8322a", "#27508c")


@dataclass(frozen=True)
class Setup:
    design: Design
    layout: str
    conditions: frozenset[str]

    @classmethod
    def draw(cls, design: Design, random: Random) -> "Setup":
        layout = random.choices(list(LAYOUTS), list(LAYOUTS.values()))[0]
        conditions = {name for name, chance in CONDITIONS.items() if random.random() < chance}
        if "6-10" in layout:  # only the labels tell the order
            conditions.discard("no labels")
        if layout == "board strip":
            conditions = (conditions | {"board"}) - {"touching", "rival"}
        if "blur" in conditions:  # the two together would leave small titles illegible
            conditions.discard("shake")
        return cls(design, layout, frozenset(conditions))


def shoot(cards: tuple[str, ...], setup: Setup, tables: list[Path], random: Random) -> list[Shot]:
    noise, steep = np.random.default_rng(random.getrandbits(32)), "steep" in setup.conditions
    if setup.layout == "board strip":
        elevation = random.uniform(45, 55) if steep else random.uniform(60, 88)
    else:
        elevation = random.uniform(58, 68) if steep else random.uniform(35, 52)
    sheets, corners = _set_out(cards, setup, elevation, random, noise)
    table, shots = props.table(tables, random, noise), []
    for part in (corners[:SLOTS], corners[SLOTS:]) if setup.layout == "two photos" else (corners,):
        view = _view(setup, elevation, random)
        subject = np.concatenate(part)
        # Leave room for the labels below, and for some of what lies behind.
        room = [(0, -16, 0), (0, 170 if setup.conditions & {"board", "discards", "rival"} else 0, 0)]
        ends = subject[[subject[:, 1].argmin(), subject[:, 1].argmax()]] * (0, 1, 0) + (
            subject[:, 0].mean(),
            0,
            0,
        )
        camera = aim(view, np.concatenate([subject, ends + room]))
        outlines = tuple(project(camera, card) for card in part)
        pixels = render(camera, view.size, table, sheets)
        shots.append(Shot(expose(pixels, _exposure(setup, outlines, random), noise), outlines))
    return shots


def _set_out(
    cards: tuple[str, ...], setup: Setup, elevation: float, random: Random, noise: np.random.Generator
) -> tuple[list[Sheet], list[Floats]]:
    design, conditions = setup.design, setup.conditions
    holder = Holder(
        colour=rgb(random.choice(_HOLDERS)),
        lip=random.uniform(0.06, min(0.2, design.free_foot - 0.04)),
        lean=random.uniform(18, 34),
        gap=0 if "touching" in conditions else random.uniform(1.5, 7),
        label="" if "no labels" in conditions else random.choice(("DAY {}", "DAY {}", "DAY {}", "Day {}")),
    )
    behind: list[Sheet] = []
    if setup.layout == "board strip":
        board, slots = props.board(Place(), design, "no labels" not in conditions, random)
        behind.append(board)
        sheets, corners = props.lay(cards, slots, design, random)
        clear = design.size[1] + 45
    else:
        places = _places(setup, holder, elevation, random)
        sheets, corners = hand((cards[:SLOTS], cards[SLOTS:]), 1, places, holder, design, noise)
        clear = _hidden_behind(design, elevation) + random.uniform(10, 70)
        if "board" in conditions:
            place = Place(random.uniform(-80, 80), random.uniform(90, 130), random.uniform(-6, 6))
            behind.append(props.board(place, design, True, random)[0])
    if "rival" in conditions:
        behind += props.rival(
            clear + (120 if "discards" in conditions else 20), holder, design, random, noise
        )
    if "discards" in conditions:
        behind += props.discards(clear, design, random, noise)
    return behind + sheets, corners


def _hidden_behind(design: Design, elevation: float) -> float:
    """Millimetres of table that a holder hides. The far end of the table is seen at a lower angle."""
    return design.size[1] * (0.55 + 1 / math.tan(math.radians(elevation - 4))) + 18


def _places(setup: Setup, holder: Holder, elevation: float, random: Random) -> list[Place]:
    lengths = [holder.length(SLOTS, setup.design)] * 2
    if setup.layout.startswith("two rows"):
        front = -_hidden_behind(setup.design, elevation) * random.uniform(1.05, 1.25)
        places = [Place(random.uniform(-25, 25), y, random.uniform(-4, 4)) for y in (0, front)]
    elif setup.layout == "angled":
        places = side_by_side(lengths, random.uniform(12, 28), random.uniform(4, 30))
    else:
        # In a photo of five, at most a part of the other holder's first card is in view.
        apart = 130 if "far" in setup.conditions else 45
        gap = random.uniform(1, 30) + (apart if setup.layout == "two photos" else 0)
        places = side_by_side(lengths, random.uniform(-1, 4), gap)
    return places[::-1] if "6-10" in setup.layout else places


def _view(setup: Setup, elevation: float, random: Random) -> View:
    long_row = not setup.layout.startswith("two")
    fill = random.uniform(0.86, 0.96) if long_row else random.uniform(0.78, 0.93)
    sideways = random.uniform(10, 18) if "steep" in setup.conditions else random.uniform(0, 8)
    view = View(
        elevation,
        azimuth=random.choice((-1, 1)) * sideways,
        roll=random.gauss(0, 2.5),
        fill=fill * (1 if "far" not in setup.conditions else 0.85 if long_row else 0.65),
        distance=random.uniform(0.95, 1.4),
        size=random.choice(((2016, 1512), (2016, 1512), (2048, 1152))) if long_row else (2016, 1512),
    )
    if "turned" in setup.conditions:
        turn = random.choice((90, 180, 270))
        view = replace(view, roll=view.roll + turn, size=view.size if turn == 180 else view.size[::-1])
    return view


def _exposure(setup: Setup, outlines: tuple[Quad, ...], random: Random) -> Exposure:
    """Faults are scaled to the smallest card, so that a person can still read every title."""
    conditions = setup.conditions
    width = min(float(np.linalg.norm(quad[1] - quad[0])) for quad in outlines)
    spots = [(quad[:2].mean(axis=0) * 2 + quad[2]) / 3 for quad in random.sample(outlines, 2)]
    glare = tuple((x, y, width * random.uniform(0.4, 1.1), random.uniform(0.4, 0.65)) for x, y in spots)
    return Exposure(
        brightness=random.uniform(0.3, 0.5) if "dim" in conditions else random.uniform(0.85, 1.1),
        warmth=random.uniform(0.05, 0.18) if "dim" in conditions else random.uniform(-0.05, 0.09),
        falloff=random.uniform(0.1, 0.4),
        glare=glare if "glare" in conditions else (),
        blur=width * random.uniform(0.007, 0.01) if "blur" in conditions else random.uniform(0.5, 0.8),
        shake=2 * round(width / 110) + 1 if "shake" in conditions else 0,
        noise=random.uniform(6, 10) if "noise" in conditions else random.uniform(1.5, 4),
    )
