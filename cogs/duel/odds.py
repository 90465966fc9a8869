"""Odds in Discord. A card never waits for them: it is shown again when they arrive."""

from collections.abc import Sequence

from msgspec.structs import replace

from cogs.app import App
from cogs.duel import describe
from cogs.duel.table_words import opening_line
from cogs.games.words import name_of
from cogs.ui.card import GOLD, Card
from cogs.ui.text import plain
from referee.game import Game
from referee.workers.solving import Hindsight
from render import charts
from rules.duel import turns
from rules.duel.state import Choice, Position, Terms
from tactics.duel import policies
from tactics.duel.odds.hints import expected_wounds
from tactics.duel.odds.solution import Solution

_APPROXIMATE = "-# This duel is too large to work out in full, so these odds are approximate."


def chances_line(solution: Solution, position: Position, names: Sequence[str]) -> str:
    first, second, draw = solution.chances(position)
    about = _about(solution.is_exact)
    parts = [
        f"{names[0]} {about}{first:.0%}",
        f"{names[1]} {about}{second:.0%}",
        f"draw {about}{draw:.0%}" if draw >= 0.005 else "",
    ]
    return "-# 📈 Chance to win: " + " · ".join(filter(None, parts))


def hints(terms: Terms, position: Position, seat: int, options: Sequence[Choice]) -> list[str]:
    transitions = policies.transitions_for(terms)
    outlooks = (expected_wounds(transitions, position, seat, option) for option in options)
    return [f"deals {dealt:.2f}, takes {taken:.2f}" for dealt, taken in outlooks]


async def review_card(app: App, game: Game, hindsight: Hindsight) -> Card:
    review, about = hindsight.review, _about(hindsight.is_exact)
    lines, terms = [], game.duel.terms
    if swing := review.costliest:
        chosen, better = (
            plain(describe.full_label(terms.fighters[swing.seat].weapons, choice, terms.attacks))
            for choice in (swing.choice, swing.better)
            if choice
        )
        lines.append(
            f"🤔 **Costliest decision:** {name_of(game, swing.seat)}, turn {swing.turn}. "
            f"{chosen} instead of {better} cost {about}{swing.size:.0%}."
        )
    if swing := review.luckiest:
        lines.append(
            f"🍀 **Luckiest roll:** {name_of(game, swing.seat)}, turn {swing.turn}, "
            f"gaining {about}{swing.size:.0%}."
        )
    course = ", ".join(f"{score:.0%}" for _, score in review.scores)
    alt = f"{game.players[0].name}'s chance to win, step by step: {about}{course}"
    swings = {"costliest decision": review.costliest, "luckiest roll": review.luckiest}
    marks = {swing.turn: mark for mark, swing in swings.items() if swing}
    players = [player.name for player in game.players]
    chart = await app.pictures.run(game.guild_id, charts.draw_swings, players, review.scores, marks)
    card = Card("### How it turned", GOLD).picture("chances.png", chart, alt)
    return card.text(*lines, "" if hindsight.is_exact else _APPROXIMATE)


async def odds_card(app: App, guild_id: int, terms: Terms, rules_name: str) -> Card:
    solution = await app.referee.solver.solve(guild_id, terms)
    first, second, draw = solution.opening()
    names = [fighter.name for fighter in terms.fighters]
    picture = await app.pictures.run(
        guild_id, charts.draw_odds, names, (first, draw, second), _in_melee(solution)
    )
    about, places = _about(solution.is_exact), ".1%" if solution.is_exact else ".0%"
    wins, losses, draws = (f"{about}{chance:{places}}" for chance in (first, second, draw))
    card = Card(f"### {terms.mode.title()} odds", GOLD).text(
        f"**{plain(names[0])}** wins {wins}, **{plain(names[1])}** wins {losses}, "
        f"and {draws} are drawn.",
        opening_line(terms, ("yours", "theirs")),
        f"-# Rules: {plain(rules_name)}. With both playing their best.",
        "" if solution.is_exact else _APPROXIMATE,
    )
    alt = f"{names[0]} {about}{first:.0%}, draw {about}{draw:.0%}, {names[1]} {about}{second:.0%}."
    return card.picture("odds.png", picture, alt)


def _about(is_exact: bool) -> str:
    return "" if is_exact else "about "


def _in_melee(solution: Solution) -> list[list[float | None]]:
    terms = solution.terms
    first, second = (side.losing("swooping") for side in turns.opening(terms, 0).sides)
    if terms.has_specials:
        first = first.gaining("has-charged")  # Where that is remembered, no melee is without it.

    def score(a: int, b: int) -> float | None:
        position = Position(
            (replace(first, wounds=a), replace(second, wounds=b)), 0, "engaged", fought=True
        )
        return solution.chances(position).score if solution.covers(position) else None

    return [[score(a + 1, b + 1) for b in range(second.wounds)] for a in range(first.wounds)]
