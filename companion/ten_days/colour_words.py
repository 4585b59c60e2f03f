"""The owner's words for colours: which are one word spelt two ways, and which might be."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from companion.names import look

# Two names made only of these are meant as they stand, however close: dark green and dark grey.
_KNOWN = re.compile(
    "(light|dark|pale|deep|bright|red|orange|yellow|green|blue|purple|pink|brown|black|white|grey|teal|tan|"
    "gold|lime|mint|pine|navy|aqua|cyan|violet|lilac|mauve|magenta|maroon|plum|rose|rust|sand|sage|olive|"
    "beige|cream|coral|peach|amber|umber|indigo|turquoise)+"
)
# Letters in the shorter word, from which two slips are taken for a misspelling. Below it there is one, since
# many short words are two letters apart.
_LONG = 5


def spelling(word: str) -> str:
    """The same for `gray` and `grey`, `rose` and `rosé`, `light blue` and `light-blue`."""
    letters = (each for each in look(word) if each.isalnum() or (each > "\u036f" and _is_mark(each)))
    return "".join(letters).replace("gray", "grey")


@lru_cache(maxsize=1024)
def may_be_one(word: str, other: str) -> bool:
    """Whether two different words might mean one colour: misspelt, cut short, or spelt another way."""
    short, long = sorted((spelling(word), spelling(other)), key=len)
    if short == long:
        return word != other
    if _KNOWN.fullmatch(short) and _KNOWN.fullmatch(long):
        return False
    if re.findall(r"\d+", short) != re.findall(r"\d+", long) and re.search(r"\d$", short):
        return False  # colour 1 and colour 2
    if len(short) < 2 or len(long) < 3:
        return False  # initials
    from rapidfuzz.distance import OSA  # only an unusual word pays for the import

    letters = iter(long)
    cut_short = not _KNOWN.fullmatch(short) and short[0] == long[0] and all(each in letters for each in short)
    ending = re.fullmatch(f"{re.escape(short)}.?(ish|s|y)", long)
    return cut_short or bool(ending) or OSA.distance(short, long) <= 1 + (len(short) >= _LONG)


def doubtful(words: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs that may be one colour."""
    return [pair for pair in combinations(sorted(set(words)), 2) if may_be_one(*pair)]


def _is_mark(letter: str) -> bool:
    """Beyond the Latin accents, a mark is a vowel or a tone, and makes another word."""
    return unicodedata.category(letter).startswith("M")
