"""A scene and its labels, kept as a JPEG and a JSON file of the same name."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
from companion.training.scenes.canvas import Line

from companion.errors import BadInput
from companion.files import replacing
from companion.vision.arrays import Pixels, Quad
from companion.vision.photos.decoding import to_jpeg

HELD_OUT = 50  # one scene in so many validates


@dataclass(frozen=True)
class Card:
    quad: Quad
    """Down to any lip. Corners may be covered, or outside the picture."""
    name: str | None = None
    upright: bool = False
    """Whether it shows which way up it is. Then `quad` starts at its own top left."""
    back: bool = False


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    cards: list[Card]
    """From the lowest to the topmost."""
    lines: list[Line]

    def save(self, path: Path) -> None:
        labels = {"cards": list(map(asdict, self.cards)), "lines": list(map(asdict, self.lines))}
        text = json.dumps(labels, default=lambda quad: quad.astype(float).round(1).tolist())
        path.with_suffix(".json").write_text(text, encoding="utf-8")
        # Training may be reading the folder, so a scene appears whole or not at all.
        with replacing(path) as draft:
            draft.write_bytes(to_jpeg(self.pixels, 92))

    @classmethod
    def load(cls, path: Path) -> "Scene":
        def fields(label: dict[str, Any]) -> dict[str, Any]:
            return label | {"quad": np.array(label["quad"], np.float32)}

        labels = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        return cls(
            np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB)),
            [Card(**fields(label)) for label in labels["cards"]],
            [Line(**fields(label)) for label in labels["lines"]],
        )


class SceneFolder:
    def __init__(self, folder: Path) -> None:
        paths = sorted(folder.glob("*.jpg"))
        if len(paths) < 2:
            raise BadInput(f"{folder} holds too few scenes. Make them with companion.training.scenes.")
        self._held_out, self._taught = paths[::HELD_OUT], [p for n, p in enumerate(paths) if n % HELD_OUT]

    def draw(self, rng: Random, count: int, *, held_out: bool) -> list[Path]:
        return rng.choices(self._held_out if held_out else self._taught, k=count)
