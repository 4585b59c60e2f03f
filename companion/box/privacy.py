"""Keeping the data folder from the laptop's other users, since it holds the join token and every hand.

On Windows these modes do nothing, and the user's data folder is private already.
"""

import re
import stat
from contextlib import suppress
from pathlib import Path

FOLDER, FILE = 0o700, 0o600
_NOT_THE_USERS = 0o077
_OURS = re.compile(
    r"(box|sample)(\.sqlite(-journal)?|\.v\d+\.(backup|draft)|-to-import\.zip"
    r"|\.(before-restore|to-restore)-[\w-]+\.backup(-journal)?)"
)
_A_RUN = re.compile(r"(box|sample)-[0-9a-f]{8}")
_IN_FOLDERS = {"training": _A_RUN, "https": re.compile(r"(certificate|key|earlier)\.pem")}
_LITTER = re.compile(r"\.DS_Store|\.companion-\w+\.tmp")


def make_private(store: Path) -> None:
    """Make the store's folder and its empty file if need be, and close all that is ours to other users.

    A folder that holds anything else is left open, since COMPANION_HOME may be any folder.
    """
    store.parent.mkdir(FOLDER, parents=True, exist_ok=True)
    if not store.exists():
        store.touch(FILE)  # SQLite gives its journal the same mode
    _close(store)
    _close_ours(store.parent, _OURS)


def _close_ours(folder: Path, ours: re.Pattern[str]) -> bool:
    """Gives whether the folder holds nothing else, and is closed too."""
    try:
        entries = list(folder.iterdir())
    except OSError:
        return False
    alone = True
    for entry in entries:
        if ours.fullmatch(entry.name):
            _close(entry)
        elif ours is _OURS and entry.name in _IN_FOLDERS:
            alone &= _close_ours(entry, _IN_FOLDERS[entry.name])
        elif not _LITTER.fullmatch(entry.name):
            alone = False
    if alone:
        _close(folder)
    return alone


def _close(path: Path) -> None:
    with suppress(OSError):  # a read-only disk, or one that has no modes
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & _NOT_THE_USERS and not mode & stat.S_ISVTX:  # a sticky folder is everybody's
            path.chmod(mode & ~_NOT_THE_USERS)
