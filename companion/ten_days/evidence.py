"""The kinds of evidence that propose an answer, and which of them may start ticked."""

from dataclasses import dataclass
from enum import StrEnum

from companion.ten_days.facts import Fact


class Evidence(StrEnum):
    ESTIMATE = "the estimated map"
    UNSURE_CARD = "an unsure card"
    DOUBTED_ORDER = "a doubted order"
    CARD_COLOUR = "a card's colour"
    # From the picture of the board:
    CLEAR_COLOUR = "a clear colour"
    CLEAR_BORDER = "a clear border"
    CLEAR_COAST = "a clear coast"
    CLEARLY_APART = "clearly no border"
    CLEARLY_INLAND = "clearly no coast"
    UNCLEAR = "an unclear part of the board"

    @property
    def ticked(self) -> bool:
        return self in TICKED


@dataclass(frozen=True)
class Suggestion:
    fact: Fact
    confidence: float = 0.5
    """Of two that cannot both be true, the less confident is dropped."""
    doubtful: bool = False
    evidence: Evidence = Evidence.ESTIMATE


# People accept what is ticked. So a kind is here only while the benchmarks find it right 99 times in 100,
# and the estimate never is.
TICKED = frozenset(
    {
        Evidence.CLEAR_COLOUR,
        Evidence.CLEAR_BORDER,
        Evidence.CLEAR_COAST,
        Evidence.CLEARLY_APART,
        Evidence.CLEARLY_INLAND,
    }
)
