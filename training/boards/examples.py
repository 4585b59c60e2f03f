"""What the reader makes of a board, beside its truth: examples for the odds and for the border model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import msgspec
import numpy as np
from companion.dataset.exposure import Exposure, expose
from companion.training.boards.called import Evening
from companion.training.boards.case import PHOTO, Case
from companion.training.boards.land import SEA
from scipy.optimize import linear_sum_assignment

from companion.errors import BadInput
from companion.readers.board.borders import NUMBER, Look, planes_of
from companion.readers.board.clues import Clues
from companion.readers.board.colours import colour_clues
from companion.readers.board.fit import MAINLAND, MASS
from companion.readers.board.odds import Clue
from companion.readers.board.reader import FlatBoard, flat_board, pinned
from companion.readers.board.surveying import open_borders, open_coasts
from companion.ten_days.cards import COLOURS, PARKS
from companion.vision.arrays import Pixels
from companion.vision.geometry import project
from companion.vision.photos.decoding import decode, to_jpeg
from companion.vision.text.ocr import Ocr

WORSE = 0.25  # of the photos are blurred, since a board in an unseen style is read worse than these
GLARED = 0.4  # of the photos have more glare, on a park, and every other one of those in an inset
TAME = 3  # one board in so many has a tuned style as it is, and the rest a wild one
HELD_OUT = 10  # one board in so many checks a fit

Example = tuple[dict[str, float], bool]


@dataclass(frozen=True)
class Examples:
    pin: list[Example]
    colour: list[Example]
    border: list[tuple[Look, bool]]
    """Coasts too."""


def read(seed: int, fonts: Path, scenery: Sequence[Path], ocr: Ocr) -> tuple[Case, FlatBoard] | None:
    called, rng = Evening(seed, False, fonts, scenery if seed % TAME else ()).called(seed), Random(seed)
    case, blur, glare = called.case, rng.uniform(0.6, 1.4) if rng.random() < WORSE else 0.1, []
    if rng.random() < GLARED:
        park = rng.choice(rng.choice([[*PARKS], [park for park in PARKS if MASS[park] != MAINLAND]]))
        x, y = project(case.truth.seats[park], case.to_photo) + [rng.gauss(0, 100) for _ in "xy"]
        glare.append((x, y, rng.uniform(150, 450), rng.uniform(0.15, 0.5)))
    worse = Exposure(warmth=0, falloff=0, glare=tuple(glare), blur=blur, noise=0)
    jpeg = to_jpeg(expose(decode(case.jpeg, side=max(PHOTO)).pixels, worse, np.random.default_rng(seed)))
    try:
        return case, flat_board(decode(jpeg), ocr, list(called.corners.astype(np.float32)), tuple)
    except BadInput:
        return None


def save(case: Case, flat: FlatBoard, path: Path) -> None:
    """Beside the JSON go the border model's planes, and last of them the true owners, with all sea as one.

    A colour, a border or a coast is learned only from pins that are right, or that have no territory.
    """
    (clues, pins), truth = pinned(flat), case.truth
    ground = clues.ground
    to_ground = np.diag([ground.scale, ground.scale, 1]) @ flat.from_photo @ case.to_photo
    owners = np.where(truth.regions <= SEA, truth.regions + 1, 0)
    owners = cv2.warpPerspective(owners, to_ground, ground.shape[::-1], flags=cv2.INTER_NEAREST)
    right = {park for park in PARKS if _is_its_own(clues, park, owners == NUMBER[park] + 1)}
    fair = right | (PARKS.keys() - clues.shown.keys())
    examples = Examples(
        [(_plain(pins[park]), park in right) for park in PARKS],
        _colours(clues, {park: truth.colours[park] for park in clues.shown if park in right}),
        [(look, at in truth.borders) for at, look in open_borders(clues).items() if {*at} <= fair]
        + [(look, at in truth.coasts) for at, look in open_coasts(clues).items() if at[0] in fair],
    )
    np.save(path.with_suffix(".npy"), np.vstack([planes_of(ground, clues.owners), owners[None]]))
    path.write_bytes(msgspec.json.encode(examples))


def load(folder: Path, *, held_out: bool) -> list[tuple[Examples, Path]]:
    """Each with the file of its planes. Mapped all at once, they would be too many open files."""
    paths = [each for each in sorted(folder.glob("*.json")) if (int(each.stem) % HELD_OUT == 0) == held_out]
    if not paths:
        raise BadInput(f"{folder} holds too few boards. `python -m companion.training.boards` makes them.")
    return [
        (msgspec.json.decode(each.read_bytes(), type=Examples), each.with_suffix(".npy")) for each in paths
    ]


def _colours(clues: Clues, true: Mapping[str, int]) -> list[Example]:
    """Each true colour is taken for the ink that most of its parks were given."""
    counts = np.zeros((COLOURS, COLOURS))
    for park, colour in true.items():
        counts[colour, clues.shares.inks[park]] += 1
    inks, found = linear_sum_assignment(-counts)[1], colour_clues(clues.ground, clues.shown)
    return [(_plain(clue), bool(ink == inks[true[p]])) for p in true for ink, clue in enumerate(found[p])]


def _plain(clue: Clue) -> dict[str, float]:
    return {name: round(float(value), 3) for name, value in clue.items()}


def _is_its_own(clues: Clues, park: str, truly: Pixels) -> bool:
    """Whether its pin, or else most of the ground that it was given, lies in the park's true territory."""
    ground = clues.ground
    if park not in clues.shown:
        return ground.shows(ground.spots[park]) and bool(truly[ground.index(ground.spots[park])])
    return bool(truly[ground.index(ground.spots[park])] or truly[clues.shown[park]].mean() > 0.7)
