"""Placing custom fighters in their classes, in the solver's process."""

from msgspec.structs import replace

from referee.workers.solver import SolverQueue
from rules.fighters.model import Fighter
from tactics.duel.placement import Placement, for_trial, placement


async def placement_of(solver: SolverQueue, guild_id: int, fighter: Fighter) -> Placement:
    entrant = for_trial(fighter)
    return await solver.answer(guild_id, ("placement", entrant), placement, entrant)


async def with_class(solver: SolverQueue, guild_id: int, fighter: Fighter) -> Fighter:
    """The fighter as it may be saved. One that has a class keeps it."""
    if fighter.weight:
        return fighter
    return replace(fighter, weight=(await placement_of(solver, guild_id, fighter)).weight)
