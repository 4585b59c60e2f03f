"""Made the files beside it. It runs only on commit 6741b6e, with the [train] extra: see README.md."""

import os
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import pytest
from companion.box.examples import Example
from companion.dataset.cards import face
from companion.readers.seen_tableau import SeenRows
from companion.vision.namer import INPUT_SIDE
from companion.vision.photo import to_jpeg
from journeys import BROKEN, OPEN, WIN, alike, border, coast, drive, none_between
from sample_board import ScriptedBoard
from server.conftest import Phone
from serving import ScriptedReader, jpeg, new_app, open_desk
from valley import ScriptedTable, ability, seen

from companion.app import maps
from companion.app.teaching import decks, lessons, shared_box
from companion.app.teaching.decks import TEN_DAYS
from companion.box import board_picture, examples, games, held, namers, open_box, valley_cards
from companion.death_valley import Hazard, Source
from companion.death_valley.cards import known_card
from companion.ten_days import PARKS
from companion.ten_days.rulebook import is_unclear_drive

OUT = Path(sys.argv[1])
ABILITIES = {
    "Every Thing": "; ".join(
        f"1 per {thing}/both" for thing in ("card", "star", "skull", "hidden", "hazard", "missing", "bust")
    )
    + "; 4 per set/journey/heat,terrain,flood,animal",
    "Every Place": "; ".join(
        f"1 per card/{place}"
        for places in (
            "journey scrapbook both this adjacent above below above_or_below left right next_left next_right",
            "row column their_journey their_scrapbook their_both",
        )
        for place in places.split()
    ),
    "Every Check": "; ".join(
        [f"1 if {check} card/journey 2" for check in ("at_least", "at_most", "exactly")]
        + [f"1 if {check} star/both star/their_both" for check in ("more", "fewer", "most", "fewest")]
        + [f"1 if {check}" for check in ("rightmost", "leftmost", "in_journey", "in_scrapbook")]
    ),
    "Every Part": "; ".join(f"cancel {part} card/left" for part in ("score", "stars", "skulls", "ability")),
    "Capped": "-3 per 2 card/row/heat,flood/others/1-2 max 6",
    "Shelter": "exempt card/adjacent/animal",
    "Ranger": "play; play on_bust",
    "Blank": "",
    "Unread": "?",
}


class Reader(ScriptedReader):
    def sees(self, typed, **options):
        super().sees(typed, **options)
        cards = (replace(card, picture=art(card.name or "Zion")) for card in self.hand.cards)
        self.hand = replace(self.hand, cards=tuple(cards))


def art(card):
    return to_jpeg(np.asarray(face(card, 60)), 70)


def model(classes, seed):
    """A classifier by mean colour, in under a kilobyte."""
    weights = np.random.default_rng(seed).normal(size=(3, classes + 1)).astype(np.float32)
    node, tensor = onnx.helper.make_node, onnx.helper.make_tensor_value_info
    graph = onnx.helper.make_graph(
        [
            node("GlobalAveragePool", ["images"], ["mean"]),
            node("Flatten", ["mean"], ["flat"]),
            node("Gemm", ["flat", "w"], ["fit"]),
            node("Softmax", ["fit"], ["chances"]),
        ],
        "namer",
        [tensor("images", 1, ["n", 3, INPUT_SIDE, INPUT_SIDE])],
        [tensor("chances", 1, ["n", classes + 1])],
        [onnx.numpy_helper.from_array(weights, "w")],
    )
    opsets = [onnx.helper.make_opsetid("", 17)]
    return onnx.helper.make_model(graph, ir_version=8, opset_imports=opsets).SerializeToString()


def ok(response):
    assert response.status_code == 200, response.text
    return response.json


def device(cookie):
    phone = Phone(app, reader)
    phone.client.set_cookie("companion_phone", cookie * 32, domain="table.test")
    return phone.join(link)


def tap(phone, path, page="", **fields):
    """Send a form of the Death Valley game that the phone is on."""
    hidden = re.findall(r'name="(revision|shown)" value="(\w+)"', phone.get(phone.url + page).text)
    return ok(phone.post(phone.url + path, data=dict(hidden) | fields))


def reveal(phone):
    revision = re.search(r'name="revision" value="(\d+)"', phone.get(phone.url).text)[1]
    ok(phone.post(f"/own/claims/{phone.url.rsplit('/', 1)[1]}/reveal", data={"revision": revision}))


def tableau(phone, *players):
    table.players = players
    phone.url = ok(phone.upload("/own/valley/photos", jpeg()))["url"]


os.environ["COMPANION_HOME"] = tempfile.mkdtemp()
reader, table, box = Reader(), ScriptedTable(), open_box()
ScriptedBoard(pytest.MonkeyPatch(), reader)
app, link = new_app(open_desk(reader), tableau_reader=table)
ann, ben, zoe, tablet = map(device, "abcd")

# The map.
by_hand = Path(os.environ["COMPANION_HOME"], "mine.csv")
by_hand.write_text(
    "park,colour,oceans,borders\nEverglades,blue,atlantic,Biscayne; Dry Tortugas\nAcadia,sea green,,\n"
)
maps.import_map(by_hand, box)
unclear = [(a, b) for a in PARKS for b in PARKS if a < b and is_unclear_drive(a, b)]
box.record(
    [
        *(border("Arches", "Canyonlands"), border("Arches", "Mesa Verde", False)),
        *(coast("Olympic", "pacific"), coast("Redwood", "pacific", False)),
        *(alike("Denali", "Katmai"), alike("Denali", "Saguaro", False)),
        *(none_between("Badlands", "Voyageurs"), drive(*unclear[0], True), drive(*unclear[1], False)),
    ],
    "Partial answers",
)
box.undo(box.record([border("Zion", "Grand Canyon")]).id)
ok(ann.upload("/own/board/photo", jpeg()))
digest = board_picture.get(box).digest
ok(ann.post("/own/board/pins", data={"picture": digest, "park": "Acadia", "x": 0.75, "y": 0.25}))
ok(ann.post("/own/board/pins/confirm", data={"picture": digest}))
ok(ann.post("/own/board/canyons/change", data={"fact": "border:Bryce Canyon|Zion", "answer": "no"}))

# Teaching.
taught = ("Zion", "Arches", "motorhome")
lessons.add_references(box, TEN_DAYS, [(name, np.asarray(face(name, 60))) for name in taught])
other = decks.extended(box, "birds", ["Wren", "Kea"])
lessons.add_references(box, other, [("Wren", np.asarray(face("Denali", 60)))])
learned = [(each.digest, each.name) for each in examples.taught(box, TEN_DAYS.key)]
namer = namers.add(box, TEN_DAYS.key, model(3, 1), taught, learned)
marks = [namers.Marks(2, 1, 20, right, right - 1, 0, 0.5) for right in (18, 19, 17)]
namers.note(box, namer, namers.Comparison(*marks, 4))
namers.adopt(box, TEN_DAYS.key, namer)
namers.add(box, TEN_DAYS.key, model(3, 2), taught, learned)
corners = ((0.1, 0.2), (0.4, 0.2), (0.4, 0.8), (0.1, 0.8))
for source, cards in {
    "confirmed": [Example("Denali", corners=corners)],
    "waiting": [Example("Saguaro", False, ("Sequoia",), corners), Example(None, False, corners=corners)],
}.items():
    pictured = [(card, art(card.name or "Katmai")) for card in cards]
    lessons.keep(box, TEN_DAYS, source, np.asarray(face("Denali", 90)), pictured, ["Too dark."], test=False)
ok(ann.post("/own/teach/photos/1"))
reader.sees(WIN)
ok(ann.post(ok(ann.upload("/own/teach/photos?test=1", jpeg()))["url"]))
valley_cards.record(
    box,
    "Learned every kind of ability",
    [
        (known_card(name, Hazard.FLOOD, 1, 2, ability(text), f"{name}’s text.", Source.OWNER), None)
        for name, text in ABILITIES.items()
    ],
)
valley_cards.record(
    box, "Learned Mistake", [(replace(valley_cards.taught(box)["blank"], name="Mistake"), None)]
)
valley_cards.record(box, "Forgot Mistake", [], forget=["mistake"])

# The first game: two wins, and Death Valley.
for phone, name in ((ann, "Ann"), (ben, "Ben"), (zoe, "Zoë")):
    ok(phone.post("/players", data={"name": name}))
ann.photograph(OPEN)
ok(ann.send("checklist", {"border:Grand Teton|Yellowstone": "yes"}))
ok(ann.send("reveal"))
ok(ben.post("/table/accept", data={"answer": [each.id for each in held.every(box)]}))
ben.url = ok(ben.post("/own/claims"))["url"].removesuffix("/days/new")
ok(ben.send("typed", {"days": WIN}))
ok(ben.send("reveal"))
ok(ben.post("/own/journal/2/names", data={"name": "Grandpa"}))
zoe.photograph(WIN.replace("Wind Cave", "Zion"))
ok(zoe.send("days/1", {"card": "Wind Cave"}))
ok(zoe.send("reveal"))
ok(zoe.post("/own/journal/3/delete"))

pan, lake = seen("Salt Pan", "flood", 2), seen("Dry Lake", stars=3)
well = seen("Deep Well", "terrain", 0, "+2 for each card hidden under this card.")
odd = seen("Odd Rock", "terrain", 1, "Double the stars of the card to the right.")
tableau(ann, SeenRows((pan, odd), (well,)))
tap(
    ann,
    "/0/journey/1",
    "/0/journey/1",
    name="Odd Rock",
    hazard="terrain",
    stars=1,
    skulls=0,
    how="points",
    points=-3,
)
tap(ann, "/approve")
tap(ann, "/0/scrapbook/0/hidden", count=3)
reveal(ann)
tableau(ben, SeenRows((pan,)), SeenRows((lake,)))
tap(ben, "/approve")
tap(ben, "/0/busts", count=1)
tap(ben, "/1/busts", count=0)
reveal(ben)
ok(ben.post("/own/journal/5/names", data={"name": ["Ben", "Zoë"]}))
tableau(
    ben,
    SeenRows((seen("Far Ridge", "animal", None, None, "stars ability", too_small=True),), (), True, False),
)
zoe.url = ok(zoe.post("/own/valley/solo"))["url"]
for each in ("face_up:flood", "spares_you", "face_up:heat"):
    tap(zoe, "/taps", tap=each)
tap(zoe, "/rules", solo="on", must_outlast="on")
ok(tablet.post("/table/new-game", data={"game": 1}))

# The second game, still being played.
ann.photograph(OPEN.replace("Yellowstone", "Badlands").replace("Congaree", "Biscayne"))
ok(ann.send("days/10", {"card": "Shenandoah"}))
ok(ann.send("checklist", {"alike:Joshua Tree|Shenandoah": "yes"}))
zoe.photograph("Zion, Arches?, ?, airplane, Denali", alternatives=("Acadia",), advice=("Move closer.",))
reader.sees(BROKEN.replace("Congaree", "Zion"))
ben.url = ok(ben.upload("/own/coach/photos", jpeg()))["url"]
ok(ben.send("days/1/play", {"card": "Wind Cave"}))
ok(ben.send("tell", {"question": "alike:Joshua Tree|Zion", "answer": "yes"}))
view = {"width": 1280, "height": 720, "facing": "user", "angle": 90}
ok(tablet.post("/watch/camera", data=view | {"corners": "0.1,0.4,0.9,0.4,0.9,0.6,0.1,0.6"}))
tablet.photograph(BROKEN)
shown = games.show(box, tablet.url.rsplit("/", 1)[1], "d" * 32, by_table=True)
ok(tablet.post("/table/claimant", data={"showing": shown.showing, "name": "Ben"}))
ok(tablet.post("/table/coach", data={"allowed": "no"}))

content, _ = shared_box.export(box)
(OUT / "shared-box.zip").write_bytes(content)
maps.export_map(OUT / "map.csv", box)
with closing(sqlite3.connect(box.path)) as db:
    db.execute("VACUUM")
shutil.copyfile(box.path, OUT / "box.sqlite")
