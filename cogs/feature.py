"""The base of every cog."""

from typing import ClassVar

from discord import app_commands
from discord.ext import commands

from cogs.app import App
from cogs.ui.card import OPTION_LIMIT
from cogs.ui.routes import Routes
from rules import names

Suggestions = list[app_commands.Choice[str]]


class Feature(commands.Cog):
    controls: ClassVar[tuple[Routes[App], ...]] = ()
    """The buttons, menus and forms that it answers."""

    def __init__(self, app: App) -> None:
        self.app = app

    async def cog_load(self) -> None:
        for routes in self.controls:
            self.app.routes.include(routes)


def suggest(typed: str, labels: dict[str, str]) -> Suggestions:
    """Autocomplete from value to label: what contains the text, or else what is nearest."""
    wanted = names.fold(typed)
    values = [value for value, label in labels.items() if wanted in names.fold(label)]
    values = values or names.closest(typed, labels, limit=5)
    return [
        app_commands.Choice(name=names.shorten(labels[value], 100), value=value[:100])
        for value in values[:OPTION_LIMIT]
    ]
