"""A finished duel, a step at a time."""

from collections.abc import Sequence

from msgspec.structs import replace

from cogs.duel import board, narration
from cogs.games.replay import with_steps
from cogs.games.words import matchup
from cogs.ui.card import GOLD, Card
from cogs.ui.text import tail
from referee.game import Game
from referee.log import Entry
from referee.shapes import Event
from rules.duel import game as duel
from rules.duel.events import Settled
from rules.duel.state import SEATS


def step_card(game: Game, entries: Sequence[Entry], step: int) -> Card:
    steps = _steps([event for entry in entries for event in entry.events])
    step = max(0, min(step, len(steps) - 1))
    return with_steps(_told(game, steps[step]), game, step, len(steps))


def _steps(events: Sequence[Event]) -> list[list[Event]]:
    """Each holds one Settled; whatever follows the last one goes with it."""
    steps: list[list[Event]] = [[]]
    for event in events:
        steps[-1].append(event)
        if isinstance(event, Settled):
            steps.append([])
    rest = steps.pop()
    steps[-1] += rest
    return steps


def _told(game: Game, events: list[Event]) -> Card:
    [settled] = (event for event in events if isinstance(event, Settled))
    view = replace(duel.view(game.duel, None), position=settled.position)
    players = [player.name for player in game.players]
    told = narration.narrate(view.terms, narration.fighter_names(view.terms, players), events)
    card = Card(f"### Replay: {matchup(game)}", GOLD)
    card.text(*(board.standing(view, seat, players[seat]) for seat in SEATS))
    return card.rule().text(tail(told, 2500, "…"))
