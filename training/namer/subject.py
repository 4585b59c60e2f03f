"""The naming model: an Ultralytics classifier whose backbone starts as the finder's."""

import io
import warnings
from pathlib import Path
from random import Random

import torch
from companion.training.finder import weights
from companion.training.namer.crops import Crops
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.tasks import ClassificationModel

from companion.vision.arrays import Floats
from companion.vision.pictures.namer import INPUT_SIDE
from companion.vision.runtime import MODELS

BATCH = 48


class Naming:
    name, measure = "namer", "cards misnamed"

    def __init__(self, classes: int, crops: Crops) -> None:
        """One more class than `classes` stands for "none of these"."""
        self._classes, self._crops = classes + 1, crops

    def new_model(self, start: Path | None) -> nn.Module:
        finder = weights.new_model(MODELS / "finder.pt")
        # SPPF, the last layer, pools over more cells than a card this small has.
        backbone, head = finder.yaml["backbone"][:-1], [[-1, 1, "Classify", ["nc"]]]
        layout = {"nc": self._classes, "activation": finder.yaml["activation"], "backbone": backbone}
        model = ClassificationModel(layout | {"head": head}, verbose=False)
        model.model[: len(backbone)].load_state_dict(finder.model[: len(backbone)].state_dict())
        if start:
            model.load_state_dict(torch.load(start, map_location="cpu", weights_only=True))
        return model

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, list[int]]:
        """Every batch is freshly cut and lit, so none needs holding out."""
        images, numbers = self._crops.batch(rng, BATCH)
        return images.transpose(0, 2, 3, 1), numbers

    def loss(self, output: Tensor, wanted: list[int]) -> tuple[Tensor, float]:
        numbers = torch.tensor(wanted, device=output.device)
        loss = functional.cross_entropy(output.float(), numbers, label_smoothing=0.03)
        return loss, float((output.argmax(1) != numbers).float().mean())

    def save(self, model: nn.Module, path: Path) -> None:
        torch.save(model.state_dict(), path)

    def export(self, checkpoint: Path) -> Path:
        """From a batch of straightened cards to each one's chances."""
        model, file = self.new_model(checkpoint).eval().fuse(verbose=False), io.BytesIO()
        model.model[-1].export = True
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                model,
                (torch.zeros(4, 3, INPUT_SIDE, INPUT_SIDE),),
                file,
                input_names=["images"],
                output_names=["chances"],
                dynamic_axes={name: {0: "cards"} for name in ("images", "chances")},
                opset_version=17,
                dynamo=False,
            )
        (path := checkpoint.with_suffix(".onnx")).write_bytes(file.getvalue())
        return path
