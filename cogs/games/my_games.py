"""/games."""

from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature
from cogs.games import lookup, menu, whereabouts
from cogs.games.words import link_to, matchup
from cogs.ui.card import GOLD, Card, Option
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from cogs.ui.text import paginate, when
from referee.game import Game
from referee.timing import clocks

routes: Routes[App] = Routes()


@routes.on("resume-game")
async def return_to(app: App, reply: Reply) -> None:
    await whereabouts.catch_up(app, reply, await lookup.visible_game(app, reply, reply.value))


def _awaits(game: Game, user_id: int) -> bool:
    return game.seat_of(user_id) in game.awaited


def _line(game: Game, user_id: int) -> str:
    if game.timing.paused_by:
        state = "paused"
    elif game.seat_of(user_id) not in game.people:
        state = "going on without you"
    elif _awaits(game, user_id):
        timed = game.status == "open" or clocks.is_timed(game)
        state = "**your move**" + (
            f", time runs out {when(clocks.deadline(game))}" if timed else ""
        )
    else:
        state = "not started" if game.status == "open" else "waiting for others"
    return f"[{game.kind.name.title()}]({link_to(game)}) {matchup(game)}\n-# {state}"


class MyGames(Feature):
    controls = routes, menu.routes, whereabouts.routes

    @app_commands.command(description="Your games, with those that wait for you first")
    async def games(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            found = await self.app.storage.find(reply.guild_id, user_id=reply.user_id, limit=100)
            found.sort(key=lambda game: (not _awaits(game, reply.user_id), game.due_at or 0))
            pages = paginate((_line(game, reply.user_id) for game in found), 3600)
            card = Card("### Your games", GOLD)
            card.text(*pages[:1] or ["None. Try `/duel challenge` or `/rts new`."])
            card.text("-# And more, which do not fit here." if len(pages) > 1 else "")
            options = [Option(lookup.caption(game), game.id) for game in found]
            card.menu("resume-game", "Catch up with a game", options)
            await reply.private(await menu.add_reach_menu(self.app, reply, card))
