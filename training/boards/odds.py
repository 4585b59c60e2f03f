"""Fit the board's odds: `python -m companion.training.boards.odds CLUES OUT.json`.

The reader reads boards in the tuned styles, and each pin, border and coast of theirs is an example.
"""

from pathlib import Path
from random import Random

import click
import cv2
import msgspec
import numpy as np
from companion.training.boards.called import Evening
from companion.training.boards.case import PHOTO, Case
from scipy.optimize import minimize
from scipy.special import expit

from companion.errors import BadInput
from companion.readers.board.clues import Clues
from companion.readers.board.odds import Network
from companion.readers.board.reader import FlatBoard, flat_board, pinned
from companion.readers.board.surveying import open_borders, open_coasts
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats
from companion.vision.geometry import project
from companion.vision.photos.decoding import decode, to_jpeg
from companion.vision.text.ocr import Ocr

WORSE = 0.4  # of the photos are blurred, since a board in an unseen style is read worse than these
UNITS, FITS = 6, 4  # hidden units of one fit; the fits start differently, and their logits are averaged
SHRINKAGE = 0.35  # of the weights' squares, for measures with a spread of 1
HELD_OUT = 5  # one board in so many checks the fit

Example = tuple[dict[str, float], bool]
Examples = dict[str, list[Example]]


def examples(seed: int, fonts: Path | None, ocr: Ocr) -> Examples:
    """A border or a coast is learned only from pins that are right, or that have no territory."""
    called, rng = Evening(seed, fonts=fonts).called(seed), Random(seed)
    jpeg, truth = called.case.jpeg, called.case.truth
    if rng.random() < WORSE:
        jpeg = to_jpeg(cv2.GaussianBlur(decode(jpeg, side=max(PHOTO)).pixels, (0, 0), rng.uniform(0.6, 1.4)))
    try:
        flat = flat_board(decode(jpeg), ocr, list(called.corners.astype(np.float32)), tuple)
    except BadInput:
        return {}
    clues, pins = pinned(flat)
    right = {park for park in PARKS if _is_its_own(called.case, flat, clues, park)}
    fair = right | (PARKS.keys() - clues.shown.keys())
    found = {
        "pin": [(pins[park], park in right) for park in PARKS],
        "border": [(clue, at in truth.borders) for at, clue in open_borders(clues).items() if {*at} <= fair],
        "coast": [(clue, at in truth.coasts) for at, clue in open_coasts(clues).items() if at[0] in fair],
    }
    return {
        kind: [({name: round(float(value), 3) for name, value in clue.items()}, true) for clue, true in each]
        for kind, each in found.items()
    }


def _is_its_own(case: Case, flat: FlatBoard, clues: Clues, park: str) -> bool:
    """Whether its pin, or else most of the ground that it was given, lies in the park's true territory."""
    ground, regions = clues.ground, case.truth.regions
    to_board = np.linalg.inv(flat.from_photo @ case.to_photo)

    def share(spots: Floats) -> float:
        x, y = (
            project(spots / ground.scale, to_board)
            .round()
            .astype(int)
            .clip(0, np.array(regions.shape[::-1]) - 1)
            .T
        )
        return float(np.mean(regions[y, x] == list(PARKS).index(park)))

    if park not in clues.shown:
        return ground.shows(ground.spots[park]) and share(ground.spots[park][None]) > 0
    return share(ground.spots[park][None]) > 0 or share(np.column_stack(clues.shown[park][::-1])) > 0.7


def fit(taught: list[Example]) -> Network:
    names = list(taught[0][0])
    raw, true = np.array([[clue[n] for n in names] for clue, _ in taught]), np.array([t for _, t in taught])
    mean, spread = raw.mean(axis=0), raw.std(axis=0) + 1e-3
    measures = np.column_stack([(raw - mean) / spread, np.ones(len(raw))])
    size = measures.shape[1] * UNITS

    def loss(weights: Floats) -> tuple[float, Floats]:
        units = np.tanh(measures @ weights[:size].reshape(-1, UNITS))
        logits = units @ weights[size:-1] + weights[-1]
        pull = expit(logits) - true
        inner = measures.T @ (np.outer(pull, weights[size:-1]) * (1 - units**2))
        slope = np.concatenate([inner.ravel(), pull @ units, [pull.sum()]])
        surprise = np.logaddexp(0, np.where(true, -logits, logits)).sum()
        return float(surprise + SHRINKAGE * weights @ weights), slope + 2 * SHRINKAGE * weights

    starts = np.random.default_rng(0).normal(0, 0.3, (FITS, size + UNITS + 1))
    fits = np.array(
        [minimize(loss, x, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x for x in starts]
    )
    *hidden, biases = np.hstack([each[:size].reshape(-1, UNITS) for each in fits])
    weights = np.array(hidden) / spread[:, None]
    return Network(
        dict(zip(names, weights.round(4).tolist(), strict=True)),
        (biases - mean @ weights).round(4).tolist(),
        (fits[:, size:-1].ravel() / FITS).round(4).tolist(),
        round(float(fits[:, -1].mean()), 4),
    )


def calibration(network: Network, checked: list[Example]) -> str:
    chances, true = (
        np.array(network.chances([clue for clue, _ in checked])),
        np.array([t for _, t in checked]),
    )
    bands = np.digitize(chances, [0.005, 0.05, 0.5, 0.95, 0.995])
    return "; ".join(
        f"{true[band].sum()} of {band.sum()} true, {chances[band].sum():.0f} expected"
        for band in (bands == number for number in np.unique(bands))
    )


@click.command()
@click.argument("clues", type=click.Path(file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(HELD_OUT), default=200, show_default=True, help="Boards.")
@click.option("--fonts", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(clues: Path, out: Path, count: int, fonts: Path | None) -> None:
    """Keep each board's examples in CLUES, unless they are there, and write the weights to OUT."""
    ocr, boards = Ocr(), []
    clues.mkdir(parents=True, exist_ok=True)
    with click.progressbar(range(count), label="Boards") as seeds:
        for seed in seeds:
            if not (path := clues / f"{seed}.json").exists():
                path.write_bytes(msgspec.json.encode(examples(seed, fonts, ocr)))
            boards.append(msgspec.json.decode(path.read_bytes(), type=Examples))
    networks = {}
    for kind in ("pin", "border", "coast"):
        taught, checked = (
            [
                each
                for at, board in enumerate(boards)
                if (at % HELD_OUT == 0) == held
                for each in board.get(kind, ())
            ]
            for held in (False, True)
        )
        networks[kind] = fit(taught)
        click.echo(f"{kind}: {calibration(networks[kind], checked)}")
    out.write_bytes(msgspec.json.encode(networks) + b"\n")


if __name__ == "__main__":
    main()
