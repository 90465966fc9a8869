"""The controls on a seat's panel."""

from contextlib import suppress

from msgspec.structs import replace

from cogs.app import App
from cogs.games import showing
from cogs.rts.lobby import seats
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from referee.game import Game
from referee.guild import house_rules
from referee.kinds.rts import lobbies, lobby_teams
from rules import names
from rules.errors import Refusal, Remedy
from rules.rts import presets
from rules.rts.codex import Codex
from rules.rts.presets import Start
from rules.rts.state import Army
from tactics.rts.computers import COMMANDERS

routes: Routes[App] = Routes()

_OUT_OF_DATE = "The lobby has changed since that panel was opened. Open it again from the card."


@routes.on("muster-troops")
async def change_own_seat(app: App, reply: Reply, game_id: str, action: str) -> None:
    async with app.hold(reply, game_id) as game:
        lobbies.open_lobby(game)
        seat = game.own_seat(reply.user_id)
        if action == "show":
            await reply.private(seats.panel(game, seat, house_rules.of_lobby(game).codex))
        else:
            await _change(app, reply, game, seat, action)


@routes.on("muster-seat")
async def change_computer(app: App, reply: Reply, game_id: str, number: int, action: str) -> None:
    """Computers are counted among themselves, so a guest's leaving does not mix them up."""
    async with app.hold(reply, game_id) as game:
        seat = lobbies.computer_seat(game, reply.user_id, number)
        if action == "remove":
            lobbies.remove_computer(game, seat)
            await showing.commit(app, reply, game, "That computer has left the lobby.")
            return
        if action == "level":
            lobbies.set_level(game, seat, level_named(reply.value))
        await _change(app, reply, game, seat, action)


def level_named(name: str) -> str:
    return names.find(name, COMMANDERS, str, "computer player")


async def _change(app: App, reply: Reply, game: Game, seat: int, action: str) -> None:
    lobby, codex = lobbies.open_lobby(game), house_rules.of_lobby(game).codex
    if action == "team":
        if seat in game.computers and not lobby_teams.by_seat(game, lobby):
            lobby_teams.arrange(lobby, lobby_teams.PAIRS)  # Only the host sets a computer up.
        lobby_teams.move(game, lobby, seat, _number(reply.value))
    elif action in (("add",) if lobby.skirmish else ("adjust", "age")):
        raise Refusal(_OUT_OF_DATE, None if seat in game.computers else Remedy("troops", game.id))
    else:
        army = _changed(lobby.armies[seat], codex, lobby.options.start, action, reply.value)
        lobbies.recruit(game, seat, codex, army)
    await showing.commit(app, reply, game, seats.panel(game, seat, codex))


def _changed(army: Army, codex: Codex, start: Start, action: str, value: str) -> Army:
    match action:
        case "add":
            return lobbies.with_more(army, value[1:], value[:1] == "1")
        case "adjust":
            number, _, unit = value.partition(":")
            return lobbies.with_more(army, unit, False, _number(number))
        case "clear":
            return replace(army, recruits=())
        case "faction":
            return presets.default_army(codex, value, start, army.age)
        case "default" | "age":
            ages = codex.skirmish_rules.ages
            age = names.find(value, ages, str, "age") if action == "age" else army.age
            usual = presets.default_army(codex, army.faction, start, age)
            return replace(usual, chapter=army.chapter)
    return army


def _number(text: str) -> int:
    with suppress(ValueError):
        return int(text)
    raise Refusal(_OUT_OF_DATE)
