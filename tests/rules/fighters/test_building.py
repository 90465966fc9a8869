"""Building a fighter (F1-F6, and what A8, F8 and F9 say about buying)."""

import pytest
from msgspec.structs import replace

from rules.combat.checks import NEVER
from rules.combat.profile import Profile
from rules.duel.events import Struck
from rules.errors import BadInput
from rules.fighters.assembly import appraise, assemble
from rules.fighters.catalogue import standard
from rules.fighters.model import Build, Extra, Gear
from tests.rules.duel.bouts import Bout, fighter

COMMANDER = Profile(ws=5, bs=5, s=4, t=4, w=3, i=5, a=3, ld=10)


def build(*wargear, base="Force Commander", **rest):
    return Build("Test", base, wargear, **rest)


def built(*wargear, **rest):
    return assemble(build(*wargear, **rest))


def priced(points, *wargear, issued=(), upgrades=(), **changes):
    """The appraisal of a Force Commander whose base costs whatever makes this total."""
    chosen = build(*wargear, upgrades=upgrades)
    base = replace(standard().base(chosen.base), points=0, issued=issued, **changes)
    extras = appraise(chosen, replace(standard(), bases=(base,))).fighter.points
    return appraise(chosen, replace(standard(), bases=(replace(base, points=points - extras),)))


def test_f1_a_base_brings_its_profile_points_and_issued_gear():
    commander, priest = built(), built(base="Iron Priest")
    assert (commander.profile, commander.points, commander.armour) == (COMMANDER, 60, 3)
    assert [weapon.name for weapon in priest.weapons] == [
        "Thunder hammer",
        "Bolt pistol",
        "Servo-arm",
    ]
    assert (priest.points, built(base="Eversor Assassin").points) == (80, 95)


def test_f2_items_cost_their_price_and_terminator_armour_bars_nothing():
    rider = built("Terminator armour", "Bike", "Bolt pistol")
    assert (rider.points, rider.armour, rider.invulnerable) == (126, 2, 5)


@pytest.mark.parametrize(
    ("illegal", "why"),
    [
        (build(base="Grot"), "no base called"),
        (build("Powr weapon"), 'Did you mean "Power weapon"'),
        (build("Choppa"), "not in the Space Marines armoury"),
        (build("Crozius arcanum"), "only issued"),
        (build("Bolter", "Bolter"), "taken once"),
        (build("Rosarius", base="Chaplain"), "taken once"),
        (build("Lascannon", base="Dreadnought"), "Heavy"),
        (build(upgrades=("speed",)), "no upgrade called"),
    ],
)
def test_f2_only_its_own_armoury_and_each_item_once(illegal, why):
    with pytest.raises(BadInput, match=why):
        assemble(illegal)


def test_every_problem_is_reported_at_once():
    assert len(appraise(build("Choppa", "Bolter", "Bolter", "Nonsense")).problems) == 3


@pytest.mark.parametrize("item", ["Force weapon", "Fury of the Ancients"])
def test_a8_only_psykers_take_powers_or_a_force_weapon(item):
    assert built(item, base="Librarian").weapons[-1].name == item
    with pytest.raises(BadInput, match="psykers"):
        built(item)


@pytest.mark.parametrize(
    ("key", "limit", "points", "raised"),
    [
        ("strength", 2, 40, {"s": 6}),
        ("toughness", 1, 20, {"t": 5}),
        ("fist", 1, 40, {}),
        ("initiative", 1, 20, {"i": 6}),
        ("attack", 1, 30, {"a": 4}),
        ("weapon-skill", 1, 45, {"ws": 6}),
        ("ballistic-skill", 1, 45, {"bs": 6}),
        ("invulnerable", 1, 30, {}),
    ],
)
def test_f3_upgrades_raise_the_profile_up_to_their_limit(key, limit, points, raised):
    upgraded = built(upgrades=(key,) * limit)
    assert (upgraded.profile, upgraded.points) == (replace(COMMANDER, **raised), 60 + points)
    with pytest.raises(BadInput, match=f"limit is {limit}"):
        built(upgrades=(key,) * (limit + 1))


def test_f3_upgrades_keep_ten_at_ten_and_zero_at_zero():
    profile = built(base="Avatar", upgrades=("weapon-skill", "ballistic-skill")).profile
    assert (profile.ws, profile.bs) == (10, 0)


@pytest.mark.parametrize(("before", "after"), [(NEVER, 6), (4, 3), (2, 2)])
def test_f3_invulnerable_improves_by_one(before, after):
    assert fighter(invulnerable=before, upgrades=["invulnerable"]).invulnerable == after


def test_f4_two_extra_rules_are_free_and_in_the_players_words():
    rules = (Extra("hatred", "Old grudge", "Has not forgotten."), Extra("fleet"))
    grudging = built(rules=rules)
    assert (grudging.extras, grudging.points) == (rules, 60)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("hatred fleet furious", "2 is the limit"),
        ("fleet fleet", "twice"),
        ("immortal", "no extra rule"),
    ],
)
def test_f4_at_most_two_different_listed_effects(keys, why):
    with pytest.raises(BadInput, match=why):
        built(rules=tuple(map(Extra, keys.split())))


def test_f5_renamed_gear_still_shows_what_it_is():
    rename = {"Power weapon": "Regret", "Iron halo": "Hat", "toughness": "Grit"}
    renamed = built("Power weapon", "Iron halo", upgrades=("toughness",), rename=rename)
    assert renamed.gear == (Gear("Iron halo", "Hat"), Gear("toughness", "Grit"))
    [struck] = Bout(renamed).round("111").all(Struck)
    assert struck.weapon == "Regret (Power weapon)"


def test_f5_only_what_it_has_can_be_renamed():
    with pytest.raises(BadInput, match="no item to rename"):
        built(rename={"Bolter": "Betsy"})


@pytest.mark.parametrize(
    ("points", "weight"),
    [
        (10, "skull"),
        (90, "skull"),
        (91, "plasteel"),
        (140, "plasteel"),
        (141, "ceramite"),
        (200, "ceramite"),
        (201, "titan"),
        (250, "titan"),
    ],
)
def test_f6_a_total_on_a_boundary_is_in_the_lighter_class(points, weight):
    appraisal = priced(points)
    assert (appraisal.fighter.weight, appraisal.problems, appraisal.fights_up) == (weight, [], [])


@pytest.mark.parametrize(
    ("wargear", "rest", "weight", "why"),
    [
        (["Jump pack"], {}, "skull", ""),
        ([], {"upgrades": ("strength", "strength")}, "skull", ""),
        ([], {"issued": ("Crozius arcanum",)}, "skull", ""),
        ([], {"invulnerable": 6}, "plasteel", "invulnerable"),
        (["Artificer armour"], {}, "plasteel", "better than 3+"),
        (["Power fist"], {}, "plasteel", "more than 20"),
        ([], {"issued": ("Power fist",)}, "plasteel", "more than 20"),
        ([], {"upgrades": ("attack",)}, "plasteel", "more than 20"),
        (["Bike"], {}, "plasteel", "Bike is not allowed"),
        (["Force weapon"], {"psyker": True}, "ceramite", "more than 35"),
        ([], {"upgrades": ("fist",)}, "ceramite", "more than 35"),
        (["Storm bolter"], {}, "ceramite", "Assault"),
        (["Heavy bolter"], {}, "titan", "Heavy"),
        ([], {"issued": ("Exitus rifle",)}, "titan", "Heavy"),
        (["Lascannon", "Power fist"], {"issued": ("Bolt pistol",)}, "titan", "Heavy"),
    ],
)
def test_f6_a_fighter_that_breaks_its_limits_fights_up_and_is_told_why(wargear, rest, weight, why):
    appraisal = priced(90, *wargear, **rest)
    assert (appraisal.fighter.weight, appraisal.problems) == (weight, [])
    assert why in appraisal.fights_up[-1] if why else appraisal.fights_up == []


@pytest.mark.parametrize(
    ("points", "wargear", "why"),
    [
        (251, [], "250 is the limit"),
        (201, ["Bike"], "No weight class"),
        (201, ["Jump pack"], "No weight class"),
        (201, ["Bolter", "Bolt pistol", "Power weapon"], "2 is the limit"),
        (100, ["Heavy bolter", "Jump pack"], "No weight class"),
    ],
)
def test_f6_a_build_that_no_class_allows_is_refused(points, wargear, why):
    [problem] = priced(points, *wargear).problems
    assert why in problem


def test_f6_walkers_have_no_class():
    assert built(base="Dreadnought").weight is None


def test_f8_a_bike_costs_forty_where_it_is_sold():
    assert (built("Bike").points, built("Jetbike", base="Archon").points) == (100, 100)
    with pytest.raises(BadInput, match="armoury"):
        built("Bike", base="Colonel")


def test_f9_one_mount_at_most():
    with pytest.raises(BadInput, match="one mount"):
        built("Bike", "Jump pack")


def test_f9_eldar_and_dark_eldar_infantry_are_fleet():
    for base in standard().bases:
        fleet = base.faction in ("Eldar", "Dark Eldar") and base.body == "infantry"
        assert ("Fleet" in built(base=base.name).traits) == fleet, base.name
