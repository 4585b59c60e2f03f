import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from companion.app import reveals
from companion.box import open_box
from companion.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# These drive a browser or other processes, or read many photos with the real models.
SLOW = (
    "browser",
    "offline",
    "box/test_kills.py",
    "readers/board/test_reading.py",
    "readers/hand/test_holder.py",
)


def pytest_itemcollected(item):
    if any(item.path.is_relative_to(Path(__file__).parent / each) for each in SLOW):
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def companion_home(tmp_path, monkeypatch):
    """No test touches the real box."""
    home = tmp_path / "home"
    monkeypatch.setenv("COMPANION_HOME", str(home))
    return home


@pytest.fixture
def box(companion_home):
    return open_box()


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*args):
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        objects = [json.loads(line) for line in out.splitlines()] if "--json" in args else None
        return SimpleNamespace(status=stop.value.code, out=out, err=err, objects=objects)

    return run


@pytest.fixture(autouse=True, scope="session")
def reveals_are_laid_out_once():
    """Most tests show the same few journeys, and laying one out takes longer than the rest of its page."""
    drawn, draw = {}, reveals.reveal_svg

    def remembered(verdict, board, *, sample, picture):
        key = (verdict, frozenset(board.answers.values()), sample)
        if picture:
            return draw(verdict, board, sample=sample, picture=picture)
        if key not in drawn:
            drawn[key] = draw(verdict, board, sample=sample, picture=picture)
        return drawn[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reveals, "reveal_svg", remembered)
        yield


@pytest.fixture(scope="session")
def material():
    """Other people's photos and files, which are not ours to ship."""
    if "COMPANION_SHARED" not in os.environ:
        pytest.skip("COMPANION_SHARED does not say where the shared files are")
    return Path(os.environ["COMPANION_SHARED"])
