import pytest

from tests.referee.tournaments.cups import Cup


@pytest.fixture
def cup(referee, clock):
    return Cup(referee, clock)
