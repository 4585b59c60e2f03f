"""Reading a face's lines, with signs and icons as characters. The model's card is models/death-valley.md."""

import re
import string
from pathlib import Path

import numpy as np
from scipy.special import softmax

from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import rectangle, sides, straighten
from companion.vision.runtime import MODELS, Model
from companion.vision.text.prints import Print
from companion.vision.text.recogniser import HEIGHT, WIDEST, evened

ICONS = ("heat", "terrain", "flood", "animal", "star", "skull", "?")
"""The last is any other icon, which no ability is understood with."""
CHARACTERS = [
    "",
    *string.ascii_lowercase,
    *string.digits,
    *" +-.,':()/&=×",
    *(f"[{icon}]" for icon in ICONS),
]
TOP_ROW = rectangle(-0.02, -0.01, 1.02, 0.26)
"""Of a card: the hazard's icon, the stars and the skulls, which are read as one more line."""
STRETCHES = (1.0, 1.06, 0.94)  # for each of a line's framings
_USUAL_PITCH = 4.6  # steps from one character to the next, in the strips that the model learned from


class LineReader:
    def __init__(self, model: Path = MODELS / "face-lines.onnx") -> None:
        self._model = Model(model)

    def read(self, pixels: Pixels, strip: Quad, stretch: float) -> Print:
        """`strip` is an upright line with the common recogniser's margins."""
        length, height = sides(strip)
        width = 4 * int(np.clip(HEIGHT * length / max(height, 1) * stretch / 4, 5, WIDEST / 4))
        picture = evened(straighten(pixels, strip, width, HEIGHT))
        return Print.of(CHARACTERS, softmax(self._model(picture.transpose(2, 0, 1)[None])[0], axis=1))


def readings(reader: LineReader, pixels: Pixels, framings: list[Quad]) -> list[Print]:
    """One for each framing. The first shows how wide the type is, and the others make up for that."""
    first = reader.read(pixels, framings[0], STRETCHES[0])
    inked, length = (
        np.flatnonzero(first.probabilities.argmax(axis=1)),
        len(re.sub(r"\[.+?\]", "xx", first.text)),
    )
    pitch = np.ptp(inked) / (length - 1) if length > 3 else _USUAL_PITCH
    fitting = float(np.clip((_USUAL_PITCH / max(pitch, 1)) ** 0.6, 0.75, 1.35))
    stale = abs(fitting - 1) > 0.1
    return [
        reader.read(pixels, framing, stretch * fitting) if number or stale else first
        for number, (framing, stretch) in enumerate(zip(framings, STRETCHES, strict=True))
    ]
