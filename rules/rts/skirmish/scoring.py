"""Holding the contested mines, and winning by them (K3, K4)."""

from collections import Counter

from rules.rts import editions, teams, victory
from rules.rts.events import Concluded, MineScored, Outcome
from rules.rts.field import Field
from rules.rts.geometry import INCH, closest, gap
from rules.rts.map import triangle
from rules.rts.state import Mine, Setup, World

Seats = tuple[int, ...]
"""One side: a team, or a seat that plays alone."""
_CROWD = 4


def contested(world: World) -> list[Mine]:
    """None, unless it is a skirmish."""
    return [mine for mine in world.mines if mine.contested]


def target(field: Field) -> int:
    return target_with(field.setup, len(contested(field.world)))


def target_with(setup: Setup, mines: int) -> int:
    """Three or four who share the mines score more slowly, so for them not every mine counts."""
    rules = setup.codex.skirmish_rules
    if len(set(teams.by_seat(setup))) == _CROWD and editions.crowds_score_sooner(setup):
        return rules.target_base + -(-rules.target_per_mine * mines // 2)
    return rules.target(mines - 1 if triangle.is_used(setup) else mines)


def reach(field: Field) -> int:
    """How near a mine's edge a model must be to count."""
    return field.codex.skirmish_rules.hold_range * INCH


def presence(field: Field, mine: Mine) -> Counter[Seats]:
    """By side, the points of the models that count towards holding the mine."""
    points, mines, near = Counter[Seats](), contested(field.world), reach(field)
    for squad in field.world.squads:
        if squad.inside is None and not squad.fleeing:
            for model in squad.models:
                if gap(model, mine) <= near and closest(mines, model).id == mine.id:
                    points[teams.members(field.setup, squad.seat)] += field.kit(squad, model).points
    return points


def holders(field: Field, mine: Mine) -> Seats:
    """The seats of the side that would score the mine if the round ended now."""
    strongest = _best(presence(field, mine))
    return strongest[0] if len(strongest) == 1 else ()


def close_round(field: Field) -> bool:
    """Scores a round that everyone has played, and says whether that ended the campaign."""
    if not field.setup.skirmish:
        return False
    players = field.world.players
    for mine in contested(field.world):
        if seats := holders(field, mine):
            for seat in seats:
                players[seat].score += 1
            field.events.append(MineScored(mine.label, seats, players[seats[0]].score))
    left = [players[seat] for seat in victory.survivors(field.world)]
    is_last = max(player.turns for player in left) >= field.setup.turn_limit
    if is_last or max(player.score for player in left) >= target(field):
        _conclude(field)
    return field.world.outcome is not None


def _conclude(field: Field) -> None:
    """The best score wins. Between equals the greater forces do, counted as in R5."""
    players, left = field.world.players, victory.survivors(field.world)
    best = max(players[seat].score for seat in left)
    forces = Counter[Seats]()
    for seat in left:
        if players[seat].score == best:
            forces[teams.members(field.setup, seat)] += victory.score(field, seat)
    leaders = _best(forces)
    winner = next(seat for seat in left if seat in leaders[0])
    scores = tuple(player.score for player in players)
    field.world.outcome = Outcome(winner if len(leaders) == 1 else None, "mines", scores)
    field.events.append(Concluded(field.world.outcome))


def _best(points: Counter[Seats]) -> list[Seats]:
    return [side for side, own in points.items() if own == max(points.values())]
