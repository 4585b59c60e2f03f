"""`companion model`."""

from dataclasses import asdict

import click

from companion.app.teaching import comparison_table, decks
from companion.app.teaching.decks import Deck
from companion.box import Box, open_box
from companion.box.teaching import examples, namers
from companion.cli.check import label
from companion.cli.options import emit, wants_json, wants_sample

deck_option = click.option("--deck", metavar="NAME", help="Another deck that was taught, instead of 10 Days.")


@click.group(no_args_is_help=False)
def model() -> None:
    """List, compare and roll back the models trained on your cards."""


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
    """Compare the newest unused model with the current reader, and adopt it if it is no worse."""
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


def opened(deck: str | None) -> tuple[Box, Deck]:
    box = open_box(wants_sample())
    chosen = decks.called(box, deck)
    label(box)
    return box, chosen


def show(box: Box, deck: Deck, key: int) -> None:
    namer = next(each for each in namers.every(box, deck.key) if each.id == key)
    used = namer == namers.in_use(box, deck.key)
    stale = namers.is_stale(namer, examples.taught(box, deck.key))
    lines = [f"Model {key} knows {len(namer.names)} faces, and is {'in use' if used else 'not in use'}."]
    if stale:
        lines.append("It is stale: a picture that it learned from has been deleted or changed. Train again.")
    if namer.comparison:
        table = [("", *comparison_table.COLUMNS), *comparison_table.rows(namer.comparison)]
        lines += [f"  {row[0]:<17}" + "".join(f"{cell:>16}" for cell in row[1:]) for row in table]
        lines.append(comparison_table.conclusion(namer.comparison))
    data = {"model": key, "deck": deck.key, "faces": len(namer.names), "in_use": used, "stale": stale}
    emit(data | {"comparison": namer.comparison and asdict(namer.comparison)}, "\n".join(lines))
