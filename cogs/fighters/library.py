"""The fighters that a player can choose from."""

from discord import Interaction

from cogs.app import App
from cogs.feature import Suggestions, suggest
from cogs.ui.reply import Reply
from referee.guild import fighter_library
from referee.guild.fighter_library import FighterLibrary, SavedFighter
from rules.errors import BadInput
from rules.fighters.summary import title


async def library_of(app: App, reply: Reply) -> FighterLibrary:
    return await fighter_library.of_player(app.storage, reply.guild_id, reply.user_id)


async def suggest_fighters(
    app: App, interaction: Interaction, typed: str, own_only: bool = False
) -> Suggestions:
    library = await fighter_library.of_player(
        app.storage, interaction.guild_id or 0, interaction.user.id
    )
    saved = await (library.own() if own_only else library.available())
    labels: dict[str, str] = {}
    for each in saved:  # A name means the player's own fighter before a ready-made one.
        labels.setdefault(each.name, f"{each.name} · {summary(library, each)}")
    return suggest(typed, labels)


def summary(library: FighterLibrary, saved: SavedFighter) -> str:
    try:
        return title(library.fighter(saved))
    except BadInput:
        return "not legal under this server's house rules"
