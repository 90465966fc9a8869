"""The ending on points: that it is near, and what each score is made of."""

from cogs.games.words import name_of
from cogs.rts import scoreboard
from cogs.ui.text import listed
from referee.game import Game
from rules.rts import victory
from rules.rts.field import Field
from rules.rts.game import RtsView

_NOTICE = 5
"""In turns."""


def countdown(game: Game, view: RtsView) -> list[str]:
    """Nothing until the last few turns, except in a skirmish."""
    if view.setup.skirmish:
        return scoreboard.lines(game, view.field())
    left = view.setup.turn_limit - view.world.turn + 1
    if view.world.stage == "mines" or left > _NOTICE:
        return []
    field = view.field()
    scores = {seat: victory.score(field, seat) for seat in victory.survivors(view.world)}
    ranked = sorted(scores, key=lambda seat: -scores[seat])
    standing = ", ".join(f"{name_of(game, seat)} {scores[seat]}" for seat in ranked)
    when = "Last turn" if left == 1 else f"{left} turns left"
    return [
        f"🏁 **{when}**, and then the best score wins. Now: {standing}.",
        "-# A score is the price of a side's models, buildings and ages. Unspent points add none.",
    ]


def breakdown(field: Field, seat: int) -> str:
    if field.setup.skirmish:
        return scoreboard.final(field, seat)
    ages = field.world.players[seat].ages
    parts = {
        "models": sum(kit.points for squad in field.squads(seat) for kit in field.kits(squad)),
        "buildings": sum(field.kit(building).points for building in field.buildings(seat)),
        "ages": sum(map(field.codex.economy.age_price, ages)),
    }
    made_of = listed(f"{points} for {what}" for what, points in parts.items() if points)
    return f"score {sum(parts.values())}: {made_of}"
