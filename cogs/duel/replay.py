"""A finished duel, a step at a time."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from cogs.app import App
from cogs.duel import board, narration
from cogs.games.replay import with_steps
from cogs.games.words import matchup
from cogs.ui.card import GOLD, Card
from cogs.ui.text import tail
from referee.game import Game
from referee.shapes import Event
from rules.duel import game as duel
from rules.duel.events import Settled
from rules.duel.state import SEATS


async def step_card(app: App, game: Game, step: int) -> Card:
    settled = (await app.referee.histories.outline(game)).settled
    last = len(settled) - 1
    step = max(0, min(step, last))
    # A step can begin in the entry that settled the one before, and an entry can settle several.
    first, end = settled[step - 1] if step else 0, None if step == last else settled[step] + 1
    entries = await app.storage.entries(game, first, end)
    steps = _steps([event for entry in entries for event in entry.events], step == last)
    events = steps[step - bisect_left(settled, first)]
    return with_steps(_told(game, events), game, step, len(settled))


def _steps(events: Sequence[Event], are_the_last: bool) -> list[list[Event]]:
    """Each holds one Settled; whatever follows the duel's last one goes with it."""
    steps: list[list[Event]] = [[]]
    for event in events:
        steps[-1].append(event)
        if isinstance(event, Settled):
            steps.append([])
    rest = steps.pop()
    if are_the_last:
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
