"""Makes `models/recogniser.onnx`: RapidOCR's recogniser with its widest layers in integers.

    python -m companion.training.recogniser models/recogniser.onnx

Needs the `[train]` extra. Activations are scaled at run time, so no sample data is involved.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import numpy as np
import onnx
import onnxslim
from onnx.helper import make_node, make_opsetid
from onnx.numpy_helper import from_array, to_array

from companion.vision.arrays import Floats
from companion.vision.text.ocr import rapidocr_model

RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
STEPS = 64  # of a weight, either side of zero: AVX2 adds pairs of products in 16 bits, and more would clip
ALPHABET = 10_000  # only the last layer, with a column for each character, is wider than this


class Rewriter:
    def __init__(self, graph: Any) -> None:
        self.weights = {each.name: to_array(each) for each in graph.initializer}
        self._nodes = list(graph.node)
        self._first_user = {name: node for node in reversed(self._nodes) for name in node.input}

    def nodes(self) -> Iterator[Any]:
        replaced: set[str] = set()
        for node in self._nodes:
            if node.output[0] in replaced:
                continue
            if block := self._mixer(node):
                replaced |= {each.output[0] for each in block}
                yield from self._in_integers(node, block[-1])
            elif node.op_type == "MatMul" and np.shape(self.weights.get(node.input[1], ()))[-1] > ALPHABET:
                yield self._product(node.input[0], node.output[0], self.weights[node.input[1]])
            else:
                yield node

    def _mixer(self, node: Any) -> list[Any]:
        """The GELU and the 1 × 1 convolution that follow a 1 × 1 convolution, if `node` is one such."""
        block = [node]
        for kind in ("Conv", "Div", "Erf", "Add", "Mul", "Mul"):
            if block[-1].op_type != kind or block[-1].output[0] not in self._first_user:
                return []
            block.append(self._first_user[block[-1].output[0]])
        return block[1:]

    def _in_integers(self, widen: Any, narrow: Any) -> Iterator[Any]:
        """As matrix products, for which the runtime has quick integer code."""
        rows, wide, active, mixed = (f"{narrow.output[0]}.{step}" for step in range(4))
        yield make_node("Transpose", [widen.input[0]], [rows], perm=[0, 2, 3, 1])
        yield self._product(rows, wide, self.weights[widen.input[1]][:, :, 0, 0].T, widen.input[2])
        yield make_node("Gelu", [wide], [active], domain=RUNTIME)
        yield self._product(active, mixed, self.weights[narrow.input[1]][:, :, 0, 0].T, narrow.input[2])
        yield make_node("Transpose", [mixed], [narrow.output[0]], perm=[0, 3, 1, 2])

    def _product(self, source: str, target: str, matrix: Floats, bias: str = "") -> Any:
        scales = (np.abs(matrix).max(axis=0) / STEPS).clip(1e-12).astype(np.float32)
        self.weights[f"{target}.matrix"] = np.round(matrix / scales).astype(np.int8)
        self.weights[f"{target}.scales"] = scales
        inputs = [source, f"{target}.matrix", f"{target}.scales", "", bias]
        return make_node("DynamicQuantizeMatMul", inputs, [target], domain=RUNTIME)


@click.command()
@click.argument("out", type=Path)
def main(out: Path) -> None:
    model = onnxslim.slim(onnx.load(rapidocr_model("rec")))
    rewriter = Rewriter(model.graph)
    nodes = list(rewriter.nodes())
    used = {name for node in nodes for name in node.input}
    weights = [from_array(array, name) for name, array in rewriter.weights.items() if name in used]
    graph = onnx.helper.make_graph(nodes, "recogniser", model.graph.input, model.graph.output, weights)
    model.graph.CopyFrom(graph)
    model.opset_import.append(make_opsetid(RUNTIME, 1))
    onnx.save(model, out)


if __name__ == "__main__":
    main()
