"""Solving a small zero-sum game.

The solver compiles this and the bot runs it as it is, so that both find the same equilibrium.
That is why it keeps to plain loops.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]
Numbers = NDArray[np.int32]

_TINY = 1e-12
_LEEWAY = 1e-10
_SMALLEST_PIVOT = 1e-11
_MOST_PIVOTS = 200


def equilibrium(payoffs: Array) -> tuple[float, Array, Array]:
    """The value, and the best mix for the row player (who maximises) and the column player.

    The payoffs lie between -1 and 1. Of choices that tie, the first is taken.
    """
    rows, columns = np.zeros(payoffs.shape[0]), np.zeros(payoffs.shape[1])
    variables = np.zeros(sum(payoffs.shape), np.int32)
    return float(solve(np.pad(payoffs, (0, 1)), variables, rows, columns)), rows, columns


def solve(payoffs: Array, variables: Numbers, rows: Array, columns: Array) -> float:
    """`equilibrium` in arrays that it overwrites. The payoffs have a spare last row and column."""
    height, width = payoffs.shape[0] - 1, payoffs.shape[1] - 1
    row, floor = 0, -2.0
    for i in range(height):
        rows[i], least = 0, 2.0
        for j in range(width):
            least = min(least, payoffs[i, j])
        if least > floor + _TINY:
            row, floor = i, least
    for j in range(width):
        columns[j] = 0
    for j in range(width):
        i = 0
        while i < height and payoffs[i, j] <= floor + _TINY:
            i += 1
        if i == height:
            rows[row] = columns[j] = 1
            return floor
    return _simplex(payoffs, variables, rows, columns)


def _simplex(tableau: Array, variables: Numbers, rows: Array, columns: Array) -> float:
    """Maximises the sum of y subject to (payoffs + 2) @ y <= 1."""
    height, width = tableau.shape[0] - 1, tableau.shape[1] - 1
    # Which variable each column and then each row stands for: y's first, then the slacks.
    for i in range(height):
        for j in range(width):
            tableau[i, j] += 2
        tableau[i, width], variables[width + i] = 1, width + i
    for j in range(width):
        tableau[height, j], variables[j] = -1, j
    tableau[height, width] = 0

    for _ in range(_MOST_PIVOTS):
        column = 0
        for j in range(width):
            if tableau[height, j] < tableau[height, column]:
                column = j
        if tableau[height, column] > -_SMALLEST_PIVOT:
            break
        row = _leaving_row(tableau, column)
        _pivot(tableau, row, column)
        variables[column], variables[width + row] = variables[width + row], variables[column]

    row_total = column_total = 0.0
    for j in range(width):
        if variables[j] >= width and tableau[height, j] > 0:
            rows[variables[j] - width] = tableau[height, j]
            row_total += tableau[height, j]
    for i in range(height):
        if variables[width + i] < width and tableau[i, width] > 0:
            columns[variables[width + i]] = tableau[i, width]
            column_total += tableau[i, width]
    for i in range(height):
        rows[i] /= row_total
    for j in range(width):
        columns[j] /= column_total
    return 1 / column_total - 2


def _leaving_row(tableau: Array, column: int) -> int:
    """Harris's ratio test: of the rows that all but tie, the one with the largest pivot.

    Choices that are nearly alike leave tiny entries, and pivoting on one ruins the tableau.
    """
    height, last = tableau.shape[0] - 1, tableau.shape[1] - 1
    longest = np.inf
    for i in range(height):
        tableau[i, last] = max(0.0, tableau[i, last])
        if tableau[i, column] > _SMALLEST_PIVOT:
            longest = min(longest, (tableau[i, last] + _LEEWAY) / tableau[i, column])
    row, largest = 0, _SMALLEST_PIVOT
    for i in range(height):
        if tableau[i, column] > largest and tableau[i, last] <= longest * tableau[i, column]:
            row, largest = i, tableau[i, column]
    return row


def _pivot(tableau: Array, row: int, column: int) -> None:
    scale = 1 / tableau[row, column]
    tableau[row, column] = 1
    for j in range(tableau.shape[1]):
        tableau[row, j] *= scale
    for i in range(tableau.shape[0]):
        if i != row:
            factor, tableau[i, column] = tableau[i, column], 0
            for j in range(tableau.shape[1]):
                tableau[i, j] -= factor * tableau[row, j]
