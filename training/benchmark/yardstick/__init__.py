"""`scripts/benchmark yardstick`: the present code beside the release, on inputs that never change."""

import json
from pathlib import Path
from time import process_time

import click
import platformdirs
from companion.training.benchmark.yardstick.figures import compared
from companion.training.benchmark.yardstick.inputs import digest, part_folder
from companion.training.benchmark.yardstick.parts import PARTS
from companion.training.options import FOLDER

RECORD = Path(__file__).with_name("release.json")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    default=platformdirs.user_cache_path("parks-companion", appauthor=False) / "yardstick",
    help="Where the inputs are kept. By default, in the user's cache folder.",
)
@click.option("--material", type=FOLDER, help="For making inputs: tables/, scenery/ and racks/.")
@click.option("--fonts", type=FOLDER, help="For making inputs: the hold-out typefaces.")
def yardstick(parts: tuple[str, ...], cache: Path, material: Path | None, fonts: Path | None) -> None:
    """Compare with the release on fixed SYNTHETIC inputs: all parts, or those named. Fails if worse."""
    record, failures = json.loads(RECORD.read_text(encoding="utf-8")), []
    for part in parts or PARTS:
        folder, began = part_folder(cache, part, material, fonts), process_time()
        table, worse = compared(part, PARTS[part](folder), record[part]["figures"])
        click.echo(f"{table}\nSYNTHETIC inputs; {process_time() - began:.0f} processor seconds.\n")
        failures += [f"{part} is worse in “{name}”" for name in worse]
        if digest(folder) != record[part]["inputs"]:
            failures.append(f"{folder} differs from the inputs that the release was measured on")
    if failures:
        raise click.ClickException(f"{'; '.join(failures)}.")
