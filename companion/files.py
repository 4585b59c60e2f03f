"""Naming a file by its content, and replacing one whole or not at all."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty draft to write, which takes `path`'s place if all goes well. `mode` is for a new file."""
    draft = path.with_name(f".companion-{secrets.token_hex(4)}.tmp")
    try:
        draft.touch(mode, exist_ok=False)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())  # some disks say only now that they are full
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
