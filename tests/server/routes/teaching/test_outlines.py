import io
import json
import re
import zipfile

import pytest
from journeys import WIN
from outlining import PHOTO, PlacingReader, place, typed
from PIL import Image
from serving import jpeg
from tabletop import new_game

from companion.app.teaching import runs, trust
from companion.app.teaching.decks import TEN_DAYS
from companion.box import claims
from companion.box.death_valley.sheets import Sheet
from companion.box.teaching import examples, outlined_photos
from companion.death_valley import Hazard
from companion.errors import BadInput
from companion.readers.tableau.seen import SeenFace, SeenRows, SeenTableau


@pytest.fixture
def reader():
    return PlacingReader()


def editor(phone, kind="hand"):
    return f"/own/teach/outlines/{kind}/{phone.url.rsplit('/', 1)[1]}"


def send(phone, url, action, **fields):
    revision = re.search(r'name="revision" value="(\d+)"', phone.get(url).text)[1]
    return phone.post(f"{url}/{action}", data={"revision": revision, **fields})


def labels(phone, url):
    return re.findall(r'aria-label="([^"]+)" data-card', phone.get(url).text)


def learned(box):
    """But for what a hand taught by winning."""
    return [each.name for each in examples.taught(box, TEN_DAYS.key) if each.owner]


@pytest.mark.parametrize(("missed", "name"), [(0, "Wind Cave"), (4, "Pinnacles"), (9, "Congaree")])
def test_a_missed_card_takes_its_day_at_once_and_teaches(phone, reader, box, missed, name):
    phone.photograph(WIN, PHOTO)
    whole, reader.misses, reader.finds = phone.cards, [missed], (name, True)
    assert "/own/teach/outlines/hand/" in phone.photograph(WIN, PHOTO)
    form = {"revision": phone.revision, "corners": typed(place(missed))}
    assert [phone.post(f"{editor(phone)}/0", data=form).status_code for _ in range(2)] == [200, 409]
    assert (phone.cards, learned(box)) == (whole, [name]) and 'value="swap"' not in phone.page
    assert not list(outlined_photos.every(box, hands=True))
    new_game(phone, box)
    ((_, outlines),) = outlined_photos.every(box, hands=True)
    assert len(outlines) == 10


def test_a_winning_hands_outlines_may_leave_the_box(phone, reader, box):
    reader.misses, reader.finds = [0], ("Wind Cave", True)
    phone.photograph(WIN, PHOTO)
    send(phone, editor(phone), 0, corners=typed(place(0)))
    new_game(phone, box)
    assert len(list(outlined_photos.every(box, hands=True, public=True))) == 1


def test_a_hand_that_was_never_shown_does_not_leave_the_box(device, reader, box):
    ann, ben = device("Ann"), device("Ben")
    reader.misses, reader.finds = [0], ("Zion", True)
    ann.photograph(WIN, PHOTO)
    send(ann, editor(ann), 0, corners=typed(place(0)))
    new_game(ben, box)
    kept = [len(list(outlined_photos.every(box, hands=True, public=public))) for public in (False, True)]
    assert kept == [1, 0]


def test_moving_an_outline_keeps_the_report_that_its_card_was_misread(phone, box):
    phone.photograph(WIN.replace("Wind Cave", "Denali"), PHOTO)
    phone.send("days/1", {"card": "Wind Cave"})
    phone.send("days/1/remember")
    assert send(phone, editor(phone), 0, card=1, corners=typed(place(0))).status_code == 200
    assert (trust.standings(box)[0].owed, learned(box)) == (trust.EARNED, ["Wind Cave"])


def test_an_outline_that_cannot_be_named_is_asked_about_and_teaches_once_answered(phone, reader, box):
    reader.misses, reader.finds = [2], ("motorhome", True)  # by a word, which may stand at either end
    phone.photograph(WIN, PHOTO)
    send(phone, editor(phone), 0, corners=typed(place(2)))
    assert (phone.verdict, learned(box)) == ("unconfirmed", [])
    phone.send("days/3", {"card": "airplane"})
    assert learned(box) == ["airplane"]


def test_correcting_an_outlined_card_takes_back_what_it_taught(phone, reader, box):
    reader.misses, reader.finds = [0], ("Zion", True)
    phone.photograph(WIN, PHOTO)
    send(phone, editor(phone), 0, corners=typed(place(0)))
    assert "Undo learning Zion" in phone.page
    phone.send("days/1", {"card": "Wind Cave"})
    assert learned(box) == []


def test_a_card_out_of_line_puts_the_order_in_question(phone, reader):
    reader.misses, reader.finds = [9], ("Congaree", True)
    phone.photograph(WIN, PHOTO)
    send(phone, editor(phone), 0, corners=typed(place(0, row=1)))
    assert phone.cards[9] == "Congaree" and 'value="swap"' in phone.page


def test_a_moved_outline_is_read_again_unless_its_player_has_named_it(phone, reader):
    phone.photograph(WIN, PHOTO)
    phone.send("days/2", {"card": "Arches"})
    before, reader.finds = phone.pictures, ("Zion", True)
    for day in (1, 2):
        send(phone, editor(phone), 0, card=day, corners=typed((x, y + 0.02) for x, y in place(day - 1)))
    assert labels(phone, editor(phone))[:2] == ["Zion", "Arches"] and not set(before[:2]) & set(
        phone.pictures
    )
    send(phone, editor(phone), "remove", card=1)
    assert len(phone.cards) == 9 and phone.cards[0] == "Arches"


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        ("0.1 0.2 x", "four corners"),
        ("nan 0 1 0 1 1 0 1", "outside"),
        (typed(place(0, 1)[::-1]), "crosses"),
        ("0.1,0.6 0.2,0.9 0.2,0.6 0.1,0.9", "crosses"),
        ("0.1,0.6 0.101,0.6 0.101,0.9 0.1,0.9", "too small"),
        (typed(place(3)), "already"),
    ],
)
def test_an_outline_that_is_no_card_is_refused_with_its_cause(phone, corners, cause):
    phone.photograph(WIN, PHOTO)
    assert cause in send(phone, editor(phone), 0, corners=corners).json["error"] and len(phone.cards) == 10


def test_only_its_player_sees_a_hands_photo_even_on_the_table(device):
    ann, ben = device("Ann"), device("Ben")
    ann.photograph(WIN, PHOTO)
    ann.send("reveal")
    problem = editor(ann).replace("teach/outlines", "problems")
    urls = [editor(ann), f"{editor(ann)}/0.jpg", problem, f"{problem}/file"]
    assert [{each.get(url).status_code for url in urls} for each in (ann, ben)] == [{200}, {404}]
    assert not re.search("/photo-", ben.get("/table").text)


def test_only_the_latest_hands_keep_their_photos(phone, monkeypatch):
    monkeypatch.setattr(claims, "KEPT_WHOLE", 1)
    phone.photograph(WIN, PHOTO)
    first, url = editor(phone), phone.url
    phone.photograph(WIN, PHOTO)
    assert "not kept" in phone.get(first).text and phone.get(editor(phone)).status_code == 200
    phone.url = url
    assert phone.send("days/1", {"card": "Zion"}).status_code == 200


def test_a_lesson_in_which_no_card_was_found_is_outlined_by_hand(phone, reader, box):
    reader.sees("")
    phone.url = phone.upload("/own/teach/photos?test=1", PHOTO).json["url"]
    url, names = editor(phone, "lesson"), ["Zion", "Arches", "Denali", "Acadia", "Saguaro", "Olympic"]
    for number, name in enumerate(names):
        reader.finds = name, True
        send(phone, url, 0, corners=typed(place(number)))
    assert phone.post(phone.url).status_code == 400
    send(phone, url, "remove", card=examples.lessons(box, TEN_DAYS.key)[0].cards[0].id)
    assert labels(phone, url) == names[1:] and phone.post(phone.url).status_code == 200
    assert phone.get("/own/teach/outlines/lesson/x").status_code == 404


class Tableaux:
    def read(self, photo, *_):
        def face(name, *at):
            return SeenFace(
                name, Hazard.HEAT, 1, 0, name_sure=True, hazard_sure=True, picture=jpeg(), corners=place(*at)
            )

        rows = SeenRows((face("Alpha", 0), face("Gamma", 2)), (face("Delta", 0, 1),), layout_sure=False)
        return SeenTableau((rows,), photo=PHOTO)

    def read_card(self, photo, *_):
        return SeenFace("Beta", Hazard.FLOOD, 2, 0, name_sure=True, picture=jpeg())


def test_a_death_valley_card_joins_the_row_that_it_lies_in_and_can_be_undone(start, box):
    new_phone, link = start(tableau_reader=Tableaux())
    phone = new_phone().join(link)
    phone.url = phone.upload("/own/valley/photos", PHOTO).json["url"]
    url = editor(phone, "score")
    assert url in phone.page
    for spot in (place(1), place(1, 1)):
        assert send(phone, url, 0, corners=typed(spot)).status_code == 200
    send(phone, url, "remove", card=0)
    assert labels(phone, url) == ["Beta", "Gamma", "Delta", "Beta"]
    assert [len(outlines) for _, outlines in outlined_photos.every(box, hands=False)] == [4]
    saved = zipfile.ZipFile(io.BytesIO(phone.get(url.replace("teach/outlines", "problems") + "/file").data))
    assert [each["name"] for each in json.loads(saved.read("problem.json"))["reading"]] == [
        "Alpha",
        "Gamma",
        "Delta",
    ]
    assert "Removed Alpha." in phone.get(url).text and send(phone, url, "restore").status_code == 200
    assert labels(phone, url)[0] == "Alpha" and "Removed" not in phone.get(url).text
    assert [len(outlines) for _, outlines in outlined_photos.every(box, hands=False)] == [5]


@pytest.fixture
def scored(start):
    new_phone, link = start(tableau_reader=Tableaux())
    phone = new_phone().join(link)
    phone.url = phone.upload("/own/valley/photos", PHOTO).json["url"]
    return phone


def sides(box):
    return claims.latest(box, Sheet, box.row("SELECT owner FROM claims")[0], 1)[0].state.sides


def test_a_card_that_is_outlined_across_the_table_is_the_opponents(scored, box):
    send(scored, editor(scored, "score"), 0, corners="0.03,-0.24 0.11,-0.24 0.11,-0.15 0.03,-0.15")
    assert [[card.name for card in side.journey] for side in sides(box)] == [["Alpha", "Gamma"], ["Beta"]]


def test_the_row_that_is_left_of_doubtful_rows_may_be_either(scored, box):
    for _ in range(2):
        send(scored, editor(scored, "score"), "remove", card=0)
    (side,) = sides(box)
    assert ([card.name for card in side.journey], side.scrapbook, side.lone_row) == (["Delta"], (), True)


def test_a_saved_problem_holds_what_its_page_shows_and_no_metadata(phone):
    exif = Image.Exif()
    exif[0x010F] = "A telling camera"
    phone.photograph(WIN.replace("Wind Cave", "Denali"), jpeg("tan", (1100, 400), exif=exif))
    phone.send("days/1", {"card": "Wind Cave"})
    url = editor(phone).replace("teach/outlines", "problems")
    content, page = phone.get(f"{url}/file").data, phone.get(url).text
    saved = zipfile.ZipFile(io.BytesIO(content))
    problem = json.loads(saved.read("problem.json"))
    assert saved.namelist() == ["problem.json", "photo-1.jpg"] and b"telling" not in content
    assert [problem[part][0]["name"] for part in ("reading", "correction")] == ["Denali", "Wind Cave"]
    assert all(word in page for word in ("Denali", "Wind Cave", *problem["versions"].values()))
    assert "parks-companion" in problem["versions"]


@pytest.mark.parametrize(("found", "owed"), [("Wind Cave", trust.EARNED), ("Denali", 0)])
def test_a_redrawn_outline_that_shows_another_card_costs_trust(phone, reader, box, found, owed):
    phone.photograph(WIN.replace("Wind Cave", "Denali"), PHOTO)
    reader.finds = found, True
    send(phone, editor(phone), 0, card=1, corners=typed((x, y + 0.02) for x, y in place(0)))
    assert trust.standings(box)[0].owed == owed  # though the hand then wins, with nine cards read rightly


def test_removing_a_sure_card_costs_trust_until_it_is_undone(phone, box):
    phone.photograph(WIN, PHOTO)
    cards, pictures, url = phone.cards, phone.pictures, editor(phone)
    send(phone, url, "remove", card=2)
    assert "Removed Grand Teton." in phone.get(url).text and trust.standings(box)[0].owed == trust.EARNED
    assert [send(phone, url, "restore").status_code for _ in range(2)] == [200, 409]
    assert (phone.cards, phone.pictures, trust.standings(box)[0].owed) == (cards, pictures, 0)


def test_a_removed_card_that_is_drawn_again_as_itself_costs_no_trust(phone, reader, box):
    phone.photograph(WIN, PHOTO)
    send(phone, editor(phone), "remove", card=2)
    reader.finds = "Grand Teton", True
    send(phone, editor(phone), 0, corners=typed(place(1)))
    assert (phone.verdict, trust.standings(box)[0].owed) == ("complete", 0)


def test_removing_an_eleventh_card_costs_no_trust(phone, box):
    phone.photograph(f"{WIN}, Zion", PHOTO)
    send(phone, editor(phone), "remove", card=11)
    assert (phone.verdict, trust.standings(box)[0].owed) == ("complete", 0)


def test_a_test_photo_is_not_used_while_one_of_its_outlines_is_removed(phone, reader, box):
    reader.sees(WIN)
    phone.url = phone.upload("/own/teach/photos?test=1", PHOTO).json["url"]
    phone.post(phone.url)
    url, (lesson,) = editor(phone, "lesson"), runs.test_photos(box, TEN_DAYS)
    send(phone, url, "remove", card=lesson.cards[0].id)
    with pytest.raises(BadInput, match="no test photo"):
        runs.test_photos(box, TEN_DAYS)
    send(phone, url, "restore")
    assert runs.test_photos(box, TEN_DAYS) == [lesson]


def test_a_reported_misreading_outlasts_removing_its_outline_and_undoing_that(phone, box):
    phone.photograph(WIN.replace("Wind Cave", "Denali"), PHOTO)
    phone.send("days/1", {"card": "Wind Cave"})
    phone.send("days/1/remember")
    for action, taught in (("remove", []), ("restore", ["Wind Cave"])):
        send(phone, editor(phone), action, card=1)
        assert (trust.standings(box)[0].owed, learned(box)) == (trust.EARNED, taught)
