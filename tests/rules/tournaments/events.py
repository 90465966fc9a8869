"""Competitions played out with random results."""

import random

from rules.errors import Refusal
from rules.tournaments import running
from rules.tournaments.model import Decision


def won_by(entrant):
    return Decision("played", entrant)


def favourites_win(competition, until=lambda competition: False):
    while not (competition.is_over or until(competition)):
        due = running.open_pairings(competition)
        competition = running.record(competition, {n: won_by(min(p.sides)) for n, p in due.items()})
    return competition


def played_out(form, size, seed, mishaps=True):
    """Every state that it passes through. Mishaps are absences, drop-outs and the like."""
    chance, competition = random.Random(f"{form} {size} {seed}"), running.start(form, size)
    yield competition
    while not competition.is_over:
        due = list(running.open_pairings(competition).items())
        if mishaps and chance.random() < 0.12:
            competition = _mishap(competition, chance)
        else:
            is_long = len(competition.pairings) > 150  # Then whole rounds, to be quick.
            some = due if is_long else chance.sample(due, chance.randint(1, len(due)))
            decisions = {number: _decision(pairing, chance, mishaps) for number, pairing in some}
            competition = running.record(competition, decisions)
        yield competition


def _decision(pairing, chance, mishaps):
    winner = chance.choice(pairing.sides)
    absences = [Decision("walkover", winner), Decision("no-show")] if mishaps else []
    return chance.choice([won_by(winner)] * 10 + [Decision("played")] * 3 + absences)


def _mishap(competition, chance):
    roll = chance.random()
    if roll < 0.5:
        return running.drop(competition, chance.choice(competition.staying))
    try:
        if roll < 0.7 and competition.latecomers < 3:
            return running.add_latecomer(competition)
        number = chance.randrange(len(competition.pairings))
        winner = chance.choice(competition.pairings[number].sides)
        return running.correct(competition, number, Decision("awarded", winner))
    except Refusal:
        return competition
