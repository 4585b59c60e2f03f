"""The finder, as something to train on a folder of scenes."""

from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from companion.training.finder import weights
from companion.training.finder.batches import Batch, draw_batch
from companion.training.finder.loss import finder_loss
from companion.training.scenes.files import SceneFolder
from torch import Tensor

from companion.vision.arrays import Floats

BATCH = 16


class Finding:
    name, measure = "finder", "corner error"
    new_model = staticmethod(weights.new_model)
    save = staticmethod(weights.save_checkpoint)
    export = staticmethod(weights.export)

    def __init__(self, scenes: Path, mirrored: float = 0.5) -> None:
        self._scenes, self._mirrored = SceneFolder(scenes), mirrored

    def batch(self, rng: Random, *, held_out: bool) -> tuple[Floats, Batch]:
        batch = draw_batch(rng, self._scenes.draw(rng, BATCH, held_out=held_out), mirrored=self._mirrored)
        return batch.images * np.float32(1 / 255), batch

    def loss(self, output: Any, wanted: Batch) -> tuple[Tensor, float]:
        # Outside training, Ultralytics' head gives its decoded output before the raw one.
        return finder_loss(output[1] if isinstance(output, tuple) else output, wanted)
