"""Which turn or round it is, and who is holding it up."""

from collections.abc import Sequence

from cogs.games.words import name_of
from cogs.ui.text import listed
from referee.game import Game
from rules.rts.state import Setup

HOW_IT_GOES = (
    "-# Everyone plans at once, in secret. When all have pressed **End turn**, dice decide who "
    "moves first. Until then, **Reopen** lets you change your orders."
)


def heading(setup: Setup, number: int) -> str:
    return f"{'Round' if setup.together else 'Turn'} {number}"


def is_being_planned(game: Game) -> bool:
    """Whether a round of turns together is."""
    campaign = game.campaign
    return game.status == "active" and campaign.setup.together and campaign.world.stage == "orders"


def readiness(game: Game) -> list[str]:
    ready = [seat for seat in game.playing if seat not in game.waiting]
    groups = {"✅ Ready": ready, "⏳ Planning": game.waiting}
    return [f"{state}: **{_names(game, seats)}**" for state, seats in groups.items() if seats]


def awaited(game: Game) -> str:
    return _names(game, game.waiting)


def _names(game: Game, seats: Sequence[int]) -> str:
    return listed(name_of(game, seat) for seat in seats)
