import pytest
from msgspec.structs import replace

from rules.combat.profile import Profile
from rules.combat.weapons import Weapon
from rules.errors import BadInput
from rules.fighters.assembly import ready_made
from rules.fighters.catalogue import standard
from rules.fighters.custom import carrying, checked
from rules.fighters.model import Extra, Fighter, Gear
from rules.fighters.summary import title
from tests.rules.duel.bouts import Bout

PROFILE = Profile(ws=4, bs=4, s=4, t=4, w=3, i=4, a=2, ld=9)
GLAIVE = Weapon("Cinder glaive", strength="+2", ap=2, hands=2)
MARSHAL = Fighter("Oriel", "Marshal", "Ash", "infantry", 0, None, PROFILE, 3, weapons=(GLAIVE,))


def armed(**changes):
    return {"weapons": (replace(GLAIVE, **changes),)}


def test_f10_a_custom_fighter_fights_with_its_own_profile_and_weapons():
    marshal = checked(MARSHAL)
    assert marshal.imported
    assert Bout(marshal).round("41 2").volleys == "A: 2 hit 4+, 1 wound 2+"


def test_f10_what_is_typed_is_tidied():
    typed = armed(name=" Cinder\nglaive", strength=" 2X", keywords=("poisoned 4+", "SHRED"))
    tidied = checked(replace(MARSHAL, base="", faction=" ", traits=("fleet",), **typed))
    assert (tidied.base, tidied.faction, tidied.traits) == ("Oriel", "Unaligned", ("Fleet",))
    assert tidied.weapons == (replace(GLAIVE, strength="x2", keywords=("Poisoned 4", "Shred")),)
    assert checked(tidied) == tidied


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"name": " "}, "needs a name"),
        ({"base": "x" * 33}, "32 is the limit"),
        ({"profile": replace(PROFILE, ws=11)}, "WS must be from 0 to 10"),
        ({"profile": replace(PROFILE, t=0)}, "T must be from 1 to 10"),
        ({"invulnerable": 1}, "invulnerable save must be"),
        ({"body": "walker"}, "not a walker"),
        ({"points": 2001}, "0 to 2,000"),
        ({"points": 91, "weight": "skull"}, "90 points at most"),
        ({"weapons": (GLAIVE,) * 13}, "13 weapons"),
        ({"gear": (Gear("Cape"),) * 13}, "13 pieces"),
        ({"traits": ("Bike", "Flight")}, "F9"),
        ({"traits": ("Swift 1",)}, "no effect on a fighter"),
        ({"extras": (Extra("furios"),)}, 'Did you mean "Furious"'),
        (armed(name=""), "A weapon: It needs a name"),
        (armed(strength="11"), "Cinder glaive: Strength must be"),
        (armed(strength="X"), "only through a keyword"),
        (armed(ap=0), "AP must be"),
        (armed(shots=2), "has no shots"),
        (armed(type="Heavy", shots=13), "Shots must be"),
        (armed(hands=3), "hands"),
        (armed(keywords=("Gets Hot",)), "no effect on a melee weapon"),
        (armed(keywords=("Poisoned",)), "needs a number"),
        (armed(keywords=("Swift 1", "Swift 2")), "Swift is given twice"),
    ],
)
def test_f10_whatever_is_out_of_bounds_is_named(changes, problem):
    with pytest.raises(BadInput, match=problem):
        checked(replace(MARSHAL, **changes))


def test_f10_anything_in_the_armoury_is_within_the_bounds():
    for item in standard().items:
        equipped = carrying(MARSHAL, [item])
        assert checked(equipped).weapons == equipped.weapons


def test_armoury_items_bring_their_effects():
    items = map(standard().item, ("Terminator armour", "Shadow field", "Smite"))
    marshal = carrying(MARSHAL, items)
    assert (marshal.armour, marshal.invulnerable, marshal.ward, marshal.psyker) == (2, 5, 2, True)
    assert marshal.traits == ("+1 A", "Burns out")


def test_f11_the_card_says_how_its_class_was_found():
    placed = replace(checked(MARSHAL), weight="plasteel", typed_in=True)
    assert title(placed) == "Marshal · Plasteel weight class · typed in"
    priced = checked(replace(MARSHAL, points=120, weight="plasteel"))
    assert title(priced) == "Marshal · Plasteel · 120 points · imported"


def test_f10_psychic_powers_have_bounds_of_their_own():
    powers = tuple(Weapon(f"Power {n}", "Psychic", "5", shots=4, hands=0) for n in range(7))
    psyker = replace(ready_made()[0], weapons=powers[:6])
    assert checked(psyker).psyker
    with pytest.raises(BadInput, match="7 psychic powers; 6 is the limit"):
        checked(replace(psyker, weapons=powers))
    with pytest.raises(BadInput, match="Shots must be from 1 to 4"):
        checked(replace(psyker, weapons=(replace(powers[0], shots=5),)))
