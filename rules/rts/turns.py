"""The order of a turn (R4)."""

from collections.abc import Sequence

from rules.dice import Dice
from rules.rts import teams, victory
from rules.rts.battle import assault, movement, shooting
from rules.rts.duels import bouts, challenges
from rules.rts.economy import mining, queues
from rules.rts.events import TurnBegan
from rules.rts.field import Field
from rules.rts.skirmish import scoring
from rules.rts.state import THIS_TURN, Marks, Setup


def roll_off(setup: Setup, seats: Sequence[int], dice: Dice) -> dict[int, tuple[int, ...]]:
    """Each seat's dice: the highest first, but with the teams in turn. Those who tie roll again."""
    rolls: dict[int, tuple[int, ...]] = dict.fromkeys(seats, ())
    while tied := [seat for seat in seats if list(rolls.values()).count(rolls[seat]) > 1]:
        for seat in tied:
            rolls[seat] += (dice.roll(),)
    ranked = sorted(seats, key=rolls.__getitem__, reverse=True)
    return {seat: rolls[seat] for seat in teams.alternated(setup, ranked)}


def begin(field: Field, seat: int) -> None:
    """The seat's turn. Under turns together it is everyone's, and that seat is paid first."""
    world = field.world
    world.seat, world.stage = seat, "orders"
    seats = victory.survivors(world) if field.setup.together else [seat]
    first = seats.index(seat)
    for each in seats[first:] + seats[:first]:
        open_spending(field, each)


def open_spending(field: Field, seat: int) -> None:
    """Building timers, and income."""
    player = field.world.players[seat]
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
    close_spending(field, field.world.seat)
    battle(field)


def close_spending(field: Field, seat: int) -> None:
    world = field.world
    queues.run_queues(field, seat)
    field.events += world.receipts
    world.receipts, world.trails = [], []


def battle(field: Field) -> None:
    """The movement, shooting and assault of the seat on turn."""
    world, seat = field.world, field.world.seat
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
    victory.defeat_the_homeless(field)
    pass_on(field)


def pass_on(field: Field) -> None:
    """Begins the next seat's turn, unless the campaign is won or has reached its turn limit."""
    if victory.conclude_if_won(field, "conquest"):
        return
    world = field.world
    world.to_play = [seat for seat in world.to_play[1:] if not world.players[seat].out]
    if world.to_play:
        world.seat = world.to_play[0]
        return
    seat = next_seat(field)
    is_round_over = field.world.players[seat].turns >= field.world.turn
    if is_round_over and scoring.close_round(field):
        return
    if field.world.players[seat].turns < field.setup.turn_limit:
        begin(field, seat)
    else:
        victory.conclude_on_points(field)


def next_seat(field: Field) -> int:
    order = field.world.order
    after = order.index(field.world.seat) + 1
    return next(seat for seat in order[after:] + order if not field.world.players[seat].out)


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
