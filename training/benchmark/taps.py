"""`scripts/benchmark taps`: the taps from a new box to a wholly right map, on synthetic boards."""

import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean, median

import click
from companion.training.benchmark.owner import FROM_A_LIST, Owner, TrueMap
from companion.training.benchmark.report import aligned
from companion.training.boards import Case, board_photo

from companion.app.board import photo, view
from companion.box import Box
from companion.errors import BadInput
from companion.readers.board import read_board
from companion.vision.photos.decoding import decode
from companion.vision.text.ocr import Ocr

TARGET = 10  # for the median, with a photo
TO_THE_BOARD = 2  # "Settings", then "Your board"
WAYS = ("with a photo", "with no photo")
PHOTOGRAPH = 3  # the button, the shutter, and the camera's "use photo"
MOVE_A_PIN = FROM_A_LIST + 1  # choose it, then drag it


@click.command()
@click.option("--boards", default=20, type=click.IntRange(1), help="How many boards.")
@click.option("--seed", default=1000, help="The first board's seed.")
@click.option(
    "--held-out/--tuned", default=True, help="Styles that the reader was not tuned on, or the others."
)
@click.option("--no-photo", is_flag=True, help="Also count the taps of the region editor alone.")
def taps(boards: int, seed: int, held_out: bool, no_photo: bool) -> None:
    """The taps that set up a SYNTHETIC board.

    Exit status 1 if any map ends up wrong, or the median with a photo is over 10.
    """
    ocr, wrong = Ocr(), 0
    counts: dict[str, list[Counter[str]]] = {way: [] for way in WAYS[: 1 + no_photo]}
    for number in range(seed, seed + boards):
        case = board_photo(number, held_out)
        truth = TrueMap(case.truth.colours, case.truth.borders, case.truth.coasts)
        for way, counted in counts.items():
            with tempfile.TemporaryDirectory() as folder:
                owner = Owner(Box(Path(folder) / "box.sqlite"), truth, Counter(starting=TO_THE_BOARD))
                if way == WAYS[0] and _photograph(owner, case, ocr):
                    owner.settle_doubts()
                else:
                    owner.settle()
                faults = truth.faults(owner.box.board())
            counted.append(owner.taps)
            wrong += bool(faults)
            outcome = f"WRONG: {', '.join(faults[:5])}" if faults else "right"
            click.echo(f"Board {number}, {way}: {owner.taps.total()} taps, {outcome}", err=True)
    click.echo(f"{boards} SYNTHETIC boards in {'held-out' if held_out else 'tuned'} styles")
    click.echo(_table(counts))
    click.echo(f"Maps that differ from the truth: {wrong} of {len(counts) * boards}")
    if wrong or median(each.total() for each in counts[WAYS[0]]) > TARGET:
        raise click.exceptions.Exit(1)


def _photograph(owner: Owner, case: Case, ocr: Ocr) -> bool:
    """A photo that is refused costs its taps, and the owner goes on without one."""
    owner.taps["starting"] += PHOTOGRAPH
    try:
        seen = read_board(decode(case.jpeg), ocr)
    except BadInput:
        return False
    photo.store(owner.box, seen)
    picture = photo.required(owner.box)
    for park, pin in seen.pins.items():
        if case.park_at(seen, pin.at) != park:
            x, y = case.spot_of(seen, park)
            place = (min(max(part, 0), 1) for part in (x / picture.width, y / picture.height))
            photo.move_pin(owner.box, picture.digest, park, *place)
            owner.taps["pins"] += MOVE_A_PIN
    owner.taps["pins"] += bool(photo.to_check(owner.box, picture))
    photo.confirm_pins(owner.box, picture.digest)
    return view.first_step(owner.box) == "doubts"


def _table(counts: dict[str, list[Counter[str]]]) -> str:
    kinds = dict.fromkeys(kind for counted in counts.values() for each in counted for kind in each)
    totals = [[each.total() for each in counted] for counted in counts.values()]
    rows = [["", *counts]]
    rows += [
        [f"{kind}, mean", *(f"{mean(each[kind] for each in counted):.1f}" for counted in counts.values())]
        for kind in kinds
    ]
    rows.append(["all taps, median", *(f"{median(each):g}" for each in totals)])
    rows.append(["fewest and most", *(f"{min(each)}-{max(each)}" for each in totals)])
    return aligned(rows)
