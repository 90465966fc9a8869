"""Whatever a card can show is explained, under the standard rules and under a pack."""

import re
from pathlib import Path
from typing import get_args

import pytest

from cogs.duel.describe import CONDITIONS
from cogs.reference import library
from formats.house_rules import reading
from rules.combat.profile import LABELS
from rules.combat.weapons import BARE_HANDS, WeaponType, split_keyword
from rules.duel.specials import SPECIALS
from rules.fighters.catalogue import EXTRA_RULES, UPGRADES
from rules.fighters.weights import CLASSES
from rules.names import fold
from rules.rts.codex import Role
from rules.rts.units.roles import SquadRole

PACK = (Path(__file__).parents[3] / "examples" / "house-rules.toml").read_text()


@pytest.fixture(scope="module", params=["", PACK], ids=["standard", "house-rules"])
def rules(request):
    return reading.stored(request.param)


@pytest.fixture(scope="module")
def index(rules):
    return library.index_of(rules)


def test_every_named_thing_is_found_by_its_name_with_its_numbers(rules, index):
    codex, catalogue = rules.codex, rules.catalogue
    wanted = {(u.name, u.faction): f"{u.points} point" for u in codex.units}
    wanted |= {(w.name, "campaign weapon"): w.type for w in codex.weapons}
    wanted |= {
        (each.name, "campaign upgrade"): f"{unit.name} {each.points}"
        for unit in codex.units
        for each in unit.upgrades
    }
    wanted |= {(b.name, "building"): f"**{b.points} points**" for b in codex.buildings}
    wanted |= {(f.name, "faction"): codex.units_of(f.name)[0].name for f in codex.factions}
    wanted |= {(i.name, "duel wargear"): str(i.points or "") for i in catalogue.items}
    wanted |= {(b.name, "fighter base"): f"WS {b.profile.ws}" for b in catalogue.bases}
    wanted |= {(f.name, "ready-made"): f.base for f in rules.ready_made}
    wanted |= {(a.name, "special attack"): a.summary for a in rules.attacks}
    for (name, kind), fact in wanted.items():
        found = {entry.title: entry.text for entry in index.search(name, 6)}
        assert fact in found[f"{name} ({kind})"], name


def test_every_word_on_a_card_has_an_article_of_that_name(rules, index):
    content = *rules.codex.units, *rules.codex.weapons, *rules.catalogue.items
    words = {split_keyword(word)[0] for each in content for word in each.keywords}
    words |= {kind for unit in rules.codex.units for kind in unit.types}
    words |= {word for base in rules.catalogue.bases for word in base.keywords}
    words |= {each.name for each in CONDITIONS.values()}
    words |= {special.name for special in SPECIALS.values()}
    words |= {word for upgrade in UPGRADES.values() for word in (upgrade.key, upgrade.effect)}
    words |= {*get_args(WeaponType), *get_args(Role), *get_args(SquadRole), *LABELS.values()}
    words |= {*EXTRA_RULES, *CLASSES, BARE_HANDS.name}
    words |= {"pinned", "fleeing", "hull points", "HP", "home base", "cracks bases", "tough"}
    words |= {"wood", "ruin", "rock", "wreck", "crater", "pierce", "perils", "overwatch", "seal"}
    for word in words:
        title = index.search(word)[0].title
        assert fold(word) in map(fold, [title, *re.split(r"[(),]", title)]), word


def test_every_heading_is_its_own_and_every_keyword_line_has_a_meaning(index):
    headings = [entry.heading for entry in index.articles]
    assert len(set(headings)) == len(headings)
    assert max(map(len, headings)) <= 100
    assert [e.heading for e in index.articles if re.search(r"\*\*: $", e.text, re.MULTILINE)] == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how do I win", "How do I win"),
        ("How to win?", "How do I win"),
        ("winning", "How do I win"),
        ("how do i get more money", "How do I earn points"),
        ("how does mining work", "How do I earn points"),
        ("why can't I hurt the building?", "How do I destroy a building"),
        ("how do you play", "What should I do first"),
        ("what does AP mean", "AP (Armour Piercing)"),
        ("what is rending?", "Rending"),
        ("terminators", "Terminator (Space Marines)"),
    ],
)
def test_a_question_finds_its_answer(index, question, answer):
    assert index.search(question)[0].title.startswith(answer)


def test_the_chapters_give_way_to_a_packs_prices(rules, index):
    changes = {
        "R19": "Age 2 costs 300 points",
        "R3": "starts with 60 points",
        "R6": 'reach 18"',
        "Building wargear": "Orks carry Lobba and Scrap cannon",
        "Resource dump": "**40 points**",
    }
    for query, change in changes.items():
        assert (change in index.search(query)[0].text) == bool(rules.name)
