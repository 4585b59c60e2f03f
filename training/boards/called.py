"""A hand laid out on the strip of a board that nobody has seen, as a phone or a propped tablet sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from companion.dataset import camera
from companion.dataset.cards import COLOURS
from companion.dataset.design import SAMPLE
from companion.dataset.exposure import Exposure, expose
from companion.dataset.furniture import Place
from companion.dataset.lettering import FONTS
from companion.training.boards.case import Case, draw_board, photograph
from companion.training.boards.land import SIZE, STRIP, Truth
from companion.training.holders import props
from companion.training.holders.designs import DESIGNS, vary
from companion.training.holders.journeys import SLIPS, Journey, Map, Territory, near_miss, win

from companion.ten_days.cards import DAYS, PARKS
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import project
from companion.vision.photos.decoding import to_jpeg

FIRST_SLOT, PITCH = 71, 108.5  # units of the board, as `art.furnish` prints them
CLOSE = 0.15  # the share of photos that leave out the north of the map


@dataclass(frozen=True, eq=False)
class Called:
    case: Case
    cards: Journey
    verdict: str
    corners: Floats
    """Each card's, in pixels of the photo."""


class Evening:
    """One board, as wide as ten of its cards need, and the deck that goes with it."""

    def __init__(
        self, seed: int, held_out: bool = False, fonts: Path | None = None, scenery: Sequence[Path] = ()
    ) -> None:
        self._seed = f"evening {seed} {held_out}"
        random = Random(self._seed)
        self._board, self.truth, self.style = draw_board(random, held_out, fonts, scenery)
        faces = sorted(path for path in (fonts or FONTS).rglob("*") if path.suffix in (".ttf", ".woff"))
        design = vary((SAMPLE, *DESIGNS)[seed % (len(DESIGNS) + 1)], random, faces, None, wordless=False)
        words = list(COLOURS)
        self._design = replace(design, colours=tuple((p, words[c]) for p, c in self.truth.colours.items()))
        self._unit = (design.size[0] + 3) / PITCH
        self._width, self._depth = (side * self._unit for side in SIZE)
        top = self._depth / 2 - (STRIP + 10) * self._unit
        self._slots = [
            Place((FIRST_SLOT + PITCH * day) * self._unit - self._width / 2, top - design.size[1] / 2)
            for day in range(DAYS)
        ]

    def hand(self, number: int) -> tuple[Journey, str]:
        """Even numbers are wins on this board, and odd ones near misses."""
        random, on = Random(f"{self._seed} hand {number}"), _as_map(self.truth)
        if number % 2:
            return near_miss(random, random.choice(list(SLIPS)), on)[0], "broken"
        return win(random, on=on), "complete"

    def called(self, number: int) -> Called:
        (cards, verdict), random = self.hand(number), Random(f"{self._seed} photo {number}")
        sheets, corners = props.lay(cards, self._slots, self._design, random)
        board = Place().flat(self._width, self._depth)
        if random.random() < CLOSE:
            board[:2, 1] -= 0.4 * self._depth
        subject = np.vstack([board, *corners])
        pixels, to_photo = photograph(self._board, random, [], sheets, self._width, subject)
        flat = (np.array(corners)[..., :2] * (1, -1) / (self._width, self._depth) + 0.5) * self._board.size
        case = Case(to_jpeg(pixels, 88), self.truth, self.style, to_photo)
        return Called(case, cards, verdict, project(flat, to_photo))

    def frame(self, view: camera.View, cards: Sequence[str] = ()) -> Pixels:
        """What a tablet sees that was aimed at the board."""
        random, noise = Random(self._seed), np.random.default_rng(0)
        strip = Place(0, self._slots[0].y).flat(self._width, self._design.size[1] + 26)
        board = camera.Sheet(Place().flat(self._width, self._depth), lambda _: self._board)
        table = props.table([], random, noise)
        laid = props.lay(tuple(cards), self._slots[: len(cards)], self._design, random)[0]
        pixels = camera.render(
            camera.aim(view, np.vstack([board.corners, strip])), view.size, table, [board, *laid]
        )
        return expose(pixels, Exposure(blur=0.7, noise=3), noise)


def _as_map(truth: Truth) -> Map:
    return {
        park: Territory(
            str(truth.colours[park]),
            frozenset(ocean for other, ocean in truth.coasts if other == park),
            frozenset(a if b == park else b for a, b in truth.borders if park in (a, b)),
        )
        for park in PARKS
    }
