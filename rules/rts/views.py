"""What each player, and a spectator, may see of a campaign."""

from msgspec import Struct
from msgspec.structs import replace

from rules.duel import game as duel_game
from rules.rts import planning, teams
from rules.rts.duels import bouts
from rules.rts.events import Dropped, Who
from rules.rts.field import Field
from rules.rts.orders import (
    Hold,
    Planned,
)
from rules.rts.state import Campaign, Setup, World


class RtsView(Struct, frozen=True):
    """A campaign as one player, or a spectator, may see it: with nobody else's orders."""

    setup: Setup
    world: World
    """The viewer's own copy, on which it may try orders out.

    A viewer with a turn to plan is on turn in it, and has that turn's income and its own plan.
    """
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
    ahead_of: int | None = None
    """The seat that is really on turn, if the viewer is planning a turn that has yet to come."""
    dropped: tuple[Dropped, ...] = ()
    """The orders that its plan has lost so far."""
    allied_plans: dict[int, tuple[Planned, ...]] = {}
    """By seat. The new units in each have the ids that they have in that seat's own view."""

    @property
    def on_turn(self) -> int | None:
        """The one seat whose turn it is. None when it is over, or everyone is planning."""
        world = self.world
        if world.outcome or (self.setup.together and world.stage == "orders" and not world.to_play):
            return None
        return world.seat if self.ahead_of is None else self.ahead_of

    def field(self) -> Field:
        return Field(self.setup, self.world)


def view(campaign: Campaign, viewer: int | None) -> RtsView:
    if viewer is not None and planning.has_turn_to_plan(campaign, viewer):
        seen = _for_planning(campaign, viewer)
    else:
        step = 0 if viewer is None else planning.step_of(campaign, viewer)
        seen = RtsView(campaign.setup, campaign.world.copy(), viewer, (), campaign.decision, step)
    world = seen.world
    _hide_orders(campaign.setup, world, viewer)
    if bout := world.bout:
        duel = bouts.reveal(world, viewer)
        return replace(seen, challenge=bout.who, duel=duel, duel_seats=bout.seats)
    return seen


def _for_planning(campaign: Campaign, seat: int) -> RtsView:
    setup, plans = campaign.setup, planning.plans(campaign)
    planned = plans.pop(seat, ())
    return RtsView(
        setup,
        planning.drafted(campaign, seat).world,
        seat,
        planned,
        campaign.decision,
        planning.step_of(campaign, seat),
        ahead_of=campaign.world.seat if planning.is_ahead(campaign, seat) else None,
        dropped=tuple(each for each in campaign.dropped if each.seat == seat),
        allied_plans={s: plan for s, plan in plans.items() if teams.are_friends(setup, seat, s)},
    )


def _hide_orders(setup: Setup, world: World, viewer: int | None) -> None:
    """Takes out the standing orders of every seat that is not the viewer's friend."""
    seats = range(len(world.players))
    hidden = [s for s in seats if viewer is None or not teams.are_friends(setup, viewer, s)]
    for squad in world.squads:
        if squad.seat in hidden:
            squad.task, squad.recruits, squad.caution = Hold(), False, None
    for building in world.buildings:
        if building.seat in hidden:
            building.repeat, building.repeat_mining = "", False
            building.rally = building.target = None
            building.holds_fire = False
    for seat in hidden:
        world.players[seat].standing_answer = None
        world.players[seat].ready &= setup.together
