"""Rounding an ONNX file's hidden layers to 8-bit integers, which are quicker to run."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from companion.vision.arrays import Floats


class _Examples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, name: str, batches: Iterable[Floats]) -> None:
        pictures = (each.transpose(2, 0, 1)[None] for batch in batches for each in batch)
        self._feeds = ({name: np.ascontiguousarray(each)} for each in pictures)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self._feeds, None)


def quantise(path: Path, batches: Iterable[Floats]) -> None:
    """In place. `batches`, each (n, height, width, channels), show what range every layer needs."""
    model = onnx.load(path)
    quantize_static(
        model,
        path,
        _Examples(model.graph.input[0].name, batches),
        nodes_to_quantize=_hidden(model.graph),
        activation_type=QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # without VNNI, sums of 8-bit weights' products overflow
    )


def _hidden(graph: onnx.GraphProto) -> list[str]:
    """The nodes that a convolution follows: the rest give corners and chances, which need finer steps.

    Nor the first convolution and its ReLU, which gain no speed, having so few channels.
    """
    needed, names = set[str](), []
    for node in reversed(graph.node):
        if hidden := not needed.isdisjoint(node.output):
            names.append(node.name)
        if hidden or node.op_type == "Conv":
            needed.update(node.input)
    return names[:-2]
