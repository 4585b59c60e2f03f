"""The certificate for HTTPS: signed by itself, made when first needed, and kept."""

import ssl
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.errors import BadInput
from companion.files import replacing

LIFE = timedelta(days=397)  # Apple's devices refuse more than 825 days, and from a public issuer 398
BACKDATED = timedelta(days=1)  # a tablet's clock may be behind
MOST_KEPT = 20
LAST_DAYS = timedelta(days=7)  # so that it never ends during a game


@dataclass(frozen=True)
class Certificate:
    path: Path
    context: ssl.SSLContext
    fingerprint: str
    """SHA-256, as browsers show it."""


def certificate_for(hosts: Iterable[str], folder: Path, now: datetime | None = None) -> Certificate:
    """One that was kept in `folder` if it still serves for `hosts`, since a new one warns every device again.

    A laptop moves between networks, so earlier ones are kept too. They all have one key.
    """
    names, now = list(dict.fromkeys(map(_general_name, hosts))), now or datetime.now(UTC)
    path, key_path, earlier_path = folder / "certificate.pem", folder / "key.pem", folder / "earlier.pem"
    key, pem = _kept_key(key_path), serialization.Encoding.PEM
    latest = _kept(path)
    kept = [
        each
        for each in (*latest, *_kept(earlier_path))
        if key and each.public_key() == key.public_key()
        if each.not_valid_before_utc <= now <= each.not_valid_after_utc - LAST_DAYS
    ]
    key = key or ec.generate_private_key(ec.SECP256R1())
    made = next((each for each in kept if _covers(each, names)), None) or _signed(key, names, now)
    try:
        if [made] != latest:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            contents = {
                key_path: key.private_bytes(
                    pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
                ),
                earlier_path: b"".join(each.public_bytes(pem) for each in kept[:MOST_KEPT] if each != made),
                path: made.public_bytes(pem),
            }
            for file, content in contents.items():
                with replacing(file, 0o600) as draft:
                    draft.write_bytes(content)
        return _loaded(made, path, key_path)
    except OSError as error:
        raise BadInput(
            f"Cannot keep a certificate in {folder}: {error.strerror}. "
            "Check that the folder can be written to and that the disk has room."
        ) from None


def _kept(path: Path) -> list[x509.Certificate]:
    with suppress(OSError, ValueError):
        return x509.load_pem_x509_certificates(path.read_bytes())
    return []


def _kept_key(path: Path) -> ec.EllipticCurvePrivateKey | None:
    with suppress(OSError, ValueError, TypeError, UnsupportedAlgorithm):
        key = serialization.load_pem_private_key(path.read_bytes(), None)
        return key if isinstance(key, ec.EllipticCurvePrivateKey) else None
    return None


def _covers(certificate: x509.Certificate, names: list[x509.GeneralName]) -> bool:
    with suppress(x509.ExtensionNotFound):
        return set(names) <= set(
            certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        )
    return False


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host.partition("%")[0]))
    except ValueError:
        return x509.DNSName(host)


def _signed(
    key: ec.EllipticCurvePrivateKey, names: list[x509.GeneralName], now: datetime
) -> x509.Certificate:
    """It is no authority, so a device that is told to trust it trusts it for this laptop alone."""
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Parks Companion")])
    signing_only = x509.KeyUsage(True, False, False, False, False, False, False, False, False)
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - BACKDATED)
        .not_valid_after(now - BACKDATED + LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(signing_only, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )


def _loaded(certificate: x509.Certificate, path: Path, key_path: Path) -> Certificate:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, key_path, password="")  # with None, a locked key would prompt
    return Certificate(path, context, certificate.fingerprint(hashes.SHA256()).hex(":").upper())
