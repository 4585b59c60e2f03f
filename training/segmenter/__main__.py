"""Train the segmenter: `python -m companion.training.segmenter MATERIAL... OUT`."""

from functools import lru_cache
from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.learning.command import FOLDER, training_command
from companion.training.learning.networks import Residual, SmallNetwork, convolution
from companion.training.segmenter.tiles import SIDE, Supplies, tile
from torch import Tensor, nn
from torch.nn import functional

from companion.readers.board.segmenter import STRIDE, Layer, as_input
from companion.vision.arrays import Floats, Pixels

TILES, HELD_OUT = 2160, 40  # a tile takes longer to draw than to learn from, so each is used many times
CROPS, CROP = 6, 192
WEIGHTS = {Layer.BORDER: 2.0, Layer.COVERED: 1.0, Layer.LEADER: 4.0}  # the thinner, the more a pixel counts


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolution(3, 32, 6, 4), Residual(32))
        self.middle = nn.Sequential(convolution(32, 48, 3, 2), Residual(48))
        self.coarse = nn.Sequential(
            convolution(48, 64, 3, 2), Residual(64), Residual(64), convolution(64, 48, 1, 1, 0)
        )
        self.rising = nn.Sequential(Residual(48), Residual(48), convolution(48, 32, 1, 1, 0))
        self.head = nn.Sequential(
            Residual(32), Residual(32), nn.Conv2d(32, 4 * len(Layer), 1), nn.PixelShuffle(2)
        )

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        rising = self.rising(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        return self.head(fine + functional.interpolate(rising, scale_factor=2))


class Segmenting(SmallNetwork):
    name, measure = "segmenter", "border pixels missed or added"
    network, example, free_axes = Network, (SIDE, SIDE), (2, 3)

    def __init__(self, material: tuple[Path, ...]) -> None:
        supplies = Supplies(list(material), Random("supplies"))
        self._tile = lru_cache(None)(lambda number: tile(Random(f"tile {number}"), supplies))

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, Floats]:
        numbers = rng.choices(range(TILES, TILES + HELD_OUT) if held_out else range(TILES), k=CROPS)
        pictures, layers = zip(*(_crop(rng, *self._tile(number)) for number in numbers), strict=True)
        return as_input(np.stack(pictures)), np.stack(layers) / np.float32(255)

    def loss(self, output: Tensor, wanted: Floats) -> tuple[Tensor, float]:
        logits, truth = output.float().cpu(), torch.from_numpy(wanted).permute(0, 3, 1, 2)
        losses = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none").mean((0, 2, 3))
        border = truth[:, Layer.BORDER] > 0.5
        wrong = ((logits[:, Layer.BORDER] > 0) != border).sum() / (border.sum() + 1)
        return losses @ torch.tensor([WEIGHTS[layer] for layer in Layer]), float(wrong)


def _crop(rng: Random, picture: Pixels, layers: Pixels) -> tuple[Pixels, Pixels]:
    """Mirrored or not, and with its colours' channels in any order."""
    top, left = (rng.randint(0, (SIDE - CROP) // STRIDE) for _ in "yx")
    picture = picture[STRIDE * top :, STRIDE * left :][:CROP, :CROP, rng.sample(range(3), 3)]
    layers, way = layers[top:, left:][: CROP // STRIDE, : CROP // STRIDE], rng.choice((1, -1))
    return picture[:, ::way], layers[:, ::way]


if __name__ == "__main__":
    material = click.Argument(["material"], type=FOLDER, nargs=-1, required=True)
    training_command(Segmenting, material, steps=6000)()
