"""Reading a face's lines, with signs and the game's icons as characters."""

import re

import numpy as np

from companion.vision.arrays import Pixels, Quad
from companion.vision.text.prints import Print
from companion.vision.text.recogniser import ALPHABET, SIGNS, Recogniser

ICONS = ("heat", "terrain", "flood", "animal", "star", "skull", "?")
"""What the recogniser's icons mean here. No ability is understood with the last, which is any other."""
CHARACTERS = [*ALPHABET, *SIGNS, *(f"[{icon}]" for icon in ICONS)]
STRETCHES = (1.0, 1.06, 0.94)  # for each of a line's framings
_USUAL_PITCH = 4.6  # steps from one character to the next, in the strips that the model learned from


def read_line(recogniser: Recogniser, pixels: Pixels, strip: Quad, stretch: float) -> Print:
    return Print.of(CHARACTERS, recogniser.characters(pixels, strip, stretch))


def readings(recogniser: Recogniser, pixels: Pixels, framings: list[Quad]) -> list[Print]:
    """One for each framing. The first shows how wide the type is, and the others make up for that."""
    first = read_line(recogniser, pixels, framings[0], STRETCHES[0])
    inked, length = (
        np.flatnonzero(first.probabilities.argmax(axis=1)),
        len(re.sub(r"\[.+?\]", "xx", first.text)),
    )
    pitch = np.ptp(inked) / (length - 1) if length > 3 else _USUAL_PITCH
    fitting = float(np.clip((_USUAL_PITCH / max(pitch, 1)) ** 0.6, 0.75, 1.35))
    stale = abs(fitting - 1) > 0.1
    return [
        read_line(recogniser, pixels, framing, stretch * fitting) if number or stale else first
        for number, (framing, stretch) in enumerate(zip(framings, STRETCHES, strict=True))
    ]
