"""/profile."""

from collections.abc import Sequence

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.careers import boards, career, trophies
from cogs.feature import Feature
from cogs.games import access
from cogs.games.results import record_words
from cogs.games.words import person
from cogs.ui.card import GOLD, Card, button
from cogs.ui.pages import paged, steps
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from referee.careers import performances, records
from referee.careers.performances import Performance, tally
from referee.careers.records import FighterCareer, Rival
from referee.guild import fighter_library, ladder, names
from referee.seasons import ladders, season

_SHOWN, _LATEST_GAMES, _CAREERS_ON_A_PAGE = 3, 5, 3

routes: Routes[App] = Routes()


async def profile_card(app: App, guild_id: int, user_id: int, name: str) -> Card:
    storage = app.storage
    played = await performances.of_player(storage, guild_id, user_id)
    won = await trophies.of_player(storage, guild_id, user_id)
    rivals = await records.rivals(storage, guild_id, user_id)
    careers = records.careers(played)
    labels = await _fighter_labels(app, guild_id, user_id, careers)
    card = Card(accent=GOLD).text(f"## {plain(name)}", *_record(played))
    _section(card, "Trophies", [trophy.words for trophy in won[:_SHOWN]])
    _section(card, "Rivals", [_rivalry(rival) for rival in rivals[:_SHOWN]])
    fighters = [f"{labels[each.fighter_id]}: {career.summary(each)}" for each in careers[:_SHOWN]]
    _section(card, "Fighters", fighters)
    if running := await season.running(storage, guild_id):
        places = boards.places_of(await ladders.rungs(storage, running), user_id)
        _section(card, f"This season: {plain(running.name)}", places)
    places = boards.places_of(await ladder.rungs(storage, guild_id), user_id)
    _section(card, "All-time ratings", places)
    longer = (("trophies", won), ("rivals", rivals))
    return card.buttons(
        button("Fighters' careers", control("profile-fighters", user_id, 0)) if careers else None,
        *(
            button(f"All {len(found)} {what}", control(f"profile-{what}", user_id, 0))
            for what, found in longer
            if len(found) > _SHOWN
        ),
    )


def _section(card: Card, title: str, lines: Sequence[str]) -> None:
    if lines:
        card.text(f"### {title}", *lines)


def _record(played: Sequence[Performance]) -> list[str]:
    if not played:
        return ["No finished games yet. `/play` starts one."]
    real = [each for each in played if not each.against_computer]
    groups = {
        f"{kind.title()}s": [each for each in real if each.kind == kind]
        for kind in dict.fromkeys(each.kind for each in real)
    } | {"Against the computer": [each for each in played if each.against_computer]}
    lines = [
        f"**{label}**: {record_words(tally(found))}" for label, found in groups.items() if found
    ]
    if real:
        latest = ", ".join(each.outcome for each in reversed(real[-_LATEST_GAMES:]))
        form = f"Last games, newest first: {latest}", career.streak_words(records.streaks(real))
        lines.append(f"-# {' · '.join(filter(None, form))}")
    return lines


def _rivalry(rival: Rival) -> str:
    return f"Against {plain(rival.name)}: {record_words(rival.record)}"


async def _fighter_labels(
    app: App, guild_id: int, user_id: int, careers: Sequence[FighterCareer]
) -> dict[str, str]:
    """By id. One that is no longer in the library is retired, under the name it last fought by."""
    library = await fighter_library.of_player(app.storage, guild_id, user_id)
    retired = {each.fighter_id: f"**{plain(each.name)}** (retired)" for each in careers}
    return retired | {
        saved.id: f"**{plain(saved.name)}**{'' if saved.is_own else ' (ready-made)'}"
        for saved in await library.available()
    }


async def _name(app: App, reply: Reply, user_id: int) -> str:
    if user_id == reply.user_id:
        return person(reply.interaction.user).name
    return await names.last_known(app.storage, reply.guild_id, user_id)


async def _show_part(reply: Reply, user_id: int, card: Card) -> None:
    await reply.panel(card.buttons(button("Profile", control("profile", user_id))))


@routes.on("my-profile")
async def own_profile(app: App, reply: Reply) -> None:
    await show_profile(app, reply, reply.user_id)


@routes.on("profile")
async def show_profile(app: App, reply: Reply, user_id: int) -> None:
    await reply.panel(
        await profile_card(app, reply.guild_id, user_id, await _name(app, reply, user_id))
    )


@routes.on("profile-trophies")
async def show_trophies(app: App, reply: Reply, user_id: int, page: int) -> None:
    won = await trophies.of_player(app.storage, reply.guild_id, user_id)
    lines = [f"{trophy.words} · <t:{int(trophy.won_at)}:d>" for trophy in won]
    title = f"{plain(await _name(app, reply, user_id))}'s trophies"
    await _show_part(reply, user_id, paged(title, lines, page, "profile-trophies", user_id))


@routes.on("profile-rivals")
async def show_rivals(app: App, reply: Reply, user_id: int, page: int) -> None:
    lines = map(_rivalry, await records.rivals(app.storage, reply.guild_id, user_id))
    title = f"{plain(await _name(app, reply, user_id))}'s rivals"
    await _show_part(reply, user_id, paged(title, lines, page, "profile-rivals", user_id))


@routes.on("profile-fighters")
async def show_fighters(app: App, reply: Reply, user_id: int, page: int) -> None:
    storage, guild_id = app.storage, reply.guild_id
    careers = records.careers(await performances.of_player(storage, guild_id, user_id))
    labels = await _fighter_labels(app, guild_id, user_id, careers)
    won = await trophies.of_player(storage, guild_id, user_id)
    last = max(0, len(careers) - 1) // _CAREERS_ON_A_PAGE
    page = max(0, min(page, last))
    card = Card(f"### {plain(await _name(app, reply, user_id))}'s fighters", GOLD)
    for each in careers[page * _CAREERS_ON_A_PAGE : (page + 1) * _CAREERS_ON_A_PAGE]:
        kills = await records.notable_kills(storage, guild_id, each)
        titles = [trophy for trophy in won if trophy.fighter_id == each.fighter_id]
        card.text(
            labels[each.fighter_id], career.summary(each), *career.details(each, kills, titles)
        )
    if last:
        card.text(f"-# Page {page + 1} of {last + 1}")
        turns = {"Earlier": page - 1, "Later": page + 1}
        card.buttons(*steps(turns, page, last, "profile-fighters", user_id))
    await _show_part(reply, user_id, card)


class Profiles(Feature):
    controls = (routes,)

    @app_commands.command(description="A player's record, trophies, rivals and fighters")
    @app_commands.describe(player="Whose (default: yours)", post="Show it to the whole channel")
    async def profile(
        self, interaction: Interaction, player: discord.User | None = None, post: bool = False
    ) -> None:
        async with Reply(interaction) as reply:
            user = player or interaction.user
            if post:
                access.require_posting(reply)
            if isinstance(user, discord.Member):
                await names.update_everywhere(self.app.storage, reply.guild_id, person(user))
            card = await profile_card(self.app, reply.guild_id, user.id, person(user).name)
            await (reply.public(card) if post else reply.private(card))
