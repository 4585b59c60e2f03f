"""What it takes to name a card and to be sure of it. docs/reader.md says how these were chosen."""

LEAST_LIKENESS = 45  # rapidfuzz's ratio between what was read and a name, below which it is not scored
NATS_PER_LETTER = (
    2.6  # what a matching letter is worth: about the logarithm of the letters it could have been
)
NAMED_EVIDENCE = 1.5
UPRIGHT_CONFIDENCE = 0.995  # sharp print scores 0.9999 the right way up, and 0.85 to 0.97 upside down
SURE_MARGIN = 4.0
SURE_HAZE_PER_LETTER = 0.45


def sure_cost(letters: int) -> float:
    """A long name has fewer near neighbours, so it may fit less exactly."""
    return min(6.0, max(1.0, 0.6 * (letters - 3)))


SMALL_PRINT = 0.72  # a line lower than this share of a card's tallest words is not its title

NAMED_LIKENESS, NAMED_LEAD = 0.42, 0.08
SURE_LIKENESS, SURE_LEAD = 0.6, 0.16
GROUND_CHANGE = 0.16  # of its brightness: more than this beside a title is something lying on the card
