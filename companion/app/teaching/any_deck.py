"""Reading photos of any deck, given its names, its pictures, or both."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.vision.arrays import Pixels
from companion.vision.photos.decoding import open_photo
from companion.vision.pictures.likeness import SIDE, References
from companion.vision.reading import Reading
from companion.vision.text.lexicon import Lexicon, letters_of

PICTURE_SUFFIXES = {
    ".jpg",
    ".jpeg",
    ".png",
    ".webp",
    ".heic",
    ".heif",
    ".hif",
    ".avif",
    ".tif",
    ".tiff",
    ".bmp",
    ".gif",
}


def load_deck(names: Sequence[str], references: Path | None) -> tuple[Lexicon, References | None]:
    """What the reader needs to know a deck. A picture's name is one of the deck's names too."""
    if references is None:
        return Lexicon(names), None
    known = References(reference_pictures(references, names))
    return Lexicon([*names, *known.names]), known


def reading_json(photo: str, reading: Reading) -> dict[str, Any]:
    rows = [
        [
            {
                "name": card.name,
                "sure": card.sure,
                "corners": card.corners.round().astype(int).tolist(),
                "doubt": card.doubt.value if card.doubt else None,
            }
            for card in row
        ]
        for row in reading.rows
    ]
    return {"photo": photo, "rows": rows, "advice": list(reading.advice)}


def picture_files(folder: Path) -> list[Path]:
    try:
        files = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise BadInput(f"Cannot open the folder {folder}: {error.strerror}. Check its name.") from None
    return [path for path in files if path.suffix.lower() in PICTURE_SUFFIXES]


def reference_pictures(folder: Path, names: Sequence[str]) -> Iterator[tuple[str, Pixels]]:
    """Each picture with its card's name, spelt as in `names` if it is among them."""
    pictures, listed = picture_files(folder), {_as_file_name(name): name for name in names}
    if not pictures:
        raise BadInput(
            f"{folder} holds no pictures. Put in one for each card, named after it, like Zion.jpg."
        )
    for path in pictures:
        name = listed.get(_as_file_name(path.stem), unicodedata.normalize("NFC", path.stem))
        yield name, open_photo(path, side=3 * SIDE).pixels


def _as_file_name(name: str) -> str:
    """File systems change accents' encoding and forbid some punctuation, so only letters are compared."""
    return letters_of(name) or name
