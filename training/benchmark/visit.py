"""One evening's requests, timed inside a server that has no socket. Prints each one's CPU time as JSON."""

import io
import json
from collections.abc import Callable
from functools import partial
from time import process_time

from companion.dataset.sample import PHOTOS
from werkzeug.test import TestResponse

from companion.app.reader_queue import ReaderQueue
from companion.box import open_box
from companion.readers.hand.holder import HolderReader
from companion.readers.tableau import TableauReader
from companion.server.factory import create_app
from companion.server.http.context import Services
from companion.server.http.invitation import Invitation

PAGES = {
    "home": "/",
    "journal": "/own/journal",
    "journal, far back": "/own/journal?before=100",
    "journal, one player": "/own/journal?player=Ann",
    "journal, add a game": "/own/journal/add/ten-days",
    "teaching": "/own/teach",
    "taught pictures": "/own/teach/cards",
    "colour groups": "/own/teach/colours",
}


def visit() -> None:
    box, queue = open_box(), ReaderQueue(HolderReader)
    services = Services(
        box, open_box(sample=True), queue, Invitation.to(box, "127.0.0.1", 8063), TableauReader
    )
    client = create_app(services).test_client()
    queue.open()
    seconds = {"server: start, with the models": process_time()}

    def timed(name: str, request: Callable[[], TestResponse]) -> TestResponse:
        began, response = process_time(), request()
        seconds[name] = process_time() - began
        if response.status_code != 200:
            raise RuntimeError(f"{name}: {response.text}")
        return response

    def photograph() -> TestResponse:
        return client.post("/own/photos", data={"photo": (io.BytesIO(PHOTOS["win"].read_bytes()), "win.jpg")})

    for name, path in PAGES.items():
        client.get(path)  # the first compiles the template
        timed(f"page: {name}", partial(client.get, path))
    timed("server: the first photo", photograph)
    claim = timed("server: the next photo", photograph).get_json()["url"]
    timed(
        "server: a correction",
        lambda: client.post(f"{claim}/days/1", data={"revision": 1, "card": "Wind Cave"}),
    )
    timed("server: the photo after it", photograph)
    print(json.dumps(seconds))
