"""What speaks for each of the five inks in each territory, for `odds` to weigh.

There are two witnesses. One is the territory's tone in the light that was fitted to the whole board, which
glare in a corner can bend until one ink passes for the next. The other is the tone at its pin as it was
photographed, beside each ink under the glare and shade that best explain the pins round it.
"""

from collections.abc import Mapping

import numpy as np

from companion.readers.board.ground import Ground
from companion.readers.board.odds import Clue
from companion.readers.board.palette import SAME, Palette, distances, tones, veiled
from companion.ten_days.cards import COLOURS
from companion.vision.arrays import Floats, Pixels

AT_THE_PIN = 150  # pixels of bare ground
REACH = 45  # pixels of the ground, over which glare is taken to be even
# Each light that is tried: the share of white in it, and its shift in brightness.
VEILS, SHIFTS = np.mgrid[0:0.5:0.07, -0.3:0.31:0.04].reshape(2, -1)
FAR_FETCHED = 0.5 * VEILS + 2 * np.abs(SHIFTS)


def colour_clues(ground: Ground, shown: Mapping[str, tuple[Pixels, Pixels]]) -> dict[str, list[Clue]]:
    """One for each ink. `shown` has the rows and columns of each territory's bare ground."""
    if not shown:
        return {}

    def at_the_pin(park: str) -> Floats:
        (rows, columns), (x, y) = shown[park], ground.spots[park]
        nearest = np.argsort(np.hypot(columns - x, rows - y))[:AT_THE_PIN]
        return np.asarray(np.median(tones(ground.pixels[None, rows[nearest], columns[nearest]])[0], axis=0))

    found = _measures(
        ground.palette,
        np.array([ground.misfit(*each) for each in shown.values()]),
        np.array([at_the_pin(park) for park in shown]),
        np.array([ground.spots[park] for park in shown]),
        np.array([len(rows) for rows, _ in shown.values()]),
    )
    return {
        park: [{name: values[row, ink] for name, values in found.items()} for ink in range(COLOURS)]
        for row, park in enumerate(shown)
    }


def _measures(
    palette: Palette, misfit: Floats, raw: Floats, spots: Floats, areas: Floats
) -> dict[str, Floats]:
    """Each is (territories, inks)."""
    lit = veiled(palette.inks, VEILS[:, None, None]) + SHIFTS[:, None, None] * (1, 0, 0)
    away = distances(raw, lit.reshape(-1, 3)).reshape(len(raw), -1, COLOURS)
    nearness = np.exp(-((distances(spots, spots) / REACH) ** 2) / 2)
    lights = (nearness @ np.log1p((away.min(axis=2) / SAME) ** 2) + FAR_FETCHED).argmin(axis=1)
    glared = away[np.arange(len(raw)), lights]
    shares = np.bincount(misfit.argmin(axis=1), minlength=COLOURS) / len(raw) * COLOURS
    found = {
        "misfit": np.log1p(misfit / SAME),
        "lead": _lead(misfit),
        "misfit under glare": np.log1p(glared / SAME),
        "lead under glare": _lead(glared),
        "share": shares,
        "least share": shares.min(),
        "next ink": np.log(np.sort(distances(palette.inks, palette.inks), axis=1)[:, 1] / SAME + 0.1),
        "spread": np.log(palette.spread / SAME + 0.05),
        "area": np.log1p(areas)[:, None],
    }
    return {name: np.broadcast_to(values, misfit.shape) for name, values in found.items()}


def _lead(away: Floats) -> Floats:
    """Of each ink over the nearest other, from -1 to 1."""
    others = np.where(np.eye(COLOURS, dtype=bool), np.inf, away[:, None]).min(axis=2)
    return np.asarray((others - away) / (others + away + 0.01))
