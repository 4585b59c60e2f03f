"""One revision that many event streams wait on. It has no thread of its own."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator

POLL_SECONDS = 0.5  # how soon a change from the command line shows; a request's change shows at once
HEARTBEAT_SECONDS = 5  # a closed connection shows only when it is written to; live.js expects these too
# A phone that walks out of range closes nothing, so every stream ends in time, and a live one reconnects.
LIFE_SECONDS = 300
MOST_STREAMS = 40  # each holds one of the server's 64 threads, and uploads may hold 16
STREAMS_PER_DEVICE = 3  # hidden tabs close theirs, so the older ones are dead
RETRY_MS, CROWDED_RETRY_MS = 500, 2000


class RevisionFeed:
    def __init__(self, read: Callable[[], str]) -> None:
        self._read = read
        self._revision, self._read_at = "", 0.0
        self._reading = threading.Lock()
        self._changed = threading.Condition()
        self.streams = 0
        self._by_device: dict[str, list[object]] = defaultdict(list)

    def refresh(self, at_most_every: float = 0) -> None:
        """Look for a change, and wake the streams if there is one."""
        with self._reading:
            if time.monotonic() - self._read_at < at_most_every:
                return
            revision, self._read_at = self._read(), time.monotonic()
            if revision != self._revision:
                with self._changed:
                    self._revision = revision
                    self._changed.notify_all()

    def stream(self, device: str, admitted: Callable[[], bool]) -> Iterator[str]:
        """Server-sent events. With no room left it sends one and ends, which makes the browser poll."""
        self.refresh(POLL_SECONDS)
        place = self._enter(device)
        if place is None:
            yield f"retry: {CROWDED_RETRY_MS}\ndata: {self._revision}\n\n"
            return
        try:
            sent, sent_at, opened = None, 0.0, time.monotonic()
            while admitted() and self._holds(device, place) and time.monotonic() - opened < LIFE_SECONDS:
                if sent != self._revision or time.monotonic() - sent_at > HEARTBEAT_SECONDS:
                    retry = f"retry: {RETRY_MS}\n" if sent is None else ""
                    sent, sent_at = self._revision, time.monotonic()
                    yield f"{retry}data: {sent}\n\n"
                with self._changed:
                    if sent == self._revision:
                        self._changed.wait(POLL_SECONDS)
                self.refresh(POLL_SECONDS)
        finally:
            self._leave(device, place)

    def _enter(self, device: str) -> object | None:
        with self._changed:
            if self.streams >= MOST_STREAMS:
                return None
            self.streams += 1
            places = self._by_device[device]
            places.append(place := object())
            del places[:-STREAMS_PER_DEVICE]
            return place

    def _holds(self, device: str, place: object) -> bool:
        with self._changed:
            return place in self._by_device.get(device, ())

    def _leave(self, device: str, place: object) -> None:
        with self._changed:
            self.streams -= 1
            if kept := [each for each in self._by_device.pop(device, ()) if each is not place]:
                self._by_device[device] = kept
