"""How likely a pin or a colour is, given its clues. The model's card is models/board.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import msgspec
import numpy as np
from scipy.special import expit

from companion.vision.runtime import MODELS

WEIGHTS = MODELS / "board-odds.json"
Clue = Mapping[str, float]
"""Measures by name. Lengths and areas are logarithms."""


@dataclass(frozen=True)
class Network:
    """One hidden layer of tanh units."""

    hidden: dict[str, list[float]]
    """Each measure's weight in each unit."""
    biases: list[float]
    output: list[float]
    bias: float

    def chances(self, clues: Sequence[Clue]) -> list[float]:
        measures = np.reshape(
            [[clue[name] for name in self.hidden] for clue in clues], (-1, len(self.hidden))
        )
        units = np.tanh(measures @ list(self.hidden.values()) + self.biases)
        return list(expit(units @ self.output + self.bias).tolist())


@cache
def networks() -> dict[str, Network]:
    """For `pin` and `colour`."""
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, Network])
