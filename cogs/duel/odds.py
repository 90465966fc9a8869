"""Odds in Discord. A card never waits for them: it is shown again when they arrive."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cogs.duel import describe
from cogs.ui.card import GOLD, Card
from cogs.ui.text import plain
from referee.game import Game
from referee.workers.solver import anonymous
from render import charts
from rules.duel import turns
from rules.duel.events import Settled
from rules.duel.state import Choice, Position, Terms
from rules.fighters.model import Fighter
from tactics.duel import policies
from tactics.duel.odds.hints import expected_wounds
from tactics.duel.odds.model import kind_of
from tactics.duel.odds.review import Review, review
from tactics.duel.odds.solution import Solution, solve_compactly

if TYPE_CHECKING:
    from cogs.app import App


def solution_for(app: "App", game: Game, terms: Terms) -> Solution | None:
    known = app.oracle.solution(terms)
    if known is None:
        app.oracle.ask_for_solution(game.guild_id, terms, game.id, app.refresher(game))
    return known if isinstance(known, Solution) else None


def chances_line(solution: Solution, position: Position, names: Sequence[str]) -> str:
    first, second, draw = solution.chances(position)
    parts = [
        f"{names[0]} {first:.0%}",
        f"{names[1]} {second:.0%}",
        f"draw {draw:.0%}" * (draw >= 0.005),
    ]
    return "-# 📈 Chance to win: " + " · ".join(filter(None, parts))


def hints(terms: Terms, position: Position, seat: int, options: Sequence[Choice]) -> list[str]:
    transitions = policies.transitions_for(terms)
    outlooks = (expected_wounds(transitions, position, seat, option) for option in options)
    return [f"deals {dealt:.2f}, takes {taken:.2f}" for dealt, taken in outlooks]


async def add_review(app: "App", card: Card, game: Game, names: Sequence[str]) -> None:
    solution = solution_for(app, game, game.duel.terms)
    if solution is None or game.duel.decision < 3:
        return
    key = "review", game.guild_id, game.id
    found = app.oracle.known(key)
    if found is None:
        entries = await app.referee.entries(game)
        steps = [event for entry in entries for event in entry.events if isinstance(event, Settled)]
        app.oracle.ask(game.guild_id, key, game.id, app.refresher(game), review, solution, steps)
    if not isinstance(found, Review):
        return
    lines, marks = [], {}
    if swing := found.costliest:
        weapons, marks[swing.turn] = (
            game.duel.terms.fighters[swing.seat].weapons,
            "costliest decision",
        )
        chosen, better = (
            plain(describe.full_label(weapons, c, game.duel.terms.attacks))
            for c in (swing.choice, swing.better)
            if c
        )
        lines.append(
            f"🤔 **Costliest decision:** {names[swing.seat]}, turn {swing.turn}. "
            f"{chosen} instead of {better} cost {swing.size:.0%}."
        )
    if swing := found.luckiest:
        marks[swing.turn] = "luckiest roll"
        lines.append(
            f"🍀 **Luckiest roll:** {names[swing.seat]}, turn {swing.turn}, "
            f"gaining {swing.size:.0%}."
        )
    players = [player.name for player in game.players]
    picture = await app.studio.run(charts.draw_swings, players, found.scores, marks)
    course = ", ".join(f"{score:.0%}" for _, score in found.scores)
    card.picture(
        "chances.png", picture, f"{players[0]}'s chance to win, step by step: {course}"
    ).text(*lines)


async def odds_card(app: "App", guild_id: int, terms: Terms) -> Card:
    key = anonymous(terms)
    solution = await app.oracle.answer(guild_id, key, solve_compactly, key)
    first, second, draw = solution.opening()
    names = [fighter.name for fighter in terms.fighters]
    picture = await app.studio.run(
        charts.draw_odds, names, (first, draw, second), _in_melee(solution)
    )
    text = f"**{plain(names[0])}** wins {first:.1%}, **{plain(names[1])}** wins {second:.1%}"
    text += f", and {draw:.1%} are drawn."
    card = Card(f"### {terms.mode.title()} odds", GOLD).text(
        text, "-# With both playing their best."
    )
    return card.picture(
        "odds.png", picture, f"{names[0]} {first:.0%}, draw {draw:.0%}, {names[1]} {second:.0%}."
    )


async def trial(app: "App", guild_id: int, fighter: Fighter, rivals: Sequence[Fighter]) -> str:
    """How a build fares, quickly enough to be asked again after each change."""
    bouts = tuple(
        anonymous(Terms((fighter, rival), "honour" if fighter.hull else "epic")) for rival in rivals
    )
    scores = await app.oracle.answer(guild_id, ("trial", bouts), policies.greedy_scores, bouts)
    lines = (
        f"**{score:.0%}** against {plain(rival.name)}"
        for rival, score in zip(rivals, scores, strict=True)
    )
    return "\n".join([*lines, "-# Exact chances with both playing greedily. A draw counts half."])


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
