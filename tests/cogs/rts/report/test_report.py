"""The report is true, leads with who lost what, and tells the rest in order."""

import re
from collections import Counter

import pytest

from cogs.rts.narration import tell
from cogs.rts.report import report
from rules.rts import game
from rules.rts.events import Attacked, Lost, Rolled, Spent, UnitChanged, Who
from rules.rts.orders import Assign, AttackTarget, Challenge, Concede, EndTurn, Split, Train
from rules.rts.units.plurals import plural
from tests.dice import Always
from tests.rules.rts.seeded import SEEDS, steps
from tests.rules.rts.table import MARINE, Table, gun

NAMES = ["alice", "bob", "carol"]
CAPTAIN, BOYZ = Who(0, "S4", "Captain"), Who(1, "S10", "Ork Boy")


def told(events, room=None):
    return report(NAMES[:2], events, room)


def test_it_says_who_did_what_to_whom_and_purchases_come_last():
    events = [
        Spent(0, "model", "Terminator", 40),
        Attacked(CAPTAIN, BOYZ, "Bolt pistol", (), 3, 3),
        *[Lost(BOYZ, "shooting", CAPTAIN, points=6)] * 3,
        Lost(Who(1, "HQ4", "Troops/HQ"), "melee", CAPTAIN, rank="building"),
    ]
    assert told(events) == [
        "🔶 **bob** lost 3 Ork Boyz and 1 Troops/HQ building",
        "🔵 Captain (S4) shot 3 Ork Boyz (S10)",
        "🔥 🔵 Captain (S4) destroyed **bob's Troops/HQ (HQ4)**",
        "🔵 **alice** bought 1 Terminator",
    ]


def busy_round():
    """Two seats' kills, of which the second's cost least, a hurt leader, and much small news."""
    nobz, veterans = Who(1, "S7", "Nob"), Who(0, "S13", "Veteran")
    shooters = [Who(0, f"S{number}", "Veteran") for number in (21, 23, 25)]
    return [
        Spent(0, "model", "Nob", 18),
        *(Attacked(who, BOYZ, "Lasgun", ()) for who in shooters),
        *(Lost(nobz, "shooting", who, 2, points=40) for who in shooters),
        Attacked(BOYZ, CAPTAIN, "Slugga", (), 1),
        Lost(veterans, "melee", nobz, 6, points=36),
    ]


def test_a_short_report_has_each_side_s_best_blow_and_a_leader_s_wound():
    text = "\n".join(told(busy_round(), 230))
    assert "cut down 6 Veterans" in text
    assert "1 wound off Captain" in text


def test_a_short_report_says_what_wiped_out_a_squad_however_cheap_it_was():
    scouts = Who(0, "S6", "Scout")
    events = [*busy_round(), Lost(scouts, "shooting", BOYZ, 2), UnitChanged(scouts, "destroyed")]
    assert "🔶 Ork Boyz (S10) shot 2 Scouts (S6), leaving none" in told(events, 230)


def test_purchases_never_take_the_room_of_anything_else():
    whole = told(busy_round())
    for room in range(len("\n".join(whole))):
        lines = told(busy_round(), room)
        assert whole[-1] not in lines or set(whole) <= set(lines)


def test_an_arrival_is_not_told_while_a_kill_is_left_out():
    events = [*busy_round(), UnitChanged(CAPTAIN, "arrived")]
    for room in range(len("\n".join(told(events)))):
        text = "\n".join(told(events, room))
        assert "arrived" not in text or "cut down 6 Veterans" in text


def test_guards_who_go_after_one_intruder_share_a_line():
    scouts = Who(0, "S6", "Scout")
    events = [UnitChanged(who, "intercepted", "S10") for who in (CAPTAIN, scouts)]
    lines = told([*events, Attacked(CAPTAIN, BOYZ, "Fist", ())])
    assert lines[0] == "🔵 Captain (S4) and Scouts (S6), on guard, went after Ork Boyz (S10)"


def test_a_retreat_is_told_even_if_the_squad_then_fell():
    events = [
        UnitChanged(CAPTAIN, "withdrew", "HQ1"),
        Lost(CAPTAIN, "shooting", BOYZ, rank="character"),
        UnitChanged(CAPTAIN, "destroyed"),
    ]
    assert "Captain (S4) got hurt, and fell back towards HQ1" in told(events)[1]


def test_a_charge_is_told_before_its_melee_and_nobody_fights_after_dying():
    events = [
        Rolled(BOYZ, "charge", (4, 4), 8, 5, True),
        Attacked(CAPTAIN, BOYZ, "Fist", (), 2, 2, melee=True),
        Lost(BOYZ, "melee", CAPTAIN, 2),
        UnitChanged(BOYZ, "destroyed"),
        Attacked(BOYZ, CAPTAIN, "Choppa", (), melee=True),
    ]
    assert told(events) == [
        "🔶 **bob** lost 2 Ork Boyz",
        "🔶 Ork Boyz (S10) charged Captain (S4)",
        "🔶 Ork Boyz (S10) struck at Captain (S4), to no effect",
        "🔵 Captain (S4) cut down 2 Ork Boyz (S10), leaving none",
    ]


@pytest.mark.parametrize("room", [None, 520])
def test_no_squad_shoots_strikes_or_charges_after_its_last_model_has_fallen(room):
    deaths = 0
    for before, _, events in (span for seed in SEEDS for span in spans(seed)):
        dead = set()
        for line in report(NAMES[: len(before.setup.armies)], events, room):
            if deed := re.search(r"\((S\d+)\) (shot|struck|charged|cut down|took)", line):
                # Two squads can destroy each other at one stroke.
                assert deed[1] not in dead or line.endswith("leaving none"), line
            dead |= set(re.findall(r"\((S\d+)\), leaving none", line))
        deaths += len(dead)
    assert deaths


@pytest.mark.parametrize(("models", "name"), [(1, "Ork Boy"), (2, "Ork Boyz")])
def test_a_squad_of_one_is_singular(models, name):
    lines = report(NAMES, [Attacked(BOYZ, CAPTAIN, "Slugga", (), 1)], sizes={"S10": models})
    assert lines == [f"🔶 {name} (S10) took 1 wound off Captain (S4)"]


def rout(edition):
    table = Table("Orks", edition=edition)
    mob = table.squad(1, 66, 10, "Gretchin", 8)
    table.squad(0, 50, 10, task=AttackTarget(mob.id, False), weapons=[gun(shots=3)])
    table.end(always=6)
    return told(table.events)


def test_those_who_flee_are_counted():
    assert "🔶 5 Gretchin (S1) fled the field" in rout(edition=2)
    assert "🔶 **bob** lost 8 Gretchin" in rout(edition=2)


def test_a_first_edition_log_admits_what_it_did_not_count():
    assert "🔶 **bob** lost 3 Gretchin and all that was left of S1" in rout(edition=1)


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("rises", [False, True])
def test_a_lord_who_rose_again_is_not_reported_lost(edition, rises):
    table = Table("Necrons", edition=edition)
    lord = table.squad(1, 30, 20, "Necron Lord")
    lord.models[0].wounds = 1
    table.squad(0, 20, 20, task=AttackTarget(lord.id, False), weapons=[gun(s=8, ap=1)])
    table.end(6, 6, 5 if rises else 1)
    text = "\n".join(told(table.events))
    assert ("Necron Lord (S1), who rose again" in text) == rises
    assert ("**bob** lost 1 Necron Lord" in text) == ("💀" in text) == (not rises)


@pytest.mark.parametrize("edition", [1, 2])
def test_friendly_fire_is_named(edition):
    table = Table("Orks", armed=True, edition=edition)
    table.squad(0, 19, 6, "Ork Boy")
    table.order(Assign(table.home.id, AttackTarget(table.squad(1, 20, 6, w=5).id)))
    table.end(always=5)
    assert "⚠️ Friendly fire: 🔵 Troops/HQ (HQ1) shot 1 Ork Boy (S1), leaving none" in told(
        table.events
    )


def test_a_first_edition_lord_who_rose_within_a_squad_is_not_counted_lost():
    rising = Rolled(Who(1, "S1", "Necron Lord"), "reanimate", (5,), 5, 5, True)
    volley = Attacked(CAPTAIN, Who(1, "S1", "Necron Warrior"), "Boltgun", (), 4, 3)
    assert told([volley, rising])[0] == "🔶 **bob** lost 2 Necron Warriors"


def test_wounds_and_misses_are_told():
    assert told(
        [Attacked(BOYZ, CAPTAIN, "Slugga", (), 1), Attacked(CAPTAIN, BOYZ, "Fist", ())]
    ) == [
        "🔶 Ork Boyz (S10) took 1 wound off Captain (S4)",
        "🔵 Captain (S4) shot at Ork Boyz (S10), to no effect",
    ]


def test_it_says_why_a_challenge_never_charged_and_who_split():
    table = Table(pool=100)
    table.squad(0, 20, 20, "Captain", task=Challenge(table.squad(1, 43, 20, "Chaplain").id))
    orders = Split(table.squad(0, 10, 30, MARINE, 5).id, 2), Train(table.home.id, "Scout", 2, False)
    _, events = game.apply(table.campaign, 0, EndTurn(orders), Always(1))
    assert told(events) == [
        "🔵 Captain (S2) could not challenge Chaplain (S1): still too far away",
        "🔵 2 Tactical Marines split from S3 as S5",
        "🔵 **alice** bought 2 Scouts",
    ]


def test_a_concession_says_what_left_the_map():
    table = Table()
    table.squad(1, 30, 20, MARINE, 3)
    _, events = game.apply(table.campaign, 1, Concede(), None)
    assert told(events) == ["🏳️ **bob conceded**. 3 models and 1 building left the map"]


@pytest.mark.parametrize("needed", [0, 2, 13])
def test_a_charge_never_needs_what_dice_cannot_miss_or_make(needed):
    assert "needing" not in tell(NAMES, Rolled(CAPTAIN, "charge", (1, 1), 2, needed, needed <= 2))


def forces(campaign, seat):
    """How many the seat has of each kind of model and building."""
    world, codex = campaign.world, campaign.setup.codex
    names = [model.unit for squad in world.squads if squad.seat == seat for model in squad.models]
    names += [f"{codex.building(b.kind).name} building" for b in world.buildings if b.seat == seat]
    return Counter(names)


def read(lines, opening, codex):
    """The models and buildings that the line with that opening lists."""
    kinds = [unit.name for unit in codex.units] + [f"{b.name} building" for b in codex.buildings]
    spellings = {s: k for k in kinds for s in (k, plural(k), f"{k} miner", f"{k} miners")}
    listed = Counter()
    for line in (line for line in lines if opening in line):
        for item in re.split(", | and ", line.partition(opening)[2]):
            number, _, name = item.partition(" ")
            if number.isdecimal() and not name.startswith("×"):
                listed[spellings[name]] += int(number)
    return listed


def spans(seed):
    played = steps(seed)
    for length in (1, 7, len(played)):
        for start in range(0, len(played), length):
            span = played[start : start + length]
            yield span[0][0], span[-1][3], [event for step in span for event in step[4]]


@pytest.mark.parametrize("seed", SEEDS)
def test_reported_losses_and_gains_equal_the_change_on_the_map(seed):
    losses = 0
    for before, after, events in spans(seed):
        names, codex = NAMES[: len(before.setup.armies)], before.setup.codex
        lines = report(names, events)
        for seat, name in enumerate(names):
            lost = read(lines, f"**{name}** lost ", codex)
            had = forces(before, seat) + read(lines, f"**{name}** bought ", codex)
            if after.world.players[seat].out:
                farewell = "".join(line for line in lines if line.startswith(f"🏳️ **{name} "))
                left = sum(map(int, re.findall(r"\d+", farewell)))
                assert had.total() == lost.total() + left
            else:
                assert had == forces(after, seat) + lost
            losses += lost.total()
    assert losses


@pytest.mark.parametrize("room", [0, 120, 400, 1000])
def test_every_destroyed_building_and_character_is_on_the_card(room):
    fallen = Counter()
    for before, after, events in (span for seed in SEEDS for span in spans(seed)):
        armies, codex = before.setup.armies, before.setup.codex
        text = "\n".join(report(NAMES[: len(armies)], events, room))
        assert len(text) <= room or all(line[0] in "🔥💀🏳⚠" for line in text.splitlines())
        standing = {building.label for building in after.world.buildings}
        for building in before.world.buildings:
            if building.label not in standing and not after.world.players[building.seat].out:
                assert re.search(rf"{building.label}\b", text)
                fallen["buildings"] += 1
        for seat, army in enumerate(armies):
            leaders = [unit.name for unit in codex.units_of(army.faction) if unit.role == "HQ"]
            for name in forces(before, seat) - forces(after, seat):
                if name in leaders and not after.world.players[seat].out:
                    assert name in text or plural(name) in text
                    fallen["characters"] += 1
    assert len(fallen) == 2
