"""The whole rule book as one server plays it."""

from collections.abc import Iterator
from itertools import chain

from cogs.reference import campaign, duel, purposes
from cogs.ui.text import plain
from rules import book
from rules.book import Article
from rules.names import count
from rules.rts.codex import Codex, standard
from rules.ruleset import Ruleset

_HOUSE_RULE = "**The rules in force here change this.**"


def index_of(rules: Ruleset) -> book.Index:
    """Slow enough to keep off the event loop, and to remember."""
    written = (_amended(entry, rules.codex) for entry in book.entries())
    content = *_factions(rules), *campaign.articles(rules.codex), *duel.articles(rules)
    return book.Index([*written, *_renamed_buildings(rules.codex), *content])


def _amended(entry: Article, codex: Codex) -> Article:
    """The chapters give the standard prices, which a pack may have changed."""
    for usual in standard().buildings:
        kind = codex.building(usual.key)
        if kind != usual and entry.title == f"{usual.name} (building)":
            return entry._replace(text=f"{_HOUSE_RULE}\n{campaign.building_text(kind)}")
    if changes := list(_changes(entry, codex)):
        lines = [_HOUSE_RULE, *(f"- {change}" for change in changes), "", "The standard rule:"]
        return entry._replace(text="\n".join([*lines, entry.text]))
    return entry


def _changes(entry: Article, codex: Codex) -> Iterator[str]:
    here, usual = codex.economy, standard().economy
    if entry.id == "R3" and here.starting_points != usual.starting_points:
        yield f"Each side starts with {count(here.starting_points, 'point')} of troops."
    if entry.id == "R3" and here.quick_start_bonus != usual.quick_start_bonus:
        yield f"A quick start adds {count(here.quick_start_bonus, 'point')}."
    if entry.id == "R6" and here.building_range != usual.building_range:
        yield f"A building's guns reach {here.building_range}\" at most."
    if entry.id == "R19":
        for age in (2, 3, 4):
            if here.age_price(age) != usual.age_price(age):
                yield f"Age {age} costs {count(here.age_price(age), 'point')}."
        for unit in codex.units:
            if unit.ages:
                yield f"{plain(unit.name)} {purposes.needs(unit.ages).lower()}."
    yield from _faction_changes(entry, codex)
    yield from _skirmish_changes(entry, codex)


def _skirmish_changes(entry: Article, codex: Codex) -> Iterator[str]:
    here, usual = (_skirmish_numbers(each).get(entry.id, ()) for each in (codex, standard()))
    yield from (line for line in here if line not in usual)


def _skirmish_numbers(codex: Codex) -> dict[str, tuple[str, ...]]:
    rules = codex.skirmish_rules
    return {
        "K1": (
            f"The miners cost up to {count(rules.miner_points, 'point')}.",
            f'The army forms up {rules.head_start}" out.',
            f"The pool starts with {count(rules.purse, 'point')}.",
            f"Each age adds {rules.age_income}% to income.",
            f"Further ages cost {rules.age_percent}% of their price.",
        ),
        "K2": (
            f"The starting ages are {', '.join(map(str, rules.ages))}; the first is the default.",
            f"An army may cost {count(rules.army_points, 'point')}.",
            f"At most {rules.role_percent}% of that may go on any one role but Troops.",
        ),
        "K3": (f'Models count within {rules.hold_range}".',),
        "K4": (
            f"The target is {rules.target_base}, and {rules.target_per_mine} more for each mine.",
            f"The last round is round {rules.last_round}.",
        ),
    }


def _faction_changes(entry: Article, codex: Codex) -> Iterator[str]:
    if entry.id == "R13":
        yield from chain.from_iterable(map(campaign.mining_rate, codex.factions))
    if entry.id == "K2":
        yield from chain.from_iterable(campaign.skirmish_army(codex, f) for f in codex.factions)
    if entry.id == "R16":
        yield from chain.from_iterable(map(campaign.extra_training, codex.factions))
    if entry.title == "Building wargear":
        usual = set(map(campaign.building_wargear, standard().factions))
        lines = map(campaign.building_wargear, codex.factions)
        yield from (line for line in lines if line not in usual)


def _renamed_buildings(codex: Codex) -> Iterator[Article]:
    for kind in codex.buildings:
        if kind.name != standard().building(kind.key).name:
            yield Article(
                "", f"{kind.name} (building)", "The campaign", campaign.building_text(kind)
            )


def _factions(rules: Ruleset) -> Iterator[Article]:
    in_campaigns = {faction.name: faction for faction in rules.codex.factions}
    for name in dict.fromkeys([*in_campaigns, *rules.catalogue.factions]):
        faction = in_campaigns.get(name)
        lines = campaign.faction_lines(rules.codex, faction) if faction else []
        text = "\n".join(lines + duel.faction_lines(rules, name))
        yield Article("", f"{name} (faction)", "Factions", text)
