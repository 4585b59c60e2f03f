"""The command line that trains any one model."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import cv2
import torch
from companion.training.learning.quantising import quantise
from companion.training.learning.run import Run, Subject

from companion.errors import BadInput

CHECKPOINT_EVERY = 1000  # steps: a few minutes of one core


def training_command(
    subject: Callable[[Any], Subject], source: click.Argument, steps: int, *, quantised: bool = False
) -> click.Command:
    """`subject` is made from the value of the argument `source`."""

    @click.command(params=[source])
    @click.argument("out", type=click.Path(file_okay=False, path_type=Path))
    @click.option("--steps", default=steps, show_default=True, help="How many batches to learn from.")
    @click.option("--rate", default=0.003, show_default=True, help="The highest learning rate.")
    @click.option(
        "--start", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Weights to begin with."
    )
    @click.option("--threads", type=int, help="Processor threads; all by default.")
    @click.option("--seed", default=0, show_default=True)
    def train(
        out: Path, steps: int, rate: float, start: Path | None, threads: int | None, seed: int, **given: Any
    ) -> None:
        """Train, keep the best weights in OUT, and end with their ONNX file.

        The same command goes on from the last checkpoint in OUT.
        """
        cv2.setNumThreads(1)
        torch.set_num_threads(threads or torch.get_num_threads())
        torch.set_flush_denormal(True)
        try:
            taught = subject(*given.values())
        except BadInput as error:
            raise click.UsageError(str(error)) from None
        out.mkdir(parents=True, exist_ok=True)
        run = Run(taught, out, start, seed)
        while run.step < steps:
            run.advance(rate, steps)
            if run.step % CHECKPOINT_EVERY == 0 or run.step == steps:
                loss, measure = run.checkpoint()
                click.echo(f"Step {run.step}: held-out loss {loss:.4f}, {taught.measure} {measure:.2%}")
        exported = taught.export(run.best_weights)
        if quantised:
            quantise(exported, (images for images, _ in run.held_out()))
        click.echo(f"Wrote {exported}")

    return train
