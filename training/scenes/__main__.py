"""Write scenes to a folder: `python -m companion.training.scenes OUT --count N`."""

from pathlib import Path
from random import Random

import click
import cv2
from companion.training.options import FOLDER
from companion.training.scenes.compose import VIEWS, compose
from companion.training.scenes.material import FOLDERS, load_material
from companion.training.scenes.real import with_real_cards

from companion.errors import BadInput


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--count", default=20_000, show_default=True)
@click.option("--view", type=click.Choice(list(VIEWS)), default="cards", show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--material", type=FOLDER, multiple=True, help=f"A folder with any of {', '.join(FOLDERS)}.")
def main(out: Path, count: int, view: str, seed: int, material: tuple[Path, ...]) -> None:
    """Add scenes to OUT, each a JPEG and a JSON file of its cards and print. Those already there are kept."""
    cv2.setNumThreads(1)
    try:
        loaded = load_material(material)
    except BadInput as error:
        raise click.UsageError(str(error)) from None
    loaded = with_real_cards(loaded, material) if VIEWS[view].real else loaded
    out.mkdir(parents=True, exist_ok=True)
    with click.progressbar(range(count), label="Scenes") as numbers:
        for number in numbers:
            path = out / f"{seed}-{number:06}.jpg"
            if not path.exists():
                compose(Random(f"{view} {path.stem}"), loaded, VIEWS[view]).save(path)


if __name__ == "__main__":
    main()
