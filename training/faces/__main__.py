"""Train the face model: `python -m companion.training.faces MATERIAL... OUT`."""

from functools import partial
from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.faces.views import CELL, Example, Views
from companion.training.learning.command import training_command
from companion.training.learning.networks import Residual, SmallNetwork, convolution
from companion.training.options import FOLDER
from companion.training.scenes.material import load_material
from torch import Tensor, nn
from torch.nn import functional

from companion.readers.tableau.face.network import HAZARDS, HEIGHT, OUTPUTS, WIDTH
from companion.vision.arrays import Floats
from companion.vision.inspector import as_input

BATCH = 24
ROWS, COLUMNS = HEIGHT // CELL, WIDTH // CELL
POINTS = 9
_OF_CELLS = (1, len(HAZARDS), POINTS, 2 * POINTS)


class Network(nn.Module):  # type: ignore[misc]
    """Each cell votes for where each point is, and says how much of the ongoing mark it holds."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(convolution(3, 32, 6, 4), convolution(32, 64, 3, 2), Residual(64))
        self.place = nn.Parameter(0.2 * torch.randn(1, 64, ROWS, COLUMNS))
        self.far = nn.Sequential(convolution(64, 80, 3, 2), Residual(80), Residual(80, 3, 2, 2))
        self.back = nn.Sequential(convolution(80, 64, 1, 1, 0), nn.Upsample(scale_factor=2))
        self.joined = nn.Sequential(Residual(64, (1, 3), (0, 1)), Residual(64, 1, 0))
        self.cells = nn.Conv2d(64, sum(_OF_CELLS), 1)
        self.face = nn.Sequential(nn.Linear(2 * 80 + 64, 128), nn.ReLU(), nn.Linear(128, 1))
        self.cells.bias.data[0] = -6  # few cells hold a triangle

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor, Tensor] | Tensor:
        """`OUTPUTS`; and, only to learn from, the hazard icon's place and the cells' marks."""
        near = self.near(pictures)
        near = near + self.place.to(near.dtype)
        far = self.far(near)
        joined = self.joined(near + self.back(far))
        face = self.face(torch.cat([far.mean((2, 3)), far.amax((2, 3)), joined.mean((2, 3))], 1)).float()
        marks, hazards, votes, offsets = self.cells(joined).float().flatten(2).split(_OF_CELLS, 1)
        votes, cell = votes.softmax(2), torch.arange(ROWS * COLUMNS, device=votes.device)
        middles = torch.stack([cell % COLUMNS, cell // COLUMNS]) + 0.5
        points = (votes[:, :, None] * (offsets.reshape(-1, POINTS, 2, ROWS * COLUMNS) + middles)).sum(3)
        points = points / points.new_tensor([COLUMNS, ROWS])
        hazard, ongoing = (hazards * votes[:, -1:]).sum(2), 3 * marks.logsumexp(2) + 3
        mark = ((2 * marks).softmax(2) * middles).sum(2) / points.new_tensor([COLUMNS, ROWS])
        told = torch.cat([face, hazard, ongoing, points[:, :-1].flatten(1), mark], 1)
        return told if torch.onnx.is_in_onnx_export() else (told, points[:, -1:], marks)


class Facing(SmallNetwork):
    name, measure = "face", "faces misread"
    network, example, free_axes = Network, (HEIGHT, WIDTH), (0,)

    def __init__(self, folders: list[Path]) -> None:
        self._views = Views(load_material(folders))

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, list[Example]]:
        examples = [self._views.draw(rng, held_out=held_out) for _ in range(BATCH)]
        return as_input(np.stack([each.picture for each in examples])), examples

    def loss(self, output: tuple[Tensor, Tensor, Tensor], wanted: list[Example]) -> tuple[Tensor, float]:
        def truth(part: str) -> Tensor:
            return torch.from_numpy(np.array([getattr(each, part) for each in wanted], np.float32))

        told, icon, cells = (each.cpu() for each in output)
        face, hazard, ongoing, points = told.split(OUTPUTS, 1)
        is_face, whole, marks = map(truth, ("face", "whole", "ongoing"))
        entropy = partial(functional.binary_cross_entropy_with_logits, reduction="none")
        values = (
            functional.cross_entropy(hazard, truth("hazard"), reduction="none")
            + 0.5 * entropy(ongoing[:, 0], marks.sum((1, 2)).round())
            + 0.3 * entropy(cells[:, 0], marks.flatten(1)).sum(1)
        )
        off = (torch.cat([points.unflatten(1, (-1, 2))[:, :-1], icon], 1) - truth("points")) * WIDTH
        shown = torch.where(torch.arange(POINTS) < 4, is_face[:, None], whole[:, None])
        places = (shown * torch.log1p(off.abs() / 2).sum(2)).sum() / (shown.sum() + 1)
        loss = (
            2 * entropy(face[:, 0], is_face).mean()
            + (whole * values).sum() / (whole.sum() + 1)
            + 1.5 * places
        )
        wrong = (hazard.argmax(1) != truth("hazard").argmax(1)) | (
            (ongoing[:, 0] > 0) != (marks.sum((1, 2)) > 0.5)
        )
        return loss, float((whole * wrong).sum() / (whole.sum() + 1e-6))


if __name__ == "__main__":
    training_command(Facing, click.Argument(["material"], nargs=-1, type=FOLDER), steps=4000)()
