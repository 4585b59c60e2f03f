"""The Hungarian method, which is all that we would want of SciPy."""

import numpy as np

from companion.vision.arrays import Floats


def cheapest(costs: Floats) -> list[int]:
    """A different column for each row, at the least total cost. There are no more rows than columns."""
    rows, columns = costs.shape
    row_prices, prices, holder = np.zeros(rows), np.zeros(columns + 1), np.full(columns + 1, -1)
    for row in range(rows):
        column, holder[columns] = columns, row
        slack, before, reached = np.full(columns, np.inf), np.zeros(columns, int), np.zeros(columns + 1, bool)
        while holder[column] >= 0:
            reached[column] = True
            offer = costs[holder[column]] - row_prices[holder[column]] - prices[:columns]
            better = ~reached[:columns] & (offer < slack)
            slack[better], before[better] = offer[better], column
            column = int(np.where(reached[:columns], np.inf, slack).argmin())
            step = slack[column]
            row_prices[holder[reached]] += step
            prices[reached] -= step
            slack[~reached[:columns]] -= step
        while column != columns:
            holder[column], column = holder[before[column]], int(before[column])
    return [int(np.flatnonzero(holder[:columns] == row)[0]) for row in range(rows)]
