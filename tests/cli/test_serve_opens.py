"""`serve` opens the page for a person at a screen, and for nobody else."""

import threading
from importlib import import_module

import pytest
from click.testing import CliRunner

from companion.cli import companion

serve = import_module("companion.cli.serve")


@pytest.mark.parametrize(
    ("flags", "terminal", "display", "opens"),
    [
        ((), True, ":0", True),
        (("--no-open",), True, ":0", False),
        (("--json",), True, ":0", False),
        ((), False, ":0", False),
        ((), True, "", False),
    ],
)
def test_the_page_opens_only_from_a_terminal_with_a_display(monkeypatch, flags, terminal, display, opens):
    opened = []
    before = set(threading.enumerate())

    def stop(*_):
        for thread in set(threading.enumerate()) - before:
            thread.join(0.2)

    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("os._exit", lambda _: None)
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: terminal, raising=False)
    monkeypatch.setattr(serve, "_load_reader", object)
    monkeypatch.setattr(serve, "_show_renewals", stop)
    session = {"DISPLAY": display, "WAYLAND_DISPLAY": None, "SSH_CONNECTION": "remote"}
    done = CliRunner().invoke(companion, ["serve", "--host", "127.0.0.1", "--port", "0", *flags], env=session)
    assert done.exit_code == 0
    assert [url.rpartition(":")[0] for url in opened] == ["http://localhost"] * opens
