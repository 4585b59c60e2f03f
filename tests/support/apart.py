"""The real server in a process of its own, with a scripted reader, so that it can be killed cheaply."""

import io
import json
import multiprocessing
import os
import urllib.error
import urllib.request
from contextlib import contextmanager

from journeys import WIN
from serving import ScriptedReader, new_app, open_queue
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.server.http.listen import Listener

if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(
        ["companion.server.routes.teaching", "companion.server.routes.death_valley", "pytest"]
    )
else:
    PROCESSES = multiprocessing.get_context("spawn")


class Refused(Exception):
    pass


def multipart(fields):
    """A form's body and its content type. Bytes are sent as a file."""
    boundary, body = encode_multipart(
        {
            name: FileStorage(io.BytesIO(value), "file") if isinstance(value, bytes) else str(value)
            for name, value in fields.items()
        }
    )
    return body, f"multipart/form-data; boundary={boundary}"


class Client:
    """One browser on the laptop itself, which needs no token."""

    def __init__(self):
        self.port = None
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(*handlers)

    def get(self, path):
        return self._open(path).decode()

    def post(self, path, fields=None):
        """The page to show next."""
        body, kind = multipart(fields or {})
        return json.loads(self._open(path, body, {"Content-Type": kind}))["url"]

    def _open(self, path, body=None, headers=None):
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}{path}", body, headers or {})
        try:
            with self._opener.open(request, timeout=60) as response:
                return response.read()
        except urllib.error.HTTPError as error:
            raise Refused(f"{path}: {error.code} {error.read().decode()}") from None


@contextmanager
def server(home, client):
    """Gives the process, which is killed on leaving."""
    ours, theirs = PROCESSES.Pipe()
    process = PROCESSES.Process(target=_serve, args=(str(home), theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        client.port = ours.recv()
        yield process
    finally:
        process.kill()
        process.join()


def _serve(home, pipe):
    os.environ["COMPANION_HOME"] = home
    reader, listener = ScriptedReader(), Listener("127.0.0.1", 0)
    reader.sees(WIN.replace("Congaree", "Congaree?"))
    app, _ = new_app(open_queue(reader), listener.port)
    pipe.send(listener.port)
    listener.serve(app)
