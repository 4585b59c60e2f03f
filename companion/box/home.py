"""Where the boxes live."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_data_path

from companion.box.store import Box
from companion.formats.map_file import read_map


def home() -> Path:
    """The folder that holds all that the companion stores."""
    chosen = os.environ.get("COMPANION_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("parks-companion", appauthor=False)


def store_path(sample: bool = False, folder: Path | None = None) -> Path:
    return (folder or home()) / ("sample.sqlite" if sample else "box.sqlite")


def open_box(sample: bool = False, folder: Path | None = None) -> Box:
    """The owner's box, or the sample edition's, which is a separate file."""
    if not sample:
        return Box(store_path(folder=folder))
    from companion.dataset.sample import MAP

    box = Box(store_path(sample, folder), sample=True)
    text = MAP.read_text(encoding="utf-8-sig")
    edition = hashlib.sha256(text.encode()).hexdigest()
    if box.setting("sample_edition") == edition:
        return box
    with box.transaction():
        if box.setting("sample_edition") != edition:
            box.seed(read_map(text).facts)
            box.set_setting("sample_edition", edition)
    return box
