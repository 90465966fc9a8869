"""The Balanced rules for campaigns (B12-B14)."""

import pytest

from formats.house_rules.builtin import balanced
from rules.dice import seeded
from rules.errors import Refusal
from rules.rts import game
from rules.rts.codex import standard
from rules.rts.economy import mining
from rules.rts.orders import Train
from rules.rts.presets import CampaignOptions, make_setup
from rules.rts.skirmish import armies, opening
from rules.rts.state import Army, Recruits
from tests.rules.duel.test_balanced import rule
from tests.rules.rts.table import FACTIONS, MARINE
from tests.rules.rts.test_faction_rules import marines, under

CODEX = balanced().codex


def army(unit, count, age=2):
    return Army("Space Marines", (Recruits(unit, count, mining=False),), age=age)


def test_b12_the_factions_are_as_listed():
    listed = [line for line in rule("B12").splitlines() if line.startswith("- ")]
    assert listed == [
        f"- **{each.name}:** income {each.mining}%, army {each.skirmish_army}%"
        + "".join(f", +{more} {role}" for role, more in each.training.items())
        + "."
        for each in CODEX.factions
    ]


def test_b12_a_larger_allowance_buys_a_larger_army_or_goes_to_the_pool():
    larger = marines(skirmish_army=120)
    assert armies.price(larger, army(MARINE, 25)) == 350
    with pytest.raises(Refusal, match="may cost 360"):
        armies.price(larger, army(MARINE, 26))
    assert opening.pool(larger, army(MARINE, 5)) == opening.pool(standard(), army(MARINE, 5)) + 60


def test_b13_the_changed_units_are_those_listed_and_keep_their_profiles():
    lines = rule("B13").splitlines()
    assert f"**{CODEX.building('troops-hq').hull_points} hull points**" in lines[0]
    for old, new in zip(standard().units, CODEX.units, strict=True):
        assert (old.profile, old.weapons, old.keywords) == (new.profile, new.weapons, new.keywords)
        if new.points != old.points:
            assert new.name in lines[0]
            assert f"**{new.points}**" in lines[0]
        if new.ages:
            heading = f"- **Age {' or '.join(map(str, new.ages))}:**"
            assert any(line.startswith(heading) and new.name in line for line in lines)


def test_b13_no_monster_can_be_trained_on_the_first_turn():
    leaders = (unit for unit in CODEX.units if unit.role == "HQ")
    monsters = [unit for unit in leaders if any("Monstrous" in kind for kind in unit.types)]
    assert len(monsters) == 4
    for unit in [*monsters, CODEX.unit("Necrons", "Destroyer Lord")]:
        table = under(CODEX, unit.faction, pool=900)
        table.refuses(Train(table.home.id, unit.name), "age")


@pytest.mark.parametrize(
    ("brought", "why"),
    [
        (army(MARINE, 5, age=4), "cannot start in age 4"),
        (army("Terminator", 5), "240 points of Elites, and you may start with"),
    ],
)
def test_b14_a_starting_army_is_neither_late_nor_all_of_one_role(brought, why):
    assert armies.price(standard(), brought)
    with pytest.raises(Refusal, match=why):
        armies.price(CODEX, brought)


@pytest.mark.parametrize("faction", FACTIONS)
def test_b14_every_default_army_is_legal_and_nearly_full(faction):
    for age in CODEX.skirmish_rules.ages:
        spent = armies.price(CODEX, armies.default(CODEX, faction, age))
        assert spent >= 0.85 * CODEX.army_points(faction)


def test_b14_each_age_adds_more_to_income():
    setup = make_setup(CampaignOptions("skirmish"), CODEX, ["Orks", "Tau"], "1")
    campaign, _ = game.start(setup, seeded(1))
    assert mining.age_bonus(game.view(campaign, 0).field(), 0) == 85
    assert "**85%**" in rule("B14")
