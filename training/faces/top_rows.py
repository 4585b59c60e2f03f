"""Train the top row's model: `python -m companion.training.faces.top_rows MATERIAL... OUT`."""

from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.faces.rows import draw_top_row
from companion.training.learning.command import training_command
from companion.training.learning.networks import Residual, SmallNetwork, convolution
from companion.training.options import FOLDER
from companion.training.scenes.material import load_material
from torch import Tensor, nn
from torch.nn import functional

from companion.readers.tableau.face.top_row import HEIGHT, ICONS, WIDTH
from companion.vision.arrays import Floats
from companion.vision.text.recogniser import evened

BATCH = 32
HOPELESS = 3  # nats, beyond which a row's loss grows more slowly


class Network(nn.Module):  # type: ignore[misc]
    """A step sees several icons to either side, and so learns that they stand evenly spaced and alike."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            convolution(3, 32, 4, 2),
            convolution(32, 48, 3, 2),
            Residual(48),
            convolution(48, 64, 3, 2),
            Residual(64),
            convolution(64, 96, (HEIGHT // 8, 1), 1, 0),
            *(Residual(96, (1, 3), (0, reach), (1, reach)) for reach in (1, 3, 2, 6)),
            nn.Conv2d(96, len(ICONS), 1),
        )

    def forward(self, strips: Tensor) -> Tensor:
        """(n, steps, ICONS) logits."""
        return self.layers(strips)[:, :, 0].transpose(1, 2)


class Counting(SmallNetwork):
    name, measure = "top-row", "rows misread"
    network, example, free_axes = Network, (HEIGHT, WIDTH), (0,)

    def __init__(self, folders: list[Path]) -> None:
        self._material = load_material(folders)

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, list[list[int]]]:
        """All are drawn anew, and so are held out."""
        rows = [draw_top_row(rng, self._material) for _ in range(BATCH)]
        wanted = [list(map(ICONS.index, icons)) for _, icons in rows]
        return np.stack([evened(pixels) for pixels, _ in rows]), wanted

    def loss(self, output: Tensor, wanted: list[list[int]]) -> tuple[Tensor, float]:
        steps = output.float().cpu().log_softmax(2)
        nats = functional.ctc_loss(
            steps.transpose(0, 1),
            torch.tensor([icon for row in wanted for icon in row]),
            [steps.shape[1]] * len(wanted),
            list(map(len, wanted)),
            reduction="none",
        )
        read = ([at for at in row.unique_consecutive().tolist() if at] for row in steps.argmax(2))
        wrong = np.mean([one != other for one, other in zip(read, wanted, strict=True)])
        return (HOPELESS * torch.log1p(nats / HOPELESS)).mean(), float(wrong)


if __name__ == "__main__":
    training_command(Counting, click.Argument(["material"], nargs=-1, type=FOLDER), steps=10_000)()
