import random

import pytest
from companion.training.benchmark.owner import Owner, TrueMap
from journeys import alike, border, colour, judge, none_between, padded
from sample_board import ScriptedBoard, true_map

from companion.app.board import doubts, editor, palette, photo, view
from companion.box import open_box
from companion.box.board import board_picture
from companion.errors import BadInput, Stale
from companion.ten_days import PARKS, TRANSPORTS, Board, Day, Outcome, Topic, check
from companion.ten_days.regions import REGIONS, Coverage

CANYONS, CALIFORNIA, EAST = REGIONS["canyons"], REGIONS["california"], REGIONS["east"]
ZION_BRYCE = "border:Bryce Canyon|Zion"


@pytest.fixture
def scripted(monkeypatch):
    return ScriptedBoard(monkeypatch)


@pytest.fixture
def pictured(box, scripted):
    scripted.guessed = set()
    photo.store(box, scripted.seen())
    return box


def shown(box, region=CANYONS):
    return view.region(box, editor.opened(box, region))


def accept_the_ticks(box, region=CANYONS):
    return editor.accept(box, region, shown(box, region)["fingerprint"])


def confirm_every_park(box, region=CANYONS):
    fingerprint = editor.opened(box, region).fingerprint
    editor.confirm(box, region, region.parks, fingerprint)
    return fingerprint


def accept(box, region=CANYONS):
    for drive in editor.opened(box, region).review.drives():
        editor.change(box, region, drive.fact.id, "yes")
    return editor.accept(box, region, confirm_every_park(box, region))


def journeys(count):
    """Parks alone and with every transport between them, the three unclear drives among them."""
    chance = random.Random(6)
    for _ in range(count):
        cards = []
        while len(cards) < 9:
            region = chance.choice(list(REGIONS.values()))
            cards += [chance.choice(region.parks), *chance.choices(TRANSPORTS, k=chance.randrange(2))]
            cards.append(chance.choice(region.parks if chance.random() < 0.7 else list(PARKS)))
        yield [Day(card) for card in [*cards, "Zion"][:10]]
    for drive in ("Dry Tortugas, Everglades", "Channel Islands, Sequoia", "Channel Islands, Joshua Tree"):
        yield judge(padded(drive.replace(", ", ", motorhome, "))).days


def test_every_park_is_in_one_region():
    assert sorted(park for region in REGIONS.values() for park in region.parks) == sorted(PARKS)


@pytest.mark.parametrize("with_photo", [True, False])
def test_after_the_editor_no_leg_is_open_and_the_map_is_the_truth(box, scripted, with_photo):
    if with_photo:
        photo.store(box, scripted.seen())
    truth = scripted.truth
    # With a border that geography rules out, one that the estimate lacks, and no park behind a drive.
    borders = {pair for pair in truth.borders if not {"Dry Tortugas", "Biscayne"} <= set(pair)}
    borders -= {("Dry Tortugas", "Hot Springs"), ("Bryce Canyon", "Zion")}
    borders |= {("Acadia", "Zion"), ("Arches", "Zion")}
    truth = TrueMap(truth.colours, borders, {*truth.coasts, ("Arches", "atlantic")})
    assert truth.faults(box.board())
    owner = Owner(box, truth)
    owner.settle()
    assert truth.faults(box.board()) == []
    assert owner.taps["accepting"] == len(REGIONS) and owner.taps["unclear drives"]
    assert (owner.taps["colours"] == 0) is with_photo
    assert Coverage.of(box.board()).settled() == len(PARKS)
    for days in journeys(300):
        verdict = check(days, box.board())
        assert not verdict.questions and all(leg.status != "unconfirmed" for leg in verdict.legs), days


def test_nothing_unaccepted_decides_a_verdict(pictured):
    photo.move_pin(pictured, photo.required(pictured).digest, "Zion", 0.3, 0.3)
    photo.confirm_pins(pictured, photo.required(pictured).digest)
    for region in REGIONS.values():
        shown(pictured, region)
    editor.change(pictured, CANYONS, ZION_BRYCE, "no")
    editor.change(pictured, CANYONS, "colour:Zion", "green")
    editor.change(pictured, CANYONS, "coast:Zion|atlantic", "yes")
    board = open_box().board()
    assert board.answers == {} and pictured.history() == []
    assert all(check(days, board) == check(days, Board()) for days in journeys(30))


def test_accepting_every_region_stores_nothing_of_the_estimate(box):
    assert [accept_the_ticks(box, region) for region in REGIONS.values()] == [None] * len(REGIONS)
    assert box.board().answers == {}


def test_one_tap_confirms_a_park_and_no_other(box):
    editor.confirm(box, CANYONS, ["Zion"], shown(box)["fingerprint"])
    assert [park for park in CANYONS.parks if not shown(box)["parks"][park]["unconfirmed"]] == ["Zion"]
    assert all("Zion" in fact.subject for fact in accept_the_ticks(box).facts)
    assert Coverage.of(box.board()).borders >= {"Zion"}


def test_what_the_photo_leaves_unclear_is_not_stored_unconfirmed(pictured, scripted):
    scripted.borders[("Bryce Canyon", "Zion")] = 0.3
    scripted.colours["Zion"] = ("red", 0.6)
    scripted.unseen = {"Arches"}
    accept_the_ticks(pictured)
    board = pictured.board()
    assert (board.borders("Bryce Canyon", "Zion").holds, board.colour("Zion")) == (None, None)
    assert not any("Arches" in fact.subject and fact.value for fact in board.answers.values())
    assert (
        board.borders("Arches", "Canyonlands").holds is None
        and board.borders("Mesa Verde", "Canyonlands").holds
    )
    assert board.colour("Mesa Verde") == scripted.truth.colours["Mesa Verde"]


def test_a_stored_colour_that_the_photo_plainly_contradicts_is_marked(pictured, scripted):
    accept(pictured)
    wrong = next(word for word in ("red", "blue") if word != scripted.truth.colours["Arches"])
    pictured.record([colour("Arches", wrong)])
    parks = shown(pictured)["parks"]
    assert [park for park in CANYONS.parks if parks[park]["colour"]["doubtful"]] == ["Arches"]
    assert parks["Arches"]["colour"]["value"] == wrong


def test_a_region_is_not_accepted_with_its_question_open(pictured, scripted):
    region = next(each for each in REGIONS.values() if "Dry Tortugas" in each.parks)
    scripted.borders = {pair: 1.0 for pair in scripted.borders if "Dry Tortugas" not in pair}
    with pytest.raises(BadInput, match="Answer the question"):
        accept_the_ticks(pictured, region)
    assert pictured.board().answers == {}
    assert accept(pictured, region)


def test_accepting_a_region_stores_nothing_about_the_others(pictured):
    editor.change(pictured, EAST, "colour:Acadia", "red")
    step = accept(pictured)
    assert all(set(fact.subject) & set(CANYONS.parks) for fact in step.facts)
    assert Coverage.of(pictured.board()).settled(CANYONS.parks) == len(CANYONS.parks)
    assert shown(pictured, EAST)["parks"]["Acadia"]["colour"]["standing"] == "changed"


def test_ready_to_play_stores_a_colour_that_only_followed_from_an_answer_in_play(pictured, scripted):
    word = scripted.truth.colours["Acadia"]
    twin = next(park for park, its in scripted.truth.colours.items() if its == word and park != "Acadia")
    answer = pictured.record([colour("Acadia", word), alike("Acadia", twin)])
    doubts.accept_the_clear(pictured, editor.opened(pictured, doubts.WHOLE).fingerprint)
    pictured.undo(answer.id)
    assert pictured.board().colour(twin) == word


def test_a_proposal_never_overwrites_what_is_known(pictured, scripted):
    assert scripted.truth.colours["Zion"] != scripted.truth.colours["Canyonlands"]
    known = [
        border("Zion", "Bryce Canyon", False),
        colour("Mesa Verde", "green"),
        alike("Zion", "Canyonlands"),
        none_between("Zion", "Capitol Reef"),
    ]
    pictured.record(known)
    scripted.borders[("Acadia", "Zion")] = 0.99
    scripted.borders[("Great Basin", "Yosemite")] = 0.01
    zion = shown(pictured)["parks"]["Zion"]["borders"]
    assert (zion["Bryce Canyon"]["value"], zion["Bryce Canyon"]["standing"]) == (False, "known")
    assert (zion["Acadia"]["value"], zion["Acadia"]["doubtful"]) == (False, True)
    for region in REGIONS.values():
        accept(pictured, region)
    board = pictured.board()
    assert all(board.answers[fact.id] == fact for fact in known)
    assert board.colour("Zion") == board.colour("Canyonlands")
    assert board.borders("Acadia", "Zion").holds is False and board.borders("Great Basin", "Yosemite").holds


def test_the_owners_own_change_replaces_a_comparison_from_play(box):
    box.record([alike("Zion", "Arches"), colour("Arches", "red")])
    editor.change(box, CANYONS, "colour:Zion", "green")
    assert box.board().colour("Zion") == "red"
    accept(box)
    assert (box.board().colour("Zion"), box.board().colour("Arches")) == ("green", "red")


@pytest.mark.parametrize(
    ("region", "fact", "answer", "named"),
    [
        ("california", "border:Pinnacles|Yosemite", "no", "Pinnacles borders Yosemite"),
        ("alaska", "colour:Kenai Fjords", "red", "Kenai Fjords is green"),
        ("midwest", "coast:Isle Royale|atlantic", "yes", "Isle Royale does not touch the Atlantic"),
        ("pacific", "border:American Samoa|Haleakalā", "yes", "No third park borders both Haleakalā"),
    ],
)
def test_the_rulebook_cannot_be_contradicted(box, region, fact, answer, named):
    editor.change(box, REGIONS["pacific"], "border:American Samoa|Hawai'i Volcanoes", "yes")
    before = shown(box, REGIONS[region])
    with pytest.raises(BadInput, match=named) as refusal:
        editor.change(box, REGIONS[region], fact, answer)
    assert "rulebook" in str(refusal.value) and shown(box, REGIONS[region]) == before


def test_parks_that_the_rulebook_calls_alike_change_colour_together(pictured, scripted):
    scripted.colours["Joshua Tree"] = ("blue", 0.6)
    assert shown(pictured, CALIFORNIA)["parks"]["Joshua Tree"]["colour"]["value"] == "red"
    accept(pictured, CALIFORNIA)
    editor.change(pictured, EAST, "colour:Congaree", "yellow")
    accept(pictured, EAST)
    assert {pictured.board().colour(park) for park in ("Joshua Tree", "Congaree")} == {"yellow"}


def test_what_changed_unseen_is_not_accepted(pictured):
    seen = shown(pictured)["fingerprint"]
    editor.change(pictured, CANYONS, ZION_BRYCE, "no")
    with pytest.raises(Stale):
        editor.accept(pictured, CANYONS, seen)
    assert pictured.board().answers == {}


def test_undoing_an_acceptance_keeps_its_corrections_as_changes(pictured):
    editor.change(pictured, CANYONS, ZION_BRYCE, "no")
    confirm_every_park(pictured)
    before = shown(pictured)
    step = accept(pictured)
    assert shown(pictured)["changes"] == 0 and accept(pictured) is None
    pictured.undo(step.id)
    assert pictured.board().answers == {} and shown(open_box()) == before
    editor.discard(pictured, CANYONS)
    assert shown(pictured)["parks"]["Zion"]["borders"]["Bryce Canyon"]["value"] is True


def test_with_no_photo_no_colour_is_invented(box):
    accept(box)
    progress = Coverage.of(box.board())
    assert set(CANYONS.parks) <= progress.borders and not set(CANYONS.parks) & progress.colours
    assert CANYONS in progress.unfinished()


def test_a_park_whose_territory_was_not_seen_gets_no_colour_from_the_photo(pictured, scripted):
    scripted.unseen = {"Zion"}
    accept(pictured)
    assert pictured.board().colour("Zion") is None and pictured.board().colour("Arches")


def test_renaming_a_colour_renames_its_parks_changes_and_proposals(pictured):
    accept(pictured)
    editor.change(pictured, EAST, "colour:Acadia", "red")
    five = editor.colours(pictured)
    same = {each.word: each.word for each in five}
    palette.rename(pictured, five, same | {"red": "Rust", "blue": "red"})
    for region in REGIONS.values():
        accept(pictured, region)
    expected = true_map().colours | {"Acadia": "red"}
    assert all(
        pictured.board().colour(park) == {"red": "rust", "blue": "red"}.get(word, word)
        for park, word in expected.items()
    )


def test_undoing_a_region_takes_back_its_colours_after_they_were_renamed(pictured, scripted):
    assert scripted.truth.colours["Zion"] == "yellow"
    editor.change(pictured, CANYONS, "colour:Zion", "red")
    step = accept(pictured)
    accept(pictured, CALIFORNIA)
    five = editor.colours(pictured)
    palette.rename(pictured, five, {each.word: each.word for each in five} | {"red": "rust", "blue": "red"})
    pictured.record([colour("Arches", "rust")])
    editor.undo(pictured, step.id)
    board = pictured.board()
    assert [park for park in CANYONS.parks if board.colour(park)] == ["Arches"]
    assert board.colour("Joshua Tree") == "rust"
    zion = shown(pictured)["parks"]["Zion"]["colour"]
    assert (zion["value"], zion["standing"]) == ("rust", "changed")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"green": "olive"}, r"is green \(rulebook\)"),
        ({"red": "Blue"}, "different"),
        ({"red": " "}, "not a colour"),
    ],
)
def test_bad_colour_names_are_refused(box, typed, cause):
    five = editor.colours(box)
    with pytest.raises(BadInput, match=cause):
        palette.rename(box, five, {each.word: each.word for each in five} | typed)
    assert editor.colours(box) == five


def test_a_photo_takes_the_words_that_the_box_already_uses(box, scripted):
    box.record([colour("Zion", "butter")])
    photo.store(box, scripted.seen())
    assert scripted.truth.colours["Theodore Roosevelt"] == scripted.truth.colours["Zion"]
    assert shown(box)["parks"]["Theodore Roosevelt"]["colour"]["value"] == "butter"


def test_a_moved_pin_is_surveyed_anew_and_the_colours_keep_their_words(pictured, scripted):
    editor.change(pictured, CANYONS, ZION_BRYCE, "no")
    before = shown(pictured)
    scripted.words.reverse()
    photo.move_pin(pictured, photo.required(pictured).digest, "Acadia", 0.5, 0.25)
    assert shown(pictured)["fingerprint"] == before["fingerprint"]
    assert len(scripted.surveys) == 2 and scripted.surveys[1]["Acadia"] == pytest.approx((500, 175), abs=1)


def test_another_photo_or_none_loses_no_fact(pictured, scripted):
    accept(pictured)
    facts = pictured.board().answers
    scripted.ground, scripted.borders = (9, 9, 9), {}
    photo.store(pictured, scripted.seen())
    assert shown(pictured)["news"] is False
    board_picture.remove(pictured)
    assert pictured.board().answers == facts and pictured.board().fact(Topic.COLOUR, "Zion")
    assert check(judge(padded("Zion, Acadia")).days, pictured.board()).outcome is Outcome.BROKEN
