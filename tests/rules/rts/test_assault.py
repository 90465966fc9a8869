"""Charges, melee and morale (C12, C19-C22) and the keywords that change them."""

import pytest

from rules.rts.orders import AttackTarget
from tests.rules.rts.table import TANK, WALKER, Table, blade, gun, has, place, to

NO_FEAR = "And They Shall Know No Fear"
PISTOL, SPECIAL = gun(type="Pistol"), blade("Specialist Weapon", s="+1")


def armed(*weapons, **traits):
    return {"weapons": weapons, **traits}


def charge(ours=None, theirs=None, inches=11, forced=True):
    """Infantry walks 6" of the gap first."""
    table = Table()
    enemy = table.squad(1, 21 + inches, 20, **{"w": 9, **(theirs or {})})
    return table, table.squad(0, 20, 20, task=AttackTarget(enemy.id, forced), **(ours or {})), enemy


@pytest.mark.parametrize(
    ("ours", "dice", "connects"),
    [({}, (2, 2), False), ({}, (2, 3, 1, 1, 1), True), (has("Fleet"), (2, 2, 2, 3, 1, 1, 1), True)],
)
def test_c19_a_charge_is_2d6(ours, dice, connects):
    table, squad, _ = charge(ours)
    table.end(*dice)
    assert (bool(squad.foes), place(squad)[0]) == (connects, 31 if connects else 26)


@pytest.mark.parametrize(
    ("forced", "inches", "ours", "tries"),
    [
        (None, 15, {}, 1),
        (None, 16, {}, 0),
        (True, 18, {}, 1),
        (True, 19, {}, 0),
        (False, 8, {}, 0),
        (None, 8, armed(gun(shots=6)), 0),
    ],
)
def test_c19_when_an_attack_order_charges(forced, inches, ours, tries):
    table, _, _ = charge(ours, inches=inches, forced=forced)
    table.end(always=1)
    assert len(table.rolled("charge")) == tries


@pytest.mark.parametrize(
    ("kind", "keywords", "fires"),
    [("Pistol", (), 1), ("Assault", (), 1), ("Rapid Fire", (), 0), ("Heavy", ("Relentless",), 1)],
)
def test_c14_only_some_guns_fire_before_a_charge(kind, keywords, fires):
    table, _, _ = charge(has(*keywords, weapons=[gun(type=kind)]))
    table.end(always=1)
    assert (len(table.attacks()), len(table.rolled("charge"))) == (fires, 1)


def test_c19_through_terrain_takes_the_lowest_two_and_strikes_last():
    table, _, _ = charge({"i": 9})
    table.terrain("wood", 32, 20, 4)
    table.end(6, 2, 3, 1, 1, 1)
    assert table.rolled("charge")[0].result == 5
    assert table.events.index(table.attacks(1)[0]) < table.events.index(table.attacks(0)[0])


@pytest.mark.parametrize(
    ("theirs", "fires"),
    [
        (armed(gun()), True),
        (armed(gun(), **WALKER), True),
        (armed(gun(), **TANK), False),
        (armed(gun("Blast")), False),
        (armed(gun("Witchfire"), **has("Psyker 1")), False),
        (armed(gun(), **has("Slow and Purposeful")), False),
    ],
)
def test_c19_overwatch_is_snap_shots_once_a_turn(theirs, fires):
    table, _, enemy = charge(theirs=theirs)
    table.squad(0, 46, 20, task=AttackTarget(enemy.id, True))
    table.end(always=1)
    assert (table.rolls("hit", 1), len(table.rolled("charge"))) == ([(6, 1)] * fires, 2)


def test_c19_a_template_scores_d3_in_overwatch():
    table, squad, _ = charge(theirs=armed(gun("Template", range=8)))
    table.end(3, 1, 1, 4)
    assert (squad.models, table.rolled("charge")) == ([], [])


@pytest.mark.parametrize(("y", "fires"), [(27, 1), (28, 0)])
def test_supporting_fire_reaches_6_inches(y, fires):
    table, _, _ = charge()
    table.squad(1, 32, y, **has("Supporting Fire", weapons=[gun()]))
    table.end(always=1)
    assert len(table.attacks(1)) == fires


def test_c19_the_engaged_neither_shoot_nor_are_shot():
    table = Table()
    table.melee(armed(gun()))
    table.squad(0, 20, 20, weapons=[gun()])
    table.end(1, 1)
    assert [attack.melee for attack in table.attacks()] == [True]


@pytest.mark.parametrize(
    ("ours", "charges", "attacks"),
    [
        ({}, False, 1),
        ({}, True, 2),
        (has("Rage"), True, 3),
        (has("Rage"), False, 1),
        (armed(blade(), PISTOL), False, 2),
        (armed(blade("+1 A")), False, 2),
        (armed(blade("Two-handed"), PISTOL), False, 1),
        (armed(SPECIAL, PISTOL), False, 1),
        (armed(SPECIAL, blade(s="+2")), False, 1),
        (armed(SPECIAL, SPECIAL), False, 2),
    ],
)
def test_c7_attacks(ours, charges, attacks):
    table = Table()
    table.melee(ours, charge=charges)
    table.end(always=1)
    assert table.rolls("hit") == [(4, attacks)]


BOMBS, MONSTER = blade("Big targets only", s=8), {"types": ("Monstrous Creature",)}


@pytest.mark.parametrize(
    ("ours", "theirs", "charges", "purpose", "rolls"),
    [
        (has("Furious Charge"), {}, True, "wound", [(3, 2)]),
        (has("Furious Charge"), {}, False, "wound", [(4, 1)]),
        (has("Hammer of Wrath", weapons=[blade(s="+1")]), {}, True, "wound", [(4, 1), (3, 2)]),
        (has("Hammer of Wrath"), {}, False, "wound", [(4, 1)]),
        (has("Smash", a=3), {"t": 8}, False, "wound", [(4, 2)]),
        (has("Smash", a=3), {"t": 3, "armour": 2, "w": 1}, False, "save", [(7, 0)]),
        (MONSTER, {"armour": 2}, False, "save", [(7, 0)]),
        (has("Rending"), {"t": 9}, False, "wound", [(6, 1)]),
        ({}, has("Dodge", invulnerable=4), False, "save", [(4, 1)]),
        ({}, has("Stealth"), False, "save", [(7, 0)]),
        (armed(BOMBS, a=3), {}, False, "wound", [(4, 3)]),
        (armed(BOMBS, a=3), {"t": 8, **MONSTER}, False, "wound", [(4, 1)]),
        (armed(blade("One Use Only", s="+2")), {}, False, "wound", [(4, 1)]),
        (armed(blade("One Use Only", s="+2")), {}, True, "wound", [(2, 2)]),
        pytest.param({"s": 8}, WALKER, False, "pierce", [(4, 1)], id="c12 front armour"),
        pytest.param({"s": 6}, TANK, True, "pierce", [(4, 2)], id="c20 rear armour"),
    ],
)
def test_what_blows_need(ours, theirs, charges, purpose, rolls):
    table = Table()
    table.melee(ours, theirs, charges)
    table.end(always=4)
    assert table.rolls(purpose) == rolls


def test_one_use_only_is_lost_after_the_charge():
    table = Table()
    squad, _ = table.melee(armed(blade("One Use Only", s="+2")), charge=True)
    table.end(always=1)
    assert table.field.kit(squad).blades(squad.models[0].lost) == []


@pytest.mark.parametrize(("traits", "first"), [({}, 1), (MONSTER, 0), (WALKER, 0)])
def test_unwieldy(traits, first):
    table = Table()
    table.melee(armed(blade("Unwieldy"), i=9, **traits))
    table.end(1, 1)
    assert table.events[0].who.seat == first


@pytest.mark.parametrize(("initiative", "dice", "left"), [(5, (4, 4, 1), 1), (4, (4, 4, 4, 4), 0)])
def test_c8_the_slain_strike_only_at_equal_initiative(initiative, dice, left):
    table = Table()
    table.melee({"i": initiative, "w": 1}, {"w": 1})
    table.end(*dice)
    assert len(table.world.squads) == left


def test_concussive_slows_the_next_round_only():
    table = Table()
    table.melee(armed(blade("Concussive")), has("Fearless", i=9))
    table.end(1, 4, 4)
    firsts = []
    for _ in range(2):
        table.end(1, 1)
        firsts.append(table.events[0].who.seat)
    assert firsts == [0, 1]


@pytest.mark.parametrize(("dice", "attacks"), [((4, 4), 2), ((4, 5), 1)])
def test_counter_attack(dice, attacks):
    table = Table()
    table.melee(theirs=has("Counter-attack"), charge=True)
    table.end(1, 1, *dice, 1, 1, *[1] * attacks)
    assert table.rolls("hit", 1) == [(4, attacks)]


@pytest.mark.parametrize("keyword", ["Fear", "Daemon"])
@pytest.mark.parametrize(
    ("theirs", "dice", "needed"),
    [({}, (4, 5), (3, 5)), ({}, (4, 4), (4, 4))]
    + [(has(each), (), (4, 4)) for each in ("Fearless", NO_FEAR, "Daemonic Instability")],
)
def test_fear(keyword, theirs, dice, needed):
    table = Table()
    table.melee(has(keyword), theirs)
    table.end(*dice, 1, 1)
    assert (table.rolls("hit", 0)[0][0], table.rolls("hit", 1)[0][0]) == needed


def test_zealot_rerolls_in_the_first_round_only():
    table = Table()
    table.melee(has("Zealot", i=5))
    table.end(2, 3, 1)
    assert table.attacks()[0].rolls[0].dice[0].first == 2
    table.end(2, 1)


def test_force_slays_in_its_own_turn_only():
    table = Table()
    _, enemy = table.melee(has("Psyker 1", weapons=[blade("Force")], i=5), has("Fearless"))
    table.end(4, 4, 4, 5, 1)
    table.end(4, 4, 1)
    assert enemy.models[0].wounds == 7
    table.end(4, 4, 4, 4, 1)
    assert enemy.models == []


@pytest.mark.parametrize(("level", "tests"), [(1, 1), (2, 2)])
def test_c23_a_psyker_has_one_charge_a_level(level, tests):
    table = Table()
    weapons = [blade("Force"), gun("Witchfire")]
    table.melee(has(f"Psyker {level}", weapons=weapons), charge=True)
    table.end(always=4)
    assert len(table.rolled("psychic")) == tests


@pytest.mark.parametrize(("face", "x"), [(5, 24), (6, 30)])
def test_hit_and_run(face, x):
    table = Table()
    squad, _ = table.melee(has("Hit and Run", i=9))
    table.end(1, 1, face, *[2, 2, 2, 1] * (face == 5))
    assert (place(squad)[0], bool(squad.foes)) == (x, face == 6)


def test_c12_an_immobilised_walker_is_hit_behind_loses_an_attack_and_never_flees():
    table = Table()
    squad, walker = table.melee({"s": 6, "i": 5}, {**WALKER, "a": 3})
    walker.models[0].marks["immobilised"] = 99
    table.end(4, 4, 1, 1)
    assert (walker.models[0].wounds, table.rolls("hit", 1)) == (2, [(4, 2)])
    assert squad.foes == [walker.id]


@pytest.mark.parametrize(("moves", "needed"), [(True, (3, 2)), (False, (1, 0))])
def test_c20_a_vehicle_that_moved_has_ws_1_and_locks_nobody(moves, needed):
    table = Table()
    tank = table.squad(0, 20, 20, task=to(26, 21) if moves else None, **TANK)
    squad = table.squad(1, 28, 21, task=AttackTarget(tank.id, True))
    table.end()
    table.end(always=1)
    assert (table.rolls("hit", 1), squad.foes) == ([needed], [])


@pytest.mark.parametrize(
    ("ours", "theirs", "dice", "fate"),
    [
        ({}, {}, (3, 3), "stays"),
        ({}, {}, (3, 4, 3, 3, 1), "dead"),
        ({}, {}, (3, 4, 5, 3, 2, 2, 1), "flees"),
        (has("Slow and Purposeful"), {}, (3, 4, 2, 2, 1), "flees"),
        ({}, has(NO_FEAR), (3, 4, 3, 3), "stays"),
        ({}, has("Stubborn"), (4, 4), "stays"),
        ({}, has("Fearless"), (), "stays"),
        ({}, has("Zealot"), (1,), "stays"),
    ],
)
def test_c21_the_loser_by_two_tests_at_minus_two(ours, theirs, dice, fate):
    table = Table()
    _, enemy = table.melee({"a": 2, **ours}, theirs)
    table.end(4, 4, 4, 4, 1, *dice)
    assert fate == (
        "dead" if not table.field.alive(enemy) else "flees" if enemy.fleeing else "stays"
    )


def test_c21_the_winner_consolidates_towards_its_goal():
    table = Table()
    squad, _ = table.melee({"i": 5}, {"w": 1})
    squad.task = to(30, 40)
    table.end(4, 4, 3)
    assert place(squad) == (30, 23)


def test_daemonic_instability_wounds_instead_of_routing():
    table = Table()
    _, enemy = table.melee({"i": 5}, has("Daemonic Instability"))
    table.end(4, 4, 1, 5, 5)
    assert (enemy.models[0].wounds, enemy.fleeing) == (9 - 1 - 3, False)


def shot_at(count, kills=1, x=31, **traits):
    table = Table()
    table.squad(0, x - 11, 20, weapons=[gun(shots=kills)])
    return table, table.squad(1, x, 20, count=count, **traits), [3] * kills + [4] * kills


@pytest.mark.parametrize(
    ("count", "kills", "traits", "dice", "x"),
    [
        (5, 1, {}, (), 31),
        (4, 1, {}, (4, 4), 31),
        (4, 1, {}, (4, 5, 2, 3), 36),
        (4, 1, {"types": ("Jump Infantry",)}, (4, 5, 2, 3, 3), 39),
        (4, 1, has("Synapse"), (), 31),
        (12, 3, has("Mob Rule"), (4, 5), 31),
        (15, 4, has("Mob Rule"), (), 31),
    ],
)
def test_c22_losing_a_quarter_tests_morale(count, kills, traits, dice, x):
    table, squad, shots = shot_at(count, kills, **traits)
    table.end(*shots, *dice)
    assert (place(squad)[0], squad.fleeing) == (x, x > 31)


@pytest.mark.parametrize(("x", "dice"), [(44, ()), (45, (1, 2))])
def test_synapse_reaches_12_inches(x, dice):
    table, _, shots = shot_at(4)
    table.squad(1, x, 21, **has("Synapse", t=10))
    table.end(*shots, *dice)
    assert len(table.rolled("morale")) == bool(dice)


def test_c22_a_squad_that_reaches_its_own_edge_is_removed():
    table, _, shots = shot_at(4, x=68)
    table.end(*shots, 6, 6, 1, 2)
    assert (table.befell(), table.field.squads(1)) == (["fled"], [])


@pytest.mark.parametrize(
    ("peak", "traits", "dice", "x"),
    [
        (4, {}, (4, 4, 1), 33),
        (4, {}, (4, 5, 2, 2), 26),
        (5, {}, (1, 2, 2, 2), 26),
        (5, {}, (1, 1, 1), 33),
        (5, has(NO_FEAR), (1,), 33),
    ],
)
def test_c22_regrouping_moves_3_snaps_and_cannot_charge(peak, traits, dice, x):
    table = Table()
    enemy = table.squad(1, 36, 20)
    squad = table.squad(0, 30, 20, task=AttackTarget(enemy.id, True), weapons=[gun()], **traits)
    squad.fleeing, squad.peak = True, peak
    table.end(*dice)
    assert (place(squad)[0], table.rolls("hit")) == (x, [(6, 1)] * (x > 30))
