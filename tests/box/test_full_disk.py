"""A disk that is really full: a small one in memory, where this user may mount one."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing

import pytest
from apart import multipart
from companion.dataset.sample import MAP
from journeys import WIN, colour
from serving import ScriptedReader, jpeg, new_app, open_queue
from taught import SOME, teach

from companion.app.sharing import shared_box
from companion.box import StoreError, database, open_box
from companion.cli import main

PAGE = 4096

EARLIER = b"\x89PNG\r\n\x1a\n an earlier picture"


class Disk:
    def __init__(self, path):
        self.path = path

    def leave(self, room):
        """Fill all but this many bytes."""
        (filler := self.path / "filler").unlink(missing_ok=True)
        filler.write_bytes(bytes(max(0, shutil.disk_usage(self.path).free - room)))

    def first_with_room(self, attempt, step):
        """Give `attempt` more room until it succeeds. Until then it must change nothing, and say why."""
        before = self.contents()
        for room in range(0, 300 * PAGE, step * PAGE):
            self.leave(room)
            if (error := attempt()) is None:
                assert room and self.contents() != before
                return
            assert "disk is full" in error
            assert self.contents() == before
        pytest.fail("It never succeeded.")

    def contents(self):
        files = (path for path in self.path.rglob("*") if path.is_file() and path.name != "filler")
        return {path: dump(path) if path.suffix == ".sqlite" else path.read_bytes() for path in files}


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


@pytest.fixture
def disk(tmp_path, monkeypatch):
    (path := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=3m", "tmpfs", path]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("this user may not mount a small disk")
    try:
        monkeypatch.setenv("COMPANION_HOME", str(path))
        open_box().record([colour("Kenai Fjords", "green"), colour("Zion", "green")])
        yield Disk(path)
    finally:
        subprocess.run(["umount", "--lazy", path], check=True)


@pytest.fixture
def shared(tmp_path):
    teach(theirs := open_box(folder=tmp_path / "theirs"), SOME[:4])
    theirs.record([colour("Arches", "red")])
    (path := tmp_path / "shared.zip").write_bytes(shared_box.export(theirs)[0])
    return path


@pytest.mark.parametrize(
    ("command", "step"),
    [
        (["map", "import", "{map}"], 16),
        (["map", "undo"], 1),
        (["box", "import", "{shared}", "--yes"], 4),
        (["map", "export", "{old}", "--force"], 1),
        (["box", "export", "{old}", "--force"], 1),
        (["check", "--days", WIN, "--overlay", "{old}"], 280),
    ],
    ids=lambda value: " ".join(value[:2]) if isinstance(value, list) else "",
)
def test_a_command_does_all_or_nothing(disk, shared, capsys, command, step):
    (old := disk.path / "old.png").write_bytes(EARLIER)

    def attempt():
        with pytest.raises(SystemExit) as stop:
            main([word.format(map=MAP, shared=shared, old=old) for word in command])
        error = capsys.readouterr().err
        assert (stop.value.code, error.count("\n")) in ((0, 0), (2, 1))
        return error or None

    disk.first_with_room(attempt, step)


# Werkzeug drops the temporary file that it could not write, and closing that fails too.
@pytest.mark.filterwarnings("ignore:.*SpooledTemporaryFile")
@pytest.mark.parametrize(
    "path", ["/own/photos", "/own/teach/photos?test=1", "/own/teach/imports", "/own/challenge"]
)
def test_the_server_does_all_or_nothing_and_goes_on(disk, shared, monkeypatch, path):
    (reader := ScriptedReader()).sees(WIN)
    client = new_app(open_queue(reader))[0].test_client()
    for _ in range(2):  # the device is noted once it has its cookie
        client.get("/own/answers")
    photo = jpeg() + bytes(600_000 * (path == "/own/photos"))  # one this large waits in a temporary file
    form = {"fact": "border:Arches|Zion", "answer": "yes", "photo": photo, "file": shared.read_bytes()}
    body, kind = multipart(form)
    monkeypatch.setattr(tempfile, "tempdir", str(disk.path))

    def attempt():
        with client.post(path, data=body, content_type=kind) as response:
            assert response.status_code < 500
            assert client.get("/own/answers").status_code == 200
            return response.json.get("error")

    disk.first_with_room(attempt, 2 + len(photo) // 40_000)


def test_there_is_no_migration_without_room_for_the_backup(disk, monkeypatch):
    before = disk.contents()
    disk.leave(open_box().path.stat().st_size // 2)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, ["DELETE FROM answers"]])
    with pytest.raises(StoreError, match="disk is full"):
        open_box()
    assert disk.contents() == before


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot limit the size of a process's files")
@pytest.mark.parametrize(
    "command", [["map", "import", MAP], ["check", "--days", WIN, "--overlay", "old.png"]]
)
def test_a_write_that_is_cut_short_leaves_what_was_there(box, companion_home, command):
    """Needs no disk of its own: the process may not make a file larger than the box is."""
    box.record([colour("Zion", "green")])
    (companion_home / "old.png").write_bytes(EARLIER)
    before, limit = Disk(companion_home).contents(), box.path.stat().st_size
    script = (
        "import resource; from companion.cli import main; "
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit})); main()"
    )
    done = subprocess.run(
        [sys.executable, "-B", "-c", script, *command],
        cwd=companion_home,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr.count("\n"), "disk" in done.stderr) == (2, 1, True)
    assert Disk(companion_home).contents() == before
