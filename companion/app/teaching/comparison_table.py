"""A comparison in words, for the terminal and the page alike."""

from companion.box.teaching.namers import Comparison, Grades

COLUMNS = ("Before", "With the model", "Model alone")


def rows(comparison: Comparison) -> list[tuple[str, ...]]:
    """A heading and a cell for each of COLUMNS."""
    headings = (
        "Cards right",
        "Right and sure",
        "Sure but wrong",
        "Extra cards",
        "Photos all right",
        "Seconds a photo",
    )
    readers = (comparison.before, comparison.after, comparison.alone)
    return list(zip(headings, *map(_cells, readers), strict=True))


def conclusion(comparison: Comparison) -> str:
    marks = comparison.after
    untaught = f", {comparison.untaught} of them untaught" if comparison.untaught else ""
    tested = f"{marks.photos} test photo{'s' * (marks.photos != 1)} ({marks.cards} cards{untaught})"
    if comparison.better:
        how = "no worse" if comparison.alone_before is None else "better"
        return f"On {tested} it did {how} than the reader before it."
    how = "no better" if comparison.no_worse else "worse"
    return f"On {tested} it did {how}, so it was not adopted. Teach more photos, or train for longer."


def _cells(marks: Grades) -> tuple[str, ...]:
    return (
        f"{marks.right} of {marks.cards}",
        str(marks.sure_right),
        str(marks.sure_wrong),
        str(marks.strays),
        f"{marks.photos_right} of {marks.photos}",
        f"{marks.seconds / max(1, marks.photos):.2f}",
    )
