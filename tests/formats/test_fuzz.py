"""Every parser of ours reads what is valid, and gives a usable result or BadInput for anything else."""

import io
import json
import zipfile
from contextlib import suppress
from itertools import islice

import msgspec
import pytest
from fuzzing import fuzzed, resaved, saved, spoilt
from hypothesis import given
from hypothesis import strategies as st
from journeys import BROKEN, WIN, alike, border, colour
from serving import jpeg
from taught import SOME, teach
from valley import wordings

from companion.app.death_valley.report import result_json
from companion.app.death_valley.scoring import judge
from companion.app.death_valley.typed import typed_side
from companion.app.sharing import box_import, shared_box
from companion.app.ten_days.checking import check_file, check_typed, verdict_json
from companion.box import open_box
from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture, Pin, PlacedBy
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet, SheetCard, Side
from companion.death_valley import Ability, describe, name_key, parse_ability, shipped_cards
from companion.errors import BadInput
from companion.files import digest_of
from companion.formats.map_file import read_map, write_map
from companion.formats.text_files import decode_text, read_names
from companion.ten_days import CARDS, PARKS, Board

DAYS = ",".join(f"Day {day}" for day in range(1, 11))
JOURNEYS = (f"{WIN}\n{BROKEN}", f"Friday\nWho,{DAYS}\nAnn,{WIN}", WIN.replace(",", " ->"))
MAPS = (
    "park,colour,oceans,borders\nEverglades,blue,atlantic,Biscayne; Dry Tortugas\nZion,,none,\n",
    'Map\nPark;Color;same_color;not_borders;drive_allowed\nZion;red;Arches;"Denali; Katmai";\n',
)
NAMES = {
    "Séance\nJace, the Mind Sculptor\nDevil's Hole": ["Séance", "Jace, the Mind Sculptor", "Devil's Hole"],
    'set,name\nA,"Jace, the Mind"\nB,Fish': ["Jace, the Mind", "Fish"],
    "1. A\n2. B": ["A", "B"],
}
CASES = st.sampled_from([str, str.lower, str.upper])
ROWS = ("Mesquite Flat Dunes, Devil's Golf Course, Snakes", "Devil's Hole+4, Eureka Dunes")
SENTENCES = [sentence for batch in wordings().values() for sentence, _ in batch]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def written(folder, data, name="file.csv"):
    (path := folder / name).write_bytes(data)
    return path


@fuzzed
@given(
    st.lists(st.sampled_from(CARDS), min_size=10, max_size=10),
    st.sampled_from([",", "; ", " → ", "\t"]),
    CASES,
)
def test_any_ten_cards_are_read_as_typed(cards, between, case):
    assert [day.card for day in check_typed(case(between.join(cards)), Board()).days] == cards


@fuzzed
@given(st.sampled_from(JOURNEYS).flatmap(resaved))
def test_a_valid_journeys_file_is_read_however_it_is_saved(folder, data):
    (_, first), *_ = check_file(written(folder, data), Board())
    assert first == check_typed(WIN, Board())


@fuzzed
@given(st.data(), st.sampled_from(MAPS))
def test_a_valid_map_is_read_however_it_is_saved(data, text):
    facts = read_map(decode_text(data.draw(resaved(text)))).facts
    assert facts == read_map(text).facts and any("Zion" in fact.subject for fact in facts)


@fuzzed
@given(st.data(), st.sampled_from(list(NAMES)))
def test_a_valid_names_file_is_read_however_it_is_saved(folder, data, text):
    assert read_names(written(folder, data.draw(resaved(text)))) == NAMES[text]


@fuzzed
@given(st.permutations(ROWS[0].split(", ")), CASES)
def test_valid_death_valley_rows_are_read(names, case):
    side = typed_side(case(", ".join(names)), case(ROWS[1]), None, shipped_cards())
    assert [name_key(entry.name) for entry in side.journey] == list(map(name_key, names))
    assert side.scrapbook[0].hidden == 4


@fuzzed
@given(st.sampled_from([each for batch in wordings().values() for each in batch if each[1]]), CASES)
def test_a_known_sentence_is_read_alike_in_any_case(wording, case):
    assert parse_ability(case(wording[0])) == parse_ability(wording[0]) in (wording[1], None)


@fuzzed
@given(spoilt(WIN, BROKEN))
def test_a_typed_journey(typed):
    with suppress(BadInput):
        days = verdict_json(check_typed(typed, Board()))["days"]
        assert [day["card"] in CARDS for day in days] == [True] * 10


@fuzzed
@given(saved(spoilt(*JOURNEYS)))
def test_a_journeys_file(folder, data):
    with suppress(BadInput):
        numbers = [number for number, _ in check_file(written(folder, data), Board())]
        assert numbers and numbers == sorted(set(numbers))


@fuzzed
@given(saved(spoilt(*MAPS)))
def test_a_map_that_is_read_survives_an_export(data):
    board = None
    with suppress(BadInput):
        board = Board(read_map(decode_text(data)).facts)
    if board:
        assert Board(read_map(decode_text(write_map(board).encode())).facts).answers == board.answers


@fuzzed
@given(saved(spoilt(*NAMES)), st.sampled_from(["names.csv", "names.txt"]))
def test_a_names_file(folder, data, called):
    with suppress(BadInput):
        names = read_names(written(folder, data, called))
        assert names and all(name and name == " ".join(name.split()) for name in names)
        assert len({name.casefold() for name in names}) == len(names)


@fuzzed
@given(spoilt(ROWS[0]) | st.just(ROWS[0]), spoilt(ROWS[1]))
def test_typed_death_valley_rows(folder, journey, scrapbook):
    with suppress(BadInput):
        sheet = Sheet((typed_side(journey, scrapbook, None, shipped_cards()),))
        found = result_json(judge(sheet, valley_cards.deck(open_box(folder=folder))), (), False)
        assert found["total"] == sum(line["points"] for line in found["lines"])


@fuzzed
@given(spoilt(*SENTENCES))
def test_an_ability_that_is_understood_can_be_worded_and_stored(text):
    if found := parse_ability(text):
        assert describe(found).endswith(".")
        assert msgspec.json.decode(msgspec.json.encode(found), type=Ability) == found


@pytest.fixture(scope="module")
def parts(folder):
    teach(theirs := open_box(folder=folder / "theirs"), SOME[:2])
    theirs.record([colour("Zion", "red"), alike("Zion", "Arches"), border("Zion", "Arches")])
    deck = valley_cards.deck(open_box(sample=True, folder=folder))
    cards = [card for card in deck.values() if card.ability and card.ability.effects][:8]
    valley_cards.record(theirs, "Cards", [(card, None) for card in cards])
    pins = dict.fromkeys(PARKS, Pin(0.5, 0.5, PlacedBy.READ))
    picture = jpeg(size=(side := min(shared_box.BOARD_SIDES), side))
    board_picture.put(theirs, BoardPicture(digest_of(picture), side, side, pins), picture)
    with zipfile.ZipFile(io.BytesIO(shared_box.export(theirs)[0])) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as out:
        for name, content in parts.items():
            out.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def places(value):
    """Each container in a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in islice(keys, 10):  # one name or pin is like the next
        yield from places(value[key])
        yield value, key


def imports_whole_or_not_at_all(folder, content):
    """What is imported must then score, and export to a file that can be imported."""
    (folder / "ours" / "box.sqlite").unlink(missing_ok=True)
    box, shared = open_box(folder=folder / "ours"), None
    with suppress(BadInput):
        shared = box_import.opened(box, io.BytesIO(content), "it")
    if shared is None:
        assert not box.path.exists()
        return False
    box_import.apply(box, shared)
    assert shared_box.read(io.BytesIO(shared_box.export(box)[0])).facts == shared.facts
    for card, _ in shared.valley:
        entry = SheetCard(card.title, sure=("name",), hidden=0)
        result_json(judge(Sheet((Side((entry,)),)), valley_cards.deck(box)), (), False)
    return True


def test_the_shared_box_that_is_spoilt_below_is_good(folder, parts):
    assert imports_whole_or_not_at_all(folder, zipped(parts))


@fuzzed
@given(st.data())
def test_a_shared_box_with_a_wrong_value(folder, parts, data):
    index = json.loads(parts["box.json"])
    found = list(places(index))
    container, key = found[data.draw(st.integers(0, len(found) - 1))]
    others = json.loads(json.dumps([holder[at] for holder, at in found]))
    odd = [None, True, -1, 0, 10**30, 1.5, float("nan"), "", "\ud800", "\0", "x" * 3000, [], {}, [[]], [None]]
    container[key] = data.draw(st.sampled_from(odd) | st.sampled_from(others))
    if data.draw(st.integers(0, 7)) == 7:
        del container[key]
    imports_whole_or_not_at_all(folder, zipped(parts | {"box.json": json.dumps(index).encode()}))


@fuzzed
@given(st.data())
def test_a_shared_box_with_wrong_bytes(folder, parts, data):
    content = bytearray(zipped(parts))
    for _ in range(data.draw(st.integers(1, 3))):  # the list of files is at the end
        content[data.draw(st.integers(-400, 80) | st.integers(0, len(content) - 1))] = data.draw(
            st.integers(0, 255)
        )
    imports_whole_or_not_at_all(folder, bytes(content))
