"""`companion teach`."""

import sys
from pathlib import Path

import click

from companion.app.teaching import decks, valley
from companion.app.teaching.decks import Deck
from companion.app.ten_days.checking import ReadsHands
from companion.box import Box, open_box
from companion.box.teaching import examples
from companion.box.teaching.examples import Lesson
from companion.cli.check import PATH, label
from companion.cli.options import BAD_INPUT, emit, item_failed, one_line, wants_json, wants_sample
from companion.errors import BadInput
from companion.formats.text_files import read_names
from companion.names import counted

ASK = (
    "Enter confirms the sure cards. '3 yes' confirms card 3, '3 Zion' names it, '3 -' leaves it out, "
    "'3 turn' turns it, 'skip' leaves the photo"
)
LISTED = 12  # missing names in the summary for people


@click.command()
@click.argument("photos", nargs=-1, type=PATH, metavar="[FOLDER|PHOTO]...")
@click.option("--names", type=PATH, metavar="FILE", help="Another deck's names, one a line.")
@click.option("--references", type=PATH, metavar="DIR", help="A picture of each card, named after it.")
@click.option("--deck", metavar="NAME", help="What to call another deck; by default, as FILE or DIR is.")
@click.option("--labels", is_flag=True, help="FOLDER has images/ and labels/, with outlines made elsewhere.")
@click.option("--test", is_flag=True, help="Keep these photos out of training, to compare models on.")
@click.option("--yes", is_flag=True, help="Ask nothing: confirm the sure cards, and leave the others out.")
def teach(
    photos: tuple[Path, ...],
    names: Path | None,
    references: Path | None,
    deck: str | None,
    labels: bool,
    test: bool,
    yes: bool,
) -> int:
    """Teach your cards from photos of a dozen at a time. With no photo, show what is still missing."""
    from companion.app.teaching import any_deck, lessons

    box, listed = open_box(wants_sample()), read_names(names) if names else []
    if labels:
        if references or not photos:
            raise click.UsageError("With --labels, give a FOLDER, and no --references.")
        return _teach_labelled(box, photos, names, deck, test, yes)
    if source := names or references:
        own = not names and deck == decks.TEN_DAYS.key
        pictures = (
            list(any_deck.reference_pictures(references, listed or decks.TEN_DAYS.names * own))
            if references
            else []
        )
        if own:
            chosen, pictures = decks.TEN_DAYS, [(decks.TEN_DAYS.find(name), each) for name, each in pictures]
        else:
            chosen = decks.extended(
                box, deck or source.resolve().stem, [*listed, *(name for name, _ in pictures)]
            )
    else:
        chosen, pictures = valley.called(box, deck), []
    files = [file for path in photos for file in (any_deck.picture_files(path) if path.is_dir() else [path])]
    if photos and not files:
        raise BadInput(f"{photos[0]} holds no photos. Check the folder's name.")
    if files and not yes and (wants_json() or not sys.stdin.isatty()):
        raise BadInput("Nobody can be asked to confirm the names. Add --yes to take the sure cards only.")
    label(box)
    if pictures:
        added = lessons.add_references(box, chosen, pictures)
        emit({"references": str(references), "added": added}, f"Added {counted(added, 'picture')}.")
    failed = _teach_photos(box, chosen, files, test, yes) if files else False
    _summarise(box, chosen)
    return BAD_INPUT if failed else 0


def _teach_labelled(
    box: Box, folders: tuple[Path, ...], file: Path | None, key: str | None, test: bool, yes: bool
) -> int:
    from companion.app.teaching import labelled

    names = labelled.numbered_names(file) if file else []
    if file is None:
        names = list((deck := valley.called(box, key)).names)
    elif key == decks.TEN_DAYS.key:
        deck, names = decks.TEN_DAYS, [decks.TEN_DAYS.find(name) for name in names]
    elif key is None and (own := labelled.as_ten_days(names)):
        deck, names = decks.TEN_DAYS, own
    else:
        deck = decks.extended(box, key or file.resolve().stem, names)
    photos = [photo for folder in folders for photo in labelled.read(folder, names, test=test)]
    cards = f"{counted(sum(len(photo.cards) for photo in photos), 'card')} in {counted(len(photos), 'photo')}"
    if not yes:
        if wants_json() or not sys.stdin.isatty():
            raise BadInput("Nobody can be asked to confirm the labels. Add --yes to take them as they are.")
        click.confirm(f"Teach {deck.key} these {cards}, as they are labelled?", abort=True)
    label(box)
    for photo in labelled.teach(box, deck, photos):
        _tell(photo.path, [name for name, _ in photo.cards], 0, photo.test)
    _summarise(box, deck)
    return 0


def _teach_photos(box: Box, deck: Deck, files: list[Path], test: bool, yes: bool) -> bool:
    from companion.readers.hand.holder import HolderReader

    reader, failed = HolderReader(), False
    for file in files:
        try:
            _teach_photo(box, deck, reader, file, test, yes)
        except BadInput as error:
            item_failed(error)
            failed = True
    return failed


def _teach_photo(box: Box, deck: Deck, reader: ReadsHands, file: Path, test: bool, yes: bool) -> None:
    from companion.app.teaching import lessons
    from companion.vision.photos.limits import read_file

    lesson = lessons.begin(box, deck, reader, read_file(file), str(file), test=test)
    if not lesson.confirmed:
        if fault := lessons.fault_of(deck, lesson, str(file)):
            examples.delete_lesson(box, lesson)
            raise BadInput(" ".join([fault, *lesson.advice, "Take it again, or outline them on the page."]))
        if yes and not any(card.name and card.sure for card in lesson.cards):
            examples.delete_lesson(box, lesson)
            raise BadInput(f"No card in {file} could be named for sure. Run this without --yes to name them.")
        if not yes and not _reviewed(box, deck, lesson, file):
            return examples.delete_lesson(box, lesson)
        lesson = lessons.confirm(box, deck, lesson.id)
    named = [card.name for card in lesson.cards if card.name]
    return _tell(file, named, len(lesson.cards) - len(named), test)


def _tell(file: Path, named: list[str], left_out: int, test: bool) -> None:
    text = f"{one_line(str(file))}: {counted(len(named), 'card')} to {'test on' if test else 'learn from'}"
    data = {"photo": str(file), "cards": named, "left_out": left_out, "test": test}
    emit(data, text + (f", {left_out} left out." if left_out else "."))


def _reviewed(box: Box, deck: Deck, lesson: Lesson, file: Path) -> bool:
    """Take corrections until the owner confirms the photo or skips it."""
    from companion.app.teaching import lessons

    while True:
        cards = examples.lesson(box, deck.key, lesson.id).cards
        click.echo(f"\n{one_line(str(file))}, row by row:")
        for number, card in enumerate(cards, 1):
            click.echo(
                f"{number:>4}  {card.name or '(left out)'}{' (unsure)' * bool(card.name and not card.sure)}"
            )
        answer: str = click.prompt(ASK, default="", show_default=False).strip()
        if answer.casefold() in ("", "skip"):
            return not answer and any(card.name and card.sure for card in cards)
        place, _, said = answer.partition(" ")
        try:
            if not (place.isdecimal() and 1 <= int(place) <= len(cards) and said):
                raise BadInput(f"Give a card's number from 1 to {len(cards)}, then its name.")
            card = cards[int(place) - 1]
            if said == "turn":
                lessons.turn(box, deck, card.id, 2)
            elif said == "-":
                examples.rename(box, card, None)
            else:
                examples.correct(box, card, card.name if said == "yes" and card.name else deck.find(said))
        except BadInput as error:
            click.echo(one_line(str(error)))


def _summarise(box: Box, deck: Deck) -> None:
    from companion.app.teaching import lessons

    state = lessons.checklist(box, deck)
    taught, more = len(deck.names) - len(state.missing), len(state.missing) - LISTED
    lines = [
        f"{deck.key}: {taught} of {len(deck.names)} faces taught, and {counted(state.tests, 'test photo')}."
    ]
    if state.missing:
        lines.append(f"Missing: {', '.join(state.missing[:LISTED])}{f' and {more} more' * (more > 0)}.")
    if state.tests and state.untested:
        lines.append(f"No test photo shows: {', '.join(state.untested)}.")
    if taught > 1:
        lines.append(f"Next: companion {'train' if state.tests else 'teach FOLDER --test'}{deck.flags(box)}")
    data = {"deck": deck.key, "taught": taught, "missing": list(state.missing), "tests": state.tests}
    data |= {"untested": list(state.untested)}
    emit(data | {"sample": box.sample}, "\n".join(lines))
