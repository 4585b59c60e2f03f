import io

import pytest
from journeys import BROKEN, WIN
from PIL import Image
from serving import HOST, jpeg

from companion.box import claims, open_box
from companion.server.http.guard import PHONE_COOKIE

CARDS = WIN.split(", ")
FIRST, SECOND = ", ".join(CARDS[:5]), ", ".join(CARDS[5:])


def stored_pictures(box):
    """The cards, and then the photos."""
    with box.reading() as db:
        return [row[0] for row in db.execute("SELECT jpeg FROM claim_pictures")]


def test_a_claim_shows_the_cards_as_photographed_and_each_leg_with_its_source(phone, reader):
    page = phone.photograph(WIN)
    assert phone.verdict == "complete"
    assert [phone.get(url).data for url in phone.pictures] == [card.picture for card in reader.hand.cards]
    assert "Great Basin borders both Grand Teton and Yosemite." in page
    assert 'Yosemite borders Pinnacles. <span class="tag">rulebook</span>' in page


def test_a_claim_is_private_to_its_phone(start):
    new_phone, link = start()
    phone, rival = new_phone().join(link), new_phone().join(link)
    phone.photograph(WIN)
    url = phone.url
    for path in (url, f"{url}/days/1", f"{url}/days/new", f"{url}/reveal.png", phone.pictures[0]):
        assert (phone.get(path).status_code, rival.get(path).status_code) == (200, 404)
    fields = {"revision": 1, "card": "Zion", "at": 1, "days": WIN}
    for action in ("swap", "days", "days/1", "days/1/remove", "typed", "checklist", "photos"):
        assert rival.post(f"{url}/{action}", data=fields).status_code == 404
    assert "Wind Cave" in phone.get("/").text
    assert "Wind Cave" not in rival.get("/").text


def test_a_claim_and_its_corrections_outlive_a_restart(phone, start):
    phone.photograph(BROKEN)
    phone.send("days/1", {"card": "Wind Cave"})
    new_phone, link = start()
    again = new_phone()
    again.client.set_cookie(PHONE_COOKIE, phone.client.get_cookie(PHONE_COOKIE, HOST).value, domain=HOST)
    again.join(link).url = phone.url
    assert (again.verdict, len(again.pictures)) == ("complete", 10)


def test_a_card_is_added_where_the_photo_showed_a_gap(phone):
    phone.photograph(WIN.replace("Yosemite, ", ""), empty_day=4)
    assert '<option value="4" selected>' in phone.get(f"{phone.url}/days/new").text


@pytest.mark.parametrize("count", [5, 10])
def test_a_blurred_photo_is_to_be_taken_again_before_anything_is_asked(phone, count):
    page = phone.photograph(", ".join(["Zion?"] * count), advice=("Too blurred.",), retake=True)
    assert page.count("Too blurred.") == 1
    assert page.index("Too blurred.") < page.index("Take it again") < page.index("/days/1")
    assert "Take days 6–10" not in page


def test_nine_cards_say_what_to_do_and_the_tenth_can_be_inserted(phone):
    page = phone.photograph(WIN.replace("Yosemite, ", ""))
    assert "9 cards were found" in page
    assert "add what is missing" in page
    phone.send("days", {"at": 4, "card": "Yosemite"})
    assert phone.verdict == "complete"


def test_eleven_cards_say_what_to_do_and_one_can_be_removed(phone, box):
    page = phone.photograph(WIN.replace("Yosemite", "Yosemite, Zion"))
    assert "remove what does not belong" in page
    phone.send("days/5/remove")
    assert (phone.verdict, len(stored_pictures(box))) == ("complete", 10 + 1)


def test_no_cards_say_what_to_do_with_the_readers_advice_as_text(phone):
    page = phone.photograph("", advice=("It is too dark <b>here</b>.",))
    assert "Take the photo again" in page
    assert "too dark &lt;b&gt;" in phone.get(phone.url).text


def test_swapping_the_holders_takes_the_pictures_along(phone):
    phone.photograph(f"{SECOND}, {FIRST}")
    before = phone.pictures
    assert phone.verdict == "broken"
    phone.send("swap")
    assert (phone.verdict, phone.pictures) == ("complete", before[5:] + before[:5])


def test_a_change_from_an_old_page_is_refused(phone):
    phone.photograph(f"{WIN}, Zion")
    old = {"revision": phone.revision}
    assert phone.send("days/1/remove", old).status_code == 200
    assert phone.send("days/1/remove", old).status_code == 409
    assert len(phone.cards) == 10


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("days/0", {"card": "Zion"}, "no day 0"),
        ("days/11/remove", {}, "no day 11"),
        ("days", {"card": "Zion", "at": 12}, "no day 12"),
        ("days", {"card": "Zion", "at": "soon"}, "not a number"),
        ("days/1", {}, "no card"),
        ("days/1", {"card": "Yosemitee"}, "Did you mean Yosemite?"),
        ("typed", {"days": "Zion, Arches"}, "ten cards"),
    ],
)
def test_a_bad_change_names_its_cause_and_changes_nothing(phone, action, fields, cause):
    before = phone.photograph(WIN)
    response = phone.send(action, fields)
    assert (response.status_code, phone.page) == (400, before)
    assert cause in response.json["error"]


def test_a_copy_too_many_doubts_the_camera_and_breaks_only_on_the_players_word(phone):
    phone.photograph(WIN)
    phone.send("days/10", {"card": "Wind Cave"})
    assert (phone.verdict, phone.cards[0], phone.cards[9]) == (
        "unconfirmed",
        "Wind Cave, unsure",
        "Wind Cave",
    )
    phone.send("days/1", {"card": "Wind Cave"})
    assert phone.verdict == "broken"


def test_a_bad_second_photo_is_refused_with_its_cause_and_the_first_is_kept(phone, reader):
    before = phone.photograph(FIRST, jpeg(size=(50, 40)))
    reader.sees(FIRST, advice=("The second photo is mirrored.",), retake=True)
    response = phone.upload(f"{phone.url}/photos", jpeg(size=(70, 40)), revision=phone.revision)
    assert (response.json["error"], phone.page) == ("The second photo is mirrored.", before)


def test_a_second_photo_is_read_together_with_the_first(phone, reader, box):
    assert "Take days 6–10" in phone.photograph(FIRST, jpeg(size=(50, 40)))
    reader.sees(WIN)
    phone.upload(f"{phone.url}/photos", jpeg(size=(70, 40)), revision=phone.revision)
    assert [photo.pixels.shape[1] for photo in reader.given[-1]] == [50, 70]
    assert (phone.verdict, len(stored_pictures(box))) == ("complete", 10 + 2)


def test_a_second_photo_keeps_the_corrections_to_the_first(phone, reader):
    phone.photograph(FIRST.replace("Wind Cave", "Acadia"))
    phone.send("days/1", {"card": "Wind Cave"})
    reader.sees(SECOND)
    phone.upload(f"{phone.url}/photos", jpeg("red"), revision=phone.revision)
    phone.send("checklist", {"order": "yes"})
    assert phone.verdict == "complete"


@pytest.mark.parametrize(
    ("photo", "cause"), [(jpeg(), "same photo"), (jpeg("red"), "No more")], ids=["same", "empty"]
)
def test_a_second_photo_that_adds_nothing_is_refused(phone, photo, cause):
    before = phone.photograph(FIRST)
    assert cause in phone.upload(f"{phone.url}/photos", photo, revision=phone.revision).json["error"]
    assert phone.page == before


def test_a_kept_photo_has_no_metadata(phone, box):
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    phone.photograph(FIRST, jpeg(exif=exif))
    assert len(stored_pictures(box)) == 5 + 2
    assert b"Taken at home" not in box.path.read_bytes()


def test_only_a_phones_own_oldest_claims_make_room(start, box, monkeypatch):
    monkeypatch.setitem(claims.KEPT, claims.Worth.USUAL, 2)
    new_phone, link = start()
    phone, other = new_phone().join(link), new_phone().join(link)
    other.photograph(WIN)
    urls = [phone.photograph(WIN) and phone.url for _ in range(3)]
    assert [phone.get(url).status_code for url in urls] == [404, 200, 200]
    assert (other.verdict, len(stored_pictures(box))) == ("complete", 30 + 3)


def test_the_reveal_is_saved_as_a_png(phone):
    phone.photograph(WIN)
    response = phone.get(f"{phone.url}/reveal.png")
    assert Image.open(io.BytesIO(response.data)).format == "PNG"
    assert response.headers["Content-Disposition"].startswith("attachment")


def test_a_sample_is_read_judged_in_the_sample_box_and_labelled(phone, reader, box):
    before = box.path.read_bytes()
    reader.sees(WIN.replace("Congaree", "Arches"))  # only the sample board knows these two colours
    phone.url = phone.post("/sample/try/near-miss").json["url"]
    assert reader.given[0][0].pixels.shape[1] > 1000
    assert phone.verdict == "broken"
    assert "Sample edition" in phone.page
    assert ">sample board<" in phone.page
    red = {"fact": "colour:Arches", "answer": "red"}
    assert "Every visitor shares" in phone.post("/sample/challenge", data=red).json["error"]
    assert (phone.verdict, open_box(sample=True).history()) == ("broken", [])
    assert phone.post(f"/sample/challenge?claim={phone.url.rpartition('/')[2]}", data=red).status_code == 200
    assert phone.verdict == "complete"
    assert phone.post("/own/try/win").status_code == 404
    assert box.path.read_bytes() == before


def test_serving_the_sample_labels_every_page_and_leaves_the_owners_box_alone(start, box):
    new_phone, link = start(sample=True)
    phone = new_phone().join(link)
    assert "Sample edition" in phone.get("/").text
    assert "Sample edition" in phone.photograph(WIN)
    assert not box.path.exists()


def test_a_sealed_hand_shows_no_verdict_through_a_second_photo_and_a_correction(phone):
    days = ["Shenandoah", *CARDS[1:]]
    phone.reader.sees(", ".join(days[:5]))
    phone.url = phone.upload("/own/photos?sealed=1", jpeg()).json["url"]
    assert "/own/photos?sealed=" in phone.page
    phone.reader.sees(", ".join(days))
    phone.upload(f"{phone.url}/photos", jpeg((1, 2, 3)), revision=phone.revision)
    phone.send("days/1", {"card": "Shenandoah"})
    assert "Ready to reveal" in phone.page and "broken" not in phone.page
    phone.send("peek")
    assert "Journey broken" in phone.page
