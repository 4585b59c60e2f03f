"""Train the finder: `python -m companion.training.finder SCENES OUT --minutes M`."""

import time
from pathlib import Path
from random import Random

import click
import cv2
import torch
from companion.training.finder.batches import draw_batch
from companion.training.finder.loss import finder_loss
from companion.training.finder.optimiser import Optimiser
from companion.training.finder.weights import export, new_model, save_checkpoint
from ultralytics.utils.torch_utils import ModelEMA

BATCH = 12
WARM_UP_STEPS = 60
REPORT_SECONDS = 120


@click.command()
@click.argument("scenes", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=60.0, show_default=True)
@click.option("--rate", default=0.004, show_default=True, help="The learning rate at the start.")
@click.option("--final-rate", default=0.0001, show_default=True, help="It falls linearly to this.")
@click.option(
    "--start", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Go on from here."
)
@click.option("--threads", type=int, help="Processor threads; all by default.")
@click.option("--seed", default=0, show_default=True)
def main(
    scenes: Path,
    out: Path,
    minutes: float,
    rate: float,
    final_rate: float,
    start: Path | None,
    threads: int | None,
    seed: int,
) -> None:
    """Train on SCENES, keeping OUT/finder.pt up to date, and end with OUT/finder.onnx."""
    paths = sorted(scenes.glob("*.jpg"))
    if not paths:
        raise click.UsageError(f"{scenes} holds no scenes. Make them with companion.training.scenes.")
    cv2.setNumThreads(1)
    torch.set_num_threads(threads or torch.get_num_threads())
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    out.mkdir(parents=True, exist_ok=True)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = new_model(start).to(device, memory_format=torch.channels_last).train()
    optimiser, average, rng = Optimiser(model), ModelEMA(model, decay=0.996, tau=400), Random(seed)
    began = reported = time.monotonic()
    step, progress, errors = 0, 0.0, []
    while progress < 1:
        step += 1
        batch = draw_batch(rng, paths, BATCH)
        images = torch.from_numpy(batch.images).to(device).permute(0, 3, 1, 2) / 255
        loss, error = finder_loss(model(images), batch)
        model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 10.0)
        optimiser.step((rate + (final_rate - rate) * progress) * min(1, step / WARM_UP_STEPS))
        average.update(model)
        errors.append(error)
        progress = (time.monotonic() - began) / (minutes * 60)
        if progress >= 1 or time.monotonic() - reported > REPORT_SECONDS:
            save_checkpoint(average.ema, out / "finder.pt")
            click.echo(f"{progress:.0%}: {step * BATCH} images, corner error {sum(errors) / len(errors):.2%}")
            paths, reported, errors = sorted(scenes.glob("*.jpg")), time.monotonic(), []
    click.echo(f"Wrote {export(out / 'finder.pt')}")


if __name__ == "__main__":
    main()
