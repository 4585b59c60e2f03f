"""Train the inspector: `python -m companion.training.inspector SCENES OUT`, on the finder's scenes."""

from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.inspector.examples import Examples
from companion.training.learning.command import training_command
from companion.training.learning.networks import Residual, SmallNetwork, convolution
from companion.training.options import FOLDER
from companion.training.scenes.files import SceneFolder
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.arrays import Floats
from companion.vision.inspector import OUTPUTS, SHIFT, SIDE, Output, as_input

SCENES, EXAMPLES_OF_EACH = 12, 4
# An outline counts as one whole card while its corrected corners are off by less than about this share of it.
TOLERANCE, SHARPNESS = 0.13, 0.03


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            convolution(3, 48, 6, 4),
            Residual(48),
            convolution(48, 96, 3, 2),
            Residual(96),
            convolution(96, 128, 3, 2),
            Residual(128),
            convolution(128, 48, 1, 1, 0),
            convolution(48, 256, SIDE // 16, 1, 0),
            Residual(256, 1, 0),
            nn.Conv2d(256, OUTPUTS, 1),
            nn.Flatten(),
        )

    def forward(self, pictures: Tensor) -> Tensor:
        return self.layers(pictures)


class Inspecting(SmallNetwork):
    name, measure = "inspector", "outlines misjudged"
    network, example, free_axes = Network, (SIDE, SIDE), (0,)

    def __init__(self, scenes: Path) -> None:
        self._scenes, self._examples = SceneFolder(scenes), Examples()

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, list[Floats]]:
        paths = self._scenes.draw(rng, SCENES, held_out=held_out)
        examples = [each for path in paths for each in self._examples.draw(rng, path, EXAMPLES_OF_EACH)]
        pictures, *wanted = (np.stack(each) for each in zip(*examples, strict=True))
        return as_input(pictures), wanted

    def loss(self, output: Tensor, wanted: list[Floats]) -> tuple[Tensor, float]:
        shifts, near, back, top = (torch.from_numpy(each) for each in wanted)
        output = output.float().cpu()
        moved = output[:, : Output.WHOLE].view(-1, 4, 2) * SHIFT
        error = ((moved - shifts).square().sum(2) + 1e-6).sqrt().mean(1)
        whole = near * torch.sigmoid((TOLERANCE - error.detach()) / SHARPNESS)
        cards = near.sum() + 1

        def entropy(at: Output, truth: Tensor) -> Tensor:
            return functional.binary_cross_entropy_with_logits(output[:, at], truth, reduction="none")

        corner_loss = (near * torch.log1p(error / 0.05)).sum() / cards
        top_loss = -(near * (top * output[:, Output.TOP :].log_softmax(1)).sum(1)).sum() / cards
        back_loss = (near * entropy(Output.BACK, back.float())).sum() / cards
        loss = 1.5 * corner_loss + entropy(Output.WHOLE, whole).mean() + 0.25 * top_loss + 0.3 * back_loss
        return loss, float(((output[:, Output.WHOLE] > 0) != (whole > 0.5)).float().mean())


if __name__ == "__main__":
    training_command(Inspecting, click.Argument(["scenes"], type=FOLDER), steps=20_000, quantised=True)()
