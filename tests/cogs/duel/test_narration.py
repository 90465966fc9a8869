import re
from collections import Counter

import pytest
from msgspec.structs import replace

from cogs.duel import narration
from cogs.duel.prose import blows, phrases
from cogs.duel.prose.beats import beats_of
from rules.duel import events
from rules.duel.specials import SPECIALS
from rules.duel.state import SEATS, Terms
from rules.fighters.assembly import ready_made
from tests.cogs.duel.seeded_duels import fight, many

NAMES = "Alpha", "Omega"
HARM = re.compile(r"\*\*(\d+) (wound|hull point)s?\*\*")


def told_beats():
    for duel in many():
        for beat in beats_of(duel.events):
            lines = narration.tell(duel.terms, NAMES, beat)
            yield duel.terms, beat, [line for line in lines if not line.startswith("-# ")]


def subject(line):
    return NAMES.index(re.search("|".join(NAMES), line)[0])


def test_the_wounds_and_weapons_named_are_those_of_the_events():
    for terms, beat, lines in told_beats():
        dealt, told = Counter(), Counter()
        for volley in beat.volleys:
            dealt[volley.seat] += volley.wounds
        for line in lines:
            if harm := HARM.search(line):
                seat = subject(line)
                told[seat] += int(harm[1])
                wounding = [each for each in beat.volleys if each.seat == seat and each.wounds]
                assert any(
                    each.weapon.removesuffix(" (melee)") in line
                    or (each.free and "out-reads" in line)
                    or (each.target == seat and re.search("Perils|overheats", line))
                    for each in wounding
                ), line
                units = {bool(terms.fighters[each.target].hull) for each in wounding}
                assert (harm[2] == "hull point") in units
        assert told == dealt


@pytest.mark.parametrize(
    ("stop", "purpose", "any_passed"),
    [("missed", "hit", False), ("parried", "parry", True), ("armour", "save", True)],
)
def test_an_attack_is_said_to_be_stopped_by_what_stopped_it(stop, purpose, any_passed):
    checked = 0
    for _, beat, lines in told_beats():
        for line in lines:
            if any(line.endswith(f"{tail}.") for tail in blows.STOPS[stop].split("|")):
                own = [
                    v for v in beat.volleys if v.seat == subject(line) != v.target and not v.free
                ]
                efforts = [[v for v in own if v.melee == melee] for melee in (True, False)]
                assert any(
                    any(r.passed for v in effort for r in v.rolls if r.purpose == purpose)
                    == any_passed
                    for effort in efforts
                    if effort and not any(v.wounds for v in effort)
                ), line
                checked += 1
    assert checked > 10


def test_only_the_loser_falls_and_only_a_last_blow_kills():
    kills = [p for style in blows._STYLES.values() for p in style.kills.split("|")]
    killing = re.compile("|".join(p.format(b="(?:Alpha|Omega)", w=".+") for p in kills))
    climaxes = 0
    for _, beat, lines in told_beats():
        for line in filter(killing.search, lines):
            assert 1 - subject(line) in beat.slain
            climaxes += 1
        if beat.result and beat.result.reason == "slain":
            before_falling = re.findall("|".join(NAMES), lines[-1].partition(" falls")[0])
            assert before_falling == [NAMES[1 - beat.result.winner]]
            assert NAMES[beat.result.winner] in lines[-1]
        elif not beat.result:
            assert "🏁" not in "".join(lines)
    assert climaxes > 100


def test_the_read_is_credited_to_whoever_won_it():
    won = 0
    for _, beat, lines in told_beats():
        read = beat.round.read if beat.round else None
        said = [line for line in lines if "out-reads" in line]
        if read and read.winner is not None:
            mine, theirs = (read.families[seat].title() for seat in (read.winner, 1 - read.winner))
            assert subject(said[0]) == read.winner
            assert f"{mine} beats {theirs}" in said[0]
            won += 1
        else:
            assert not said
    assert won > 20


def test_a_card_and_the_history_use_the_same_words():
    for duel in many():
        # A card keeps no Settled events, and is told one order's events at a time.
        cards = [[e for e in new if not isinstance(e, events.Settled)] for _, new in duel.orders]
        in_pieces = [line for new in cards for line in narration.narrate(duel.terms, NAMES, new)]
        assert in_pieces == narration.narrate(duel.terms, NAMES, duel.events)


def test_every_die_is_shown_beneath():
    for duel in many()[:30]:
        for beat in beats_of(duel.events):
            small_print = "".join(narration.tell(duel.terms, NAMES, beat))
            for roll in (roll for volley in beat.volleys for roll in volley.rolls if roll.dice):
                assert f"on {max(1, roll.needed)}+: " in small_print


def test_the_same_two_fighters_are_seldom_told_the_same_way():
    terms = Terms((ready_made()[4], ready_made()[6]))
    lines = [
        line
        for seed in range(12)
        for line in narration.narrate(terms, NAMES, fight(terms, seed).events)
        if " with the " in line
    ]
    assert len(lines) > 60
    assert len(set(lines)) > 0.8 * len(lines)


def test_every_special_attack_has_a_manner():
    assert {*phrases.MANNERS, *phrases.TESTED_MANNERS} == set(SPECIALS) - {"plain"}


def test_names_stay_text_and_take_no_possessive():
    nasty = "**{a}@everyone_"
    fighter = ready_made()[11]
    weapons = tuple(
        replace(weapon, alias=f"{nasty}{n}") for n, weapon in enumerate(fighter.weapons)
    )
    terms = Terms((replace(fighter, name=nasty, weapons=weapons),) * 2)
    names = narration.fighter_names(terms, ["<@1>", "[x](y)"])
    for seed in range(10):
        text = "\n".join(narration.narrate(terms, names, fight(terms, seed).events))
        assert all(names[seat] in text for seat in SEATS)
        assert not re.search(r"@everyone|(?<!\\)\*\{a\}|(?<!\\)[<\[_]|'s", text)
