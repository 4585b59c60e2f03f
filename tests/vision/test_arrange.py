import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from companion.vision.arrange import rows_of
from companion.vision.geometry import homography, project, rectangle


@given(
    st.integers(1, 5),
    st.integers(1, 8),
    st.floats(-3.1, 3.1),
    st.floats(0, 0.2),
    st.randoms(use_true_random=False),
)
def test_a_grid_keeps_its_rows_under_any_turn_and_tilt(rows, columns, angle, tilt, random):
    width, height = 80 * columns, 110 * rows
    inset = tilt * min(width, height)
    seen = np.array([[inset, 0], [width - inset, 0], [width, 0.8 * height], [0, 0.8 * height]])
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    camera = homography(rectangle(0, 0, width, height), seen @ turn)
    places = random.sample(
        [(row, column) for row in range(rows) for column in range(columns)], rows * columns
    )
    quads = [project(rectangle(80 * c, 110 * r, 80 * c + 70, 110 * r + 100), camera) for r, c in places]
    found = [[places[index] for index in row] for row in rows_of(quads, turn[0])]
    assert found == [[(row, column) for column in range(columns)] for row in range(rows)]


def test_a_row_reaches_across_a_gap():
    quads = [rectangle(x, 0, x + 70, 100) for x in (400, 0, 80)]
    assert rows_of(quads, np.array([1.0, 0])) == [[1, 2, 0]]
