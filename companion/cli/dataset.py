"""`companion dataset`."""

import shutil
import tempfile
from pathlib import Path

import click

from companion.cli.check import PATH
from companion.cli.model import deck_option, opened
from companion.cli.options import emit
from companion.errors import BadInput


@click.group(no_args_is_help=False)
def dataset() -> None:
    """Take the taught cards elsewhere to train."""


@dataset.command()
@click.argument("folder", type=PATH)
@deck_option
@click.option(
    "--scenes", type=click.IntRange(0), help="Synthetic scenes to add; by default 1.5 for each face."
)
@click.option("--seed", default=0, show_default=True)
def export(folder: Path, deck: str | None, scenes: int | None, seed: int) -> None:
    """Write an Ultralytics pose dataset, with a class for each card face, to a new or empty FOLDER."""
    from companion.training.namer.dataset import write_dataset, write_outlines

    box, chosen = opened(deck)
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(f"{folder} is not an empty folder. Choose a new one.")
        with tempfile.TemporaryDirectory() as draft:
            written = write_dataset(box, chosen, Path(draft), scenes, seed)
            outlined = write_outlines(box, chosen, Path(draft, "finder"))
            folder.mkdir(parents=True, exist_ok=True)
            for part in Path(draft).iterdir():
                shutil.move(part, folder)
    except OSError as error:
        raise BadInput(f"Cannot write {folder}: {error.strerror or error}. Choose another place.") from None
    counts = {"classes": len(written.names), "photos": written.photos, "scenes": written.scenes}
    counts["outlined"] = outlined
    emit(
        {"data": str(folder / "data.yaml"), **counts, "validation": written.validation, "sample": box.sample},
        f"Wrote {folder / 'data.yaml'}: {len(written.names)} classes, {written.photos} pictures of yours, "
        f"{written.scenes} synthetic scenes, and {written.validation} to validate on. "
        f"{folder / 'finder'} has {outlined} photos for a finder.",
    )
