"""Train the recogniser: `python -m companion.training.recogniser MATERIAL... OUT`."""

import re
from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.learning.command import FOLDER, training_command
from companion.training.learning.networks import Residual, SmallNetwork, convolution
from companion.training.recogniser.strips import Strip, draw_strip
from companion.training.recogniser.teacher import taught_photos
from companion.training.scenes.material import load_material
from torch import Tensor, nn
from torch.nn import functional

from companion.names import unaccented
from companion.vision.arrays import Floats
from companion.vision.geometry import sides, straighten
from companion.vision.text.recogniser import ALPHABET, HEIGHT, Way, evened, with_margins

WIDTHS = (48, 64, 80, 96, 96, 128, 160)  # a batch's strips are all as wide
BATCH_WIDTH = 4800
REAL = 0.015  # of the strips are cut from real photos
OUTPUTS = len(ALPHABET) + len(Way)


class Network(nn.Module):  # type: ignore[misc]
    """Convolutions alone, so that lines can be read end to end. Each column of features gives two steps."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            convolution(3, 32, 4, 2),
            convolution(32, 64, 3, 2),
            Residual(64),
            convolution(64, 96, 3, (2, 1)),
            Residual(96),
            convolution(96, 176, (3, 1), 1, 0),
            *(Residual(176, (1, 3), (0, reach), (1, reach)) for reach in (1, 2, 1)),
            nn.Conv2d(176, 2 * OUTPUTS, 1),
        )

    def forward(self, strips: Tensor) -> Tensor:
        """(n, steps, OUTPUTS) logits: the alphabet's, then the ways'."""
        return self.layers(strips).permute(0, 2, 3, 1).reshape(strips.shape[0], -1, OUTPUTS)


class Reading(SmallNetwork):
    name, measure = "recogniser", "lines misread"
    network, example, free_axes = Network, (HEIGHT, 64), (3,)

    def __init__(self, folders: list[Path]) -> None:
        self._material = load_material(folders)
        self._real = [
            (pixels, line) for pixels, lines in taught_photos(folders) for line in lines if line.text
        ]

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, list[Strip]]:
        """Every strip is drawn anew, so all are held out but the real ones."""
        width = rng.choice(WIDTHS)
        real = [rng.random() < REAL and not held_out for _ in range(BATCH_WIDTH // width)]
        strips = [(each and self._cut(rng, width)) or draw_strip(rng, self._material, width) for each in real]
        return np.stack([evened(strip.pixels) for strip in strips]), strips

    def _cut(self, rng: Random, width: int) -> Strip | None:
        for pixels, line in rng.sample(self._real, min(20, len(self._real))):
            quad = with_margins(line.quad)
            length, height = sides(quad)
            if 0.65 < width / HEIGHT * height / length < 1.2:
                shift = np.array([[rng.gauss(0, 0.03 * height) for _ in "xy"] for _ in range(4)])
                return Strip(straighten(pixels, quad + shift, width, HEIGHT), line.text)
        return None

    def loss(self, output: Tensor, wanted: list[Strip]) -> tuple[Tensor, float]:
        letters, ways = output.float().cpu().split([len(ALPHABET), len(Way)], dim=2)
        way_loss = functional.cross_entropy(ways.mean(1), torch.tensor([strip.way for strip in wanted]))
        readable = [at for at, strip in enumerate(wanted) if strip.way in (Way.UPRIGHT, Way.NO_PRINT)]
        texts = [_spelt(wanted[at].text) for at in readable]
        steps = letters[readable].log_softmax(2)
        letter_loss = functional.ctc_loss(
            steps.transpose(0, 1),
            torch.tensor([letter for text in texts for letter in text]),
            [steps.shape[1]] * len(texts),
            [len(text) for text in texts],
            reduction="sum",
            zero_infinity=True,
        ) / sum(map(len, texts))
        read = ([at for at in row.unique_consecutive().tolist() if at] for row in steps.argmax(2))
        return letter_loss + 0.5 * way_loss, float(
            np.mean([a != b for a, b in zip(read, texts, strict=True)])
        )


def _spelt(text: str) -> list[int]:
    """Without case, accents or marks."""
    return [
        ALPHABET.index(each) for each in " ".join(re.sub("[^a-z0-9 ]", "", unaccented(text).lower()).split())
    ]


if __name__ == "__main__":
    training_command(Reading, click.Argument(["material"], nargs=-1, type=FOLDER), steps=30_000)()
