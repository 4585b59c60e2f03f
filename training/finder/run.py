"""A training run that can be stopped and resumed. Step `n` is the same whenever it is taken."""

from pathlib import Path
from random import Random

import torch
from companion.training.finder.batches import Batch, draw_batch
from companion.training.finder.loss import finder_loss
from companion.training.finder.optimiser import Optimiser
from companion.training.finder.weights import new_model, save_checkpoint
from torch import Tensor, nn
from ultralytics.utils.torch_utils import ModelEMA

from companion.files import replacing

BATCH = 16
WARM_UP_STEPS = 60
FALLING = 0.6  # the last share of a run, in which the rate falls to nothing
HELD_OUT = 50  # one scene in so many validates
VALIDATION_BATCHES = 40


class Run:
    """Keeps its state in `folder`/state.pt, and its best weights in `folder`/finder.pt."""

    def __init__(self, scenes: list[Path], folder: Path, start: Path | None, seed: int) -> None:
        torch.manual_seed(seed)
        self._folder, self._seed = folder, seed
        self._held_out = scenes[::HELD_OUT]
        self._scenes = [path for number, path in enumerate(scenes) if number % HELD_OUT]
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        # Several times as fast where the processor has bfloat16, and much slower where it is emulated.
        self._bfloat16 = self._device == "cpu" and torch.cpu._is_avx512_bf16_supported()
        self._model = new_model(start).to(self._device, memory_format=torch.channels_last).train()
        self._optimiser = Optimiser(self._model, bfloat16=self._bfloat16)
        self._average = ModelEMA(self._model, decay=0.998, tau=400)
        self.step, self.best = 0, float("inf")
        if (folder / "state.pt").exists():
            state = torch.load(folder / "state.pt", map_location=self._device, weights_only=True)
            self._model.load_state_dict(state["model"])
            self._average.ema.load_state_dict(state["average"])
            self._optimiser.load(state["optimiser"])
            self.step = self._average.updates = state["step"]
            self.best = state["best"]

    def advance(self, rate: float, steps: int) -> None:
        """Take one step of `steps`."""
        batch = draw_batch(Random(f"{self._seed} {self.step}"), self._scenes, BATCH)
        loss, _ = self._loss(self._model, batch)
        self._model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), 10.0)
        share = min(1, (self.step + 1) / WARM_UP_STEPS, (1 - self.step / steps) / FALLING)
        self._optimiser.step(rate * share)
        self._average.update(self._model)
        self.step += 1

    def checkpoint(self) -> tuple[float, float]:
        """Save, and give the loss and the corner error on the held-out scenes."""
        rng = Random("validation")
        with torch.no_grad():
            batches = (draw_batch(rng, self._held_out, BATCH) for _ in range(VALIDATION_BATCHES))
            loss, error = (
                torch.tensor([self._loss(self._average.ema, each) for each in batches]).mean(0).tolist()
            )
        if loss < self.best:
            self.best = loss
            save_checkpoint(self._average.ema, self._folder / "finder.pt")
        state = {
            "model": self._model.state_dict(),
            "average": self._average.ema.state_dict(),
            "optimiser": self._optimiser.state(),
            "step": self.step,
            "best": self.best,
        }
        with replacing(self._folder / "state.pt") as draft, draft.open("wb") as file:
            torch.save(state, file)
        return loss, error

    def _loss(self, model: nn.Module, batch: Batch) -> tuple[Tensor, float]:
        images = torch.from_numpy(batch.images).to(self._device).permute(0, 3, 1, 2) / 255
        with torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16):
            output = model(images)
        raw = output if model.training else output[1]
        return finder_loss(raw | {key: raw[key].float() for key in ("kpts", "boxes", "scores")}, batch)
