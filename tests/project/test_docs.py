"""The manual's links, and the code's pointers to it, lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("companion", "dataset", "docs", "models", "scripts", "tests", "training", "web")
FILES = sorted([*ROOT.glob("*.md"), *(path for name in FOLDERS for path in (ROOT / name).rglob("*"))])
PAGES = [path for path in FILES if path.suffix == ".md"]


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> list[tuple[Path, str]]:
    found = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def dead_links(page: Path) -> list[tuple[Path, str]]:
    return [
        (target, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_anchor_resolves(page):
    assert dead_links(page) == []


def test_a_missing_file_and_a_missing_heading_are_found(tmp_path):
    page = tmp_path.resolve() / "page.md"
    page.write_text("# It's here\n[a](#its-here) [b](#gone) ![c](gone.png) [d](https://example.com)", "utf-8")
    assert dead_links(page) == [(page, "gone"), (page.with_name("gone.png"), "")]


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    manual = {path for path in FILES if path.is_relative_to(ROOT / "docs")}
    listed = {target for target, _ in links(ROOT / "README.md")}
    shown = {target for page in PAGES for target, _ in links(page)}
    assert {path for path in manual if path.suffix == ".md"} - listed == set()
    assert {path for path in manual if path.suffix == ".webp"} - shown == set()


def test_the_pages_that_code_names_exist():
    sources = [path for path in FILES if path.is_file() and path.suffix in ("", ".py", ".js", ".html")]
    named = {name for path in sources for name in re.findall(rb"docs/[\w/-]+\.md", path.read_bytes())}
    assert named
    assert [name for name in named if not (ROOT / name.decode()).exists()] == []
