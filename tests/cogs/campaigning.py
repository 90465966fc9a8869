"""Starting and rigging campaigns."""

from contextlib import asynccontextmanager

from referee.seating import Participant
from rules.rts.codex import standard
from rules.rts.deployment import default_army
from rules.rts.editions import LATEST
from rules.rts.field import Field
from rules.rts.state import Model, Setup


async def start_campaign(server, *others, pool_warning=False, **options):
    """Alice's campaign against the others, or else the computer, at her first turn.

    Without `pool_warning`, everyone has already waved a quick start's full pool through.
    """
    options = {"faction": "Space Marines", "start": "quick", **options}
    if not others:
        options.setdefault("computer", "random")
    await server.wait(1)  # So that this game is the latest.
    lobby = await server.alice.slash("rts new", **options)
    for person in others:
        await person.press(lobby, "Join")
    await server.alice.press(lobby, "Start")
    if not pool_warning:
        async with _rigged(server) as game:
            game.notes.waved_through = {seat: {"pool": 10**9} for seat in game.people}
    card, people = await server.card(), (server.alice, *others)
    if (await server.game()).campaign.setup.together:
        return card
    while (world := await world_of(server)).seat != 0 and world.stage == "orders":
        await end_turn(people[world.seat], card)
    return card


async def end_turn(person, message=None):
    """From a card or a panel, or else by command, and whatever the bot warns of."""
    answer = await (person.press(message, "End turn") if message else person.slash("rts end"))
    if "End anyway" in answer.buttons:
        return await person.press(answer, "End anyway")
    return answer


async def world_of(server):
    return (await server.game()).campaign.world


async def rig(server, change):
    """Changes the stored world, to reach in one step what would take many turns."""
    async with _rigged(server) as game:
        return change(Field(game.campaign.setup, game.campaign.world))


@asynccontextmanager
async def _rigged(server):
    storage = server.app.storage
    async with storage.hold(server.guild.id, (await server.game()).id) as game:
        game.now = server.env.now().timestamp()
        yield game
        game.card_is_current = True
        await storage.commit(game)


def put(field, seat, unit, *cells):
    kit = field.kit_for(seat, unit)
    radius = kit.size * 50
    models = [Model(0, 0, radius, wounds=kit.profile.w, unit=unit) for _ in cells]
    for model, (column, row) in zip(models, cells, strict=True):
        field.put(model, (column * 100 + radius, row * 100 + radius))
    return field.add_squad(seat, models)


async def start_in_teams(server, people, teams, computers=None, **options):
    """With no lobby, at the first seat's turn. In `people`, None is a computer."""
    codex, referee = standard().only(["Space Marines"]), server.app.referee
    armies = (default_army(codex, "Space Marines"),) * len(teams)
    setup = Setup(codex, armies, "teams", quick=True, edition=LATEST, teams=teams, **options)
    seated = [Participant(p.id, p.name) if p else Participant(None, "Computer") for p in people]
    await server.wait(1)  # So that this game is the latest.
    with server.env.time_context():
        await referee.start_game(
            setup, server.guild.id, server.channel.id, seated, "s", pace="live", computers=computers
        )
    async with _rigged(server) as game:
        game.notes.waved_through = {seat: {"pool": 10**9} for seat in game.people}
    await server.wait(1)
    while (world := await world_of(server)).seat != 0:
        await end_turn(people[world.seat])
    return await server.card()
