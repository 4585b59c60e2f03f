"""A backup or a shared box that was sent, and waits beside the store for its owner's yes.

Only a file that could be used is kept, until it is, or until the next one comes.
"""

import io
import secrets
import threading
from pathlib import Path
from typing import IO

from companion.app.laptop.output_files import write_file
from companion.app.sharing import backup, box_import
from companion.app.sharing.shared_box import SharedBox
from companion.box import Box, privacy
from companion.errors import BadInput, NotFound
from companion.files import digest_of

_one_at_a_time = threading.Lock()


def receive_backup(box: Box, source: IO[bytes] | str) -> str:
    """A file, or the name of a box that was `replaced`. Gives its key."""
    if isinstance(source, str):
        if not (kept := {file.name: file for file in backup.replaced(box.path)}.get(source)):
            raise NotFound("That earlier box is no longer kept. Reload the page.")
        source = kept.open("rb")
    key = secrets.token_hex(8)
    with source, backup.opened(source, "that file", box.path, box.sample) as saved, _one_at_a_time:
        _drop_backups(box)
        saved.path.replace(box.path.with_suffix(f".to-restore-{key}.backup"))
    return key


def preview_backup(box: Box, key: str) -> dict[str, backup.Contents]:
    with _one_at_a_time:
        return {"saved": backup.contents(Box(_backup(box, key))), "now": backup.contents(box)}


def restore_backup(box: Box, key: str) -> None:
    with _one_at_a_time:
        with (
            _backup(box, key).open("rb") as file,
            backup.opened(file, "that file", box.path, box.sample) as saved,
        ):
            backup.restore(saved, box.path)
        _drop_backups(box)


def cancel_backup(box: Box) -> None:
    with _one_at_a_time:
        _drop_backups(box)


def receive_import(box: Box, file: IO[bytes]) -> str:
    """Gives its key."""
    box_import.opened(box, file, "that file")
    file.seek(0)
    write_file(_import_file(box), content := file.read(), box, privacy.FILE)
    return digest_of(content)


def preview_import(box: Box, key: str) -> box_import.Changes:
    return box_import.preview(box, _shared(box, key))


def accept_import(box: Box, key: str) -> box_import.Changes:
    done = box_import.apply(box, _shared(box, key))
    _import_file(box).unlink(missing_ok=True)
    return done


def _backups(box: Box) -> list[Path]:
    return list(box.path.parent.glob(f"{box.path.stem}.to-restore-*.backup"))


def _drop_backups(box: Box) -> None:
    for file in _backups(box):
        file.unlink()


def _backup(box: Box, key: str) -> Path:
    for file in _backups(box):
        if file.stem.endswith(f".to-restore-{key}"):
            return file
    raise BadInput("That file is no longer waiting to be restored. It may have been restored already.")


def _import_file(box: Box) -> Path:
    return box.path.with_name(f"{box.path.stem}-to-import.zip")


def _shared(box: Box, key: str) -> SharedBox:
    content = _import_file(box).read_bytes() if _import_file(box).exists() else b""
    if not content or digest_of(content) != key:
        raise BadInput("That file is no longer waiting to be imported. Choose it again.")
    return box_import.opened(box, io.BytesIO(content), "that file")
