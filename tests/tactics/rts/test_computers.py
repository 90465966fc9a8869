from collections import deque
from itertools import islice
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from rules.dice import seeded
from rules.rts import codex, deployment, game
from rules.rts.economy import mining
from rules.rts.editions import LATEST
from rules.rts.geometry import INCH, gap
from rules.rts.map import layout
from rules.rts.orders import (
    Answer,
    Assign,
    AttackTarget,
    Construct,
    EndTurn,
    Fight,
    GoTo,
    Hold,
    PlaceMine,
    Planned,
    Repeat,
    Research,
    Task,
    Work,
)
from rules.rts.state import Campaign, Setup
from tactics.rts.computers import COMMANDERS, choose_mine, play
from tests.rules.rts import invariants

STANDARD = codex.standard()
FACTIONS = [faction.name for faction in STANDARD.factions]
EASY, RANDOM = COMMANDERS["easy"], COMMANDERS["random"]


def setup_of(factions, seed, book=STANDARD, **options):
    book = book.only(factions)
    armies = tuple(deployment.default_army(book, faction) for faction in factions)
    return Setup(book, armies, str(seed), edition=LATEST, **options)


def steps(setup, commanders):
    return play(setup, commanders, seeded(setup.seed), seeded(setup.seed, "whim"))


def checked(setup, commanders):
    """The end of a game in which every turn kept the invariants, and all its orders."""
    ledger, orders = invariants.Ledger(setup), []
    for campaign, _, order, events in steps(setup, commanders):
        invariants.check(campaign)
        ledger.record(campaign, events)
        orders += order.first if isinstance(order, EndTurn) else [order] if order else []
    return campaign, orders


def after(setup, commanders, orders):
    [(campaign, *_)] = deque(islice(steps(setup, commanders), orders + 1), maxlen=1)
    return campaign


def relieved(first, second, turn):
    return lambda view, own_dice: (first if view.world.turn < turn else second)(view, own_dice)


def repriced(units=None, ages=None, buildings=None, **economy):
    if ages is not None:
        economy.update(age_2=ages, age_3=ages, age_4=ages)
    return replace(
        STANDARD,
        economy=replace(STANDARD.economy, **economy),
        units=tuple(replace(unit, points=units or unit.points) for unit in STANDARD.units),
        buildings=tuple(replace(b, points=buildings or b.points) for b in STANDARD.buildings),
    )


def free_for_all(number):
    """Cheap ages and buildings let random players reach everything in a short game."""
    factions = (FACTIONS * 2)[3 * number :][: 4 - number % 2]
    book = repriced(ages=40, buildings=40)
    options = {"quick": True, "players_place_mines": number % 2 == 0, "turn_limit": 40}
    options["teams"] = (1, 2, 1, 2) if number == 2 else ()
    commanders = [RANDOM, RANDOM, relieved(RANDOM, EASY, 30), RANDOM]
    return checked(setup_of(factions, number, book, **options), commanders)


def test_easy_conquers_random_nine_times_in_ten():
    failures = []
    for number, faction in enumerate(FACTIONS * 2):
        seat, rival = number // len(FACTIONS), FACTIONS[(3 * number + 1) % len(FACTIONS)]
        way = -1 if seat else 1
        campaign, _ = checked(setup_of([faction, rival][::way], number), [EASY, RANDOM][::way])
        if (campaign.result.winner, campaign.result.reason) != (seat, "conquest"):
            failures.append(faction)
    assert len(failures) <= 2
    assert len(set(failures)) == len(failures), "a faction lost from both seats"


def test_every_building_age_order_and_task_gets_played():
    orders = [order for number in range(4) for order in free_for_all(number)[1]]
    assert {type(order) for order in orders} - {Answer, Fight} == {*get_args(Planned), PlaceMine}
    assert {type(o.task) for o in orders if isinstance(o, Assign)} == set(get_args(Task))
    assert {o.kind for o in orders if isinstance(o, Construct)} == set(get_args(codex.BuildingKey))
    assert {o.age for o in orders if isinstance(o, Research)} == {2, 3, 4}


@pytest.mark.parametrize("faction", ["Tau", "Tyranids"])
def test_easy_fills_two_mines_and_gives_each_a_dump(faction):
    campaign = after(setup_of([faction, "Orks"], 1), [EASY, lambda *_: EndTurn()], 44)
    field = game.view(campaign, 0).field()
    worked = {squad.task.mine for squad in field.squads(0) if isinstance(squad.task, Work)}
    assert len(worked) == 2
    assert all(mining.is_short_haul(field, 0, field.mine(mine)) for mine in worked)
    assert field.world.players[0].income >= 110


def test_easy_takes_over_a_seat_and_cancels_what_it_was_left():
    def wasteful(view, own_dice):
        field = view.field()
        strays = [Assign(squad.id, GoTo(3 * INCH, 30 * INCH)) for squad in field.squads(0)]
        return EndTurn((Repeat(field.buildings(0)[0].id, "Kroot"), *strays))

    commanders = [relieved(wasteful, EASY, 6), lambda *_: EndTurn()]
    campaign, _ = checked(setup_of(["Tau", "Necrons"], 2), commanders)
    assert (campaign.result.winner, campaign.result.reason) == (0, "conquest")


@pytest.mark.parametrize(
    "prices",
    [
        {"units": 1, "ages": 0, "buildings": 1},
        {"units": 2000, "ages": 2000, "buildings": 2000},
        {"units": 171, "starting_points": 200},
    ],
)
def test_absurd_prices_bring_no_illegal_order(prices):
    setup = setup_of(["Orks", "Eldar"], 3, repriced(**prices), quick=True, turn_limit=15)
    _, orders = checked(setup, [EASY, RANDOM])
    assert orders


def test_a_mine_is_placed_a_short_haul_from_home():
    setup = setup_of(FACTIONS[:4], 4, players_place_mines=True)
    for campaign, seat, _, _ in islice(steps(setup, [choose_mine] * 4), 1, 5):
        assert gap(campaign.world.mines[-1], layout.home(campaign.setup, seat)) < mining.SHORT_HAUL


def test_a_game_saved_and_restored_every_turn_is_the_same_game():
    setup, commanders = setup_of(["Necrons", "Dark Eldar"], 5, quick=True), [EASY, RANDOM]
    dice, own_dice = seeded(setup.seed), seeded(setup.seed, "whim")
    twin, twin_events = game.start(setup, dice)
    for campaign, seat, order, events in steps(setup, commanders):
        if seat is not None:
            twin = msgspec.json.decode(msgspec.json.encode(twin), type=Campaign)
            assert commanders[seat](game.view(twin, seat), own_dice) == order
            twin, twin_events = game.apply(twin, seat, order, dice)
        assert (twin, twin_events) == (campaign, events)
    assert twin.result.reason == "conquest"


@pytest.mark.parametrize("level", COMMANDERS)
def test_the_enemys_hidden_orders_make_no_difference(level):
    setup = setup_of(["Space Marines", "Orks"], 6, quick=True, turn_limit=30)
    for campaign, *_ in steps(setup, [EASY, EASY]):
        if campaign.result:
            break
        world = campaign.world.copy()
        seat = world.seat
        target = next(building.id for building in world.buildings if building.seat == seat)
        for squad in (squad for squad in world.squads if squad.seat != seat):
            squad.task = Hold() if isinstance(squad.task, AttackTarget) else AttackTarget(target)
        for building in (building for building in world.buildings if building.seat != seat):
            building.target, building.rally = target, GoTo(INCH, INCH)
        assert world != campaign.world
        one, other = (
            COMMANDERS[level](game.view(each, seat), seeded(campaign.step))
            for each in (campaign, replace(campaign, world=world))
        )
        assert one == other


@pytest.mark.parametrize("level", COMMANDERS)
def test_thinking_leaves_the_view_as_it_was(level):
    campaign = after(setup_of(["Eldar", "Tau"], 7, quick=True), [EASY, EASY], 4)
    view = game.view(campaign, campaign.world.seat)
    assert COMMANDERS[level](view, seeded(1)).first
    assert view == game.view(campaign, campaign.world.seat)
