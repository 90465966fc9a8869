"""Solving many small zero-sum games at once."""

import numpy as np
from numpy.typing import NDArray

from tactics.duel.odds.exchanges import Array

_TINY = 1e-11
_LEEWAY = 1e-9
_MOST_PIVOTS = 200


def solve(payoffs: Array) -> tuple[Array, Array, Array]:
    """Each game's value, and the best mix for the row player (who maximises) and the column player.

    `payoffs` is [game, row, column], with entries above -2.
    """
    games = np.arange(len(payoffs))
    floors, ceilings = payoffs.min(axis=2), payoffs.max(axis=1)
    row, column = floors.argmax(axis=1), ceilings.argmin(axis=1)
    value = floors[games, row]
    rows, columns = np.zeros_like(floors), np.zeros_like(ceilings)
    rows[games, row] = columns[games, column] = 1
    mixed = ceilings[games, column] - value > _TINY
    if mixed.any():
        value[mixed], rows[mixed], columns[mixed] = _simplex(payoffs[mixed] + 2)
        value[mixed] -= 2
    return value, rows, columns


def _leaving_row(entries: Array, slack: Array) -> NDArray[np.intp]:
    """Harris's ratio test: of the rows that all but tie, the one with the largest pivot.

    Choices that are nearly alike leave tiny entries, and pivoting on one ruins the tableau.
    """
    usable = entries > _TINY
    divisors = np.where(usable, entries, 1)
    longest = np.where(usable, (slack.clip(0) + _LEEWAY) / divisors, np.inf).min(axis=1)
    tied = usable & (slack / divisors <= longest[:, None])
    return np.asarray(np.where(tied, entries, 0).argmax(axis=1))


def _simplex(payoffs: Array) -> tuple[Array, Array, Array]:
    """Maximises the sum of y subject to payoffs @ y <= 1, on all the tableaux together."""
    count, height, width = payoffs.shape
    tableaux = np.ones((count, height + 1, width + 1))
    tableaux[:, :height, :width] = payoffs
    tableaux[:, height, :width], tableaux[:, height, width] = -1, 0
    # Which variable each column and row stands for: y's first, then the slacks.
    outside = np.tile(np.arange(width), (count, 1))
    inside = np.tile(np.arange(width, width + height), (count, 1))
    live = np.arange(count)
    for _ in range(_MOST_PIVOTS):
        live = live[tableaux[live, height, :width].min(axis=1) < -_TINY]
        if not len(live):
            break
        t, at = tableaux[live], np.arange(len(live))
        column = t[:, height, :width].argmin(axis=1)
        down = t[at, :, column]
        row = _leaving_row(down[:, :height], t[:, :height, width])
        t[at, row, width] = t[at, row, width].clip(0)
        pivot = down[at, row][:, None]
        across = t[at, row] / pivot
        t -= down[:, :, None] * across[:, None, :]
        t[at, row], t[at, :, column] = across, -down / pivot
        t[at, row, column] = 1 / pivot[:, 0]
        tableaux[live] = t
        outside[live, column], inside[live, row] = inside[live, row], outside[live, column]

    games = np.arange(count)[:, None]
    primal, dual = np.zeros((2, count, width + height))
    primal[games, inside] = tableaux[:, :height, width]
    dual[games, outside] = tableaux[:, height, :width]
    rows, columns = dual[:, width:].clip(0), primal[:, :width].clip(0)
    rows /= rows.sum(axis=1, keepdims=True)
    columns /= columns.sum(axis=1, keepdims=True)
    return 1 / tableaux[:, height, width], rows, columns
