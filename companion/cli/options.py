"""What every command shares: `--json` and `--sample`, and how results and errors are printed."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from companion.errors import BadInput

BAD_INPUT = 2
_JSON, _SAMPLE = "companion.json", "companion.sample"

F = TypeVar("F", bound=Callable[..., Any])


def common_options(command: F) -> F:
    """Add `--json` and `--sample`, which the command reads with `wants_json` and `wants_sample`."""
    for flag, key, text in (
        ("--sample", _SAMPLE, "Use the sample edition's box instead of your own."),
        ("--json", _JSON, "Print JSON, one object a line."),
    ):
        command = click.option(flag, is_flag=True, expose_value=False, callback=_remember(key), help=text)(
            command
        )
    return command


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get(_JSON))


def wants_sample() -> bool:
    return bool(click.get_current_context().meta.get(_SAMPLE))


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


def _remember(key: str) -> Callable[[click.Context, click.Parameter, bool], None]:
    # `meta` is shared by a command and its groups, so the flag counts wherever it stands.
    def callback(context: click.Context, _: click.Parameter, given: bool) -> None:
        if given:
            context.meta[key] = True

    return callback
