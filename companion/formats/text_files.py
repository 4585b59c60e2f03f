"""Text files as people save them, in any common encoding."""

import math
import re
import unicodedata
from pathlib import Path

from companion.errors import BadInput
from companion.formats.names_file import names_in

MAX_MEGABYTES = 50  # 10,000 journeys take two
LIST_MEGABYTES = 10  # a map or a deck's names; a spreadsheet may save a million empty rows with them
MOST_LINES = 1_100_000  # a spreadsheet has 1,048,576 rows
LONGEST_LINE_BYTES = 100_000
MOST_NAMES, LONGEST_NAME_LINE = 50_000, 5000
_LINE_END = re.compile(b"[\r\n]")
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a spreadsheet or a document",
    (b"%PDF",): "a PDF",
    (b"{\\rtf",): "rich text",
    (b"\xff\xd8\xff", b"\x89PNG"): "a picture",
}


def read_text(path: Path, megabytes: int = MAX_MEGABYTES) -> str:
    """The file's text with `\\n` line ends, or BadInput."""
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * 10**6 + 1)
    except OSError as error:
        raise BadInput(f"Cannot open {path}: {error.strerror}. Check the file's name.") from None
    if len(data) > megabytes * 10**6:
        raise BadInput(f"{path} is larger than the limit of {megabytes} MB. Split it, or check its name.")
    return decode_text(data, str(path))


def decode_text(data: bytes, name: str = "The file") -> str:
    for marks, kind in _NOT_TEXT.items():
        if data.startswith(marks):
            raise BadInput(f"{name} is {kind}, not plain text. Save it as CSV or as plain text.")
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise BadInput(f"{name} has over {MOST_LINES:,} lines, which is the limit. Split it.")
    starts = range(0, len(data) - LONGEST_LINE_BYTES, LONGEST_LINE_BYTES // 10)
    if any(not _LINE_END.search(data, start, start + LONGEST_LINE_BYTES) for start in starts):
        raise BadInput(
            f"{name} has a line of over {LONGEST_LINE_BYTES // 1000} kB, which is the limit. Shorten it."
        )
    from charset_normalizer import from_bytes  # typed journeys do not pay for the import

    # The library ranks by how tidy the text looks, and a table looks untidy: so it may rule nothing out,
    # and valid UTF-8 comes before its best. UTF-16 is valid UTF-8 too, but for its zeros.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    found = max(matches, key=lambda match: match.encoding == "utf_8" and b"\0" not in data, default=None)
    text = "\0" if found is None else str(found).removesuffix("\x1a")  # DOS ended a file so
    if re.search("[\0-\x08\x0e-\x1f]", text):
        raise BadInput(f"{name} is not text, or is damaged. Save it again as UTF-8 text.")
    text = re.sub("[\ufeff\u200b]", "", re.sub("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text))
    return unicodedata.normalize("NFC", re.sub("[\xa0\u2007\u202f]", " ", text))


def read_lines(path: Path, megabytes: int = MAX_MEGABYTES) -> list[tuple[int, str]]:
    """Each line that is not blank, with its number. A spreadsheet saves an empty row as its separators."""
    lines = enumerate(read_text(path, megabytes).split("\n"), 1)
    return [(number, line.strip(" ")) for number, line in lines if not re.fullmatch(r'[\s,;"]*', line)]


def read_names(path: Path) -> list[str]:
    """A deck's names, in order and each once."""
    lines = [line for _, line in read_lines(path, LIST_MEGABYTES)]
    try:
        if len(lines) > MOST_NAMES or any(len(line) > LONGEST_NAME_LINE for line in lines):
            raise BadInput(f"The limit is {MOST_NAMES:,} lines, of {LONGEST_NAME_LINE:,} characters each.")
        names = names_in(lines, spreadsheet=path.suffix.lower() in (".csv", ".tsv"))
    except BadInput as error:
        raise BadInput(f"Cannot read the names in {path}. {error}") from None
    if not names:
        raise BadInput(f"{path} holds no names. Write one name a line.")
    return names
