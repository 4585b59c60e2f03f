"""Fine-tuning an Ultralytics classification model whose backbone starts as the finder's."""

import io
import pickle
import warnings
from pathlib import Path
from random import Random

# This comes first, since importing it keeps Ultralytics off the network.
from companion.training.learning.optimiser import Optimiser  # isort: skip

import onnx
import torch
from companion.training.namer.crops import Crops
from torch.nn import functional
from ultralytics import YOLO
from ultralytics.nn.tasks import ClassificationModel

from companion.files import replacing
from companion.vision.pictures.namer import INPUT_SIDE
from companion.vision.runtime import MODELS

BATCH = 48
RATE, FINAL_RATE = 0.004, 0.00005
WARM_UP_STEPS = 15  # also after resuming, when the optimiser's momentum is gone


class Fitting:
    def __init__(self, classes: int, crops: Crops, seed: int, threads: int | None) -> None:
        torch.set_num_threads(threads or torch.get_num_threads())
        torch.set_flush_denormal(True)
        torch.manual_seed(seed)
        self.device = (
            "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
        )
        self._model = _from_the_finder(classes + 1).to(self.device, memory_format=torch.channels_last).train()
        self._optimiser, self._crops, self._seed = Optimiser(self._model), crops, seed
        self.steps, self.seconds, self._warm = 0, 0.0, 0

    def step(self, progress: float) -> float:
        """Learn from one batch, and give its loss. The rate falls as `progress` goes from 0 to 1."""
        self.steps, self._warm = self.steps + 1, self._warm + 1
        images, numbers = self._crops.batch(Random(f"{self._seed}-{self.steps}"), BATCH)
        logits = self._model(torch.from_numpy(images).to(self.device))
        loss = functional.cross_entropy(
            logits, torch.tensor(numbers, device=self.device), label_smoothing=0.03
        )
        self._model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), 10.0)
        self._optimiser.step((RATE + (FINAL_RATE - RATE) * progress) * min(1, self._warm / WARM_UP_STEPS))
        return float(loss.detach())

    def save(self, path: Path) -> None:
        state = {"weights": self._model.state_dict(), "steps": self.steps, "seconds": self.seconds}
        with replacing(path) as draft, draft.open("wb") as file:
            torch.save(state, file)

    def resume(self, path: Path) -> None:
        """Go on from a saved state. With none, or one that a power cut has damaged, start afresh."""
        try:
            state = torch.load(path, map_location=self.device, weights_only=True)
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):
            return
        self._model.load_state_dict(state["weights"])
        self.steps, self.seconds = state["steps"], state["seconds"]

    def exported(self) -> bytes:
        """ONNX, from a batch of straightened cards to each one's chances. Training ends with this."""
        model = self._model.cpu().to(memory_format=torch.contiguous_format).eval().fuse(verbose=False)
        model.model[-1].export = True
        file, axes = io.BytesIO(), {name: {0: "cards"} for name in ("images", "chances")}
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                model,
                (torch.zeros(4, 3, INPUT_SIDE, INPUT_SIDE),),
                file,
                input_names=["images"],
                output_names=["chances"],
                dynamic_axes=axes,
                opset_version=17,
                dynamo=False,
            )
        onnx.checker.check_model(file.getvalue())
        return file.getvalue()


def _from_the_finder(classes: int) -> ClassificationModel:
    finder = YOLO(MODELS / "finder.pt").model.float()
    # SPPF, the last layer, pools over more cells than a card this small has.
    backbone = finder.yaml["backbone"][:-1]
    head = [[-1, 1, "Classify", ["nc"]]]
    layout = {"nc": classes, "activation": finder.yaml["activation"], "backbone": backbone, "head": head}
    model = ClassificationModel(layout, verbose=False)
    model.model[: len(backbone)].load_state_dict(finder.model[: len(backbone)].state_dict())
    return model
