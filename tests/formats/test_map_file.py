import csv
import io
import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from journeys import alike, border, coast, colour, drive, none_between

from companion.app.board.map_files import export_map, import_map
from companion.box import open_box
from companion.errors import BadInput
from companion.formats.map_file import read_map, write_map
from companion.formats.text_files import decode_text
from companion.ten_days import PARKS, Board

HEADER = "park,colour,oceans,borders\n"
CLEAN = HEADER + "Everglades,blue,atlantic,Biscayne; Dry Tortugas\nZion,,none,\nHawai'i Volcanoes,rosé,,\n"


@pytest.fixture
def imports(box, tmp_path):
    def run(rows):
        path = tmp_path / "map.csv"
        path.write_text(HEADER + rows, encoding="utf-8")
        import_map(path, box)
        return box.board()

    return run


def test_a_filled_cell_is_the_whole_truth_and_an_empty_one_says_nothing(imports):
    board = imports("Everglades,Blue,atlantic,Biscayne; Dry Tortugas\nZion,,none,\n")
    assert board.colour("Everglades") == "blue"
    assert board.borders("Biscayne", "Everglades").holds is True
    assert board.borders("Congaree", "Everglades").holds is False
    assert board.touches("Zion", "pacific").facts[0].source == "owner"
    assert (board.colour("Zion"), board.borders("Zion", "Bryce Canyon").holds) == (None, None)


@pytest.mark.parametrize("typed", ["BLUE", "blue.", "ｂｌｕｅ", "\xa0Blue "])
def test_a_colour_typed_another_way_is_not_another_colour(imports, typed):
    assert imports(f"Zion,blue,None.,\nArches,{typed},,\n").alike("Zion", "Arches").holds is True


def test_an_import_replaces_what_was_stored_and_is_undone_as_one(imports, box):
    before = imports("Zion,red,,Arches\nDenali,blue,,\n").answers
    board = imports("Arches,,,Canyonlands\nZion,orange,,\n")
    assert (board.borders("Zion", "Arches").holds, board.colour("Zion")) == (False, "orange")
    assert board.colour("Denali") == "blue"
    box.undo()
    assert box.board().answers == before


def test_an_import_replaces_answers_from_play_that_disagree_with_it(imports, box):
    box.record([alike("Zion", "Arches"), none_between("Zion", "Arches"), alike("Denali", "Katmai")])
    board = imports("Zion,red,,Capitol Reef\nArches,blue,,Capitol Reef\n")
    assert (board.alike("Zion", "Arches").holds, board.via("Zion", "Arches")) == (False, "Capitol Reef")
    assert board.alike("Denali", "Katmai").holds is True


def test_an_import_may_overrule_geography_and_the_inferred_coasts(imports):
    board = imports("Acadia,,pacific,Zion\nSequoia,,none,\n")
    assert (board.borders("Acadia", "Zion").holds, board.touches("Sequoia", "pacific").holds) == (True, False)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Zion,,,Arches\nArches,,,none\n", r"Arches borders Zion \(row 3\).*not border Zion \(row 4\)"),
        ("Zion,red,,\n\nzion,blue,,\n", r"red \(row 3\).*blue \(row 5\)"),
        ("Yosemite,,,Great Basin\n", r"Pinnacles borders Yosemite \(the rulebook\).*row 3"),
        ("Kenai Fjords,red,,\n", r"green \(the rulebook\)"),
        ("Isle Royale,,atlantic,\n", r"does not touch the Atlantic \(the rulebook\)"),
        ("Congaree,red,,\nJoshua Tree,blue,,\n", r"same colour \(the rulebook\).*row 3.*row 4"),
        ("American Samoa,,,Haleakala; Hawaii Volcanoes\n", r"No third park.*\(the rulebook\).*row 3"),
        (
            "Zion,a,,\nArches,b,,\nAcadia,c,,\nKatmai,d,,\n",
            r"five colours.*d \(row 6\) and green \(the rulebook\)",
        ),
        ("Zoin,red,,\n", "Row 3: No park.*Zion"),
        ("Zion,,,Grand\n", "Row 3:.*several"),
        ("Zion,,,Zion\n", "Row 3: Zion is named in its own"),
        ("Zion,,,none; Arches\n", 'Row 3: No park is called "none"'),
        ("Zion,,indian,\n", "Row 3:.*not an ocean"),
        ("Zion,none,,\n", "Row 3:.*not a colour"),
        (",red,,\n", "Row 3: It names no park"),
        ('Zion,"red,,\nArches,blue,,\n', "Row 3"),
    ],
)
def test_a_bad_file_is_refused_whole_and_names_the_rows(imports, box, rows, message):
    with pytest.raises(BadInput, match=message):
        imports("Denali,blue,,\n" + rows)
    assert not box.path.exists()


def test_a_sixth_colour_is_refused_when_the_others_are_stored(imports):
    imports("Zion,a,,\nArches,b,,\nAcadia,c,,\nKatmai,d,,\n")
    with pytest.raises(BadInput, match=r"five colours.*stored earlier.*Denali is e \(row 2\)"):
        imports("Denali,e,,\n")
    assert imports("Denali,e,,\nZion,e,,\n").colours == ("b", "c", "d", "e", "green")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header"),
        ("Zion,red,,\n", "no header"),
        ("park,colour,boarders\nZion,red,Arches\n", "Did you mean borders"),
        ("park,colour,color\nZion,red,blue\n", "colour twice"),
        ("park,borders,colour\nZion,Arches,Bryce Canyon,red\n", "more cells than the header"),
    ],
)
def test_a_file_of_unclear_shape_names_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        read_map(text)


def rewritten(delimiter=",", order=(0, 1, 2, 3), **options):
    text = io.StringIO()
    rows = [[row[place] for place in order] for row in csv.reader(CLEAN.splitlines())]
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


SAVED = {
    "semicolons": rewritten(";").encode(),
    "semicolons, unquoted": CLEAN.replace(",", ";").encode(),
    "tabs": rewritten("\t").encode(),
    "all quoted": rewritten(quoting=csv.QUOTE_ALL).encode(),
    "other order": rewritten(order=(3, 1, 0, 2)).encode(),
    "commas in a list": CLEAN.replace("Biscayne; Dry Tortugas", '"Biscayne, Dry Tortugas"').encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "Windows": CLEAN.replace("'", "’").replace("\n", "\r\n").encode("cp1252"),
    "old Mac lines": CLEAN.replace("\n", "\r").encode(),
    "capitals": CLEAN.upper().encode(),
    "color": CLEAN.replace("colour", " Color ").encode(),
    "title": f"Our map, by park\n,,,\n{CLEAN}".encode(),
    "pasted from a chat": f"```csv\n{CLEAN}```".encode(),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "a column of notes": ("notes," + CLEAN.strip().replace("\n", "\nchecked,")).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_means_the_same_however_it_was_saved(way):
    assert set(read_map(decode_text(SAVED[way])).facts) == set(read_map(CLEAN).facts)


def test_an_export_imports_to_the_same_facts(box, tmp_path):
    box.record(
        [
            *read_map(CLEAN).facts,
            *(border("Zion", "Arches"), border("Zion", "Denali", False), none_between("Zion", "Acadia")),
            *(alike("Zion", "Arches"), alike("Zion", "Denali", False)),
            *(coast("Acadia", "atlantic"), coast("Sequoia", "pacific", False)),
            *(drive("Dry Tortugas", "Everglades", True), drive("Sequoia", "Channel Islands", False)),
        ]
    )
    export_map(tmp_path / "out.csv", box)
    other = open_box(folder=tmp_path / "other")
    import_map(tmp_path / "out.csv", other)
    assert other.board().answers == box.board().answers


@pytest.mark.parametrize("share", [0, 0.05, 0.5, 0.99, 1])
def test_any_part_of_a_board_survives_the_round_trip(share):
    rng, whole = random.Random(1), open_box(sample=True).board()
    facts = list(whole.answers.values())
    facts += [alike(a, b, whole.alike(a, b).holds) for a, b in combinations(list(PARKS)[:12], 2)]
    board = Board(fact for fact in facts if rng.random() < share)
    assert Board(read_map(write_map(board)).facts).answers == board.answers


def test_geography_and_inferred_coasts_are_not_exported():
    board = Board([coast("Sequoia", "atlantic", False)])
    assert {fact.id for fact in read_map(write_map(board)).facts} == {
        "coast:Sequoia|atlantic",
        "coast:Isle Royale|atlantic",
        "coast:Isle Royale|pacific",
        "colour:Kenai Fjords",
        "colour:Great Smoky Mountains",
    }


@pytest.mark.parametrize("name", ["=1+1", "+red", "-red", "@sum(a1)", "'=red"])
def test_a_colour_cannot_become_a_formula(name):
    text = write_map(Board([colour("Zion", name)]))
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(text.splitlines()) for cell in row)
    assert colour("Zion", name) in read_map(text).facts


@given(st.lists(st.sampled_from([*',;"\n\t ', "Zion", "Arches", "none", "red", "pacific", "\0"])) | st.text())
def test_any_rows_are_a_map_or_bad_input(pieces):
    try:
        Board(read_map(HEADER + "".join(pieces)).facts)
    except BadInput as error:
        assert "row" in str(error).lower()
