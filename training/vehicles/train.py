"""A small convolutional network, trained from nothing and exported to ONNX."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from companion.training.vehicles.synthesis import turn
from torch import nn

from companion.vision.arrays import Floats, Pixels
from companion.vision.vehicles import CLASSES, SIZE, prepare

_STAGES = ((16, 2), (32, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1))  # channels and stride
_BATCH = 64


def train(pictures: Pixels, labels: Floats, epochs: int, seed: int, out: Path) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    layers, before = [], 3
    for channels, stride in _STAGES:
        layers += [
            nn.Conv2d(before, channels, 3, stride, 1, bias=False),
            nn.BatchNorm2d(channels),
            nn.ReLU(True),
        ]
        before = channels
    head = (nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout(0.1), nn.Linear(before, len(CLASSES)))
    network = nn.Sequential(*layers, *head).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    steps = epochs * (len(labels) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.005, steps, pct_start=0.15)
    for epoch in range(epochs):
        losses = []
        for batch, truth in _batches(pictures, labels, random):
            scores = network(torch.from_numpy(batch).contiguous(memory_format=torch.channels_last))
            loss = nn.functional.cross_entropy(scores, torch.from_numpy(truth), label_smoothing=0.05)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"epoch {epoch + 1} of {epochs}: loss {np.mean(losses):.3f}", flush=True)
    torch.onnx.export(
        nn.Sequential(network, nn.Softmax(1)).eval(),
        (torch.zeros(1, 3, SIZE[1], SIZE[0]),),
        str(out),
        input_names=["pictures"],
        output_names=["probabilities"],
        dynamic_axes={"pictures": {0: "n"}, "probabilities": {0: "n"}},
        opset_version=17,
        dynamo=False,
    )


def _batches(
    pictures: Pixels, labels: Floats, random: np.random.Generator
) -> Iterator[tuple[Floats, Floats]]:
    """Each epoch sees an example mirrored, turned and recoloured anew."""
    order, half = random.permutation(len(labels)), _BATCH // 2
    for start in range(0, len(order) - _BATCH + 1, _BATCH):
        batch, truth = pictures[order[start : start + _BATCH]], labels[order[start : start + _BATCH]]
        batch[::2] = batch[::2, :, ::-1].copy()
        batch[half:], truth[half:] = turn(batch[half:].copy(), truth[half:])
        planes = prepare(batch)[:, random.permutation(3)]
        yield planes * random.choice(np.array([1, 1, -1], np.float32), (_BATCH, 1, 1, 1)), truth
