import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from companion.box import open_box


@pytest.fixture
def old(companion_home):
    """The release's box, upgraded in the middle of its second game."""
    companion_home.mkdir()
    path = shutil.copyfile(Path(__file__).with_name("box.sqlite"), companion_home / "box.sqlite")
    with closing(sqlite3.connect(path)) as db, db:
        now = [datetime.now(UTC).isoformat()]
        db.execute("UPDATE settings SET value = ? WHERE key = 'game_active'", now)
        db.execute("UPDATE players SET seen = ?", now)
    return open_box()
