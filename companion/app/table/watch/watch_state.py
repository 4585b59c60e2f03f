"""The marks and the watch's memory, kept in the box so that they outlive a reload and a restart."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np

from companion.app.table.watch.sighting import Memory
from companion.box import Box
from companion.errors import BadInput
from companion.readers.hand.strip_marks import Marks
from companion.vision.arrays import Pixels

CAMERA, MEMORY = "watch_camera", "watch_memory"
FACINGS = ("user", "environment")
LARGEST_SIDE = 16384  # pixels; no browser's canvas is larger


@dataclass(frozen=True)
class Camera:
    """One camera watches at a time. Marks mean nothing to another, or to this one turned on its side."""

    device: str
    facing: str
    angle: int
    """How the screen was turned, in degrees."""
    marks: Marks
    """They have no corners while a camera that follows has yet to find the strip."""
    on: bool = True
    follows: bool = False
    """Whether it sends its whole picture, in which the laptop finds the strip. Else it was marked by hand."""


def camera(box: Box, device: str) -> Camera | None:
    """The camera that was marked last, if it is this device's."""
    kept = json.loads(box.setting(CAMERA) or "{}")
    if kept.get("device") != device:
        return None
    marks = Marks(tuple((x, y) for x, y in kept["corners"]), (kept["width"], kept["height"]))
    return Camera(device, kept["facing"], kept["angle"], marks, kept["on"], kept.get("follows", False))


def mark(box: Box, new: Camera) -> None:
    """The last verdict is remembered through this, so that new marks do not play it again."""
    if not new.follows:
        new.marks.checked()
    with box.transaction():
        box.set_setting(CAMERA, json.dumps({"device": new.device, **camera_json(new)}))
        remember(box, Memory.blank(memory(box).shown))


def switch(box: Box, device: str, on: bool) -> None:
    with box.transaction():
        if kept := camera(box, device):
            box.set_setting(CAMERA, json.dumps({"device": device, **camera_json(replace(kept, on=on))}))


def camera_json(kept: Camera) -> dict[str, Any]:
    width, height = kept.marks.size
    view = {"corners": kept.marks.corners, "width": width, "height": height}
    return view | {"facing": kept.facing, "angle": kept.angle, "on": kept.on, "follows": kept.follows}


def memory(box: Box) -> Memory:
    kept = box.setting(MEMORY)
    return msgspec.json.decode(kept, type=Memory, dec_hook=_unpacked) if kept else Memory.blank()


def remember(box: Box, memory: Memory) -> None:
    box.set_setting(MEMORY, msgspec.json.encode(memory, enc_hook=_packed).decode())


def marked(device: str, facing: str, angle: int, corners: Sequence[float], size: tuple[int, int]) -> Camera:
    """`corners` holds x and y in turn. With none, the camera follows the strip by itself."""
    if facing not in FACINGS or not all(0 < side <= LARGEST_SIDE for side in size):
        raise BadInput("That is not a camera's picture. Reload the page and try again.")
    marks = Marks(tuple(zip(corners[::2], corners[1::2], strict=True)), size)
    return Camera(device, facing, angle % 360, marks, follows=not corners)


def _packed(cells: Pixels) -> dict[str, Any]:
    return {"shape": cells.shape, "levels": base64.b64encode(cells.tobytes()).decode()}


def _unpacked(_: type, packed: dict[str, Any]) -> Pixels:
    return np.frombuffer(base64.b64decode(packed["levels"]), np.uint8).reshape(packed["shape"])
