"""Train the segmenter: `python -m companion.training.segmenter MATERIAL... OUT`."""

from functools import lru_cache, partial
from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.learning.command import training_command
from companion.training.learning.networks import SmallNetwork, UNet
from companion.training.options import FOLDER
from companion.training.segmenter.sheet import SIDE, Supplies
from companion.training.segmenter.tiles import Tile, photographed, tile
from torch import Tensor
from torch.nn import functional

from companion.readers.board.segmenter import STRIDE, Layer, as_input
from companion.vision.arrays import Floats, Pixels

TILES, HELD_OUT = 6000, 40  # a tile takes longer to draw than to learn from, so each is used many times
CROPS, CROP = 6, 192
# The rarer a layer, the more each of its pixels counts.
WEIGHTS = {Layer.BORDER: 3.0, Layer.COVERED: 0.7, Layer.LEADER: 4.0, Layer.PLACE: 8.0, Layer.NAME: 0.3}


class Segmenting(SmallNetwork):
    name, measure = "segmenter", "border pixels missed or added"
    network, example, free_axes = partial(UNet, 3, len(Layer), 48), (SIDE, SIDE), (2, 3)

    def __init__(self, material: tuple[Path, ...]) -> None:
        supplies = Supplies(list(material), Random("supplies"))
        self._tile = lru_cache(None)(lambda number: tile(Random(f"tile {number}"), supplies))

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, Floats]:
        numbers = rng.choices(range(TILES, TILES + HELD_OUT) if held_out else range(TILES), k=CROPS)
        pictures, layers = zip(*(_crop(rng, self._tile(number)) for number in numbers), strict=True)
        return as_input(np.stack(pictures)), np.stack(layers) / np.float32(255)

    def loss(self, output: Tensor, wanted: Floats) -> tuple[Tensor, float]:
        logits, truth = output.float().cpu(), torch.from_numpy(wanted).permute(0, 3, 1, 2)
        losses = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none").mean((0, 2, 3))
        border = truth[:, Layer.BORDER] > 0.5
        wrong = ((logits[:, Layer.BORDER] > 0) != border).sum() / (border.sum() + 1)
        return losses @ torch.tensor([WEIGHTS[layer] for layer in Layer]), float(wrong)


def _crop(rng: Random, whole: Tile) -> tuple[Pixels, Pixels]:
    """Mirrored or not."""
    top, left = (rng.randint(0, (SIDE - CROP) // STRIDE) for _ in "yx")
    picture = photographed(rng, whole.picture[STRIDE * top :, STRIDE * left :][:CROP, :CROP])
    layers, way = whole.layers[top:, left:][: CROP // STRIDE, : CROP // STRIDE], rng.choice((1, -1))
    return picture[:, ::way], layers[:, ::way]


if __name__ == "__main__":
    material = click.Argument(["material"], type=FOLDER, nargs=-1, required=True)
    training_command(Segmenting, material, steps=50000)()
