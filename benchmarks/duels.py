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
    for mode in MODES:
        dice, own_dice = seeded(mode), seeded(mode, "whim")
        refereeing, rolling = [0.0] * GAMES_A_PAIR, [0.0] * GAMES_A_PAIR
        # The two take turns, so that a machine whose speed drifts slows both alike.
        for pair, number in product(product(fighters, repeat=2), range(GAMES_A_PAIR)):
            started, rolled = process_time(), len(dice.rolled)
            duel, _ = game.start(Terms(pair, mode), dice)
            while not duel.result:
                seat = game.waiting(duel)[0]
                duel, _ = game.apply(duel, seat, pick(own_dice, game.legal(duel, seat)), dice)
            refereed = process_time()
            for _die in range(len(dice.rolled) - rolled):
                d20.roll("1d6")
            refereeing[number] += refereed - started
            rolling[number] += process_time() - refereed
        at_most(f"{mode} duels / d20 rolling their dice", sum(refereeing) / sum(rolling), 1)
        note(f"a pair's first duel, with nothing remembered: {refereeing[0] / rolling[0]:.2f}")
