"""`companion backup`."""

import shlex
from dataclasses import asdict
from pathlib import Path

import click

from companion.app.laptop.output_files import writing
from companion.app.sharing import backup as backups
from companion.box import open_box, privacy
from companion.box.home import store_path
from companion.cli.check import PATH, tell
from companion.cli.options import emit, one_line, wants_sample
from companion.cli.replacing import force_option, require_leave_to_write, somebody_to_ask
from companion.errors import BadInput


@click.group(no_args_is_help=False)
def backup() -> None:
    """Save everything in your box in one file, or restore it. The server may be running."""


@backup.command()
@click.argument("file", type=PATH)
@force_option
def save(file: Path, force: bool) -> None:
    """Write the whole box to FILE. It holds every hidden hand, so keep it to yourself."""
    own = open_box(wants_sample())
    if not own.path.exists():
        raise BadInput(f"There is no box at {own.path} yet, so there is nothing to save.")
    require_leave_to_write(file, own, force)
    with writing(file, own, privacy.FILE, keep_mode=False) as target:
        held = backups.save(own, target)
    data = {"file": str(file), "bytes": file.stat().st_size, **asdict(held)}
    tell(own, data, f"Saved {held} in {one_line(str(file))}.")


@backup.command()
@click.argument("file", type=PATH)
@click.option("--yes", is_flag=True, help="Restore without asking.")
def restore(file: Path, yes: bool) -> None:
    """Replace the whole box with the backup in FILE. The box that was there is kept."""
    sample, name, kept = wants_sample(), one_line(str(file)), None
    store = store_path(sample)  # not opened, since it may be damaged
    try:
        source = file.open("rb")
    except OSError as error:
        raise BadInput(f"Cannot open {file}: {error.strerror}. Check the file's name.") from None
    with source, backups.opened(source, name, store, sample) as saved:
        held = backups.contents(saved)
        question = f"{name} holds {held}. Replace your whole box with it?"
        restored = yes or (somebody_to_ask() and click.confirm(question))
        text = f"{name} holds {held}. Nothing was changed. Add --yes to replace your box with it."
        if restored:
            kept, text = backups.restore(saved, store), f"Restored {held}."
    if kept:
        text += f" To undo that: companion backup restore {shlex.quote(str(kept))}{' --sample' * sample}"
    data = {"file": str(file), "restored": restored, **asdict(held)}
    emit(data | {"replaced": kept and str(kept), "sample": sample}, text)
