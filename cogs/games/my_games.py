"""/games."""

from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature
from cogs.games import lookup, menu, whereabouts
from cogs.games.captions import captions
from cogs.games.status import OFFERS
from cogs.games.words import fixture_name, link_to, matchup, name_of, person
from cogs.ui.card import Option
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from cogs.ui.text import listed, plain, when
from referee.game import Game
from referee.guild import names
from referee.timing import clocks, offers

routes: Routes[App] = Routes()


@routes.on("resume-game")
async def return_to(app: App, reply: Reply) -> None:
    await whereabouts.catch_up(app, reply, await lookup.visible_game(app, reply, reply.value))


@routes.on("my-games")
async def show_games(app: App, reply: Reply, page: int) -> None:
    user_id = reply.user_id
    await names.update_everywhere(app.storage, reply.guild_id, person(reply.interaction.user))
    found = await app.storage.find(reply.guild_id, user_id=user_id)
    found.sort(key=lambda game: (not _wanted(game, user_id), game.due_at or 0))
    lines = [_line(app, game, user_id) for game in found] or ["None. `/play` starts one."]
    card = paged("Your games", lines, page, "my-games")
    options = [Option(label, game_id) for game_id, label in captions(app, found).items()]
    card.menu("resume-game", "Catch up with a game", options)
    await reply.panel(await menu.add_reach_menu(app, reply, card))


def _wanted(game: Game, user_id: int) -> list[str]:
    """What the game waits for from this player."""
    seat = game.seat_of(user_id)
    wanted = [f"**answer the offer of {OFFERS[each]}**" for each in offers.unanswered(game, seat)]
    if seat in game.awaited and seat in game.people:
        move = "**your move**" if game.played else "**your answer**"
        is_timed = not game.played or clocks.is_timed(game)
        wanted.insert(
            0, f"{move}, time runs out {when(clocks.deadline(game))}" if is_timed else move
        )
    return wanted


def _line(app: App, game: Game, user_id: int) -> str:
    if wanted := _wanted(game, user_id):
        state = "; ".join(wanted)
    elif game.timing.paused_by:
        state = "paused"
    elif game.seat_of(user_id) not in game.people:
        seat = game.seat_of(user_id)
        has_a_stake = seat is not None and game.standing_allies(seat)
        state = "your team is playing on" if has_a_stake else "going on without you"
    else:
        awaited = listed(name_of(game, seat) for seat in game.awaited)
        state = f"waiting for {awaited or 'more players'}"
    about = f"{plain(app.presenter(game).about(game))} · <t:{int(game.dated)}:d>"
    about = f"🏆 {fixture_name(game)} · {about}" if game.fixture else about
    return f"[{game.kind.name.title()}]({link_to(game)}) {matchup(game)}\n-# {state}\n-# {about}"


class MyGames(Feature):
    controls = routes, menu.routes, whereabouts.routes

    @app_commands.command(description="Your games, with those that wait for you first")
    async def games(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await show_games(self.app, reply, 0)
