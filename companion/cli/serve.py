"""`companion serve`: the page for phones."""

import signal
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

import click

from companion.app.checking import Reader
from companion.app.desk import Desk
from companion.app.valley.seeing import Reader as TableauReading
from companion.box import open_box
from companion.cli.options import common_options, emit, wants_sample

if TYPE_CHECKING:
    from companion.server import Invitation
    from companion.vision import reader as vision


@click.command()
@click.option("--host", default="0.0.0.0", help="Listen on this address only, and put it in the QR code.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="By default the first free one from 8063; 0 for any."
)
@common_options
def serve(host: str, port: int | None) -> None:
    """Start the page for phones, and show the QR code that opens it."""
    # Imported here so that `companion --help` does not wait for Flask and OpenCV.
    from companion.server import Invitation, Table, create_app
    from companion.server.listen import Listener

    listener = Listener(host, port)
    try:
        box, sample_box = open_box(wants_sample()), open_box(sample=True)
        invitation = Invitation.to(box, host, listener.port)
        desk = Desk(_load_reader)
        app = create_app(Table(box, sample_box, desk, invitation, _load_tableau_reader))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            link, *others = invitation.links
            emit({"url": link, "other_urls": others, "sample": box.sample}, _welcome(invitation, box.sample))
            threading.Thread(target=desk.open, daemon=True).start()
            listener.serve(app)
    finally:
        listener.stop()


@cache
def _models() -> "vision.Reader":
    from companion.vision import reader as vision

    return vision.Reader()


def _load_reader() -> Reader:
    from companion.readers.holder import HolderReader

    return HolderReader(_models())


def _load_tableau_reader() -> TableauReading:
    from companion.readers.tableau import TableauReader

    return TableauReader(_models())


def _welcome(invitation: "Invitation", sample: bool) -> str:
    from companion.server import qr

    link, *others = invitation.links
    return "\n".join(
        [
            f"Join the table{' (sample edition)' if sample else ''}: {link}",
            "",
            qr.for_terminal(link, sys.stdout.encoding or "ascii", colour=sys.stdout.isatty()),
            "",
            invitation.advice,
            *(["This laptop's other addresses (--host puts one in the QR code):"] if others else []),
            *(f"  {other}" for other in others),
            "Press Ctrl+C to stop.",
        ]
    )
