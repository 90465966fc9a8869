"""What must be true of a campaign after every order, whatever the players and the dice did."""

from rules.rts import teams
from rules.rts.deployment import starting_pool
from rules.rts.events import PointsPassed, Spent, TurnBegan
from rules.rts.geometry import INCH, gap, on_board


def check(campaign):
    world = campaign.world
    _check_ground(world)
    _check_melees(campaign.setup, world)
    _check_duel(campaign)
    things = [*world.squads, *world.buildings, *world.mines]
    assert len({thing.id for thing in things}) == len(things), "an id is used twice"
    assert len({thing.label for thing in things}) == len(things), "a label is used twice"
    owners = {building.id: building.seat for building in world.buildings}
    assert all(building.wounds > 0 for building in world.buildings), "a fallen building stands"
    for squad in world.squads:
        assert squad.models, f"{squad.label} is empty"
        assert all(model.wounds > 0 for model in squad.models), f"{squad.label} keeps its dead"
        assert squad.inside is None or owners.get(squad.inside) == squad.seat, squad
    for seat, player in enumerate(world.players):
        models = sum(len(squad.models) for squad in world.squads if squad.seat == seat)
        assert player.pool >= 0, f"seat {seat} is in debt"
        assert models <= 150, f"seat {seat} has {models} models"
        assert not (player.out and (models or seat in owners.values())), f"seat {seat} lingers"


def _check_ground(world):
    models = [model for squad in world.squads if squad.inside is None for model in squad.models]
    obstacles = [*world.mines, *(feature for feature in world.terrain if feature.kind == "rock")]
    taken = {}
    for body in (*world.buildings, *models):
        assert on_board(body), f"off the board: {body}"
        assert all(gap(body, each) >= 0 for each in obstacles), f"in a rock or a mine: {body}"
        reach = body.radius + body.half
        for x in range(body.x - reach, body.x + reach, INCH):
            for y in range(body.y - reach, body.y + reach, INCH):
                assert x % INCH == y % INCH == 0, f"off the lattice: {body}"
                assert taken.setdefault((x, y), body) is body, f"{body} overlaps {taken[x, y]}"


def _check_melees(setup, world):
    sides = {squad.id: teams.team_of(setup, squad.seat) for squad in world.squads}
    locks = [(squad.id, foe) for squad in world.squads for foe in squad.foes]
    assert sorted(set(locks)) == sorted((foe, own) for own, foe in locks), f"one-sided: {locks}"
    assert all(sides[own] != sides[foe] for own, foe in locks), f"friends fight: {locks}"


def _check_duel(campaign):
    world, bout = campaign.world, campaign.world.bout
    assert world.challenges <= campaign.setup.duels, "too many challenges"
    assert (world.stage == "answer") == bool(bout and not bout.duel), "a challenge hangs"
    assert world.stage != "duel" or world.duelling, "waiting for a duel that is not on"
    squads = {squad.id: squad for squad in world.squads}
    for side, own in enumerate(world.duelling):
        [model] = squads[own].models
        assert squads[own].foes == [bout.squads[1 - side]], "somebody has joined the duel"
        assert model.wounds == bout.duel.position.sides[side].wounds, "a duellist was harmed"


class Ledger:
    """Accounts for every point of every pool from the set-up and the public events alone."""

    def __init__(self, setup):
        codex = setup.codex
        purse = codex.economy.starting_points + setup.quick * codex.economy.quick_start_bonus
        self.pools = [
            purse - sum(codex.unit(army.faction, r.unit).points * r.count for r in army.recruits)
            for army in setup.armies
        ]
        if setup.skirmish:
            self.pools = [starting_pool(setup, army) for army in setup.armies]

    def record(self, campaign, events):
        """Takes what `start` or `apply` returned."""
        for event in events:
            if isinstance(event, TurnBegan):
                self.pools[event.seat] += event.income
            elif isinstance(event, Spent):
                self.pools[event.seat] -= event.points
            elif isinstance(event, PointsPassed):
                self.pools[event.seat] -= event.points
                self.pools[event.to] += event.points
        pools = [player.pool for player in campaign.world.players]
        assert pools == self.pools, f"the pools are {pools}, and the events give {self.pools}"
