"""Devices around one server, for the load benchmark. Each has its own cookies and its own thread."""

import io
import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPResponse
from itertools import cycle, pairwise
from time import perf_counter
from urllib.parse import urlsplit

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

PATIENCE_SECONDS = 120
PLAIN_EVERY_SECONDS = 0.25
REVEAL_EVERY_SECONDS = 5  # far more often than at any table, and far enough apart to tell their events apart
SOONEST_END_SECONDS = 60  # the server renews a stream after minutes; one that ends sooner was dropped


class Device:
    def __init__(self, link: str) -> None:
        self._link = urlsplit(link)
        self._cookies: dict[str, str] = {}

    def is_ready(self) -> bool:
        with self.open("/healthz") as response:
            return response.status == 200

    def join(self, name: str | None = None) -> "Device":
        self.ask(f"/?{self._link.query}")
        if name:
            self.ask("/players", name=name)
        return self

    def ask(self, path: str, **form: str | FileStorage) -> bytes:
        with self.open(path, **form) as response:
            body = response.read()
        if response.status >= 400:
            raise HTTPException(f"{response.status} from {path}: {body[:200]!r}")
        return body

    @contextmanager
    def open(self, path: str, **form: str | FileStorage) -> Iterator[HTTPResponse]:
        headers, body = {"Cookie": "; ".join(map("=".join, self._cookies.items()))}, None
        if form:
            boundary, body = encode_multipart(form)
            headers["Content-Type"] = f'multipart/form-data; boundary="{boundary}"'
        with closing(HTTPConnection(self._link.netloc, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("POST" if form else "GET", path, body, headers)
            with connection.getresponse() as response:
                for cookie in response.headers.get_all("Set-Cookie", []):
                    name, _, value = cookie.partition(";")[0].partition("=")
                    self._cookies[name] = value
                yield response


class Crowd:
    """All times are in seconds."""

    def __init__(self, link: str, photos: Sequence[bytes]) -> None:
        self.photos: list[float] = []
        self.plain: list[float] = []
        self.errors: list[str] = []
        self._link, self._files = link, cycle(photos)
        self._reveals: list[float] = []
        self._events: list[list[float]] = []
        self._tablet_pages: list[float] = []
        self._latest: tuple[Device, str] | None = None
        self._over, self._deaf = threading.Event(), threading.Event()

    @contextmanager
    def playing(self, streams: int, phones: int) -> Iterator[None]:
        players = [Device(self._link).join(f"Player {number}") for number in range(1, phones + 1)]
        self._events = [[] for _ in range(streams)]
        listeners = [
            self._repeat(partial(self._listen, Device(self._link).join(), heard, not number), self._deaf)
            for number, heard in enumerate(self._events)
        ]
        jobs: list[Callable[[], None]] = [partial(self._upload, phone) for phone in players]
        jobs += [partial(self._browse, Device(self._link).join()), self._reveal]
        workers = [self._repeat(job, self._over) for job in jobs]
        try:
            yield
        finally:
            for done, threads in ((self._over, workers), (self._deaf, listeners)):
                done.set()
                for thread in threads:
                    thread.join()
        if missed := len(self._reveals) * streams - len(self.delays()):
            self.errors.append(f"{missed} times a stream did not hear of a reveal before the next")

    def delays(self) -> list[float]:
        return [delay for heard in self._events for delay in self._after_each_reveal(heard)]

    def tablet_delays(self) -> list[float]:
        return list(self._after_each_reveal(self._tablet_pages))

    def _after_each_reveal(self, moments: list[float]) -> Iterator[float]:
        for start, end in pairwise([*self._reveals, float("inf")]):
            yield from [moment - start for moment in moments if start <= moment < end][:1]

    def _repeat(self, job: Callable[[], None], until: threading.Event) -> threading.Thread:
        def run() -> None:
            while not until.is_set():
                try:
                    job()
                except (OSError, HTTPException) as error:
                    self.errors.append(repr(error))
                    until.wait(1)

        (thread := threading.Thread(target=run, daemon=True)).start()
        return thread

    def _listen(self, device: Device, heard: list[float], is_tablet: bool) -> None:
        """As a page does: at each new revision it fetches itself."""
        opened, revision = perf_counter(), None
        with device.open("/events") as response:
            for line in response:
                if self._deaf.is_set():
                    return
                if line.startswith(b"data:") and line != revision:
                    revision = line
                    heard.append(perf_counter())
                    device.ask("/table" if is_tablet else "/")
                    if is_tablet:
                        self._tablet_pages.append(perf_counter())
        if perf_counter() - opened < SOONEST_END_SECONDS:
            raise HTTPException(f"an event stream ended early, with status {response.status}")

    def _upload(self, phone: Device) -> None:
        photo, began = FileStorage(io.BytesIO(next(self._files)), "hand.jpg"), perf_counter()
        url = json.loads(phone.ask("/own/photos", photo=photo))["url"]
        self.photos.append(perf_counter() - began)
        phone.ask(url)
        self._latest = phone, url

    def _browse(self, device: Device) -> None:
        began = perf_counter()
        device.ask("/")
        self.plain.append(perf_counter() - began)
        self._over.wait(PLAIN_EVERY_SECONDS)

    def _reveal(self) -> None:
        if self._latest:
            phone, url = self._latest
            self._reveals.append(perf_counter())
            phone.ask(f"{url}/reveal", revision="1")
        self._over.wait(REVEAL_EVERY_SECONDS)
