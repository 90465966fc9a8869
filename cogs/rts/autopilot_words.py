"""The autopilot's state in words, for the panel and for its own page."""

from cogs.ui.text import plain
from referee.game import Game
from referee.kinds.rts import autopilot
from rules.names import count, shorten
from rules.rts.field import Field
from tactics.rts import shopping_list

_LONGEST_LIST = 200


def autopilot_note(game: Game, seat: int) -> str:
    """Whether it is on, or why it stopped, and what is left of its list."""
    pilot = autopilot.shown(game, seat)
    if pilot.turns:
        note = f"✈️ Autopilot is on, for {count(pilot.turns, 'more turn')} at most."
    elif pilot.stopped:
        note = f"✈️ Autopilot has stopped. {plain(pilot.stopped)}"
    else:
        return ""
    left = shorten("; ".join(still_to_buy(game, seat)), _LONGEST_LIST)
    return f"{note}\n-# Still to buy: {left}" if left else note


def still_to_buy(game: Game, seat: int) -> list[str]:
    field = Field(game.campaign.setup, game.campaign.world)
    wishes = autopilot.shown(game, seat).wishes
    return [plain(name) for name in shopping_list.grouped(field, seat, wishes)]
