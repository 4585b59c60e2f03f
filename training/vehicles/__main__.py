"""`python -m companion.training.vehicles`"""

from pathlib import Path

import click
import cv2
from companion.training.vehicles import icons
from companion.training.vehicles.evaluate import figures, own_drawings
from companion.training.vehicles.synthesis import Synthesiser

from companion.errors import BadInput
from companion.vision.vehicles import VehicleGuesser

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("model", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--icons", "folder", type=_FOLDER, required=True, help="npm's node_modules/@iconify-json.")
@click.option("--scenery", type=_FOLDER, help="A folder of landscape JPEGs, for grounds.")
@click.option("--count", type=click.IntRange(64), default=60_000, show_default=True, help="Examples to make.")
@click.option("--epochs", type=click.IntRange(0), default=7, show_default=True, help="0 only measures MODEL.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def main(model: Path, folder: Path, scenery: Path | None, count: int, epochs: int, seed: int) -> None:
    """Train the vehicle classifier, write it to MODEL as ONNX, and measure it."""
    cv2.setNumThreads(1)
    if not (model.parent.is_dir() if epochs else model.is_file()):
        raise click.UsageError(f"{model.parent if epochs else model} does not exist.")
    try:
        seen, unseen = icons.load(folder, icons.TRAINING), icons.load(folder, icons.HELD_OUT)
    except BadInput as error:
        raise click.UsageError(str(error)) from None
    if epochs:
        from companion.training.vehicles.train import train  # measuring needs no torch

        train(*Synthesiser(seen, scenery, seed).examples(count), epochs, seed, model)
    trials = {
        "icon sets trained on": Synthesiser(seen, scenery, seed + 1).examples(2000),
        "icon sets held out": Synthesiser(unseen, scenery, seed + 1).examples(2000),
        "our own drawings, held out": own_drawings(),
    }
    for name, (pictures, labels) in trials.items():
        click.echo(f"{name} ({2 * len(labels)} pictures)")
        for figure, share in figures(VehicleGuesser(model), pictures, labels).items():
            click.echo(f"  {share:6.1%}  {figure}")


if __name__ == "__main__":
    main()
