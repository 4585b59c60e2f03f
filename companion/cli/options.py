"""What every command shares: `--json` and `--sample`, and how results and errors are printed."""

import json
from collections.abc import Mapping
from typing import Any

import click

from companion.errors import BadInput

BAD_INPUT = 2
_COMMON = {
    "--json": "Print JSON, one object a line.",
    "--sample": "Use the sample edition's box instead of your own.",
}


def add_common_options(command: click.Command) -> click.Command:
    """`--json` and `--sample`, on its subcommands too. They are read with `wants_json` and `wants_sample`."""
    for flag, text in _COMMON.items():
        click.option(flag, is_flag=True, expose_value=False, callback=_remember, help=text)(command)
    for each in getattr(command, "commands", {}).values():
        add_common_options(each)
    return command


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("companion.json"))


def wants_sample() -> bool:
    return bool(click.get_current_context().meta.get("companion.sample"))


def emit(data: Mapping[str, Any], text: str) -> None:
    """Print one result: `data` with `--json`, and else `text`."""
    click.echo(json.dumps(data) if wants_json() else text)


def item_failed(error: BadInput) -> None:
    """Report one bad item among several. The command goes on, and ends with `ctx.exit(BAD_INPUT)`."""
    if wants_json():
        click.echo(json.dumps({"error": one_line(str(error))}))
    complain(str(error))


def complain(message: str) -> None:
    click.echo(one_line(message), err=True)


def one_line(message: str) -> str:
    """File names may hold line breaks and terminal codes."""
    return "".join(letter if letter.isprintable() else "?" for letter in " ".join(message.split()))


def _remember(context: click.Context, flag: click.Parameter, given: bool) -> None:
    # `meta` is shared by a command and its groups, so the flag counts wherever it stands.
    if given:
        context.meta[f"companion.{flag.name}"] = True
