"""A pinhole camera over a table of flat sheets.

The world is in millimetres: x to the right, y away from the player, z up from the table.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from companion.vision.arrays import Floats, Pixels, Quad

_TILE = 620  # millimetres of table in one copy of its texture
_NEAREST = 60  # a sheet closer to the lens than this is out of the picture anyway


@dataclass(frozen=True)
class Sheet:
    """Something flat: a card, one side of a holder, a shadow."""

    corners: Floats
    """(4, 3), clockwise from the top left of its picture."""
    paint: Callable[[int], Image.Image]
    """Gives its picture, RGB or RGBA, at about the asked width."""


@dataclass(frozen=True)
class View:
    """Where the phone is held. Angles are degrees."""

    elevation: float = 40
    azimuth: float = 0
    roll: float = 0
    fill: float = 0.9
    """How much of the frame the subject spans."""
    distance: float = 1.2
    """In widths of the frame at the subject: less is a wider lens."""
    size: tuple[int, int] = (2000, 1500)


def aim(view: View, subject: Floats) -> Floats:
    """The 3 × 4 projection that frames the points `subject`, (n, 3)."""
    up, around, roll = map(math.radians, (view.elevation, view.azimuth, view.roll))
    forward = np.array([-math.sin(around) * math.cos(up), math.cos(around) * math.cos(up), -math.sin(up)])
    right = np.array([math.cos(around), math.sin(around), 0])
    spin = np.array([[math.cos(roll), -math.sin(roll), 0], [math.sin(roll), math.cos(roll), 0], [0, 0, 1]])
    rotation = spin @ np.array([right, np.cross(forward, right), forward])
    low, high = subject.min(axis=0), subject.max(axis=0)
    eye = (low + high) / 2 - forward * view.distance * np.linalg.norm(high - low) / view.fill
    pose = np.column_stack([rotation, -rotation @ eye])
    seen = project(pose, subject)
    low, high = seen.min(axis=0), seen.max(axis=0)
    focal = view.fill * (view.size / (high - low)).min()
    x, y = np.array(view.size) / 2 - focal * (low + high) / 2
    projection: Floats = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]) @ pose
    return projection


def project(camera: Floats, points: Floats) -> Quad:
    """World points (n, 3) as pixels (n, 2)."""
    seen = points @ camera[:, :3].T + camera[:, 3]
    pixels: Quad = (seen[:, :2] / seen[:, 2:]).astype(np.float32)
    return pixels


def render(camera: Floats, size: tuple[int, int], table: Pixels, sheets: Sequence[Sheet]) -> Pixels:
    """The table with `sheets` drawn over it in order, in even light."""
    pitch = _TILE / table.shape[1]
    onto_table = np.array([[pitch, 0, -_TILE / 2], [0, -pitch, _TILE / 2], [0, 0, 1]])
    # The table is out of focus, so half the resolution is enough.
    matrix = np.diag([0.5, 0.5, 1]) @ camera[:, [0, 1, 3]] @ onto_table
    canvas = cv2.warpPerspective(table, matrix, (size[0] // 2, size[1] // 2), borderMode=cv2.BORDER_WRAP)
    canvas = cv2.resize(canvas, size)
    for sheet in sheets:
        if (sheet.corners @ camera[2, :3] + camera[2, 3]).min() > _NEAREST:
            _draw(canvas, project(camera, sheet.corners), sheet)
    return canvas


def _draw(canvas: Pixels, quad: Quad, sheet: Sheet) -> None:
    left, top = np.maximum(quad.min(axis=0) - 1, 0).astype(int)
    right, bottom = np.minimum(quad.max(axis=0) + 2, canvas.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    sides = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1)
    wide, tall = (max(2, round(float(side))) for side in (sides[::2].max(), sides[1::2].max()))
    picture = sheet.paint(wide).convert("RGBA").convert("RGBa")
    if picture.width > wide or picture.height > tall:  # warping only samples, so shrink first
        picture = picture.resize(
            (min(wide, picture.width), min(tall, picture.height)), Image.Resampling.HAMMING
        )
    source = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * np.array(picture.size, np.float32)
    matrix = cv2.getPerspectiveTransform(source - 0.5, (quad - (left + 0.5, top + 0.5)).astype(np.float32))
    warped = cv2.warpPerspective(np.asarray(picture), matrix, (right - left, bottom - top))
    clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(warped, 3)), cv2.COLOR_GRAY2RGB)
    behind = cv2.multiply(canvas[top:bottom, left:right], clear, scale=1 / 255)
    canvas[top:bottom, left:right] = cv2.add(behind, cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB))
