"""What a seat's miners will earn, and when they need another mine."""

from typing import NamedTuple

from rules.rts import turns
from rules.rts.battle import movement, shooting
from rules.rts.codex import Codex, UnitType
from rules.rts.economy import mining, queues
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, Shape, bounds, gap_between
from rules.rts.orders import Work
from rules.rts.state import FULL_LOAD, Army, Mine, Squad, Unit

_DIGGING = 2
"""The share of a miner who is not hauling."""
_CHARGE = 12 * INCH
_STRAY = 15 * INCH
"""The furthest from its mark that a blast can do harm."""


class Income(NamedTuple):
    points: int
    is_certain: bool
    """Otherwise dice or an enemy can change it, and it should be given as "about"."""
    hauling: int = 0
    """How many miners will be carrying a load home, as each does after two turns' digging."""
    haulage: int = 0
    """How much more they would earn by digging."""
    absent: int = 0
    """How many others are sent to a mine, but will not be working it."""


class Prospects(NamedTuple):
    """Points in an average turn, from one mine on a short haul."""

    at_first: int
    when_full: int
    """Once it has been filled up with the best miners."""


class _SameFace:
    def __init__(self, face: int) -> None:
        self.face, self.was_rolled = face, False

    def roll(self, sides: int = 6) -> int:
        self.was_rolled = True
        return min(self.face, sides)


def next_income(field: Field, seat: int) -> Income:
    """What the seat's next turn will pay, if its orders stay as they are in its own view."""
    usual = _SameFace(4)
    after = _next_turn(field, seat, usual)
    points = after.world.players[seat].income
    extremes = (_next_turn(field, seat, _SameFace(face)) for face in (1, 6) if usual.was_rolled)
    is_up_to_dice = any(other.world.players[seat].income != points for other in extremes)
    is_certain = not (is_up_to_dice or _can_be_disturbed(after, seat))
    sent = [(s, m) for s in _miners(after, seat) if isinstance(s.task, Work) for m in s.models]
    busy = [(squad, model) for squad, model in sent if model.share or model.load == FULL_LOAD]
    shares = ((mining.worth(after, squad, model), _DIGGING) for squad, model in busy)
    if_digging = mining.income_of(after.faction(seat), shares, mining.age_bonus(after, seat))
    hauling = sum(model.share != _DIGGING for _, model in busy)
    absent = sum(model.mining for _, model in sent) - len(busy)
    return Income(points, is_certain, hauling, if_digging - points, absent)


def outlook(codex: Codex, army: Army) -> Prospects:
    groups = (group for group in army.recruits if group.mining)
    miners = [codex.unit(army.faction, g.unit).points for g in groups for _ in range(g.count)]
    full = mining.filled(miners, mining.best_kind(codex, army.faction).points)
    faction, at_first = codex.faction(army.faction), mining.filled(miners, 0)
    return Prospects(mining.steady_income(faction, at_first), mining.steady_income(faction, full))


def best_miner(field: Field, seat: int) -> UnitType:
    return mining.best_kind(field.codex, field.faction(seat).name)


def next_mine_due(field: Field, seat: int) -> Mine | None:
    """The mine to open next, once all that the seat works or has a dump beside are full."""
    price, homes = best_miner(field, seat).points, mining.dumps(field, seat)
    tasks = [squad.task for squad in field.squads(seat)]
    held = [
        mine
        for mine in field.world.mines
        if Work(mine.id) in tasks or mining.is_short_haul(field, seat, mine)
    ]
    if not (homes and held) or any(mining.room_at(field, seat, mine, price) for mine in held):
        return None
    return mining.mine_with_room(field, seat, homes[0], price)


def _next_turn(field: Field, seat: int, dice: _SameFace) -> Field:
    """A copy in which the seat has trained and moved, nobody has fought, and it has been paid."""
    trial = Field(field.setup, field.world.copy(), dice)
    if trial.world.seat == seat and trial.world.stage == "orders":
        queues.run_queues(trial, seat)
        movement.movement_phase(trial, seat)
        for squad in _miners(trial, seat):
            if not (squad.foes or squad.fleeing or "fresh" in squad.marks):
                shooting.run(trial, squad)
        movement.settle(trial, seat)
    turns.begin(trial, seat)
    return trial


def _miners(field: Field, seat: int) -> list[Squad]:
    return [squad for squad in field.squads(seat) if squad.models[0].mining]


def _can_be_disturbed(field: Field, seat: int) -> bool:
    workings: list[Shape] = [bounds(squad.models) for squad in _miners(field, seat)]
    workings += mining.dumps(field, seat)
    enemies: list[Unit] = [*field.enemy_squads(seat), *field.enemy_buildings(seat)]
    return bool(workings) and any(
        gap_between(bodies(enemy), workings) <= _reach(field, enemy) for enemy in enemies
    )


def _reach(field: Field, unit: Unit) -> int:
    """How far from where it stands it could do harm in one turn."""
    kits = {field.kit(unit, body) for body in bodies(unit)}
    shots = [arm.range + (_STRAY if arm.attack.blast else 0) for kit in kits for arm in kit.arms]
    if not isinstance(unit, Squad):
        return max(shots, default=0)
    return max(kit.speed for kit in kits) * INCH + max([_CHARGE, *shots])
