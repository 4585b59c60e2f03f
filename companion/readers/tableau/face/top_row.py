"""The hazard, the stars and the skulls, which stand in a row along a face's top."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import softmax

from companion.death_valley import Hazard
from companion.readers.tableau.face.network import HAZARDS, Look
from companion.readers.tableau.face.spellings import likeliest, pooled, spellings
from companion.vision.arrays import Pixels
from companion.vision.geometry import rectangle, straighten, within
from companion.vision.runtime import MODELS, Model
from companion.vision.text.prints import Print
from companion.vision.text.recogniser import evened

WIDTH, HEIGHT = 208, 40
TOP_ROW = rectangle(-0.02, -0.01, 1.02, 0.27)  # of a card
ICONS = ["", *(f"[{icon}]" for icon in (*HAZARDS, "star", "skull", "cover"))]
"""What the model gives the chances of, at each of its CTC steps. A cover is what could hide an icon."""
SURE_HAZARD, SURE_MARKS = 0.9, 0.85  # chances, as the mean of the framings
_FRAMINGS = ((0, 0), (0.012, 0.012), (-0.012, -0.012))  # shifts of the row, in fractions of the card


@dataclass(frozen=True)
class TopRow:
    hazard: Hazard
    hazard_sure: bool
    stars: int
    skulls: int
    marks_sure: bool
    tabbed: bool
    """Whether it more likely has one hazard's icon than not."""


class TopRowNetwork:
    """Its model card is models/death-valley.md."""

    def __init__(self, model: Path = MODELS / "top-row.onnx") -> None:
        self._model = Model(model)

    def read(self, pixels: Pixels, look: Look) -> TopRow:
        strips = [
            evened(straighten(pixels, within(look.corners, TOP_ROW + shift), WIDTH, HEIGHT))
            for shift in _FRAMINGS
        ]
        chances = softmax(self._model(np.ascontiguousarray(np.stack(strips).transpose(0, 3, 1, 2))), axis=2)
        rows = pooled([pair for steps in chances for pair in spellings(Print.of(ICONS, steps)).items()])
        counts = {row: (row.count("[star]"), row.count("[skull]")) for row in rows}
        (stars, skulls), _ = likeliest([(counts[row], chance) for row, chance in rows.items()])
        chance = sum(rows[row] for row in rows if counts[row] == (stars, skulls) and "[cover]" not in row)
        icons = pooled(
            [(tuple(each for each in Hazard if f"[{each}]" in row), chance) for row, chance in rows.items()]
        )
        # This model goes by the icon, and the face model by the card's colours too.
        hazard, agreed = likeliest([(each, look.hazards[each] + icons.get((each,), 0)) for each in Hazard])
        tabbed = sum(share for found, share in icons.items() if len(found) == 1) > 0.5
        return TopRow(hazard, agreed >= SURE_HAZARD and tabbed, stars, skulls, chance >= SURE_MARKS, tabbed)
