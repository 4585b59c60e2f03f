"""Our own small recogniser, which reads many lines in one run. Its model card is models/README.md."""

import string
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import sides, straighten
from companion.vision.runtime import MODELS, Model, in_parallel
from companion.vision.text.prints import Print

ALPHABET = ["", *string.ascii_lowercase, *string.digits, " "]
SIGNS = tuple("+-.,':()/&=×")
ICONS = ("sun", "mountain", "drop", "paw", "star", "skull", "other")
CHARACTERS = len(ALPHABET) + len(SIGNS) + len(ICONS)
"""The model gives the chances of all three, in that order. In a title, signs and icons count as nothing."""
HEIGHT, STEP = 24, 2  # pixels of a strip: its height, and from one output to the next
ABOVE, BELOW, BESIDE = 0.38, 0.47, 0.6  # a strip's margins around the capitals, in their heights
SQUEEZE = 0.9
WIDEST, GAP = 640, 8  # pixels: of one strip, and between two in a run
RUN = 800  # pixels of strips that go through the model together


class Way(IntEnum):
    """How the print in a strip stands."""

    UPRIGHT = 0
    UPSIDE_DOWN = 1
    MIRRORED = 2
    NO_PRINT = 3


class Recogniser:
    def __init__(self, model: Path = MODELS / "recogniser.onnx") -> None:
        self._model = Model(model)

    def read(self, pixels: Pixels, lines: Sequence[Quad]) -> list[tuple[Print, Floats]]:
        """Each strip as it reads along its first edge, and the chance of each `Way` that it may stand."""
        runs: list[list[Quad]] = []
        room = 0
        for line in lines:
            if room <= 0:
                runs.append([])
                room = RUN
            runs[-1].append(line)
            room -= _width(line)
        return [each for run in in_parallel(lambda run: self._run(pixels, run), runs) for each in run]

    def characters(self, pixels: Pixels, strip: Quad, stretch: float) -> Floats:
        """(steps, CHARACTERS) chances along an upright strip. With a `stretch` of 1 it keeps its shape."""
        picture = evened(straighten(pixels, strip, _width(strip, stretch), HEIGHT))
        return _softmax(self._model(picture.transpose(2, 0, 1)[None])[0, :, :CHARACTERS])

    def _run(self, pixels: Pixels, lines: list[Quad]) -> list[tuple[Print, Floats]]:
        starts = np.cumsum([0, *(_width(line) + GAP for line in lines)])
        sheet = np.zeros((1, 3, HEIGHT, starts[-1]), np.float32)
        for line, start, end in zip(lines, starts, starts[1:] - GAP, strict=False):
            strip = straighten(pixels, line, int(end - start), HEIGHT)
            sheet[0, :, :, start:end] = evened(strip).transpose(2, 0, 1)
        output = self._model(sheet)[0]
        letters, marks = np.hsplit(_softmax(output[:, :CHARACTERS]), [len(ALPHABET)])
        letters[:, 0] += marks.sum(axis=1)
        ways = output[:, CHARACTERS:]
        return [
            (Print.of(ALPHABET, letters[start:end]), _softmax(ways[start:end].mean(axis=0)))
            for start, end in zip(starts // STEP, (starts[1:] - GAP) // STEP, strict=False)
        ]


def with_margins(lines: Floats) -> Floats:
    """From the outlines of capitals, (..., 4, 2), to those of their strips."""
    down, along = lines[..., 3:, :] - lines[..., :1, :], lines[..., 1:2, :] - lines[..., :1, :]
    beside = along * BESIDE * np.sqrt((down**2).sum(-1, keepdims=True) / (along**2).sum(-1, keepdims=True))
    return np.asarray(
        lines + down * [[-ABOVE], [-ABOVE], [BELOW], [BELOW]] + beside * [[-1], [1], [1], [-1]], np.float32
    )


def evened(strip: Pixels) -> Floats:
    """Free of brightness, cast and contrast. The 4 keeps a blank strip's noise small."""
    mean, spread = cv2.meanStdDev(strip)
    gain = 1 / (float(np.sqrt((spread * spread).mean())) + 4)
    return cv2.transform(strip.astype(np.float32), np.hstack([np.eye(3), -mean]) * gain)


def _width(line: Quad, stretch: float = SQUEEZE) -> int:
    length, height = sides(line)
    return 4 * min(max(5, round(HEIGHT * length / max(height, 1) * stretch / 4)), WIDEST // 4)


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
