"""Refereeing whole random duels, beside d20 (Avrae's roller) rolling as many dice."""

from itertools import product
from time import process_time

import d20

from benchmarks.measure import at_most, note
from rules.dice import pick, seeded
from rules.duel import game
from rules.duel.state import MODES, Terms
from rules.fighters.assembly import ready_made

GAMES_A_PAIR = 10


def run() -> None:
    fighters = [fighter for fighter in ready_made() if not fighter.hull]
    pairs = list(product(fighters, repeat=2))
    for mode in MODES:
        dice, whim = seeded(mode), seeded(mode, "whim")
        refereeing = rolling = 0.0
        # The two take turns, so that a machine whose speed drifts slows both alike.
        for pair in pairs:
            started, rolled = process_time(), len(dice.rolled)
            for _ in range(GAMES_A_PAIR):
                duel, _events = game.start(Terms(pair, mode), dice)
                while not duel.result:
                    seat = game.waiting(duel)[0]
                    duel, _events = game.apply(duel, seat, pick(whim, game.legal(duel, seat)), dice)
            refereed = process_time()
            for _ in range(len(dice.rolled) - rolled):
                d20.roll("1d6")
            refereeing += refereed - started
            rolling += process_time() - refereed
        at_most(f"{mode} duels / d20 rolling their dice", refereeing / rolling, 1)
        duels = len(pairs) * GAMES_A_PAIR
        note(f"{len(dice.rolled) / duels:.0f} dice and {refereeing / duels * 1000:.2f} ms a duel")
