"""`python -m companion.training.holders`"""

from pathlib import Path

import click
from companion.training.holders import generate

from companion.errors import BadInput

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(1), default=200, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--fonts", type=_FOLDER, help="A folder of typefaces. Without it, the sample edition's two.")
@click.option("--material", type=_FOLDER, help="A folder with scenery/ and tables/, of JPEGs.")
def main(out: Path, count: int, seed: int, fonts: Path | None, material: Path | None) -> None:
    """Write synthetic holder photos and their labels.json into OUT: half wins, half near misses."""
    try:
        generate(out, count, seed, fonts, material)
    except BadInput as error:
        raise click.UsageError(str(error)) from None
    click.echo(f"Wrote {count} cases to {out}.")


if __name__ == "__main__":
    main()
