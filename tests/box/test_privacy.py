"""The laptop's other users can read nothing that the companion keeps."""

import io
import os
import shutil
import sys
from pathlib import Path

import pytest
from serving import ScriptedReader, new_app, open_queue

from companion.app.sharing import shared_box
from companion.app.teaching import runs
from companion.app.teaching.decks import TEN_DAYS
from companion.box import open_box
from companion.server.http.certificate import certificate_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
RELEASED = Path(__file__).parents[1] / "released" / "box.sqlite"


@pytest.fixture(autouse=True)
def open_to_all():
    usual = os.umask(0o022)
    yield
    os.umask(usual)


def readable(folder):
    """The files that another user can reach and read."""
    if not folder.stat().st_mode & 0o077:
        return []
    if folder.is_file():
        return [folder.name]
    return sorted(name for entry in folder.iterdir() for name in readable(entry))


def keep_some_of_everything(box):
    """Gives what is readable in the middle of a write."""
    app, link = new_app(open_queue(ScriptedReader()))
    client = app.test_client()
    client.get(link)
    file = io.BytesIO(shared_box.export(box)[0])
    assert client.post("/own/teach/imports", data={"file": (file, "box.zip")}).status_code == 200
    certificate_for(["table.test"], box.path.with_name("https"))
    with runs.Run(box, TEN_DAYS).held(), box.transaction():
        box.set_setting("some", "change")
        assert box.path.with_name("box.sqlite-journal").exists()
        return readable(box.path.parent)


def test_a_new_folder_is_private(box, companion_home):
    assert keep_some_of_everything(box) == []
    assert companion_home.stat().st_mode & 0o777 == 0o700


def test_an_old_folder_is_private_once_it_is_opened(companion_home):
    (run := companion_home / "training" / "box-0123abcd").mkdir(parents=True)
    (run / "log.txt").write_text("Zion")
    shutil.copyfile(RELEASED, companion_home / "box.sqlite")
    open_box()
    assert (companion_home / "box.v1.backup").exists() and readable(companion_home) == []


@pytest.mark.parametrize("old", [False, True])
def test_in_a_folder_with_other_things_only_ours_are_closed(companion_home, old):
    (companion_home / "training").mkdir(parents=True)
    for other in ("recipes.sqlite", "training/marathon.txt"):
        (companion_home / other).write_text("not ours")
    if old:
        for ours in ("box.sqlite", "sample.sqlite"):
            shutil.copyfile(RELEASED, companion_home / ours)
        (companion_home / "training" / "sample-0123abcd").mkdir()
        (companion_home / "training" / "sample-0123abcd" / "log.txt").write_text("Zion")
    assert keep_some_of_everything(open_box()) == ["marathon.txt", "recipes.sqlite"]
