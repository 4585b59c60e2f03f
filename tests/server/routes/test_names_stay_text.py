"""Whatever a player types is shown, saved and exported as text."""

import csv
import io
import re
import zipfile
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import quote, urlsplit

from companion.dataset.sample import JOURNEYS, MAP
from companion.training.namer.dataset import write_dataset
from serving import HOST
from taught import picture
from werkzeug.exceptions import HTTPException

from companion.app.board.map_files import export_map, import_map
from companion.app.sharing import shared_box
from companion.app.teaching import decks, lessons

MARKUP = "\"' zz=1></title><zz>"  # unescaped, it makes an element or an attribute called zz
PAGES_OF_A_KIND = 3


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self.text += " ".join(value or "" for _, value in attrs)

    def handle_data(self, data):
        self.text += data


def pages(phone, *urls):
    """Every kind of page that links lead to from these, with its endpoint."""
    routes, waiting, seen = phone.client.application.url_map.bind(HOST), list(urls), Counter()
    for url in waiting:
        try:
            endpoint = routes.match(urlsplit(url).path)[0]
        except HTTPException:
            continue
        seen[endpoint] += 1
        if url in urls or (seen[endpoint] <= PAGES_OF_A_KIND and not url.endswith((".pdf", ".png"))):
            response = phone.get(url, headers={"Accept": "text/html"})
            assert response.status_code < 500, url
            if response.mimetype == "text/html":
                yield endpoint, (page := Page(response.text))
                links = (attributes.get("href", "") for tag, attributes in page.elements if tag == "a")
                waiting += [link for link in dict.fromkeys(links) if link[:1] == "/" and link not in waiting]


def map_with(colours, path):
    """The sample map, with other words for the four colours that the rulebook does not name."""
    header, *rows = csv.reader(MAP.read_text(encoding="utf-8-sig").splitlines())
    words = dict(zip(sorted({row[1] for row in rows} - {"green"}), colours, strict=True))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [header, *([park, words.get(old, old), *rest] for park, old, *rest in rows)]
        )
    return path


def test_no_page_or_drawing_takes_a_name_for_markup(phone, box, tmp_path):
    name = MARKUP
    import_map(map_with([f"{letter}{name}" for letter in "abcd"], tmp_path / "map.csv"), box)
    box.begin_step(f"Imported {name}")
    assert phone.post("/players", data={"name": name}).status_code == 200
    card = {"name": f"Dunes {name}", "hazard": "heat", "stars": 1, "skulls": 0, "how": "nothing"}
    card["shown"] = re.search(r'name="shown" value="(\w+)"', phone.get("/own/valley/new-card").text)[1]
    assert phone.post("/own/valley/new-card", data=card).status_code == 200
    game = phone.post("/own/valley/games").json["url"]
    assert phone.post(f"{game}/0/journey", data={"revision": 1, "name": card["name"]}).status_code == 200
    phone.photograph(", ".join(JOURNEYS["win"]))
    assert phone.send("reveal").status_code == 200
    asked = [f"/own/{url}={quote(name)}" for url in ("lookup?from", "journal?player", "challenge?fact")]

    showing = set()
    for endpoint, page in pages(phone, "/", "/table", "/https", phone.url, game, *asked):
        for tag, attributes in page.elements:
            assert "zz" not in (tag, *attributes), endpoint
            assert tag != "style" and not [each for each in attributes if re.match("style$|on", each)], (
                endpoint
            )
            assert tag != "script" or attributes["src"].startswith("/static/"), endpoint
        if name in page.text:
            showing.add(endpoint.rpartition(".")[0])
    assert showing >= {
        "home",
        "ten_days.claims",
        "board.answers",
        "board.editor",
        "table.screen",
        "journal.entries",
        "ten_days.lookup",
        "death_valley.games",
    }


def test_no_exported_cell_is_a_formula_and_the_words_come_back(box, tmp_path):
    colours = ["=1+1", "+sum(a1)", "-2+3", "@cell"]
    import_map(map_with(colours, tmp_path / "in.csv"), box)
    export_map(tmp_path / "out.csv", box)
    with zipfile.ZipFile(io.BytesIO(shared_box.export(box)[0])) as archive:
        (packed,) = (archive.read(name) for name in archive.namelist() if name.endswith(".csv"))
    for content in (packed, (tmp_path / "out.csv").read_bytes()):
        cells = {cell for row in csv.reader(content.decode("utf-8-sig").splitlines()) for cell in row}
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
        assert {cell.lstrip("'") for cell in cells} >= set(colours)
    assert import_map(tmp_path / "out.csv", box).step is None


def test_no_name_becomes_a_file_name(box, tmp_path):
    names = ["../../outside", "CON", "a:b*c?", "C:\\cards"]
    deck = decks.Deck("../deck", tuple(names))
    decks.store(box, deck)
    pictures = map(picture, ("Zion", "Arches", "Denali", "Acadia"))
    lessons.add_references(box, deck, list(zip(names, pictures, strict=True)))
    assert write_dataset(box, deck, tmp_path / "dataset", scene_count=0).names == names
    with zipfile.ZipFile(io.BytesIO(shared_box.export(box)[0])) as archive:
        members = archive.namelist()
    written = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")]
    assert len(members) > len(names)
    assert not [each for each in members + written if not re.fullmatch(r"[\w-]+(/[\w-]+)*(\.\w+)?", each)]
    assert not [each for each in members + written if re.search("outside|CON|cards$|deck$", each)]
