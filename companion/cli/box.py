"""`companion box`."""

from pathlib import Path

import click

from companion.app.laptop.output_files import write_file
from companion.box import open_box
from companion.cli.check import PATH, label, tell
from companion.cli.options import emit, one_line, wants_json, wants_sample
from companion.cli.replacing import force_option, require_leave_to_write, somebody_to_ask
from companion.errors import BadInput
from companion.names import counted

SHOWN = 10  # disagreements, for people


@click.group(no_args_is_help=False)
def box() -> None:
    """Share your set-up: the map, the cards, their pictures and the model, in one file."""


@box.command()
@click.argument("file", type=PATH)
@force_option
def export(file: Path, force: bool) -> None:
    """Write this box to FILE. Whole photos and journeys stay out of it."""
    from companion.app.sharing import shared_box

    own = open_box(wants_sample())
    require_leave_to_write(file, own, force)
    content, withheld = shared_box.export(own)
    write_file(file, content, own)
    secret = f" Left out, as part of a hand in the game being played: {counted(withheld, 'picture')}."
    text = f"Wrote {file} ({len(content) / 1e6:.1f} MB).{secret * bool(withheld)}"
    tell(own, {"file": str(file), "bytes": len(content), "withheld": withheld}, text)


@box.command("import")
@click.argument("file", type=PATH)
@click.option("--yes", is_flag=True, help="Import without asking.")
def import_(file: Path, yes: bool) -> None:
    """Show what a shared box would add to yours, and add it. Nothing of yours is replaced."""
    from companion.app.sharing import box_import
    from companion.formats import archive

    own = open_box(wants_sample())
    try:
        with archive.zipped(file) if file.is_dir() else file.open("rb") as source:
            shared = box_import.opened(own, source, str(file))
    except OSError as error:
        raise BadInput(f"Cannot open {file}: {error.strerror}. Check the file's name.") from None
    changes = box_import.preview(own, shared)
    label(own)
    if not wants_json():
        more = [f"and {len(changes.kept) - SHOWN} more"] * (len(changes.kept) > SHOWN)
        kept = [*changes.kept[:SHOWN], *more]
        parts = {"It adds:": changes.added, "Where it disagrees, yours stay:": kept, "Note:": changes.notes}
        for heading, lines in parts.items():
            if lines:
                click.echo("\n  ".join([heading, *map(one_line, lines)]))
    asked = not yes and changes.added and somebody_to_ask()
    imported = bool(changes.added) and (yes or (bool(asked) and click.confirm("Import it?")))
    text = "Nothing was changed. Add --yes to import it." if changes.added else "It holds nothing new."
    if imported:
        changes = box_import.apply(own, shared)
        undo = f"companion map undo {changes.step}{' --sample' * own.sample}"
        text = f"Imported {one_line(str(file))}. To take it back: {undo}"
    data = {"file": str(file), "imported": imported, "adds": changes.added, "kept": list(changes.kept)}
    emit(data | {"notes": changes.notes, "step": changes.step, "sample": own.sample}, text)
