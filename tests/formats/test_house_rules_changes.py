"""Packs that change standard attacks, add a read, remove or ban things, or extend Balanced."""

import re

import pytest

from formats.house_rules.builtin import balanced
from formats.house_rules.differences import differences
from formats.house_rules.reading import read, stored
from formats.house_rules.template import template
from rules.duel.read import family_of
from rules.duel.repertoire import specials_of
from rules.duel.specials import SPECIALS
from rules.duel.state import Strike
from rules.errors import BadInput
from rules.fighters.assembly import appraise
from rules.fighters.model import Build, Extra
from rules.fighters.shopping import offered
from rules.ruleset import standard
from tests.formats.test_house_rules import pack
from tests.rules.duel.bouts import Bout, fighter

BARGE = {"name": "Barge", "kind": "offensive", "self": {"strength": 1}}


def terms_of(rules):
    return rules.terms((fighter(), fighter()))


def test_only_the_built_in_pack_is_balanced():
    assert stored(balanced().text).is_balanced
    assert not standard().is_balanced
    assert not stored(balanced().text.replace("wounds = 1", "wounds = 2")).is_balanced
    assert not pack(extends="balanced").is_balanced


def test_a_pack_that_leaves_duels_alone_gives_the_original_terms():
    assert terms_of(pack(economy={"age_2": 1})) == terms_of(standard())


def test_an_extension_keeps_all_that_it_does_not_change():
    assert differences(balanced(), pack(extends="Balanced")) == []
    ours = pack(
        extends="balanced",
        read={"winner": {"attacks": 1}},
        attacks=[{"name": "fast strike", "self": {"strength": -2}}, BARGE | {"family": "trick"}],
    )
    assert differences(balanced(), ours) == [
        "The read: Might beats Trick, Trick beats Guard, Guard beats Might."
        " Winner: a free wound; +1 Attack.",
        "Attacks, Fast Strike: You: −2 Strength, +2 Initiative, +1 Attack.",
        "New in attacks, Barge: offensive, trick. You: +1 Strength.",
    ]
    assert family_of(terms_of(ours), Strike("barge")) == "trick"


def test_the_differences_list_balanced_both_ways():
    there, back = differences(standard(), balanced()), differences(balanced(), standard())
    assert {"Attacks, Taunt: Trick.", "Banned: none → Unfeeling"} <= set(there)
    assert "Upgrades, +1 invulnerable save: points 30 → 40" in there
    assert {"The read is gone.", f"Attacks, Frenzy: {SPECIALS['frenzy'].summary}"} <= set(back)


def test_effects_come_on_top_of_a_standard_attack():
    rules = pack(attacks=[{"name": "Take Distance", "self": {"attacks": 1}}])
    assert specials_of(terms_of(rules))["take-distance"].summary.endswith("Also you: +1 Attack.")
    assert Bout(changes=rules.changes).round("11", "take-distance").volleys == "A: 2 hit 5+"


def test_a_read_can_give_effects_and_no_wound():
    prize = {"winner": {"attacks": 2}, "loser": {"hit_penalty": 1}}
    rules = pack(read=prize, attacks=[{"name": "Taunt", "family": "trick"}])
    bout = Bout(fighter(), fighter(), changes=rules.changes).round("1 111", b="take-distance")
    assert (bout.volleys, bout.wounds) == ("A: 1 hit 6+; B: 3 hit 5+", (5, 5))


def test_what_is_removed_is_gone():
    gone = {"attacks": ["taunt"], "bases": ["Colonel"], "fighters": ["Brother Aldric"]}
    rules = pack(remove=gone | {"units": ["Bloodthirster"]})
    assert differences(standard(), rules)[0] == "Gone from attacks: Taunt"
    assert len(differences(standard(), rules)) >= 4
    assert set(Bout().offered()) - set(Bout(changes=rules.changes).offered()) == {"taunt"}
    assert "Bloodthirster" not in {unit.name for unit in rules.codex.units}


def test_what_is_banned_is_neither_legal_nor_offered():
    bases = [{"name": "Colonel", "banned": ["weapon skill"]}]
    catalogue = pack(banned=["power fist", "Hatred"], bases=bases).catalogue
    build = Build("C", "Colonel", ("Power fist",), ("weapon-skill",), (Extra("hatred"),))
    assert appraise(build, catalogue).problems == [
        "Power fist is banned under these rules.",
        "+1 Weapon Skill is banned for a Colonel under these rules.",
        "Hatred is banned under these rules.",
    ]
    for shelf, key in {
        "melee": "Power fist",
        "upgrades": "weapon-skill",
        "rules": "hatred",
    }.items():
        assert key in {w.key for w in offered(Build("C", "Colonel"), shelf, standard().catalogue)}
        assert key not in {ware.key for ware in offered(Build("C", "Colonel"), shelf, catalogue)}
        assert key in {ware.key for ware in offered(build, shelf, catalogue)}, "to put it back"


def test_every_example_in_the_template_works():
    text = re.sub(r"^# (?=\[.*\]$|\w+ = )", "", template(), flags=re.MULTILINE)
    assert len(differences(balanced(), read(text.encode()))) == 5


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('extends = "balancd"', 'Line 2, The pack, extends: There is no rule set called "balancd"'),
        ("extends = 3", "Choose from: original, balanced"),
        ("[read]", "Line 2, [read]: Winning it would have no effect"),
        ("[read]\nwounds = 9", "Line 3, [read], wounds: It must be a whole number from 0 to 2"),
        ("read = 1", "It must be a table"),
        ("[read]\nwounds = 1", "Trick needs an attack that every fighter can always use"),
        ('extends = "balanced"\n[remove]\nattacks = ["Take Distance"]', "Guard needs an attack"),
        ('[[attacks]]\nname = "Parry"', 'Line 2, [[attacks]] "Parry": It has no effect'),
        ('[[attacks]]\nname = "Parry"\nreplace = true', "It has no effect"),
        ('[[attacks]]\nname = "Parry"\nfamily = "trick"', "no effect without a [read]"),
        ('[[attacks]]\nname = "Parry"\nfamily = "x"', "one of guard, might, trick"),
        ('[[attacks]]\nname = "Fall On"\nself.strength = 1', "strength would have no effect"),
        ('[[attacks]]\nname = "Parry"\nself.ws = 1\n[[attacks]]\nname = "parry"', "given twice"),
        ('[[attacks]]\nname = "Parry"\nself.ws = 1\n[remove]\nattacks = "Parry"', "also removed"),
        ('[[attacks]]\nname = "B"\nkind = "final"\nself.ws = 1\nfamily = "guard"', "a [read]"),
        ('[remove]\nattacks = ["Plain attack"]', "Line 3, [remove], attacks: The plain attack"),
        ('[remove]\nbases = ["Colonle"]', 'Did you mean "Colonel"?'),
        ('[remove]\nbases = ["Archon"]', '"Vexa the Flayer": There is no base called "Archon"'),
        ('[remove]\nbases = ["Colonel"]\n[[bases]]\nname = "Colonel"', "also removed"),
        ('banned = ["Powr fist"]', "Line 2, The pack, banned: There is no item, upgrade or extra"),
        ("banned = 3", "It must be a list"),
        ('banned = ["Smite"]', "Smite is not sold to a fighter"),
        ('banned = ["Agoniser"]', '"Vexa the Flayer": Agoniser is banned'),
        ('[[bases]]\nname = "Avatar"\nbanned = ["Choppa"]', "Choppa is not sold to an Avatar"),
        ('[[upgrades]]\nname = "luck"\npoints = 1', 'There is no upgrade called "luck"'),
    ],
)
def test_a_mistake_is_named_once(text, problem):
    with pytest.raises(BadInput) as error:
        read(f'name = "Ours"\n{text}'.encode())
    (found,) = error.value.problems
    assert problem in found
