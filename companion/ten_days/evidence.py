"""The kinds of evidence that propose an answer, and which of them may start ticked."""

from enum import StrEnum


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


# People accept what is ticked. So a kind is here only while `scripts/benchmark yardstick` finds it right
# 99 times in 100, and the estimate never is. CLEARLY_APART reaches that only through pairs that nobody would
# play: it also denies more than one true border in 100, and a true win consists of those.
TICKED = frozenset({Evidence.CLEAR_COLOUR})
