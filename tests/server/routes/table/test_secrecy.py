"""No GET route, event or export tells another device anything of a private hand.

Each test plays in private, asks for every address, puts the box back as it was, and asks again. Whatever
differs has leaked. The addresses come from the app's own map, so a new route is covered without a word here.
"""

import io
import itertools
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner
from journeys import WIN, judge
from serving import FIVE_UNKNOWN, jpeg
from tabletop import new_game, pause
from werkzeug.routing import AnyConverter, IntegerConverter

from companion.box.table import held, on_table
from companion.box.teaching import examples
from companion.cli import companion

MISREAD = FIVE_UNKNOWN.replace("Zion", "Denali")
FAR_APART = "border:Acadia|Zion"
# The same for everybody, and slow to make.
SKIPPED = ("static", "sharing.shared_box.printout")


def stored(box):
    """The names and ids in the box that an address could be made of, by table."""
    with box.reading() as db:
        return {
            "claims": {row[0] for row in db.execute("SELECT id FROM claims")},
            "pictures": {row[0] for row in db.execute("SELECT min(key) FROM claim_pictures GROUP BY claim")},
            "digests": {row[0] for row in db.execute("SELECT digest FROM examples")},
        }


def values(name, converter, words):
    if name == "box":
        return ["own"]
    if isinstance(converter, AnyConverter):
        return sorted(converter.items)[:1]
    return [0, 1] if isinstance(converter, IntegerConverter) else words


def addresses(app, box):
    ids = stored(box)
    words = sorted(ids["claims"] | ids["pictures"] | ids["digests"])
    found = []
    for rule in app.url_map.iter_rules():
        if "GET" not in rule.methods or rule.endpoint in SKIPPED:
            continue
        choices = [
            [(name, each) for each in values(name, kind, words)] for name, kind in rule._converters.items()
        ]
        assert all(choices)
        found += [rule.build(dict(each))[1] for each in itertools.product(*choices)]
    facts = [FAR_APART, *(question.id for question in judge(FIVE_UNKNOWN).questions)]
    found += [f"/own/challenge?fact={fact}" for fact in facts]
    found += [f"/own/challenge?fact={FAR_APART}&claim={claim}" for claim in ids["claims"]]
    found += [f"/own/answers?claim={claim}" for claim in ids["claims"]]
    found += [
        "/own/lookup?from=Zion",
        "/own/lookup?from=Zion&to=Bryce+Canyon",
        "/own/lookup?from=Zion&to=Acadia",
    ]
    return [*found, "/own/board/canyons", "/own/board/florida"]


def heard(device, url):
    with device.get(url) as response:
        assert response.status_code < 500, url
        if response.mimetype == "text/event-stream":
            return next(response.response)
        return response.status_code, response.headers.get("Location"), unpacked(response.data)


def unpacked(content):
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def exported(subject, folder):
    assert CliRunner().invoke(companion, [subject, "export", "--force", str(folder / subject)]).exit_code == 0
    return unpacked((folder / subject).read_bytes())


class Scene:
    def __init__(self, start, box, folder):
        new_phone, link = start()
        self.ann, self.ben, self.tablet = (new_phone().join(link) for _ in range(3))
        self.box, self.folder, self.before = box, folder, sqlite3.connect(":memory:")
        for name, phone in (("Ann", self.ann), ("Ben", self.ben)):
            assert phone.post("/players", data={"name": name}).status_code == 200

    def remember(self):
        with closing(sqlite3.connect(self.box.path)) as db:
            db.backup(self.before)

    def leaks(self, *devices):
        """What tells the present from the moment of `remember`."""
        urls = addresses(self.ann.client.application, self.box)
        after = self._everything(urls, devices)
        with closing(sqlite3.connect(self.box.path)) as db:
            self.before.backup(db)
        before = self._everything(urls, devices)
        return {key[0] for key in after if after[key] != before[key]}

    def _everything(self, urls, devices):
        self.ann.client.application.extensions["revision_feed"].refresh()
        pages = {(url, number): heard(each, url) for number, each in enumerate(devices) for url in urls}
        return pages | {(subject, 0): exported(subject, self.folder) for subject in ("map", "box")}


@pytest.fixture
def scene(start, box, tmp_path):
    scene = Scene(start, box, tmp_path)
    yield scene
    scene.before.close()


def check_in_private(phone):
    """All that a player can do with a hand without revealing it."""
    phone.photograph(MISREAD)
    assert phone.send("days/1", {"card": "Zion"}).status_code == 200
    assert phone.send("days/1/remember").status_code == 200
    answers = {each.id: each.proposed or each.options[0].value for each in judge(FIVE_UNKNOWN).questions}
    assert phone.send("checklist", answers).status_code == 200
    challenge = f"/own/challenge?claim={phone.url.rsplit('/', 1)[1]}"
    assert phone.post(challenge, data={"fact": FAR_APART, "answer": "yes"}).status_code == 200


def test_a_private_check_changes_nothing_that_another_player_or_the_tablet_can_get(scene):
    scene.remember()
    check_in_private(scene.ann)
    assert [example.name for example in examples.taught(scene.box, "ten-days")] == ["Zion"]
    assert scene.leaks(scene.ben, scene.tablet) == set()


def test_a_player_with_no_name_gets_nothing_across_a_pause_and_the_end_of_the_game(scene, monkeypatch):
    scene.ben.post("/players/leave")
    scene.ben.get("/")
    check_in_private(scene.ann)
    pause(monkeypatch)
    scene.ann.get("/")
    new_game(scene.ben, scene.box)
    assert (len(held.every(scene.box)), scene.box.history()) == (6, [])
    with closing(sqlite3.connect(scene.box.path)) as db:  # the same table, had Ann never checked a hand
        db.backup(scene.before)
    for name in ("claim_pictures", "claims", "held_answers", "examples", "checks"):
        scene.before.execute(f"DELETE FROM {name}")
    scene.before.commit()
    assert scene.leaks(scene.ben) == set()


def test_a_hidden_card_is_no_guess_for_another_players_photo(scene, reader):
    def pictures_for(phone):
        phone.photograph(WIN)
        return list(reader.references.names) if reader.references else []

    check_in_private(scene.ann)
    hidden = scene.ann.url
    assert (pictures_for(scene.ben), set(pictures_for(scene.ann))) == ([], {"Zion"})
    scene.ann.url = hidden
    scene.ann.send("reveal")
    assert set(pictures_for(scene.ben)) == {"Zion"}


def test_a_coached_hand_changes_nothing_that_another_player_or_the_tablet_can_get(scene):
    ann = scene.ann
    scene.remember()
    ann.reader.sees(MISREAD)
    url = ann.upload("/own/coach/photos", jpeg()).json["url"]
    changes = {
        "days/1": {"card": "Zion"},
        "tell": {"question": "border:Bryce Canyon|Zion", "answer": "yes"},
        "days/10/play": {"card": "Congaree"},
    }
    for revision, (action, fields) in enumerate(changes.items(), 1):
        assert ann.post(f"{url}/{action}", data={"revision": revision, **fields}).status_code == 200
    assert ann.get(f"{url}/turn?drawn=Acadia").status_code == 200
    assert url in addresses(ann.client.application, scene.box)
    assert ann.post(f"/own/claims/{url.rsplit('/', 1)[1]}/reveal", data={"revision": 4}).status_code == 404
    assert scene.leaks(scene.ben, scene.tablet) == set()


def test_a_photos_advice_is_its_owners_alone_since_it_may_name_a_card_that_has_gone(scene):
    gap = "There is a gap beside Denali."
    assert gap in scene.ann.photograph(FIVE_UNKNOWN, order_sure=False, advice=(gap,))
    scene.ann.send("reveal")
    page = scene.tablet.get("/table").text
    assert "Checklist" in page and gap not in page


def test_the_walk_finds_what_a_player_has_shared(scene):
    scene.ben.post("/players/leave")
    scene.remember()
    check_in_private(scene.ann)
    new_game(scene.ann, scene.box)
    scene.ann.post("/players/share")
    leaks = scene.leaks(scene.tablet)
    assert {"/own/answers", "/own/teach/cards", "/own/teach/export", "/events", "map", "box"} <= leaks
    assert {f"/own/challenge?fact={FAR_APART}", "/own/lookup?from=Zion", "/own/board/canyons"} <= leaks


def test_a_private_check_stays_out_of_another_players_verdict_and_of_the_claim_on_the_table(scene):
    scene.ben.photograph(FIVE_UNKNOWN)
    assert scene.ben.send("reveal").status_code == 200
    asked = scene.ben.upload("/api/check", jpeg()).json
    scene.remember()
    check_in_private(scene.ann)
    scene.ben.reader.sees(FIVE_UNKNOWN)
    assert scene.ben.upload("/api/check", jpeg()).json == asked
    assert scene.leaks(scene.ben) == set()


def test_revealing_one_hand_shows_no_answer_about_another(scene):
    check_in_private(scene.ann)
    scene.ann.photograph(WIN.replace("Wind Cave", "Yellowstone"))
    scene.ann.send("checklist", {"border:Grand Teton|Yellowstone": "yes"})
    scene.ann.send("reveal")
    said = re.findall(r"Ann (?:says|challenges)</span> ([^<]+)", scene.tablet.get("/table").text)
    assert said == ["Grand Teton borders Yellowstone."]


def test_a_claim_is_private_again_once_it_is_off_the_table(scene):
    ann, ben = scene.ann, scene.ben
    ann.photograph(WIN)
    urls = [ann.url, ann.pictures[0], f"{ann.url}/reveal.png"]
    ann.send("reveal")
    assert [ben.get(url).status_code for url in urls] == [303, 200, 200]
    ben.photograph(WIN)
    ben.send("reveal")
    assert [ben.get(url).status_code for url in urls] == [404] * 3


def test_no_page_gives_away_the_cookie_that_opens_a_hand(scene):
    scene.ann.photograph(FIVE_UNKNOWN)
    scene.ann.send("checklist", {"border:Bryce Canyon|Zion": "yes"})
    scene.ann.send("reveal")
    cookie = on_table.shown(scene.box).owner
    for url in ("/", "/table", "/events", "/own/answers", "/own/journal", "/own/teach/export"):
        assert cookie not in str(heard(scene.ben, url))
