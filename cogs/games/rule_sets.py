"""The rule sets that a game or a server can choose between."""

from discord import app_commands

from cogs.ui.card import Option
from referee.lobbies import RulesChoice
from rules import names

RULES: dict[RulesChoice, str] = {
    "original": "The fan rules as their authors wrote them",
    "balanced": "Shorter duels, won by guessing your opponent's attack, and fairer factions",
    "server": "This server's house rules, or Original if it has none",
}
RULES_CHOICES = [
    app_commands.Choice(name=f"{k}: {text}", value=str(k)) for k, text in RULES.items()
]


def rules_named(name: str | None) -> RulesChoice | None:
    return names.find(name, RULES, str, "rule set") if name else None


def options(chosen: RulesChoice) -> list[Option]:
    return [
        Option(f"Rules: {key.title()}", key, text, key == chosen) for key, text in RULES.items()
    ]
