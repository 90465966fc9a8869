"""Presses planned beforehand. The dice follow from each game's secret, so every one is valid."""

import random
from collections import deque
from typing import NamedTuple

from cogs.duel import describe
from cogs.ui.routes import control
from referee.game import Game
from referee.kinds import DUEL, RTS
from rules.duel import game as duel
from rules.rts.orders import EndTurn

CAMPAIGN_EVERY = 50
"""One press in so many ends a campaign's turn, and so draws a map."""


class Press(NamedTuple):
    game: Game
    user_id: int
    custom_id: str


def plan(games: list[Game], count: int, endings: bool = True) -> list[Press]:
    """Plays on the working copies. Games take turns, so presses in one are as far apart as can be.

    Without `endings`, a duel is left alone once its next order would end it.
    """
    luck = random.Random(0)
    shuffled = luck.sample(games, len(games))
    duels = deque(game for game in shuffled if game.kind is DUEL)
    campaigns = deque(game for game in shuffled if game.kind is RTS)
    presses: list[Press] = []
    while len(presses) < count:
        queue = campaigns if campaigns and (len(presses) + 1) % CAMPAIGN_EVERY == 0 else duels
        game = queue.popleft()
        logged, seat = game.log.length, game.waiting[0]
        press = Press(game, game.players[seat].user_id or 0, _play(game, seat, luck))
        if game.status == "active":
            queue.append(game)
        elif not endings:
            game.log.length = logged
            continue
        presses.append(press)
    return presses


def _play(game: Game, seat: int, luck: random.Random) -> str:
    decision = game.state.decision
    if game.kind is RTS:
        game.play(seat, EndTurn())
        return control("rts-end", game.id, decision)
    choice = luck.choice(duel.legal(game.duel, seat))
    game.play(seat, choice)
    return control("duel", game.id, decision, describe.token(choice))
