"""`companion score`."""

from dataclasses import replace
from pathlib import Path

import click

from companion.app.death_valley import readings
from companion.app.death_valley.report import result_json
from companion.app.death_valley.scoring import judge
from companion.app.death_valley.typed import typed_side
from companion.box import Box, open_box
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet
from companion.cli.options import emit, wants_sample
from companion.cli.score_text import describe
from companion.death_valley import DECK_SIZE, Solo

NOT_FINAL = 3
BUSTS = click.IntRange(0, DECK_SIZE - 1)


@click.command()
@click.argument("photo", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--journey", metavar="CARDS", help='From left to right: "Snakes, Devil\'s Golf Course".')
@click.option("--scrapbook", metavar="CARDS", help='"Devil\'s Hole+4" has four cards hidden under it.')
@click.option("--opponent-journey", metavar="CARDS", help="The opponent's Journey, or the explorer's.")
@click.option("--opponent-scrapbook", metavar="CARDS", help="The opponent's Scrapbook.")
@click.option("--busts", type=BUSTS, help="How often you busted.")
@click.option("--opponent-busts", type=BUSTS, help="How often the opponent, or the explorer, busted.")
@click.option("--solo", is_flag=True, help="The opponent is the solo explorer.")
@click.option("--discards-score", is_flag=True, help="Harder solo: the explorer gets 1 for each discard.")
@click.option("--must-outlast", is_flag=True, help="Harder solo: the explorer wins unless it busted more.")
def score(
    photo: Path | None,
    journey: str | None,
    scrapbook: str | None,
    opponent_journey: str | None,
    opponent_scrapbook: str | None,
    busts: int | None,
    opponent_busts: int | None,
    solo: bool,
    discards_score: bool,
    must_outlast: bool,
) -> int:
    """Score Death Valley, from a photo of one player's rows or both players', or typed.

    Exit status: 0 when the total is final, 3 when it is not, 2 bad input.
    """
    opposed = (opponent_journey, opponent_scrapbook) != (None, None)
    if (photo is not None) == (opposed or (journey, scrapbook) != (None, None)):
        raise click.UsageError("Give a photo, or type the rows with --journey and --scrapbook, but not both.")
    rules = Solo(discards_score, must_outlast) if solo or discards_score or must_outlast else None
    if rules and opponent_scrapbook:
        raise click.UsageError("The solo explorer has no Scrapbook. Give its cards with --opponent-journey.")
    box = open_box(wants_sample())
    deck = valley_cards.deck(box)
    if photo is None:
        sides = (
            typed_side(journey, scrapbook, busts, deck),
            typed_side(opponent_journey, opponent_scrapbook, opponent_busts, deck),
        )
        sheet = Sheet(sides if opposed or rules else sides[:1], solo=rules)
    else:
        sheet = _read(photo, box)
        sheet = readings.as_solo(sheet, rules) if rules and any(sheet.entries()) else sheet
        counted = zip(sheet.sides, (busts, opponent_busts), strict=False)
        sheet = replace(sheet, sides=tuple(replace(side, busts=count) for side, count in counted))
    result = judge(sheet, deck)
    emit(result_json(result, sheet.advice, box.sample), describe(result, sheet, box.sample))
    return 0 if result.scores[0].final else NOT_FINAL


def _read(path: Path, box: Box) -> Sheet:
    # Imported here, so that typed rows load no model.
    from companion.vision.photos.decoding import open_photo

    photo = open_photo(path)  # before the models take their time to load
    from companion.readers.tableau import TableauReader

    return readings.sheet_of(readings.read_with(box, TableauReader(), photo))[0]
