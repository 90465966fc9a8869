"""The way into a campaign. It meets the protocol in `rules.game`."""

from contextlib import suppress

from msgspec.structs import replace

from rules.dice import Dice
from rules.duel import game as duel_game
from rules.duel.state import Strike
from rules.errors import Refusal, Remedy
from rules.rts import deployment, planning, turns, victory
from rules.rts.duels import bouts, challenges
from rules.rts.events import Event
from rules.rts.field import Field
from rules.rts.options import Hindrance, Options, hindrance, legal
from rules.rts.orders import (
    Answer,
    Concede,
    EndTurn,
    Fight,
    Order,
    PlaceMine,
    StandingAnswer,
    Undo,
)
from rules.rts.planning import MOST_PLANNED, carry_out
from rules.rts.state import Campaign, Setup, World
from rules.rts.victory import standings
from rules.rts.views import RtsView, view

__all__ = [
    "MOST_PLANNED",
    "Hindrance",
    "Options",
    "RtsView",
    "View",
    "apply",
    "carry_out",
    "fallback",
    "hindrance",
    "legal",
    "playing",
    "resignation",
    "standings",
    "start",
    "view",
    "waiting",
]

_REFUSALS: dict[Hindrance, str] = {
    "over": "This campaign is over.",
    "out": "You are out of this campaign, but you can still watch it.",
    "answer": "The turn has been ended, and is waiting for a challenge to be answered.",
    "duel": "The turn has been ended, and is waiting for the duellists to choose their attacks.",
    "not-on-turn": "It is not your turn. You will be called when it is.",
    "mines": "The mines are placed first.",
}


def start(setup: Setup, dice: Dice) -> tuple[Campaign, list[Event]]:
    field = deployment.set_up(setup, dice)
    return Campaign(setup, field.world), field.events


def waiting(campaign: Campaign) -> tuple[int, ...]:
    world, bout = campaign.world, campaign.world.bout
    if campaign.result:
        return ()
    if bout and world.stage == "answer":
        return (bout.seats[1],)
    if bout and bout.duel and world.stage == "duel":
        return tuple(bout.seats[side] for side in duel_game.waiting(bout.duel))
    return (world.seat,)


def fallback(campaign: Campaign, seat: int) -> Order:
    """What is played for an awaited seat that has missed its deadline."""
    world, bout = campaign.world, campaign.world.bout
    if world.stage == "mines":
        raise ValueError("a mine has no default place")
    if bout and bout.duel and world.stage == "duel":
        plain = duel_game.legal(bout.duel, bout.seats.index(seat))[0]
        assert isinstance(plain, Strike)
        return Fight(plain)
    return Answer(True) if world.stage == "answer" else EndTurn()


def playing(campaign: Campaign) -> tuple[int, ...]:
    return tuple(sorted(victory.survivors(campaign.world)))


def resignation() -> Order:
    return Concede()


def apply(campaign: Campaign, seat: int, order: Order, dice: Dice) -> tuple[Campaign, list[Event]]:
    _check_timing(campaign.world, seat, order)
    if isinstance(order, Concede):
        return _concede(campaign, seat, dice)
    if isinstance(order, Answer | StandingAnswer | Fight):
        return _duel_order(campaign, seat, order, dice)
    if isinstance(order, Undo):
        return planning.undo(campaign, seat), []
    if not isinstance(order, PlaceMine | EndTurn):
        return planning.add(campaign, seat, order), []
    field = planning.drafted(campaign, seat)
    if isinstance(order, PlaceMine):
        deployment.place_mine(field, order.x, order.y)
    else:
        for planned in order.first:
            carry_out(field, seat, planned)
        field.dice = dice
        turns.resolve(field)
    return _advanced(campaign, field), field.events


def _check_timing(world: World, seat: int, order: Order) -> None:
    """Raises Refusal if the seat cannot give that kind of order now."""
    obstacle = hindrance(world, seat)
    if obstacle is None:
        if isinstance(order, PlaceMine):
            raise Refusal("The mines are all placed.")
        return
    still_playing = obstacle not in ("over", "out")
    if still_playing and isinstance(order, Concede | Answer | StandingAnswer | Fight):
        return
    if obstacle == "mines" and isinstance(order, PlaceMine):
        return
    raise Refusal(_REFUSALS[obstacle], Remedy("new-campaign") if obstacle == "over" else None)


def _advanced(campaign: Campaign, field: Field) -> Campaign:
    return Campaign(campaign.setup, field.world, (), campaign.decision + 1, campaign.step + 1)


def _duel_order(
    campaign: Campaign, seat: int, order: Answer | StandingAnswer | Fight, dice: Dice
) -> tuple[Campaign, list[Event]]:
    field = Field(campaign.setup, campaign.world.copy(), dice)
    world = field.world
    if isinstance(order, StandingAnswer):
        world.players[seat].standing_answer = order.answer
    elif isinstance(order, Fight):
        bouts.choose(field, seat, order.order)
        if world.stage == "duel":
            turns.duel(field)
    elif world.stage == "answer" and seat in waiting(campaign):
        challenges.answer(field, order.accept)
        turns.fight(field)
    else:
        raise Refusal("No challenge is waiting for your answer.")
    # With no event nothing public has happened, so nobody's buttons go stale.
    after = _advanced(campaign, field) if field.events else replace(campaign, world=world)
    return after, field.events


def _concede(campaign: Campaign, seat: int, dice: Dice) -> tuple[Campaign, list[Event]]:
    field = Field(campaign.setup, campaign.world.copy(), dice)
    world, on_turn = field.world, campaign.world.seat
    victory.defeat(field, seat, conceded=True)
    interrupted = world.stage in ("answer", "duel")
    if victory.conclude_if_won(field, "concession"):
        if interrupted:
            world.stage = "orders"
        return _advanced(campaign, field), field.events
    if interrupted:
        if world.bout is None:
            turns.resume(field)
    elif seat == on_turn and world.stage == "mines":
        world.seat = turns.next_seat(field)
    elif seat == on_turn:
        turns.pass_on(field)
    after = _advanced(campaign, field)
    if seat != on_turn:
        # The player on turn keeps whichever of their planned orders still make sense.
        for order in planning.planned_by(campaign, on_turn):
            with suppress(Refusal):
                after, _ = apply(after, world.seat, order, dice)
    return after, field.events


View = RtsView  # Its earlier name, which programs may still import.
