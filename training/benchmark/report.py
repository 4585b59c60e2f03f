"""The benchmark's tables."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from companion.training.benchmark.hands import Outcome
from companion.training.benchmark.labels import Marks
from companion.training.benchmark.photos import Result

HEADINGS = ("", "cards right", "photos right", "sure", "sure, wrong", "ms")
BASELINE_HEADINGS = ("baseline: cards", "photos", "ms", "speed ratio")


def photo_table(results: Sequence[Result], group: Callable[[Result], str]) -> str:
    """A row for each group and for all, and the time of each stage."""
    compared = any(result.baseline_seconds for result in results)
    groups = {name: [r for r in results if group(r) == name] for name in dict.fromkeys(map(group, results))}
    by_title = [result for result in results if result.by_title]
    groups |= {"read by title": by_title} if by_title else {}
    rows = [[*HEADINGS, *BASELINE_HEADINGS * compared]]
    rows += [_row(name, members, compared) for name, members in {**groups, "total": list(results)}.items()]
    stages = {name: sum(r.stages.get(name, 0) for r in results) for name in results[0].stages}
    times = ", ".join(f"{name} {1000 * seconds / len(results):.0f}" for name, seconds in stages.items())
    return f"{aligned(rows)}\nMean ms a photo: {times}"


def hand_table(outcomes: Sequence[Outcome]) -> str:
    def row(name: str, members: Sequence[Outcome]) -> list[str]:
        wrong = Counter(each.verdict for each in members if each.wrong)
        return [
            name,
            _share(sum(each.all_right for each in members), len(members)),
            _share(sum(each.settled for each in members), len(members)),
            str(wrong["complete"]),
            str(wrong["broken"]),
            f"{1000 * median(each.seconds for each in members):.0f}",
        ]

    rows = [["", "all ten right", "right verdict, no question", "false wins", "wins called broken", "ms"]]
    for tag in ("design", "layout", "transports"):
        for value in sorted({each.case["tags"][tag] for each in outcomes}):
            rows.append(row(value, [each for each in outcomes if each.case["tags"][tag] == value]))
    return aligned([*rows, row("total", outcomes)])


def falls(results: Sequence[Result], floors: Path) -> list[str]:
    """How the total falls short of a JSON file's least counts, or has any card sure and wrong."""
    total = sum((result.marks for result in results), Marks())
    least: dict[str, int] = json.loads(floors.read_text(encoding="utf-8"))
    short = [
        f"{name} fell to {getattr(total, name)} from {floor}"
        for name, floor in least.items()
        if getattr(total, name) < floor
    ]
    return short + [f"{total.sure_wrong} sure and wrong"] * bool(total.sure_wrong)


def _row(name: str, results: Sequence[Result], compared: bool) -> list[str]:
    ours = sum((result.marks for result in results), Marks())
    cells = [
        name,
        _share(ours.cards_right, ours.cards),
        _share(ours.photos_right, ours.photos),
        _share(ours.sure_right, ours.named_right),
        str(ours.sure_wrong),
        f"{1000 * sum(result.seconds for result in results) / len(results):.0f}",
    ]
    timed = [result for result in results if result.baseline_seconds]
    if not timed:
        return cells + ["-"] * len(BASELINE_HEADINGS) * compared
    theirs, seconds = sum((r.baseline for r in timed), Marks()), sum(r.baseline_seconds for r in timed)
    return [
        *cells,
        _share(theirs.cards_right, theirs.cards),
        _share(theirs.photos_right, theirs.photos),
        f"{1000 * seconds / len(timed):.0f}",
        f"{sum(result.seconds for result in timed) / seconds:.3f}",
    ]


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} {part / whole:6.1%}" if whole else "-"


def aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )
