"""Guns on the map (C11, C14-C18, C23) and the keywords that change them."""

import pytest

from rules.rts.orders import AttackTarget
from tests.rules.rts.table import TANK, WALKER, Table, gun, has, to

HEAVY, OPEN = gun(type="Heavy"), {**TANK, "types": ("Tank", "Open-topped")}


def range_of(*weapons, target=None, inches=10, **traits):
    """One firer, and that far east of it one target."""
    table = Table()
    firer = table.squad(0, 20, 20, weapons=weapons, **traits)
    x = 20 + firer.models[0].radius // 50 + inches
    return table, firer, table.squad(1, x, 20, **{"w": 9, **(target or {})})


@pytest.mark.parametrize(
    ("weapon", "target", "dice", "lost"),
    [
        pytest.param(gun(), {}, (3, 3), 0, id="plain"),
        pytest.param(gun("Bladestorm", s=1), {"t": 9, "armour": 2}, (3, 6), 1, id="Bladestorm"),
        pytest.param(gun("Rending", s=1), {"t": 9, "armour": 2}, (3, 6), 1, id="Rending"),
        pytest.param(gun("Rending"), {"armour": 2}, (3, 5, 2), 0, id="Rending only on 6"),
        pytest.param(gun("Fleshbane"), {"t": 9}, (3, 2), 1, id="Fleshbane"),
        pytest.param(gun("Poisoned 4", s="X"), {"t": 9}, (3, 4), 1, id="Poisoned"),
        pytest.param(gun("Poisoned 4", s=6), {}, (3, 2), 1, id="Poisoned or better"),
        pytest.param(gun("Shred"), {}, (3, 3, 4), 1, id="Shred"),
        pytest.param(gun("Twin-linked", shots=2), {}, (2, 3, 1, 2, 4), 1, id="Twin-linked"),
        pytest.param(gun("Master-crafted", shots=2), {}, (2, 3, 1, 4), 1, id="Master-crafted"),
        pytest.param(gun("Tesla", shots=2), {}, (6, 5, 4, 4, 4, 4), 4, id="Tesla"),
        pytest.param(gun("Sniper", s="X"), {"t": 9}, (3, 4, 1, 2), 1, id="Sniper pins"),
        pytest.param(gun("Sniper", s="X"), {"armour": 2}, (3, 6, 1, 2), 1, id="Sniper rends"),
        pytest.param(gun(), has("Dodge", invulnerable=4), (3, 4), 1, id="Dodge"),
        pytest.param(gun(ap=1), has("Daemon", invulnerable=5), (3, 4, 5), 0, id="Daemon"),
        pytest.param(gun(), has("Swarms"), (3, 4), 1, id="Swarms"),
        pytest.param(gun("Blast"), has("Swarms"), (5, 4), 2, id="Swarms blasted"),
        pytest.param(gun("Template"), has("Swarms"), (4,), 2, id="Swarms flamed"),
        pytest.param(gun("Blast", "Twin-linked"), {}, (4, 5, 4), 1, id="Twin-linked blast"),
        pytest.param(gun(s=7), {}, (3, 2), 1, id="c18 below double Toughness"),
        pytest.param(gun(s=8), {}, (3, 2), 9, id="c18 double Toughness"),
        pytest.param(gun(s=8), TANK, (3, 3), 0, id="c11 bounces"),
        pytest.param(gun(s=8), TANK, (3, 4), 1, id="c11 glances"),
        pytest.param(gun(s=8, type="Ordnance"), TANK, (3, 1, 4), 1, id="c14 Ordnance"),
        pytest.param(gun("Armourbane"), TANK, (3, 4, 4), 1, id="Armourbane"),
        pytest.param(gun("Melta"), TANK, (3, 4, 4), 1, id="Melta"),
        pytest.param(gun("Melta", s=8, range=12), TANK, (3, 3), 0, id="Melta from afar"),
        pytest.param(gun("Gauss"), TANK, (3, 6), 1, id="Gauss"),
        pytest.param(gun("Gauss"), TANK, (3, 5), 0, id="Gauss only on 6"),
        pytest.param(gun("Rending"), TANK, (3, 6, 2), 1, id="Rending armour"),
        pytest.param(gun("Sniper", s="X"), TANK, (3, 6, 3), 1, id="Sniper is S3"),
        pytest.param(gun("Sniper", s="X"), TANK, (3, 6, 2), 0, id="Sniper is not S4"),
        pytest.param(gun("Shred", s=8), TANK, (3, 3), 0, id="Shred is for wounds"),
        pytest.param(gun("Fleshbane", "Poisoned 2"), TANK, (), 0, id="poison and armour"),
        pytest.param(gun("Barrage", "Blast", s=8), TANK, (5, 3), 1, id="c16 Barrage on the side"),
        pytest.param(gun(s=8), has("Quantum Shielding", **TANK), (3, 5), 0, id="Quantum Shielding"),
        pytest.param(gun("Lance", s=8), has("Quantum Shielding", **TANK), (3, 4), 1, id="Lance"),
    ],
)
def test_one_gun_takes_this_many_wounds(weapon, target, dice, lost):
    table, _, victim = range_of(weapon, target=target, inches=7)
    model = victim.models[0]
    before = model.wounds
    table.end(*dice)
    assert before - model.wounds == lost


@pytest.mark.parametrize(
    ("ap", "target", "face", "result"),
    [
        (7, TANK, 2, "shaken"),
        (7, TANK, 3, "stunned"),
        (7, {**TANK, "weapons": [HEAVY]}, 4, "weapon"),
        (7, TANK, 4, "immobilised"),
        (7, TANK, 5, "immobilised"),
        (2, TANK, 2, "stunned"),
        (1, TANK, 1, "stunned"),
        (7, OPEN, 2, "stunned"),
    ],
)
def test_c11_damage_table(ap, target, face, result):
    table, _, tank = range_of(gun(s=8, ap=ap), target=target)
    table.end(3, 5, face)
    assert (table.befell(), tank.models[0].wounds) == ([result], 2)


def test_c11_immobilised_twice_costs_another_hull_point_and_leaves_a_wreck():
    table, _, _ = range_of(gun(s=8, shots=2), target=TANK)
    table.end(3, 3, 5, 5, 5, 5)
    assert [feature.kind for feature in table.world.terrain] == ["wreck"]


def test_c11_an_explosion_hits_those_within_d6_at_strength_3():
    table, firer, tank = range_of(gun(s=8), target=TANK)
    firer.task = AttackTarget(tank.id, False)
    near, far = table.squad(1, 36, 21), table.squad(1, 32, 26)
    table.end(3, 5, 6, 2, 5)
    assert (len(near.models), len(far.models)) == (0, 1)
    assert table.rolls("wound", seat=1) == [(5, 1)]
    assert [feature.kind for feature in table.world.terrain] == ["crater"]


@pytest.mark.parametrize(("face", "moves"), [(1, True), (3, False)])
def test_c11_shaken_and_stunned_last_through_one_turn(face, moves):
    table, _, tank = range_of(gun(s=8), target={**TANK, "weapons": [HEAVY]})
    tank.task, y = to(32, 24), tank.models[0].y
    table.end(3, 5, face)
    table.end(always=1)
    assert (table.rolls("hit", 1), tank.models[0].y != y) == ([(6, 1)], moves)
    table.round()
    assert table.rolls("hit", 1) == [(3, 1)]


@pytest.mark.parametrize(("facing", "needed"), [((-1, 0), 4), ((0, 1), 3), ((1, 0), 2)])
def test_c11_the_facing_sets_the_armour(facing, needed):
    table, _, tank = range_of(gun(s=8), target=TANK)
    tank.models[0].facing = facing
    table.end(3, 1)
    assert table.rolls("pierce") == [(needed, 1)]


def test_quantum_shielding_falls_to_the_first_penetration():
    table, _, _ = range_of(gun(s=9, shots=2), target=has("Quantum Shielding", **TANK))
    table.end(3, 3, 6, 1, 1)
    assert table.rolls("pierce") == [(5, 1), (3, 1)]


@pytest.mark.parametrize(
    ("kind", "inches", "shots"),
    [("Rapid Fire", 12, 2), ("Rapid Fire", 13, 1), ("Pistol", 24, 1), ("Pistol", 25, 0)],
)
def test_c14_range_sets_the_shots(kind, inches, shots):
    table, _, _ = range_of(gun(type=kind), inches=inches)
    table.end(*[1] * shots)
    assert table.rolls("hit") == [(3, shots)] * bool(shots)


THREE = [gun(type="Heavy", s=s) for s in (6, 5, 4)]
FAST, SLOW = {**TANK, "types": ("Tank", "Fast")}, {**TANK, "types": ("Tank", "Heavy")}


@pytest.mark.parametrize(
    ("weapons", "traits", "inches", "needed"),
    [
        ([gun()], {}, 4, [3]),
        ([gun(type="Rapid Fire")], {}, 4, [3]),
        ([HEAVY], {}, 4, [6]),
        ([gun("Blast", type="Heavy"), gun(s=1, type="Heavy")], {}, 4, [6]),
        ([gun(type="Ordnance"), gun(s=1, type="Heavy")], {}, 4, [6]),
        ([gun(type="Ordnance")], TANK, 4, [3]),
        ([HEAVY], has("Relentless"), 4, [3]),
        ([HEAVY], has("Slow and Purposeful"), 4, [3]),
        ([HEAVY], {"types": ("Bike",)}, 4, [3]),
        (THREE, has("Multi-tracker", "Relentless"), 4, [3, 3]),
        (THREE, {"types": ("Monstrous Creature",)}, 4, [3, 3]),
        (THREE, WALKER, 4, [3, 3, 3]),
        (THREE, TANK, 6, [3, 6, 6]),
        (THREE, TANK, 7, [6, 6, 6]),
        (THREE, FAST, 6, [3, 3, 3]),
        (THREE, FAST, 7, [3, 3, 6]),
        (THREE, SLOW, 6, [3, 3, 3]),
    ],
)
def test_c12_c14_c15_firing_on_the_move(weapons, traits, inches, needed):
    table, firer, _ = range_of(*weapons, inches=15, **traits)
    size = firer.models[0].radius // 50
    firer.task = to(20 + size // 2, 20 + inches + size * (size > 1))
    table.end(always=1)
    assert [each for each, _ in table.rolls("hit")] == needed


@pytest.mark.parametrize(
    ("obstacle", "keywords", "fires"),
    [("rock", (), 0), ("building", (), 0), ("mine", (), 1), ("rock", ("Homing",), 1)],
)
def test_c14_rocks_and_buildings_block_sight(obstacle, keywords, fires):
    table, _, _ = range_of(gun(*keywords))
    {
        "rock": lambda: table.terrain("rock", 26, 20, 2),
        "building": lambda: table.building(0, "elites", 24, 18),
        "mine": lambda: table.mine(26, 20),
    }[obstacle]()
    table.end(always=1)
    assert len(table.attacks()) == fires


@pytest.mark.parametrize(("keyword", "caught"), [("Blast", 3), ("Large Blast", 4)])
def test_c16_a_blast_hits_all_under_it(keyword, caught):
    table, _, _ = range_of(gun(keyword), target={"count": 8})
    table.end(5, *[1] * caught)
    assert table.rolls("wound") == [(4, caught)]


@pytest.mark.parametrize(("hidden", "inches"), [(False, 5), (True, 9)])
def test_c16_a_blast_scatters_onto_anyone_and_blind_barrage_scatters_further(hidden, inches):
    table, _, _ = range_of(gun("Blast", "Barrage"))
    friend = table.squad(0, 31 + inches, 20)
    if hidden:
        table.terrain("rock", 26, 20, 2)
    table.end(4, 4, 5, 1, 4)
    assert (table.rolled("scatter")[0].result, friend.models) == (inches, [])


def test_c16_a_template_covers_8_inches_ignores_cover_and_spares_friends():
    table, _, near = range_of(gun("Template", range=8), target={"w": 1}, inches=4)
    friend, last, beyond = table.squad(0, 23, 20), table.squad(1, 29, 20), table.squad(1, 30, 20)
    table.terrain("ruin", 27, 20, 3)
    table.end(4, 4)
    assert [len(squad.models) for squad in (friend, near, last, beyond)] == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("ground", "x", "weapon", "keywords", "save"),
    [
        ("wood", 31, gun(), (), 5),
        ("crater", 31, gun(), (), 5),
        ("ruin", 31, gun(), (), 4),
        ("wreck", 26, gun(), (), 4),
        ("ruin", 20, gun(), (), 7),
        ("unit", 26, gun(), (), 5),
        ("ruin", 31, gun("Ignores Cover"), ("Stealth",), 7),
        ("ruin", 50, gun(), ("Stealth",), 6),
        ("ruin", 50, gun(), ("Shrouded",), 5),
        ("wood", 31, gun(), ("Stealth",), 4),
        ("ruin", 31, gun(), ("Stealth", "Shrouded"), 2),
    ],
)
def test_c17_cover(ground, x, weapon, keywords, save):
    table, _, _ = range_of(weapon, target=has(*keywords))
    table.squad(0, x, 20) if ground == "unit" else table.terrain(ground, x, 20, 2)
    table.end(always=4)
    assert [needed for needed, _ in table.rolls("save")] == [save]


def test_c18_the_closest_model_falls():
    table, _, squad = range_of(gun(), target={"count": 5, "w": 1})
    squad.models.reverse()
    table.end(3, 4)
    assert sorted(model.y // 100 for model in squad.models) == [21, 22, 23, 24]


@pytest.mark.parametrize(
    ("target", "dice", "wounds"),
    [
        ({}, (4, 5), (2, 9)),
        ({}, (4, 4, 5, 3, 4), (2, 8)),
        ({}, (4, 4, 6), (2, 9)),
        ({}, (1, 1, 5, 3, 4), (1, 8)),
        ({}, (6, 6), (1, 9)),
        (has("Psyker 1"), (4, 4, 5), (2, 9)),
        (has("Psyker 1"), (4, 4, 4, 3, 4), (2, 8)),
        (has("Psyker 2"), (4, 4, 4), (2, 9)),
    ],
)
def test_c23_witchfire_is_tested_and_may_be_denied(target, dice, wounds):
    table, psyker, victim = range_of(gun("Witchfire"), target=target, **has("Psyker 1", w=2))
    table.end(*dice)
    assert (psyker.models[0].wounds, victim.models[0].wounds) == wounds


@pytest.mark.parametrize(
    ("keywords", "traits", "dice", "wounds"),
    [
        ((), {"armour": 3}, (2,), 3),
        ((), {"armour": 3}, (1, 3), 3),
        ((), {"armour": 3}, (1, 2), 2),
        (("Blast",), {}, (1,), 2),
        ((), TANK, (1, 3), 2),
        ((), TANK, (1, 4), 3),
    ],
)
def test_gets_hot(keywords, traits, dice, wounds):
    table, firer, _ = range_of(gun("Gets Hot", *keywords), **{"w": 3, **traits})
    table.end(*dice)
    assert firer.models[0].wounds == wounds


def test_preferred_enemy_rerolls_only_ones():
    table, _, victim = range_of(gun(shots=2), **has("Preferred Enemy"))
    table.end(2, 1, 3, 1, 4)
    assert victim.models[0].wounds == 8


def test_pinning_holds_a_squad_for_its_next_turn_only():
    table, _, victim = range_of(gun("Pinning"), target={"weapons": [gun()]})
    victim.task, y = to(31, 40), victim.models[0].y
    table.end(3, 4, 4, 5)
    table.end(1)
    assert (table.rolls("hit", 1), victim.models[0].y) == ([(6, 1)], y)
    table.round()
    assert (table.rolls("hit", 1), victim.models[0].y) == ([(3, 1)], y + 600)


@pytest.mark.parametrize(
    ("weapon", "traits", "runs"),
    [
        (gun(), {}, 0),
        (gun(), has("Battle Focus"), 1),
        (HEAVY, has("Battle Focus"), 0),
        (HEAVY, has("Battle Focus", **WALKER), 1),
    ],
)
def test_battle_focus_shoots_and_runs(weapon, traits, runs):
    table, firer, _ = range_of(weapon, **traits)
    firer.task = to(20, 45)
    table.end(always=1)
    assert (len(table.attacks()), len(table.rolled("run"))) == (1, runs)


def test_battle_focus_runs_into_range_and_then_shoots():
    table, firer, _ = range_of(gun(range=12), inches=20, **has("Battle Focus"))
    firer.task = to(38, 20)
    table.end(2, 1)
    assert table.rolls("hit") == [(3, 1)]


@pytest.mark.parametrize(
    ("target", "dice", "left"),
    [
        ({"count": 5}, (5,), 5),
        ({"count": 5}, (4,), 4),
        ({"count": 1}, (), 0),
        ({"count": 1, "largest": 1}, (5,), 1),
        ({"count": 2}, (6, 6, 1, 1), 1),
    ],
)
def test_reanimation_protocols(target, dice, left):
    table, _, _ = range_of(gun(), target=has("Reanimation Protocols", w=1, **target))
    table.end(3, 4, *dice)
    assert sum(len(squad.models) for squad in table.field.squads(1)) == left
