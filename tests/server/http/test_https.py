"""The certificate, and one port that takes HTTP and HTTPS."""

import json
import os
import socket
import ssl
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection, HTTPSConnection
from io import BytesIO
from ipaddress import ip_address
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID
from journeys import WIN
from serving import HOST, jpeg, open_queue, running
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.errors import BadInput
from companion.server.http import limits, listen
from companion.server.http.certificate import certificate_for

HOSTS = ["192.168.1.5", "localhost", "::1"]
PATIENCE = limits.SILENT_SECONDS / 2  # less than a stalled connection is given


def test_the_certificate_keeps_apples_rules(tmp_path):
    made = x509.load_pem_x509_certificate(certificate_for(HOSTS, tmp_path).path.read_bytes())
    extension = made.extensions.get_extension_for_class
    names = [name.value for name in extension(x509.SubjectAlternativeName).value]
    assert names == [ip_address("192.168.1.5"), "localhost", ip_address("::1")]
    assert list(extension(x509.ExtendedKeyUsage).value) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert extension(x509.KeyUsage).value.digital_signature
    assert not extension(x509.BasicConstraints).value.ca
    assert made.not_valid_after_utc - made.not_valid_before_utc < timedelta(days=398)
    assert made.not_valid_before_utc < datetime.now(UTC) - timedelta(hours=12)
    assert made.signature_hash_algorithm.name == "sha256"


@pytest.mark.skipif(os.name == "nt", reason="there the user's folder guards it")
def test_only_its_owner_can_read_the_key(tmp_path):
    assert b"PRIVATE" not in certificate_for(HOSTS, tmp_path).path.read_bytes()
    assert (tmp_path / "key.pem").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("hosts", "days", "kept"),
    [
        (HOSTS, 300, True),
        (HOSTS[1:], 0, True),
        (["10.0.0.7"], 0, False),
        (HOSTS, 395, False),
        (HOSTS, -9, False),
    ],
    ids=["restart", "an address fewer", "another address", "about to end", "clock put back"],
)
def test_the_certificate_is_kept_while_it_serves(tmp_path, hosts, days, kept):
    first = certificate_for(HOSTS, tmp_path)
    second = certificate_for(hosts, tmp_path, datetime.now(UTC) + timedelta(days))
    assert (first.fingerprint == second.fingerprint) is kept


@pytest.mark.parametrize("name", ["key.pem", "certificate.pem"])
@pytest.mark.parametrize("fault", ["missing", "cut off", "another's"])
def test_a_faulty_file_is_made_anew(tmp_path, name, fault):
    first, path = certificate_for(HOSTS, tmp_path), tmp_path / name
    other = certificate_for(HOSTS, tmp_path / "other").path.with_name(name).read_bytes()
    path.unlink()
    if fault != "missing":
        path.write_bytes(other[:99] if fault == "cut off" else other)
    assert certificate_for(HOSTS, tmp_path).fingerprint != first.fingerprint


def test_a_folder_that_cannot_be_made_is_bad_input(tmp_path):
    (tmp_path / "https").touch()
    with pytest.raises(BadInput, match="Cannot keep a certificate"):
        certificate_for(HOSTS, tmp_path / "https")


@pytest.fixture
def link(reader):
    with running(open_queue(reader), https=True) as (_, link):
        yield urlsplit(link)


@pytest.fixture
def ask(link, companion_home):
    """As a phone that trusts the certificate, and checks it strictly."""
    trusting = ssl.create_default_context(cafile=companion_home / "https" / "certificate.pem")
    trusting.verify_flags |= ssl.VERIFY_X509_STRICT

    def ask(scheme, path, body=None, **headers):
        kind, options = (
            (HTTPSConnection, {"context": trusting}) if scheme == "https" else (HTTPConnection, {})
        )
        with closing(kind("127.0.0.1", link.port, timeout=PATIENCE, **options)) as connection:
            connection.request("POST" if body else "GET", path, body, {"Host": link.netloc, **headers})
            response = connection.getresponse()
            return response.status, response.headers, response.read().decode()

    return ask


def test_a_client_that_opened_the_join_link_may_call_the_api(ask, link, reader):
    reader.sees(WIN)
    cookies = ask("https", f"/?{link.query}")[1].get_all("Set-Cookie")
    assert [("Secure" in each) for each in cookies if link.query[6:] in each] == [True]
    boundary, body = encode_multipart({"photo": FileStorage(BytesIO(jpeg() + bytes(2_000_000)), "a.jpg")})
    headers = {
        "Content-Type": f'multipart/form-data; boundary="{boundary}"',
        "Cookie": "; ".join(each.partition(";")[0] for each in cookies),
    }
    reply = ask("https", "/api/check", body, Origin=f"https://{link.netloc}", **headers)[2]
    assert json.loads(reply)["verdict"] == "complete"
    assert ask("https", "/api/check", body, Origin=f"http://{link.netloc}", **headers)[0] == 403
    status, _, reply = ask("http", "/api/check", body, **headers)
    assert (status, "HTTPS" in reply) == (403, True)


def test_plain_http_gives_the_walk_through_and_no_token(ask, link):
    assert ask("http", "/")[1]["Location"] == "/https"
    headers = ask("http", f"/?{link.query}")[1]
    assert (headers["Location"], headers["Set-Cookie"]) == (f"/https#{link.query[6:]}", None)
    status, _, page = ask("http", "/https")
    assert status == 200
    assert f'href="https://{HOST}:{link.port}/"' in page
    assert link.query[6:] not in page


def test_stalled_and_refusing_browsers_neither_block_others_nor_reach_the_terminal(ask, link, capfd):
    with ExitStack() as sockets:
        for number in range(2 * listen.THREADS + 2):
            stalled = sockets.enter_context(socket.create_connection(("127.0.0.1", link.port)))
            stalled.sendall(b"\x16\x03\x01\x02\x00" if number % 2 else b"")
        distrusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        plain = socket.create_connection(("127.0.0.1", link.port), PATIENCE)
        with plain, pytest.raises(ssl.SSLCertVerificationError):
            distrusting.wrap_socket(plain, server_hostname=HOST)
        assert ask("https", "/healthz")[0] == 200
    assert ask("https", "/healthz")[0] == 200
    assert capfd.readouterr().err == ""


def test_without_the_flag_one_server_takes_both_and_a_device_that_joined_stays_in(reader, companion_home):
    with running(open_queue(reader)) as (_, link):
        link = urlsplit(link)
        trusting = ssl.create_default_context(cafile=companion_home / "https" / "certificate.pem")
        trusting.check_hostname = False
        plain, secure = (
            HTTPConnection("127.0.0.1", link.port),
            HTTPSConnection("127.0.0.1", link.port, context=trusting),
        )
        with closing(plain), closing(secure):
            plain.request("GET", f"/?{link.query}", headers={"Host": link.netloc})
            cookies = "; ".join(
                each.partition(";")[0] for each in plain.getresponse().headers.get_all("Set-Cookie")
            )
            secure.request("GET", "/table", headers={"Host": link.netloc, "Cookie": cookies})
            assert secure.getresponse().status == 200


def test_each_network_keeps_its_certificate_as_the_laptop_moves_back_and_forth(tmp_path):
    seen = [certificate_for([address], tmp_path).fingerprint for address in ("192.168.1.5", "10.0.0.7") * 3]
    assert seen == seen[:2] * 3 and seen[0] != seen[1]
