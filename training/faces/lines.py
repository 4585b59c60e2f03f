"""Train the line reader: `python -m companion.training.faces.lines MATERIAL... OUT`."""

from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.faces.strips import Strip, draw_strip, draw_top_row
from companion.training.learning.command import FOLDER, training_command
from companion.training.learning.networks import SmallNetwork
from companion.training.recogniser import __main__ as common
from companion.training.scenes.material import load_material
from torch import Tensor, nn
from torch.nn import functional

from companion.readers.tableau.face.lines import CHARACTERS
from companion.vision.arrays import Floats
from companion.vision.text.recogniser import ALPHABET, HEIGHT, evened

WIDTHS = (128, 144, 160, 176)  # a batch's strips are all as wide
TOP_ROWS = 0.45  # of the strips
BATCH_WIDTH = 4000
HOPELESS = 5  # nats of one strip's loss


class Network(nn.Module):  # type: ignore[misc]
    """The common recogniser, with more characters."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = common.Network().layers
        self.layers[-1] = nn.Conv2d(self.layers[-1].in_channels, 2 * len(CHARACTERS), 1)

    def forward(self, strips: Tensor) -> Tensor:
        return self.layers(strips).permute(0, 2, 3, 1).reshape(strips.shape[0], -1, len(CHARACTERS))


class Reading(SmallNetwork):
    name, measure = "face-lines", "lines misread"
    network, example, free_axes = Network, (HEIGHT, 64), (3,)

    def __init__(self, folders: list[Path]) -> None:
        self._material = load_material(folders)

    def new_model(self, start: Path | None) -> nn.Module:
        """`start` may be the common recogniser's weights, whose alphabet ours begins with."""
        model = Network()
        if start:
            weights = torch.load(start, weights_only=True)
            for name, fresh in model.state_dict().items():
                if fresh.shape != weights[name].shape:
                    old, new = (each.unflatten(0, (2, -1)) for each in (weights[name], fresh))
                    new[:, : len(ALPHABET)] = old[:, : len(ALPHABET)]
                    weights[name] = fresh
            model.load_state_dict(weights)
        return model

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, list[Strip]]:
        """Every strip is drawn anew, so all are held out."""
        width = rng.choice(WIDTHS)
        kinds = rng.choices([draw_top_row, draw_strip], [TOP_ROWS, 1 - TOP_ROWS], k=BATCH_WIDTH // width)
        strips = [draw(rng, self._material, width) for draw in kinds]
        return np.stack([evened(strip.pixels) for strip in strips]), strips

    def loss(self, output: Tensor, wanted: list[Strip]) -> tuple[Tensor, float]:
        steps, texts = output.float().cpu().log_softmax(2), [strip.characters for strip in wanted]
        losses = functional.ctc_loss(
            steps.transpose(0, 1),
            torch.tensor([character for text in texts for character in text]),
            [steps.shape[1]] * len(texts),
            [len(text) for text in texts],
            reduction="none",
            zero_infinity=True,
        )
        # So that the few strips that are past reading do not outweigh the many that are nearly right.
        loss = torch.log1p(losses / HOPELESS).mean()
        read = ([at for at in row.unique_consecutive().tolist() if at] for row in steps.argmax(2))
        return loss, float(np.mean([a != b for a, b in zip(read, texts, strict=True)]))


if __name__ == "__main__":
    training_command(Reading, click.Argument(["material"], nargs=-1, type=FOLDER), steps=5000)()
