"""How a skirmish's race for the contested mines stands for one player."""

from collections import Counter
from dataclasses import dataclass

from rules.rts import teams, victory
from rules.rts.field import Field, middle
from rules.rts.geometry import Shape, gap
from rules.rts.orders import AttackTarget, Challenge, GoTo, GuardPlace, Work
from rules.rts.skirmish import scoring
from rules.rts.state import Mine, Squad


@dataclass
class MineToTake:
    mine: Mine
    short: int
    """How many more points of models an enemy has there."""


@dataclass
class NoMineInHand:
    """The side holds no contested mine, and nobody is on the way to one."""

    nearest: Mine
    idle: list[Squad]


@dataclass
class EnemyAboutToWin:
    mines: list[Mine]
    """That it holds."""


RaceAdvice = MineToTake | NoMineInHand | EnemyAboutToWin


def advise(field: Field, seat: int) -> list[RaceAdvice]:
    """From the seat's own view. Nothing, unless it is a skirmish."""
    base = middle(field.buildings(seat)[0])
    mines = sorted(scoring.contested(field.world), key=lambda mine: gap(mine, base))
    side, found = teams.members(field.setup, seat), list[RaceAdvice]()
    if winning := _winning_mines(field, seat):
        found.append(EnemyAboutToWin(winning))
    squads = [squad for squad in field.world.squads if squad.seat in side]
    neglected = [
        mine
        for mine in mines
        if scoring.holders(field, mine) != side
        and not any(_is_sent_to(field, squad, mine) for squad in squads)
    ]
    if neglected and neglected == mines:
        idle = [squad for squad in field.squads(seat) if not squad.models[0].mining]
        found.append(NoMineInHand(mines[0], idle))
    elif neglected:
        points = scoring.presence(field, neglected[0])
        found.append(MineToTake(neglected[0], max(points.values(), default=0) - points[side]))
    return found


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


def _is_sent_to(field: Field, squad: Squad, mine: Mine) -> bool:
    match squad.task:
        case Work(wanted):
            return wanted == mine.id
        case GoTo(x, y) | GuardPlace(x, y):
            return gap(Shape(x, y), mine) <= scoring.reach(field)
        case AttackTarget(target) | Challenge(target) if enemy := field.units.get(target):
            return gap(middle(enemy), mine) <= scoring.reach(field)
    return False
