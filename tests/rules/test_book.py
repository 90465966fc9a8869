"""The rule book covers what the engine plays, fits Discord, and can be searched."""

import re
from typing import get_args

import pytest

from rules.book import Article, entries, search
from rules.combat.weapons import split_keyword
from rules.duel.specials import SPECIALS
from rules.fighters.catalogue import EXTRA_RULES, UPGRADES, standard
from rules.fighters.weights import CLASSES
from rules.names import fold
from rules.rts import codex

LAST_RULE = {
    "C": 23,
    "A": 14,
    "F": 13,
    "S": 19,
    "H": 10,
    "R": 19,
    "B": 11,
    "T": 6,
    "K": 5,
    "W": 7,
    "O": 4,
}
RULE_IDS = [f"{letter}{n}" for letter, last in LAST_RULE.items() for n in range(1, last + 1)]
KEYWORDS = sorted(
    {k for item in standard().items for k in item.keywords}
    | {k for base in standard().bases for k in base.keywords}
)
CODEX = codex.standard()
CAMPAIGN_KEYWORDS = sorted(
    {k for unit in CODEX.units for k in unit.keywords}
    | {k for weapon in CODEX.weapons for k in weapon.keywords}
)


def best(query: str) -> Article:
    return search(query)[0]


def headings(query: str) -> list[str]:
    return [entry.heading for entry in search(query)]


def test_an_entry_knows_its_place() -> None:
    entry = best("A11")
    assert entry[:3] == ("A11", "Parry roll", "The arena duel")
    assert entry.heading == "A11 Parry roll"
    assert entry.text.startswith("Any fighter deflects")
    assert (best("Poisoned").id, best("Poisoned").heading) == ("", "Poisoned")


@pytest.mark.parametrize("rule", RULE_IDS)
def test_every_rule_is_there_once(rule: str) -> None:
    assert [entry for entry in entries() if entry.id == rule] == [best(rule)]


@pytest.mark.parametrize("keyword", [*KEYWORDS, "Fearless"])
def test_every_keyword_is_found(keyword: str) -> None:
    assert best(keyword).heading == re.sub(r" \d+$", "", keyword)


@pytest.mark.parametrize("keyword", [*CAMPAIGN_KEYWORDS, *get_args(codex.UnitKind)])
def test_every_campaign_keyword_is_found_after_any_duel_namesake(keyword: str) -> None:
    name, _ = split_keyword(keyword)
    expected = [(name, "Campaign keywords")]
    if any((entry.title, entry.chapter) == (name, "Duel keywords") for entry in entries()):
        expected = [(name, "Duel keywords"), (f"{name} (campaign)", "Campaign keywords")]
    assert [(e.heading, e.chapter) for e in search(keyword, len(expected))] == expected


@pytest.mark.parametrize("kind", CODEX.buildings, ids=lambda kind: kind.key)
def test_every_building_is_found_with_its_numbers(kind: codex.BuildingType) -> None:
    entry = best(kind.name)
    assert entry.heading == f"{kind.name} (building)"
    assert entry.text.startswith(f"**{kind.points} points**, {kind.build_turns} turn")
    assert f"{kind.armour} on all sides, {kind.hull_points} hull points, BS {kind.bs}" in entry.text


@pytest.mark.parametrize(
    "order", ["Move", "Attack", "Challenge", "Mine", "Hold", "Garrison", "Merge", "Split"]
)
def test_every_standing_order_is_found(order: str) -> None:
    assert best(order).heading == f"{order} (order)"


@pytest.mark.parametrize("key", [*EXTRA_RULES, *CLASSES])
def test_every_extra_rule_and_weight_class_is_found(key: str) -> None:
    assert best(key).heading.lower() == key.replace("-", " ")


@pytest.mark.parametrize("key", SPECIALS)
def test_every_special_attack_is_found(key: str) -> None:
    name = SPECIALS[key].name
    assert best(key).title == best(name).title == name


def test_upgrades_are_listed_at_their_prices() -> None:
    for upgrade in UPGRADES.values():
        assert f"`{upgrade.key}`, {upgrade.points}" in best("F3").text


def test_entries_fit_a_discord_card() -> None:
    for entry in entries():
        assert 0 < len(entry.text) <= 900, entry.heading
        assert len(entry.heading) <= 100
        assert not re.search(r"^[#|]|\]\(|https?:", entry.text, re.MULTILINE), entry.heading


def test_a_ruling_starts_its_paragraph_or_bullet() -> None:
    for entry in entries():
        for line in entry.text.splitlines():
            assert "Ruling" not in line.removeprefix("- ").removeprefix("**Ruling:**"), line


def test_every_rule_that_is_cited_exists() -> None:
    ids = {entry.id for entry in entries()}
    for entry in entries():
        assert set(re.findall(r"\b[ABCFHKORSTW]\d+\b", entry.text)) <= ids, entry.heading


def test_a_chosen_suggestion_finds_its_entry() -> None:
    for entry in entries():
        assert fold(best(entry.heading).heading) == fold(entry.heading)


@pytest.mark.parametrize(
    ("query", "heading"),
    [
        (" a1 ", "A1 Five Wounds"),
        ("poisoned 4", "Poisoned"),
        ("Poisoned (4+)", "Poisoned"),
        ("battle-cry", "S7 Battle Cry"),
        ("LAST STAND", "Last stand"),
        ("armor save", "Armour save"),
        ("ws", "WS (Weapon Skill)"),
        ("weapon skill", "WS (Weapon Skill)"),
        ("4+", "Target numbers (2+, 3+, 4+, 5+, 6+)"),
        ("epic", "Epic mode"),
        ("fight on", "Fight on"),
        ("campaign", "Campaign"),
        ("ages", "R19 Ages"),
        ("building wargear", "Building wargear"),
        ("rending campaign", "Rending (campaign)"),
        ("decap", "S17 Decapitation"),
        ("spirit", "S19 Ruins of the Spirit"),
        ("decapitaiton", "S17 Decapitation"),
        ("frenzie", "S5 Frenzy"),
        ("skyboard tyranid daemon", "F9 Jump packs and wings"),
    ],
)
def test_the_best_match_comes_first(query: str, heading: str) -> None:
    assert best(query).heading == heading


def test_exact_titles_come_before_partial_ones_and_those_before_mentions() -> None:
    found = headings("parry")
    assert found[:2] == ["S11 Parry", "A11 Parry roll"]
    assert "Blademaster" in found
    assert len(set(found)) == len(found)


def test_the_text_is_searched() -> None:
    assert "C10 Psychic test" in headings("perils")
    assert "Twin-linked" in headings("reroll missed")
    assert "A3 Position" in headings("overw")


@pytest.mark.parametrize(
    "query", ["xyzzy", "qwertyuiop", "grapefruit soup", "A99", "???", "💀", "z" * 5000]
)
def test_nonsense_finds_nothing(query: str) -> None:
    assert search(query) == []


def test_an_empty_query_gives_the_first_entries() -> None:
    assert search("", 25) == search("  ", 25) == list(entries()[:25])


def test_the_limit_is_kept() -> None:
    assert search("wound", limit=3) == search("wound")[:3]
    assert search("wound", limit=0) == []
