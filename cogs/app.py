"""What every cog shares, and the path from a changed game to its card."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import discord

from cogs.duel.odds import solution_for
from cogs.games.cards import card_for
from cogs.runtime import limits
from cogs.runtime.alarm import Alarm
from cogs.runtime.outbox_sender import Courier, is_final
from cogs.timekeeper import Timekeeper
from cogs.ui.card import GOLD, Card
from cogs.ui.reply import UNREACHABLE, Reply, in_time
from cogs.ui.text import listed, matchup
from referee import computers
from referee.game import Game, Kind, Pace, Participant
from referee.guild import house_rules, preferences
from referee.guild.fighter_library import FighterLibrary
from referee.notices import OutboxItem
from referee.storage import Referee
from referee.timing import clocks
from referee.workers.solver import Oracle
from referee.workers.threads import Workshop
from rules.errors import Refusal
from rules.fighters.model import Fighter
from rules.rts import codex
from rules.ruleset import Ruleset
from store import games, outbox
from store.database import StorageError

logger = logging.getLogger(__name__)

FINISH_WITHIN = 20.0
"""Seconds that work in flight is given when the bot is stopped."""

Panel = Card | str | Callable[[], Awaitable[Card]]
"""A private answer, or a way to make one once the game has been saved."""


class App:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self.client = client
        self.referee = referee
        self.database = referee.database
        self.courier = Courier(self)
        self.timekeeper = Timekeeper(self)
        self.alarm = Alarm(client, referee.clock, self.timekeeper.do_what_is_due)
        self.studio = Workshop("pictures-and-files", longest_queue=64)
        self.engine = Workshop("campaign-turns", longest_queue=64)
        self.oracle = Oracle()
        self.limits = limits.Limits(referee.clock)
        self._refreshing: set[asyncio.Task[None]] = set()
        self._finishing = False

    async def rules_of(self, guild_id: int) -> Ruleset:
        return house_rules.rules_in((await house_rules.packs_of(self.referee, guild_id)).current)

    def rules_for(self, game: Game) -> Ruleset:
        """Those that a lobby or challenge was opened under."""
        return house_rules.rules_in(game.data.lobby.pack if game.data.lobby else "")

    async def ready_made(self, guild_id: int) -> list[Fighter]:
        return (await self.rules_of(guild_id)).ready_made

    async def codex_for(self, game: Game) -> codex.Codex:
        return self.rules_for(game).codex

    async def barracks_of(self, guild_id: int, user_id: int) -> FighterLibrary:
        return FighterLibrary(
            self.referee, (await self.rules_of(guild_id)).catalogue, guild_id, user_id
        )

    async def barracks(self, reply: Reply) -> FighterLibrary:
        return await self.barracks_of(reply.guild_id, reply.user_id)

    @asynccontextmanager
    async def hold(self, reply: Reply, game_id: str) -> AsyncIterator[Game]:
        """Stay inside until the card is shown, so that cards cannot overtake one another."""
        reply.game_id = game_id
        async with self.referee.hold(reply.guild_id, game_id) as game:
            yield game

    async def new_game(
        self, reply: Reply, kind: Kind, players: list[Participant], pace: Pace | None = None
    ) -> Game:
        settings = await self.require_allowed(reply)
        require_posting(reply)
        in_guild, own = await games.count_open(self.database, reply.guild_id, reply.user_id)
        if own >= limits.OPEN_GAMES_FOR_A_USER:
            raise Refusal(
                f"You have begun {own} games that are not over. Finish one: /games lists them."
            )
        if in_guild >= limits.OPEN_GAMES_FOR_A_GUILD:
            raise Refusal(f"This server has {in_guild} games going, which is the limit.")
        game = Game.create(reply.guild_id, reply.channel_id, kind, players, self.referee.clock())
        game.data.timing.pace = pace or settings.pace
        return game

    async def require_allowed(
        self, reply: Reply, channel: discord.TextChannel | None = None
    ) -> preferences.GuildSettings:
        """The guild's settings, if they allow games in that channel; by default this one."""
        settings = await preferences.of_guild(self.database, reply.guild_id)
        place = channel or reply.interaction.channel
        ids = (
            {place.id, place.parent_id}
            if isinstance(place, discord.Thread)
            else {place and place.id}
        )
        guild = reply.interaction.guild
        allowed = (
            [each for each in map(guild.get_channel, settings.channels) if each] if guild else []
        )
        if allowed and all(each.id not in ids for each in allowed):
            raise Refusal(
                f"In this server, games are played in {listed(f'#{c.name}' for c in allowed)}."
            )
        return settings

    async def open(self, reply: Reply, game: Game) -> None:
        """Saves a new game and posts its card. If that is refused, no game is left behind."""
        reply.game_id = game.id
        async with self.referee.lock(game.guild_id, game.id):
            clocks.note_presence(game, game.own_seat(reply.user_id))
            shown, *items = await self.save(game)
            try:
                async with in_time():
                    message_id = await reply.public(await card_for(self, game), shown.id)
            except UNREACHABLE as error:
                if not is_final(error):
                    return  # The outbox will post it.
                await self.referee.discard(game)
                raise Refusal("I could not post here, so no game was started.") from error
            await self._moved(game, reply.channel_id, message_id)
            self.courier.mark_shown(shown)
            await self.courier.deliver(game, items)

    async def commit(self, reply: Reply, game: Game, panel: Panel | None = None) -> None:
        """Saves the game and shows it. `panel` answers a command, or a press on a private panel."""
        was_open = game.data.logged == len(game.new_entries)
        if (seat := game.seat_of(reply.user_id)) is not None:
            clocks.note_presence(game, seat)
        items = await self.save(game)
        message = reply.interaction.message
        on_card = message is not None and message.id == game.place.message_id
        try:
            has_begun = was_open and game.data.state and on_card
            moved = has_begun and await self._into_thread(reply, game)
            async with in_time():
                if moved:
                    await reply.update(_signpost(game))
                elif on_card and not game.card_is_current:
                    await reply.update(await card_for(self, game))
                    self.courier.mark_shown(items.pop(0))
                elif panel is not None:
                    await reply.panel(await panel() if callable(panel) else panel)
                elif message is not None:
                    await reply.update(await card_for(self, game))
        except UNREACHABLE as error:
            logger.warning(
                "guild=%s game=%s saved, not answered: %r", game.guild_id, game.id, error
            )
        except (Refusal, StorageError):  # Only the showing failed, so it must not read as a no.
            await reply.private("Done. The bot is busy, so the card will catch up in a moment.")
        await self.courier.deliver(game, items)

    async def bring_here(self, reply: Reply, game: Game) -> None:
        """Posts the card afresh where a player has asked for it."""
        await self.require_allowed(reply)
        require_posting(reply)
        old = game.place
        async with in_time():
            message_id = await reply.public(await card_for(self, game))
        if reply.channel_id != old.channel_id:
            game.place = old._replace(home_id=reply.channel_id)
        await self.referee.move(game, reply.channel_id, message_id)
        if old.message_id:
            await self.courier.edit(old.channel_id, old.message_id, _signpost(game))

    async def save(self, game: Game) -> list[OutboxItem]:
        if computers.due(game) is not None:
            solved = None
            if "best" in game.data.computers.values():
                solved = solution_for(self, game, game.duel.terms) or self.oracle.solution(
                    game.duel.terms
                )
            await self.engine.run(computers.play_on, game, solved)
        computers.schedule(game)
        items = await self.referee.save(game)
        logger.debug("guild=%s game=%s saved revision %s", game.guild_id, game.id, game.revision)
        self.alarm.ring_by(game.due_at)
        self.alarm.ring_by(self.referee.clock() + outbox.LEASE)
        return items

    def refresher(self, game: Game) -> Callable[[], None]:
        """A callback that brings the game up to date with odds that have just arrived."""
        guild_id, game_id = game.guild_id, game.id

        def start() -> None:
            if not self.oracle.closed:
                task = asyncio.create_task(self.timekeeper.refresh(guild_id, game_id))
                self._refreshing.add(task)
                task.add_done_callback(self._refreshing.discard)

        return start

    async def finish(self) -> None:
        """Refuses new work and waits for the rest. Whatever is cut short is still in the outbox."""
        if self._finishing:
            return
        self._finishing = True
        logger.info("Stopping, once the work in flight is done.")
        self.oracle.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_WITHIN):
                await asyncio.gather(
                    self.limits.drain(),
                    self.alarm.stop(),
                    *self._refreshing,
                    return_exceptions=True,
                )

    async def close(self) -> None:
        await self.finish()
        try:
            await self.timekeeper.uptime.went_down()
            await self.courier.strike_off()
        except StorageError as error:
            logger.warning("some cards will be shown again at the next start: %s", error)
        self.studio.close()
        self.engine.close()
        await self.database.close()

    async def _into_thread(self, reply: Reply, game: Game) -> bool:
        allowed, channel = reply.interaction.app_permissions, reply.interaction.channel
        may = allowed.create_public_threads and allowed.send_messages_in_threads
        if not (may and isinstance(channel, discord.TextChannel) and game.place.message_id):
            return False
        title = " v ".join(player.name for player in game.players)
        try:
            async with in_time():
                thread = await channel.create_thread(
                    name=f"{game.kind.title()}: {title}"[:100],
                    message=discord.Object(game.place.message_id),
                    auto_archive_duration=10080,
                )
        except UNREACHABLE as error:
            logger.warning("guild=%s game=%s has no thread: %r", game.guild_id, game.id, error)
            return False
        await self._moved(game, thread.id, None)
        return True

    async def _moved(self, game: Game, channel_id: int, message_id: int | None) -> None:
        """The order is already saved, so a failure here must not be told as its refusal."""
        try:
            await self.referee.move(game, channel_id, message_id)
        except StorageError as error:
            logger.warning("guild=%s game=%s card not noted: %s", game.guild_id, game.id, error)


def require_posting(reply: Reply, allowed: discord.Permissions | None = None) -> None:
    allowed = reply.interaction.app_permissions if allowed is None else allowed
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    needed = {
        "View Channel": allowed.view_channel,
        "Send Messages": allowed.send_messages_in_threads if in_thread else allowed.send_messages,
        "Attach Files": allowed.attach_files,
    }
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Refusal(
            f"I cannot post in this channel: I lack the permission {listed(missing)}. "
            "Ask a moderator for it, or play in another channel."
        )


def _signpost(game: Game) -> Card:
    return Card(
        f"**{matchup(game)}**: the {game.kind} goes on in <#{game.place.channel_id}>.", GOLD
    ).text(f"-# Dice commitment `{game.commitment}`")
