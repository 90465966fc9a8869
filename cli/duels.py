"""Duels on the command line."""

from collections import Counter
from typing import Annotated, Literal

import typer

from cli.fighters import load_fighter
from cli.output import AsJson, print_json, with_progress
from cli.packs import PackFile, load_rules
from cli.records import RecordFile, save_record
from rules import names
from rules.dice import seeded
from rules.duel import game
from rules.duel.events import Event
from rules.duel.state import MODES, Opening, Terms
from rules.ruleset import Ruleset
from tactics.duel import policies
from tactics.duel.odds.solution import solve
from tactics.duel.summary import RoundCounts

FighterName = Annotated[str, typer.Argument(help="A fighter file, or a ready-made fighter.")]
ModeName = Annotated[str, typer.Option(help="epic, arena or honour.")]
PolicyName = Annotated[
    str, typer.Option(help="plain, random, greedy, best, or a special attack's key.")
]
WoundsLost = Annotated[int, typer.Option(min=0, help="Wounds already lost, in honour mode.")]
Charging = Annotated[str, typer.Option(help="Who charges in honour mode: a, b or neither.")]
Games = Annotated[int, typer.Option(min=1, help="How many to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]


def simulate_duel(
    a: FighterName,
    b: FighterName,
    games: Games = 1000,
    seed: Seed = 0,
    mode: ModeName = "epic",
    policy_a: PolicyName = "plain",
    policy_b: PolicyName = "plain",
    pack: PackFile = None,
    record: RecordFile = None,
    as_json: AsJson = False,
    lost_a: WoundsLost = 0,
    lost_b: WoundsLost = 0,
    charging: Charging = "a",
) -> None:
    """Play many duels between A, the challenger, and B."""
    terms = _terms(a, b, mode, load_rules(pack), _opening(lost_a, lost_b, charging))
    players = policies.named(terms, policy_a, policy_b)
    winners: Counter[int | None] = Counter()
    counts = RoundCounts()
    for number in with_progress(games, "Duelling"):
        dice, own_dice = seeded(seed, f"dice:{number}"), seeded(seed, f"whim:{number}")
        events: list[Event] = []
        duel, orders = policies.play(terms, players, dice, own_dice, events)
        counts.add(events)
        winners[duel.result.winner if duel.result else None] += 1
    if record:
        save_record(
            record, terms, [fighter.name for fighter in terms.fighters], seed, games - 1, orders
        )
    if as_json:
        results = {"a": winners[0], "b": winners[1], "draw": winners[None]}
        pace = {"rounds": counts.mean_rounds, "blank": counts.blank_share}
        print_json({**results, **pace, "picks": dict(counts.picks.most_common())})
        return
    for winner, outcome in zip((0, 1, None), _outcomes(terms), strict=True):
        print(f"{winners[winner] / games:6.1%}  {outcome} ({winners[winner]})")


def odds(
    a: FighterName,
    b: FighterName,
    mode: ModeName = "epic",
    policy_a: PolicyName = "plain",
    policy_b: PolicyName = "plain",
    pack: PackFile = None,
    as_json: AsJson = False,
    lost_a: WoundsLost = 0,
    lost_b: WoundsLost = 0,
    charging: Charging = "a",
) -> None:
    """Work out the chances of A, the challenger, against B."""
    terms = _terms(a, b, mode, load_rules(pack), _opening(lost_a, lost_b, charging))
    first, second = (
        policies.habit_named(name, terms.attacks, terms.changed) for name in (policy_a, policy_b)
    )
    solution = solve(terms, (first, second))
    chances = solution.opening()
    if as_json:
        figures = {"a": chances.first, "b": chances.second, "draw": chances.draw}
        print_json(figures | {"exact": solution.is_exact})
        return
    for chance, outcome in zip(chances, _outcomes(terms), strict=True):
        figure = f"{chance:7.2%}" if solution.is_exact else f"about {chance:4.0%}"
        print(f"{figure}  {outcome}")
    if not solution.is_exact:
        print("These two have too many ways to fight for exact odds.")


def _opening(lost_a: int, lost_b: int, charging: str) -> Opening:
    chargers: dict[str, Literal[0, 1] | None] = {"a": 0, "b": 1, "neither": None}
    return Opening((lost_a, lost_b), chargers[names.find(charging, chargers, str, "side")])


def _terms(a: str, b: str, mode: str, rules: Ruleset, opening: Opening) -> Terms:
    catalogue = rules.catalogue
    terms = rules.terms(
        (load_fighter(a, catalogue), load_fighter(b, catalogue)),
        names.find(mode, MODES, str, "mode"),
    ).opened(opening)
    game.check(terms)
    return terms


def _outcomes(terms: Terms) -> list[str]:
    return [f"{fighter.name} wins" for fighter in terms.fighters] + ["Draws"]
