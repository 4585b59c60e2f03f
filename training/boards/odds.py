"""Fit the odds of pins and colours: `python -m companion.training.boards.odds BOARDS OUT.json`."""

from pathlib import Path

import click
import msgspec
import numpy as np
from companion.training.boards.examples import Example, load
from companion.training.options import FOLDER
from scipy.optimize import minimize
from scipy.special import expit

from companion.errors import BadInput
from companion.readers.board.odds import Network
from companion.vision.arrays import Floats

UNITS, FITS = 6, 4  # hidden units of one fit; the fits start differently, and their logits are averaged
SHRINKAGE = 0.35  # of the weights' squares, for measures with a spread of 1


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
@click.argument("boards", type=FOLDER)
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(boards: Path, out: Path) -> None:
    """Write to OUT the weights that fit the examples in BOARDS."""
    try:
        halves = [load(boards, held_out=held) for held in (False, True)]
    except BadInput as error:
        raise click.UsageError(str(error)) from None
    networks = {}
    for kind in ("pin", "colour"):
        taught, checked = ([each for board, _ in half for each in getattr(board, kind)] for half in halves)
        networks[kind] = fit(taught)
        click.echo(f"{kind}: {calibration(networks[kind], checked)}")
    out.write_bytes(msgspec.json.encode(networks) + b"\n")


if __name__ == "__main__":
    main()
