"""Challenges and duels on the map (H3-H9)."""

import random

import msgspec
import pytest

from rules.dice import seeded
from rules.duel.events import Struck
from rules.duel.state import FightOn, Strike
from rules.errors import Refusal
from rules.rts import game
from rules.rts.duels import bouts
from rules.rts.events import Attacked, Duelled, Rolled, UnitChanged
from rules.rts.orders import (
    Answer,
    Assign,
    AttackTarget,
    Challenge,
    Concede,
    EndTurn,
    Fight,
    Hold,
    Join,
    StandingAnswer,
    Undo,
)
from rules.rts.state import Campaign
from rules.rts.units import champions
from tactics.rts.computers import COMMANDERS
from tests.dice import Always, Script
from tests.rules.rts.invariants import check
from tests.rules.rts.table import FACTIONS, MARINE, TANK, WALKER, Table, blade, has, place

HERO = {"role": "HQ", "largest": 1, "w": 3, "keywords": ("Independent Character",)}
TAUNT = Strike("taunt")


class Scene:
    """Two heroes an inch apart, each perhaps leading a squad. Ours is ordered to challenge."""

    def __init__(self, ours=None, theirs=None, escorts=(0, 0), locked=False, **options):
        self.table = table = Table(**options)
        self.ours = self._party(0, 29, ours, escorts[0])
        self.theirs = self._party(1, 32 if "hull" in (ours or {}) else 31, theirs, escorts[1])
        if locked:
            self.ours.foes, self.theirs.foes = [self.theirs.id], [self.ours.id]
        table.order(Assign(self.ours.id, Challenge(self.theirs.id)))
        self.campaign, self.events = None, []

    def _party(self, seat, x, traits, escort):
        table = self.table
        hero = table.squad(seat, x, 20, **HERO | (traits or {}))
        if not escort:
            return hero
        squad = table.squad(seat, x, 21, count=escort, w=9)
        squad.models += hero.models
        table.field.remove(hero)
        return squad

    def play(self, seat, order, *faces, always=None):
        dice = Always(always) if always else Script(*faces)
        before = self.campaign or self.table.campaign
        self.campaign, self.events = game.apply(before, seat, order, dice)
        assert always or not dice.left, f"{dice.left} were never rolled"
        check(self.campaign)
        return self

    def charge(self):
        return self.play(0, EndTurn(), 3, 3)

    def accept(self):
        return self.charge().play(1, Answer(True), always=1)

    def round(self, *faces, always=None):
        self.play(0, game.fallback(self.campaign, 0))
        return self.play(1, game.fallback(self.campaign, 1), *faces, always=always)

    def refuses(self, seat, order, why):
        with pytest.raises(Refusal, match=why):
            game.apply(self.campaign, seat, order, Script())

    @property
    def world(self):
        return self.campaign.world

    def squads(self, seat):
        return [squad for squad in self.world.squads if squad.seat == seat]

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def befell(self):
        return [event.what for event in self.of(UnitChanged)]

    def morale(self):
        return [(e.needed, e.passed) for e in self.of(Rolled) if e.reason == "morale"]

    def blows(self, seat):
        [round_] = self.of(Duelled)
        return next(e for e in round_.events if isinstance(e, Struck) and e.seat == seat)


def test_h3_a_campaign_can_be_played_without_duels():
    with pytest.raises(Refusal, match="without duels"):
        Scene(duels=0)


def test_h3_a_refused_challenge_counts():
    scene = Scene(duels=1).charge().play(1, Answer(False), always=1)
    assert champions.duels_left(game.view(scene.campaign, 0).field()) == 0
    scene.refuses(1, Assign(scene.theirs.id, Challenge(scene.ours.id)), "No duels are left")


def test_h3_one_duel_at_a_time():
    scene = Scene()
    ours, theirs = scene.table.squad(0, 10, 30, **HERO), scene.table.squad(1, 60, 30, **HERO)
    scene.accept().round(always=1).refuses(1, Assign(theirs.id, Challenge(ours.id)), "at a time")


@pytest.mark.parametrize(
    ("traits", "count", "always", "if_agreed"),
    [
        ({"role": "HQ"}, 1, True, True),
        ({"largest": 1}, 1, True, True),
        ({"types": ("Monstrous Creature",)}, 2, True, True),
        (WALKER, 2, True, True),
        ({**TANK, "largest": 1}, 1, False, False),
        ({}, 1, False, True),
        ({}, 2, False, False),
    ],
)
def test_h4_who_may_duel(traits, count, always, if_agreed):
    for agreed, expected in ((False, always), (True, if_agreed)):
        table = Table(leaders_duel=agreed)
        squad = table.squad(0, 30, 20, count=count, **traits)
        assert bool(champions.duellist(table.field, squad)) == expected


def test_h4_a_sergeant_duels_only_by_agreement():
    for agreed in (False, True):
        table = Table(leaders_duel=agreed)
        squad = table.squad(0, 30, 20, MARINE, 3)
        squad.models[1].upgrades = ("Sergeant",)
        assert champions.duellist(table.field, squad) is (squad.models[1] if agreed else None)


def test_h4_both_sides_need_a_duellist():
    table = Table()
    hero, mob = table.squad(0, 30, 20, **HERO), table.squad(1, 40, 20, count=2)
    table.refuses(Assign(hero.id, Challenge(mob.id)), f"{mob.label} has nobody")
    table.refuses(Assign(hero.id, Challenge(table.homes[1].id)), "is a building")


def test_h5_a_charge_that_connects_issues_the_challenge_and_stops_the_turn():
    scene = Scene().charge()
    assert (scene.world.stage, game.waiting(scene.campaign)) == ("answer", (1,))
    assert [(e.what, e.detail) for e in scene.of(UnitChanged)] == [
        ("challenged", scene.theirs.label)
    ]
    assert [who.seat for who in game.view(scene.campaign, None).challenge] == [0, 1]
    assert game.fallback(scene.campaign, 1) == Answer(True)
    for order in (EndTurn(), Undo(), Assign(scene.ours.id, Hold())):
        scene.refuses(0, order, "waiting for a challenge")
    scene.refuses(0, Answer(True), "No challenge")
    scene.refuses(1, Fight(Strike()), "No duel")


def test_h5_a_failed_charge_issues_nothing():
    scene = Scene()
    scene.theirs.models[0].x += 12 * (2 * scene.theirs.models[0].radius)
    scene.play(0, EndTurn(), 1, 1)
    assert (scene.world.challenges, scene.world.seat) == (0, 1)
    assert scene.squads(0)[0].task == Challenge(scene.theirs.id)


def test_h6_a_lone_refuser_flees_from_the_challenger_and_must_regroup():
    scene = Scene().charge().play(1, Answer(False), 3, 3)
    [coward] = scene.squads(1)
    assert coward.fleeing
    assert place(coward)[0] >= 36
    assert not scene.of(Attacked)
    scene.play(1, EndTurn(), always=6)
    assert [e.passed for e in scene.of(Rolled) if e.reason == "regroup"] == [False]


@pytest.mark.parametrize(("face", "fleeing"), [(2, [(2, False), (1, True)]), (3, [(3, True)])])
def test_h6_its_squad_tests_at_minus_three_or_flees_with_it(face, fleeing):
    scene = Scene(escorts=(0, 2)).charge().play(1, Answer(False), always=face)
    assert scene.morale()[0] == (5, face == 2)
    assert [(len(squad.models), squad.fleeing) for squad in scene.squads(1)] == fleeing


def test_h6_friends_within_twelve_inches_test_or_flee():
    scene = Scene()
    scene.table.squad(1, 31, 32), scene.table.squad(1, 31, 36)
    scene.charge().play(1, Answer(False), always=5)
    assert scene.morale() == [(8, False)]
    assert [squad.fleeing for squad in scene.squads(1)] == [True, True, False]


@pytest.mark.parametrize("theirs", [has("Fearless"), WALKER])
def test_h6_the_fearless_and_walkers_cannot_refuse(theirs):
    scene = Scene(theirs=theirs).play(1, StandingAnswer(False)).charge()
    assert (scene.befell(), scene.world.stage) == (["challenged", "accepted"], "duel")


@pytest.mark.parametrize(("answer", "what"), [(True, "accepted"), (False, "refused")])
def test_h6_a_standing_answer_is_private_and_spares_the_wait(answer, what):
    scene = Scene().play(1, StandingAnswer(answer))
    assert (scene.campaign.decision, scene.campaign.step, scene.events) == (1, 1, [])
    seen = [game.view(scene.campaign, v).world.players[1].standing_answer for v in (0, 1, None)]
    assert seen == [None, answer, None]
    assert scene.play(0, EndTurn(), always=3).befell() == ["challenged", what]


def test_h7_in_a_melee_there_is_no_refusing_and_no_charge_attack():
    scene = Scene(locked=True).play(1, StandingAnswer(False)).play(0, EndTurn())
    assert game.waiting(scene.campaign) == (0, 1)
    scene.refuses(0, Fight(Strike("lunge")), "not one of your choices")
    Scene().accept().play(0, Fight(Strike("lunge")))


def test_h8_one_round_in_each_duellists_assault_phase_at_current_wounds():
    scene = Scene(seats=3)
    scene.theirs.models[0].wounds = 2
    scene.accept().round(4, 1, 4, 1)
    assert (scene.world.seat, scene.squads(1)[0].models[0].wounds) == (1, 1)
    assert game.view(scene.campaign, 0).duel.waiting == ()
    scene.refuses(0, Fight(Strike()), "next round")
    scene.play(1, EndTurn()).refuses(2, Fight(Strike()), "two other players")
    scene.round(1, 1).play(2, EndTurn())
    assert (scene.world.seat, scene.world.stage, scene.of(Duelled)) == (0, "orders", [])


def test_h8_fighting_on_plays_one_round_a_turn_unasked():
    scene = Scene().accept().play(0, Fight(FightOn())).play(1, Fight(FightOn()), 1, 1, 1)
    assert len(scene.play(1, EndTurn(), 1, 1).of(Duelled)) == 1
    scene.play(1, Fight(FightOn(False))).play(0, EndTurn())
    assert game.waiting(scene.campaign) == (1,)


@pytest.mark.parametrize(("strength", "wounds"), [(7, 1), (8, 3)])
def test_h8_double_toughness_kills_outright(strength, wounds):
    scene = Scene({"s": strength}).accept().round(4, 1, 2, 1)
    assert scene.blows(0).wounds == wounds
    assert ("won-duel" in scene.befell()) == (scene.world.bout is None) == (wounds == 3)
    assert scene.world.players[1].losses == (wounds == 3)


@pytest.mark.parametrize(
    ("ours", "attacks"),
    [
        ({"weapons": (blade(), blade())}, 3),
        ({"weapons": (blade("Two-handed"), blade())}, 2),
        (has("Rage"), 3),
    ],
)
def test_h8_map_keywords_count_the_attacks(ours, attacks):
    assert len(Scene(ours).accept().round(always=1).blows(0).rolls[0].dice) == attacks


def test_h8_rending_is_the_maps_and_works_on_the_roll_to_wound():
    scene = Scene({"weapons": (blade("Rending"),)}, {"armour": 2, "t": 9})
    assert scene.accept().round(4, 4, 6, 5, 1).blows(0).wounds == 1


def test_h8_a_walker_keeps_its_damage():
    scene = Scene({"s": 10}, WALKER).charge().round(4, 1, 6, 5, 1)
    [walker] = scene.squads(1)[0].models
    assert (walker.wounds, "immobilised" in walker.marks) == (2, True)


def test_h8_the_squads_fight_each_other_and_cannot_touch_the_duellists():
    scene = Scene(escorts=(2, 2)).accept()
    hosts = {scene.ours.label, scene.theirs.label}
    assert {e.target.label for e in scene.of(Attacked)} == hosts
    scene.round(always=1).refuses(
        1, Assign(scene.theirs.id, AttackTarget(scene.world.duelling[0])), "duel"
    )
    assert not set(scene.world.duelling) & set(game.legal(game.view(scene.campaign, 1)).targets)


def test_h8_a_squad_with_nobody_left_to_fight_is_free():
    scene = Scene(escorts=(2, 0)).accept()
    assert not scene.of(Attacked)
    assert (scene.squads(0)[0].foes, scene.squads(0)[0].task) == ([], Hold())


def test_h9_a_survivor_in_coherency_rejoins_at_once_even_in_a_melee():
    scene = Scene({"s": 8}, escorts=(2, 2)).accept().round(4, 1, 2, 1)
    [squad] = scene.squads(0)
    assert (squad.id, len(squad.models), squad.foes) == (scene.ours.id, 3, [scene.theirs.id])


def test_h9_the_survivor_and_its_squad_run_back_together():
    scene = Scene({"s": 8}, escorts=(2, 0)).accept()
    for model in scene.squads(0)[0].models:
        model.x -= 20 * 2 * model.radius
    host, survivor = scene.round(4, 1, 2, 1).squads(0)
    assert (host.task, survivor.task) == (Join(survivor.id), Join(host.id))
    scene.play(1, EndTurn()).play(0, EndTurn(), always=5)
    assert "run" in [event.reason for event in scene.of(Rolled)]
    [squad] = scene.squads(0)
    assert (squad.id, squad.task, "rejoining" in squad.marks) == (host.id, Hold(), False)


def test_a_secret_choice_shows_in_nobody_elses_view():
    scene = Scene(seats=3).accept()
    decision, views = scene.campaign.decision, []
    for order in (Strike(), TAUNT, FightOn()):
        scene.play(0, Fight(order))
        assert (scene.campaign.decision, game.waiting(scene.campaign)) == (decision, (1,))
        views.append([game.view(scene.campaign, viewer) for viewer in (1, 2, None)])
    assert views[0] == views[1] == views[2]
    assert game.view(scene.play(0, Fight(TAUNT)).campaign, 0).duel.own_pick == TAUNT


@pytest.mark.parametrize("stage", [Scene.charge, Scene.accept])
@pytest.mark.parametrize("seat", range(3))
def test_conceding_works_while_the_turn_waits(stage, seat):
    scene = stage(Scene(escorts=(2, 2), seats=3))
    before = scene.world.stage
    scene.play(seat, Concede(), always=1)
    expected = [("orders", 1), ("orders", 2), (before, 0)][seat]
    assert (scene.world.stage, scene.world.seat) == expected
    assert (scene.world.bout is None) == (seat < 2)


@pytest.mark.parametrize("faction", FACTIONS)
def test_random_duels_keep_the_game_sound_and_a_saved_twin_in_step(faction):
    rng, table = random.Random(faction), Table(faction, seats=3, leaders_duel=True, duels=9)
    units = table.setup.codex.units_of(faction)
    able = [u.name for u in units if u.role == "HQ" or "Walker" in u.types]
    troops = next(unit.name for unit in units if unit.can_mine)
    for seat in range(3):
        for y in (14, 26):
            hero = table.squad(seat, 26 + 7 * seat, y, rng.choice(able))
            squad = table.squad(seat, 26 + 7 * seat, y + 2, troops, 3)
            if table.field.all_have(hero, "Independent Character"):
                game.carry_out(table.field, seat, Assign(hero.id, Join(squad.id)))
    campaign = table.campaign
    for step in range(40):
        if campaign.result:
            break
        seat = rng.choice(game.waiting(campaign))
        seen = game.view(campaign, seat)
        if seen.world.stage == "orders":
            options, order = game.legal(seen), EndTurn()
            for squad in options.squads:
                challenge = Assign(squad, Challenge(rng.choice(options.targets)))
                try:
                    campaign, _ = game.apply(campaign, seat, challenge, None)
                except Refusal:
                    continue
        else:
            order = COMMANDERS[rng.choice(["easy", "random"])](seen, seeded(step))
        saved = msgspec.json.encode(campaign)
        after = game.apply(campaign, seat, order, seeded(faction, str(step)))
        assert msgspec.json.encode(campaign) == saved, "apply changed its input"
        twin = msgspec.json.decode(saved, type=Campaign)
        assert game.apply(twin, seat, order, seeded(faction, str(step))) == after
        campaign, _ = after
        check(campaign)
    assert campaign.world.challenges


@pytest.mark.parametrize(("on_turn", "next_round"), [(0, 0), (1, 1), (2, 0)])
def test_h8_the_next_round_is_at_the_end_of_either_duellists_turn(on_turn, next_round):
    scene = Scene(locked=True, seats=3)
    assert bouts.next_round_in(scene.table.world) is None
    campaign, _ = game.apply(scene.table.campaign, 0, EndTurn(), Always(1))
    campaign.world.seat = on_turn
    assert bouts.next_round_in(campaign.world) == next_round
