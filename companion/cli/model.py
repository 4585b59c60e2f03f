"""`companion model`."""

from dataclasses import asdict
from pathlib import Path

import click

from companion.app.teaching import comparison_table, valley
from companion.app.teaching.decks import Deck
from companion.box import Box, open_box
from companion.box.teaching import examples, namers
from companion.cli.check import PATH, label
from companion.cli.options import emit, wants_json, wants_sample

deck_option = click.option(
    "--deck", metavar="NAME", help="Instead of 10 Days: death-valley, or one that was taught."
)


@click.group(no_args_is_help=False)
def model() -> None:
    """List, compare, choose and import the models trained on your cards."""


@model.command("list")
@deck_option
def list_(deck: str | None) -> None:
    """Show each model and how it did, newest first."""
    box, chosen = opened(deck)
    found = namers.every(box, chosen.key)
    for namer in found:
        show(box, chosen, namer.id)
    if not found and not wants_json():
        click.echo("No model has been trained for this deck. Run `companion teach`, then `companion train`.")


@model.command()
@deck_option
def compare(deck: str | None) -> None:
    """Compare the newest unused model with the current reader, and adopt it if it is better."""
    from companion.app.teaching import comparisons
    from companion.readers.hand.holder import HolderReader

    box, chosen = opened(deck)
    candidate = comparisons.newest_unused(box, chosen)
    comparisons.judge(box, chosen, HolderReader(), candidate)
    show(box, chosen, candidate.id)


@model.command()
@deck_option
def rollback(deck: str | None) -> None:
    """Go back to the reader as it was before the model in use was adopted."""
    box, chosen = opened(deck)
    now = namers.roll_back(box, chosen.key)
    text = f"Model {now.id} is in use again." if now else "Cards are read by title and picture again."
    emit({"deck": chosen.key, "in_use": now and now.id, "sample": box.sample}, text)


@model.command()
@click.argument("number", type=int)
@deck_option
def use(number: int, deck: str | None) -> None:
    """Use any kept model, whatever its comparison says."""
    box, chosen = opened(deck)
    namers.use(box, chosen.key, number)
    show(box, chosen, number)


@model.command("import")
@click.argument("file", type=PATH)
@deck_option
def import_(file: Path, deck: str | None) -> None:
    """Bring back a pose model that was trained on the exported dataset, as ONNX, and compare it."""
    from companion.app.teaching import comparisons, outside_models
    from companion.readers.hand.holder import HolderReader

    box, chosen = opened(deck)
    namer = outside_models.add(box, chosen, file)
    if any(lesson.test and lesson.confirmed for lesson in examples.lessons(box, chosen.key)):
        comparisons.judge(box, chosen, HolderReader(), namer)
    show(box, chosen, namer.id)


def opened(deck: str | None) -> tuple[Box, Deck]:
    box = open_box(wants_sample())
    chosen = valley.called(box, deck)
    label(box)
    return box, chosen


def show(box: Box, deck: Deck, key: int) -> None:
    namer = namers.get(box, deck.key, key)
    used = namer == namers.in_use(box, deck.key)
    stale = namers.is_stale(namer, examples.taught(box, deck.key))
    lines = [f"Model {key} knows {len(namer.names)} faces, and is {'in use' if used else 'not in use'}."]
    lines.append("It has a finder of its own." if namer.finds else "It uses the shipped finder.")
    if stale:
        lines.append("It is stale: a picture that it learned from has been deleted or changed. Train again.")
    if namer.comparison:
        table = [("", *comparison_table.COLUMNS), *comparison_table.rows(namer.comparison)]
        lines += [f"  {row[0]:<17}" + "".join(f"{cell:>16}" for cell in row[1:]) for row in table]
        lines.append(comparison_table.conclusion(namer.comparison))
    if not used:
        lines.append(f"To use it: companion model use {key}{deck.flags(box)}")
    data = {"model": key, "deck": deck.key, "faces": len(namer.names), "in_use": used, "stale": stale}
    data["finder"] = namer.finds
    emit(data | {"comparison": namer.comparison and asdict(namer.comparison)}, "\n".join(lines))
