"""Train the finder: `python -m companion.training.finder SCENES OUT --steps N`."""

from pathlib import Path

import click
import cv2
import torch
from companion.training.finder.run import BATCH, Run
from companion.training.finder.weights import export

CHECKPOINT_EVERY = 1000  # steps: a few minutes of one core


@click.command()
@click.argument("scenes", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--steps", default=40_000, show_default=True, help=f"Batches of {BATCH} scenes.")
@click.option("--rate", default=0.002, show_default=True, help="The highest learning rate.")
@click.option(
    "--start", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Begin with these weights."
)
@click.option("--threads", type=int, help="Processor threads; all by default.")
@click.option("--seed", default=0, show_default=True)
def main(
    scenes: Path, out: Path, steps: int, rate: float, start: Path | None, threads: int | None, seed: int
) -> None:
    """Train on SCENES, keep the best weights in OUT/finder.pt, and end with OUT/finder.onnx.

    The same command goes on from the last checkpoint in OUT.
    """
    paths = sorted(scenes.glob("*.jpg"))
    if len(paths) < 2:
        raise click.UsageError(f"{scenes} holds too few scenes. Make them with companion.training.scenes.")
    cv2.setNumThreads(1)
    torch.set_num_threads(threads or torch.get_num_threads())
    torch.set_flush_denormal(True)
    out.mkdir(parents=True, exist_ok=True)
    run = Run(paths, out, start, seed)
    while run.step < steps:
        run.advance(rate, steps)
        if run.step % CHECKPOINT_EVERY == 0 or run.step == steps:
            loss, error = run.checkpoint()
            click.echo(f"Step {run.step}: held-out loss {loss:.4f}, corner error {error:.2%}")
    click.echo(f"Wrote {export(out / 'finder.pt')}")


if __name__ == "__main__":
    main()
