"""The publisher's pictures of real cards. They are not ours to ship: COMPANION_SHARED says where they are."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from companion.app.death_valley import readings
from companion.app.death_valley.scoring import judge
from companion.death_valley.cards import shipped_cards
from companion.vision.photos.decoding import Photo, open_photo

RULE_CARD = (0, 0, 357, 500)


def picture(name, box, zoom):
    path = Path(os.environ.get("COMPANION_SHARED", "")) / "games" / f"death-valley-{name}.webp"
    if not path.is_file():
        pytest.skip("COMPANION_SHARED does not hold the publisher's pictures")
    image = Image.open(path).convert("RGB").crop(box)
    return Photo(np.asarray(image.resize((image.width * zoom, image.height * zoom), Image.LANCZOS)))


@pytest.mark.parametrize(
    ("box", "zoom"),
    [(RULE_CARD, 1), ((30, 212, 340, 345), 1), ((36, 215, 270, 342), 4), ((20, 210, 345, 348), 6)],
)
def test_the_bust_example_is_three_heat_and_loses_the_last_journey_card(tableau_reader, box, zoom):
    seen = tableau_reader.read(picture("bust-example", box, zoom), readings.names(shipped_cards()))
    (rows,) = seen.players
    assert [face.hazard for face in rows.journey] == ["flood", "heat", "heat"]
    assert [face.hazard for face in rows.scrapbook] == ["animal", "heat"]
    bust = judge(readings.sheet_of(seen)[0], shipped_cards()).scores[0].bust
    assert (bust.hazard, bust.discard) == ("heat", ("journey", 2))
    assert rows.journey[2].name == "Eureka Dunes"
    truth = {"Badwater Basin": 3, "Devil's Cornfield": 2, "Eureka Dunes": 1, "Snakes": 2, "Super Bloom": 0}
    for face, (name, stars) in zip(rows.journey + rows.scrapbook, truth.items(), strict=True):
        assert face.name == name or not face.name_sure
        assert (face.stars, face.skulls) == (stars, 0) or not face.stars_sure
        assert not face.ability_sure


@pytest.mark.parametrize(
    ("box", "zoom"),
    [(RULE_CARD, 1), ((9, 9, 348, 491), 2), ((95, 178, 246, 290), 3), ((102, 185, 239, 283), 1)],
)
def test_a_real_card_gives_its_name_hazard_and_stars_unaided(tableau_reader, box, zoom):
    face = tableau_reader.read_card(picture("card-anatomy", box, zoom))
    assert (face.name, face.hazard, face.stars, face.skulls) == ("Devil's Cornfield", "heat", 2, 0)


@pytest.mark.parametrize("name", ["museum/gallery.jpg", "vantage/grid.jpg"])
def test_another_games_cards_in_a_hazards_colours_are_no_tableau(tableau_reader, name):
    path = Path(os.environ.get("COMPANION_SHARED", "")) / "more-photos" / name
    if not path.is_file():
        pytest.skip("COMPANION_SHARED does not hold the photos of other games")
    assert tableau_reader.read(open_photo(path), readings.names(shipped_cards())).players == ()
