"""Starting and rigging campaigns."""

from rules.rts.field import Field
from rules.rts.state import Model


async def start_campaign(server, *others, **options):
    """Alice's campaign against the others, or else the computer, at her first turn."""
    options = {"faction": "Space Marines", "start": "quick", **options}
    if not others:
        options.setdefault("computer", "random")
    await server.wait(1)  # So that this game is the latest.
    lobby = await server.alice.slash("rts new", **options)
    for person in others:
        await person.press(lobby, "Join")
    await server.alice.press(lobby, "Start")
    card, people = await server.card(), (server.alice, *others)
    while (world := await world_of(server)).seat != 0 and world.stage == "orders":
        await people[world.seat].press(card, "End turn")
    return card


async def world_of(server):
    return (await server.game()).campaign.world


async def rig(server, change):
    """Changes the stored world, to reach in one step what would take many turns."""
    storage = server.app.storage
    async with storage.hold(server.guild.id, (await server.game()).id) as game:
        game.now = server.env.now().timestamp()
        result = change(Field(game.campaign.setup, game.campaign.world))
        game.card_is_current = True
        await storage.commit(game)
    return result


def put(field, seat, unit, *cells):
    kit = field.kit_for(seat, unit)
    radius = kit.size * 50
    models = [Model(0, 0, radius, wounds=kit.profile.w, unit=unit) for _ in cells]
    for model, (column, row) in zip(models, cells, strict=True):
        field.put(model, (column * 100 + radius, row * 100 + radius))
    return field.add_squad(seat, models)
