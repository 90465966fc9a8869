import numpy as np
import pytest

from tactics.duel.odds.matrices import equilibrium
from tests.tactics.duel import highs


@pytest.mark.parametrize("shape", [(1, 4), (4, 1), (2, 2), (5, 7), (14, 12)])
@pytest.mark.parametrize("kind", ["random", "ties", "repeats", "near repeats"])
def test_matrix_games_agree_with_highs(shape, kind):
    random = np.random.default_rng(3)
    games = random.uniform(-1, 1, (100, *shape))
    if kind == "ties":
        games = games.round()
    elif kind != "random":
        games = games[:, np.arange(shape[0]) // 2][:, :, np.arange(shape[1]) // 2]
        games = games + random.random(games.shape) * 1e-9 * (kind == "near repeats")
    for number, game in enumerate(games):
        value, rows, columns = equilibrium(game)
        assert (rows @ game).min() == pytest.approx(value, abs=1e-6)
        assert (game @ columns).max() == pytest.approx(value, abs=1e-6)
        if number < 5:
            assert value == pytest.approx(highs.equilibrium(game)[0], abs=1e-6)
