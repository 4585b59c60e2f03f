"""`companion demo`."""

from pathlib import Path

import click

from companion.app.laptop.output_files import require_overlay_place
from companion.app.ten_days.checking import check_photos, verdict_json
from companion.box import open_box
from companion.cli.check import PATH, draw, label
from companion.cli.options import emit
from companion.cli.verdict_text import describe


@click.command()
@click.option("--overlay", type=PATH, help="Also draw the first photo's route, as a PNG file.")
def demo(overlay: Path | None) -> None:
    """Read and judge the sample edition's photos: a win, and a near miss."""
    from companion.dataset.sample import PHOTOS
    from companion.readers.hand.holder import HolderReader
    from companion.vision.photos.decoding import open_photo

    if overlay:
        require_overlay_place(overlay, PHOTOS.values())
    box, reader = open_box(sample=True), HolderReader()
    label(box)
    for number, (name, path) in enumerate(PHOTOS.items()):
        checked = check_photos([open_photo(path)], reader, box.board(), box)
        if overlay and number == 0:
            draw(checked.verdict, overlay, box)
        emit(
            verdict_json(checked.verdict, checked.advice, sample=True) | {"name": name, "photo": str(path)},
            f"\nSample photo '{name}': {path}\n{describe(checked.verdict, checked.advice)}",
        )
