"""Photos of sample cards lying on a table, a dozen at a time, as an owner would take them to teach a deck."""

from collections.abc import Sequence

import numpy as np
from companion.dataset.camera import View, aim, project, render
from companion.dataset.design import SAMPLE, Design
from companion.dataset.exposure import Exposure, expose
from companion.dataset.furniture import Place, card_sheet, wood
from companion.dataset.pen import rgb
from companion.dataset.staging import Shot

DOZEN, COLUMNS = 12, 4
GAP = 12  # millimetres


def spread(cards: Sequence[str], seed: int = 0, design: Design = SAMPLE) -> Shot:
    """Rows of four, seen from nearly above."""
    random, (width, height) = np.random.default_rng(seed), design.size
    corners = []
    for index in range(len(cards)):
        row, column = divmod(index, COLUMNS)
        x, y = random.normal((column * (width + GAP), -row * (height + GAP)), 1.5)
        corners.append(Place(x, y, random.normal(0, 1.5)).flat(width, height, 0.3))
    view = View(random.uniform(72, 86), random.uniform(-5, 5), fill=0.86, size=(1500, 1900))
    camera = aim(view, np.concatenate(corners))
    sheets = [card_sheet(card, quad, design) for card, quad in zip(cards, corners, strict=True)]
    pixels = render(camera, view.size, wood(rgb("#8a6238"), random), sheets)
    return Shot(expose(pixels, Exposure(), random), tuple(project(camera, quad) for quad in corners))
