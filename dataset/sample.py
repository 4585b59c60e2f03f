"""The sample edition's files. Importing this loads no picture library."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_EDITION = Path(__file__).parent / "edition"

MAP = _EDITION / "map.csv"
"""The whole board, in the format of `companion map import`."""

_WIN = (
    "Wind Cave", "Grand Teton", "motorhome", "Yosemite", "Pinnacles",
    "pacific", "Channel Islands", "Joshua Tree", "airplane", "Congaree",
)  # fmt: skip

JOURNEYS = {"win": _WIN, "near-miss": (*_WIN[:9], "Arches")}
"""The ten cards in each of PHOTOS. The near miss flies to a park of another colour."""

PHOTOS = {name: _EDITION / f"{name}.jpg" for name in JOURNEYS}

OTHER_END = {"motorhome": "airplane", "airplane": "motorhome", "pacific": "atlantic", "atlantic": "pacific"}
"""What each transport becomes when its card is turned half round."""


@dataclass(frozen=True)
class ParkCard:
    """What is printed on a park's card."""

    name: str
    state: str
    colour: str
    light: str
    """A key of `scenery.LIGHTS`."""
    layers: tuple[str, ...]
    """Keys of `scenery.LAYERS`, from the horizon to the foreground."""


@cache
def park_cards() -> dict[str, ParkCard]:
    """All 63 parks, by name."""
    colours = {row["park"]: row["colour"] for row in _rows(MAP)}
    return {
        row["park"]: ParkCard(
            row["park"], row["state"], colours[row["park"]], row["light"], tuple(row["layers"].split())
        )
        for row in _rows(_EDITION / "deck.csv")
    }


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
