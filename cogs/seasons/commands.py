"""/season."""

from contextlib import suppress
from functools import partial

from discord import Interaction, app_commands

from cogs.app import App
from cogs.careers import boards
from cogs.feature import Feature, Suggestions, suggest
from cogs.games import access
from cogs.games.results import ladder_title
from cogs.seasons import bulletin, cards, posting
from cogs.ui.calls import UNREACHABLE
from cogs.ui.card import GOLD, GREY, PRIMARY, Card, Option, button
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain, when
from referee.seasons import awards, calendar, ladders, season
from referee.seasons.season import Season
from rules import names
from rules.errors import Refusal

routes: Routes[App] = Routes()


def _wake(app: App) -> None:
    """Each change to a season leaves something in the outbox."""
    app.referee.wake_by(app.storage.clock())


async def _running(app: App, reply: Reply) -> Season:
    """For an organiser."""
    access.require_organiser(reply)
    if found := await season.running(app.storage, reply.guild_id):
        return found
    raise Refusal("No season is running. Start one with /season start.")


@routes.on("season")
async def show_table(app: App, reply: Reply, number: int) -> None:
    found = await season.require(app.storage, reply.guild_id, number)
    card = await cards.table_card(app, found, button("All-time ladder", "all-time"))
    if found.is_running and found.message_id is None and found.shown:
        card.text("-# Its public table has nowhere to be. `/season table` posts it in a channel.")
    others = [
        Option(each.name, str(each.number), f"Season {each.number}")
        for each in await season.of_guild(app.storage, reply.guild_id)
        if each.number != number
    ]
    await reply.panel(card.menu("season-pick", "Other seasons", others))


@routes.on("season-pick")
async def show_picked(app: App, reply: Reply) -> None:
    await show_table(app, reply, int(reply.value) if reply.value.isdecimal() else 0)


@routes.on("season-ladder")
async def show_ladder(app: App, reply: Reply, number: int, ladder: str, page: int) -> None:
    found = await season.require(app.storage, reply.guild_id, number)
    lines = boards.lines(await ladders.rungs(app.storage, found), ladder)
    title = f"{plain(found.name)}: {ladder_title(ladder)}"
    card = paged(title, lines, page, "season-ladder", number, ladder)
    await reply.panel(card.buttons(button("All its ladders", control("season", number))))


@routes.on("season-awards")
async def show_awards(app: App, reply: Reply, number: int) -> None:
    found = await season.require(app.storage, reply.guild_id, number)
    await reply.panel(await cards.awards_card(app, found))


@routes.on("season-winners")
async def show_winners(app: App, reply: Reply, number: int, page: int) -> None:
    found = await season.require(app.storage, reply.guild_id, number)
    lines = [cards.award_line([award], 1) for award in await awards.given_in(app.storage, found)]
    card = paged(f"{plain(found.name)}: awards", lines, page, "season-winners", number)
    await reply.panel(card.buttons(button("Final table", control("season", number))))


@routes.on("season-bulletin")
async def show_bulletin(
    app: App, reply: Reply, number: int, after: int, until: int, page: int
) -> None:
    found = await season.require(app.storage, reply.guild_id, number)
    news = await bulletin.gather(app, found, reply.channel_id, after, until)
    await reply.panel(bulletin.whole_card(found, news, after, until, page))


@routes.on("season-end")
async def end_for_good(app: App, reply: Reply, number: int) -> None:
    access.require_organiser(reply)
    ended = await calendar.end(app.storage, reply.guild_id, number)
    _wake(app)
    await reply.panel(f"{plain(ended.name)} is over. Its awards go to <#{ended.channel_id}>.")


@routes.on("season-weekly")
async def set_weekly(app: App, reply: Reply, number: int, is_wanted: int) -> None:
    access.require_organiser(reply)
    changed = await calendar.set_bulletin(app.storage, reply.guild_id, number, bool(is_wanted))
    _wake(app)
    await reply.panel(_bulletin_panel(changed))


@routes.on("season-bulletin-now")
async def post_bulletin(app: App, reply: Reply, number: int) -> None:
    access.require_organiser(reply)
    found = await calendar.post_bulletin(app.storage, reply.guild_id, number)
    _wake(app)
    await reply.panel(f"A bulletin of the last seven days goes to <#{found.channel_id}>.")


def _bulletin_words(found: Season) -> str:
    if found.bulletin_at is None:
        return "The weekly bulletin is off."
    return (
        f"The next weekly bulletin is {when(found.bulletin_at)}, unless there is nothing to tell."
    )


def _bulletin_panel(found: Season) -> Card:
    is_on = found.bulletin_at is not None
    card = Card(f"### {plain(found.name)}: the bulletin", GOLD).text(
        _bulletin_words(found),
        f"-# It gives results, upsets, movers and games that are stuck, in <#{found.channel_id}>. "
        "A game is left out if someone could see it there but not where it was played.",
    )
    switch = control("season-weekly", found.number, int(not is_on))
    return card.buttons(
        button("Stop posting it", switch) if is_on else button("Post it weekly", switch, PRIMARY),
        button("Post one now", control("season-bulletin-now", found.number)),
    )


class Seasons(Feature):
    controls = (routes,)
    group = app_commands.Group(name="season", description="Fresh ladders, with awards at the end")

    async def cog_load(self) -> None:
        await super().cog_load()
        self.app.sender.topics[season.TOPIC] = partial(posting.send, self.app)

    @group.command(description="See this season's table, or a past one's")
    @app_commands.describe(name="Which season (default: the latest)")
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        async with Reply(interaction) as reply:
            known = await season.of_guild(self.app.storage, reply.guild_id)
            if not known:
                raise Refusal(
                    "This server has had no season yet. An organiser starts one with "
                    "/season start, and /ladder has the all-time ratings."
                )
            found = names.find(name, known, lambda each: each.name, "season") if name else known[0]
            await show_table(self.app, reply, found.number)

    @group.command(description="Start a season, with its table in this channel (organisers)")
    @app_commands.describe(
        name="What to call it",
        weeks="It ends by itself after this long (default: when you end it)",
        bulletin="Post results, upsets, movers and stuck games here each week (default: no)",
    )
    async def start(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, names.NAME_LIMIT],
        weeks: app_commands.Range[int, 1, calendar.MOST_WEEKS] | None = None,
        bulletin: bool = False,
    ) -> None:
        async with Reply(interaction) as reply:
            access.require_organiser(reply)
            await access.require_reachable(reply)
            begun = await calendar.start(
                self.app.storage, reply.guild_id, reply.channel_id, name, weeks, bulletin
            )
            ending = f"It ends {when(begun.ends_at)}" if begun.ends_at else "`/season end` ends it"
            card = Card(accent=GOLD).text(
                f"**{plain(begun.name)} has begun.** Its table, in this channel, keeps itself "
                f"up to date, so it is worth pinning. {ending}, with awards.",
                f"-# {_bulletin_words(begun)} `/season bulletin` changes that.",
            )
            try:
                await reply.private(card)
            finally:
                _wake(self.app)

    @group.command(description="End the season, and give its awards (organisers)")
    async def end(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            found = await _running(self.app, reply)
            so_far = await awards.so_far(self.app.storage, found)
            await reply.private(cards.end_question(found, so_far))

    @group.command(description="Post the season's table and news in this channel (organisers)")
    async def table(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await access.require_reachable(reply)
            async with posting.table_lock(self.app, reply.guild_id):
                old = await _running(self.app, reply)
                await calendar.move(self.app.storage, reply.guild_id, old.number, reply.channel_id)
            _wake(self.app)
            await reply.private("The table, the bulletins and the awards go to this channel.")
            if old.message_id:
                signpost = Card(f"{plain(old.name)}'s table is in <#{reply.channel_id}>.", GREY)
                with suppress(*UNREACHABLE):
                    await self.app.channels.edit(old.channel_id, old.message_id, signpost)

    @group.command(name="bulletin", description="Switch the weekly bulletin on or off (organisers)")
    async def bulletin_command(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(_bulletin_panel(await _running(self.app, reply)))

    @show.autocomplete("name")
    async def any_season(self, interaction: Interaction, typed: str) -> Suggestions:
        known = await season.of_guild(self.app.storage, interaction.guild_id or 0)
        return suggest(typed, {each.name: each.name for each in known})
