"""Writing the files that a user asks for."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from companion.app.laptop import disk
from companion.box import Box
from companion.errors import BadInput
from companion.files import replacing

_STORE_SUFFIXES = (".sqlite", ".sqlite-journal", ".backup")
_PNG = b"\x89PNG\r\n\x1a\n"


def write_file(path: Path, data: bytes, box: Box, mode: int = 0o666) -> None:
    """Replace the file whole or not at all, and never a box or its backup. `mode` is for a new file."""
    with writing(path, box, mode) as file:
        file.write(data)


@contextmanager
def writing(path: Path, box: Box, mode: int, keep_mode: bool = True) -> Iterator[BinaryIO]:
    """As `write_file`, for what is too large to hold in memory."""
    require_no_store(path, box)
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, not replaced
            with path.open("wb") as file:
                yield file
            return
        with replacing(Path(os.path.realpath(path)), mode) as draft, draft.open("wb") as file:
            yield file
            if not keep_mode:
                with suppress(OSError):  # there is none yet, or the disk has no modes
                    path.chmod(mode)  # the draft takes on the mode of the file that it replaces
    except OSError as error:
        raise _unwritable(path, error) from None


def require_no_store(path: Path, box: Box) -> None:
    target = Path(os.path.realpath(path))
    if target.parent == box.path.resolve().parent and target.suffix.lower() in _STORE_SUFFIXES:
        raise BadInput(f"{path} is where a box is stored. Choose another name.")


def would_replace(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError as error:
        raise _unwritable(path, error) from None


def require_overlay_place(path: Path, checked: Iterable[Path] = ()) -> None:
    """An overlay replaces only a PNG, and never one of the files that are being `checked`.

    `--overlay days-1-5.jpg days-6-10.jpg`, with the picture's name left out, must not cost a photo.
    """
    try:
        there = would_replace(path)
        if there and any(each.exists() and path.samefile(each) for each in checked):
            raise BadInput(f"The overlay would replace {path}, which is being checked. Choose another name.")
        if path.suffix.lower() not in ("", ".png"):
            raise BadInput(f"The overlay is a PNG, so it cannot be {path}. Give it a name like route.png.")
        if there:
            with path.open("rb") as file:
                if file.read(len(_PNG)) not in (_PNG, b""):
                    raise BadInput(f"The overlay would replace {path}, which is no PNG. Choose another name.")
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> BadInput:
    if disk.is_full(error):
        return BadInput(f"Cannot write {path}: the disk is full. Make room, and try again.")
    return BadInput(f"Cannot write {path}: {error.strerror}. Choose another place.")
