"""Photos of Death Valley cards laid out on a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from companion.dataset.camera import Sheet, View, aim, project, render
from companion.dataset.exposure import Exposure, expose
from companion.dataset.furniture import Place, wood
from companion.dataset.pen import Colour
from companion.dataset.staging import Shot
from companion.dataset.valley import ValleyCard, sample_cards
from companion.dataset.valley.faces import SIZE, Style, back, face
from PIL import Image

Rows = Sequence[Sequence[ValleyCard | str]]
"""A Journey and a Scrapbook. A string is the name of a sample card."""


@dataclass(frozen=True)
class Setting:
    """Everything about a photo but its cards. Lengths are millimetres."""

    style: Style = field(default_factory=Style)
    view: View = field(default_factory=lambda: View(76, 2, -1, fill=0.92, size=(2000, 1500)))
    exposure: Exposure = field(default_factory=Exposure)
    table: Colour = (150, 108, 70)
    gap: float = 3
    untidiness: float = 0.6
    """The spread of each card's place, and of its angle in degrees."""
    desert_between: bool = False
    """Whether the deck and the face-up card lie beyond the Journey, or beside the rows."""
    art: Callable[[ValleyCard], Image.Image | None] = lambda _: None


def photograph(
    *players: Rows,
    face_up: ValleyCard | str | None = None,
    deck: bool = False,
    discards: bool = False,
    setting: Setting | None = None,
    seed: int = 0,
) -> Shot:
    """One player's rows, or two players' facing each other. The corners are those of the rows' cards."""
    setting, random = setting or Setting(), np.random.default_rng(seed)
    across, down = SIZE[0] + setting.gap, SIZE[1] + setting.gap
    longest = max(len(row) for rows in players for row in rows)
    clear = down * (1.25 if setting.desert_between else 0.72)
    laid: list[tuple[ValleyCard | str | None, Place]] = []
    others: list[tuple[ValleyCard | str | None, Place]] = []
    for side, rows in zip((1, -1), players, strict=False):
        turn, start = 90 - 90 * side, -across * (longest - 1) / 2
        for depth, row in enumerate(rows):
            y = -side * (clear + depth * down)
            laid += [(card, Place(side * (start + at * across), y, turn)) for at, card in enumerate(row)]
        if discards:
            x = start + across * (len(rows[1]) + 0.45)
            others.append((None, Place(side * x, -side * (clear + 1.25 * down), turn + random.normal(0, 6))))
    turn = random.choice((0, 0, 180) if setting.desert_between else (0, 90, 180, 270)) + random.normal(0, 3)
    if setting.desert_between:
        x = random.uniform(-0.5, 0.5) * across * max(0, longest - 2)
        spots = [Place(x - 0.53 * across, 0, turn), Place(x + 0.53 * across, 0, turn)]
    else:
        x, y = -across * (longest / 2 + 0.85), -clear * (len(players) == 1)
        spots = [Place(x, y + 0.52 * across, turn), Place(x, y - 0.52 * across, turn)]
    others += [(None, spots[0])] * deck + [(face_up, spots[1])] * (face_up is not None)
    sheets = [_sheet(card, place, setting, random) for card, place in others + laid]
    camera = aim(setting.view, np.concatenate([sheet.corners for sheet in sheets]))
    pixels = render(camera, setting.view.size, wood(setting.table, random), sheets)
    corners = tuple(project(camera, sheet.corners) for sheet in sheets[len(others) :])
    return Shot(expose(pixels, setting.exposure, random), corners)


def _sheet(
    card: ValleyCard | str | None, place: Place, setting: Setting, random: np.random.Generator
) -> Sheet:
    x, y, turn = np.clip(random.normal(0, 1, 3), -2, 2) * setting.untidiness
    corners = Place(place.x + x, place.y + y, place.turn + turn).flat(*SIZE)
    if card is None:
        return Sheet(corners, lambda width: back(width, setting.style))
    shown = sample_cards()[card] if isinstance(card, str) else card
    # Drawn large and shrunk, since small type is hinted and shapes have hard edges.
    return Sheet(corners, lambda width: face(shown, max(width, 800), setting.style, setting.art(shown)))
