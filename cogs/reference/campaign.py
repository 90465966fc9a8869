"""Articles on a codex: its units, weapons, upgrades, buildings and factions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from cogs.reference import numbers, purposes
from cogs.ui.text import listed, plain
from rules.book import Article
from rules.combat.weapons import Weapon
from rules.names import count
from rules.rts.codex import USUAL_PERCENT, BuildingType, Codex, Faction, SquadUpgrade, UnitType
from rules.rts.kit import MINER_PENALTY, Kit, model_kit


def articles(codex: Codex) -> Iterator[Article]:
    for unit in codex.units:
        title, text = f"{unit.name} ({unit.faction})", "\n".join(unit_lines(codex, unit))
        yield Article("", title, "Campaign units", text)
    yield from _weapons(codex)
    yield from _upgrades(codex)


def unit_lines(codex: Codex, unit: UnitType, mining: bool = False, bonus: int = 0) -> list[str]:
    kit = model_kit(codex, unit, (), mining)
    purpose = purposes.of_model(codex, unit, mining, bonus)
    sizes = "alone" if unit.largest == 1 else f"up to {unit.largest} a squad"
    lines = [
        f"{purpose}. {purposes.needs(unit.ages)}." if unit.ages else f"{purpose}.",
        f"-# {unit.role} · {count(unit.points, 'point')} each · {sizes}",
        *kit_lines(kit),
    ]
    if unit.can_mine and not mining:
        lines.append(f"-# It can be trained as a miner instead, with −{MINER_PENALTY} WS and BS.")
    if unit.upgrades:
        offered = (f"{plain(upgrade.name)} {upgrade.points}" for upgrade in unit.upgrades)
        lines.append(f"Upgrades: {', '.join(offered)}")
    return lines + keyword_lines([unit], (arm.weapon for arm in kit.arms))


def kit_lines(kit: Kit) -> list[str]:
    return [
        numbers.profile(kit.profile, kit.hull),
        f'{numbers.saves(kit.armour, kit.invulnerable, kit.hull)} · moves {kit.speed}"',
        *weapon_lines(arm.weapon for arm in kit.arms),
    ]


def weapon_lines(weapons: Iterable[Weapon]) -> list[str]:
    return [numbers.weapon_line(weapon, number) for weapon, number in Counter(weapons).items()]


def keyword_lines(units: Iterable[UnitType], weapons: Iterable[Weapon]) -> list[str]:
    return numbers.keyword_lines(keywords_of(units, weapons), numbers.CAMPAIGN_KEYWORDS)


def keywords_of(units: Iterable[UnitType], weapons: Iterable[Weapon]) -> list[str]:
    keywords = [word for unit in units for word in (*unit.types, *unit.keywords)]
    keywords += [word for weapon in weapons for word in weapon.keywords]
    return [keyword for keyword in dict.fromkeys(keywords) if keyword != "Infantry"]


def upgrade_lines(codex: Codex, upgrade: SquadUpgrade) -> list[str]:
    weapons = _named(codex, upgrade.weapons)
    terms = purposes.raises(upgrade)
    if upgrade.replaces:
        terms.append(f"replaces {plain(upgrade.replaces)}")
    if upgrade.sergeant_only:
        terms.append("for the Sergeant only")
    if upgrade.whole_squad:
        terms.append("one price for the whole squad")
    elif upgrade.limit:
        each = f"for every {upgrade.per_models} models" if upgrade.per_models else "a squad"
        terms.append(f"{upgrade.limit} {each}")
    return [*weapon_lines(weapons), *(f"- {term}" for term in terms), *keyword_lines([], weapons)]


def building_text(kind: BuildingType) -> str:
    opens = purposes.needs(kind.ages) if kind.ages else "Open from the start"
    lines = [
        f"**{count(kind.points, 'point')}**, {count(kind.build_turns, 'turn')} to build. {opens}.",
        f"- Armour {kind.armour}, {count(kind.hull_points, 'hull point')}, BS {kind.bs}.",
        *building_uses(kind, Faction("Any")),
    ]
    if kind.armed:
        lines.append("It carries your faction's weapons, which may change its price (R6).")
    return "\n".join(lines)


def building_uses(kind: BuildingType, faction: Faction) -> list[str]:
    made = " or ".join(f"{faction.makes(kind, role)} {role}" for role in kind.makes)
    shelter = f"Shelters {count(kind.garrison, 'model')}, with {kind.fire_points} able to fire."
    uses = {
        "**Home base:** a side with none left has lost.": kind.home,
        f"Trains {made} a turn.": bool(made),
        "Miners deliver their loads to it.": kind.dump,
        f"Sells {count(kind.upgrades, 'upgrade')} a turn.": kind.upgrades > 0,
        shelter: kind.garrison > 0,
    }
    return [f"- {use}" for use, has_it in uses.items() if has_it]


def faction_lines(codex: Codex, faction: Faction) -> list[str]:
    lines = ["**In a campaign**"]
    by_role = defaultdict(list)
    for unit in codex.units_of(faction.name):
        age = f" ({purposes.needs(unit.ages).lower()})" if unit.ages else ""
        by_role[unit.role].append(f"{plain(unit.name)} {unit.points}{age}")
    lines += [f"- {role}: {', '.join(units)}" for role, units in by_role.items()]
    lines += [building_wargear(faction), *mining_rate(faction), *extra_training(faction)]
    return lines + skirmish_army(codex, faction)


def skirmish_army(codex: Codex, faction: Faction) -> list[str]:
    """Nothing if it is the usual."""
    points = count(codex.army_points(faction.name), "point")
    said = f"A skirmish army of {plain(faction.name)} may cost {points}."
    return [said] if faction.skirmish_army != USUAL_PERCENT else []


def mining_rate(faction: Faction) -> list[str]:
    """Nothing if it is the usual."""
    said = f"Miners of {plain(faction.name)} earn {faction.mining}% of the usual income."
    return [said] if faction.mining != USUAL_PERCENT else []


def extra_training(faction: Faction) -> list[str]:
    extras = listed(f"{number} more {role}" for role, number in faction.training.items())
    return [f"Buildings of {plain(faction.name)} train {extras} a turn."] if extras else []


def building_wargear(faction: Faction) -> str:
    carried = [f"{n} × {name}" if n > 1 else name for name, n in Counter(faction.wargear).items()]
    parts = [f"carry {plain(listed(carried)) or 'no weapon'}"]
    if faction.price:
        parts.append(f"cost {abs(faction.price)} {'more' if faction.price > 0 else 'less'}")
    if faction.capacity:
        parts.append(f"train {faction.capacity} more a turn")
    return f"The armed buildings of {plain(faction.name)} {listed(parts)}."


def _weapons(codex: Codex) -> Iterator[Article]:
    bearers = defaultdict(list)
    for unit in codex.units:
        for name in {*unit.weapons, *(name for each in unit.upgrades for name in each.weapons)}:
            bearers[name].append(plain(unit.name))
    for faction in codex.factions:
        for name in set(faction.wargear):
            bearers[name].append(f"{plain(faction.name)} buildings")
    for weapon in codex.weapons:
        lines = [numbers.weapon(weapon), *keyword_lines([], [weapon])]
        if bearers[weapon.name]:
            lines.append(f"Carried or bought by: {', '.join(bearers[weapon.name])}.")
        yield Article("", f"{weapon.name} (campaign weapon)", "Campaign weapons", "\n".join(lines))


def _upgrades(codex: Codex) -> Iterator[Article]:
    """One for each name, which may mean different things to different units."""
    buyers: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for unit in codex.units:
        for upgrade in unit.upgrades:
            effect = "\n".join(upgrade_lines(codex, upgrade))
            buyers[upgrade.name][effect].append(f"{plain(unit.name)} {upgrade.points}")
    for name, versions in buyers.items():
        lines = ["Bought at an upgrade station (R18). Each price is in points."]
        lines += [f"**For {', '.join(units)}**\n{effect}" for effect, units in versions.items()]
        yield Article("", f"{name} (campaign upgrade)", "Campaign upgrades", "\n".join(lines))


def _named(codex: Codex, names: Iterable[str]) -> list[Weapon]:
    return [next(each for each in codex.weapons if each.name == name) for name in names]
