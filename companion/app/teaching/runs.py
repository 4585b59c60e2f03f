"""Training as a process of its own: starting, watching and stopping it. Nothing here imports torch."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from time import sleep

import msgspec
from filelock import FileLock, Timeout

from companion.app.teaching import libraries
from companion.app.teaching.decks import DEATH_VALLEY, TEN_DAYS, Deck
from companion.box import Box, privacy
from companion.box.teaching import examples
from companion.box.teaching.examples import Lesson
from companion.errors import BadInput
from companion.files import digest_of, replacing

DEFAULT_MINUTES, MOST_MINUTES = 30, 24 * 60
_POLITE = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # on Windows; elsewhere the process is nice


class Phase(StrEnum):
    INSTALLING = "installing"
    PREPARING = "preparing"
    TRAINING = "training"
    COMPARING = "comparing"
    PAUSING = "pausing"
    PAUSED = "paused"
    FAILED = "failed"
    DONE = "done"


@dataclass(frozen=True)
class Progress:
    phase: Phase
    share: float = 0
    """Of the training, from 0 to 1."""
    seconds_left: float = 0
    device: str = ""
    error: str = ""
    namer: int | None = None
    """The model that it made."""

    @property
    def running(self) -> bool:
        return self.phase not in (Phase.PAUSED, Phase.FAILED, Phase.DONE)

    @property
    def text(self) -> str:
        minutes = round(self.seconds_left / 60)
        left = f"{minutes} minutes left at most" if minutes > 1 else "a minute or less left"
        return {
            Phase.INSTALLING: "Installing what training needs, which can take many minutes",
            Phase.PREPARING: "Preparing practice scenes of your cards",
            Phase.TRAINING: f"Training{' on the GPU' * (self.device != 'cpu')}: {left}",
            Phase.COMPARING: "Comparing the new model with the current reader",
            Phase.PAUSING: "Pausing, which can take a minute",
            Phase.PAUSED: f"Paused at {self.share:.0%}",
            Phase.FAILED: f"Training failed: {self.error}",
            Phase.DONE: "Training has finished",
        }[self.phase]


class Run:
    """The files of one deck's training, which outlive the process and so let it resume."""

    def __init__(self, box: Box, deck: Deck) -> None:
        self.box, self.deck = box, deck
        self.folder = box.path.parent / "training" / f"{box.path.stem}-{digest_of(deck.key.encode())[:8]}"
        self.log, self._status, self._stop = (
            self.folder / name for name in ("log.txt", "progress.json", "stop")
        )

    def progress(self) -> Progress | None:
        """None if this deck has never been trained."""
        if not self._status.exists():
            return None
        alive = self._alive()  # asked first: a process writes its last report before it ends
        try:
            progress = msgspec.json.decode(self._status.read_bytes(), type=Progress)
        except (OSError, msgspec.DecodeError):
            progress = Progress(Phase.PREPARING)
        if progress.running and not alive:
            return replace(progress, phase=Phase.DONE if progress.namer else Phase.PAUSED)
        if progress.phase in (Phase.PREPARING, Phase.TRAINING) and self.asked_to_stop:
            return replace(progress, phase=Phase.PAUSING)
        return progress

    def start(self, *options: str, install: bool = False) -> "subprocess.Popen[bytes]":
        """Start or resume, and return once the process has taken over. `options` are its own."""
        if not install:
            require_libraries()
        require_lessons(self.box, self.deck)  # now, rather than after half an hour
        if self._alive():
            raise BadInput("This deck is being trained already. Wait for it, or stop it first.")
        command = [sys.executable, "-P", "-m", "companion.training.namer", *options]
        command += [*["--install"] * install, "--", str(self.box.path), self.deck.key]
        try:
            self.folder.mkdir(privacy.FOLDER, parents=True, exist_ok=True)
            self._stop.unlink(missing_ok=True)
            paused = before if (before := self.progress()) and before.phase is Phase.PAUSED else None
            self.report(Progress(Phase.PREPARING, paused.share if paused else 0))
            with self.log.open("wb") as log:
                process = subprocess.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, creationflags=_POLITE
                )
        except OSError as error:
            raise BadInput(f"Cannot train in {self.folder}: {error.strerror}.") from None
        while process.poll() is None and not self._alive():
            sleep(0.05)
        return process

    def stop(self) -> None:
        """Ask the process to save its work and end."""
        if self._alive():
            self._stop.touch()

    @property
    def asked_to_stop(self) -> bool:
        return self._stop.exists()

    def report(self, progress: Progress) -> None:
        for _ in range(20):
            # Windows will not replace a file while it is being read.
            with suppress(PermissionError):
                with replacing(self._status) as draft:
                    draft.write_bytes(msgspec.json.encode(progress))
                return
            sleep(0.05)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Be this deck's one training process. The lock ends with its process."""
        self.folder.mkdir(privacy.FOLDER, parents=True, exist_ok=True)
        try:
            lock = FileLock(self.folder / "lock").acquire(timeout=2)
        except Timeout:
            raise BadInput("This deck is being trained already.") from None
        with lock:
            yield

    def _alive(self) -> bool:
        if self.folder.exists():
            try:
                with FileLock(self.folder / "lock", timeout=0.1):  # another may be asking too
                    pass
            except Timeout:
                return True
        return False


def require_libraries() -> None:
    if not libraries.present():
        raise BadInput(f"Training needs more libraries. {libraries.BY_HAND}")


def require_lessons(box: Box, deck: Deck) -> None:
    faces_to_learn(box, deck)
    test_photos(box, deck)


def faces_to_learn(box: Box, deck: Deck) -> set[str]:
    """BadInput unless there is something to tell apart. Hidden hands do not count."""
    taught = examples.taught(box, deck.key)
    faces = {str(example.name) for example in taught if not example.secret}
    if len(faces) < 2:
        raise _not_yet("Photograph and confirm at least two different cards first.", box, deck)
    return faces


def test_photos(box: Box, deck: Deck) -> list[Lesson]:
    confirmed = (lesson for lesson in examples.lessons(box, deck.key) if lesson.test and lesson.confirmed)
    # One that has lost an outline since would count against a model that finds that card.
    found = [lesson for lesson in confirmed if deck.tests_with(len(lesson.cards))]
    if not found:
        what = {
            TEN_DAYS.key: "holders of shuffled cards",
            DEATH_VALLEY: "and score another tableau of approved cards",
        }.get(deck.key, "the cards in another order")
        cause = f"There is no test photo to compare a model on. Photograph {what} first."
        raise _not_yet(cause, box, deck, " --test")
    return found


def _not_yet(cause: str, box: Box, deck: Deck, flags: str = "") -> BadInput:
    """The command is a note, which only the command line shows."""
    error = BadInput(cause)
    error.add_note(f"Then run: companion teach FOLDER{flags}{deck.flags(box)}")
    return error
