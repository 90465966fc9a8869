import pytest
import simcord

from bot import create_bot
from tests.cogs.discord_server import Server


@pytest.fixture
async def server(errors, fixed_secrets, monkeypatch, request):
    if request.node.path.name != "test_odds.py":  # They change cards at unforeseeable moments.
        monkeypatch.setattr("referee.workers.solver.SolverQueue.ask_for_solution", lambda *_: False)
    monkeypatch.setattr(
        "cogs.runtime.alarm.LONGEST_SLEEP", 6 * 3600
    )  # Or a month takes 8,640 heartbeats.
    monkeypatch.setattr("cogs.runtime.strain.LONGEST_LULL", 0)  # A quick machine is no rush.
    # Not simcord.run, which must be left in the context that entered it; a fixture's is not.
    env = simcord.Env(create_bot(), settle_timeout=60)
    await env.start()
    try:
        server = Server(env)
        await env.settle()
        yield server
    finally:
        await env.bot.app.close()
        await env.shutdown()
    env.raise_errors()


@pytest.fixture
def alice(server):
    return server.alice


@pytest.fixture
def bob(server):
    return server.bob


@pytest.fixture
def carol(server):
    return server.carol


@pytest.fixture
async def olga(server):
    """An organiser."""
    organiser = server.join("olga", manage_events=True)
    await server.env.settle()
    return organiser
