"""The order of a turn, defeat and victory (R4, R5)."""

from typing import Literal

from rules.rts.battle import assault, movement, shooting
from rules.rts.duels import bouts, challenges
from rules.rts.economy import mining, training
from rules.rts.events import Concluded, Defeated, Outcome, TurnBegan
from rules.rts.field import Field, bodies
from rules.rts.state import THIS_TURN, Marks


def begin(field: Field, seat: int) -> None:
    world, player = field.world, field.world.players[seat]
    world.seat, world.stage = seat, "orders"
    player.turns += 1
    player.had_free_miner = False
    finished = [building for building in field.buildings(seat) if building.turns_left == 1]
    for building in field.buildings(seat):
        building.made, building.turns_left = [], max(0, building.turns_left - 1)
    player.income = mining.collect(field, seat)
    player.pool += player.income
    field.events.append(TurnBegan(seat, player.turns, player.income))
    for building in finished:
        field.tell(building, "finished")


def resolve(field: Field) -> None:
    """Everything after the player's own spending, unless a challenge or a duel stops it."""
    world, seat = field.world, field.world.seat
    training.run_queues(field, seat)
    field.events += world.receipts
    world.receipts, world.trails = [], []
    movement.movement_phase(field, seat)
    shooting.shooting_phase(field, seat)
    assault.make_charges(field, seat)
    challenges.issue(field)
    if world.stage != "answer":
        fight(field)


def fight(field: Field) -> None:
    """The rest of the turn, once any challenge has been answered."""
    assault.fight_melees(field, field.world.seat)
    duel(field)


def duel(field: Field) -> None:
    """The rest of the turn, from the round of any duel."""
    bouts.play_round(field)
    if field.world.stage != "duel":
        _finish(field)


def resume(field: Field) -> None:
    """Goes on with a turn that was waiting on a player who has now left the game."""
    stage, field.world.stage = field.world.stage, "orders"
    if stage == "answer":
        fight(field)
    else:
        _finish(field)


def _finish(field: Field) -> None:
    _expire_marks(field)
    for seat in range(len(field.world.players)):
        homes = (b for b in field.buildings(seat, finished=True) if field.building_type(b).home)
        if not field.world.players[seat].out and not any(homes):
            defeat(field, seat)
    pass_on(field)


def defeat(field: Field, seat: int, conceded: bool = False) -> None:
    field.world.players[seat].out = True
    field.events.append(Defeated(seat, conceded))
    for unit in [unit for unit in field.units.values() if unit.seat == seat]:
        field.remove(unit)
    if field.world.bout and seat in field.world.bout.seats:
        bouts.end(field)


def standing(field: Field) -> list[int]:
    return [seat for seat in field.world.order if not field.world.players[seat].out]


def next_seat(field: Field) -> int:
    order = field.world.order
    after = order.index(field.world.seat) + 1
    return next(seat for seat in order[after:] + order if not field.world.players[seat].out)


def is_won(field: Field, how: Literal["conquest", "concession"] = "conquest") -> bool:
    left = standing(field)
    if len(left) < 2:
        _conclude(field, Outcome(left[0] if left else None, how))
    return len(left) < 2


def pass_on(field: Field) -> None:
    if is_won(field):
        return
    seat = next_seat(field)
    if field.world.players[seat].turns < field.setup.turn_limit:
        begin(field, seat)
        return
    scores = tuple(score(field, each) for each in range(len(field.world.players)))
    winner = scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
    _conclude(field, Outcome(winner, "points", scores))


def score(field: Field, seat: int) -> int:
    """Models, buildings and ages; not the pool."""
    player = field.world.players[seat]
    units = (unit for unit in field.units.values() if unit.seat == seat)
    forces = sum(field.kit(unit, body).points for unit in units for body in bodies(unit))
    return 0 if player.out else forces + sum(map(field.codex.economy.age_price, player.ages))


def _conclude(field: Field, outcome: Outcome) -> None:
    field.world.outcome = outcome
    field.events.append(Concluded(outcome))


def _expire_marks(field: Field) -> None:
    world = field.world

    def lasting(marks: Marks, seat: int) -> Marks:
        ended = world.players[seat].turns if seat == world.seat else THIS_TURN
        return {mark: until for mark, until in marks.items() if until > ended}

    for building in world.buildings:
        building.marks = lasting(building.marks, building.seat)
    for squad in world.squads:
        squad.marks = lasting(squad.marks, squad.seat)
        squad.fired_at = squad.charged_at = None
        for model in squad.models:
            model.charges_used = 0
            if model.marks:
                if "moved" in model.marks and field.kit(squad, model).is_vehicle:
                    field.mark(squad, "under-way", model, lasting=True)
                model.marks = lasting(model.marks, squad.seat)
