"""Train the spotter: `python -m companion.training.spotter SCENES OUT`, on scenes of the view `print`."""

from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.learning.command import training_command
from companion.training.learning.networks import Residual, SmallNetwork, convolution
from companion.training.options import FOLDER
from companion.training.scenes.files import Scene, SceneFolder
from companion.training.spotter.views import SIDE, draw_view
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.arrays import Floats
from companion.vision.text.spotter import CHANNELS, Channel, as_input

BATCH = 8
GAINS = (1.5, 0.7, 0.7, 0.3, 0.3, 0.5)  # of the errors in the channels from HEIGHT to SLANT


class Network(nn.Module):  # type: ignore[misc]
    """Nearly all the work is at an eighth of the photo's size or less, which is what keeps it quick."""

    def __init__(self) -> None:
        super().__init__()
        self.to4 = convolution(3, 32, 6, 4)
        self.to8 = nn.Sequential(convolution(32, 48, 3, 2), Residual(48))
        self.to16 = nn.Sequential(convolution(48, 80, 3, 2), Residual(80))
        self.to32 = nn.Sequential(
            convolution(80, 96, 3, 2), Residual(96), Residual(96, 3, 2, 2), convolution(96, 80, 1, 1, 0)
        )
        self.at16, self.at8 = convolution(80, 48), convolution(48, 64)
        self.beside = convolution(32, 16, 1, 1, 0)
        self.at4 = nn.Sequential(convolution(16, 16), nn.Conv2d(16, 4, 1))
        self.geometry = nn.Conv2d(64, 4 * (CHANNELS - 4), 1)
        nn.init.constant_(self.at4[1].bias, -3)

    def forward(self, pictures: Tensor) -> Tensor:
        fourth = self.to4(pictures)
        eighth = self.to8(fourth)
        sixteenth = self.to16(eighth)
        sixteenth = self.at16(sixteenth + functional.interpolate(self.to32(sixteenth), scale_factor=2))
        eighth = self.at8(eighth + functional.interpolate(sixteenth, scale_factor=2))
        beside = self.beside(fourth)
        core = self.at4(functional.pixel_shuffle(eighth, 2) + beside)
        for each in (fourth, eighth, beside) if torch.is_grad_enabled() else ():
            # Shuffles hand their gradients back in the other memory layout, which is ten times as slow.
            each.register_hook(lambda gradient: gradient.contiguous(memory_format=torch.channels_last))
        return torch.cat([core, functional.pixel_shuffle(self.geometry(eighth), 2)], 1)


class Spotting(SmallNetwork):
    name, measure = "spotter", "overlap with the lines' cores"
    network, example, free_axes = Network, (SIDE, SIDE), (2, 3)

    def __init__(self, scenes: Path) -> None:
        self._scenes = SceneFolder(scenes)

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, list[Floats]]:
        views = [
            draw_view(rng, Scene.load(path)) for path in self._scenes.draw(rng, BATCH, held_out=held_out)
        ]
        images, *wanted = (np.stack(each) for each in zip(*views, strict=True))
        return as_input(images), wanted

    def loss(self, output: Tensor, wanted: list[Floats]) -> tuple[Tensor, float]:
        core, core_weight, values, weight = (torch.from_numpy(each).to(output.device) for each in wanted)
        logits = functional.pixel_shuffle(output[:, :4], 2)[:, 0].float()
        entropy = functional.binary_cross_entropy_with_logits(logits, core, core_weight, reduction="sum")
        marked, truth = logits.sigmoid(), (core * core_weight).sum()
        dice = 2 * (marked * core * core_weight).sum() / ((marked * core_weight).sum() + truth + 1)
        on_line = weight > 0
        found, values, weight = output.permute(0, 2, 3, 1)[on_line].float(), values[on_line], weight[on_line]
        errors = functional.smooth_l1_loss(
            found[:, Channel.HEIGHT : Channel.TITLE], values[:, :-1], reduction="none", beta=0.15
        )
        title = functional.binary_cross_entropy_with_logits(
            found[:, Channel.TITLE], values[:, -1], reduction="none"
        )
        geometry = ((errors @ errors.new_tensor(GAINS) + 0.7 * title) * weight).sum() / (weight.sum() + 1)
        return entropy / (truth + 300) + 1 - dice + geometry, float(dice.detach())


if __name__ == "__main__":
    training_command(Spotting, click.Argument(["scenes"], type=FOLDER), steps=20_000, quantised=True)()
