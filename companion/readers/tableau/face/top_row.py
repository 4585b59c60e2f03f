"""The hazard, the stars and the skulls, which stand in a row along a face's top."""

from dataclasses import dataclass, replace

import numpy as np

from companion.death_valley import Hazard
from companion.readers.tableau.face.lines import TOP_ROW, read_line
from companion.readers.tableau.face.network import Look
from companion.readers.tableau.face.spellings import likeliest, pooled, spellings
from companion.vision.arrays import Pixels
from companion.vision.geometry import within
from companion.vision.text.prints import Print
from companion.vision.text.recogniser import Recogniser

SURE_HAZARD, SURE_MARKS = 0.9, 0.85  # chances, as the mean of several readings
PLAIN = 0.98  # two framings that agree so well need no more
# Shifts of the row, in fractions of the card, each with its stretch.
_FRAMINGS = (((0, 0), 1.15), ((0.006, 0.015), 1.3), ((-0.006, -0.015), 1.05), ((0, -0.03), 1.22))

# In fractions of the row. The printed icons are 0.13 apart, and the first is 0.17 from the hazard's.
_NEAREST, _FURTHEST = 0.06, 0.215
_APART = 0.003  # how much less likely an icon is taken to be, if no other stands that far before it


@dataclass(frozen=True)
class TopRow:
    hazard: Hazard
    hazard_sure: bool
    stars: int
    skulls: int
    marks_sure: bool
    tabbed: bool
    """Whether it more likely has one hazard's icon than not."""


def read_top_row(recogniser: Recogniser, pixels: Pixels, look: Look) -> TopRow:
    readings: list[tuple[str, float]] = []
    for count, (shift, stretch) in enumerate(_FRAMINGS, 1):
        seen = read_line(recogniser, pixels, within(look.corners, TOP_ROW + shift), stretch)
        readings += spellings(_in_a_row(seen)).items()
        if count > 1 and likeliest(readings)[1] >= PLAIN:
            break
    rows = pooled(readings)
    (stars, skulls), chance = likeliest(
        [((row.count("[star]"), row.count("[skull]")), chance) for row, chance in rows.items()]
    )
    icons = pooled(
        [(tuple(each for each in Hazard if f"[{each}]" in row), chance) for row, chance in rows.items()]
    )
    # The recogniser goes by the icon's shape, and the face model by the card's colours too.
    hazard, agreed = likeliest([(each, look.hazards[each] + icons.get((each,), 0)) for each in Hazard])
    tabbed = sum(share for found, share in icons.items() if len(found) == 1) > 0.5
    return TopRow(hazard, agreed >= SURE_HAZARD and tabbed, stars, skulls, chance >= SURE_MARKS, tabbed)


def _in_a_row(seen: Print) -> Print:
    """A star or a skull far from the rest is likelier a part of the art."""
    icons = np.array([each.startswith("[") for each in seen.characters])
    steps = seen.probabilities * (icons | np.equal(seen.characters, ""))
    nearest, furthest = round(_NEAREST * len(steps)), round(_FURTHEST * len(steps))
    for at, step in enumerate(steps):
        if at >= furthest:
            step[icons] *= np.clip(steps[at - furthest : at - nearest, icons].sum(), _APART, 1)
        step /= step.sum()
    return replace(seen, probabilities=steps)
