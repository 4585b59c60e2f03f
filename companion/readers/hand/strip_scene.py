"""What the bare strip looks like, on a coarse grid, to tell a hand or a card from the board beneath."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import widened, within

Cells = NDArray[np.bool_]

COLUMNS, ROWS = 128, 24  # a cell is about 5 mm across
MARGINS: Cells = np.pad(np.zeros((ROWS - 6, COLUMNS), bool), ((3, 3), (0, 0)), constant_values=True)
"""The rows above and below the marks."""
UNKNOWN = 0  # the colour of a cell that has always been under a card
UNSEEN: Pixels = np.full((ROWS, COLUMNS, 3), UNKNOWN, np.uint8)
"""The grid of a strip that has never been seen bare."""
FLOOR = 20  # added to levels before they are compared as ratios, so that noise in the dark counts for little
# A cell has changed beyond these, in log ratios. Shadows come and go, so brightness is given more room.
TINTED, SHADED = 0.14, 0.55
VEILED = 0.35  # the share of its detail that is left of a strip which cannot be seen
LIGHT_SPAN = 65  # columns over which the room's light counts as even: five arms wide
FINGERS = (2, 5)  # rows and columns of the smallest thing that counts as being in the way


def coarse(flat: Pixels) -> Pixels:
    """The straightened strip as a grid of colours."""
    return np.maximum(cv2.resize(flat, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA), UNKNOWN + 1)


def cells_of(quads: Sequence[Quad], flat: Pixels, rim: float) -> Cells:
    """The cells under these outlines, each widened by `rim` of itself."""
    cells = np.zeros((ROWS, COLUMNS), np.uint8)
    for quad in quads:
        points = within(quad, widened(rim)) / flat.shape[1::-1] * (COLUMNS, ROWS) - 0.5
        cv2.fillConvexPoly(cells, points.round().astype(np.int32), 1)
    return cells > 0


def known(grid: Pixels) -> Cells:
    return np.asarray(grid[..., 0] != UNKNOWN)


def changed(grid: Pixels, before: Pixels, bare: Cells) -> Cells:
    """The cells that differ by more than the light does. `bare` cells show how the light has changed."""
    ratio = _ratio(grid, before)
    ratio -= _light(ratio, bare & known(before))
    level = ratio.mean(axis=2)
    tint = np.abs(ratio - level[..., None]).max(axis=2)
    return np.asarray(known(before) & ((tint > TINTED) | (np.abs(level) > SHADED)))


def veiled(grid: Pixels, board: Pixels) -> bool:
    """Whether the bare strip's detail is lost. To `changed`, a hand on the lens is only another light."""
    pairs = known(board)[1:] & known(board)[:-1]
    now, before = (np.abs(_ratio(each[1:], each[:-1]))[pairs].sum() for each in (grid, board))
    return bool(now < VEILED * before)


def updated(board: Pixels, grid: Pixels, bare: Cells) -> Pixels:
    """`board` with the `bare` cells as `grid` shows them, and the others brought into the same light."""
    light = np.exp(_light(_ratio(grid, board), bare & known(board)))
    relit = np.clip((board.astype(np.float32) + FLOOR) * light - FLOOR, UNKNOWN + 1, 255).round()
    return np.where(bare[..., None], grid, np.where(known(board)[..., None], relit, board)).astype(np.uint8)


def things(cells: Cells, cards: Cells) -> Cells:
    """Those patches of `cells` that reach over the marks or touch `cards`, and are more than a thin line."""
    solid = sliding_window_view(cells, FINGERS).all(axis=(2, 3))
    opened = sliding_window_view(np.pad(solid, [(side - 1,) * 2 for side in FINGERS]), FINGERS).any(
        axis=(2, 3)
    )
    patches = cv2.connectedComponents(np.asarray(opened, np.uint8))[1]
    near = (cv2.dilate(cards.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0) | ~MARGINS
    return np.asarray(opened & np.isin(patches, patches[near]))


def likeness(one: Pixels, other: Pixels) -> float:
    """The correlation of two small pictures' hues, which the light and glare change little."""
    hues = (each - each.mean(axis=2, keepdims=True) for each in (one, other))
    first, second = ((each - each.mean(axis=(0, 1))).ravel() for each in hues)
    return float(first @ second / max(float(np.linalg.norm(first) * np.linalg.norm(second)), 1e-6))


def _ratio(grid: Pixels, before: Pixels) -> Floats:
    return np.asarray(np.log((grid.astype(np.float32) + FLOOR) / (before.astype(np.float32) + FLOOR)))


def _light(ratio: Floats, usable: Cells) -> Floats:
    """The usual ratio around each column."""
    if not usable.any():
        return np.zeros(3)
    columns = np.flatnonzero(usable.any(axis=0))
    medians = np.array([np.median(ratio[usable[:, column], column], axis=0) for column in columns])
    filled = medians[np.abs(np.arange(COLUMNS)[:, None] - columns).argmin(axis=1)]
    runs = np.median(sliding_window_view(filled, LIGHT_SPAN, axis=0), axis=2)
    return np.asarray(np.pad(runs, ((LIGHT_SPAN // 2, LIGHT_SPAN // 2), (0, 0)), mode="edge"))
