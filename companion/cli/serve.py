"""`companion serve`: the page for phones."""

import os
import signal
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

import click

from companion.app.death_valley.readings import ReadsTableaux as TableauReading
from companion.app.laptop.checkup import require_writable
from companion.app.reader_queue import ReaderQueue
from companion.app.ten_days.checking import ReadsHands
from companion.box import home, open_box
from companion.cli.invite import show
from companion.cli.options import wants_json, wants_sample
from companion.errors import BadInput

if TYPE_CHECKING:
    from companion.server.http.invitation import Invitation
    from companion.vision import pipeline as vision

RENEWAL_SECONDS = 1


@click.command()
@click.option("--host", default="0.0.0.0", help="Listen on this address only, and put it in the QR code.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="By default the first free one from 8063; 0 for any."
)
@click.option("--https", is_flag=True, help="Refuse plain HTTP from other devices. HTTPS is always offered.")
@click.option("--name", help="The name or address by which phones reach this laptop, for the QR code.")
@click.option("--no-open", is_flag=True, help="Do not open the page in this laptop's browser.")
def serve(host: str, port: int | None, https: bool, name: str | None, no_open: bool) -> None:
    """Start the page for phones, and show the QR code that opens it."""
    # Imported here so that `companion --help` does not wait for Flask and OpenCV.
    from wakepy import keep

    from companion.server.factory import create_app
    from companion.server.http.address import checked_host
    from companion.server.http.certificate import certificate_for
    from companion.server.http.context import Services
    from companion.server.http.invitation import Invitation
    from companion.server.http.listen import Listener

    host, name = checked_host(host, "--host"), None if name is None else checked_host(name, "--name")
    listener = Listener(host, port)
    try:
        require_writable(home())
        box = open_box(wants_sample())
        # One object a file: a page reads both within one transaction, which two could deadlock.
        sample_box = box if box.sample else open_box(sample=True)
        invitation = Invitation.to(box, host, listener.port, https, name)
        made = certificate_for(invitation.names, box.path.with_name("https"))
        queue = ReaderQueue(_load_reader)
        app = create_app(Services(box, sample_box, queue, invitation, _load_tableau_reader))
        serving = threading.Thread(target=listener.serve, args=[app, made.context], daemon=True)
        loading = threading.Thread(target=queue.open, daemon=True)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), keep.running(on_fail="pass"):  # a laptop that sleeps ends the game
            token, note = invitation.token, f"The certificate's SHA-256 fingerprint: {made.fingerprint}"
            fields = {"certificate": str(made.path), "fingerprint": made.fingerprint}
            show(invitation, note, "Press Ctrl+C to stop.", **fields)
            serving.start()
            loading.start()
            if not no_open and _somebody_is_watching():
                page = _own_page(invitation, host)
                threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()  # it may block
            _show_renewals(invitation, token, serving)
    finally:
        idle = listener.stop()
    if not idle or loading.is_alive():
        # Python's own exit aborts under a thread that is inside a model. All output is flushed, and a
        # write that is cut off here is rolled back.
        os._exit(0)


def _somebody_is_watching() -> bool:
    """With no display, `webbrowser` would start a text browser over the QR code."""
    desktop = sys.platform in ("darwin", "win32") and "SSH_CONNECTION" not in os.environ
    display = desktop or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    return display and sys.stdout.isatty() and not wants_json()


def _own_page(invitation: "Invitation", host: str) -> str:
    """At localhost the browser counts as the laptop, and meets no certificate warning."""
    from companion.server.http import address

    local = host in address.EVERY_INTERFACE or host in address.LOCAL_NAMES
    return f"http://localhost:{invitation.port}/" if local else invitation.scanned


def _show_renewals(invitation: "Invitation", shown: str, serving: threading.Thread) -> None:
    """Keep the terminal's QR code true for as long as the server runs."""
    while serving.is_alive():
        time.sleep(RENEWAL_SECONDS)
        with suppress(BadInput, OSError):  # a locked box or a closed terminal is no reason to stop
            if (token := invitation.token) != shown:
                shown = token
                show(invitation, "The link was renewed, and the one above it no longer works.")


@cache
def _models() -> "vision.Reader":
    from companion.vision import pipeline as vision

    return vision.Reader()


def _load_reader() -> ReadsHands:
    from companion.readers.hand.holder import HolderReader

    return HolderReader(_models())


def _load_tableau_reader() -> TableauReading:
    from companion.readers.tableau import TableauReader

    return TableauReader(_models())
