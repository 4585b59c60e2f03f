"""A box after long use, and a long file of journeys."""

import random
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from companion.dataset.cards import face
from companion.dataset.sample import JOURNEYS, MAP
from companion.dataset.valley import TABLEAUX

from companion.app.board.map_files import import_map
from companion.app.death_valley.scoring import judge
from companion.app.death_valley.typed import typed_side
from companion.app.journal import scores, wins
from companion.app.teaching import lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.app.ten_days.checking import check_typed
from companion.box import Box, open_box
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet
from companion.box.journal import results
from companion.box.journal.results import Seat
from companion.box.table import games
from companion.box.teaching import examples
from companion.box.teaching.examples import Example
from companion.ten_days import CARDS, DAYS
from companion.vision.photos.decoding import to_jpeg

PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
CARDS_A_PHOTO = 12
PHOTO_SHAPE = (1512, 2016, 3)  # of a 12-megapixel photo, as a lesson keeps it
GRAIN = 10  # levels of noise, which make each picture its own, and as large a file as a camera's


def fill(box: Box, played: int, pictures: int) -> None:
    with box.transaction():
        import_map(MAP, box)
        _play(box, played)
        _teach(box, pictures)


def write_journeys(path: Path, count: int) -> None:
    """Nearly all different: the sample's win, with two to ten of its days drawn at random."""
    luck, lines = random.Random(0), []
    for _ in range(count):
        days = list(JOURNEYS["win"])
        for day in luck.sample(range(DAYS), luck.randint(2, DAYS)):
            days[day] = luck.choice(CARDS)
        lines.append(", ".join(days))
    path.write_text("\n".join(lines), encoding="utf-8")


def _play(box: Box, count: int) -> None:
    win = check_typed(", ".join(JOURNEYS["win"]), box.board())
    deck = valley_cards.deck(open_box(sample=True))
    rows = TABLEAUX["two-players"]
    sheet = Sheet(tuple(typed_side(", ".join(upper), ", ".join(lower), 0, deck) for upper, lower in rows))
    result = judge(sheet, deck)
    played = [wins.played(win, _seats(name)) for name in PLAYERS]
    played += [scores.played(sheet, result, deck, PLAYERS[first : first + 2]) for first in range(5)]
    for each in islice(cycle(played), count):
        games.end(box, game := games.begin(box, each.title))
        results.put(box, game, None, each)


def _seats(winner: str) -> tuple[Seat, ...]:
    return (Seat(winner), *(Seat(name, won=False) for name in PLAYERS[:4] if name != winner))


def _teach(box: Box, pictures: int) -> None:
    luck = np.random.default_rng(0)
    faces = {name: np.asarray(face(name, 256)) for name in CARDS[:pictures]}
    names = list(islice(cycle(faces), pictures))
    photo = luck.integers(100, 100 + 2 * GRAIN, PHOTO_SHAPE, np.uint8)
    for first in range(0, pictures, CARDS_A_PHOTO):
        cards = []
        for name in names[first : first + CARDS_A_PHOTO]:
            grainy = faces[name] + luck.integers(-GRAIN, GRAIN, faces[name].shape)
            cards.append((Example(name), to_jpeg(grainy.clip(0, 255).astype(np.uint8), 90)))
        examples.confirm(box, lessons.keep(box, TEN_DAYS, str(first), photo, cards, test=False))
