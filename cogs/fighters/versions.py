"""One fighter under each rule set, since its points and gear may differ between them."""

from contextlib import suppress
from typing import NamedTuple

from cogs.app import App
from referee.guild import house_rules
from referee.guild.fighter_library import FighterLibrary
from referee.lobbies import RulesChoice, choice_of
from rules.errors import Refusal
from rules.fighters.model import Fighter

RULES_NAMES: dict[RulesChoice, str] = {
    "original": "Original rules",
    "balanced": "Balanced rules",
    "server": "this server's house rules",
}


class FighterVersions(NamedTuple):
    shown: RulesChoice | None
    others: list[RulesChoice]
    """Those under which it is legal, and is not the same."""


async def library_under(app: App, library: FighterLibrary, choice: RulesChoice) -> FighterLibrary:
    ruleset = await house_rules.of_guild(app.storage, library.guild_id, choice)
    return FighterLibrary(app.storage, ruleset.catalogue, library.guild_id, library.user_id)


async def of_fighter(
    app: App, library: FighterLibrary, fighter_id: str, fighter: Fighter
) -> FighterVersions:
    """`fighter` is as that library makes it."""
    shown, others = None, []
    for choice in RULES_NAMES:
        with suppress(Refusal):
            ruleset = await house_rules.of_guild(app.storage, library.guild_id, choice)
            if choice_of(ruleset) != choice:  # The server has no rules of its own.
                continue
            other = FighterLibrary(
                app.storage, ruleset.catalogue, library.guild_id, library.user_id
            )
            if other.catalogue == library.catalogue:
                shown = shown or choice
            elif other.fighter(await other.with_id(fighter_id)) != fighter:
                others.append(choice)
    return FighterVersions(shown, others)
