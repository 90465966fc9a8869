"""The bot, and nothing but its wiring."""

from functools import partial
from typing import Any

import discord
from discord.ext import commands

from cogs.app import App
from cogs.careers.profile import Profiles
from cogs.duel.commands import Duels
from cogs.duel.presenter import DuelPresenter
from cogs.fighters.commands import Fighters
from cogs.games import delivery
from cogs.games.moderation import Moderation
from cogs.games.my_games import MyGames
from cogs.games.replay import Replays
from cogs.games.spectating import Spectating
from cogs.reference.commands import Reference
from cogs.rts.commands import Campaigns
from cogs.rts.presenter import RtsPresenter
from cogs.runtime.gateway import Gateway
from cogs.runtime.tree import Tree
from cogs.seasons.commands import Seasons
from cogs.server.help import Help
from cogs.server.house_rules import HouseRules
from cogs.server.ladder import Ladder
from cogs.server.play import Play
from cogs.server.privacy import Privacy
from cogs.server.settings import ServerSettings
from cogs.tournaments.commands import Tournaments
from cogs.ui.calls import global_limit
from referee.config import Settings, read_settings
from referee.service import Referee

PRESENTERS = DuelPresenter, RtsPresenter
FEATURES = (
    Play,
    Duels,
    Fighters,
    Campaigns,
    Tournaments,
    MyGames,
    Spectating,
    Ladder,
    Seasons,
    Profiles,
    Moderation,
    ServerSettings,
    HouseRules,
    Replays,
    Privacy,
    Help,
    Reference,
)


class Warherald(commands.Bot):
    def __init__(self, settings: Settings, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            http_trace=global_limit.watcher(),
            max_messages=None,
            **options,
        )
        self.settings = settings
        referee = Referee.from_settings(settings, _now)
        self.app = app = App(self, referee, delivery.send, delivery.refresh)
        app.presenters = {presenter.kind.name: presenter(app) for presenter in PRESENTERS}

    async def setup_hook(self) -> None:
        app = self.app
        await app.referee.prepare()
        dispatch = partial(app.routes.dispatch, app)
        await self.add_cog(Gateway(self, app.background, app.limits, dispatch))
        for feature in FEATURES:
            await self.add_cog(feature(app))
        assert isinstance(self.tree, Tree)
        self.tree.limits = app.limits
        if 0 in self.settings.shards.ids:
            await self.tree.sync_if_changed(app.storage)

    async def close(self) -> None:
        await self.app.close()
        await super().close()


class ShardedWarherald(Warherald, commands.AutoShardedBot):
    pass


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def create_bot(settings: Settings | None = None) -> Warherald:
    """The unstarted bot. It needs no token until it is started."""
    settings = settings or read_settings()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # It never speaks.
    if settings.shard_count is None:
        return Warherald(settings)
    shards = settings.shards
    return ShardedWarherald(settings, shard_count=shards.total, shard_ids=list(shards.ids))


def main() -> None:
    from cli.main import main as run_command_line

    run_command_line()


if __name__ == "__main__":
    main()
