"""A wrongly named picture, as a "what if" left in an older box, against the real reader."""

import cv2
import numpy as np
import pytest
from companion.dataset.staging import photograph
from taught import picture, teach

from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.knowledge import knowledge
from companion.app.ten_days.checking import read_hand
from companion.box.teaching import examples
from companion.box.teaching.examples import Example
from companion.readers.hand.holder import HolderReader
from companion.vision.geometry import rectangle
from companion.vision.photos.decoding import Photo, to_jpeg
from companion.vision.reading import FoundCard

HAND = (
    "Zion",
    "Arches",
    "motorhome",
    "Denali",
    "Acadia",
    "Saguaro",
    "Biscayne",
    "Redwood",
    "Badlands",
    "Olympic",
)


@pytest.fixture(scope="module")
def reader():
    return HolderReader()


@pytest.fixture(scope="module")
def first_photo(reader):
    return reader.read([Photo(photograph(HAND, seed=1).pixels)])


@pytest.mark.parametrize(
    ("day", "slip", "in_play"),
    [
        (2, "Congaree", True),
        (2, "Congaree", False),
        (2, "airplane", True),
        (3, "airplane", True),
        (3, "Katmai", True),
    ],
)
def test_a_clear_title_outranks_a_picture_taught_under_another_name(
    box, reader, first_photo, day, slip, in_play
):
    card = first_photo.cards[day - 1]
    assert (card.name, card.sure) == (HAND[day - 1], True)
    teach(box, ["Zion", "Denali", "Acadia"])
    examples.add(box, TEN_DAYS.key, Example(slip, misread=card.name if in_play else None), card.picture)
    for seed in (1, 2):
        later = read_hand([Photo(photograph(HAND, seed=seed).pixels)], reader, box).cards
        assert tuple(each.name for each in later) == HAND
        if card.name == "Arches":  # a transport's picture fits both of its ends, and so raises no doubt
            assert [each.sure for each in later] == [number != day for number in range(1, 11)]
            assert slip in later[day - 1].alternatives


def test_such_a_picture_gives_no_wrong_name_to_a_card_whose_title_cannot_be_read(box):
    teach(box, ["Zion", "Denali", "Acadia"])
    examples.add(box, TEN_DAYS.key, Example("Congaree", misread="Arches"), to_jpeg(picture("Arches")))
    pixels = cv2.GaussianBlur(np.asarray(picture("Arches")), (0, 0), 1.5)
    found = knowledge(box, TEN_DAYS).examples.identify(
        pixels, FoundCard(rectangle(0, 0, *pixels.shape[1::-1]), 1.0)
    )
    assert (found.name, found.sure) == ("Arches", False)
