"""The board in parts, and how much of each is known."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.ten_days import rulebook
from companion.ten_days.board import Board
from companion.ten_days.cards import OCEANS, PARKS, data_file
from companion.ten_days.facts import Topic


@dataclass(frozen=True)
class Region:
    key: str
    name: str
    parks: tuple[str, ...]


REGIONS: Mapping[str, Region] = {
    key: Region(key, entry["name"], tuple(entry["parks"]))
    for key, entry in tomllib.loads(data_file("regions.toml")).items()
}


@dataclass(frozen=True)
class Coverage:
    """The parks whose colour is known, those with every border known, and those with both oceans known."""

    colours: frozenset[str]
    borders: frozenset[str]
    coasts: frozenset[str]
    undecided: frozenset[str]
    """The ends of the unclear drives that still need the table's call."""

    @classmethod
    def of(cls, board: Board) -> "Coverage":
        def every_border(park: str) -> bool:
            return all(board.borders(park, other).holds is not None for other in PARKS if other != park)

        return cls(
            frozenset(park for park in PARKS if board.colour(park)),
            frozenset(filter(every_border, PARKS)),
            frozenset(p for p in PARKS if all(board.touches(p, ocean).holds is not None for ocean in OCEANS)),
            frozenset(
                park
                for pair in rulebook.UNCLEAR_DRIVES
                if not board.via(*pair) and not board.fact(Topic.DRIVE, *pair)
                for park in pair
            ),
        )

    def settled(self, parks: Iterable[str] = PARKS) -> int:
        """How many of these parks can raise no question of their own."""
        return len((self.colours & self.borders & self.coasts).intersection(parks) - self.undecided)

    def unfinished(self, after: Region | None = None) -> list[Region]:
        """In the editor's order, going round from `after`, which comes last."""
        regions = list(REGIONS.values())
        start = regions.index(after) + 1 if after else 0
        return [r for r in (*regions[start:], *regions[:start]) if self.settled(r.parks) < len(r.parks)]
