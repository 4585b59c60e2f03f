"""The deck: 63 parks and the four faces of the transport cards. A card is its name."""

import csv
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

DAYS = 10
COLOURS = 5
MOTORHOME, AIRPLANE, PACIFIC, ATLANTIC = TRANSPORTS = ("motorhome", "airplane", "pacific", "atlantic")
OCEANS = (PACIFIC, ATLANTIC)


@dataclass(frozen=True)
class Park:
    name: str
    state: str
    latitude: float
    longitude: float
    cards: int


@dataclass(frozen=True)
class Stock:
    """One printed card: its faces (two for a transport), and how many of it the box holds."""

    faces: tuple[str, ...]
    cards: int


def data_file(name: str) -> str:
    return (files("companion.ten_days") / "data" / name).read_text(encoding="utf-8")


RULEBOOK: Mapping[str, Any] = tomllib.loads(data_file("rulebook.toml"))
PARKS: Mapping[str, Park] = {
    name: Park(name, state, float(latitude), float(longitude), int(cards))
    for name, state, latitude, longitude, cards in csv.reader(data_file("parks.csv").splitlines()[1:])
}
CARDS = (*PARKS, *TRANSPORTS)
STOCK: Mapping[str, Stock] = {name: Stock((name,), park.cards) for name, park in PARKS.items()} | {
    face: Stock(tuple(card["ends"]), card["cards"])
    for card in RULEBOOK["transports"]
    for face in card["ends"]
}


def title(card: str) -> str:
    """The card as a player would write it: `Zion`, `Motorhome`, `Pacific boat`."""
    if card in OCEANS:
        return f"{card.title()} boat"
    return card.title() if card in TRANSPORTS else card
