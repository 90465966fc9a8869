"""How a custom fighter fares: in the trial that finds its class, and in this server's duels."""

from cogs.app import App
from cogs.ui.card import GOLD, Card
from cogs.ui.reply import Reply
from cogs.ui.text import plain
from referee.guild import house_rules, preferences
from referee.kinds.duel import challenges
from rules.duel.state import Terms
from rules.fighters.model import Fighter
from rules.fighters.summary import class_name
from tactics.duel.placement import Placement

TRIAL = "in quick trials with no special attacks, under the Original rules"
ODDS = "Real odds"
"""The label of the button that leads to `show_odds`."""


def trial_lines(placement: Placement) -> list[str]:
    return [
        f"⚖️ In the **{placement.weight.title()}** weight class it scores about "
        f"**{placement.average:.0%}**, {TRIAL}.",
        f"-# That only sets its class. Special attacks can change it a lot: see **{ODDS}**.",
    ]


async def show_odds(app: App, reply: Reply, fighter: Fighter) -> None:
    await reply.private("Working it out…")
    await reply.revise(lambda: _odds_card(app, reply.guild_id, fighter))


async def _odds_card(app: App, guild_id: int, fighter: Fighter) -> Card:
    """The very duels that it would get by challenging, so the figures agree."""
    ruleset = await house_rules.of_guild(app.storage, guild_id)
    mode = (await preferences.of_guild(app.storage, guild_id)).mode
    lines, rules_name = [], plain(challenges.name_of(ruleset) or "Original")
    for rival in challenges.peers(fighter, ruleset.ready_made):
        terms = Terms((fighter, rival), mode, attacks=ruleset.attacks, changes=ruleset.changes)
        solution = await app.referee.solver.solve(guild_id, terms)
        wins, loses, _ = solution.opening()
        about = "" if solution.is_exact else "about "
        lines.append(f"**{plain(rival.name)}:** wins {about}{wins:.0%}, loses {about}{loses:.0%}")
    card = Card(f"### {plain(fighter.name)} against the {class_name(fighter)} class", GOLD)
    return card.text(*lines).text(
        f"-# In this server's usual duel ({mode}, {rules_name} rules), if it challenges and both "
        "play their best. The rest are draws."
    )
