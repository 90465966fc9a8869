"""What each player, and a spectator, may see of a campaign."""

from msgspec import Struct
from msgspec.structs import replace

from rules.duel import game as duel_game
from rules.rts import planning, teams
from rules.rts.duels import bouts
from rules.rts.events import Who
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


def view(campaign: Campaign, viewer: int | None) -> RtsView:
    planned = planning.planned_by(campaign, viewer)
    world = planning.drafted(campaign, viewer).world if planned else campaign.world.copy()
    _hide_orders(campaign.setup, world, viewer)
    step = campaign.step if planning.is_planning(campaign, viewer) else 0
    seen = RtsView(campaign.setup, world, viewer, planned, campaign.decision, step)
    if bout := world.bout:
        duel = bouts.reveal(world, viewer)
        return replace(seen, challenge=bout.who, duel=duel, duel_seats=bout.seats)
    return seen


def _hide_orders(setup: Setup, world: World, viewer: int | None) -> None:
    """Takes out the standing orders of every seat that is not the viewer's friend."""
    seats = range(len(world.players))
    hidden = [s for s in seats if viewer is None or not teams.are_friends(setup, viewer, s)]
    for squad in world.squads:
        if squad.seat in hidden:
            squad.task, squad.recruits = Hold(), False
    for building in world.buildings:
        if building.seat in hidden:
            building.repeat, building.repeat_mining = "", False
            building.rally = building.target = None
            building.holds_fire = False
    for seat in hidden:
        world.players[seat].standing_answer = None
