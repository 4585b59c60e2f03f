import io
import threading

import pytest
from journeys import BROKEN, OPEN, WIN
from serving import jpeg, open_queue

from companion.app.reader_queue import ReaderQueue


@pytest.mark.parametrize(
    ("journey", "verdict"),
    [(WIN, "complete"), (BROKEN, "broken"), (OPEN, "unconfirmed"), ("", "unconfirmed")],
)
def test_every_verdict_is_a_200(phone, reader, journey, verdict):
    reader.sees(journey)
    response = phone.upload("/api/check", jpeg())
    assert (response.status_code, response.json["verdict"]) == (200, verdict)
    assert {"days", "legs", "problems", "questions"} <= response.json.keys()


def test_checking_stores_nothing(phone, reader, box):
    reader.sees(OPEN)
    before = box.path.read_bytes()
    assert phone.upload("/api/check", jpeg()).status_code == 200
    assert box.path.read_bytes() == before


def test_two_photos_reach_the_reader_in_order(phone, reader):
    phone.upload("/api/check", jpeg(size=(50, 40)), jpeg(size=(70, 40)))
    assert [photo.pixels.shape[1] for photo in reader.given[0]] == [50, 70]


@pytest.mark.parametrize("url", ["/api/check", "/own/photos"])
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([], "Send one photo"),
        ([jpeg("red"), jpeg("green"), jpeg("blue")], "Send one photo"),
        ([jpeg(), jpeg()], "same photo twice"),
        ([b"Dear diary"], "not a picture"),
        ([b""], "empty"),
        ([jpeg(), b"%PDF-1.7"], "The second file is a PDF"),
    ],
    ids=["none", "three", "twice", "text", "empty", "pdf"],
)
def test_a_refusal_names_its_cause(phone, reader, url, files, cause):
    response = phone.upload(url, *files)
    assert response.status_code == 400
    assert cause in response.json["error"]
    assert not reader.given


@pytest.mark.parametrize("url", ["/api/check", "/api/score"])
def test_a_photo_sent_another_way_is_told_the_field(phone, url):
    for sent in ({"file": (io.BytesIO(jpeg()), "hand.jpg")}, {"photo": "hand.jpg"}, jpeg()):
        response = phone.post(url, data=sent)
        assert (response.status_code, "a field called photo" in response.json["error"]) == (400, True)


def test_too_large_an_upload_is_refused_from_its_header(phone):
    response = phone.post(
        "/api/check",
        content_type="multipart/form-data; boundary=x",
        environ_overrides={"CONTENT_LENGTH": str(300 * 10**6)},
    )
    assert response.status_code == 413
    assert "100 MB" in response.json["error"]


def test_a_wrong_route_or_method_is_refused_in_json(phone):
    assert phone.get("/api/nothing").json["error"]
    response = phone.get("/api/check", headers={"Accept": "text/html"})
    assert (response.status_code, "POST" in response.allow) == (405, True)
    assert response.json["error"]


def test_health_is_200_only_once_photos_can_be_read(start, reader):
    queue = ReaderQueue(lambda: reader)
    stranger = start(queue)[0]()
    assert stranger.get("/healthz").status_code == 503
    queue.open()
    assert stranger.get("/healthz").status_code == 200


def test_a_photo_sent_while_the_models_load_waits_for_them(start, reader):
    queue = ReaderQueue(lambda: reader)
    new_phone, link = start(queue)
    phone = new_phone().join(link)
    threading.Timer(0.1, queue.open).start()
    assert phone.upload("/api/check", jpeg()).status_code == 200


def test_without_its_models_the_server_says_so_and_still_takes_a_journey_by_hand(start, caplog):
    def load():
        raise FileNotFoundError("finder.onnx")

    queue = ReaderQueue(load)
    queue.open()
    new_phone, link = start(queue)
    phone = new_phone().join(link)
    assert "finder.onnx" in caplog.text
    assert phone.get("/healthz").json == {"status": "failed"}
    assert "without a photo" in phone.upload("/api/check", jpeg()).json["error"]
    assert phone.post("/own/claims").status_code == 200


def test_a_full_queue_refuses_and_then_recovers(start, reader):
    queue = open_queue(reader, queue_length=1)
    new_phone, link = start(queue)
    phone = new_phone().join(link)
    with queue.turn():
        response = phone.upload("/api/check", jpeg())
        assert (response.status_code, response.headers["Retry-After"]) == (429, "5")
        assert "again" in response.json["error"]
        assert phone.get("/").status_code == 200
    assert phone.upload("/api/check", b"no picture").status_code == 400
    assert phone.upload("/api/check", jpeg()).status_code == 200


def test_a_box_that_is_moved_away_is_missed_and_not_replaced(phone, box):
    away = box.path.rename(box.path.with_name("elsewhere"))
    assert phone.get("/healthz").status_code == 503
    assert "has been moved" in phone.get("/").json["error"] and not box.path.exists()
    away.rename(box.path)
    assert [phone.get(url).status_code for url in ("/healthz", "/")] == [200, 200]
