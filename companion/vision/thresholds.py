"""What it takes to name a card and to be sure of it. docs/design/figures.md has the data.

Costs, margins, haze and evidence are those of `lexicon.Match`, in nats.
"""

LEAST_LIKENESS = 45  # rapidfuzz's ratio between what was read and a name, below which it is not scored
NATS_PER_LETTER = (
    2.6  # what a matching letter is worth: about the logarithm of the letters it could have been
)
NAMED_EVIDENCE = 1.5  # low, because a guess that is not sure costs a tap, as no guess would
PLAIN_EVIDENCE = 8.0  # as good as four clean letters: print no larger than such a title is not read
SURE_MARGIN = 4.0  # about 50 times as likely as any other name
SURE_HAZE_PER_LETTER = 0.3  # right readings of real photos reach 0.27, but for the barely legible
UPRIGHT_CONFIDENCE = 0.995  # sharp print scores 0.9999 the right way up, and 0.85 to 0.97 upside down


def sure_cost(letters: int, margin: float, *, closed: bool) -> float:
    """The most that a sure match may cost.

    Above 1, names one letter away from the true one begin to pass. In a `closed` deck every card is among
    the names, so a title that is far from all the others may fit less exactly.
    """
    return max(0.7, min(0.7 * (letters - 3), 0.3 * margin, 8.0)) if closed else 0.7


SMALL_PRINT = 0.72  # a line lower than this share of a card's tallest words is not its title
SMALLER_PRINT = 0.87  # and one lower than this may not be: descenders make small print look taller
GROUND_CHANGE = 0.16  # of its brightness: more than this beside a title is something lying on the card

# Of `References`: how alike the best picture is, and how far ahead of the best other card's.
NAMED_LIKENESS, NAMED_LEAD = 0.5, 0.08
SURE_LIKENESS, SURE_LEAD = 0.6, 0.16
