"""An import says all that it left out or replaced, and a slip in a colour never decides a flight."""

import pytest
from journeys import WIN, alike, border, colour, judge

from companion.ten_days.colour_words import may_be_one

HEADER = "park,colour,oceans,borders\n"
FLIGHT = WIN.replace("Congaree", "Zion")  # from Joshua Tree


@pytest.fixture
def imports(run, tmp_path):
    def imports(text, *flags):
        (tmp_path / "map.csv").write_text(text, encoding="utf-8")
        return run("map", "import", "map.csv", *flags)

    return imports


@pytest.mark.parametrize(("one", "other"), [("grey", "Gray"), ("light blue", "light-blue"), ("rosé", "rose")])
@pytest.mark.parametrize("files", [1, 2])
def test_two_spellings_are_one_colour(imports, run, box, one, other, files):
    first, second = f"Joshua Tree,{one},,\n", f"Zion,{other},,\n"
    for rows in [first + second] if files == 1 else [first, second]:
        said = imports(HEADER + rows).out
    assert f'"{other}" was taken as "{one}"' in said and box.board().colour("Zion") == one
    assert run("check", "--days", FLIGHT).status == 0


def test_a_misspelt_colour_is_named_and_the_flight_is_asked_about(imports, run):
    text = HEADER + "Joshua Tree,yellow,,\nZion,yelow,,\n"
    assert '"yellow" and "yelow" may be one colour' in imports(text).out
    assert "yelow" in imports(text, "--json").objects[0]["notes"][0]
    (verdict,) = run("check", "--days", FLIGHT, "--json").objects
    assert verdict["verdict"] == "unconfirmed"
    assert [each["text"] for each in verdict["questions"]] == ["Are Joshua Tree and Zion the same colour?"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("yellow", slip) for slip in ("yelow", "yelllow", "yellwo", "yello", "yel", "ylw", "yellowish")),
        *(("green", slip) for slip in ("gren", "grene", "greens", "geen")),
        *[("grey", "gray"), ("red", "rde"), ("red", "redd"), ("red", "reddish"), ("purple", "perpel")],
        *[("sea blue", "see blue"), ("turquoise", "turqoise")],
    ],
)
def test_words_that_may_be_one_colour_decide_no_flight_however_they_were_stored(one, other):
    named = colour("Joshua Tree", one), colour("Zion", other)
    assert judge(FLIGHT, *named).outcome == "unconfirmed"
    assert judge(FLIGHT, named[0], colour("Acadia", other), alike("Acadia", "Zion")).outcome == "unconfirmed"
    assert judge(FLIGHT, *named, alike("Joshua Tree", "Zion")).outcome == "complete"
    assert judge(FLIGHT, *named, alike("Joshua Tree", "Zion", False)).outcome == "broken"


def test_a_misspelling_does_not_count_as_one_of_the_five():
    words = {"Acadia": "red", "Arches": "blue", "Denali": "yellow", "Katmai": "yelow", "Joshua Tree": "green"}
    unlike = [alike("Zion", park, False) for park in list(words)[:4]]
    assert judge(FLIGHT, *(colour(*each) for each in words.items()), *unlike).outcome == "unconfirmed"


@pytest.mark.parametrize(
    "pair",
    [
        "green/grey",
        "green/gray",
        "dark-green/dark-grey",
        "pink/pine",
        "amber/umber",
        "blue/light-blue",
        "green/sea-green",
        "teal/tan",
        "red/rose",
        "colour-1/colour-2",
        "a/b",
        "blue/black",
        "rot/blau",
        "红/绿",
    ],
)
def test_different_colours_stay_different(pair):
    assert not may_be_one(*pair.split("/"))


def test_a_misspelt_sixth_colour_is_refused_by_name(imports, box):
    refused = imports(HEADER + "Acadia,red,,\nArches,blue,,\nDenali,yellow,,\nKatmai,pink,,\nZion,yelow,,\n")
    assert refused.status == 2 and 'Are "yellow" and "yelow" one colour?' in refused.err
    assert not box.path.exists()


@pytest.mark.parametrize(
    "mark",
    ["tbd", "T.B.D.", "n/a", "unknown", "??", "-", "to do", "not sure", "red?", "red or blue", "#REF!"],
)
def test_a_mark_for_not_known_is_named_and_changes_nothing(imports, box, mark):
    box.record([colour("Zion", "red")])
    done = imports(f"{HEADER}Zion,{mark},{mark},{mark}\nArches,{mark},,\n")
    assert f'"{mark}" under colour was taken as not known (rows 2 and 3)' in done.out
    assert (done.status, list(box.board().answers.values())) == (0, [colour("Zion", "red")])


def test_every_column_is_read_or_named(imports, box):
    text = "park,colour,sea,touches,,,next to,notes\nAcadia,yellow,atlantic,Zion,x,,Shenandoah,\n"
    assert 'Left out 3 columns: "touches", "column 5" and "notes"' in imports(text).out
    assert imports(text, "--json").objects[0]["left_out"] == ["touches", "column 5", "notes"]
    board = box.board()
    assert board.touches("Acadia", "atlantic").holds and board.borders("Acadia", "Shenandoah").holds


@pytest.mark.parametrize(
    ("text", "cause"),
    [(HEADER, "has no rows"), (HEADER + ",,,\n", "has no rows"), ("park,touches\nZion,Arches", '"touches"')],
)
def test_a_file_that_says_nothing_is_refused_with_the_cause(imports, text, cause):
    refused = imports(text)
    assert refused.status == 2 and cause in refused.err


def test_every_known_fact_that_is_replaced_is_named(imports, run, box):
    box.record(
        [border("Zion", "Arches"), colour("Zion", "red"), alike("Zion", "Denali"), border("Zion", "Saguaro")]
    )
    text = HEADER + "Zion,blue,,Acadia; Saguaro\nDenali,red,,\n"
    replaced = [
        ("Zion is red.", "Zion is blue.", "owner"),
        ("Arches borders Zion.", "Arches does not border Zion.", "owner"),
        ("Denali and Zion are the same colour.", None, "owner"),
        ("Acadia does not border Zion.", "Acadia borders Zion.", "geography"),
    ]
    (done,) = imports(text, "--json").objects
    assert [(each["was"], each["now"], each["source"]) for each in done["replaced"]] == replaced
    run("map", "undo")
    said = imports(text).out
    assert "Replaced 4 known facts" in said and all(was in said for was, _, _ in replaced)
