"""The controls that train models and buy upgrades, a chosen number at a time."""

from cogs.app import App
from cogs.rts import ordering
from cogs.rts.panel import shop
from cogs.rts.panel.desk import Desk
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from referee.kinds.rts import turns
from rules.rts.economy import offers
from rules.rts.field import Field
from rules.rts.orders import Planned
from tactics.rts import intents

routes: Routes[App] = Routes()


@routes.on("rts-shop")
async def show_trainee(app: App, reply: Reply, game_id: str, where: str) -> None:
    desk = await _desk(app, reply, game_id)
    trainee = intents.trainee(desk.field, desk.seat, reply.value)
    await reply.panel(shop.training_page(desk, where, trainee))


@routes.on("rts-train")
async def train(
    app: App, reply: Reply, game_id: str, step: int, page: str, where: str, kind: int, count: int
) -> None:
    """A count of 0 sets the building's queue instead."""

    def intend(field: Field, seat: int) -> list[Planned]:
        name = offers.trainees(field, seat)[kind].name
        if count:
            return intents.train(field, seat, where, name, count)
        return intents.repeat(field, seat, where, name)

    await _buy(app, reply, game_id, step, intend, page)


@routes.on("rts-armoury")
async def show_upgrade(app: App, reply: Reply, game_id: str, label: str) -> None:
    desk = await _desk(app, reply, game_id)
    squad = desk.field.own_squad(desk.seat, intents.unit_at(desk.field, label).id)
    await reply.panel(shop.upgrade_page(desk, squad, reply.value))


@routes.on("rts-equip")
async def equip(
    app: App, reply: Reply, game_id: str, step: int, label: str, kind: int, count: int
) -> None:
    def intend(field: Field, seat: int) -> list[Planned]:
        offered = list(offers.equipment(field, seat, intents.unit_at(field, label).id))
        return intents.upgrade(field, seat, label, offered[kind].key) * count

    await _buy(app, reply, game_id, step, intend, label)


async def _desk(app: App, reply: Reply, game_id: str) -> Desk:
    game = await app.storage.load(reply.guild_id, game_id)
    return Desk(game, turns.seat_on_turn(game, reply.user_id))


async def _buy(
    app: App, reply: Reply, game_id: str, step: int, command: turns.Command, page: str
) -> None:
    async with app.hold(reply, game_id) as game:
        turns.require_step(game, turns.seat_on_turn(game, reply.user_id), step)
        await ordering.give(app, reply, game, command, page)
