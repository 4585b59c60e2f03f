"""Cards that are not among the names: how often is one taken for a name that is?"""

from collections.abc import Iterator
from pathlib import Path

from companion.training.benchmark.labels import Label
from companion.training.benchmark.photos import deck_of

from companion.vision.photos.decoding import open_photo
from companion.vision.pipeline import Reader
from companion.vision.reading import FoundCard
from companion.vision.text.lexicon import Lexicon


def read_as_strangers(reader: Reader, folder: Path, labels: list[Label]) -> Iterator[FoundCard]:
    """Read each photo with its cards' names struck out, and a name one letter away from each put in."""
    for label in labels:
        lexicon, references = deck_of(folder, label.deck)
        shown = {name for row in (*label.rows, label.optional) for name in row if name}
        if shown:
            names = [name for name in (*lexicon.names, *map(_neighbour, sorted(shown))) if name not in shown]
            others = references.without(shown) if references else None
            for row in reader.read(open_photo(folder / label.file), Lexicon(names), others).rows:
                yield from row


def _neighbour(name: str) -> str:
    at = next((index for index in range(len(name) // 2, len(name)) if name[index].isalpha()), 0)
    return name[:at] + ("k" if name[at].lower() != "k" else "m") + name[at + 1 :]
