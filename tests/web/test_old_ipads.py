"""The pages work in Safari 15.0.

What it lacks is from MDN's browser-compat-data 8.1.9. Pages without `:has`, `dvh` and `<dialog>` are
tried in tests/browser/test_safari_15.py.
"""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[2] / "web" / "static"
# Left out are `text-wrap` and `overscroll-behavior`, without which a page lays out all the same.
LACKING = {
    ".css": {
        r"\dcq(w|h|i|b|min|max)\b": "a { width: 6cqh; }",
        r"@container|\bcontainer(-type|-name)?:": "a { container-type: size; }",
        r"\b(color-mix|light-dark|round|mod)\(|\(from ": "a { fill: color-mix(in oklab, red, blue); }",
        r"&|\{[^{}]*;[^{}]*\{": "a { top: 0; b { top: 0; } }",
        r"\bsubgrid\b|\dr?lh\b|overflow(-[xy])?: clip": "a { overflow: clip; }",
        r"@media[^{]*[<>]": "@media (width > 40rem) { a { top: 0; } }",
        r"@(property|scope|starting-style)|:(user-(in)?valid|popover-open|modal)": "a:modal { top: 0; }",
        r"\{(?![^}]*-webkit-)[^{}]*\b(user-select|backdrop-filter|hyphens):": "a { user-select: none; }",
    },
    ".js": {
        r"AbortSignal\.(timeout|any)\(": "AbortSignal.timeout(5)",
        r"\.at\(-|\b(structuredClone|hasOwn|findLast(Index)?)\(": "days.at(-1)",
        r"\(\?<[=!]": "/(?<=a)b/",
        r"\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync)\(": "days.toSorted()",
        r"\.(requestSubmit|checkVisibility|roundRect|showPopover)\(": "form.requestSubmit()",
        r"\.inert\b|OffscreenCanvas|\bstatic \{|\.(wakeLock|userActivation)\.": "main.inert = true",
    },
}
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
ONLY_WHERE_SUPPORTED = re.compile(r"@supports (?!not)[^{]*\{([^{}]*\{[^{}]*\})*\s*\}")


def relied_on(source, suffix):
    source = ONLY_WHERE_SUPPORTED.sub("", COMMENT.sub("", source))
    return [found[0] for pattern in LACKING[suffix] for found in re.finditer(pattern, source)]


@pytest.mark.parametrize("suffix", LACKING)
def test_no_style_or_script_relies_on_what_safari_15_lacks(suffix):
    found = {path.name: relied_on(path.read_text("utf-8"), suffix) for path in STATIC.rglob(f"*{suffix}")}
    assert f"table{suffix}" in found
    assert {name: uses for name, uses in found.items() if uses} == {}
    assert all(relied_on(example, suffix) for example in LACKING[suffix].values())
