import pytest


@pytest.fixture
async def hall(server):
    """A channel in which nothing but the season posts."""
    channel = server.new_channel("hall")
    await server.env.settle()
    return channel
