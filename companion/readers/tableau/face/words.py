"""Spelling abilities' words by the game's vocabulary, where the recogniser's own likelihoods allow it."""

import re
from dataclasses import replace
from itertools import groupby

from companion.readers.tableau.face.lettering import Letter, Look
from companion.vision.text.lexicon import Lexicon

_WORDS = """
    ability abilities above action add additional adjacent after all also an and animal another any are as
    at be before below beneath beside between both bottom bust busted busting busts but by can cannot card
    cards column contains count counts deck desert different directly discard discarded do does double draw
    each either end equal every exactly face fewer fewest five flood for four from gain game has have hazard
    hazards heat hidden hide if ignore in including instead into is it its journey least left leftmost less
    look lose match may minus more most move must next no none not nothing of on once one only opponent
    opponents or other others pair per pile place player plus point points rest resting reveal right
    rightmost row rows same score scores scrapbook set shuffle six skull skulls star stars swap take terrain
    than that the their them then there this three to top total toward towards travel traveling travels turn
    two type types under underneath unique unless up visible when whenever with without worth would you your
    zero
"""
_KNOWN = frozenset(_WORDS.split())
_VOCABULARY = Lexicon(sorted(_KNOWN))
_COMMON = Lexicon(
    ["for", "each", "every", "per", "in", "your", "card", "point", "points", "and", "this", "if", "is"]
)
# In nats. A misread letter costs about 1 to 6, and a crisp word that the vocabulary lacks 12 or more.
_MOST_COST, _SURE_COST, _SURE_MARGIN = 11.0, 6.0, 3.5
_MOST_ICONS = 4  # more than this is words too blurred to be told from icons
_CRISP = 0.97


def respelled(letters: list[Letter], look: Look) -> list[Letter]:
    """Each hazy or misspelt word made the likeliest known one, and as sure as that is of its rivals."""
    spelled: list[Letter] = []
    for is_word, group in groupby(letters, key=lambda letter: letter.text.isalpha()):
        word = list(group)
        spelled += _word(word, look) if is_word and len(word) > 1 else word
    return spelled


def mended(text: str) -> str:
    """A sentence with the slips of tight print undone: words run together, and the I of IF lost."""
    text = re.sub(r"(?<=[a-zA-Z])(?=\d)|(?<=\d)(?=[a-zA-Z])", " ", text)
    text = re.sub(r"(?<=\d) F\b", " IF", text)
    return re.sub(r"[a-zA-Z]{4,}", lambda word: _parted(word[0]), text)


def _parted(word: str) -> str:
    cuts = [at for at in range(2, len(word) - 1) if {word[:at].lower(), word[at:].lower()} <= _KNOWN]
    return f"{word[: cuts[0]]} {word[cuts[0] :]}" if cuts and word.lower() not in _KNOWN else word


def is_sentence(name: str) -> bool:
    """Whether what was taken for a name is a line of the ability."""
    return sum(word in _KNOWN - {"of", "the", "desert"} for word in name.lower().split()) >= 3


def is_wordy(text: str) -> bool:
    """Whether a reading is enough like an ability to be worth showing."""
    words = re.findall(r"[a-z]+", re.sub(r"\[\w+\]", " ", text.lower()))
    return sum(word in _KNOWN for word in words) > len(words) / 2 and text.count("[") <= _MOST_ICONS


def _word(word: list[Letter], look: Look) -> list[Letter]:
    text = "".join(letter.text for letter in word)
    if text.lower() in _KNOWN and min(letter.chance for letter in word) >= _CRISP:
        return word
    seen = [look.between(word[0].x, word[-1].x, text)]
    match, common = _VOCABULARY.match(seen), _COMMON.match(seen)
    if len(text) == 2 and match is None:  # too short to be shortlisted by its spelling
        alike = [known for known in sorted(_KNOWN) if len(known) == 2 and set(known) & set(text.lower())]
        matches = filter(None, (_VOCABULARY.match([replace(seen[0], text=known)]) for known in alike))
        match = min((replace(each, margin=0) for each in matches), key=lambda each: each.cost, default=None)
    if match and common and common.name != match.name and common.cost < match.cost + _SURE_MARGIN:
        match = replace(common, margin=0)
    if match is None or match.name is None or match.cost > _MOST_COST:
        return word
    sure = match.cost <= _SURE_COST and match.margin >= _SURE_MARGIN
    name = match.name.upper() if text.isupper() else match.name.capitalize() if text.istitle() else match.name
    # The letters keep their places, which show that their ink was read.
    return [
        replace(letter, text=name * (not at), chance=1 if sure else 0.5) for at, letter in enumerate(word)
    ]
