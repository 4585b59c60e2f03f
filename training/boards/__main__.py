"""Read synthetic boards, to learn from: `python -m companion.training.boards OUT FONTS SCENERY`."""

from pathlib import Path

import click
from companion.training.boards import examples
from companion.training.options import FOLDER

from companion.vision.text.ocr import Ocr


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.argument("fonts", type=FOLDER)
@click.argument("scenery", type=FOLDER)
@click.option("--count", type=click.IntRange(1), default=1000, show_default=True, help="Boards.")
def main(out: Path, fonts: Path, scenery: Path, count: int) -> None:
    """Keep each board's examples in OUT, unless they are there. SCENERY is a folder of JPEGs."""
    if not (pictures := sorted(scenery.glob("*.jpg"))):
        raise click.UsageError(f"{scenery} holds no .jpg file.")
    ocr = Ocr()
    out.mkdir(parents=True, exist_ok=True)
    with click.progressbar(range(count), label="Boards") as seeds:
        for seed in seeds:
            path = out / f"{seed}.json"
            if not path.exists() and (board := examples.read(seed, fonts, pictures, ocr)):
                examples.save(*board, path)


if __name__ == "__main__":
    main()
