"""The `companion` command."""

import codecs
import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any, NoReturn

import click

from companion.app.laptop import disk
from companion.cli.options import BAD_INPUT, add_common_options, complain
from companion.errors import BadInput

# Each is the command of that name in the module of that name, imported only when it is run.
COMMANDS = (
    "backup",
    "box",
    "check",
    "coach",
    "dataset",
    "demo",
    "doctor",
    "invite",
    "map",
    "model",
    "printout",
    "read",
    "score",
    "serve",
    "teach",
    "train",
)
INTERRUPTED = 130
# For these two, Python and click would give status 1, which reads as "broken".
CRASHED = 70
PIPE_CLOSED = 141


@cache
def _command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
    command.short_help = command.get_short_help_str(limit=200)  # wrapped in the list, and not cut off
    return add_common_options(command)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            _drop_output()
            return PIPE_CLOSED


@add_common_options
@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="parks-companion")
def companion() -> None:
    """An unofficial, offline camera referee for 10 Days in the National Parks."""


def main(args: Sequence[str] | None = None) -> NoReturn:
    if sys.platform == "win32":  # its console shows escape codes as text until it is told otherwise
        import_module("colorama").just_fix_windows_console()
    codecs.register_error("companion.nearest", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="companion.nearest")
    sys.exit(_run(args))


def _run(args: Sequence[str] | None) -> int:
    try:
        return int(companion.main(args, prog_name="companion", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "companion"
        complain(f"{error.format_message()} See '{command} --help'.")
    except click.ClickException as error:
        complain(error.format_message())
    except BadInput as error:
        complain(" ".join([str(error), *getattr(error, "__notes__", ())]))  # pages leave the notes out
    except ImportError as error:
        from companion.app.laptop.checkup import REINSTALL

        windows = " On Windows it may need Microsoft's Visual C++ Redistributable." * (
            sys.platform == "win32"
        )
        complain(f"A library cannot be loaded ({error}).{windows} {REINSTALL}")
    except click.Abort:
        return INTERRUPTED
    except Exception as error:
        if not (isinstance(error, OSError) and disk.is_full(error)):
            sys.excepthook(type(error), error, error.__traceback__)
            return CRASHED
        complain("The disk is full, so the output is not whole. Make room, and try again.")
        _drop_output()
    return BAD_INPUT


def _drop_output() -> None:
    """Or Python would try to write the rest again as it exits."""
    with suppress(OSError):
        sys.stdout.close()


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """On a console that has no ā, Haleakalā prints as Haleakala."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    from anyascii import anyascii

    return anyascii(error.object[error.start : error.end]), error.end
