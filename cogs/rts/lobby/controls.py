"""The controls on a campaign's lobby."""

from contextlib import suppress

from cogs.app import App
from cogs.games import showing
from cogs.games.words import player
from cogs.rts.lobby import options, seat_controls, seats
from cogs.rts.lobby.card import NO_COMPUTERS, SET_UP
from cogs.ui import forms
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.guild import house_rules
from referee.kinds import RTS
from referee.kinds.rts import lobbies, rematches
from rules import names
from rules.errors import Refusal

routes: Routes[App] = Routes()
routes.include(options.routes)
routes.include(seat_controls.routes)


@routes.on("muster-join")
async def join_from_card(app: App, reply: Reply, game_id: str, _: str) -> None:
    await join(app, reply, game_id, reply.value or None, "")


async def join(app: App, reply: Reply, game_id: str, faction: str | None, chapter: str) -> None:
    async with app.hold(reply, game_id) as game:
        codex = house_rules.of_lobby(game).codex
        joiner = player(reply.interaction.user)
        if not (faction or chapter) and (earlier := await _earlier_game(app, game)):
            rematches.join(earlier, game, joiner, codex)
        else:
            lobbies.join(game, joiner, codex, faction, chapter)
        panel = seats.panel(game, game.own_seat(reply.user_id), codex)
        await showing.commit(app, reply, game, panel)


async def _earlier_game(app: App, game: Game) -> Game | None:
    """The one that this is a rematch of, if it can still be read."""
    if earlier := lobbies.open_lobby(game).rematch_of:
        with suppress(Refusal):
            return await app.storage.load(game.guild_id, earlier)
    return None


@routes.on("rts-rematch")
async def rematch(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as finished:
        seat = finished.own_seat(reply.user_id)
        rematches.check(finished)
        game = await showing.new_game(app, reply, RTS, [player(reply.interaction.user)])
        rules = await house_rules.of_guild(
            app.storage, reply.guild_id, rematches.rules_of(finished)
        )
        rematches.host(finished, seat, game, rules)
        await showing.open_game(app, reply, game)
        await app.sender.deliver(finished, await app.referee.save(finished))


@routes.on("muster-chapter")
async def name_chapter(app: App, reply: Reply, game_id: str) -> None:
    if answers := forms.answers(reply):
        await join(app, reply, game_id, lobbies.CHAPTERED, answers.get("chapter", ""))
        return
    box = forms.field("chapter", "Chapter, such as Blood Angels", "", names.NAME_LIMIT, True)
    await reply.ask(forms.form(control("muster-chapter", game_id), "Your chapter", box))


@routes.on("muster-computer")
async def change_computers(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        number = reply.value.removeprefix(SET_UP)
        if number.isdecimal():
            seat = lobbies.computer_seat(game, reply.user_id, int(number))
            await showing.commit(app, reply, game)  # So that the menu can be used again.
            await reply.private(seats.panel(game, seat, house_rules.of_lobby(game).codex))
            return
        if reply.value == NO_COMPUTERS:
            lobbies.remove_computers(game, reply.user_id)
        else:
            add_computer(reply, game, reply.value)
        await showing.commit(app, reply, game)


def add_computer(reply: Reply, game: Game, level: str) -> None:
    level = seat_controls.level_named(level)
    lobbies.add_computer(game, reply.user_id, level, house_rules.of_lobby(game).codex)


@routes.on("muster-leave")
async def leave(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        lobbies.leave(game, game.own_seat(reply.user_id))
        await showing.commit(app, reply, game)


@routes.on("muster-remove")
async def remove_guest(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        guest_id = int(reply.value) if reply.value.isdecimal() else 0
        lobbies.remove_guest(game, reply.user_id, guest_id)
        await showing.commit(app, reply, game)


@routes.on("muster-start")
async def start(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        codex, salt = house_rules.of_lobby(game).codex, str(reply.interaction.id)
        await app.referee.act(game, lobbies.begin, reply.user_id, codex, salt)
        await showing.commit(app, reply, game)
