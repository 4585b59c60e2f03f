"""`companion map`."""

from pathlib import Path
from typing import Any

import click

from companion.app.board.map_files import Imported, export_map, import_map
from companion.box import Step, open_box
from companion.box.board import board_picture
from companion.cli.check import PATH, label, tell
from companion.cli.options import emit, one_line, wants_json, wants_sample
from companion.cli.replacing import force_option, require_leave_to_write
from companion.names import counted
from companion.ten_days import Source
from companion.ten_days.wording import listed, quoted


@click.group(no_args_is_help=False)
def map() -> None:
    """Photograph the board; import, export and undo what your box knows of it."""


@map.command("import")
@click.argument("file", type=PATH)
def import_(file: Path) -> None:
    """Read colours, coasts and borders from a CSV file, as one step."""
    box = open_box(wants_sample())
    done = import_map(file, box)
    text = f"Nothing changed: the box already knows all that {file} says."
    if done.step:
        undo = f"companion map undo {done.step.id}{' --sample' if box.sample else ''}"
        text = f"Imported {counted(done.parks, 'park')} from {file}. To take it back: {undo}"
    step, facts = (done.step.id, len(done.step.facts)) if done.step else (None, 0)
    replaced = [
        {"id": was.id, "was": was.text, "source": was.source, "now": now and now.text}
        for was, now in done.replaced
    ]
    data = {"file": str(file), "parks": done.parks, "facts": facts, "step": step, "left_out": done.left_out}
    tell(
        box, data | {"replaced": replaced, "notes": done.notes}, "\n".join([one_line(text), *_remarks(done)])
    )


@map.command()
@click.argument("file", type=PATH)
@force_option
def export(file: Path, force: bool) -> None:
    """Write your answers to a CSV file, with a row for each park."""
    box = open_box(wants_sample())
    require_leave_to_write(file, box, force)
    facts = export_map(file, box)
    tell(box, {"file": str(file), "facts": facts}, f"Wrote {counted(facts, 'fact')} to {file}.")


@map.command()
@click.argument("file", type=PATH, required=False)
@click.option("--remove", is_flag=True, help="Forget the picture and its pins. The facts stay.")
def photo(file: Path | None, remove: bool) -> None:
    """Read a photo of the board, and draw journeys on it from now on."""
    if (file is None) != remove:
        raise click.UsageError("Give a photo of the board, or --remove: exactly one of them.")
    box = open_box(wants_sample())
    if file is None:
        if had := board_picture.get(box) is not None:
            board_picture.remove(box)
        text = "Removed the picture of the board." if had else "This box has no picture of the board."
        tell(box, {"removed": had}, text)
        return
    # Imported here, so that the other commands load no model.
    from companion.app.board.photo import read, store
    from companion.vision.photos.decoding import open_photo
    from companion.vision.pipeline import Reader

    opened = open_photo(file)  # before the models take their time to load
    seen = read(Reader(), opened)
    store(box, seen)
    guessed = [park for park, pin in seen.pins.items() if not pin.found]
    found = len(seen.pins) - len(guessed)
    lines = [
        f"Stored the board, with {found} of {len(seen.pins)} parks found by name.",
        *([f"These pins are guesses: {', '.join(guessed)}."] if guessed else []),
        *seen.advice,
        'To settle what is unclear and accept the map, run "companion serve" and open "Your board".',
    ]
    tell(
        box, {"file": str(file), "found": found, "guessed": guessed, "advice": seen.advice}, "\n".join(lines)
    )


@map.command()
def history() -> None:
    """List the imports and answers, newest first."""
    box = open_box(wants_sample())
    steps = box.history()
    label(box)
    for step in steps:
        when = f"{step.created.astimezone():%Y-%m-%d %H:%M}"
        emit(
            _step_json(step, box.sample),
            f"{step.id:>4}  {when}  {step.label}{' (undone)' if step.undone else ''}",
        )
    if not steps and not wants_json():
        click.echo("Nothing has been imported or answered yet.")


@map.command()
@click.argument("step", type=int, required=False)
def undo(step: int | None) -> None:
    """Take back a step of the history; by default, the latest."""
    box = open_box(wants_sample())
    undone = box.undo(step)
    tell(box, _step_json(undone, box.sample), f"Undid step {undone.id}: {undone.label}")


def _remarks(done: Imported) -> list[str]:
    lines = []
    if done.left_out:
        headings = listed(quoted(heading) for heading in done.left_out)
        lines.append(
            f"Left out {counted(len(done.left_out), 'column')}: {headings}. "
            "To have one read, head it colour, oceans or borders."
        )
    lines += done.notes
    if done.replaced:
        lines.append(f"Replaced {counted(len(done.replaced), 'known fact')}:")
    for was, now in done.replaced:
        source = "" if was.source is Source.OWNER else f" ({was.source})"
        lines.append(f"  Was{source}: {was.text} Now: {now.text if now else 'withdrawn.'}")
    return lines


def _step_json(step: Step, sample: bool) -> dict[str, Any]:
    return {
        "step": step.id,
        "label": step.label,
        "created": step.created.isoformat(),
        "undone": step.undone,
        "facts": len(step.facts),
        "sample": sample,
    }
