"""Train the border model: `python -m companion.training.boards.borders BOARDS OUT`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain, starmap
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np
import torch
from companion.training.boards.examples import Examples, load
from companion.training.boards.land import SEA
from companion.training.learning.command import training_command
from companion.training.learning.networks import SmallNetwork, UNet
from companion.training.options import FOLDER
from torch import Tensor
from torch.nn import functional

from companion.readers.board.borders import CELLS, CHANNELS, PLAIN, SIDE, Look, as_input, cut_out, turned
from companion.readers.board.regions import contacts
from companion.vision.arrays import Floats

BATCH = 48
SHORT = 16  # pixels: a longer contact or gap, where the estimated map allows it, is easy
EASY = 0.1  # how often an easy look is drawn, beside a hard one
FADING = [0, 1, PLAIN, PLAIN + 1]  # the borders, leaders and likenesses, which some styles show faintly
WHERE, OWNERS = 0.1, 1.0  # what the place of the border counts, and the true territories, beside yes or no


class Bordering(SmallNetwork):
    name, measure = "borders", "borders missed or added"
    network = partial(UNet, CHANNELS, 3, 32)
    channels, example, free_axes = CHANNELS, (SIDE, SIDE), ()

    def __init__(self, boards: Path) -> None:
        halves = [load(boards, held_out=held) for held in (False, True)]
        self._looks = [[(file, *each) for board, file in half for each in board.border] for half in halves]
        self._shares = [[*accumulate(chain(*starmap(_shares, half)))] for half in halves]

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, tuple[Floats, Floats]]:
        drawn = rng.choices(self._looks[held_out], cum_weights=self._shares[held_out], k=BATCH)
        windows, truths = zip(*(_example(rng, file, look) for file, look, _ in drawn), strict=True)
        return np.stack(windows), (np.stack(truths), np.array([true for *_, true in drawn], np.float32))

    def loss(self, output: Tensor, wanted: tuple[Floats, Floats]) -> tuple[Tensor, float]:
        """Besides where they meet, the network draws both territories, so that every pixel teaches it."""
        output, (owners, true) = output.float().cpu(), map(torch.from_numpy, wanted)
        owners, places = owners.permute(0, 3, 1, 2), output[:, 0].flatten(1)
        logits = places.logsumexp(1) - math.log(CELLS)
        meeting = functional.max_pool2d(owners, 3, 1, 1).prod(1).flatten(1) * true[:, None]
        shares = meeting / meeting.sum(1, keepdim=True).clamp(1e-3)
        loss = (
            functional.binary_cross_entropy_with_logits(logits, true)
            + WHERE * functional.kl_div(places.log_softmax(1), shares, reduction="batchmean")
            + OWNERS * functional.binary_cross_entropy_with_logits(output[:, 1:], owners)
        )
        return loss, float(((logits > 0) != true).float().mean())


def _shares(board: Examples, file: Path) -> Iterator[float]:
    """How often each look is drawn. That must not depend on the truth, or the chances would be off."""
    lengths = contacts(np.load(file, "r")[PLAIN])
    for look, _ in board.border:
        contact = lengths.get((min(look.parks), max(look.parks)), 0)
        apart = look.steps > 1 and look.gap > SHORT
        yield EASY if apart or (look.steps < 3 and contact > SHORT) else 1


def _example(rng: Random, file: Path, look: Look) -> tuple[Floats, Floats]:
    """From either park's side, mirrored or not, a little off, wider and fainter. The truth is half size."""
    planes = np.load(file, "r")
    if look.parks[1] <= SEA and rng.random() < 0.5:
        look = replace(look, parks=look.parks[::-1], inks=look.inks[::-1], heading=look.heading + 180)
    x, y = (at + rng.gauss(0, 1.5) for at in look.middle)
    look = replace(look, middle=(x, y), heading=look.heading + rng.gauss(0, 15))
    look = replace(look, gap=look.gap + rng.expovariate(1 / 3))
    (owners,), way = cut_out(planes[-1:], look), rng.choice((1, -1))
    truth = turned([(owners == min(park, SEA + 1)) * np.uint8(255) for park in look.parks], look)
    window = as_input(planes, look)[::way]
    window[..., FADING] *= np.array([rng.uniform(0.7, 1.1) for _ in FADING], np.float32)
    return window, cv2.resize(truth, (SIDE // 2,) * 2)[::way]


if __name__ == "__main__":
    training_command(Bordering, click.Argument(["boards"], type=FOLDER), steps=70000, quantised=True)()
