import html
import io
import itertools
import re
from urllib.parse import urlsplit

import pytest
from sample_board import ScriptedBoard
from serving import HOST, ScriptedReader, jpeg, new_app, open_queue

ADDRESSES = itertools.count()


class Phone:
    """A client on the LAN, which remembers the journey that it last opened."""

    def __init__(self, app, reader, address=None):
        app.config["SERVER_NAME"] = f"{HOST}:8063"
        self.client, self.reader, self.url = app.test_client(), reader, None
        self.client.environ_base["REMOTE_ADDR"] = address or f"192.168.1.{next(ADDRESSES) % 200 + 30}"
        self.get, self.post = self.client.get, self.client.post

    def join(self, link):
        assert (
            self.get(
                f"/?{urlsplit(link).query}", headers={"Accept": "text/html"}, follow_redirects=True
            ).status_code
            == 200
        )
        return self

    def upload(self, url, *files, **fields):
        photos = [(io.BytesIO(file), "photo.jpg") for file in files]
        return self.post(url, data={"photo": photos, **fields})

    def photograph(self, typed, photo=None, **options):
        self.reader.sees(typed, **options)
        self.url = self.upload("/own/photos", photo or jpeg()).json["url"]
        return self.page

    def send(self, action, fields=None):
        """Send one of the journey page's forms."""
        return self.post(f"{self.url}/{action}", data={"revision": self.revision, **(fields or {})})

    @property
    def page(self):
        response = self.get(self.url)
        assert response.status_code == 200
        return html.unescape(response.text)

    @property
    def revision(self):
        return re.search(r'name="revision" value="(\d+)"', self.get(f"{self.url}/days/new").text)[1]

    @property
    def verdict(self):
        return re.search(r'data-verdict="(\w+)"', self.page)[1]

    @property
    def cards(self):
        return re.findall(r'aria-label="Day \d+: ([^"]+)"', self.page)

    @property
    def pictures(self):
        return re.findall(r'<img class="face" src="([^"]+)"', self.page)


@pytest.fixture
def reader():
    return ScriptedReader()


@pytest.fixture
def start(reader):
    """Starts the server, or starts it again. Gives a maker of phones, and the join link."""

    def start(queue=None, **options):
        app, link = new_app(queue or open_queue(reader), **options)
        return lambda address=None: Phone(app, reader, address), link

    return start


@pytest.fixture
def phone(start):
    new_phone, link = start()
    return new_phone().join(link)


@pytest.fixture
def device(start):
    """Makes a browser that has joined. Each has an address of its own, unless one is given."""
    new_phone, link = start()

    def device(name=None, address=None):
        phone = new_phone(address).join(link)
        if name:
            assert phone.post("/players", data={"name": name}).json["url"] == "/"
        return phone

    return device


@pytest.fixture
def scripted(monkeypatch, reader):
    return ScriptedBoard(monkeypatch, reader)
