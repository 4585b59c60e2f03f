"""Making, saving and exporting the model."""

import copy
import tempfile
from pathlib import Path

import onnx
import torch
from torch import nn
from ultralytics import YOLO
from ultralytics.nn.tasks import PoseModel

from companion.files import replacing


def new_model(start: Path | None = None) -> nn.Module:
    """An untrained finder, or one with the weights of the checkpoint `start`."""
    model = PoseModel(str(Path(__file__).with_name("finder.yaml")), verbose=False)
    model.names = {0: "card"}
    if start:
        model.load_state_dict(YOLO(start).model.state_dict())
    else:
        # Start from an upright square, so that all cells agree on which corner is first.
        corners = model.model[-1].cv4[0][-1]
        corners.bias.data = torch.tensor([-1.0, -1, 1, -1, 1, 1, -1, 1]) * 0.7 + 0.25
    return model


def save_checkpoint(model: nn.Module, path: Path) -> None:
    """Write `model` as Ultralytics writes its own checkpoints."""
    saved = copy.deepcopy(model).cpu().to(memory_format=torch.contiguous_format).half()
    saved.yaml.pop("yaml_file", None)
    with replacing(path) as draft, draft.open("wb") as file:
        torch.save({"model": saved, "train_args": {"task": "pose"}}, file)


def export(checkpoint: Path) -> Path:
    """Write the ONNX file, for any input whose sides are multiples of 32, beside `checkpoint`."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / checkpoint.name
        scratch.write_bytes(checkpoint.read_bytes())
        graph = onnx.load(
            YOLO(scratch).export(format="onnx", dynamic=True, imgsz=320, opset=17, device="cpu")
        )
    # The exporter notes paths of the machine that it ran on.
    for entry in [entry for entry in graph.metadata_props if entry.key == "description"]:
        graph.metadata_props.remove(entry)
    path = checkpoint.with_suffix(".onnx")
    onnx.save(graph, path)
    return path
