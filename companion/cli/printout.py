"""`companion printout`."""

from pathlib import Path

import click

from companion.app.laptop.output_files import write_file
from companion.box import open_box
from companion.cli.check import PATH
from companion.cli.options import emit
from companion.cli.replacing import force_option, require_leave_to_write


@click.command()
@click.argument("file", type=PATH)
@force_option
def printout(file: Path, force: bool) -> None:
    """Write the sample edition's board and cards to a PDF FILE, to try the companion without the game."""
    from companion.app.sharing.printout import deck, sample_pdf

    box = open_box(sample=True)
    require_leave_to_write(file, box, force)
    write_file(file, sample_pdf(box.board()), box)
    text = f"Wrote the board and {len(deck())} cards to {file}. Print at 100%, and play with --sample."
    emit({"file": str(file), "cards": len(deck()), "sample": True}, text)
