"""The sample edition's map as the truth, and a scripted photo of it."""

from itertools import combinations
from types import SimpleNamespace

import numpy as np
from companion.training.benchmark.owner import TrueMap

from companion.box import open_box
from companion.overlay.chart import drawn_chart
from companion.readers import board as reading
from companion.readers.board import SeenBoard, SeenPin, Survey, Territory
from companion.ten_days import OCEANS, PARKS

SHADES = {
    "green": (70, 150, 80),
    "red": (200, 60, 50),
    "yellow": (235, 200, 70),
    "blue": (70, 110, 200),
    "purple": (140, 80, 170),
}


def true_map():
    board = open_box(sample=True).board()
    return TrueMap(
        {park: board.colour(park) for park in PARKS},
        {pair for pair in combinations(sorted(PARKS), 2) if board.borders(*pair).holds},
        {(park, ocean) for park in PARKS for ocean in OCEANS if board.touches(park, ocean).holds},
    )


class ScriptedBoard:
    """Stands in for the board's reader. It sees the truth, until a test changes what it sees."""

    def __init__(self, monkeypatch, reader=None):
        self.truth = true_map()
        self.ground = (255, 0, 255)
        self.guessed = {"Zion"}
        self.colours = {park: (word, 1.0) for park, word in self.truth.colours.items()}
        self.words = list(SHADES)
        self.borders = dict.fromkeys(self.truth.borders, 1.0)
        self.coasts = dict.fromkeys(self.truth.coasts, 1.0)
        self.unseen = set()
        self.surveys = []
        monkeypatch.setattr(reading, "read_board", lambda photo, ocr, hand=(), strays=(): self.seen())
        monkeypatch.setattr(reading, "survey", self.survey)
        if reader:
            reader.cards = SimpleNamespace(ocr=None, find=lambda photo: (photo, []))

    def seen(self):
        places = {park: drawn_chart().middle(park) for park in PARKS}
        pins = {
            park: SeenPin((at.real, at.imag * 0.8), found := park not in self.guessed, float(found))
            for park, at in places.items()
        }
        return SeenBoard(np.full((700, 1000, 3), self.ground, np.uint8), pins, (), np.eye(3))

    def survey(self, picture, pins):
        self.surveys.append(pins)
        rings = {park: ((at, (at[0] + 9, at[1]), (at[0], at[1] + 9)),) for park, at in pins.items()}
        territories = {
            park: Territory(() if park in self.unseen else rings[park], self.words.index(word), sure)
            for park, (word, sure) in self.colours.items()
        }
        return Survey(territories, tuple(SHADES[word] for word in self.words), self.borders, self.coasts)
