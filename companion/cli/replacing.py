"""Asking before an export replaces a file."""

import sys
from pathlib import Path

import click

from companion.app.laptop import output_files
from companion.box import Box
from companion.cli.options import one_line, wants_json
from companion.errors import BadInput

force_option = click.option("--force", is_flag=True, help="Replace FILE without asking.")


def somebody_to_ask() -> bool:
    return not wants_json() and sys.stdin is not None and sys.stdin.isatty()


def require_leave_to_write(file: Path, box: Box, force: bool) -> None:
    """BadInput unless the file is new, or the user says that it may be replaced."""
    output_files.require_no_store(file, box)
    if force or not output_files.would_replace(file):
        return
    question = one_line(f"{file} exists already. Replace it?")
    if not (somebody_to_ask() and click.confirm(question, err=True)):
        raise BadInput(f"{file} exists already, and was left as it is. Choose another name, or add --force.")
