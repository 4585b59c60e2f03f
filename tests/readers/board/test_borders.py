"""The border model, on four territories drawn as the reader marks them."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.readers.board.borders import NUMBER, PLAIN, SIDE, Look, as_input, chances
from companion.readers.board.regions import edges
from companion.readers.board.seen import SURELY, SURELY_NOT

HEADINGS = [0, 37, 90, -150]


def crossing(shared, heading=0, plate=0):
    """Parks 1 and 2 share so many pixels of border. If that is negative, 3 and 4 part them by so many.

    A name's `plate`, so many pixels across, may lie on the place.
    """
    down, across = np.indices((200, 200)) - 100
    spots = (across + 1j * down) * np.exp(-1j * np.radians(heading))
    between = np.abs(spots.imag) - np.abs(spots.real) > shared / 2
    owners = np.where(between, 3 + (spots.imag > 0), 1 + (spots.real > 0)).astype(np.uint8)
    covered = np.abs(spots) < plate / 2
    walls = cv2.GaussianBlur(edges(owners).astype(np.float32), (0, 0), 0.8) * 2
    walls[covered] = 0.2 * cv2.GaussianBlur(walls, (0, 0), 4)[covered]
    none, inks = np.zeros_like(covered), [(owners == park) & ~covered for park in range(1, 6)]
    plain = [walls.clip(0, 1), none, covered, none, ~none, none]
    planes = np.stack([*(255 * each for each in plain), owners, *(240 * each for each in inks)])
    return planes.astype(np.uint8), Look((1, 2), (0, 1), (100, 100), max(1, -shared), heading, 1)


def chance(planes, look):
    return chances(planes, [look])[0]


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_short_border_is_clear_and_so_is_a_short_gap(heading):
    assert chance(*crossing(8, heading)) > SURELY
    assert chance(*crossing(-12, heading)) < SURELY_NOT


@pytest.mark.parametrize("heading", HEADINGS)
def test_four_corners_are_left_to_the_owner(heading):
    assert SURELY_NOT < chance(*crossing(0, heading)) < SURELY


def shore(shared):
    """As `crossing`, but the second is the Pacific."""
    planes, look = crossing(shared)
    water, pacific = planes[PLAIN] == 2, NUMBER["pacific"] + 1
    planes[3][water], planes[PLAIN][water] = 255, pacific
    return planes, replace(look, parks=(1, pacific))


def test_a_short_coast_is_clear_and_a_territory_that_stops_short_of_the_sea_has_none():
    assert chance(*shore(14)) > SURELY
    assert SURELY_NOT < chance(*shore(2)) < SURELY
    assert chance(*shore(-16)) < SURELY_NOT


def test_a_gap_under_a_plate_rules_nothing_out():
    assert chance(*crossing(-6, plate=36)) > SURELY_NOT


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("gap", [2, 60, 140])
def test_the_network_sees_the_first_park_on_the_left(heading, gap):
    first, second = as_input(*crossing(-gap, heading))[..., PLAIN + 2 : PLAIN + 4].transpose(2, 0, 1)
    assert first[:, : SIDE // 2].sum() > 0.99 * first.sum() > 0
    assert second[:, SIDE // 2 :].sum() > 0.99 * second.sum() > 0


@pytest.mark.parametrize("middle", [(-500, 100), (100, 900)])
def test_a_look_beyond_the_picture_sees_nothing(middle):
    planes, _ = crossing(8)
    assert not as_input(planes, Look((1, 2), (0, 1), middle, 0, 0, 2)).any()
