"""The way into a campaign. It meets the protocol in `rules.game`."""

from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice
from rules.duel import game as duel_game
from rules.duel.state import Strike
from rules.errors import Refusal, Remedy
from rules.game import Standings
from rules.rts import deployment, turns
from rules.rts.duels import bouts, challenges
from rules.rts.economy import construction, offers, spending, training, upgrades
from rules.rts.economy.offers import Offer
from rules.rts.events import Event, Who
from rules.rts.field import Field
from rules.rts.lattice import Cells
from rules.rts.map import layout
from rules.rts.orders import (
    Answer,
    Assign,
    Concede,
    Construct,
    EndTurn,
    Equip,
    Fight,
    Hold,
    Order,
    PlaceMine,
    Planned,
    Rally,
    Repeat,
    Research,
    Split,
    StandingAnswer,
    Train,
    Undo,
)
from rules.rts.state import Campaign, Setup, World
from rules.rts.units import squads

MOST_PLANNED = 200

_STOPPED = {
    "answer": "The turn has been ended, and is waiting for a challenge to be answered.",
    "duel": "The turn has been ended, and is waiting for the duellists to choose their attacks.",
}


class RtsView(Struct, frozen=True):
    """A campaign as one player, or a spectator, may see it: with nobody else's orders."""

    setup: Setup
    world: World
    """The viewer's own copy, on which it may try orders out."""
    viewer: int | None
    planned: tuple[Planned, ...]
    decision: int
    step: int
    challenge: tuple[Who, Who] | None = None
    """Challenger and challenged, while an answer is awaited or a duel is on."""
    duel: duel_game.DuelView | None = None
    """Between rounds it is waiting for nobody."""
    duel_seats: tuple[int, int] = (0, 1)
    """The campaign seats of the duel's seats 0 and 1."""

    def field(self) -> Field:
        return Field(self.setup, self.world)


class Options(NamedTuple):
    """The kinds of order open to a seat, with their possible targets."""

    mine_sites: Cells = 0
    purchases: tuple[Offer, ...] = ()
    squads: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    can_undo: bool = False
    can_end: bool = False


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
    return tuple(seat for seat, player in enumerate(campaign.world.players) if not player.out)


def resignation() -> Order:
    return Concede()


def standings(campaign: Campaign) -> Standings:
    winner = campaign.result.winner if campaign.result else None
    leaders = playing(campaign) if winner is None else (winner,)
    seats = range(len(campaign.world.players))
    return Standings.by_merit([seat in leaders for seat in seats], teams=seats)


Hindrance = Literal["over", "out", "answer", "duel", "not-on-turn", "mines"]


def hindrance(world: World, seat: int) -> Hindrance | None:
    """Why the seat cannot plan orders or end a turn now. With "mines", it is to place one."""
    if world.outcome:
        return "over"
    if world.players[seat].out:
        return "out"
    if world.stage == "answer" or world.stage == "duel":
        return world.stage
    if seat != world.seat:
        return "not-on-turn"
    return "mines" if world.stage == "mines" else None


def legal(seen: RtsView, seat: int | None = None) -> Options:
    """The viewer's options. Another seat's depend on its secret orders, so none are given."""
    field, seat = seen.field(), seen.viewer if seat in (None, seen.viewer) else None
    if (
        seen.world.outcome
        or seat is None
        or seat != seen.world.seat
        or seen.world.stage in _STOPPED
    ):
        return Options()
    if seen.world.stage == "mines":
        return Options(mine_sites=layout.mine_sites(field))
    own = tuple(squad.id for squad in field.squads(seat))
    everything = [
        *offers.buildings(field, seat),
        *offers.models(field, seat),
        *offers.ages(field, seat),
    ]
    everything += [offer for squad in own for offer in offers.equipment(field, seat, squad)]
    purchases = tuple(offer for offer in everything if offer.order)
    targets = tuple(enemy.id for enemy in field.enemies(seat))
    return Options(0, purchases, own, targets, bool(seen.planned), True)


def apply(campaign: Campaign, seat: int, order: Order, dice: Dice) -> tuple[Campaign, list[Event]]:
    world = campaign.world
    if campaign.result:
        raise Refusal("This campaign is over.", Remedy("new-campaign"))
    if world.players[seat].out:
        raise Refusal("You are out of this campaign, but you can still watch it.")
    if isinstance(order, Concede):
        return _concede(campaign, seat, dice)
    if isinstance(order, Answer | StandingAnswer | Fight):
        return _duel_order(campaign, seat, order, dice)
    if world.stage in _STOPPED:
        raise Refusal(_STOPPED[world.stage])
    if seat != world.seat:
        raise Refusal("It is not your turn. You will be called when it is.")
    if isinstance(order, PlaceMine) != (world.stage == "mines"):
        raise Refusal(
            "The mines are placed first." if world.stage == "mines" else "The mines are all placed."
        )
    if isinstance(order, Undo):
        if not campaign.planned:
            raise Refusal("There is nothing to undo: you have given no order this turn.")
        return replace(campaign, planned=campaign.planned[:-1], step=campaign.step + 1), []

    field = _drafted(campaign)
    if isinstance(order, PlaceMine):
        deployment.place_mine(field, order.x, order.y)
    elif isinstance(order, EndTurn):
        for planned in order.first:
            carry_out(field, seat, planned)
        field.dice = dice
        turns.resolve(field)
    else:
        if len(campaign.planned) >= MOST_PLANNED:
            raise Refusal(f"{MOST_PLANNED} orders a turn is the limit. End the turn, or undo some.")
        carry_out(field, seat, order)
        return replace(campaign, planned=(*campaign.planned, order), step=campaign.step + 1), []
    return _advanced(campaign, field), field.events


def view(campaign: Campaign, viewer: int | None) -> RtsView:
    planning = viewer == campaign.world.seat
    world = _drafted(campaign).world if planning else campaign.world.copy()
    for squad in world.squads:
        if squad.seat != viewer:
            squad.task, squad.recruits = Hold(), False
    for building in world.buildings:
        if building.seat != viewer:
            building.repeat, building.repeat_mining = "", False
            building.rally = building.target = None
    for seat, player in enumerate(world.players):
        if seat != viewer:
            player.standing_answer = None
    planned, step = (campaign.planned, campaign.step) if planning else ((), 0)
    seen = RtsView(campaign.setup, world, viewer, planned, campaign.decision, step)
    if bout := world.bout:
        duel = bouts.reveal(world, viewer)
        return replace(seen, challenge=bout.who, duel=duel, duel_seats=bout.seats)
    return seen


def carry_out(field: Field, seat: int, order: Planned) -> None:
    """Raises Refusal if the order is illegal; the field must then be thrown away."""
    match order:
        case Assign():
            squads.assign(field, seat, order)
        case Split():
            squads.split(field, seat, order)
        case Construct():
            construction.construct(field, seat, order)
        case Train():
            training.train(field, seat, order)
        case Repeat():
            training.set_repeat(field, seat, order)
        case Rally():
            training.set_rally(field, seat, order)
        case Research():
            spending.research(field, seat, order)
        case Equip():
            upgrades.equip(field, seat, order)


def _drafted(campaign: Campaign) -> Field:
    field = Field(campaign.setup, campaign.world.copy())
    for order in campaign.planned:
        carry_out(field, campaign.world.seat, order)
    return field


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
    world = field.world
    turns.defeat(field, seat, conceded=True)
    if turns.is_won(field, "concession"):
        world.stage = "orders" if world.stage in _STOPPED else world.stage
        return _advanced(campaign, field), field.events
    if world.stage in _STOPPED:
        if world.bout is None:
            turns.resume(field)
    elif seat == world.seat and world.stage == "mines":
        world.seat = turns.next_seat(field)
    elif seat == world.seat:
        turns.pass_on(field)
    after = _advanced(campaign, field)
    # The player on turn keeps whichever of their planned orders still make sense.
    for order in campaign.planned if seat != campaign.world.seat else ():
        with suppress(Refusal):
            after, _ = apply(after, world.seat, order, dice)
    return after, field.events


View = RtsView  # Its earlier name, which programs may still import.
