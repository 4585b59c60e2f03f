"""A colour's name, as it is typed in a form or in a cell of the map."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from companion.errors import BadInput
from companion.names import cleaned
from companion.ten_days.cards import COLOURS
from companion.ten_days.colour_words import doubtful, spelling
from companion.ten_days.wording import quoted

NONE = "none"
LONGEST = 40  # a word or two; anything longer is a cell in the wrong column


def colour_name(of: str, typed: str) -> str:
    """The word as it is stored. `of` is what has the colour, for the message."""
    lower = unicodedata.normalize("NFKC", cleaned(typed)).lower()
    name = cleaned(unicodedata.normalize("NFKC", lower)).replace("’", "'").rstrip(". ")
    wordy = name.isprintable() and any(letter.isalnum() for letter in name)
    if not wordy or name == NONE or re.search("[;,]", name) or "\n" in typed or len(name) > LONGEST:
        raise BadInput(f"{quoted(typed)} is not a colour. Give {of} one colour, in a word or two.")
    return name


def require_five(words: Sequence[str], had: Collection[str]) -> None:
    """BadInput unless they are five colours. Two of the words that the box `had` may stay in doubt."""
    if len(set(words)) != COLOURS:
        raise BadInput("Give the five colours five different names.")
    for one, other in doubtful(words):
        if one not in had or other not in had:
            raise BadInput(
                f"{quoted(one)} and {quoted(other)} could be taken for one colour. "
                "Give the five colours five different names."
            )


def as_spelt(word: str, known: Collection[str]) -> str:
    """The known word that this is another spelling of, or else itself."""
    same = (each for each in known if spelling(each) == spelling(word))
    return word if word in known else next(same, word)


def doubts(words: Collection[str]) -> list[str]:
    """A sentence for each two words that may be one colour."""
    return [
        f"{quoted(one)} and {quoted(other)} may be one colour misspelt, so they decide no flight between "
        "their parks. Import the map with one spelling, or answer when asked."
        for one, other in doubtful(words)
    ]
