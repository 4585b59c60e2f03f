"""A figure of the yardstick, and its comparison with the release's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from companion.training.benchmark.report import aligned


class Better(Enum):
    MORE = auto()
    FEWER = auto()
    NONE = auto()  # any at all is a fault, though the release had some
    NEITHER = auto()


@dataclass(frozen=True)
class Figure:
    name: str
    value: int
    better: Better = Better.NEITHER

    def worse_than(self, recorded: int) -> bool:
        if self.better is Better.MORE:
            return self.value < recorded
        if self.better is Better.FEWER:
            return self.value > recorded
        return self.better is Better.NONE and self.value > 0


def compared(part: str, figures: Sequence[Figure], recorded: Mapping[str, int]) -> tuple[str, list[str]]:
    """A table of both columns, and the names of the figures that are worse."""
    now = {figure.name: figure for figure in figures}
    worse = [name for name in recorded if name in now and now[name].worse_than(recorded[name])]
    rows = [
        [
            name,
            str(recorded.get(name, "-")),
            str(now[name].value if name in now else "-"),
            "WORSE" * (name in worse),
        ]
        for name in dict.fromkeys((*now, *recorded))
    ]
    return aligned([[part, "release", "now", ""], *rows]), worse
