import io
import json
import re
import zipfile

import pytest
from companion.dataset.sample import MAP
from serving import jpeg
from taught import SOME, add_model, picture, teach

from companion.app.board.map_files import import_map
from companion.app.sharing import box_import, printout, shared_box
from companion.app.teaching import decks, lessons
from companion.box import open_box
from companion.box.death_valley import valley_cards
from companion.box.teaching import examples, namers
from companion.death_valley import Hazard, Source, parse_ability
from companion.death_valley.cards import known_card
from companion.formats import archive
from companion.overlay.printed_board import printed_board
from companion.ten_days import PARKS, Fact, Topic

DECK = decks.TEN_DAYS.key


def valley_card(stars=2):
    text = "2 points for every heat card in your Journey."
    return known_card("Salt Road", Hazard.HEAT, stars, 0, parse_ability(text), text, Source.OWNER)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    box = open_box(folder=tmp_path_factory.mktemp("friend"))
    import_map(MAP, box)
    teach(box, SOME[:3])
    add_model(box, SOME[:3])
    lessons.add_references(box, decks.extended(box, "mine", ["Ä <b>", "B"]), [("Ä <b>", picture("Olympic"))])
    valley_cards.record(box, "Learned", [(valley_card(), jpeg())])
    return shared_box.export(box)[0]


def edited(content, members=None, index=None):
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    if index:
        index(listed := json.loads(parts["box.json"]))
        parts["box.json"] = json.dumps(listed)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
        for name, part in (parts | (members or {})).items():
            if part is not None:
                out.writestr(name, part)
    return file.getvalue()


def with_blob(content, blob, place, model=False):
    path = archive.blob_path(blob, model=model)
    return edited(content, {path: blob}, lambda index: place(index["decks"][0]).update(file=path))


def test_export_import_and_export_again_give_the_same_file(run, shared, tmp_path, companion_home, box):
    (tmp_path / "a.zip").write_bytes(shared)
    (shown,) = run("box", "import", "a.zip", "--json").objects
    assert (shown["imported"], len(shown["adds"]), companion_home.exists()) == (False, 5, False)
    assert run("box", "import", "a.zip", "--yes", "--json").objects[0]["adds"] == shown["adds"]
    assert run("box", "export", "b.zip").status == 0
    assert (tmp_path / "b.zip").read_bytes() == shared
    assert namers.in_use(box, DECK).names == SOME[:3]
    assert valley_card().ability and list(valley_cards.taught(box).values()) == [valley_card()]
    assert "nothing new" in run("box", "import", "a.zip", "--yes").out


def test_an_import_loses_nothing_and_says_where_it_disagrees(run, shared, tmp_path, box):
    mine = [Fact(Topic.BORDER, ("Zion", "Bryce Canyon"), False), Fact(Topic.ALIKE, ("Zion", "Arches"), False)]
    box.record(mine)
    teach(box, ["Acadia", "Saguaro"])
    own = add_model(box, ["Acadia", "Saguaro"])
    valley_cards.record(box, "Learned", [(valley_card(stars=3), None)])
    (tmp_path / "a.zip").write_bytes(shared)
    (done,) = run("box", "import", "a.zip", "--yes", "--json").objects
    assert "Left out: Bryce Canyon borders Zion." in done["kept"] and "Salt Road" in done["kept"][-1]
    assert re.search(r"has .*\d stars?.*; the file's has .*\d stars?", done["kept"][-1])
    assert all(box.board().answers[fact.id] == fact for fact in mine) and box.board().colour("Denali")
    assert {example.name for example in examples.taught(box, DECK)} == {"Acadia", "Saguaro", *SOME[:3]}
    assert (namers.in_use(box, DECK).id, len(namers.every(box, DECK))) == (own.id, 2)
    assert list(valley_cards.taught(box).values()) == [valley_card(stars=3)]


def first_picture(content):
    return next(name for name in zipfile.ZipFile(io.BytesIO(content)).namelist() if name.endswith(".jpg"))


def ability(index):
    return index["death_valley"][0]["card"]["ability"][0]


BAD = {
    "empty": (lambda good: b"", "damaged"),
    "cut off": (lambda good: good[: len(good) // 2], "damaged"),
    "a flipped bit": (lambda good: good[:-3000] + bytes([good[-3000] ^ 1]) + good[-2999:], "damaged"),
    "a swapped picture": (lambda good: edited(good, {first_picture(good): jpeg("red")}), "does not belong"),
    "a missing picture": (lambda good: edited(good, {first_picture(good): None}), "does not match"),
    "no index": (lambda good: edited(good, {"box.json": None}), "missing"),
    "a pickle": (lambda good: edited(good, {"model.pt": b"\x80\x04."}), "does not belong"),
    "newer": (lambda good: edited(good, index=lambda index: index.update(format=2)), "newer version"),
    "the sample's": (lambda good: edited(good, index=lambda index: index.update(sample=True)), "sample"),
    "oversized": (lambda good: edited(good, {"map.csv": bytes(11 * 10**6)}), "too large"),
    "upwards": (lambda good: edited(good, {"pictures/../../x.jpg": b"x"}), "leaves the archive"),
    "from the root": (lambda good: edited(good, {"/x.jpg": b"x"}), "leaves the archive"),
    "on a drive": (lambda good: edited(good, {"C:\\x.jpg": b"x"}), "leaves the archive"),
    "no picture": (lambda good: with_blob(good, b"text", lambda deck: deck["pictures"][0]), "cannot be read"),
    "no model": (lambda good: with_blob(good, b"text", lambda deck: deck["model"], True), "model is damaged"),
    "no such card": (
        lambda good: edited(good, index=lambda index: index["decks"][0]["pictures"][0].update(name="Mars")),
        "does not match",
    ),
    "points in words": (
        lambda good: edited(good, index=lambda i: ability(i).update(points="2")),
        "does not match",
    ),
    "every none": (lambda good: edited(good, index=lambda i: ability(i).update(every=0)), "does not match"),
    "against the rulebook": (
        lambda good: edited(good, {"map.csv": "park,borders\nYosemite,none"}),
        "rulebook",
    ),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(run, shared, tmp_path, fault):
    spoil, cause = BAD[fault]
    (tmp_path / "a.zip").write_bytes(spoil(shared))
    refused = run("box", "import", "a.zip", "--yes")
    assert (refused.status, refused.err.count("\n")) == (2, 1) and cause in refused.err
    assert [path.name for path in tmp_path.rglob("*")] == ["a.zip"]


def test_a_file_beyond_the_limit_is_refused_unread(run, shared, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_MEGABYTES", 0.01)
    (tmp_path / "a.zip").write_bytes(bytes(20_000))
    assert "too large" in run("box", "import", "a.zip", "--yes").err


def test_an_import_that_fails_half_way_leaves_nothing(run, shared, tmp_path, box, monkeypatch):
    (tmp_path / "a.zip").write_bytes(shared)
    monkeypatch.setattr(valley_cards, "record", lambda *_: 1 / 0)
    assert run("box", "import", "a.zip", "--yes").status == 70
    assert not box.board().answers and not examples.taught(box, DECK) and not namers.every(box, DECK)


def test_the_printout_holds_the_board_and_every_card_of_the_box(run, tmp_path, monkeypatch):
    cards = printout.deck()
    assert (cards.count("motorhome"), cards.count("pacific")) == (8, 6)
    assert all(cards.count(name) == park.cards for name, park in PARKS.items())
    assert len(re.findall(r"<circle[^>]*r=\"2.5\"", printed_board(open_box(sample=True).board()))) == len(
        PARKS
    )
    monkeypatch.setattr(printout, "deck", lambda: cards[:10])
    assert run("printout", "sample.pdf").status == 0
    assert b"/Count 3" in (tmp_path / "sample.pdf").read_bytes()


@pytest.mark.parametrize(
    ("mine", "alike", "colour"),
    [
        ({"Zion": "navy", "Acadia": "navy"}, True, "navy"),
        ({"Zion": "navy"}, None, None),
        ({"Zion": "teal"}, None, None),
        ({"Zion": "red"}, False, "blue"),
        ({"Zion": "blue"}, True, "blue"),
    ],
)
def test_another_owners_word_for_a_colour_never_breaks_a_flight(box, mine, alike, colour):
    box.record([Fact(Topic.COLOUR, (park,), word) for park, word in mine.items()])
    theirs = tuple(Fact(Topic.COLOUR, (park,), "blue") for park in ("Acadia", "Denali"))
    changes = box_import.apply(box, shared_box.SharedBox(False, theirs, (), ()))
    assert (box.board().alike("Zion", "Denali").holds, box.board().colour("Denali")) == (alike, colour)
    assert bool(changes.kept) == (colour is None)


def test_an_import_is_undone_as_one_step_with_its_pictures_and_model(run, shared, tmp_path, box):
    box.record([Fact(Topic.BORDER, ("Zion", "Bryce Canyon"), False)])
    teach(box, ["Acadia", "Zion"])
    before = shared_box.export(box)[0]
    (tmp_path / "a.zip").write_bytes(shared)
    (done,) = run("box", "import", "a.zip", "--yes", "--json").objects
    assert [step.id for step in box.history()] == [done["step"], 1] and namers.in_use(box, DECK)
    revision = examples.revision(box)
    assert run("map", "undo").status == 0
    assert shared_box.export(box)[0] == before and examples.revision(box) != revision
    assert run("box", "import", "a.zip", "--yes", "--json").objects[0]["adds"] == done["adds"]


def test_undoing_an_import_keeps_what_was_taught_since(shared, box):
    step = box_import.apply(box, shared_box.read(io.BytesIO(shared))).step
    teach(box, ["Acadia"])
    lessons.add_references(box, decks.called(box, "mine"), [("B", picture("Denali"))])
    box.undo(step)
    taught = {deck.key: [each.name for each in examples.taught(box, deck.key)] for deck in decks.every(box)}
    assert taught == {DECK: ["Acadia"], "mine": ["B"]}


def test_a_box_that_was_unpacked_and_zipped_again_is_the_same(shared):
    with zipfile.ZipFile(io.BytesIO(shared)) as source:
        names = source.namelist()
        moved = {f"my box/{name}": source.read(name) for name in names}
    litter = dict.fromkeys(["my box/", "my box/.DS_Store", "__MACOSX/my box/._box.json"], b"")
    again = edited(shared, dict.fromkeys(names) | moved | litter)
    assert archive.unpack(io.BytesIO(again)) == archive.unpack(io.BytesIO(shared))
