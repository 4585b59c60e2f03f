"""No command costs the user a file."""

import io
import shutil

import pytest
from companion.dataset.sample import PHOTOS
from journeys import WIN
from PIL import Image

MINE = b"park,colour\nZion,red\n"
EXPORTS = [("map", "export"), ("box", "export"), ("printout",)]


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.app.sharing.printout.sample_pdf", lambda board: b"%PDF")
    (path := tmp_path / "mine").write_bytes(MINE)
    return path


@pytest.mark.parametrize("command", EXPORTS)
def test_with_nobody_to_ask_an_export_needs_force(run, mine, command):
    refused = run(*command, mine)
    assert (refused.status, refused.out, mine.read_bytes()) == (2, "", MINE)
    assert "--force" in refused.err and refused.err.count("\n") == 1
    assert run(*command, mine, "--force").status == 0 and mine.read_bytes() != MINE


@pytest.mark.parametrize("command", EXPORTS)
@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("n\n", 2), ("\n", 2), ("", 130)])
def test_an_export_asks_and_only_a_yes_replaces(run, mine, monkeypatch, command, answer, status):
    monkeypatch.setattr("sys.stdin", Terminal(answer))
    done = run(*command, mine)
    assert "Replace it?" in done.err
    assert (done.status, mine.read_bytes() == MINE) == (status, bool(status))


def test_json_is_never_mixed_with_a_question(run, mine, monkeypatch):
    monkeypatch.setattr("sys.stdin", Terminal("y\n"))
    assert (run("map", "export", mine, "--json").status, mine.read_bytes()) == (2, MINE)


def test_a_dataset_never_joins_or_replaces_what_is_there(run, mine):
    for place in (mine, mine.parent):
        refused = run("dataset", "export", place)
        assert refused.status == 2 and "not an empty folder" in refused.err
    assert mine.read_bytes() == MINE


@pytest.mark.parametrize("command", [("check", "--days", WIN), ("demo",)])
@pytest.mark.parametrize("name", ["notes", "photo.png", "photo.jpg"])
def test_an_overlay_replaces_nothing_but_a_png(run, tmp_path, command, name):
    kept = shutil.copyfile(PHOTOS["win"], tmp_path / name)
    refused = run(*command, "--overlay", name)
    assert (refused.status, kept.read_bytes()) == (2, PHOTOS["win"].read_bytes()) and "PNG" in refused.err


def test_an_overlay_replaces_an_earlier_one(run, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "out.png")
    assert run("check", "--days", WIN, "--overlay", "out.png").status == 0
    assert Image.open(tmp_path / "out.png").width > 9


@pytest.mark.parametrize("overlay", ["hand.png", "./other/../hand.png", "link.png"])
def test_an_overlay_never_replaces_its_own_photo(run, tmp_path, overlay):
    Image.new("RGB", (9, 9)).save(photo := tmp_path / "hand.png")
    (tmp_path / "other").mkdir()
    (tmp_path / "link.png").hardlink_to(photo)
    refused = run("check", "hand.png", "--overlay", overlay)
    assert refused.status == 2 and "being checked" in refused.err and Image.open(photo).width == 9


def test_numbered_overlays_are_all_checked_before_any_is_written(run, tmp_path):
    (tmp_path / "out-2").write_text(f"{WIN}\n{WIN}\n")
    assert run("check", "--file", "out-2", "--overlay", "out").status == 2
    assert [path.name for path in tmp_path.iterdir()] == ["out-2"]
