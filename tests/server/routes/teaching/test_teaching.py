import io
import re
from unittest.mock import Mock

from journeys import WIN, colour
from serving import jpeg
from tabletop import new_game
from taught import SOME, add_model, picture, teach

from companion.app.sharing import shared_box
from companion.app.teaching import lessons, libraries, runs
from companion.app.teaching.decks import TEN_DAYS
from companion.box import open_box
from companion.box.teaching import examples, namers

DECK = TEN_DAYS.key
UNSURE = WIN.replace("Wind Cave", "Wind Cave?")


def learned(box):
    """But for what a hand taught by winning."""
    won = {row["id"] for row in box.rows("SELECT id FROM examples WHERE accepted IS NOT NULL")}
    return [(each.name, each.misread) for each in examples.taught(box, DECK) if each.id not in won]


def test_a_correction_in_play_is_used_for_the_next_photo(phone, reader, box):
    phone.photograph(UNSURE)
    assert reader.references is None
    phone.send("days/1", {"card": "Zion"})
    assert learned(box) == [("Zion", "Wind Cave")]
    phone.photograph(WIN)
    assert set(reader.references.names) == {"Zion"}
    phone.upload("/sample/photos", jpeg())
    assert reader.references is None


def test_a_change_against_a_sure_reading_is_for_that_hand_until_it_is_called_a_misreading(phone, box):
    phone.photograph(WIN)
    for card in ("Zion", "Congaree", "Congaree"):
        phone.send("days/1", {"card": card})
        assert (phone.cards[0], learned(box)) == (card, [])
        assert "for this hand only, in place of Wind Cave" in phone.page
    phone.send("days/1/remember")
    assert learned(box) == [("Congaree", "Wind Cave")] and "Learned:" in phone.page
    phone.send("days/1/unlearn")
    assert (phone.cards[0], learned(box)) == ("Congaree", []) and "Learned:" not in phone.page
    phone.send("days/1", {"card": "Wind Cave"})
    assert learned(box) == [] and "this hand only" not in phone.page
    assert phone.send("days/1/remember").status_code == 400


def test_what_the_checklist_teaches_is_said_and_can_be_undone(phone, box):
    question = re.search(r'name="([^"]+)" value="Wind Cave"', phone.photograph(UNSURE))[1]
    phone.send("checklist", {question: "Zion"})
    assert learned(box) == [("Zion", "Wind Cave")] and "Undo learning Zion" in phone.page
    phone.send("days/1/unlearn")
    assert learned(box) == []


def test_a_what_if_leaves_what_another_hand_taught(phone, box):
    phone.photograph(UNSURE)
    phone.send("days/1", {"card": "Wind Cave"})
    phone.photograph(WIN)
    phone.send("days/1", {"card": "Zion"})
    assert learned(box) == [("Wind Cave", None)]


def test_a_visitor_changes_no_sample_for_the_next(phone, reader):
    sample = open_box(sample=True)
    reader.sees(UNSURE)
    phone.url = phone.post("/sample/try/win").json["url"]
    for day in (1, 2):
        phone.send(f"days/{day}", {"card": "Zion"})
        assert phone.send(f"days/{day}/remember").status_code == 400
    assert learned(sample) == [] and "misread" not in phone.page
    teach(sample, SOME[:2])
    phone.post("/sample/try/win")
    assert reader.references is None


def test_the_coach_learns_nothing(phone, reader, box):
    reader.sees(UNSURE)
    url = phone.upload("/own/coach/photos", jpeg()).json["url"]
    for day in (1, 2):
        assert phone.post(f"{url}/days/{day}", data={"revision": day, "card": "Zion"}).status_code == 200
    assert learned(box) == []


def test_a_second_thought_withdraws_the_example_and_so_does_removing_the_card(phone, box):
    phone.photograph(UNSURE)
    phone.send("days/1", {"card": "Zion"})
    phone.send("days/1", {"card": "Arches"})
    assert learned(box) == []
    phone.send("days/1/remember")
    phone.send("swap")
    assert learned(box) == [("Arches", "Zion")]
    phone.send("days/6/remove")
    assert learned(box) == []


def test_a_guess_is_learned_once_its_player_chooses_it(phone, box):
    page = phone.photograph(UNSURE)
    question, rest = re.search(r'name="([^"]+)" value="Wind Cave"([^>]*)', page).groups()
    assert "checked" not in rest and learned(box) == []
    assert phone.send("checklist", {question: "Wind Cave"}).status_code == 200
    assert learned(box) == [("Wind Cave", None)]


def test_a_transport_is_learned_only_once_the_way_up_is_settled(phone, box):
    page = phone.photograph(WIN.replace("motorhome", "motorhome?"), order_sure=False)
    phone.send("checklist", {re.search(r'name="([^"]+)" value="motorhome"', page)[1]: "motorhome"})
    assert learned(box) == []
    question = re.search(r'name="([^"]+)" value="swap"', phone.page)[1]
    kept = next(
        each for each in re.findall(rf'name="{question}" value="(\w+)"', phone.page) if each != "swap"
    )
    phone.send("checklist", {question: kept})
    assert learned(box) == [("motorhome", None)]


def test_an_example_from_a_hand_is_hidden_from_others_until_it_is_shared(start, box):
    new_phone, link = start()
    mine, other = new_phone().join(link), new_phone().join(link)
    mine.photograph(UNSURE)
    mine.send("days/1", {"card": "Zion"})
    (example,) = examples.taught(box, DECK)
    urls = [f"/own/teach/cards/{example.id}", f"/own/teach/cards/{example.id}/{example.digest}.jpg"]

    def seen_by(phone):
        export = shared_box.read(io.BytesIO(phone.get("/own/teach/export").data))
        listed = "Zion" in phone.get("/own/teach/cards").text, "1 of 67" in phone.get("/own/teach").text
        return [*listed, *(phone.get(url).status_code == 200 for url in urls), bool(export.decks[0].pictures)]

    assert (seen_by(mine), seen_by(other)) == ([True] * 4 + [False], [False] * 5)
    new_game(other, box)
    assert seen_by(other) == [False] * 5
    mine.post("/players/share")
    assert seen_by(other) == [True] * 5


def test_a_test_photo_is_corrected_and_confirmed_but_teaches_nothing(phone, reader, box):
    reader.sees("Zion, Arches, Denali")
    short = phone.upload("/own/teach/photos?test=1", jpeg("red")).json["url"]
    assert "five or ten" in phone.get(short).text and "five or ten" in phone.post(short).json["error"]
    phone.post(f"{short}/discard")
    reader.sees(UNSURE)
    url = phone.upload("/own/teach/photos?test=1", jpeg()).json["url"]
    card = re.search(r'href="([^"]+)" aria-label="Wind Cave, unsure"', phone.get(url).text)[1]
    assert phone.post(card, data={"card": "Zion"}).json["url"] == url
    assert phone.post(url).json["url"] == "/own/teach"
    (lesson,) = runs.test_photos(box, TEN_DAYS)
    assert (lesson.cards[0].name, learned(box)) == ("Zion", [])
    phone.post(f"{url}/discard")
    assert phone.get(url).status_code == phone.get(card).status_code == 404


def undo_buttons(phone, url):
    return re.findall(r'action="(/own/teach/deleted/\d+)"', phone.get(url).text)


def test_a_deleted_picture_and_a_deleted_photo_come_back_whole(phone, box):
    cards = [(examples.Example(name), jpeg((40 * n, 0, 0))) for n, name in enumerate(SOME[:3])]
    examples.confirm(box, lesson := lessons.keep(box, TEN_DAYS, "photo", picture("Zion"), cards, test=False))
    before = examples.taught(box, DECK)
    (undo_card,) = undo_buttons(phone, phone.post(f"/own/teach/cards/{before[0].id}/delete").json["url"])
    (undo_photo,) = undo_buttons(phone, phone.post(f"/own/teach/photos/{lesson.id}/discard").json["url"])
    assert learned(box) == [] and examples.lessons(box, DECK) == []
    assert undo_buttons(phone, "/own/teach/cards") == [undo_photo]
    assert phone.get(phone.post(undo_photo).json["url"]).status_code == 200
    assert examples.taught(box, DECK) == before[1:]
    assert phone.get(phone.post(undo_card).json["url"]).status_code == 200
    assert examples.taught(box, DECK) == before
    assert "undone already" in phone.post(undo_card).json["error"]


def test_only_the_latest_deletions_are_kept(box, monkeypatch):
    monkeypatch.setattr(examples, "KEPT_REMOVALS", 2)
    for example in teach(box, SOME[:3]):
        examples.delete(box, example)
    assert [each.cards[0].name for each in examples.removals(box, DECK)] == [SOME[2], SOME[1]]
    assert len(box.rows("SELECT id FROM examples")) == 2


def test_a_deleted_card_of_a_hidden_hand_stays_hidden(start):
    new_phone, link = start()
    mine, other = new_phone().join(link), new_phone().join(link)
    mine.photograph(UNSURE)
    mine.send("days/1", {"card": "Zion"})
    mine.send("days/1/unlearn")
    (undo,) = undo_buttons(mine, "/own/teach/cards")
    assert "Zion" not in other.get("/own/teach/cards?deleted=1").text
    assert other.post(undo).status_code == 400


def test_a_bad_file_among_three_is_named_and_the_others_are_kept(phone, reader, box):
    reader.sees(WIN)
    reply = phone.upload("/own/teach/photos?test=1", jpeg("red"), b"no picture", jpeg("blue")).json
    assert reply["message"].startswith("Kept 2 of 3 photos. Photo 2 ")
    assert len(lessons.checklist(box, TEN_DAYS).waiting) == 2


def test_deleting_a_picture_marks_the_model_stale_and_it_can_be_rolled_back_once(phone, box):
    first, *_ = teach(box, SOME[:3])
    older, newer = add_model(box, SOME[:2]), add_model(box, SOME[:3])
    assert "Stale" not in phone.get("/own/teach/training").text
    phone.post(f"/own/teach/cards/{first.id}/delete")
    assert "Stale" in phone.get("/own/teach/training").text and "Stale" in phone.get("/own/teach").text
    for _ in range(2):
        phone.post("/own/teach/training/rollback", data={"model": newer.id})
    assert namers.in_use(box, DECK).id == older.id


def test_one_button_installs_what_training_needs_and_says_its_size_first(phone, box, monkeypatch):
    monkeypatch.setattr(libraries, "present", lambda: False)
    monkeypatch.setattr(runs, "require_lessons", lambda *_: None)
    commands = []
    monkeypatch.setattr(runs.subprocess, "Popen", lambda command, **_: commands.append(command) or Mock())
    assert re.search(r"about [\d.]+ GB.*Install and train", phone.get("/own/teach/training").text, re.S)
    assert "[train]" in phone.post("/own/teach/training/start", data={"minutes": 5}).json["error"]
    assert not commands
    phone.post("/own/teach/training/start", data={"minutes": 5, "install": "yes"})
    assert "--install" in commands[0]


def test_an_imported_model_that_was_rolled_back_can_be_chosen_again(phone, box):
    teach(box, SOME[:2])
    model = add_model(box, SOME[:2])
    phone.post("/own/teach/training/rollback", data={"model": model.id})
    assert namers.in_use(box, DECK) is None and "Use this model" in phone.get("/own/teach/training").text
    assert phone.post("/own/teach/training/use", data={"model": model.id + 1}).status_code == 404
    phone.post("/own/teach/training/use", data={"model": model.id})
    assert namers.in_use(box, DECK).id == model.id


def test_the_page_leads_to_the_photos_that_training_lacks_and_names_no_command(phone, box, monkeypatch):
    monkeypatch.setattr(libraries, "present", lambda: True)
    for cause in ("two different cards", "no test photo"):
        page = phone.get("/own/teach/training").text
        refusal = phone.post("/own/teach/training/start", data={"minutes": 5}).json["error"]
        assert cause in page and "Add photos" in page and ">Train<" not in page
        assert cause in refusal and "companion teach" not in page + refusal
        teach(box, SOME[:2])


def test_the_training_page_does_not_count_another_players_hidden_cards(phone, box, monkeypatch):
    monkeypatch.setattr(libraries, "present", lambda: True)
    before = phone.get("/own/teach/training").text
    for name in SOME[:2]:
        examples.add(box, DECK, examples.Example(name, owner="another phone"), jpeg())
    assert phone.get("/own/teach/training").text == before


def test_a_tap_on_pause_shows_at_once_though_the_process_is_still_loading(phone, box, monkeypatch):
    monkeypatch.setattr(libraries, "present", lambda: True)
    monkeypatch.setattr(runs, "require_lessons", lambda *_: None)
    run = runs.Run(box, TEN_DAYS)
    with run.held():
        run.report(runs.Progress(runs.Phase.PREPARING))
        assert ">Pause<" in phone.get("/own/teach/training").text
        page = phone.get(phone.post("/own/teach/training/stop").json["url"]).text
        assert "Pausing" in page and ">Pause<" not in page
    assert "Resume" in phone.get("/own/teach/training").text


def test_an_uploaded_box_is_shown_before_it_is_imported(phone, box, tmp_path):
    friend = open_box(folder=tmp_path / "friend")
    teach(friend, SOME[:2])

    def send(content):
        return phone.post("/own/teach/imports", data={"file": (io.BytesIO(content), "box.zip")})

    assert send(jpeg()).status_code == 400
    url = send(shared_box.export(friend)[0]).json["url"]
    assert "2 pictures of 2" in phone.get(url).text and learned(box) == []
    assert phone.post(url).status_code == 200 and len(learned(box)) == 2
    assert phone.post(url).status_code == 400


def test_the_import_page_names_what_is_in_doubt_and_the_next_one_undoes_it(phone, box, tmp_path):
    friend = open_box(folder=tmp_path / "friend")
    friend.record([colour("Arches", "yelow"), colour("Yosemite", "yellow")])
    teach(friend)
    file = io.BytesIO(shared_box.export(friend)[0])
    url = phone.post("/own/teach/imports", data={"file": (file, "box.zip")}).json["url"]
    assert re.search("yellow.*yelow.* may be one colour", phone.get(url).text)
    page = phone.get(phone.post(url).json["url"]).text
    assert len(learned(box)) == len(SOME) and box.board().alike("Arches", "Yosemite").holds is None
    action, step = re.search(r'action="([^"]+/undo)".*?name="step" value="(\d+)"', page).groups()
    assert phone.post(action, data={"step": step}).status_code == 200
    assert (learned(box), box.board().answers) == ([], {})


def test_test_photos_are_not_enough_until_they_show_every_transport(phone, reader):
    def add(typed, shade):
        reader.sees(typed)
        phone.post(phone.upload("/own/teach/photos?test=1", jpeg(shade)).json["url"])
        return phone.get("/own/teach").text

    *_, page = (add(WIN, shade) for shade in ("red", "green", "blue"))
    assert "that is enough" not in page and re.search("among them: Atlantic[^,]*\\.", page)
    assert "that is enough" in add(WIN.replace("pacific", "atlantic"), "white")


def test_the_page_says_which_faces_will_still_be_asked_about(phone, box):
    teach(box, ["Zion", "Arches", "motorhome"])
    lessons.add_references(box, TEN_DAYS, [("Denali", picture("Zion")[2:])])
    listed = dict(re.findall(r'<span class="grow"><b>([^<]+)\.</b> ([^<]+)', phone.get("/own/teach").text))
    assert len(listed) == 5 and not listed.keys() & {"Arches", "Motorhome"}
    assert "looks like Denali" in listed["Zion"] and "Show it once" in listed["Airplane"]


def test_a_colour_set_back_to_dont_know_is_cleared(phone, box):
    box.record([colour("Arches", "red"), colour("Zion", "red")])
    names = {f"name{number}": name for number, name in enumerate(["red", "green", "blue", "pink", "yellow"])}
    assert phone.post("/own/teach/colours", data=names | {"Arches": "", "Zion": "0"}).status_code == 200
    assert (box.board().colour("Arches"), box.board().colour("Zion")) == (None, "red")
