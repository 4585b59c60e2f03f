"""Write scenes to a folder: `python -m companion.training.scenes OUT --count N`."""

import json
from pathlib import Path
from random import Random

import click
import cv2
from companion.training.scenes.compose import compose
from companion.training.scenes.material import load_material
from companion.training.scenes.real import with_real_cards

from companion.errors import BadInput
from companion.files import replacing
from companion.vision.photos.decoding import to_jpeg

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--count", default=30_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--material", type=FOLDER, help="Photos to use, in tables/, scenery/, racks/ and real-cards/.")
@click.option("--fonts", type=FOLDER, help="Typefaces to use instead of the project's own.")
def main(out: Path, count: int, seed: int, material: Path | None, fonts: Path | None) -> None:
    """Add scenes to OUT, each a JPEG and a JSON list of its cards' corners. Those already there are kept."""
    cv2.setNumThreads(1)
    try:
        loaded = load_material(material, fonts, seed)
    except BadInput as error:
        raise click.UsageError(str(error)) from None
    if material:
        loaded = with_real_cards(loaded, material)
    out.mkdir(parents=True, exist_ok=True)
    with click.progressbar(range(count), label="Scenes") as numbers:
        for number in numbers:
            path = out / f"{seed}-{number:06}.jpg"
            if not path.exists():
                scene = compose(Random(path.stem), loaded)
                corners = [card.astype(float).round(2).tolist() for card in scene.cards]
                path.with_suffix(".json").write_text(json.dumps(corners), encoding="utf-8")
                # Training may be reading the folder, so a scene appears whole or not at all.
                with replacing(path) as draft:
                    draft.write_bytes(to_jpeg(scene.pixels, 92))


if __name__ == "__main__":
    main()
