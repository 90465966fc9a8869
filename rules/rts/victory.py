"""Defeat, victory, and the places that the seats finish in (R5, T5)."""

from collections.abc import Sequence
from typing import Literal

from rules.game import Standings
from rules.rts import teams
from rules.rts.duels import bouts
from rules.rts.events import Concluded, Defeated, Outcome, PointsPassed
from rules.rts.field import Field, bodies
from rules.rts.state import Campaign, Setup, World


def standings(campaign: Campaign) -> Standings:
    """By score if the turns ran out. Otherwise the winner, or all who are left, lead the rest."""
    result, team_by_seat = campaign.result, teams.by_seat(campaign.setup)
    left = survivors(campaign.world)
    if result and result.scores:
        # In a skirmish allies already share one score, and the winner may have won a tie (K4).
        by_mines = result.reason == "mines"
        totals = result.scores if by_mines else team_scores(campaign.setup, result.scores)
        merits = [total + 1 if seat in left else 0 for seat, total in enumerate(totals)]
        if by_mines and result.winner is not None:
            merits[result.winner] += 1
    else:
        leaders = left if result is None or result.winner is None else [result.winner]
        merits = [seat in leaders for seat in range(len(team_by_seat))]
    best = dict.fromkeys(team_by_seat, 0)
    for team, merit in zip(team_by_seat, merits, strict=True):
        best[team] = max(best[team], merit)
    return Standings.by_merit([best[team] for team in team_by_seat], team_by_seat)


def survivors(world: World) -> list[int]:
    """The seats that are not out, in the order of play."""
    return [seat for seat in world.order if not world.players[seat].out]


def defeat(field: Field, seat: int, conceded: bool = False) -> None:
    field.world.players[seat].out = True
    field.events.append(Defeated(seat, conceded))
    for unit in [unit for unit in field.units.values() if unit.seat == seat]:
        field.record_loss(unit, bodies(unit), "defeat")
        field.remove(unit)
    if field.world.bout and seat in field.world.bout.seats:
        bouts.end(field)
    _bequeath_pool(field, seat)


def defeat_the_homeless(field: Field) -> None:
    """Puts out each seat that has no finished Home base left."""
    for seat, player in enumerate(field.world.players):
        finished = field.buildings(seat, finished=True)
        if not player.out and not any(field.building_type(each).home for each in finished):
            defeat(field, seat)


def conclude_if_won(field: Field, how: Literal["conquest", "concession"]) -> bool:
    """Ends the campaign if no enemies are left in it, and says whether it did."""
    left = survivors(field.world)
    if any(field.is_enemy(left[0], seat) for seat in left):
        return False
    _conclude(field, Outcome(left[0] if left else None, how))
    return True


def conclude_on_points(field: Field) -> None:
    """The team with the best total wins, unless another has equalled it."""
    scores = tuple(score(field, seat) for seat in range(len(field.world.players)))
    totals = team_scores(field.setup, scores)
    best = max(range(len(scores)), key=lambda seat: (totals[seat], scores[seat]))
    drawn = any(totals[seat] == totals[best] for seat in field.enemy_seats(best))
    _conclude(field, Outcome(None if drawn else best, "points", scores))


def score(field: Field, seat: int) -> int:
    """Models, buildings and ages; not the pool."""
    player = field.world.players[seat]
    units = (unit for unit in field.units.values() if unit.seat == seat)
    forces = sum(field.kit(unit, body).points for unit in units for body in bodies(unit))
    return 0 if player.out else forces + sum(map(field.codex.economy.age_price, player.ages))


def team_scores(setup: Setup, scores: Sequence[int]) -> list[int]:
    """For each seat, the sum of its team's scores."""
    return [sum(scores[each] for each in teams.members(setup, seat)) for seat in range(len(scores))]


def _bequeath_pool(field: Field, seat: int) -> None:
    """To the ally who is first in the order of play, if one is left."""
    players = field.world.players
    heir = next(iter(field.standing_allies(seat)), None)
    if heir is not None and (points := players[seat].pool):
        players[seat].pool, players[heir].pool = 0, players[heir].pool + points
        field.events.append(PointsPassed(seat, heir, points))


def _conclude(field: Field, outcome: Outcome) -> None:
    field.world.outcome = outcome
    field.events.append(Concluded(outcome))
