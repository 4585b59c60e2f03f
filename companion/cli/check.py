"""`companion check`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.app.laptop.output_files import require_overlay_place, write_file
from companion.app.ten_days import checking
from companion.app.ten_days.checking import Checked
from companion.box import Box, open_box
from companion.cli.options import BAD_INPUT, emit, item_failed, wants_json, wants_sample
from companion.cli.verdict_text import SAMPLE_LABEL, describe
from companion.errors import BadInput
from companion.ten_days import Outcome, Verdict

if TYPE_CHECKING:
    from companion.app.board.behind import Behind

EXIT_STATUS = {Outcome.COMPLETE: 0, Outcome.BROKEN: 1, Outcome.UNCONFIRMED: 3}
PATH = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("photos", nargs=-1, type=PATH, metavar="[PHOTO [PHOTO]]")
@click.option("--days", metavar="CARDS", help='Ten typed cards: "Wind Cave, Grand Teton, motorhome, ...".')
@click.option("--file", "file", type=PATH, help="A text file with one typed journey a line.")
@click.option("--overlay", type=PATH, help="Also draw the route, as a PNG file.")
def check(photos: tuple[Path, ...], days: str | None, file: Path | None, overlay: Path | None) -> int:
    """Judge a journey, from one photo of ten cards, from two photos of five, or typed.

    Exit status: 0 complete, 1 broken, 3 unconfirmed, 2 bad input. With --file, 0 when every line was judged.
    """
    if [bool(photos), days is not None, file is not None].count(True) != 1:
        raise click.UsageError("Give a photo, or --days, or --file: exactly one of them.")
    if len(photos) > 2:
        raise click.UsageError("Give one photo of all ten cards, or two photos: days 1-5, then days 6-10.")
    if overlay:
        require_overlay_place(overlay, [file] if file else photos)
    box = open_box(wants_sample())
    if file:
        return _check_file(file, overlay, box)
    checked = _check_photos(photos, box) if days is None else Checked(checking.check_typed(days, box.board()))
    if overlay:
        draw(checked.verdict, overlay, box, checked.behind)
    verdict, advice = checked.verdict, checked.advice
    tell(box, checking.verdict_json(verdict, advice, behind=checked.behind), describe(verdict, advice))
    return EXIT_STATUS[checked.verdict.outcome]


def label(box: Box) -> None:
    """Say so when the box is the sample edition's. JSON has a field for that."""
    if box.sample and not wants_json():
        click.echo(SAMPLE_LABEL)


def tell(box: Box, data: dict[str, Any], text: str) -> None:
    """A command's one result, with the box that it is about."""
    label(box)
    emit(data | {"sample": box.sample}, text)


def draw(verdict: Verdict, path: Path, box: Box, behind: "Behind | None" = None) -> None:
    from companion.app import reveals

    write_file(path, reveals.on_photo(box, verdict, behind) if behind else reveals.png(box, verdict), box)


def _check_photos(paths: Sequence[Path], box: Box) -> Checked:
    # Imported here, so that typed journeys load no model.
    from companion.vision.photos.decoding import open_photo

    photos = [open_photo(path) for path in paths]
    checking.require_one_hand(photos)  # before the models take their time to load
    from companion.readers.hand.holder import HolderReader

    return checking.check_photos(photos, HolderReader(), box.board(), box)


def _check_file(path: Path, overlay: Path | None, box: Box) -> int:
    results = checking.check_file(path, box.board())
    if overlay:
        judged = list(results)
        results = iter(judged)
        pictures = {
            # One picture holds one route, so several journeys get a file each.
            overlay.parent / f"{overlay.stem}-{number}{overlay.suffix}" if judged[1:] else overlay: verdict
            for number, verdict in judged
            if isinstance(verdict, Verdict)
        }
        for name in pictures:
            require_overlay_place(name, [path])
        for name, verdict in pictures.items():
            draw(verdict, name, box)
    label(box)
    status = 0
    for number, result in results:
        if isinstance(result, BadInput):
            item_failed(result)
            status = BAD_INPUT
        else:
            text = "" if wants_json() else f"Line {number}. {describe(result)}\n"
            emit(checking.verdict_json(result, sample=box.sample) | {"line": number}, text)
    return status
