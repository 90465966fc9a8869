"""Odds in Discord. A card never waits for them: it is shown again when they arrive."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cogs.app import App
from cogs.duel import describe
from cogs.games.words import name_of
from cogs.ui.card import GOLD, Card
from cogs.ui.text import plain
from referee.game import Game
from referee.workers.solver import anonymous
from render import charts
from rules.duel import turns
from rules.duel.state import Choice, Position, Terms
from tactics.duel import policies
from tactics.duel.odds.hints import expected_wounds
from tactics.duel.odds.model import kind_of
from tactics.duel.odds.review import Review
from tactics.duel.odds.solution import Solution, solve_compactly


class KnownOdds(NamedTuple):
    """As much as has been worked out so far."""

    solution: Solution | None
    review: Review | None = None
    chart: bytes = b""


async def known(app: App, game: Game) -> KnownOdds:
    solution, review = app.referee.odds.solution(game), app.referee.odds.review(game)
    if review is None:
        return KnownOdds(solution)
    swings = {"costliest decision": review.costliest, "luckiest roll": review.luckiest}
    marks = {swing.turn: mark for mark, swing in swings.items() if swing}
    players = [player.name for player in game.players]
    chart = await app.pictures.run(game.guild_id, charts.draw_swings, players, review.scores, marks)
    return KnownOdds(solution, review, chart)


def chances_line(solution: Solution, position: Position, names: Sequence[str]) -> str:
    first, second, draw = solution.chances(position)
    parts = [
        f"{names[0]} {first:.0%}",
        f"{names[1]} {second:.0%}",
        f"draw {draw:.0%}" if draw >= 0.005 else "",
    ]
    return "-# 📈 Chance to win: " + " · ".join(filter(None, parts))


def hints(terms: Terms, position: Position, seat: int, options: Sequence[Choice]) -> list[str]:
    transitions = policies.transitions_for(terms)
    outlooks = (expected_wounds(transitions, position, seat, option) for option in options)
    return [f"deals {dealt:.2f}, takes {taken:.2f}" for dealt, taken in outlooks]


def add_review(card: Card, game: Game, review: Review, chart: bytes) -> None:
    lines, terms = [], game.duel.terms
    if swing := review.costliest:
        chosen, better = (
            plain(describe.full_label(terms.fighters[swing.seat].weapons, choice, terms.attacks))
            for choice in (swing.choice, swing.better)
            if choice
        )
        lines.append(
            f"🤔 **Costliest decision:** {name_of(game, swing.seat)}, turn {swing.turn}. "
            f"{chosen} instead of {better} cost {swing.size:.0%}."
        )
    if swing := review.luckiest:
        lines.append(
            f"🍀 **Luckiest roll:** {name_of(game, swing.seat)}, turn {swing.turn}, "
            f"gaining {swing.size:.0%}."
        )
    course = ", ".join(f"{score:.0%}" for _, score in review.scores)
    alt = f"{game.players[0].name}'s chance to win, step by step: {course}"
    card.picture("chances.png", chart, alt).text(*lines)


async def odds_card(app: App, guild_id: int, terms: Terms) -> Card:
    key = anonymous(terms)
    solution = await app.referee.solver.answer(guild_id, key, solve_compactly, key)
    first, second, draw = solution.opening()
    names = [fighter.name for fighter in terms.fighters]
    picture = await app.pictures.run(
        guild_id, charts.draw_odds, names, (first, draw, second), _in_melee(solution)
    )
    text = f"**{plain(names[0])}** wins {first:.1%}, **{plain(names[1])}** wins {second:.1%}"
    text += f", and {draw:.1%} are drawn."
    card = Card(f"### {terms.mode.title()} odds", GOLD).text(
        text, "-# With both playing their best."
    )
    return card.picture(
        "odds.png", picture, f"{names[0]} {first:.0%}, draw {draw:.0%}, {names[1]} {second:.0%}."
    )


def _in_melee(solution: Solution) -> list[list[float | None]]:
    terms = solution.terms
    first, second = (side.losing("swooping") for side in turns.opening(terms, 0).sides)
    if terms.has_specials:
        first = first.gaining("has-charged")  # Where that is remembered, no melee is without it.

    def score(a: int, b: int) -> float | None:
        position = Position(
            (replace(first, wounds=a), replace(second, wounds=b)), 0, "engaged", fought=True
        )
        is_reachable = (kind_of(terms, position), a, b) in solution.rows
        return solution.chances(position).score if is_reachable else None

    return [[score(a + 1, b + 1) for b in range(second.wounds)] for a in range(first.wounds)]
