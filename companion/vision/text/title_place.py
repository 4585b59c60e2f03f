"""Where on its card a title stands."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from companion.vision.arrays import Quad
from companion.vision.geometry import sides
from companion.vision.text.lines import facing, fractions
from companion.vision.text.title_search import SeenTitle

_known: "WeakKeyDictionary[SeenTitle, dict[bytes, TitlePlace]]" = WeakKeyDictionary()


@dataclass(frozen=True)
class TitlePlace:
    """Where a title stands, in fractions of its card turned so that the title is upright."""

    left: float
    top: float
    right: float
    bottom: float
    height: float
    """Of one line."""
    pitch: float
    """The width of a letter, in line heights."""
    lines: int = 1
    name: str = ""

    @classmethod
    def of(cls, title: SeenTitle, card: Quad) -> "TitlePlace":
        """Remembered with the title, since each new reading has every title weighed again."""
        key = card.tobytes() + title.lines[0].quad.tobytes()
        known = _known.setdefault(title, {})
        if key not in known:
            known[key] = cls._measured(title, card)
        return known[key]

    @classmethod
    def _measured(cls, title: SeenTitle, card: Quad) -> "TitlePlace":
        upright = facing(card, title.direction)
        corners = fractions(upright, title.corners)
        pitch = sum(line.length / line.height for line in title.lines) / (len(title.match.spelling) + 1)
        left, top, right, bottom = (float(edge) for edge in (*corners.min(0), *corners.max(0)))
        height = title.height / sides(upright)[1]
        return cls(left, top, right, bottom, height, pitch, len(title.lines), title.match.name or "")

    def level_with(self, other: "TitlePlace") -> bool:
        reach = 0.5 * min(self.height, other.height)
        return self.top < other.bottom + reach and other.top < self.bottom + reach

    def lines_up_with(self, other: "TitlePlace") -> bool:
        """Whether the two share a left end, a middle or a right end."""
        left, right = self.left - other.left, self.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2) < 0.045
