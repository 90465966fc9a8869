"""The Balanced rules for duels (B1-B11)."""

from itertools import product

import msgspec
import pytest

from formats.house_rules.builtin import balanced
from rules import book
from rules.duel import game
from rules.duel.events import ReadOutcome, RoundBegan, Struck
from rules.duel.read import family_of, read_of
from rules.duel.repertoire import specials_of
from rules.duel.state import Result, Strike, Terms
from rules.fighters.assembly import appraise
from rules.fighters.catalogue import label_of, standard
from rules.fighters.idle import idle_purchases
from rules.fighters.model import Build
from rules.ruleset import standard as original
from tests.rules.duel.bouts import Bout, dummy, fighter, walker

RULES = balanced()
ONE_OF = {"might": "plain", "trick": "low-blow", "guard": "take-distance"}


def bout(*fighters, **given):
    return Bout(*fighters, changes=RULES.changes, **given)


def rule(number):
    return book.search(number)[0].text


def test_original_terms_and_rounds_are_encoded_without_the_read():
    played = Bout().round("1")
    assert list(msgspec.to_builtins(played.duel.terms)) == [
        *("type", "fighters", "mode", "stun", "attacks")
    ]
    told = msgspec.json.encode(played.events)
    assert b"read" not in told
    assert b"free" not in told
    assert family_of(played.duel.terms, Strike()) is None


@pytest.mark.parametrize(("a", "b"), list(product(ONE_OF, repeat=2)))
def test_b1_each_family_beats_one_other(a, b):
    wins = {("might", "trick"), ("trick", "guard"), ("guard", "might")}
    winner = 0 if (a, b) in wins else 1 if (b, a) in wins else None
    played = bout(dummy(), dummy(), wounds=(5, 5), mode="epic").round("", ONE_OF[a], ONE_OF[b])
    gave = None if winner is None else RULES.changes.read
    assert played.all(RoundBegan)[0].read == ReadOutcome((a, b), winner, gave)
    assert played.wounds == {0: (5, 4), 1: (4, 5), None: (5, 5)}[winner]


def test_b1_is_told_in_one_line():
    assert read_of(bout().duel.terms).summary == (
        "Might beats Trick, Trick beats Guard, Guard beats Might. Winner: a free wound."
    )


def test_b1_a_failed_jump_is_might_and_a_good_one_escapes_the_read():
    def jumped(faces):
        return bout(dummy("Bolt pistol"), mode="epic").round(faces, "jump", "take-distance")

    assert jumped("4").wounds == (4, 5)
    assert jumped("5").wounds == (5, 5)


def test_b1_arena_mode_has_no_read():
    played = bout(mode="arena").round("1")
    assert read_of(played.duel.terms) is None
    assert played.all(RoundBegan)[0].read is None


def test_b2_the_families_are_those_listed():
    terms = bout().duel.terms
    listed = dict(
        line.removeprefix("- **").lower().split(":** ")
        for line in rule("B2").splitlines()
        if line.startswith("- ")
    )
    for key, special in specials_of(terms).items():
        name = special.name.lower().removesuffix(" burst")
        assert [family for family in listed if name in listed[family]] == [
            family_of(terms, Strike(key))
        ]
    assert bout().round("1 6 1", "taunt").wounds == (4, 5), "a Trick loses, whatever its roll-off"


def test_b3_nothing_stops_the_free_wound():
    tough = dummy(t=10, armour=2, invulnerable=2, rules=["unfeeling"])
    played = bout(dummy(), tough, mode="epic").round("", "take-distance")
    assert played.wounds == (5, 4)
    assert [(struck.seat, struck.free) for struck in played.all(Struck)] == [(0, True)]
    assert bout(dummy(), walker()).round("", "take-distance").wounds == (5, 4)


def test_b3_the_free_wound_lands_first_and_can_kill():
    played = bout(dummy(), fighter(i=10), wounds=(1, 1)).round("", "take-distance")
    assert played.duel.result == Result(0, "slain")


def test_b3_fighters_whose_blows_cannot_hurt_are_not_in_a_stalemate():
    pair = (fighter(s=1, t=9),) * 2
    assert game.start(Terms(pair, "honour"), None)[0].result == Result(None, "stalemate")
    assert game.start(RULES.terms(pair, "honour"), None)[0].result is None


def test_b4_frenzy_has_two_more_attacks_and_the_foe_rerolls_misses():
    played = bout(fighter(), fighter(), phase="charge").round("1111 1 4 4", "frenzy")
    assert played.volleys == "A: 4 hit 4+; B: 1 hit 4+, 1 wound 4+"


def test_b5_fast_strike_is_quicker_and_has_one_more_attack_but_is_weaker():
    played = bout(fighter(), fighter(i=5), turn=1).round("41 5 1", "fast-strike")
    assert played.volleys == "A: 2 hit 4+, 1 wound 5+; B: 1 hit 4+"


def test_b6_low_blow_wounds_and_always_winds():
    played = bout(fighter(a=3), dummy(ws=5)).round("41 4", "low-blow", "low-blow")
    assert (played.volleys, played.wounds) == ("A: 2 hit 4+, 1 wound 4+", (5, 4))
    played = bout(fighter(a=3), dummy(ws=5)).round("11", "low-blow")
    assert played.round("111").volleys == "A: 3 hit 3+"
    assert played.round("111").volleys == "A: 3 hit 4+"


def test_b7_decapitation_is_a_few_mighty_blows_that_leave_you_winded():
    played = bout(fighter(a=3), fighter(i=6), wounds=(5, 1)).round("41 1 1", "decapitation")
    assert played.volleys == "A: 2 hit 4+, 1 wound 2+; B: 1 hit 4+"
    assert played.duel.position.sides[0].conditions == {"winded", "final-spent"}


def test_b8_fall_on_is_quicker_and_rerolls_a_miss():
    played = bout(walker(a=1), fighter(i=6), wounds=(5, 1)).round("1 4 2", "fall-on")
    assert played.volleys == "A: 1 hit 4+, 1 wound 2+"
    assert played.duel.result == Result(0, "slain")


def test_b9_the_prices_are_those_listed():
    changed = [
        f"{label_of(new.name)} {new.points}"
        for section in ("bases", "items", "upgrades")
        for old, new in zip(original().entries(section), RULES.entries(section), strict=True)
        if old.points != new.points
    ]
    lists = [line.partition(":** ")[2] for line in rule("B9").splitlines() if line.startswith("- ")]
    assert sorted(changed) == sorted(", ".join(each.rstrip(".") for each in lists).split(", "))


def test_b10_the_bans_are_those_listed():
    lines = [line for line in rule("B10").splitlines() if line.startswith("- ")]
    bans = [("anyone", each) for each in RULES.catalogue.banned]
    bans += [(base.name, each) for base in RULES.catalogue.bases for each in base.banned]
    assert len(lines) == len({banned for _, banned in bans})
    for bearer, banned in bans:
        assert any(bearer in line and label_of(banned) in line for line in lines)


def test_b10_the_armoured_avatar_is_no_longer_legal():
    build = Build("A", "Avatar", ("Aspect armour", "Forceshield"), ("toughness",))
    assert appraise(build, standard())[2:] == ([], [])
    assert appraise(build, RULES.catalogue).problems == [
        "+1 Toughness is banned for an Avatar under these rules."
    ]


def test_b11_ready_made_fighters_keep_their_names_bases_and_classes():
    def identities(rules):
        return [(each.name, each.base, each.weight, each.story) for each in rules.ready_made]

    assert identities(RULES) == identities(original())
    assert not any(idle_purchases(build, RULES.catalogue) for build in RULES.catalogue.fighters)
