"""The names that people type: players, colours and cards."""

import re
import unicodedata

_JOINERS = "\u200c\u200d"  # they hold an emoji together, and shape Persian and Indic letters
# Unicode calls these letters, symbols or marks, but they print as nothing.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffe\uffff]")
_UNSEEN = re.compile(f"[{_JOINERS}\ufe00-\ufe0f\U000e0100-\U000e01ef]")  # and variation selectors
# Cyrillic and Greek letters whose capital or small form is drawn like a Latin one; apostrophes and dashes.
_TWINS = str.maketrans(
    "авекмнорстухіјѕ" + "αβεζηικμνορτυχ" + "‘’ʻʼ`‐–—",
    "abekmhopctyxijs" + "abezhikmnoptyx" + "'''''---",
)


def cleaned(typed: str) -> str:
    """On one line, with single spaces, and without control characters or others that cannot be seen."""
    kept = "".join(
        each
        for each in _BLANKS.sub("", typed)
        if each.isspace() or each in _JOINERS or unicodedata.category(each) not in ("Cc", "Cf", "Cs")
    )
    words = (word.strip(_JOINERS) for word in unicodedata.normalize("NFC", kept).split())
    return " ".join(word for word in words if _UNSEEN.sub("", word))


def look(name: str) -> str:
    """The same for two names that a reader would take for one. Accents count: Zoe is not Zoë."""
    plain = unicodedata.normalize("NFKD", _UNSEEN.sub("", cleaned(name)))
    return plain.casefold().translate(_TWINS)


def unaccented(text: str) -> str:
    """Ligatures and wide letters become plain ones too."""
    return "".join(each for each in unicodedata.normalize("NFKD", text) if unicodedata.category(each) != "Mn")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
