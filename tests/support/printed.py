"""Lines of print and titles, made without a model."""

import numpy as np

from companion.vision.text.lexicon import Match, letters_of
from companion.vision.text.lines import TextLine
from companion.vision.text.prints import Print
from companion.vision.text.recogniser import ALPHABET
from companion.vision.text.titles import SeenTitle


def crisp(text):
    steps = [at for letter in text.lower() for at in (ALPHABET.index(letter), 0)]
    return Print.of(ALPHABET, np.eye(len(ALPHABET))[[0, *steps]])


def title(name, quad, read=1.0):
    match = Match(name, letters_of(name), cost=0, margin=12, haze=0, rivals=())
    return SeenTitle(match, (TextLine(quad),), None, read)
