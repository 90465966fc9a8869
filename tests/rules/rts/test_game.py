"""Setting up, taking turns, secrecy and the end of a campaign (R1-R5)."""

import pytest

import rules
from rules.combat.map_keywords import IMPLIES, ON_ATTACK, ON_UNITS
from rules.combat.weapons import split_keyword
from rules.dice import seeded
from rules.errors import Refusal
from rules.rts import codex, deployment, editions, game, lattice
from rules.rts.codex import standard
from rules.rts.deployment import army_price, default_army
from rules.rts.events import Outcome, Spent, TurnBegan
from rules.rts.geometry import HEIGHT, WIDTH, gap
from rules.rts.orders import (
    Assign,
    AttackTarget,
    Concede,
    EndTurn,
    GoTo,
    Hold,
    PlaceMine,
    Rally,
    Repeat,
    Research,
    Split,
    Train,
    Undo,
    Work,
)
from rules.rts.state import Army, Recruits, Setup
from tests.dice import Always, Script
from tests.rules.rts.invariants import check
from tests.rules.rts.table import FACTIONS, MARINE, Table, gun, to


def start(players=2, seed="a", army=None, dice=None, **options):
    armies = (army or default_army(standard(), "Orks"),) * players
    dice = dice or Script(*range(players, 0, -1))
    return game.start(Setup(standard(), armies, seed, **options), dice)[0]


def play(campaign, seat, *orders):
    for order in orders:
        campaign, _ = game.apply(campaign, seat, order, Always(1))
        check(campaign)
    return campaign


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("seed", "abcdef")
def test_r1_r2_the_board_is_the_same_from_every_corner(players, seed):
    campaign = start(players, seed)
    check(campaign)
    world = campaign.world
    views = [
        sorted(
            (abs(each.x - home.x), abs(each.y - home.y), each.radius, getattr(each, "kind", ""))
            for each in (*world.terrain, *world.mines)
        )
        for home in world.buildings
    ]
    assert views == [views[0]] * players
    assert (len(world.mines), {f.kind for f in world.terrain}) == (6, {"rock", "wood", "ruin"})
    assert world.terrain == start(players, seed).world.terrain != start(players, "z").world.terrain


def test_r1_players_start_in_opposite_corners_beside_their_homes():
    world = start().world
    assert [(b.x, b.y) for b in world.buildings] == [(600, 600), (WIDTH - 600, HEIGHT - 600)]
    assert max(gap(m, world.buildings[s.seat]) for s in world.squads for m in s.models) <= 400


@pytest.mark.parametrize(
    ("unit", "inches"),
    [(MARINE, 1), ("Space Marine Biker", 2), ("Dreadnought", 2), ("Predator", 3)],
)
def test_r1_base_sizes(unit, inches):
    assert Table().field.kit_for(0, unit).size == inches


def test_r1_those_who_tie_the_roll_off_roll_again():
    assert start(3, dice=Script(3, 5, 3, 1, 6)).world.order == [1, 2, 0]


@pytest.mark.parametrize("players", [1, 5])
def test_r1_two_to_four_players(players):
    with pytest.raises(Refusal, match="2 to 4"):
        start(players)


def test_r2_players_take_turns_placing_six_mines():
    campaign = start(3, players_place_mines=True)
    for order, why in ((EndTurn(), "placed first"), (PlaceMine(600, 600), "clear ground")):
        with pytest.raises(Refusal, match=why):
            play(campaign, 0, order)
    for seat in (0, 1, 2, 0, 1, 2):
        assert campaign.world.squads == []
        sites = game.legal(game.view(campaign, seat)).mine_sites
        campaign = play(campaign, seat, PlaceMine(*next(lattice.centres(sites, 6))))
    assert (len(campaign.world.mines), campaign.world.turn) == (6, 1)
    assert {squad.seat for squad in campaign.world.squads} == {0, 1, 2}


@pytest.mark.parametrize(("quick", "pool"), [(False, 1), (True, 601)])
def test_r3_what_is_unspent_goes_to_the_pool(quick, pool):
    army = Army("Space Marines", (Recruits(MARINE, 2, False), Recruits("Scout", 1)))
    world = start(army=army, quick=quick).world
    assert world.players[1].pool == pool
    assert [m.mining for s in world.squads if s.seat for m in s.models] == [False, False, True]


@pytest.mark.parametrize(
    ("recruits", "why"), [(Recruits(MARINE, 3), "42 points"), (Recruits("Devastator", 1), "Troops")]
)
def test_r3_forty_points_of_troops(recruits, why):
    with pytest.raises(Refusal, match=why):
        start(army=Army("Space Marines", (recruits,)))


@pytest.mark.parametrize("faction", FACTIONS)
def test_r3_every_faction_earns_without_an_order(faction):
    campaign = start(army=default_army(standard(), faction))
    for seat in (0, 1) * 4:
        campaign = play(campaign, seat, EndTurn())
    price = army_price(standard(), campaign.setup.armies[0])
    assert campaign.world.players[0].pool > 40 - price + 2 * (price // 2) > 30


def test_r4_spending_then_moving_shooting_and_assault():
    table = Table(pool=400)
    enemy = table.squad(1, 40, 20)
    table.squad(0, 23, 20, task=AttackTarget(enemy.id, True), weapons=[gun(range=12)])
    _, events = game.apply(table.campaign, 0, EndTurn((Research(2),)), Script(1, 1, 1))
    assert [type(event).__name__ for event in events[1:4]] == ["Attacked", "Rolled", "Hindered"]
    assert (events[0], events[4:]) == (Spent(0, "age", "age 2", 400), [TurnBegan(1, 1, 0)])


@pytest.mark.parametrize(("turns_left", "outcome"), [(1, Outcome(0, "conquest")), (0, None)])
def test_r5_the_last_finished_home_decides(turns_left, outcome):
    table = Table()
    table.homes[1].wounds = 1
    table.building(1, "troops-hq", 20, 30, turns_left)
    table.squad(0, 50, 42, weapons=[gun(s=10, range=15)])
    table.end(3, 3)
    assert (table.world.outcome, bool(table.field.buildings(1))) == (outcome, not outcome)


def test_r5_conceding_in_and_out_of_turn():
    campaign = play(start(4, quick=True), 0, Research(2))
    campaign = play(campaign, 1, Concede())
    assert (game.waiting(campaign), campaign.planned) == ((0,), (Research(2),))
    with pytest.raises(Refusal, match="out of this campaign"):
        play(campaign, 1, Concede())
    campaign = play(campaign, 0, Concede())
    assert (game.waiting(campaign), campaign.planned) == ((2,), ())
    campaign = play(campaign, 3, Concede())
    assert (game.waiting(campaign), campaign.result) == ((), Outcome(2, "concession"))
    with pytest.raises(Refusal, match="over"):
        play(campaign, 2, EndTurn())


@pytest.mark.parametrize(("ages", "winner"), [([], None), ([2], 1)])
def test_r5_the_turn_limit_counts_forces_and_ages_but_not_the_pool(ages, winner):
    table = Table(turn_limit=2)
    table.player.pool, table.world.players[1].ages = 900, ages
    table.squad(0, 20, 20, points=50)
    table.building(1, "resource-dump", 50, 20)
    table.round()
    table.end()
    assert table.world.outcome is None
    table.end()
    assert table.world.outcome == Outcome(winner, "points", (250, 250 + 400 * len(ages)))


def test_undo_takes_back_the_last_order():
    table = Table(pool=500)
    first = play(table.campaign, 0, Research(2))
    undone = play(first, 0, Train(table.home.id, MARINE), Undo())
    assert game.view(undone, 0).world == game.view(first, 0).world != table.world
    table.refuses(Undo(), "nothing to undo")


@pytest.mark.parametrize("viewer", [1, None])
def test_nobody_else_sees_planned_or_standing_orders(viewer):
    table = Table(pool=500, armed=True)
    squad, enemy = table.squad(0, 20, 20), table.squad(1, 50, 20)
    home, before = table.home.id, game.view(table.campaign, viewer)
    orders = Assign(squad.id, to(30, 30)), Repeat(home, MARINE), Rally(home, to(9, 20))
    orders += (Assign(home, AttackTarget(enemy.id)),)
    assert game.view(play(table.campaign, 0, *orders, Research(2)), viewer) == before
    table.order(*orders)
    assert game.view(table.campaign, viewer) == before
    assert game.view(table.campaign, 0).world.squads[0].task == to(30, 30)
    assert game.legal(before, 0) == game.Options()


def test_illegal_orders_are_refused_and_change_nothing():
    table = Table(pool=410)
    own, enemy, home = table.squad(0, 20, 20, mining=True), table.squad(1, 50, 20), table.home.id
    for order, why in [
        (Assign(own.id, GoTo(WIDTH + 1, 100)), "off the board"),
        (Rally(home, GoTo(100, -1)), "off the board"),
        (Assign(enemy.id, Hold()), "not yours"),
        (Split(enemy.id, 1), "not yours"),
        (Train(table.homes[1].id, MARINE), "not yours"),
        (Assign(99, Hold()), "no longer"),
        (Assign(own.id, AttackTarget(home)), "Name an enemy"),
        (Assign(own.id, Work(home)), "not a mine"),
        (Assign(home, to(20, 20)), "cannot do that"),
        (Train(own.id, MARINE), "is a squad"),
        (Train(home, MARINE, 0), "can make"),
        (Train(home, "Terminator"), "does not train"),
        (Train(home, "Ork Boy"), "Ork Boy"),
        (PlaceMine(3600, 2400), "all placed"),
        (EndTurn((Research(2), Train(home, MARINE))), "costs 14"),
    ]:
        table.refuses(order, why)


def test_a_building_with_one_free_place_is_offered_one_model():
    table = Table(pool=100)
    table.mine(36, 24)
    for x in range(14):
        for y, count in [(0, 3), (9, 5)] if 3 <= x < 9 else [(int(x == 2), 14)]:
            table.squad(1, x, y, count=count)
    offers = game.legal(game.view(table.campaign, 0)).purchases
    assert Train(table.home.id, MARINE, 1) in [offer.order for offer in offers]
    table.refuses(Train(table.home.id, MARINE, 2), "no room")


def test_every_keyword_in_the_content_is_one_that_the_rules_know():
    codex = standard()
    on_units = {split_keyword(k)[0] for unit in codex.units for k in unit.keywords}
    on_weapons = {split_keyword(k)[0] for weapon in codex.weapons for k in weapon.keywords}
    assert on_units <= set(ON_UNITS)
    assert on_weapons <= {*ON_ATTACK.by_keyword, *IMPLIES}


def test_r5_at_the_turn_limit_only_those_with_the_best_score_draw():
    book = codex.standard().only(["Orks"])
    setup = Setup(book, (deployment.default_army(book, "Orks"),) * 3, "seed")
    campaign, _ = game.start(setup, seeded(0))
    campaign.world.outcome = Outcome(None, "points", (224, 185, 224))
    standings = game.standings(campaign)
    assert (standings.places, standings.winners) == ((1, 2, 1), ())


def test_a_new_edition_raises_the_version_that_records_and_saved_games_name():
    assert rules.VERSION >= editions.LATEST
