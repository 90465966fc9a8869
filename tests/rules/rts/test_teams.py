"""Allies start together, help one another, and share their result."""

from itertools import product

import pytest
from msgspec.structs import replace

from rules.errors import Refusal
from rules.rts import game, teams, victory
from rules.rts.battle import charges, morale
from rules.rts.codex import standard
from rules.rts.deployment import default_army
from rules.rts.economy import mining
from rules.rts.editions import LATEST
from rules.rts.events import Outcome, PointsPassed
from rules.rts.map import layout
from rules.rts.orders import Assign, AttackTarget, Concede, EndTurn, Enter, Join, PassPoints, Undo
from rules.rts.state import Army, Setup
from tests.dice import Script
from tests.rules.rts.table import Table, gun, has

PAIRS = (1, 2, 1, 2)


def pairs(**options):
    """Seats 0 and 2 against 1 and 3."""
    return Table(seats=4, teams=PAIRS, **options)


def setup_of(sides, players=None):
    codex = standard().only(["Orks"])
    armies = (default_army(codex, "Orks"),) * (players or len(sides))
    return Setup(codex, armies, "teams", edition=LATEST, teams=sides)


def conceded(campaign, *seats):
    for seat in seats:
        campaign, _ = game.apply(campaign, seat, Concede(), Script())
    return campaign


@pytest.mark.parametrize(
    ("sides", "why"), [((1, 1, 1), "same team"), ((1, 2), "3 players, and teams are given for 2")]
)
def test_t1_a_campaign_needs_two_teams_and_a_team_for_every_seat(sides, why):
    with pytest.raises(Refusal, match=why):
        game.start(setup_of(sides, players=3), Script())


def test_t1_an_ally_sees_your_standing_orders_but_cannot_give_any():
    table = pairs()
    squad = table.squad(2, 30, 20, task=AttackTarget(table.homes[1].id))
    assert game.view(table.campaign, 0).world.squads[0].task == squad.task
    assert game.view(table.campaign, 1).world.squads[0].task != squad.task
    table.refuses(Assign(squad.id, AttackTarget(table.homes[3].id)), "not yours")


def test_t2_two_allies_always_share_a_short_edge_and_nobody_shares_a_corner():
    for sides in [*product((1, 2, 3), repeat=3), *product((1, 2, 3), repeat=4)]:
        setup = setup_of(sides)
        homes = [layout.home(setup, seat) for seat in range(len(sides))]
        assert len({(home.x, home.y) for home in homes}) == len(sides)
        for team in teams.line_up(setup):
            assert len(team) != 2 or homes[team[0]].x == homes[team[1]].x, sides


@pytest.mark.parametrize(
    ("sides", "order"),
    [
        ((), (0, 1, 2, 3)),
        ((1, 1, 2, 2), (0, 2, 1, 3)),
        ((1, 2, 2, 1), (0, 1, 3, 2)),
        ((1, 2, 3, 3), (0, 2, 1, 3)),
        ((1, 1, 2), (0, 2, 1)),
        ((1, 2, 2, 2), (0, 1, 2, 3)),
    ],
)
def test_t2_the_teams_take_turns_where_they_can(sides, order):
    campaign, events = game.start(setup_of(sides, len(order)), Script(*(6, 5, 4, 3)[: len(order)]))
    assert events[0].order == tuple(campaign.world.order) == order


def test_t3_an_ally_is_never_a_target():
    table = pairs()
    squad, ally = table.squad(0, 30, 20, weapons=[gun(range=6)]), table.squad(2, 32, 20)
    table.refuses(Assign(squad.id, AttackTarget(ally.id)), "Name an enemy")
    assert game.legal(game.view(table.campaign, 0)).targets == (
        table.homes[1].id,
        table.homes[3].id,
    )
    table.end()
    assert not table.attacks()


def test_t3_allies_add_their_wounds_together_in_a_melee():
    def morale_tests(sides):
        table = Table(seats=4, teams=sides)
        _, enemy = table.melee(theirs={"a": 1})
        helper = table.squad(2, 32, 20, w=9)
        helper.foes, enemy.foes = [enemy.id], [*enemy.foes, helper.id]
        table.end(always=4)
        return [(roll.who.seat, roll.needed) for roll in table.rolled("morale")]

    assert morale_tests(PAIRS) == [(1, 7)]
    assert 1 not in dict(morale_tests(()))


def test_t3_supporting_fire_covers_an_ally():
    table = pairs()
    charged = table.squad(1, 30, 20)
    ally, stranger = (table.squad(s, 32 + s, 20, **has("Supporting Fire")) for s in (3, 2))
    assert charges.watchers(table.field, charged) == [charged, ally]
    assert charges.watchers(table.field, stranger) == [stranger]


def test_t3_synapse_steadies_an_ally_only_if_it_is_tyranid_too():
    table = pairs(faction="Tyranids")
    table.squad(0, 30, 20, **has("Synapse"))
    ally, enemy = table.squad(2, 32, 20, "Termagant"), table.squad(1, 34, 20, "Termagant")
    assert morale.is_fearless(table.field, ally)
    assert not morale.is_fearless(table.field, enemy)
    armies = table.setup.armies
    table.setup = replace(table.setup, armies=(*armies[:2], Army("Tau", ()), armies[3]))
    ally.models[0].unit = "Fire Warrior"
    assert not morale.is_fearless(table.field, ally)


def test_t3_new_miners_pass_over_a_mine_that_an_ally_has_filled():
    table = pairs()
    full, free = table.mine(), table.mine(30, 24)
    table.miners(full, 12, seat=2)
    assert mining.mine_with_room(table.field, 0, table.home, 14) is free


def test_t3_buildings_and_mergers_are_only_for_their_owner():
    table = pairs()
    squad, ally = (table.squad(seat, 30 + seat, 20, "Tactical Marine") for seat in (0, 2))
    table.refuses(Assign(squad.id, Enter(table.homes[2].id)), "not yours")
    table.refuses(Assign(squad.id, Join(ally.id)), "not yours")


def test_t4_passed_points_arrive_and_are_told_when_the_turn_ends():
    planned, events = game.apply(pairs(pool=100).campaign, 0, PassPoints(2, 60), Script())
    assert not events
    assert [player.pool for player in game.view(planned, 1).world.players] == [100] * 4
    ended, events = game.apply(planned, 0, EndTurn(), Script())
    assert [player.pool for player in ended.world.players] == [40, 100, 160, 100]
    assert PointsPassed(0, 2, 60) in events
    undone, _ = game.apply(planned, 0, Undo(), Script())
    assert game.apply(undone, 0, EndTurn(), Script())[0].world.players[0].pool == 100


def test_t4_points_go_only_to_a_standing_ally_and_only_from_the_pool():
    table = pairs(pool=100)
    for seat in (0, 1, -2, 9):
        table.refuses(PassPoints(seat, 10), "only to an ally")
    table.refuses(PassPoints(2, 101), "only 100 points")
    table.refuses(PassPoints(2, -5), "at least 1")
    assert game.legal(game.view(table.campaign, 0)).turn.allies_to_pay() == [2]
    victory.defeat(table.field, 2)
    table.refuses(PassPoints(2, 10), "still in the campaign")


def test_t5_a_fallen_player_leaves_their_pool_to_their_ally_and_wins_with_them():
    campaign, events = game.apply(pairs(pool=100).campaign, 0, Concede(), Script())
    assert PointsPassed(0, 2, 100) in events
    assert [player.pool for player in campaign.world.players] == [0, 100, 200, 100]
    assert conceded(campaign, 1).result is None
    won = conceded(campaign, 1, 3)
    assert won.result == Outcome(2, "concession")
    assert game.standings(won) == ((1, 2, 1, 2), PAIRS)
    assert game.standings(won).winners == (0, 2)


def test_t5_an_ally_s_home_base_does_not_keep_a_player_in():
    table = pairs()
    table.field.remove(table.homes[2])
    table.end()
    assert game.playing(table.campaign) == (0, 1, 3)


@pytest.mark.parametrize(("points", "winners"), [(20, (0, 2)), (30, ()), (40, (1, 3))])
def test_t6_the_best_total_wins_whoever_has_the_best_score(points, winners):
    table = pairs(turn_limit=1)
    table.squad(0, 20, 20, points=15)
    table.squad(2, 24, 20, points=15)
    table.squad(1, 50, 20, points=points)
    table.round()
    assert game.standings(table.campaign).winners == winners
    assert table.world.outcome.winner == next(iter(winners), None)
