"""`companion read`: the cards in photos of any deck."""

from pathlib import Path
from typing import Any

import click

from companion.app.teaching import decks
from companion.app.text_files import read_names
from companion.box import open_box
from companion.cli.options import BAD_INPUT, common_options, emit, item_failed, one_line, wants_sample
from companion.errors import BadInput


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option("--names", type=Path, metavar="FILE", help="The deck's names, one a line.")
@click.option("--references", type=Path, metavar="DIR", help="A picture of each card, named after it.")
@common_options
def read(photos: tuple[str, ...], names: Path | None, references: Path | None) -> None:
    """Find and name the cards in photos of any deck, with what it has been taught of the same names."""
    # Imported here, so that typed commands load no model.
    from companion.app.any_deck import load_deck, reading_json
    from companion.app.teaching.knowledge import knowledge
    from companion.vision.photo import open_photo
    from companion.vision.reader import Reader

    lexicon, pictures = load_deck(read_names(names) if names else [], references)
    box = open_box(wants_sample())
    taught = decks.with_names(box, lexicon.names)
    examples, namer = knowledge(box, taught) if taught else (None, None)
    deck = (lexicon, pictures or examples, namer)
    reader, failed = Reader(), False
    for photo in photos:
        try:
            result = reading_json(photo, reader.read(open_photo(Path(photo)), *deck))
        except BadInput as error:
            item_failed(error)
            failed = True
        else:
            emit(result, _for_people(result))
    if failed:
        click.get_current_context().exit(BAD_INPUT)


def _for_people(result: dict[str, Any]) -> str:
    def shown(card: dict[str, Any]) -> str:
        return f"{card['name']}{'' if card['sure'] else ' (unsure)'}" if card["name"] else "(unnamed)"

    count = sum(map(len, result["rows"]))
    found = (
        f"{count} card{'s' * (count > 1)}"
        if count
        else "no cards. Lay them face up, and fill the photo with them."
    )
    rows = ["  " + " | ".join(map(shown, row)) for row in result["rows"]]
    return "\n".join([f"{one_line(result['photo'])}: {found}", *rows, *result["advice"]])
