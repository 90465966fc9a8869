"""The ending on points: that it is near, and what each score is made of."""

from cogs.games.words import team_name
from cogs.presenter import FinalScore
from cogs.rts import scoreboard
from cogs.ui.text import listed
from referee.game import Game
from rules.rts import game as rts
from rules.rts import teams, victory
from rules.rts.field import Field
from rules.rts.game import RtsView
from rules.rts.state import Campaign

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
    sides = dict.fromkeys(teams.members(view.setup, s) for s in victory.survivors(view.world))
    scores = {side: sum(victory.score(field, seat) for seat in side) for side in sides}
    ranked = sorted(scores, key=lambda side: -scores[side])
    standing = ", ".join(f"{team_name(game, side[0])} {scores[side]}" for side in ranked)
    when = "Last turn" if left == 1 else f"{left} turns left"
    return [
        f"🏁 **{when}**, and then the best score wins. Now: {standing}.",
        "-# A score is the price of a side's models, buildings and ages. Unspent points add none.",
    ]


def team_heading(view: RtsView, seat: int) -> str:
    """With its total, if that decided the campaign."""
    heading, outcome = f"**Team {teams.number_of(view.setup, seat)}**", view.world.outcome
    if outcome is None or outcome.reason != "points":
        return heading
    return f"{heading}: {victory.team_scores(view.setup, outcome.scores)[seat]} in all"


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


def final_score(campaign: Campaign) -> FinalScore:
    """For a result post. However it ended, those who are left have a score."""
    field, seats = rts.view(campaign, None).field(), range(len(campaign.setup.armies))
    scores = [victory.score(field, seat) for seat in seats]
    totals = victory.team_scores(campaign.setup, scores)

    def words(seat: int) -> str:
        player = campaign.world.players[seat]
        if campaign.setup.skirmish:
            return f"scored {player.score}{', then out' if player.out else ''}"
        if player.out:
            return "out"
        return f"score {scores[seat]}" + (
            f" of the team's {totals[seat]}" if totals[seat] != scores[seat] else ""
        )

    return FinalScore(
        [words(seat) for seat in seats], min(campaign.world.turn, campaign.setup.turn_limit)
    )
