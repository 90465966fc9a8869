"""/rules."""

import zlib

from cachetools import LRUCache
from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature, Suggestions
from cogs.reference import library
from cogs.ui.card import OPTION_LIMIT, Card, Option
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from cogs.ui.text import plain
from referee.guild import house_rules
from rules import book, names, ruleset
from rules.book import Article
from rules.errors import Refusal

_INDEXES: LRUCache[str, book.Index] = LRUCache(8)
"""By the text of the pack."""

routes: Routes[App] = Routes()


def rule_card(found: list[Article], page: int = 0, caveat: str = "") -> Card:
    """The first article, and a menu of the others."""
    entry, *others = found
    lines = [*entry.text.splitlines(), f"-# {entry.chapter}"]
    if caveat:
        lines.insert(0, caveat)
    card = paged(plain(entry.heading), lines, page, "rule-page", _key(entry))
    headings = {other.heading: other.chapter for other in others}
    return card.menu("rule", "Related rules", [Option(h, h, c) for h, c in headings.items()])


async def _index(app: App, interaction: Interaction) -> book.Index:
    guild_id = interaction.guild_id or 0
    try:
        rules = await house_rules.in_channel(app.storage, guild_id, interaction.channel_id or 0)
    except Refusal:  # Nothing can be played under a pack that no longer fits.
        rules = ruleset.standard()
    index = _INDEXES.get(rules.text)
    if index is None:
        index = await app.pictures.run(guild_id, library.index_of, rules)
        _INDEXES[rules.text] = index
    return index


async def _look_up(app: App, reply: Reply, query: str) -> Card:
    index = await _index(app, reply.interaction)
    found, asked = index.search(query), names.shorten(names.tidy(query), 40)
    if not found:
        raise Refusal(
            f'No rule matches "{asked}". Try a name from a card, '
            "a word such as parry, or a question such as: how do I win?"
        )
    guess = f'*No rule is called "{plain(asked)}", so this is a guess.*'
    return rule_card(found, caveat=guess if index.is_guess(query) else "")


def _key(entry: Article) -> int:
    """A heading may be too long for a control's id, or have a colon in it."""
    return zlib.crc32(entry.heading.encode())


@routes.on("rule")
async def show_related(app: App, reply: Reply) -> None:
    await reply.panel(await _look_up(app, reply, reply.value))


@routes.on("rule-page")
async def turn_page(app: App, reply: Reply, key: int, page: int) -> None:
    index = await _index(app, reply.interaction)
    entry = next((entry for entry in index.articles if _key(entry) == key), None)
    if entry is None:
        raise Refusal("The rules in force here have changed. Look it up again with /rules.")
    await reply.panel(rule_card(index.search(entry.heading), page))


class Reference(Feature):
    controls = (routes,)

    @app_commands.command(description="Explain any rule, unit, weapon or word on a card")
    @app_commands.describe(search="A name, a word such as parry, or a question: how do I win?")
    async def rules(self, interaction: Interaction, search: str = "") -> None:
        async with Reply(interaction) as reply:
            await reply.private(await _look_up(self.app, reply, search))

    @rules.autocomplete("search")
    async def headings(self, interaction: Interaction, typed: str) -> Suggestions:
        try:
            found = (await _index(self.app, interaction)).search(typed, OPTION_LIMIT)
        except Refusal:  # The bot is busy.
            found = book.search(typed, OPTION_LIMIT)
        headings = dict.fromkeys(entry.heading for entry in found)
        return [app_commands.Choice(name=heading, value=heading) for heading in headings]
