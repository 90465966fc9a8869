"""How far `hard` outplays `easy`, and how the factions fare against one another."""

import time
from collections import Counter, deque
from collections.abc import Sequence
from itertools import permutations
from math import sqrt
from statistics import mean, median_low

from benchmarks.measure import at_least, at_most, note
from rules.dice import Dice, seeded
from rules.rts import codex, deployment, editions
from rules.rts.game import RtsView
from rules.rts.orders import Order
from rules.rts.state import Campaign, Setup
from tactics.rts.computers import COMMANDERS, Commander, play

MIRROR_GAMES = 10
"""For each faction. No player was tuned on these seeds."""
TARGET = 0.85
SLOWEST_TURN_MS = 100
ROUNDS = 2
PLAYER = "hard"


def run() -> None:
    factions = [faction.name for faction in codex.standard().factions]
    _hard_against_easy(factions)
    _round_robin(factions)


def _hard_against_easy(factions: Sequence[str]) -> None:
    thinking: list[float] = []

    def timed(view: RtsView, own_dice: Dice) -> Order:
        started = time.process_time()
        order = COMMANDERS["hard"](view, own_dice)
        thinking.append(1000 * (time.process_time() - started))
        return order

    wins: Counter[str] = Counter()
    for faction in factions:
        for number in range(MIRROR_GAMES):
            seat = number % 2
            players: list[Commander] = [COMMANDERS["easy"]]
            players.insert(seat, timed)
            end = _played([faction, faction], players, f"mirror:{faction}:{number}")
            wins[faction] += _winner(end) == seat
    games = MIRROR_GAMES * len(factions)
    at_least(f"hard's share of {games} mirrored games against easy", wins.total() / games, TARGET)
    note(f"wins in {MIRROR_GAMES}: " + ", ".join(f"{name} {wins[name]}" for name in factions))
    at_most("hard's slowest turn, in ms", max(thinking), SLOWEST_TURN_MS)
    note(f"{mean(thinking):.1f} ms on average, over {len(thinking)} orders")


def _round_robin(factions: Sequence[str]) -> None:
    wins: Counter[str] = Counter()
    turns, on_points, first_seat = [], 0, 0
    for number in range(ROUNDS):
        for pair in permutations(factions, 2):
            end = _played(pair, [COMMANDERS[PLAYER]] * 2, f"robin:{':'.join(pair)}:{number}")
            turns.append(end.world.turn)
            on_points += end.result is not None and end.result.reason == "points"
            if (winner := _winner(end)) is not None:
                wins[pair[winner]] += 1
                first_seat += winner == 0
    each = 2 * ROUNDS * (len(factions) - 1)
    note(f"{PLAYER} against {PLAYER}, classic start: {len(turns)} games, {each} for each faction")
    note(f"median {median_low(turns)} turns; {on_points} on points; seat 1 won {first_seat}")
    print("\n| Faction | Wins | Win rate | 95% interval |\n|---|---|---|---|")
    for name in sorted(factions, key=wins.__getitem__, reverse=True):
        low, high = _interval(wins[name], each)
        print(f"| {name} | {wins[name]}/{each} | {wins[name] / each:.0%} | {low:.0%}-{high:.0%} |")


def _played(factions: Sequence[str], players: Sequence[Commander], seed: str) -> Campaign:
    book = codex.standard().only(factions)
    setup = Setup(
        book,
        tuple(deployment.default_army(book, name) for name in factions),
        seed,
        edition=editions.LATEST,
    )
    steps = play(setup, players, seeded(seed, "dice"), seeded(seed, "whim"))
    return deque(steps, maxlen=1)[0][0]


def _winner(campaign: Campaign) -> int | None:
    return campaign.result.winner if campaign.result else None


def _interval(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    """Wilson's."""
    middle = (wins + z * z / 2) / (games + z * z)
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(0, middle - spread), middle + spread
