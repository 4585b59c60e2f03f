"""Good input, spoilt. COMPANION_FUZZ says how many examples each parser gets."""

import os
import re

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

EXAMPLES = int(os.environ.get("COMPANION_FUZZ", 60))
AWKWARD = [
    *",;\t|\"'\n\r+-#=.?()[]\\\0\x1b\xa0\ufeff\u2028\u202e\ufe0f\u0301’→²٣İß",
    *("->", '""', "\r\n", "none", "Day 3", "10", "9" * 5000, " " * 300, "[heat]", "{0}", "%s", "😀"),
]
fuzzed = settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))


@st.composite
def spoilt(draw, *samples):
    """One of `samples`, with some words and signs dropped, repeated, moved or replaced."""
    pieces = re.findall(r"\w+|\W", draw(st.sampled_from(samples)))
    stock = st.sampled_from(sorted({piece for each in samples for piece in re.findall(r"\w+|\W", each)}))
    for _ in range(draw(st.integers(1, 5))):
        at = draw(st.integers(0, len(pieces)))
        new = draw(st.lists(stock | st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=2))
        pieces[at : at + draw(st.integers(0, 2))] = new
    return "".join(pieces)


@st.composite
def saved(draw, texts):
    """In some encoding, and perhaps cut off."""
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman"]))
    data = draw(texts).encode(encoding, "replace")
    return data[: draw(st.none() | st.integers(0, len(data)))]


@st.composite
def resaved(draw, text):
    """Whole, in any encoding and with any line ends that the manual lists, and with empty rows."""
    end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    lines = [line + end * draw(st.integers(1, 2)) for line in text.splitlines()]
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]))
    return "".join(lines).encode(encoding)
