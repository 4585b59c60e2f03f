"""Train the pointer on the shipped segmenter: `python -m companion.training.pointer MATERIAL... OUT`."""

from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.learning.command import training_command
from companion.training.learning.networks import SmallNetwork, UNet
from companion.training.options import FOLDER
from companion.training.segmenter.sheet import Supplies
from companion.training.segmenter.tiles import Tile, photographed, tile
from torch import Tensor
from torch.nn import functional

from companion.readers.board.pointer import CHANNELS, WINDOWS, as_input, cells
from companion.readers.board.segmenter import segment
from companion.vision.arrays import Floats
from companion.vision.geometry import rectangle, within

TILES, HELD_OUT = 5000, 60
BATCHES = dict(zip(WINDOWS, (16, 4), strict=True))  # names, for each size of window
LARGE, FAR = (
    0.12,
    45,
)  # the share of batches in the larger windows, and pixels from their names to their seats
PART = 0.15  # of the names are outlined by one line or word only
SEAT, SEAT_GAIN = 2.5, 0.25  # pixels round the very place, and what hitting that counts beside its territory


class Pointing(SmallNetwork):
    name, measure = "pointer", "names put in another territory"
    network = partial(UNet, CHANNELS, 1, 32)
    channels, example, free_axes = CHANNELS, (WINDOWS[0],) * 2, (2, 3)

    def __init__(self, material: tuple[Path, ...]) -> None:
        supplies = Supplies(list(material), Random("supplies"))

        def seen(number: int) -> Tile:
            drawn = tile(rng := Random(f"pointer {number}"), supplies)
            return replace(
                drawn, picture=drawn.picture[:0].copy(), layers=segment(photographed(rng, drawn.picture))
            )

        self._tile = lru_cache(None)(seen)

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, Floats]:
        side, examples = WINDOWS[rng.random() < LARGE], list[tuple[Floats, Floats]]()
        while len(examples) < BATCHES[side]:
            whole = self._tile(rng.randrange(TILES, TILES + HELD_OUT) if held_out else rng.randrange(TILES))
            for label in rng.sample(whole.labels, min(len(whole.labels), 1 if side == WINDOWS[0] else 8)):
                if side == WINDOWS[0] or np.abs(label.outline.mean(axis=0) - label.seat).max() > FAR:
                    examples.append(_example(rng, whole, label.outline, label.seat, label.region, side))
        windows, wanted = zip(*examples[: BATCHES[side]], strict=True)
        return np.stack(windows), np.stack(wanted)

    def loss(self, output: Tensor, wanted: Floats) -> tuple[Tensor, float]:
        chances = functional.pad(output.float().cpu().flatten(1), (0, 1)).log_softmax(1)
        nats = -(chances[:, None] + (torch.from_numpy(wanted) + 1e-20).log()).logsumexp(2)
        right = wanted[np.arange(len(wanted)), 0, chances.argmax(1).numpy()]
        return (nats @ torch.tensor([1, SEAT_GAIN])).mean(), float(1 - right.mean())


def _example(
    rng: Random, whole: Tile, outline: Floats, seat: Floats, region: int, side: int
) -> tuple[Floats, Floats]:
    """The input, and how right each output is, by territory and by the very place. "Farther off" is last."""
    layers, regions = whole.layers, whole.regions
    part = rng.choice([(0, 0, 1, 0.5), (0, 0.5, 1, 1), (0, 0, 0.6, 1), (0.4, 0, 1, 1)])
    outline = within(outline, rectangle(*part)) if rng.random() < PART else outline
    axes = (outline[[1, 3]] - outline[0]) / np.linalg.norm(outline[[1, 3]] - outline[0], axis=1)[:, None]
    margins = np.array([[rng.uniform(-0.5, 4.5) for _ in "xy"] for _ in range(2)]) * [[-1], [1]]
    outline = outline + rectangle(*margins.ravel()) @ axes
    for axis in (0, 1):
        if rng.random() < 0.5:
            layers, regions = np.flip(layers, 1 - axis), np.flip(regions, 1 - axis)
            outline, seat = (np.where(np.arange(2) == axis, len(layers) - e, e) for e in (outline, seat))
    spots = cells(outline, side)
    x, y = spots.clip(0, len(regions) - 1).T
    own = (regions[y, x] == region) & (x == spots[:, 0]) & (y == spots[:, 1])
    near = own * np.exp(-((spots - seat) ** 2).sum(axis=1) / (2 * SEAT**2))
    beyond = near.max() < 0.3
    return as_input(layers, outline, side), np.stack(
        [np.append(each, beyond) for each in (own, near)]
    ).astype(np.float32)


if __name__ == "__main__":
    material = click.Argument(["material"], type=FOLDER, nargs=-1, required=True)
    training_command(Pointing, material, steps=30000)()
