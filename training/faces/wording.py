"""Words to print. Phrases follow each other at random, so that no model can guess a sign, number or icon."""

import string
from random import Random

from companion.training.scenes.lettering import Words

from companion.readers.tableau.face.lines import ICONS
from companion.readers.tableau.face.vocabulary import VOCABULARY

_PHRASES = (
    *("for each", "for every", "per", "in your", "Journey", "Scrapbook", "card", "cards", "this card"),
    *("adjacent", "if this is", "you may", "point", "points", "two", "to the", "of the", "and", "or"),
    *("if you have", "the card", "hidden under", "After you", "opponent's", "face-up"),
)
_VOCABULARY = sorted(VOCABULARY)
_WORDS = 14  # more than any line holds


def ability(rng: Random, dictionary: Words) -> list[str]:
    words = [_number(rng)] * (rng.random() < 0.65)
    while len(words) < _WORDS:
        kind = rng.random()
        if kind < 0.24:
            words.append(f"[{rng.choices(ICONS, [5, 4, 4, 4, 6, 2, 1])[0]}]")
        elif kind < 0.3:
            words.append(_number(rng))
        elif kind < 0.66:
            words += rng.choice(_PHRASES).split()
        elif kind < 0.985:
            word = rng.choice(_VOCABULARY) if kind < 0.9 else dictionary.word(rng, rng.randint(2, 9))
            words.append(word.capitalize() if rng.random() < 0.15 else word)
        else:
            words.append(rng.choice("/&=×"))
        if rng.random() < 0.14:
            words[-1] = rng.choices(["{}.", "{},", "{}:", "({}", "{})"], [12, 5, 1, 1, 1])[0].format(
                words[-1]
            )
    return words


def name(rng: Random, dictionary: Words) -> list[str]:
    words = []
    for _ in range(_WORDS):
        word, kind = dictionary.word(rng, rng.randint(3, 9)), rng.random()
        if kind < 0.2:  # rare letters need as much practice as common ones
            at = rng.randrange(len(word))
            word = word[:at] + rng.choice(string.ascii_lowercase + "jqgz") + word[at + 1 :]
        elif kind < 0.3:
            word += rng.choice(["'s", "’s"])
        elif kind < 0.35:
            word += f"-{dictionary.word(rng, rng.randint(3, 5))}"
        elif kind < 0.38:
            word = str(rng.randrange(1000))
        elif kind < 0.5:  # a J looks much the same after a space and within a word
            at = rng.choice([0, rng.randrange(len(word))])
            word = word[:at] + "j" + word[at + 1 :]
        words.append(word.capitalize())
    return words


def _number(rng: Random) -> str:
    sign = rng.choices(["+", "-", "–", ""], [9, 8, 1.5, 1.5])[0]
    return sign + str(
        rng.choice([1, 1, 1, 2, 2, 3, 4, rng.randrange(10), rng.randrange(10), rng.randrange(21)])
    )
