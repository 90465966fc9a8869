"""How a skirmish's race for the contested mines stands for one player."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from rules.rts import teams, victory
from rules.rts.field import Field, middle
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.orders import AttackTarget, Challenge, GoTo, GuardPlace, Work
from rules.rts.skirmish import scoring
from rules.rts.state import Mine, Squad


@dataclass
class MineToTake:
    """Of those that the side does not hold, the one where it is least outweighed."""

    mine: Mine
    ours: int
    theirs: int
    """The strongest enemy side's strength there: what its models cost."""
    coming: int
    """The side's strength that is on its way."""


@dataclass
class MineAtRisk:
    """The side holds it, but an enemy's next move could outweigh all that it will have there."""

    mine: Mine
    ours: int
    theirs: int


@dataclass
class NoMineInHand:
    """The side holds no contested mine, and nobody is on the way to one."""

    easiest: Mine
    idle: list[Squad]


@dataclass
class EnemyAboutToWin:
    mines: list[Mine]
    """That it holds."""


RaceAdvice = MineToTake | MineAtRisk | NoMineInHand | EnemyAboutToWin


def advise(field: Field, seat: int) -> list[RaceAdvice]:
    """From the seat's own view. Nothing, unless it is a skirmish."""
    base = middle(field.buildings(seat)[0])
    mines = sorted(scoring.contested(field.world), key=lambda mine: gap(mine, base))
    side, found = teams.members(field.setup, seat), list[RaceAdvice]()
    if winning := _winning_mines(field, seat):
        found.append(EnemyAboutToWin(winning))
    held = [mine for mine in mines if scoring.holders(field, mine) == side]
    wanted = [_to_take(field, seat, mine) for mine in mines if mine not in held]
    wanted.sort(key=lambda each: each.theirs - each.ours)
    if wanted and not held and not any(_sent_to(field, seat, mine) for mine in mines):
        idle = [squad for squad in field.squads(seat) if not squad.models[0].mining]
        found.append(NoMineInHand(wanted[0].mine, idle))
    else:
        risks = (risk for mine in held if (risk := _at_risk(field, seat, mine)))
        found += sorted(risks, key=lambda risk: risk.ours - risk.theirs)[:1]
        found += [each for each in wanted if each.theirs or not each.coming][:1]
    return found


def moves_to(field: Field, squad: Squad, mine: Mine) -> int:
    """Until its nearest model counts there, walking in a straight line."""
    way = min(gap(model, mine) for model in squad.models) - scoring.reach(field)
    return max(0, ceil(way / max(1, _pace(field, squad))))


def deficit(field: Field, seat: int) -> int:
    """How far the seat's score is behind the best enemy's."""
    players = field.world.players
    rivals = (players[other] for other in field.enemy_seats(seat) if not players[other].out)
    return max(0, max((rival.score for rival in rivals), default=0) - players[seat].score)


def _winning_mines(field: Field, seat: int) -> list[Mine]:
    """Those of an enemy who would reach the target, and lead, if the round ended now."""
    players, mines = field.world.players, scoring.contested(field.world)
    held = {mine.id: scoring.holders(field, mine) for mine in mines}
    gains = Counter(holder for holders in held.values() for holder in holders)
    after = {each: players[each].score + gains[each] for each in victory.survivors(field.world)}
    leader = max(after, key=lambda each: (after[each], field.is_enemy(seat, each)))
    if not (mines and field.is_enemy(seat, leader) and after[leader] >= scoring.target(field)):
        return []
    return [mine for mine in mines if leader in held[mine.id]]


def _to_take(field: Field, seat: int, mine: Mine) -> MineToTake:
    present = scoring.presence(field, mine)
    ours = present.pop(teams.members(field.setup, seat), 0)
    coming = sum(
        field.kit(squad, model).points
        for squad in _sent_to(field, seat, mine)
        for model in squad.models
        if gap(model, mine) > scoring.reach(field)
    )
    return MineToTake(mine, ours, max(present.values(), default=0), coming)


def _at_risk(field: Field, seat: int, mine: Mine) -> MineAtRisk | None:
    fighters = (squad for squad in field.enemy_squads(seat) if not squad.models[0].mining)
    movers = (*fighters, *_sent_to(field, seat, mine))
    after = scoring.presence(field, mine) + _one_move_away(field, movers, mine)
    ours = after.pop(teams.members(field.setup, seat), 0)
    theirs = max(after.values(), default=0)
    return MineAtRisk(mine, ours, theirs) if theirs >= ours else None


def _one_move_away(field: Field, squads: Iterable[Squad], mine: Mine) -> Counter[scoring.Seats]:
    """By side, the strength that could walk into the mine's ring in a straight line."""
    strength, ring = Counter[scoring.Seats](), scoring.reach(field)
    for squad in squads:
        if squad.foes or squad.fleeing or squad.inside is not None or "fresh" in squad.marks:
            continue
        move = _pace(field, squad)
        for model, kit in zip(squad.models, field.kits(squad), strict=True):
            if ring < gap(model, mine) <= ring + move:
                strength[teams.members(field.setup, squad.seat)] += kit.points
    return strength


def _pace(field: Field, squad: Squad) -> int:
    return min(kit.speed for kit in field.kits(squad)) * INCH


def _sent_to(field: Field, seat: int, mine: Mine) -> list[Squad]:
    return [squad for squad in field.friendly_squads(seat) if _is_sent_to(field, squad, mine)]


def _is_sent_to(field: Field, squad: Squad, mine: Mine) -> bool:
    match squad.task:
        case Work(wanted):
            return wanted == mine.id
        case GoTo(x, y) | GuardPlace(x, y):
            return gap(Shape(x, y), mine) <= scoring.reach(field)
        case AttackTarget(target) | Challenge(target) if enemy := field.units.get(target):
            return gap(middle(enemy), mine) <= scoring.reach(field)
    return False
