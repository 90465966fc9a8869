"""`tactics.duel.odds.matrices.equilibrium`, done by scipy's HiGHS."""

import numpy as np
from scipy.optimize import linprog


def equilibrium(game):
    height, width = game.shape
    found = linprog(-np.ones(width), A_ub=game + 2, b_ub=np.ones(height), method="highs")
    rows, columns = (-found.ineqlin.marginals).clip(0), found.x.clip(0)
    return -1 / found.fun - 2, rows / rows.sum(), columns / columns.sum()
