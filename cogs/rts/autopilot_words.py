"""The autopilot's state in words, for the panel and for its own page."""

from cogs.ui.text import plain
from referee.game import Game
from referee.kinds.rts import autopilot
from rules.names import count


def autopilot_note(game: Game, seat: int) -> str:
    pilot = autopilot.shown(game, seat)
    if pilot.turns:
        return f"✈️ Autopilot is on, for {count(pilot.turns, 'more turn')} at most."
    return f"✈️ Autopilot has stopped. {plain(pilot.stopped)}" if pilot.stopped else ""
