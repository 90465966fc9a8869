"""The controls on a campaign's lobby."""

from cogs.app import App
from cogs.rts.lobby_card import NO_COMPUTERS, troops_panel
from cogs.ui import forms
from cogs.ui.reply import Reply, player
from cogs.ui.routes import control, route
from referee.game import Game
from referee.kinds import rts_lobbies
from rules import names
from rules.rts import deployment
from tactics.rts.computers import COMMANDERS


@route("muster-join")
async def join_from_card(app: App, reply: Reply, game_id: str, _: str) -> None:
    await join(app, reply, game_id, reply.value or None, "")


async def join(app: App, reply: Reply, game_id: str, faction: str | None, chapter: str) -> None:
    async with app.hold(reply, game_id) as game:
        codex = await app.codex_for(game)
        rts_lobbies.join(game, player(reply.interaction.user), codex, faction, chapter)
        army = rts_lobbies.open_lobby(game).armies[game.own_seat(reply.user_id)]
        await app.commit(reply, game, troops_panel(game, army, codex))


@route("muster-chapter")
async def name_chapter(app: App, reply: Reply, game_id: str) -> None:
    if answers := forms.answers(reply):
        await join(app, reply, game_id, rts_lobbies.CHAPTERED, answers.get("chapter", ""))
        return
    box = forms.field("chapter", "Chapter, such as Blood Angels", "", names.NAME_LIMIT, True)
    await reply.ask(forms.form(control("muster-chapter", game_id), "Your chapter", box))


@route("muster-computer")
async def change_computers(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        if reply.value == NO_COMPUTERS:
            rts_lobbies.remove_computers(game, reply.user_id)
        else:
            await add_computer(app, reply, game, reply.value)
        await app.commit(reply, game)


async def add_computer(app: App, reply: Reply, game: Game, level: str) -> None:
    level = names.find(level, COMMANDERS, str, "computer player")
    rts_lobbies.add_computer(game, reply.user_id, level, await app.codex_for(game))


@route("muster-leave")
async def leave(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        rts_lobbies.leave(game, reply.user_id)
        await app.commit(reply, game)


@route("muster-troops")
async def change_troops(app: App, reply: Reply, game_id: str, action: str) -> None:
    async with app.hold(reply, game_id) as game:
        armies, seat = rts_lobbies.open_lobby(game).armies, game.own_seat(reply.user_id)
        codex = await app.codex_for(game)
        if action == "show":
            await reply.private(troops_panel(game, armies[seat], codex))
            return
        recruits = deployment.default_army(codex, armies[seat].faction).recruits
        if action == "add":
            recruits = rts_lobbies.with_more(armies[seat], reply.value[1:], reply.value[:1] == "1")
        rts_lobbies.recruit(game, seat, codex, () if action == "clear" else recruits)
        await app.commit(reply, game, troops_panel(game, armies[seat], codex))


@route("muster-start")
async def start(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        codex, salt = await app.codex_for(game), str(reply.interaction.id)
        await app.engine.run(rts_lobbies.begin, game, reply.user_id, codex, salt)
        await app.commit(reply, game)
