"""Every endpoint, template and static file that is named in full exists."""

import re
from pathlib import Path

from serving import ScriptedReader, new_app, open_queue

ROOT = Path(__file__).parents[2]
TEMPLATES, STATIC = ROOT / "web" / "templates", ROOT / "web" / "static"
SOURCES = [*TEMPLATES.rglob("*.html"), *(ROOT / "companion" / "server").rglob("*.py")]


def named(pattern, files=SOURCES):
    found = {(file, name) for file in files for name in re.findall(pattern, file.read_text("utf-8"))}
    assert found
    return found


def test_every_endpoint_exists():
    endpoints = new_app(open_queue(ScriptedReader()))[0].view_functions
    full = named(r"""(?:url_for\(|action\()["'](\w[\w.]*\w)["']""")
    of_cards = {(file, f"death_valley.{name}") for file, name in named(r"""card_url\(["']([\w.]+)""")}
    assert {(file.name, name) for file, name in full | of_cards if name not in endpoints} == set()


def test_every_template_exists():
    assert {name for _, name in named(r'"([\w/]+\.html)"') if not (TEMPLATES / name).exists()} == set()


def test_every_static_file_exists():
    sheets = {f"{name}.css" for _, row in named(r"for sheet in (.*)") for name in re.findall(r'"(.+?)"', row)}
    linked = {STATIC / name for name in sheets | {name for _, name in named(r"filename='([^']+)'")}}
    imported = {file.parent / name for file, name in named(r'"(\.[\w/.-]+\.js)"', list(STATIC.rglob("*.js")))}
    assert {path for path in linked | imported if not path.exists()} == set()
