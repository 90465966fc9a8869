"""The way into a campaign. It meets the protocol in `rules.game`."""

from msgspec.structs import replace

from rules.dice import Dice
from rules.duel import game as duel_game
from rules.duel.state import Strike
from rules.errors import Refusal, Remedy
from rules.rts import deployment, planning, turns, victory
from rules.rts.duels import bouts, challenges
from rules.rts.events import Event
from rules.rts.field import Field
from rules.rts.options import Hindrance, Options, hindrance, hindrance_in, legal
from rules.rts.orders import (
    Answer,
    Concede,
    EndTurn,
    Fight,
    Order,
    PlaceMine,
    Planned,
    Reopen,
    StandingAnswer,
    Undo,
)
from rules.rts.planning import MOST_PLANNED, carry_out
from rules.rts.rounds import resolution
from rules.rts.rounds.resolution import Onlooker
from rules.rts.state import Campaign, Setup
from rules.rts.victory import standings
from rules.rts.views import RtsView, view

__all__ = [
    "MOST_PLANNED",
    "Hindrance",
    "Options",
    "RtsView",
    "View",
    "apply",
    "apply_watched",
    "carry_out",
    "fallback",
    "hindrance",
    "hindrance_in",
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
    "ready": "You have ended this turn. Reopen your orders to change them.",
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
    if campaign.setup.together and world.stage == "orders":
        return tuple(seat for seat in playing(campaign) if not world.players[seat].ready)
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
    return apply_watched(campaign, seat, order, dice, lambda world: None)


def apply_watched(
    campaign: Campaign, seat: int, order: Order, dice: Dice, onlooker: Onlooker
) -> tuple[Campaign, list[Event]]:
    """One order can set off turns that were ended earlier, and the onlooker sees each start."""
    _check_timing(campaign, seat, order)
    if isinstance(order, Undo):
        return planning.undo(campaign, seat), []
    if isinstance(order, Reopen):
        return planning.reopen(campaign, seat), []
    if isinstance(order, Planned):
        return planning.add(campaign, seat, order), []
    if isinstance(order, EndTurn) and not campaign.setup.together and seat == campaign.world.seat:
        field = _end_turn(campaign, order, dice)
        campaign = planning.without_plan(campaign, seat)
    elif isinstance(order, EndTurn):
        campaign = planning.end_early(campaign, seat, order.first)
        if not resolution.is_due(campaign.setup, campaign.world):
            return campaign, []
        field = Field(campaign.setup, campaign.world.copy(), dice)
    else:
        field = Field(campaign.setup, campaign.world.copy(), dice)
        if isinstance(order, PlaceMine):
            deployment.place_mine(field, order.x, order.y)
        elif isinstance(order, Concede):
            _concede(field, seat)
        else:
            _duel_order(field, seat, order)
            if not field.events:  # Nothing public has happened, so nobody's buttons go stale.
                return replace(campaign, world=field.world), []
    return resolution.play_on(campaign, field, onlooker), field.events


def _check_timing(campaign: Campaign, seat: int, order: Order) -> None:
    """Raises Refusal if the seat cannot give that kind of order now."""
    obstacle = hindrance_in(campaign, seat)
    if obstacle is None:
        if isinstance(order, PlaceMine):
            raise Refusal("The mines are all placed.")
        return
    still_playing = obstacle not in ("over", "out")
    if still_playing and isinstance(order, Concede | Answer | StandingAnswer | Fight | Reopen):
        return
    if obstacle == "mines" and isinstance(order, PlaceMine):
        return
    # A seat can change hands during a duel, and its plan must then be taken back.
    has_open_plan = planning.planned_by(campaign, seat) and not campaign.world.players[seat].ready
    if isinstance(order, Undo) and has_open_plan:
        return
    raise Refusal(_REFUSALS[obstacle], Remedy("new-campaign") if obstacle == "over" else None)


def _end_turn(campaign: Campaign, order: EndTurn, dice: Dice) -> Field:
    seat = campaign.world.seat
    field = planning.drafted(campaign, seat)
    for planned in order.first:
        carry_out(field, seat, planned)
    field.events += [each for each in campaign.dropped if each.seat == seat]
    field.dice = dice
    turns.resolve(field)
    return field


def _duel_order(field: Field, seat: int, order: Answer | StandingAnswer | Fight) -> None:
    world = field.world
    if isinstance(order, StandingAnswer):
        world.players[seat].standing_answer = order.answer
    elif isinstance(order, Fight):
        bouts.choose(field, seat, order.order)
        if world.stage == "duel":
            turns.duel(field)
    elif world.stage == "answer" and world.bout and seat == world.bout.seats[1]:
        challenges.answer(field, order.accept)
        turns.fight(field)
    else:
        raise Refusal("No challenge is waiting for your answer.")


def _concede(field: Field, seat: int) -> None:
    world = field.world
    victory.defeat(field, seat, conceded=True)
    interrupted = world.stage in ("answer", "duel")
    if victory.conclude_if_won(field, "concession"):
        if interrupted:
            world.stage = "orders"
    elif interrupted:
        if world.bout is None:
            turns.resume(field)
    elif seat == world.seat and (world.stage == "mines" or field.setup.together):
        world.seat = turns.next_seat(field)
    elif seat == world.seat:
        turns.pass_on(field)


View = RtsView  # Its earlier name, which programs may still import.
