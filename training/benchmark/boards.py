"""`scripts/benchmark boards`"""

import time
from collections.abc import Collection, Mapping
from itertools import permutations
from pathlib import Path
from statistics import median

import click
from companion.training.benchmark.evidence import Proposals
from companion.training.boards import Case, board_photo
from companion.training.boards.land import TOLD_BORDERS, TOLD_COASTS
from companion.training.options import FOLDER

from companion.errors import BadInput
from companion.readers.board import SURELY, SURELY_NOT, read_board, survey
from companion.ten_days import geography
from companion.ten_days.cards import COLOURS, PARKS
from companion.vision.photos.decoding import decode
from companion.vision.text.ocr import Ocr

TARGET = 0.95
COLUMNS = {
    "names": "names read",
    "pins": "pins in the right territory",
    "colours": "wrong colours, from the picture",
    "borders": "wrong borders, from the picture",
    "unmarked": "  of which not marked as doubtful",
    "marked": "  borders marked as doubtful",
    "estimate": "wrong borders, from the estimate",
    "coasts": "wrong coasts, from the picture",
    "est.": "wrong coasts, from the estimate",
    "read s": "CPU seconds to read and survey the photo",
    "survey s": "CPU seconds to survey it again, if pins moved",
}


@click.command()
@click.option("--count", type=click.IntRange(1), default=20, show_default=True)
@click.option("--first", default=0, show_default=True, help="The first board's seed.")
@click.option("--held-out/--tuned", default=True, help="Styles that the reader was not tuned on, or was.")
@click.option("--fonts", type=FOLDER, help="Set the names in the typefaces under this folder.")
@click.option("--tables", type=FOLDER, help="Lay the boards on these photos of tables.")
def boards(count: int, first: int, held_out: bool, fonts: Path | None, tables: Path | None) -> None:
    """Pins, colours, borders and coasts from photos of synthetic boards. Fails below 95% of pins."""
    ocr, rows = Ocr(), []
    click.echo("SYNTHETIC boards. The map is surveyed after the wrong pins have been dragged into place.")
    click.echo("seed" + "".join(f"{column:>9}" for column in COLUMNS))
    for seed in range(first, first + count):
        case = board_photo(seed, held_out, fonts, tables)
        try:
            rows.append(row := measure(case, ocr))
            click.echo(f"{seed:4}" + "".join(f"{row[each]:9.3g}" for each in COLUMNS) + f"  {case.style}")
        except BadInput as error:
            click.echo(f"{seed:4} {error}")
    click.echo(f"\n{len(rows)} of {count} boards were found. For each of those:{'mean':>12}{'median':>8}")
    for column, meaning in COLUMNS.items() if rows else ():
        values = [row[column] for row in rows]
        click.echo(f"{meaning:50}{sum(values) / len(values):8.1f}{median(values):8.1f}")
    right, every = sum(row["pins"] for row in rows), count * len(PARKS)
    click.echo(f"Pins in the right territory with no help: {right:.0f} of {every} ({right / every:.1%})")
    if right < TARGET * every:
        raise SystemExit(1)


def measure(case: Case, ocr: Ocr, proposals: Proposals | None = None) -> dict[str, float]:
    truth, began = case.truth, time.process_time()
    seen = read_board(decode(case.jpeg), ocr)
    read = time.process_time()
    right = {park: pin.at for park, pin in seen.pins.items() if case.park_at(seen, pin.at) == park}
    moved = {park: right.get(park) or case.spot_of(seen, park) for park in PARKS}
    found = seen.survey if seen.survey and len(right) == len(PARKS) else survey(seen.picture, moved)
    surveyed = time.process_time()
    if proposals:
        proposals.add_board(seen, truth)
    borders = _proposed(found.borders) ^ truth.borders
    doubtful = {pair for pair, chance in found.borders.items() if SURELY_NOT < chance < SURELY}
    return {
        "names": sum(pin.found for pin in seen.pins.values()),
        "pins": len(right),
        "colours": wrong_colours(
            {park: each.colour for park, each in found.territories.items()}, truth.colours
        ),
        "borders": len(borders),
        "unmarked": len(borders - doubtful),
        "marked": len(doubtful),
        "estimate": _differing(
            [(a, b) for a in PARKS for b in geography.neighbours(a) if a < b], truth.borders
        ),
        "coasts": len(_proposed(found.coasts) ^ truth.coasts),
        "est.": _differing(
            [(park, ocean) for park in PARKS for ocean in geography.oceans(park)], truth.coasts
        ),
        "read s": read - began,
        "survey s": surveyed - read,
    }


def wrong_colours(groups: Mapping[str, int], colours: Mapping[str, int]) -> int:
    """With the groups named in the way that suits them best."""
    return min(
        sum(naming[groups[park]] != colours[park] for park in PARKS)
        for naming in permutations(range(COLOURS))
    )


def _proposed(chances: Mapping[tuple[str, str], float]) -> set[tuple[str, str]]:
    return {fact for fact, chance in chances.items() if chance > 0.5}


def _differing(estimated: Collection[tuple[str, str]], true: frozenset[tuple[str, str]]) -> int:
    """Leaving out what the rulebook settles, which the survey is not asked either."""
    return len((set(estimated) ^ true) - TOLD_BORDERS - set(TOLD_COASTS))
