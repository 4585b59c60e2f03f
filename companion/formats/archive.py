"""The shared box file: a zip of JSON, a CSV, JPEGs and ONNX. It is read in memory, and holds no pickle."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path, PureWindowsPath
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Struct

from companion.errors import BadInput
from companion.files import digest_of
from companion.formats.card_facts import CardFacts
from companion.names import cleaned

FORMAT, KIND = 1, "parks-companion box"
INDEX, MAP = "box.json", "map.csv"
# Packed or unpacked. A thousand pictures and a model take about 40 MB.
MAX_MEGABYTES, MAX_FILES, MAX_TEXT_MEGABYTES = 150, 20_000, 10
_BLOB = re.compile(r"pictures/([0-9a-f]{32})\.jpg|models/([0-9a-f]{32})\.onnx")
# Folders, and what macOS and Windows leave in them.
_LITTER = re.compile(r"/$|^__MACOSX/|(^|/)(\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)$")


class Damaged(BadInput):
    def __init__(self, cause: str) -> None:
        super().__init__(f"It is damaged or not a shared box ({cause}). Ask for a new export.")


Share = Annotated[float, Meta(ge=0, le=1)]


class ListedPicture(Struct):
    name: str
    misread: str | None
    file: str


class ListedModel(Struct, omit_defaults=True):
    file: str
    names: Annotated[tuple[str, ...], Meta(min_length=1)]
    learned: tuple[tuple[str, str], ...]
    finder: str | None = None


class ListedDeck(Struct):
    deck: str
    names: tuple[str, ...]
    pictures: list[ListedPicture]
    model: ListedModel | None


class ListedCard(Struct):
    card: CardFacts
    file: str | None


class ListedBoard(Struct):
    file: str
    pins: dict[str, tuple[Share, Share, str]]


class Version(Struct):
    kind: str
    format: int


class Index(Version, omit_defaults=True):
    sample: bool
    decks: list[ListedDeck]
    death_valley: list[ListedCard]
    board: ListedBoard | None = None


@dataclass(frozen=True)
class Archive:
    index: Index
    map: str
    blobs: Mapping[str, bytes]
    """Pictures and models by path. Each is named after its digest."""


def blob_path(content: bytes, *, model: bool = False) -> str:
    return f"models/{digest_of(content)}.onnx" if model else f"pictures/{digest_of(content)}.jpg"


def pack(archive: Archive) -> bytes:
    """The same content always gives the same bytes."""
    index = msgspec.json.format(msgspec.json.encode(archive.index, order="deterministic"), indent=1)
    members = {INDEX: index, MAP: archive.map.encode(), **dict(sorted(archive.blobs.items()))}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as out:
        for name, content in members.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            out.writestr(
                entry, content, zipfile.ZIP_STORED if name.endswith(".jpg") else zipfile.ZIP_DEFLATED
            )
        _check_sizes(out.infolist(), file.tell())  # rather now than on somebody else's laptop
    return file.getvalue()


def zipped(folder: Path) -> IO[bytes]:
    """A shared box that was unpacked, as macOS does by itself after a download, as a file again."""
    if not (index := next(chain(folder.glob(INDEX), folder.glob(f"*/{INDEX}")), None)):
        raise BadInput(f"The folder {folder} holds no {INDEX}, so it is not a shared box.")
    root, file = index.parent, io.BytesIO()
    parts = chain(root.glob(INDEX), root.glob(MAP), root.glob("pictures/*"), root.glob("models/*"))
    paths = [each for each in islice(parts, MAX_FILES + 1) if each.is_file()]
    entries = [
        zipfile.ZipInfo.from_file(each, each.relative_to(root), strict_timestamps=False) for each in paths
    ]
    _check_sizes(entries, 0)
    with zipfile.ZipFile(file, "w") as out:
        for entry, path in zip(entries, paths, strict=True):
            out.writestr(entry, path.read_bytes())
    return file


def unpack(file: IO[bytes]) -> Archive:
    """Everything in a seekable file, checked against its digests; or BadInput."""
    try:
        _check_sizes([], file.seek(0, io.SEEK_END))
        with zipfile.ZipFile(file) as source:
            entries = source.infolist()
            _check_sizes(entries, 0)
            _check_entries(entries)
            parts = _parts(entries)
            index = _index(_read(source, parts.pop(INDEX)))
            text = _read(source, parts.pop(MAP)).decode("utf-8-sig")
            blobs = {name: _read(source, entry) for name, entry in parts.items()}
            for name, content in blobs.items():
                if not _BLOB.fullmatch(name) or digest_of(content) not in name:
                    raise Damaged(f"{name[:60]!r} does not belong in it")
            return Archive(index, text, blobs)
    except BadInput:
        raise
    except msgspec.DecodeError as error:
        raise Damaged(f"its index does not match the format: {cleaned(str(error))[:100]}") from None
    except KeyError:
        raise Damaged("a part is missing") from None
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError, OverflowError):
        raise Damaged("it cannot be unpacked") from None


def _parts(entries: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """By their paths in an export, which may have been unpacked into a folder and zipped again."""
    files = {entry.filename: entry for entry in entries if not _LITTER.search(entry.filename)}
    indexes = [name for name in files if name.rpartition("/")[2] == INDEX]
    folder = indexes[0].removesuffix(INDEX) if len(indexes) == 1 else ""
    return {name.removeprefix(folder): entry for name, entry in files.items()}


def _read(source: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """No more than the size that was declared, and checked."""
    with source.open(entry) as member:
        return member.read(entry.file_size + 1)


def _index(content: bytes) -> Index:
    version = msgspec.json.decode(content, type=Version)
    if version.kind != KIND:
        raise Damaged("its index is another program's")
    if version.format > FORMAT:
        raise BadInput(
            f"It was made by a newer version (format {version.format}; this one reads up to {FORMAT}). "
            "Update the companion."
        )
    return msgspec.json.decode(content, type=Index)


def _check_sizes(entries: list[zipfile.ZipInfo], packed: int) -> None:
    texts = sum(entry.file_size for entry in entries if entry.filename.endswith((INDEX, MAP)))
    size = max(packed, sum(entry.file_size for entry in entries))
    if size > MAX_MEGABYTES * 10**6 or len(entries) > MAX_FILES or texts > MAX_TEXT_MEGABYTES * 10**6:
        raise BadInput(
            f"It is too large: a shared box holds at most {MAX_MEGABYTES} MB in {MAX_FILES} files, and "
            f"{MAX_TEXT_MEGABYTES} MB of text."
        )


def _check_entries(entries: list[zipfile.ZipInfo]) -> None:
    for entry in entries:
        path = PureWindowsPath(entry.filename)  # knows both kinds of slash, and drives
        if path.anchor or ".." in path.parts:
            raise BadInput(
                f"It holds a path that leaves the archive ({entry.filename[:60]!r}). Do not trust it."
            )
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Damaged("it is compressed in an unknown way")
    if len({entry.filename for entry in entries}) < len(entries):
        raise Damaged("it lists a file twice")
