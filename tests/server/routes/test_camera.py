"""Which game a photo is taken for, its crop, and the viewfinder's place in the queue."""

import io

import pytest
from journeys import WIN
from PIL import Image
from serving import ScriptedReader, jpeg, new_app, open_queue
from valley import ScriptedTable, seen

from companion.app.camera import viewfinder
from companion.app.death_valley.cropping import cropped
from companion.readers.tableau.seen import SeenRows, SeenTableau

HAND, SCORE = "/own/photos", "/own/valley/photos"
ROW, STRAY = (seen("Salt Pan"), seen("Dry Lake")), (seen(None, unsure="name"),)
MISREAD = (seen("National Park"),)


@pytest.mark.parametrize(
    ("chosen", "hand", "row", "page", "reads"),
    [
        (HAND, WIN, ROW, "/own/claims/", (1, False)),
        (SCORE, WIN, ROW, "/own/valley/", (0, True)),
        (HAND, "Death Valley, ?, ?", ROW, "/own/valley/", (1, True)),
        (SCORE, WIN, STRAY, "/own/claims/", (1, True)),
        (SCORE, WIN, MISREAD, "/own/claims/", (1, True)),
        (HAND, "?, ?", MISREAD, "/own/claims/", (1, True)),
        (HAND, "?, ?", STRAY, "/own/claims/", (1, True)),
        (SCORE, "?, ?", STRAY, "/own/valley/", (1, True)),
    ],
)
def test_the_other_game_is_tried_only_if_the_chosen_one_is_not_plain(chosen, hand, row, page, reads):
    reader, table = ScriptedReader(), ScriptedTable()
    reader.sees(hand)
    table.players = [SeenRows(row)]
    laptop = new_app(open_queue(reader), tableau_reader=table)[0].test_client()
    assert laptop.post(chosen, data={"photo": (io.BytesIO(jpeg()), "a.jpg")}).json["url"].startswith(page)
    assert (len(reader.given), hasattr(table, "known_names")) == reads


def test_a_frame_does_not_wait_for_the_reader(box):
    queue = open_queue(ScriptedReader())
    with queue.turn():
        assert viewfinder.look(box, queue, io.BytesIO(jpeg()), at_a_hand=True).cards is None


def test_a_tables_photo_is_cropped_to_its_cards_unless_one_may_be_missing():
    photo = jpeg(size=(1000, 1000))
    table = cropped(SeenTableau((SeenRows(ROW[:1]),), photo=photo))
    assert Image.open(io.BytesIO(table.photo)).size == pytest.approx((390, 290), abs=1)
    assert table.players[0].journey[0].corners[0] == pytest.approx((45 / 390, 45 / 290), abs=0.01)
    assert cropped(SeenTableau((SeenRows(ROW, layout_sure=False),), photo=photo)).photo == photo
