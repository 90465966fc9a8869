import pytest


@pytest.fixture
async def olga(server):
    """An organiser."""
    organiser = server.join("olga", manage_events=True)
    await server.env.settle()
    return organiser
