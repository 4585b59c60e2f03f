"""Train the recogniser: `python -m companion.training.recogniser MATERIAL... OUT`."""

import re
from pathlib import Path
from random import Random

import click
import numpy as np
import torch
from companion.training.faces.strips import draw_line
from companion.training.learning.command import training_command
from companion.training.learning.networks import Residual, SmallNetwork, convolution
from companion.training.options import FOLDER
from companion.training.recogniser.strips import Strip, draw_strip
from companion.training.recogniser.teacher import taught_photos
from companion.training.scenes.material import load_material
from torch import Tensor, nn
from torch.nn import functional

from companion.names import unaccented
from companion.readers.tableau.face import lines
from companion.vision.arrays import Floats
from companion.vision.geometry import sides, straighten
from companion.vision.text.recogniser import (
    ALPHABET,
    CHARACTERS,
    GAP,
    HEIGHT,
    STEP,
    Way,
    evened,
    with_margins,
)

# A batch is rows of strips end to end, as the reader has them. Each kind has its share, and its widths.
ROWS, ROW = 7, 704
KINDS = {
    draw_strip: (58, (48, 48, 64, 64, 80, 96, 96, 128, 160)),
    draw_line: (42, (64, 80, 96, 128, 144, 160, 208)),
}
REAL = 0.015  # of the strips are cut from real photos
MARKED_WEIGHT = 1.5  # one sign changes a card's points, and no list of names makes up for it
HOPELESS = 25  # nats, beyond which a strip's loss grows more slowly
OUTPUTS = CHARACTERS + len(Way)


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
            *(Residual(176, (1, 3), (0, reach), (1, reach)) for reach in (1, 2, 1, 4, 8)),
            nn.Conv2d(176, 2 * OUTPUTS, 1),
        )

    def forward(self, strips: Tensor) -> Tensor:
        """(n, steps, OUTPUTS) logits: the characters', then the ways'."""
        return self.layers(strips).permute(0, 2, 3, 1).reshape(strips.shape[0], -1, OUTPUTS)


class Reading(SmallNetwork):
    name, measure = "recogniser", "lines misread"
    network, example, free_axes = Network, (HEIGHT, 64), (3,)

    def __init__(self, folders: list[Path]) -> None:
        self._material = load_material(folders)
        self._real = [
            (pixels, line) for pixels, found in taught_photos(folders) for line in found if line.text
        ]

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, list[tuple[Strip, int]]]:
        """Each strip with its first step. All are drawn anew, and so are held out, but the real ones."""
        sheet, placed = np.zeros((ROWS, HEIGHT, ROW, 3), np.float32), []
        for row in range(ROWS):
            left = 0
            while left < ROW - HEIGHT:
                (draw,) = rng.choices(list(KINDS), [share for share, _ in KINDS.values()])
                width = rng.choice(KINDS[draw][1])
                draw, width = (draw, width) if left + width <= ROW else (draw_strip, ROW - left)
                real = rng.random() < REAL and not held_out and self._cut(rng, width)
                strip = real or draw(rng, self._material, width)
                sheet[row, :, left : left + width] = evened(strip.pixels)
                placed.append((strip, (row * ROW + left) // STEP))
                left += width + GAP
        return sheet, placed

    def _cut(self, rng: Random, width: int) -> Strip | None:
        for pixels, line in rng.sample(self._real, min(20, len(self._real))):
            quad = with_margins(line.quad)
            length, height = sides(quad)
            if 0.65 < width / HEIGHT * height / length < 1.2:
                shift = np.array([[rng.gauss(0, 0.03 * height) for _ in "xy"] for _ in range(4)])
                return Strip(straighten(pixels, quad + shift, width, HEIGHT), line.text)
        return None

    def loss(self, output: Tensor, wanted: list[tuple[Strip, int]]) -> tuple[Tensor, float]:
        strips, starts = zip(*wanted, strict=True)
        lengths = torch.tensor([strip.pixels.shape[1] // STEP for strip in strips])
        reach, flat = torch.arange(int(lengths.max())), output.float().cpu().flatten(0, 1)
        inside = reach < lengths[:, None]
        logits, ways = flat[(torch.tensor(starts)[:, None] + reach) * inside].split([CHARACTERS, len(Way)], 2)
        ways = (ways * inside[..., None]).sum(1) / lengths[:, None]
        way_loss = functional.cross_entropy(ways, torch.tensor([strip.way for strip in strips]))
        readable = torch.tensor([strip.way in (Way.UPRIGHT, Way.NO_PRINT) for strip in strips])
        marked, texts = torch.tensor([strip.marked for strip in strips]), list(map(_spelt, strips))
        steps = torch.where(marked[:, None, None], logits, _unmarked(logits)).log_softmax(2)
        nats = functional.ctc_loss(
            steps.transpose(0, 1),
            torch.tensor([letter for text in texts for letter in text]),
            lengths,
            torch.tensor(list(map(len, texts))),
            reduction="none",
            zero_infinity=True,
        )
        weights = readable * torch.where(marked, MARKED_WEIGHT, 1)
        letter_loss = (weights * HOPELESS * torch.log1p(nats / HOPELESS)).sum() / sum(map(len, texts))
        read = ([at for at in row.unique_consecutive().tolist() if at] for row in steps.argmax(2) * inside)
        wrong = torch.tensor([one != other for one, other in zip(read, texts, strict=True)])
        return letter_loss + 0.4 * way_loss, float(wrong[readable].float().mean())


def _unmarked(logits: Tensor) -> Tensor:
    """With signs and icons counted as nothing."""
    nothing, letters, marks = logits.split([1, len(ALPHABET) - 1, CHARACTERS - len(ALPHABET)], 2)
    nothing = torch.cat([nothing, marks], 2).logsumexp(2, keepdim=True)
    return torch.cat([nothing, letters, torch.full_like(marks, -60)], 2)


def _spelt(strip: Strip) -> list[int]:
    """Without case or accents."""
    text = unaccented(strip.text).lower()
    text = text if strip.marked else " ".join(re.sub("[^a-z0-9 ]", "", text).split())
    return [lines.CHARACTERS.index(each) for each in re.findall(r"\[.+?\]|.", text)]


if __name__ == "__main__":
    training_command(
        Reading, click.Argument(["material"], nargs=-1, type=FOLDER), steps=30_000, quantised=True
    )()
