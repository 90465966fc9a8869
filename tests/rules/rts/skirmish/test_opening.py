from itertools import combinations

import pytest
from msgspec.structs import replace

from formats.house_rules.reading import read
from rules.dice import seeded
from rules.errors import Refusal
from rules.rts import game, lattice
from rules.rts.codex import standard
from rules.rts.economy import construction
from rules.rts.field import middle
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.map import layout
from rules.rts.map.layouts import LAYOUTS
from rules.rts.orders import EndTurn, GoTo, Hold, Rally, Research, Train, Work
from rules.rts.presets import CampaignOptions, make_setup
from rules.rts.skirmish import armies, scoring
from rules.rts.state import Army, Recruits
from tests.dice import Script
from tests.rules.rts.invariants import check
from tests.rules.rts.table import FACTIONS, MARINE

CODEX = standard()


def started(*sides, seed="1", codex=CODEX, dice=None, **options):
    setup = make_setup(CampaignOptions("skirmish", **options), codex, sides, seed)
    return game.start(setup, dice or seeded(seed))[0]


def marines(*recruits, age=2):
    return Army("Space Marines", tuple(Recruits(*each, mining=False) for each in recruits), age=age)


def test_k1_a_skirmish_starts_with_an_age_its_building_miners_at_work_and_an_army():
    campaign = started(marines((MARINE, 12), age=3), "Orks", dice=Script(6, 1))
    field, player = game.view(campaign, 0).field(), campaign.world.players[0]
    assert [b.kind for b in field.buildings(0, finished=True)] == ["troops-hq", "fast-attack"]
    assert [(len(s.models), s.task) for s in field.squads(0)] == [
        (5, Work(campaign.world.mines[0].id)),
        (6, Hold()),
        (6, Hold()),
    ]
    unspent = (70 - 5 * 14) + (300 - 12 * 14)
    assert (player.ages, player.income, player.pool) == ([3], 52, 60 + unspent + 52)


def test_k1_further_ages_cost_less_in_a_skirmish_alone():
    campaign = started(marines(), "Orks", dice=Script(6, 1))
    planned, _ = game.apply(campaign, 0, Research(3), Script())
    pools = [game.view(each, 0).world.players[0].pool for each in (campaign, planned)]
    assert pools[0] - pools[1] == 60
    classic = replace(campaign, setup=replace(campaign.setup, skirmish=False))
    assert game.view(classic, 0).field().codex.economy.age_3 == 400


def test_k1_the_players_cannot_place_the_mines():
    with pytest.raises(Refusal, match="cannot place the mines"):
        started("Tau", "Orks", players_place_mines=True)


@pytest.mark.parametrize(
    ("army", "why"),
    [
        (marines((MARINE, 22)), "costs 308 points"),
        (marines(("Predator", 1)), "age 2 cannot start with Predator"),
        (marines(("Librarian", 3)), "only 2 HQ"),
        (marines((MARINE, -1)), "cannot start with"),
        (Army("Space Marines", (Recruits("Terminator", 1),)), "can be miners"),
        (Army("Orks", (Recruits("Gretchin", 51, False),)), "50 models at most"),
    ],
)
def test_k2_an_army_keeps_to_its_points_its_age_and_its_limits(army, why):
    with pytest.raises(Refusal, match=why):
        started(army, "Tau")


@pytest.mark.parametrize("age", [2, 3, 4])
@pytest.mark.parametrize("faction", FACTIONS)
def test_k2_every_default_army_is_legal_and_spends_nearly_all_its_points(faction, age):
    army = armies.default(CODEX, faction, age)
    assert 270 < armies.price(CODEX, army) <= 300
    check(started(army, army))


def test_k2_the_default_army_follows_the_prices():
    dearer = replace(CODEX, units=tuple(replace(u, points=2 * u.points) for u in CODEX.units))
    assert armies.default(dearer, "Orks") != armies.default(CODEX, "Orks")
    assert 250 < armies.price(dearer, armies.default(dearer, "Orks")) <= 300


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("key", LAYOUTS)
def test_k5_every_layout_and_start_looks_the_same_from_every_seat(key, seats):
    campaign = started(*["Orks"] * seats, seed=str(seats), layout=key)
    world = campaign.world

    def seen_from(seat):
        own = [model for squad in world.squads if squad.seat == seat for model in squad.models]
        own += [building for building in world.buildings if building.seat == seat]
        things = (*world.mines, *world.terrain, *own)
        home = layout.home(campaign.setup, seat)
        spots = ((layout.mirrored_for(home, each), each) for each in things)
        return sorted((at.x, at.y, each.radius, each.half) for at, each in spots)

    assert all(seen_from(seat) == seen_from(0) for seat in range(seats))


def test_k5_the_layouts_have_one_to_four_contested_mines():
    worlds = [started("Tau", "Orks", layout=key).world for key in LAYOUTS]
    assert [each.contested for each in LAYOUTS.values()] == [2, 1, 3, 4]
    assert [sum(mine.contested for mine in world.mines) for world in worlds] == [2, 1, 3, 4]


@pytest.mark.parametrize("key", LAYOUTS)
def test_k5_three_who_play_alone_are_equally_far_from_each_other_and_from_everything(key):
    campaign = started(*["Orks"] * 3, layout=key)
    world, homes = campaign.world, [layout.home(campaign.setup, seat) for seat in range(3)]

    def inches(one, other):
        return gap(Shape(one.x, one.y), Shape(other.x, other.y)) / INCH

    assert [inches(*pair) for pair in combinations(homes, 2)] == pytest.approx([40.5] * 3, abs=0.3)
    assert [mine.contested for mine in world.mines] == [False] * 3 + [True] * 3
    for things in (world.mines[:3], world.mines[3:], world.terrain, world.buildings):
        first, *others = (sorted(inches(home, each) for each in things) for home in homes)
        assert others == [pytest.approx(first, abs=1.5)] * 2


@pytest.mark.parametrize("points", [300, 600])
@pytest.mark.parametrize("faction", FACTIONS)
def test_k5_on_the_triangle_nobody_starts_with_a_contested_mine(faction, points):
    codex = read(f'name = "Ours"\n[skirmish]\narmy_points = {points}'.encode()).codex
    campaign = started(*[faction] * 3, codex=codex)
    field = game.view(campaign, 0).field()
    check(campaign)
    assert [scoring.holders(field, mine) for mine in scoring.contested(field.world)] == [()] * 3


@pytest.mark.parametrize("faction", FACTIONS)
def test_k5_on_the_triangle_every_army_forms_up_as_far_from_the_mines_as_the_others(faction):
    field = game.view(started(*[faction] * 3), 0).field()

    def distances(seat):
        home = layout.home(field.setup, seat)
        mines = sorted(scoring.contested(field.world), key=lambda m: gap(m, Shape(home.x, home.y)))
        army = [squad for squad in field.squads(seat) if not squad.models[0].mining]
        return [gap(middle(squad), mine) / INCH for squad in army for mine in mines]

    assert [distances(0), distances(1)] == [pytest.approx(distances(2), abs=2.5)] * 2


def test_a_game_from_before_the_triangle_was_evened_keeps_its_map():
    setup = replace(started(*["Orks"] * 3).setup, edition=3)
    world = game.start(setup, seeded("1"))[0].world
    starts = [*world.buildings[:3], *world.mines[3:], *(s.models[0] for s in world.squads[1::4])]
    assert [(each.x // INCH, each.y // INCH) for each in starts] == [
        *[(18, 4), (59, 12), (31, 44)],
        *[(45, 28), (25, 24), (38, 8)],
        *[(23, 8), (51, 14), (32, 36)],
    ]


@pytest.mark.parametrize("seats", [2, 4])
def test_a_building_that_trains_is_proposed_on_the_side_of_the_base_that_faces_the_mines(seats):
    field = game.view(started(*["Imperial Guard"] * seats), 0).field()
    middle_of_all = layout.heart(field.setup)
    for seat in range(seats):
        field.world.players[seat].pool = 500
        site, home = construction.propose(field, seat, "elites"), layout.home(field.setup, seat)
        assert gap(Shape(site.x, site.y), middle_of_all) < gap(Shape(home.x, home.y), middle_of_all)


def test_k4_the_triangles_target_leaves_one_mine_out():
    assert scoring.target(game.view(started(*["Orks"] * 3), 0).field()) == 12


@pytest.mark.parametrize(
    ("teams", "edition", "target"), [((), 3, 10), ((1, 2, 1, 2), 3, 16), ((), 2, 16)]
)
def test_k4_four_alone_count_half_of_each_mine_unless_the_game_is_older(teams, edition, target):
    options = CampaignOptions("skirmish", layout="front")
    setup = replace(make_setup(options, standard(), ["Orks"] * 4, "1", teams), edition=edition)
    assert scoring.target_with(setup, 3) == target


@pytest.mark.parametrize("size", [1, 2])
def test_k5_the_triangles_own_edges_are_west_east_and_south(size):
    setup = started(*["Orks"] * 3).setup
    edges = [lattice.centres(layout.own_edge(setup, seat, size), size) for seat in range(3)]
    inset = size * INCH // 2
    assert {x for x, _ in edges[0]} == {inset}
    assert {x for x, _ in edges[1]} == {72 * INCH - inset}
    assert {y for _, y in edges[2]} == {48 * INCH - inset}


@pytest.mark.parametrize(
    ("start", "sides"), [("classic", ()), ("quick", ()), ("skirmish", (1, 2, 2))]
)
def test_k5_any_other_game_of_three_keeps_the_corners(start, sides):
    setup = make_setup(CampaignOptions(start), CODEX, ["Orks"] * 3, "1", sides)
    for home in (layout.home(setup, seat) for seat in range(3)):
        assert layout.mirrored_for(home, home) == Shape(6 * INCH, 6 * INCH)


@pytest.mark.parametrize("seats", [3, 4])
@pytest.mark.parametrize("seed", "12345678")
def test_no_building_starts_in_range_of_an_enemys(seed, seats):
    buildings = started(*FACTIONS[:seats], seed=seed).world.buildings
    assert all(gap(a, b) > 24 * INCH for a in buildings for b in buildings if a.seat != b.seat)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("seed", "1234")
def test_a_tank_can_be_trained_at_the_starting_building_and_drive_away(seed, seats):
    campaign, dice = started(*[marines(age=4)] * seats, seed=seed), seeded(seed)
    seat, terrain = campaign.world.seat, campaign.world.terrain
    terrain[:] = [each for each in terrain if each.kind != "wood"]  # It might bog down in one.
    works = game.view(campaign, seat).field().buildings(seat)[1]
    orders = Rally(works.id, GoTo(36 * INCH, 24 * INCH)), Train(works.id, "Predator", 1, False)
    campaign, _ = game.apply(campaign, seat, EndTurn(orders), dice)
    for _ in range(2 * seats):
        campaign, _ = game.apply(campaign, campaign.world.seat, EndTurn(), dice)
    assert gap(campaign.world.squads[-1].models[0], works) > 6 * INCH


@pytest.mark.parametrize(
    "numbers",
    [
        "army_points = 1000\nminer_points = 170\nhead_start = 6\nages = [4]",
        "army_points = 50\nminer_points = 0\nhead_start = 20\nages = [3]",
    ],
)
@pytest.mark.parametrize("key", LAYOUTS)
def test_a_packs_most_extreme_skirmish_still_fits_on_the_board(key, numbers):
    large = '[[buildings]]\nkey = "heavy-support"\nsize = 6'
    codex = read(f'name = "Ours"\n[skirmish]\n{numbers}\n{large}'.encode()).codex
    assert codex.skirmish != CODEX.skirmish
    check(started("Orks", "Imperial Guard", "Tyranids", "Necrons", codex=codex, layout=key))
    check(started("Orks", "Imperial Guard", "Tyranids", codex=codex, layout=key))
