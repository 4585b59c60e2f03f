"""A training run that can be stopped and resumed. Step `n` is the same whenever it is taken."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, Protocol

import torch
from companion.training.learning.optimiser import Optimiser
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from companion.files import replacing
from companion.vision.arrays import Floats

WARM_UP_STEPS = 60
FALLING = 0.6  # the last share of a run, in which the rate falls to nothing
AVERAGING = 0.99  # of the weights that are kept
VALIDATION_BATCHES = 24


class Subject(Protocol):
    """What is particular to one model."""

    name: str
    measure: str
    """What the second value of `loss` is: a share, for people to follow."""

    def new_model(self, start: Path | None) -> nn.Module: ...

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, Any]:
        """The model's input, (n, height, width, 3), and what `loss` needs."""

    def loss(self, output: Any, wanted: Any) -> tuple[Tensor, float]: ...

    def save(self, model: nn.Module, path: Path) -> None: ...

    def export(self, checkpoint: Path) -> Path:
        """Write the ONNX file beside `checkpoint`."""


class Run:
    """Keeps its state in `folder`/state.pt, and its best weights in `best_weights`."""

    def __init__(self, subject: Subject, folder: Path, start: Path | None, seed: int) -> None:
        torch.manual_seed(seed)
        self._subject, self._state, self._seed = subject, folder / "state.pt", seed
        self.best_weights = folder / f"{subject.name}.pt"
        self.device = (
            "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
        )
        # Several times as fast where the processor has bfloat16, and much slower where it is emulated.
        self._bfloat16 = self.device == "cpu" and torch.cpu._is_avx512_bf16_supported()
        self._model = subject.new_model(start).to(self.device, memory_format=torch.channels_last).train()
        self._optimiser = Optimiser(self._model, bfloat16=self._bfloat16)
        self._average = AveragedModel(
            self._model, multi_avg_fn=get_ema_multi_avg_fn(AVERAGING), use_buffers=True
        ).eval()
        self.step, self.best = 0, float("inf")
        if self._state.exists():
            state = torch.load(self._state, map_location=self.device, weights_only=True)
            self._model.load_state_dict(state["model"])
            self._average.load_state_dict(state["average"])
            self._optimiser.load(state["optimiser"])
            self.step, self.best = state["step"], state["best"]

    def advance(self, rate: float, steps: float) -> float:
        """Take one step of `steps`, and give its loss."""
        batch = self._subject.batch(Random(f"{self._seed} {self.step}"), held_out=False)
        loss, _ = self._loss(self._model, *batch)
        self._model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), 10.0)
        share = min(1, (self.step + 1) / WARM_UP_STEPS, (1 - self.step / steps) / FALLING)
        self._optimiser.step(rate * share)
        self._average.update_parameters(self._model)
        self.step += 1
        return float(loss.detach())

    def held_out(self) -> Iterator[tuple[Floats, Any]]:
        """The same batches every time."""
        rng = Random("validation")
        return (self._subject.batch(rng, held_out=True) for _ in range(VALIDATION_BATCHES))

    def checkpoint(self) -> tuple[float, float]:
        """Save, and give the loss and the subject's measure on held-out examples."""
        with torch.no_grad():
            losses = [self._loss(self._average, *batch) for batch in self.held_out()]
        loss, measure = torch.tensor(losses).mean(0).tolist()
        if loss < self.best:
            self.best = loss
            self._subject.save(self._average.module, self.best_weights)
        self.save()
        return loss, measure

    def exported(self) -> bytes:
        """The ONNX file of the weights as they are now, for a run that holds nothing out."""
        self._subject.save(self._average.module, self.best_weights)
        return self._subject.export(self.best_weights).read_bytes()

    def save(self) -> None:
        state = {
            "model": self._model.state_dict(),
            "average": self._average.state_dict(),
            "optimiser": self._optimiser.state(),
            "step": self.step,
            "best": self.best,
        }
        with replacing(self._state) as draft, draft.open("wb") as file:
            torch.save(state, file)

    def _loss(self, model: nn.Module, images: Floats, wanted: Any) -> tuple[Tensor, float]:
        with torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16):
            output = model(torch.from_numpy(images).to(self.device).permute(0, 3, 1, 2))
        return self._subject.loss(output, wanted)
