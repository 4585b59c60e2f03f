"""A table with a scripted reader, for the tests of the server and of the page."""

import html
import io
import json
import re
import tempfile
import threading
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from jinja2 import BytecodeCache
from journeys import days
from PIL import Image

from companion.app.reader_queue import ReaderQueue
from companion.box import home, open_box
from companion.readers.hand.seen import SeenCard, SeenHand
from companion.readers.tableau.seen import SeenTableau
from companion.server.factory import create_app
from companion.server.http.certificate import certificate_for
from companion.server.http.context import Services
from companion.server.http.invitation import Invitation
from companion.server.http.listen import Listener

# A made-up name. Unlike localhost, browsers treat it as an insecure origin, as they do a LAN address.
HOST = "table.test"
# On a new box: two borders, a park between, a colour and a coast. On the sample board it wins.
FIVE_UNKNOWN = (
    "Zion, Bryce Canyon, Capitol Reef, motorhome, Arches, airplane, Biscayne, atlantic, Everglades, "
    "Dry Tortugas"
)


def jpeg(colour="green", size=(60, 90), **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "JPEG", **options)
    return file.getvalue()


def data(page, name):
    """The JSON that a page hands to its script."""
    return json.loads(html.unescape(re.search(f"data-{name}='([^']*)'", page.text)[1]))


class ScriptedReader:
    """Sees whatever the test last told it to, and keeps the photos that it was given."""

    def __init__(self):
        self.hand = SeenHand(())
        self.given = []

    def sees(self, typed, alternatives=(), **options):
        """`typed` as in `journeys.days`; each card gets a picture of its own."""
        cards = [
            SeenCard(day.card, day.sure, jpeg((20 * number, 90, 60)), () if day.sure else alternatives)
            for number, day in enumerate(days(typed) if typed else ())
        ]
        self.hand = SeenHand(tuple(cards), **options)

    def read(self, photos, references=None, namer=None):
        self.given.append(list(photos))
        self.references = references
        return self.hand


class NoTableaux:
    def read(self, photo, known_names, pictures, namer):
        return SeenTableau(())


def open_queue(reader, **options):
    queue = ReaderQueue(lambda: reader, **options)
    queue.open()
    return queue


class Compiled(BytecodeCache):
    """Every test makes a new app, and compiling its templates would be most of the test's time."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket):
        self._code[bucket.key] = bucket.code


TEMPLATES = Compiled()


@cache
def new_sample_box():
    with tempfile.TemporaryDirectory() as folder:
        return open_box(sample=True, folder=Path(folder)).path.read_bytes()


def new_app(queue, port=8063, sample=False, tableau_reader=None, https=False):
    """The app and its join link, on the boxes in COMPANION_HOME."""
    if not (seeded := home() / "sample.sqlite").exists():
        seeded.parent.mkdir(parents=True, exist_ok=True)
        seeded.write_bytes(new_sample_box())
    box = open_box(sample)
    invitation = Invitation.to(box, HOST, port, https)
    services = Services(
        box,
        box if sample else open_box(sample=True),
        queue,
        invitation,
        lambda: tableau_reader or NoTableaux(),
    )
    app = create_app(services)
    app.jinja_env.bytecode_cache = TEMPLATES
    return app, invitation.links[0]


@contextmanager
def running(queue, port=0, https=False, **options):
    """The real server on loopback, in this process. Gives its app and its join link, which names HOST."""
    listener = Listener("127.0.0.1", port)
    app, link = new_app(queue, listener.port, https=https, **options)
    invitation = app.extensions["companion"].invitation
    tls = certificate_for(invitation.names, invitation.box.path.with_name("https")).context
    thread = threading.Thread(target=listener.serve, args=[app, tls])
    thread.start()
    try:
        yield app, link
    finally:
        listener.stop()
        thread.join()
