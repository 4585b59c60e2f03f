"""Saving all of a box in one file, and restoring it, while the server runs or not."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO

from companion.app.journal import listing
from companion.app.laptop import disk
from companion.box import Box, StoreError, privacy
from companion.box.death_valley import valley_cards
from companion.box.sharing import backup_file
from companion.box.sharing.backup_file import Unusable
from companion.box.sharing.swap import swap
from companion.box.table import games
from companion.errors import BadInput
from companion.names import counted

_STAMP = "%Y-%m-%d-%H%M%S-%f"


@dataclass(frozen=True)
class Contents:
    games: int
    answers: int
    pictures: int
    models: int

    def __str__(self) -> str:
        return (
            f"{counted(self.games, 'game')}, {counted(self.answers, 'answer')} about the board, "
            f"{counted(self.pictures, 'taught picture')} and {counted(self.models, 'model')}"
        )


def contents(box: Box) -> Contents:
    with box.reading():
        played, pictures, models = backup_file.counts(box)
        return Contents(played, len(box.board().answers), pictures, models)


def save(box: Box, file: IO[bytes]) -> Contents:
    """A damaged box is refused, so that it never takes the place of a good backup."""
    box.verify()
    with _workplace(box.path) as folder:
        backup_file.snapshot(box, copy := folder / box.path.name)
        backup_file.pack(copy, file)
        return contents(Box(copy))


@contextmanager
def opened(file: IO[bytes], name: str, store: Path, sample: bool) -> Iterator[Box]:
    """A copy of the backup's box beside `store`, checked and brought up to date. It is gone on leaving."""
    with _workplace(store) as folder:
        backup_file.unpack(file, copy := folder / store.name, name)
        try:
            box = Box(copy, sample)
            contents(box), games.current(box), valley_cards.deck(box), listing.page(box)
        except (BadInput, ValueError, LookupError, TypeError) as error:
            if "disk is full" in str(error):
                raise _no_room() from None
            raise Unusable(name, "it is damaged") from None
        if bool(box.setting("sample_edition")) != sample:
            whose = "your own box, not the sample's" if sample else "the sample edition's box, not your own"
            raise Unusable(name, f"it holds {whose}")
        yield box


def restore(backup: Box, store: Path) -> Path | None:
    """Put an `opened` backup in the place of `store`. Gives the file that keeps what was there, if any."""
    kept = store.with_suffix(f".before-restore-{datetime.now().strftime(_STAMP)}.backup")
    was_there = store.exists()
    privacy.make_private(store)
    swap(store, backup, kept)
    if was_there:
        return kept
    kept.unlink()
    return None


def replaced(store: Path) -> dict[Path, datetime]:
    """The boxes that restoring has replaced, the latest first, each with the time of that."""
    found = {}
    for file in sorted(store.parent.glob(f"{store.stem}.before-restore-*.backup"), reverse=True):
        with suppress(ValueError):
            found[file] = datetime.strptime(file.stem.partition("restore-")[2], _STAMP)
    return found


@contextmanager
def _workplace(store: Path) -> Iterator[Path]:
    """On the store's own disk, since the system's temporary folder may be held in memory."""
    try:
        store.parent.mkdir(privacy.FOLDER, parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(".tmp", ".companion-", store.parent) as folder,
            backup_file.copying(store),
        ):
            yield Path(folder)
    except OSError as error:
        if disk.is_full(error):
            raise _no_room() from None
        raise StoreError(f"The backup could not be copied: {error.strerror}. Nothing was changed.") from None


def _no_room() -> StoreError:
    return StoreError("The disk is full, so nothing was changed. Make room, and try again.")


def saved_to_send(box: Box) -> tuple[IO[bytes], int]:
    """A backup and its size, in a file that is gone once it is closed."""
    with ExitStack() as unless_sent:
        save(box, file := unless_sent.enter_context(tempfile.TemporaryFile(dir=box.path.parent)))
        size, _ = file.tell(), file.seek(0)
        unless_sent.pop_all()
    return file, size
