"""How well synthetic tableaux are read and scored, as `companion score` does it in an empty box."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from timeit import timeit

from companion.dataset.valley import ValleyCard
from companion.training.tableaux.deal import OWN_FONTS, Labelled, deal

from companion.app.death_valley import readings
from companion.app.death_valley.scoring import judge
from companion.death_valley import parse_ability
from companion.death_valley.cards import shipped_cards
from companion.readers.tableau import TableauReader
from companion.readers.tableau.seen import SeenFace, SeenTableau
from companion.vision.photos.decoding import decode, open_photo

PARTS = ("name", "hazard", "stars", "ability")


def measure(seed: int, count: int, fonts: Sequence[Path] = OWN_FONTS) -> Iterator[Counter[str]]:
    """A tally for each tableau."""
    reader, names = TableauReader(), readings.names(shipped_cards())
    for number in range(count):
        truth = deal(seed, number, fonts)
        yield tally(truth, reader.read(decode(truth.jpeg), names))


def timed(seed: int, count: int, fonts: Sequence[Path] = OWN_FONTS) -> tuple[float, float]:
    """Mean seconds a tableau, from the file: the reader's, and the baseline's."""
    from companion.training.benchmark.baseline import Baseline  # loads RapidOCR's whole package

    reader, baseline, names = TableauReader(), Baseline(), readings.names(shipped_cards())
    own, theirs = [], []
    with TemporaryDirectory() as folder:
        path = Path(folder, "photo.jpg")
        for number in (0, *range(count)):  # the first run pays for set-up
            path.write_bytes(deal(seed, number, fonts).jpeg)
            own.append(timeit(lambda: reader.read(open_photo(path), names), number=1))
            theirs.append(timeit(lambda: baseline.read(path, names), number=1))
    return mean(own[1:]), mean(theirs[1:])


def tally(truth: Labelled, seen: SeenTableau) -> Counter[str]:
    """With two players, a tableau counts as right only if both are."""
    scores = judge(readings.sheet_of(seen)[0], shipped_cards()).scores
    counts = Counter({"tableaux": 1, "total right": int(tuple(s.total for s in scores) == truth.totals)})
    counts["wrong total called final"] = sum(
        score.final and score.total != total for score, total in zip(scores, truth.totals, strict=False)
    )
    shapes = [(len(rows.journey), len(rows.scrapbook)) for rows in seen.players]
    if shapes != [tuple(map(len, grid)) for grid in truth.players]:
        counts["rows wrong"] = 1
        counts["rows wrong but sure"] = bool(shapes) and all(rows.layout_sure for rows in seen.players)
        return +counts
    counts["rows right but unsure"] = not all(rows.layout_sure for rows in seen.players)
    for rows, grid in zip(seen.players, truth.players, strict=True):
        for face, card in zip(rows.journey + rows.scrapbook, [*grid[0], *grid[1]], strict=True):
            # With the rows in question, a wrong card in them has been asked about.
            counts.update(_card_tally(face, card, rows.layout_sure or face.name == card.name))
    counts["every name, hazard and star count right"] = not any(counts[f"{part} wrong"] for part in PARTS[:3])
    return +counts


def _card_tally(face: SeenFace, card: ValleyCard, placed: bool) -> Iterator[str]:
    yield "cards"
    meaning = parse_ability(face.ability_text or "")
    right = {
        "name": face.name == card.name,
        "hazard": face.hazard == card.hazard,
        "stars": (face.stars, face.skulls) == (card.stars, card.skulls),
        "ability": meaning == parse_ability(card.ability),
    }
    for part in PARTS:
        # A sentence that means nothing is asked about, however sure its letters are.
        sure = placed and getattr(face, f"{part}_sure") and (part != "ability" or meaning is not None)
        if not right[part]:
            yield from [f"{part} wrong"] + [f"{part} wrong but sure"] * sure
        elif not sure:
            yield f"{part} right but unsure"
