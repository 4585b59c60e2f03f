"""Replaying a folder of saved problems: `python -m companion.training.benchmark.problems FOLDER`.

Each is read as a new box would read it, and marked by its player's correction.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from companion.app.death_valley.readings import entry_of
from companion.app.sharing.problems import listed_face
from companion.death_valley import name_key
from companion.errors import BadInput
from companion.formats.problem_file import ListedCard, Problem, unpack
from companion.readers.hand.holder import HolderReader
from companion.readers.tableau import TableauReader
from companion.vision.geometry import overlap
from companion.vision.photos.decoding import decode

SAME_PLACE = 0.5  # overlap of two outlines of one card


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def problems(folder: Path) -> None:
    """Read the saved problems in FOLDER again.

    Exits with 1 if a card is sure and wrong, and with 2 if a file cannot be read.
    """
    reader, failed = HolderReader(), False
    total: Counter[str] = Counter()
    for path in sorted(folder.glob("*.zip")):
        try:
            problem, jpegs = unpack(path)
            marks = marked(replayed(reader, problem, jpegs), problem.correction)
        except BadInput as error:
            click.echo(ascii(str(error))[1:-1], err=True)
            failed = True
            continue
        then = marked(problem.reading, problem.correction)
        click.echo(f"{path.name!a}: {_told(marks)}; when saved, {_told(then)}")
        total.update(marks, problems=1, solved=int(marks["right"] == marks["cards"] and not marks["extra"]))
    click.echo(f"{total['solved']} of {total['problems']} problems solved: {_told(total)}")
    sys.exit(2 if failed else 1 if total["sure wrong"] else 0)


def replayed(reader: HolderReader, problem: Problem, jpegs: Sequence[bytes]) -> list[ListedCard]:
    photos = [decode(jpeg, name) for jpeg, name in zip(jpegs, problem.photos, strict=True)]
    if problem.game == "ten-days":
        return [
            ListedCard(each.name, each.sure, each.photo, each.corners) for each in reader.read(photos).cards
        ]
    names = [each.name for each in problem.correction if each.name]
    return [
        listed_face(replace(entry_of(face, {}), corners=face.corners), number, {})
        for number, photo in enumerate(photos)
        for rows in TableauReader(reader.cards).read(photo, names).players
        for face in rows.journey + rows.scrapbook
    ]


def marked(read: Sequence[ListedCard], truth: Sequence[ListedCard]) -> Counter[str]:
    """By place. A card that was typed in has none, so any spare card of its name will do."""
    marks: Counter[str] = Counter()
    spare = list(read)
    for card in sorted(truth, key=lambda each: not each.corners):
        found = next(
            (each for each in spare if (_one_place if card.corners else _one_name)(each, card)), None
        )
        if found:
            spare.remove(found)
        if card.name and card.sure:
            wrong = _wrong_parts(found, card) if found else ["name"]
            sure = found and any(found.sure if part == "name" else part in found.sure_of for part in wrong)
            marks.update({"cards": 1, "right": int(not wrong), "sure wrong": int(bool(sure))})
    # A Death Valley card that was taken out may be the Desert's, and rightly read.
    marks.update({"extra": len(spare), "sure wrong": sum(each.sure and not each.values for each in spare)})
    return marks


def _wrong_parts(read: ListedCard, truth: ListedCard) -> list[str]:
    """An ability goes by its meaning, and not by its text."""
    wrong = [part for part in truth.values.keys() - {"text"} if read.values.get(part) != truth.values[part]]
    return wrong + ["name"] * (not _one_name(read, truth))


def _one_name(one: ListedCard, other: ListedCard) -> bool:
    return name_key(one.name or "") == name_key(other.name or "")


def _one_place(one: ListedCard, other: ListedCard) -> bool:
    comparable = one.photo == other.photo and len(one.corners) == len(other.corners) == 4
    return (
        comparable
        and overlap(*(1000 * np.array(each.corners, np.float32) for each in (one, other))) > SAME_PLACE
    )


def _told(marks: Counter[str]) -> str:
    right = f"{marks['right']} of {marks['cards']} cards right"
    return f"{right}, {marks['sure wrong']} sure and wrong, {marks['extra']} extra"
