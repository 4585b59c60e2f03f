"""`scripts/benchmark`"""

import tempfile
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
from companion.training import holders
from companion.training.benchmark import report
from companion.training.benchmark.hands import check_all, load_cases
from companion.training.benchmark.harder import write_harder
from companion.training.benchmark.labels import Label, load_labels
from companion.training.benchmark.outlines import measure_outlines, new_scenes
from companion.training.benchmark.photos import Result, add_baseline, peak_megabytes, read_all
from companion.training.benchmark.sheet import write_sheet
from companion.training.benchmark.strangers import read_as_strangers
from companion.training.benchmark.synthetic import write_synthetic
from companion.training.options import FOLDER
from PIL import Image

from companion.errors import BadInput
from companion.readers.hand.holder import HolderReader
from companion.vision.finder import Finder
from companion.vision.pipeline import Reader

# Each is the command of that name in the module of that name.
IN_MODULES = (
    "boards",
    "called",
    "coach",
    "decks",
    "games",
    "largest",
    "load",
    "problems",
    "speed",
    "taps",
    "tenfold",
    "watch",
    "yardstick",
)
sheet_option = click.option("--sheet", type=Path, metavar="PNG", help="Draw the failures into this file.")


class Benchmarks(click.Group):
    """`photos` is what runs when no other is named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted((*self.commands, *IN_MODULES))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in IN_MODULES:
            return self.commands.get(cmd_name)
        command: click.Command = getattr(import_module(f"companion.training.benchmark.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = args and args[0] in (*self.list_commands(ctx), "--help")
        return super().parse_args(ctx, args if named else ["photos", *args])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            click.echo(error, err=True)
            ctx.exit(2)


@click.group(cls=Benchmarks)
def main() -> None:
    """Measure the companion. With a folder alone, or nothing, this runs `photos`."""


@main.command()
@click.argument("folder", type=FOLDER, required=False)
@sheet_option
@click.option("--baseline/--no-baseline", default=True, help="Also run whole-photo OCR.")
@click.option("--floors", type=click.Path(exists=True, path_type=Path), help="Fail below this file's counts.")
def photos(folder: Path | None, sheet: Path | None, baseline: bool, floors: Path | None) -> None:
    """The reader beside the baseline, on a FOLDER of labelled photos."""
    if folder is None:
        click.echo("No folder was given, so these figures are from SYNTHETIC photos of the sample edition.")
        write_synthetic(folder := _scratch(), 8)
    results = _read(Reader(), folder, load_labels(folder))
    memory = peak_megabytes()
    if baseline:
        add_baseline(folder, results)
    click.echo(report.photo_table(results, lambda result: result.label.deck))
    click.echo(f"Peak memory of the reader: {f'{memory:.0f} MB' if memory else 'not known on this system'}")
    _draw(folder, results, sheet)
    if floors and (falls := report.falls(results, floors)):
        raise click.ClickException(f"Accuracy fell: {'; '.join(falls)}.")


@main.command()
@click.argument("folder", type=FOLDER)
@sheet_option
@click.option("--share", default=1.0, show_default=True, help="Make only this share of the copies.")
@click.option("--seed", default=0, show_default=True)
@click.option("--keep", type=Path, metavar="DIR", help="Keep the copies in this folder.")
def harder(folder: Path, sheet: Path | None, share: float, seed: int, keep: Path | None) -> None:
    """The reader on twelve kinds of harder copy of a FOLDER's photos."""
    reader, out = Reader(), keep or _scratch()
    write_harder(folder, read_all(reader, folder, load_labels(folder)), out, seed, share)
    results = _read(reader, out, load_labels(out))
    click.echo(report.photo_table(results, lambda result: Path(result.label.file).parent.name))
    _draw(out, results, sheet)


@main.command()
@click.argument("folder", type=FOLDER)
def strangers(folder: Path) -> None:
    """A FOLDER's photos, read with their cards' names replaced by names one letter away."""
    cards = list(read_as_strangers(Reader(), folder, load_labels(folder)))
    sure = [card.name for card in cards if card.sure]
    click.echo(
        f"{len(cards)} cards, {sum(bool(card.name) for card in cards)} named, {len(sure)} sure {sure or ''}"
    )


@main.command()
@click.option("--count", type=click.IntRange(1), default=500, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--fonts", type=FOLDER, help="Typefaces that the finder was not trained on.")
@click.option("--material", type=FOLDER, help="A folder with scenery/ and tables/.")
@click.option("--cases", "folder", type=FOLDER, help="Use the cases in this folder instead of making some.")
def hands(count: int, seed: int, fonts: Path | None, material: Path | None, folder: Path | None) -> None:
    """Verdicts on synthetic holder photos, half of them near misses, with the whole map known."""
    if folder is None:
        holders.generate(folder := _scratch(), count, seed, fonts, material)
    click.echo("These figures are from SYNTHETIC photos.")
    click.echo(report.hand_table(list(check_all(HolderReader(), folder, load_cases(folder)[:count]))))


@main.command()
@click.argument("folder", type=FOLDER)
@click.option("--count", type=click.IntRange(6), default=300, show_default=True)
def memory(folder: Path, count: int) -> None:
    """Peak memory while reading a FOLDER's photos of 12 megapixels or more, over and over."""
    large = [label for label in load_labels(folder) if _megapixels(folder / label.file) >= 11.5]
    if not large:
        raise BadInput(f"{folder} holds no photo of 12 megapixels.")
    for number, _ in enumerate(read_all(Reader(), folder, list(islice(cycle(large), count))), 1):
        if number % (count // 6) == 0:
            click.echo(f"After {number} photos: {peak_megabytes() or 0:.0f} MB")


@main.command()
@click.option("--count", type=click.IntRange(1), default=200, show_default=True)
@click.option("--material", type=FOLDER, multiple=True)
@click.option("--model", type=click.Path(exists=True, path_type=Path), help="Instead of the shipped finder.")
def outlines(count: int, material: tuple[Path, ...], model: Path | None) -> None:
    """The finder and the inspector, on new scenes of the kind that they are trained on."""
    result = measure_outlines(Reader(Finder(model) if model else None), new_scenes(count, material))
    click.echo(
        f"SYNTHETIC scenes: {len(result.errors)} of {result.cards} cards found, {result.extra} extra, "
        f"median corner error {median(result.errors or [0]):.1%} of a card's size"
    )


def _megapixels(path: Path) -> float:
    with Image.open(path) as image:
        return image.width * image.height / 1e6


def _scratch() -> Path:
    return Path(click.get_current_context().with_resource(tempfile.TemporaryDirectory()))


def _read(reader: Reader, folder: Path, labels: list[Label]) -> list[Result]:
    if not labels:
        raise BadInput(f"{folder} has no labelled photos.")
    next(read_all(reader, folder, labels))  # the first run pays for set-up
    return list(read_all(reader, folder, labels))


def _draw(folder: Path, results: list[Result], sheet: Path | None) -> None:
    if sheet:
        click.echo(f"Photos with a wrong or unsure card: {write_sheet(folder, results, sheet)}. See {sheet}.")


if __name__ == "__main__":
    main(prog_name="scripts/benchmark")
