import io
import sqlite3
import stat
import sys
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from journeys import BROKEN, WIN, border
from tabletop import journal, new_game, reveal

from companion.app.sharing import backup
from companion.app.table.shared_table import Table
from companion.box import open_box
from companion.box.table import devices

RELEASED = Path(__file__).parents[3] / "released"


class Laptop:
    def __init__(self, app):
        self.app, self.client = app, app.test_client()

    def get(self, url):
        return self.client.get(url, base_url="http://localhost:8063")

    def post(self, url, **data):
        return self.client.post(url, base_url="http://localhost:8063", data=data)

    def restore(self, **data):
        waiting = self.post("/backup/waiting", **data).json["url"]
        assert "Restore this backup?" in self.get(waiting).text
        assert "Restored" in self.get(self.post(waiting).json["url"]).text
        return waiting


@pytest.fixture
def ann(device):
    return device("Ann")


@pytest.fixture
def laptop(ann):
    return Laptop(ann.client.application)


@pytest.fixture
def saved(run, box, tmp_path):
    box.record([border("Zion", "Arches")])
    assert run("backup", "save", "all.backup").status == 0
    return tmp_path / "all.backup"


def rows(path):
    with closing(sqlite3.connect(path)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        found = {name: set(db.execute(f"SELECT * FROM {name}")) for name in tables}
    found["settings"] = {row for row in found["settings"] if not row[0].startswith(("join_", "map_rev"))}
    return found


def test_a_new_laptop_gets_every_row(run, companion_home, tmp_path, monkeypatch):
    assert run("backup", "restore", RELEASED / "box.sqlite", "--yes").status == 0
    (said,) = run("backup", "save", "all.backup", "--json").objects
    assert said["games"] == 4 and said["pictures"] and said["bytes"] == Path("all.backup").stat().st_size
    monkeypatch.setenv("COMPANION_HOME", str(new := tmp_path / "new"))
    assert "Add --yes" in run("backup", "restore", "all.backup").out and not list(new.iterdir())
    (done,) = run("backup", "restore", "all.backup", "--yes", "--json").objects
    assert (done["restored"], done["replaced"], done["games"]) == (True, None, 4)
    assert rows(new / "box.sqlite") == rows(companion_home / "box.sqlite")
    assert [each.name for each in new.iterdir()] == ["box.sqlite"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_a_backup_is_private_and_replaces_no_file_unasked(run, saved, box):
    saved.chmod(0o644)
    assert "--force" in run("backup", "save", saved).err
    assert "where a box is stored" in run("backup", "save", box.path, "--force").err
    assert run("backup", "save", saved, "--force").status == 0
    kept = run("backup", "restore", saved, "--yes", "--json").objects[0]["replaced"]
    assert {stat.S_IMODE(Path(each).stat().st_mode) for each in (saved, kept, box.path)} == {0o600}


def test_a_restore_shows_at_once_keeps_the_table_and_can_be_undone(ann, device, laptop, box):
    reveal(ann, WIN)
    new_game(ann, box)
    with laptop.get("/backup/file") as response:
        file = response.data
    assert box.setting(devices.JOIN_TOKEN).encode() not in file
    bo = device("Bo")
    reveal(bo, WIN)
    box.record([border("Zion", "Arches")])
    revision = Table(box, open_box(sample=True)).revision()

    waiting = laptop.restore(file=(io.BytesIO(file), "a.backup"))
    assert "Bo won" not in text_of(bo.get("/own/journal")) and journal(box) == ["Ann*"]
    assert not laptop.app.extensions["companion"].box.board().answers
    assert list(devices.names(box).values()) == ["Ann", "Bo"]
    assert Table(box, open_box(sample=True)).revision() != revision
    assert "restored already" in laptop.post(waiting).json["error"]

    (kept,) = backup.replaced(box.path)
    laptop.restore(replaced=kept.name)
    assert journal(box) == ["Ann*", "Bo* Ann"] and box.board().answers
    assert "Bo won" in text_of(ann.get("/own/journal"))
    assert not list(box.path.parent.glob("*to-restore*")) + list(box.path.parent.glob(".companion-*"))


def text_of(response):
    return response.text.replace("</bdi>", "")


def test_no_phone_gets_or_restores_a_backup(ann, laptop, saved):
    ann.photograph(BROKEN)
    waiting = laptop.post("/backup/waiting", file=(io.BytesIO(saved.read_bytes()), "a")).json["url"]
    assert "only the laptop itself" in ann.get("/backup").text
    upload = {"file": (io.BytesIO(saved.read_bytes()), "a")}
    tries = [
        ann.get("/backup/file"),
        ann.get(waiting),
        ann.post(waiting),
        ann.post("/backup/waiting", data=upload),
    ]
    assert [each.status_code for each in tries] == [403] * 4


def test_a_backup_may_be_larger_than_any_other_upload(laptop, saved):
    laptop.app.config["MAX_CONTENT_LENGTH"] = 1000
    laptop.restore(file=(io.BytesIO(saved.read_bytes()), "a"))
    assert laptop.post("/own/teach/imports", file=(io.BytesIO(saved.read_bytes()), "a")).status_code == 413


def edited(sql):
    def edit(saved):
        store = zipfile.ZipFile(saved).extract("box.sqlite", saved.parent)
        with closing(sqlite3.connect(store)) as db:
            db.executescript(sql)
        return Path(store).read_bytes()

    return edit


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"", "is empty"),
        (lambda _: b"park,colour", "not a backup"),
        (lambda _: (RELEASED / "shared-box.zip").read_bytes(), "import it instead"),
        (lambda saved: saved.read_bytes()[:-500], "cut off"),
        (lambda saved: saved.read_bytes().replace(b"borders", b"borderz"), "damaged"),
        (lambda saved: edited("")(saved)[:-5000], "damaged"),
        (lambda _: open_box(sample=True).path.read_bytes(), "sample edition"),
        (edited("PRAGMA user_version = 99"), "newer version"),
        (edited("PRAGMA application_id = 7"), "another program"),
        (
            edited("CREATE TRIGGER t AFTER INSERT ON settings BEGIN DELETE FROM steps; END"),
            "not the companion's",
        ),
        (edited("DROP TABLE decks; CREATE VIEW decks AS SELECT 1 deck, 2 names"), "not the companion's"),
        (edited("DROP TRIGGER seat_taken"), "not the companion's"),
        (edited("DELETE FROM steps"), "damaged"),
        (edited("UPDATE answers SET value = '{'"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_changes_nothing(run, saved, box, spoil, cause):
    saved.write_bytes(spoil(saved))
    before = {each.name: each.read_bytes() for each in box.path.parent.iterdir()}
    result = run("backup", "restore", saved, "--yes")
    assert result.status == 2 and cause in result.err
    assert {each.name: each.read_bytes() for each in box.path.parent.iterdir()} == before


@pytest.mark.parametrize("start", [0, 200, 9000])
def test_a_damaged_box_is_restored_and_kept_but_never_saved(run, saved, box, start):
    whole = box.path.read_bytes()
    box.path.write_bytes(whole[:start] + b"\xee" * 9000 + whole[start + 9000 :])
    assert "damaged" in run("backup", "save", saved, "--force").err
    (done,) = run("backup", "restore", saved, "--yes", "--json").objects
    assert open_box().board().answers and b"\xee" * 4000 in Path(done["replaced"]).read_bytes()


def test_no_change_falls_between_the_kept_box_and_the_restored_one(run, saved, box):
    written, done = [], threading.Event()

    def write():
        while not done.wait(0.002):
            box.set_setting(key := f"note {len(written)}", "")
            written.append(key)

    (writer := threading.Thread(target=write)).start()
    try:
        kept = [run("backup", "restore", saved, "--yes", "--json").objects[0]["replaced"] for _ in range(3)]
    finally:
        done.set()
        writer.join()
    found = {key for path in (*kept, box.path) for key, _ in rows(path)["settings"]}
    assert written and set(written) <= found
