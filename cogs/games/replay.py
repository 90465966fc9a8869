"""/replay, and the record of a finished game."""

import gzip

from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature, Suggestions
from cogs.games import lookup
from cogs.games.status import verdict
from cogs.ui import pages
from cogs.ui.card import FILE_LIMIT, GOLD, Card
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from referee import histories
from referee.game import OVER, Game
from rules.errors import Refusal

routes: Routes[App] = Routes()


async def finished_game(app: App, reply: Reply, game_id: str | None) -> Game:
    game = await lookup.visible_game(app, reply, game_id, OVER)
    if game.status not in OVER or game.played is None:
        raise Refusal("Only a game that was played, and is over, can be replayed. Try /watch.")
    return game


@routes.on("dice-record")
async def give_record(app: App, reply: Reply, game_id: str) -> None:
    game = await finished_game(app, reply, game_id)
    data, filename = await histories.record(app.storage, game), f"warherald-{game.id}.json"
    if len(data) > FILE_LIMIT:
        data, filename = (
            await app.pictures.run(reply.guild_id, gzip.compress, data),
            f"{filename}.gz",
        )
    card = Card("### Check the dice", GOLD).text(
        "Before the first roll I posted a **commitment**, the hash of a secret. Every die came "
        "from that and a **salt**: the number that Discord gave to the press that began the game.",
        f"-# Commitment `{game.commitment}`",
        f"-# Salt `{game.log.salt}`",
        f"-# Secret `{game.secret.hex()}`",
        f"-# Seal `{game.log.chain}`",
        f"`warherald verify {filename}` replays every die, order and result.",
    )
    await reply.private(card.download(filename, data))


@routes.on("replay")
async def show_step(app: App, reply: Reply, game_id: str, step: int) -> None:
    game = await finished_game(app, reply, game_id)
    await reply.panel(await app.presenter(game).replay_step(game, step))


def with_steps(card: Card, game: Game, step: int, steps: int) -> Card:
    last = steps - 1
    card.text(f"**{verdict(game)}**" if step == last else "", f"-# Step {step + 1} of {steps}")
    turns = {"Start": 0, "Back": step - 1, "Next": step + 1, "End": last}
    card.buttons(*pages.steps(turns, step, last, "replay", game.id))
    leaps = {"−10": step - 10, "+10": step + 10} if steps > 10 else {}
    return card.buttons(*pages.steps(leaps, step, last, "replay", game.id))


class Replays(Feature):
    controls = (routes,)

    @app_commands.command(description="Step through a finished game, or see a campaign animated")
    @app_commands.describe(game="Which game (default: the latest that you can see)")
    async def replay(self, interaction: Interaction, game: str | None = None) -> None:
        async with Reply(interaction) as reply:
            found = await finished_game(self.app, reply, game)
            await self.app.presenter(found).open_replay(reply, found)

    @replay.autocomplete("game")
    async def finished(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggest_visible(self.app, interaction, typed, OVER)
