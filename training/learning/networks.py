"""The layers that our own small networks are made of, and their files."""

import io
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.files import replacing

Pair = int | tuple[int, int]


def convolution(given: int, made: int, kernel: Pair = 3, stride: Pair = 1, padding: Pair = 1) -> nn.Module:
    layer = nn.Conv2d(given, made, kernel, stride, padding, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(made), nn.ReLU(inplace=True))


class Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, channels: int, kernel: Pair = 3, padding: Pair = 1, dilation: Pair = 1) -> None:
        super().__init__()
        layer = nn.Conv2d(channels, channels, kernel, 1, padding, dilation, bias=False)
        self.change = nn.Sequential(layer, nn.BatchNorm2d(channels))

    def forward(self, features: Tensor) -> Tensor:
        return self.change(features).add_(features).relu_()


class UNet(nn.Module):  # type: ignore[misc]
    """It works from a quarter of its input's size down to a sixteenth, and answers at a half."""

    def __init__(self, given: int, made: int, width: int) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolution(given, width, 6, 4), Residual(width), Residual(width))
        self.middle = nn.Sequential(convolution(width, 64, 3, 2), Residual(64), Residual(64))
        self.coarse = nn.Sequential(
            convolution(64, 96, 3, 2), Residual(96), Residual(96), Residual(96), convolution(96, 64, 1, 1, 0)
        )
        self.rising = nn.Sequential(Residual(64), Residual(64), convolution(64, width, 1, 1, 0))
        self.head = nn.Sequential(
            Residual(width), Residual(width), nn.Conv2d(width, 4 * made, 1), nn.PixelShuffle(2)
        )

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        rising = self.rising(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        return self.head(fine + functional.interpolate(rising, scale_factor=2))


class SmallNetwork:
    """The part of a `Subject` that is alike for every network with one input and one output."""

    name: str
    network: Callable[[], nn.Module]
    channels = 3
    example: tuple[int, int]
    """The height and width of an input."""
    free_axes: tuple[int, ...]
    """The input's axes that may have any length."""

    def new_model(self, start: Path | None) -> nn.Module:
        model = type(self).network()
        if start:
            model.load_state_dict(torch.load(start, weights_only=True))
        return model

    def save(self, model: nn.Module, path: Path) -> None:
        weights = {
            name: (each.half() if each.is_floating_point() else each).cpu().contiguous()
            for name, each in model.state_dict().items()
        }
        with replacing(path) as draft, draft.open("wb") as file:
            torch.save(weights, file)

    def export(self, checkpoint: Path) -> Path:
        graph, path = io.BytesIO(), checkpoint.with_suffix(".onnx")
        torch.onnx.export(
            self.new_model(checkpoint).eval(),
            (torch.zeros(1, self.channels, *self.example),),
            graph,
            input_names=["pictures"],
            dynamic_axes={"pictures": {axis: f"axis{axis}" for axis in self.free_axes}},
            opset_version=17,
            dynamo=False,
        )
        path.write_bytes(graph.getvalue())
        return path
