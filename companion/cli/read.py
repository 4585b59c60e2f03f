"""`companion read`: the cards in photos of any deck."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.app.teaching import decks
from companion.box import Box, open_box
from companion.cli.options import BAD_INPUT, emit, item_failed, one_line, wants_sample
from companion.errors import BadInput
from companion.formats.text_files import read_names
from companion.names import counted

if TYPE_CHECKING:
    from companion.vision.photos.decoding import Photo


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option("--names", type=Path, metavar="FILE", help="The deck's names, one a line.")
@click.option("--references", type=Path, metavar="DIR", help="A picture of each card, named after it.")
def read(photos: tuple[str, ...], names: Path | None, references: Path | None) -> None:
    """Find and name the cards in photos of any deck, with what it has been taught of the same names."""
    # Imported here, so that typed commands load no model.
    from companion.vision.photos.decoding import open_photo

    listed, box = read_names(names) if names else [], open_box(wants_sample())
    read_one, failed = None, False
    for name in photos:
        try:
            photo = open_photo(Path(name))
        except BadInput as error:
            item_failed(error)
            failed = True
        else:
            read_one = read_one or _reader(listed, references, box)  # a refusal waits for no model
            result = read_one(name, photo)
            emit(result, _for_people(result))
    if failed:
        click.get_current_context().exit(BAD_INPUT)


def _reader(names: list[str], references: Path | None, box: Box) -> Callable[[str, "Photo"], dict[str, Any]]:
    from companion.app.teaching.any_deck import load_deck, reading_json
    from companion.app.teaching.knowledge import Knowledge
    from companion.app.teaching.trust import read_as_taught
    from companion.vision.pipeline import Reader
    from companion.vision.reading import Reading

    lexicon, pictures = load_deck(names, references)
    taught, reader = decks.with_names(box, lexicon.names), Reader()

    def read_one(name: str, photo: "Photo") -> dict[str, Any]:
        def read(known: Knowledge) -> Reading:
            return reader.read(photo, lexicon, pictures or known.examples, known.namer)

        return reading_json(name, read_as_taught(box, taught, read) if taught else read(Knowledge()))

    return read_one


def _for_people(result: dict[str, Any]) -> str:
    def shown(card: dict[str, Any]) -> str:
        return f"{card['name']}{'' if card['sure'] else ' (unsure)'}" if card["name"] else "(unnamed)"

    count = sum(map(len, result["rows"]))
    found = counted(count, "card") if count else "no cards. Lay them face up, and fill the photo with them."
    rows = ["  " + " | ".join(map(shown, row)) for row in result["rows"]]
    return "\n".join([f"{one_line(result['photo'])}: {found}", *rows, *result["advice"]])
