"""The one reader that every phone shares: loaded once, given one hand at a time, with a short queue."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from companion.app.ten_days.checking import ReadsHands
from companion.errors import BadInput, Busy, NoReader

# Four players, each with a second try under way.
QUEUE_LENGTH = 8
SENDER_GONE: ContextVar[threading.Event] = ContextVar("sender_gone")
"""Set once nobody waits for this photo any more. It is then not read, or its reading is dropped."""


class ReaderQueue:
    def __init__(self, load: Callable[[], ReadsHands], queue_length: int = QUEUE_LENGTH) -> None:
        self._load = load
        self._reader: ReadsHands | None = None
        self._tried = threading.Event()
        self._queue = threading.BoundedSemaphore(queue_length)
        self._turn = threading.Lock()

    def open(self) -> None:
        """Load the models. Photos that arrive meanwhile wait for them."""
        try:
            self._reader = self._load()
        except Exception:
            # Journeys can still be entered by hand, so the server stays up.
            logging.getLogger(__name__).exception("The card reader could not be loaded.")
        finally:
            self._tried.set()

    @property
    def ready(self) -> bool:
        return self._reader is not None

    @property
    def failed(self) -> bool:
        return self._tried.is_set() and self._reader is None

    @property
    def idle(self) -> bool:
        """Whether a turn would begin at once."""
        return self._tried.is_set() and not self._turn.locked()

    @contextmanager
    def turn(self) -> Iterator[ReadsHands]:
        """Wait for the reader. Decode photos inside this too, so that one hand's are in memory at a time."""
        if not self._queue.acquire(blocking=False):
            raise Busy("The laptop is busy with other photos. Send yours again in a few seconds.")
        try:
            self._tried.wait()
            if self._reader is None:
                raise NoReader(
                    "The card reader could not be loaded; the laptop's terminal says why. "
                    "You can still enter the journey without a photo."
                )
            with self._turn:
                _require_a_sender()
                yield self._reader
                _require_a_sender()
        finally:
            self._queue.release()


def _require_a_sender() -> None:
    if (gone := SENDER_GONE.get(None)) and gone.is_set():
        raise BadInput("That photo was cancelled.")
