"""Nothing attempts a connection beyond the machine.

Each program runs under strace, in a network namespace that holds only a loopback interface. So an attempt is
seen, whichever library or child process makes it, and cannot succeed.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from companion.dataset import valley
from companion.dataset.sample import PHOTOS
from journeys import WIN
from taught import SOME, teach

from companion.app.teaching import libraries

PORT = 8063
NAMESPACE = [
    "unshare",
    "--user",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "-",
]
STRACE = ["strace", "-f", "-qq", "--seccomp-bpf", "-e", "signal=none"]
CALLS = "trace=connect,sendto,sendmsg,sendmmsg"
ADDRESS = re.compile(r'sin6?_port=htons\((\d+)\).*?(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"')
RESOLVER = re.compile(r'sun_path="([^"]*(?:resolve|avahi)[^"]*)"')  # these look a name up on one's behalf
PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])
TABLEAU = Path(valley.__file__).with_name("one-player.jpg")


@pytest.fixture(scope="module")
def tracing():
    if missing := [tool for tool in ("unshare", "strace", "ip") if not shutil.which(tool, path=PATH)]:
        pytest.skip(f"Tracing needs Linux, with {' and '.join(missing)}.")
    if Path("/var/run/nscd/socket").exists():
        pytest.skip("nscd is running, and would look names up out of the trace's sight.")
    trial = subprocess.run(
        [*NAMESPACE, *STRACE, "-e", CALLS, "true"], capture_output=True, env={"PATH": PATH}
    )
    if trial.returncode:
        pytest.skip(f"Cannot trace in a network namespace here: {trial.stderr.decode().strip()}")


@pytest.fixture
def trace(tracing, tmp_path, companion_home):
    """Runs Python with these arguments, and gives its output and every address that it tried."""

    def trace(*arguments, statuses=(0,)):
        # A player's environment: libraries hold back their reports when they see CI or pytest in it.
        environment = {"PATH": PATH, "HOME": tmp_path, "COMPANION_HOME": companion_home}
        log = tmp_path / "trace.txt"
        command = [*NAMESPACE, *STRACE, "-e", CALLS, "-o", log, sys.executable, *arguments]
        done = subprocess.run(command, capture_output=True, env=environment, cwd=tmp_path, timeout=900)
        assert done.returncode in statuses, done.stderr.decode()
        calls = log.read_text(encoding="utf-8")
        tried = {(host, int(port)) for port, host in ADDRESS.findall(calls)}
        return done.stdout.decode(), tried | {(path, 0) for path in RESOLVER.findall(calls)}

    return trace


def beyond_the_server(tried):
    """Loopback is not excused as such, since a name server or a proxy may listen there."""
    return tried - {("127.0.0.1", PORT)}


CONTROL = """
import contextlib, socket, subprocess, sys, threading

assert len(open("/proc/net/route").readlines()) <= 1, "the namespace has a route"

def attempt(kind, call, *arguments):
    with contextlib.suppress(OSError), socket.socket(type=kind) as each:
        getattr(each, call)(*arguments)

threading.Thread(target=attempt, args=[socket.SOCK_STREAM, "connect", ("192.0.2.1", 443)]).start()
attempt(socket.SOCK_DGRAM, "sendto", b"?", ("192.0.2.2", 53))
attempt(socket.SOCK_DGRAM, "sendmsg", [b"?"], [], 0, ("127.0.0.1", 53))
subprocess.run([sys.executable, "-c", "import socket; socket.socket().connect_ex(('192.0.2.3', 8063))"])
"""


def test_the_trace_sees_attempts_by_threads_and_children_and_at_name_servers(trace):
    """192.0.2.0/24 is kept for documentation."""
    expected = {("192.0.2.1", 443), ("192.0.2.2", 53), ("127.0.0.1", 53), ("192.0.2.3", PORT)}
    assert beyond_the_server(trace("-c", CONTROL)[1]) == expected


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", PHOTOS["win"], "--sample", "--overlay", "reveal.png"], '"verdict": "complete"'),
        (["read", PHOTOS["win"]], '"corners"'),
        (["score", TABLEAU, "--sample"], '"total"'),
        (["coach", "--days", WIN], '"replacements"'),
        (["doctor"], '"models"'),
        (["box", "export", "box.zip", "--sample"], '"bytes"'),
        (["map", "export", "map.csv", "--sample"], "map.csv"),
    ],
    ids=["check", "read", "score", "coach", "doctor", "box export", "map export"],
)
def test_a_command_attempts_no_connection(trace, arguments, said):
    output, tried = trace("-m", "companion", *arguments, "--json", statuses=(0, 1, 3))
    assert said in output
    assert tried == set()


EVENING = """
import json, ssl, subprocess, sys, time, urllib.request as http
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

command = [sys.executable, "-m", "companion", "serve", "--https", "--sample", "--json"]
with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
    try:
        began, started = time.monotonic(), json.loads(server.stdout.readline())
        trusting = http.HTTPSHandler(context=ssl.create_default_context(cafile=started["certificate"]))
        client = http.build_opener(trusting, http.HTTPCookieProcessor())
        client.open(started["url"])
        for route, path in zip(("api/check", "api/score"), sys.argv[1:]):
            boundary, body = encode_multipart({"photo": FileStorage(open(path, "rb"), "photo.jpg")})
            form = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
            print(client.open(http.Request(started["url"].partition("?")[0] + route, body, form)).read())
        time.sleep(max(0, began + 20 - time.monotonic()))  # telemetry is sent in batches, after a while
    finally:
        server.terminate()
"""


def test_the_server_attempts_no_connection(trace):
    output, tried = trace("-c", EVENING, PHOTOS["win"], TABLEAU)
    assert '"verdict":"complete"' in output and '"total"' in output
    assert ("127.0.0.1", PORT) in tried
    assert beyond_the_server(tried) == set()


@pytest.mark.training
@pytest.mark.skipif(not libraries.present(), reason="needs the [train] extra")
def test_training_attempts_no_connection(trace, box):
    teach(box, SOME[:3])
    trace("-m", "companion", "teach", PHOTOS["win"], "--test", "--yes")
    output, tried = trace("-m", "companion", "train", "--steps", "2", "--threads", "1", "--json")
    assert '"comparison"' in output
    assert tried == set()
