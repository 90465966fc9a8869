"""Making a fighter of one character in a roster."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from formats.rosters import omissions, profiles, values, weapons
from formats.rosters.armoury import Armoury
from formats.rosters.candidates import Candidate, belongings
from formats.rosters.editions import Edition
from formats.rosters.model import Character
from formats.rosters.saves import Protection
from formats.rosters.selections import ProfileRow, Selection
from formats.rosters.wargear import Wargear
from rules import names
from rules.combat.checks import NEVER
from rules.errors import BadInput
from rules.fighters import custom
from rules.fighters.catalogue import Item
from rules.fighters.model import Fighter, Gear
from rules.fighters.weights import Load, weigh

MOST_LISTED = 40
MOST_PARTS = 300
PRICED_ELSEWHERE = "Its points are another edition's, so its class goes by how it fares."

_MOUNTS = {"jetbike": "Jetbike", "bike": "Bike", "jump": "Jump pack"}
_MOUNTED = {"biker": "Bike", "jumppack": "Jump pack", "jumpinfantry": "Jump pack"}
"""By category, in the editions whose unit types do not say."""
_WHY_CONVERTED = (
    "Duels use the older editions' scale: higher skills are better, Initiative (I) says who "
    "strikes first, and everyone has fewer wounds and attacks."
)
_PROTECTION = re.compile(r"armou?r|plate|shield", re.IGNORECASE)


def convert(candidate: Candidate, army: str, edition: Edition, armoury: Armoury) -> Character:
    """Raises BadInput with the reason, if a value is missing or unusable."""
    row, squad = candidate.row, candidate.squad
    if row is None:
        raise BadInput("The roster gives it no profile.")
    if "front" in row.values:
        raise BadInput("It is a vehicle, with no Toughness or Wounds.")
    own = candidate.parts()
    parts = own + _issued(squad)
    if len(parts) + sum(len(part.items) for part in parts) > MOST_PARTS:
        raise BadInput(f"It has more than {MOST_PARTS} pieces of wargear.")
    factions = " ".join(name for each in candidate.holders for name in each.factions)
    items = [item for part in parts for item in part.items]
    profile, characteristics, notes = profiles.read(row, items, edition, f"{factions} {army}")
    saves = profiles.saves(row, edition)
    points = values.points((part.cost for part in own), candidate.selection.number)

    kit = Wargear(armoury, profile, edition)
    rules = _equip(kit, candidate, parts)
    if squad:
        notes += _share(kit, squad)
    if mount := _mount(candidate, row, edition, armoury):
        kit.mount(mount)
    carried, too_many = kit.carried()
    kit.left_out += [f"{each.name} (past {custom.MOST_WEAPONS} weapons)" for each in too_many]
    if not kit.has(melee=True):
        notes.append("The roster gives it no melee weapon, so it fights bare-handed.")
    # The roster repeats a field's save without saying that it burns out.
    lasting = [s for s in (saves.invulnerable, kit.saves.invulnerable) if s != kit.ward]
    categories = {name for each in candidate.holders for name in each.categories}
    name = candidate.custom_name or candidate.name
    fighter = Fighter(
        name=names.shorten(name, names.NAME_LIMIT),
        base=names.shorten(candidate.name, names.NAME_LIMIT),
        faction=names.shorten(army.rpartition(" - ")[2], names.NAME_LIMIT),
        body="monster" if _is_monster(row, categories, edition) else "infantry",
        points=points,
        weight=None,
        profile=profile,
        armour=min(saves.armour, kit.saves.armour),
        invulnerable=min([NEVER, *lasting]),
        ward=kit.ward,
        psyker=any(item.psykers_only for item in kit.items)
        or any(text.lower().startswith("psyker") for text in [*rules, *kit.left_out, *categories]),
        weapons=tuple(carried),
        traits=tuple(dict.fromkeys(kit.traits)),
        gear=tuple(map(Gear, dict.fromkeys(kit.gear)))[: custom.MOST_GEAR],
        datasheet_wounds=profiles.datasheet_wounds(characteristics, edition),
    )
    fighter, why = _classed(fighter, candidate, kit, edition)
    return Character(
        name,
        custom.checked(fighter),
        kit.matched,
        _few(text for text in kit.left_out if text != candidate.name),
        _few(rules),
        (*notes, *why),
        unit=squad.custom_name or squad.name if squad else "",
        characteristics=characteristics,
        weapons=kit.conversions(),
        profiled=kit.profiled(),
        keywords_left_out=kit.keywords_left_out,
        figures_left_out=omissions.figures(row, items, edition),
        reason=_WHY_CONVERTED if edition.uses_rolls else "",
    )


def _issued(squad: Selection | None) -> list[Selection]:
    """What everyone in a squad has. Other things bought for it may be in anyone's hands."""
    parts: list[Selection] = []
    for group in squad.children[:MOST_PARTS] if squad else ():
        if names.fold(group.name) == "standardwargear":
            parts += belongings(group, None)
        elif not group.is_someone:
            parts += filter(_is_protection, [group, *belongings(group, None)])
    return parts


def _is_protection(selection: Selection) -> bool:
    protects = _PROTECTION.search(selection.name) or any(map(_gives_a_save, selection.items))
    return bool(protects) and not selection.weapons


def _gives_a_save(row: ProfileRow) -> bool:
    return not row.is_weapon and row.saves != Protection()


def _equip(kit: Wargear, candidate: Candidate, parts: list[Selection]) -> list[str]:
    """Returns the special rules that gave nothing."""
    others, own = _other_models(candidate), set(candidate.parts())
    rules = []
    for part in parts:
        if part.is_someone or part in candidate.holders:
            kit.add_rows(row for row in part.items if not _is_about(others, row, candidate.name))
            rules += [rule.name for rule in part.rules if not kit.add_rule(rule)]
        else:
            kit.add(part)
            if part.number == 2 * candidate.selection.number and part in own:
                kit.add_second(part)
            if not part.weapons:  # A weapon's rules only explain its keywords.
                rules += [rule.name for rule in part.rules]
    return rules


def _other_models(candidate: Candidate) -> list[str]:
    units = (each for holder in candidate.holders for each in [holder, *holder.children])
    found = (row.name.lower() for each in units for row in each.models if row is not candidate.row)
    return [name for name in dict.fromkeys(found) if name][:10]


def _is_about(others: list[str], row: ProfileRow, own_name: str) -> bool:
    """Whether it is the save of an attendant, which the unit lists beside its leader's."""
    if not others or row.saves.invulnerable == NEVER:
        return False
    text = " ".join([row.name, *row.values.values()]).lower()
    return own_name.lower() not in text and any(name in text for name in others)


def _share(kit: Wargear, squad: Selection) -> list[str]:
    """Gives it what the squad has for nothing, if it has no such weapon of its own."""
    kit.add_rows(filter(_gives_a_save, squad.items[:MOST_LISTED]))
    spare = [
        (part, group.is_free)
        for group in squad.children[:MOST_PARTS]
        if not group.is_someone and names.fold(group.name) != "standardwargear"
        for part in [group, *belongings(group, None)]
        if part.weapons
    ][:MOST_LISTED]
    lacks = {melee for melee in (True, False) if not kit.has(melee)}
    taken, left = [], []
    for part, is_free in spare:
        arms = [row for row in part.weapons[:MOST_LISTED] if not weapons.is_grenade(row.name)]
        if is_free and any(weapons.is_melee(row) in lacks for row in arms):
            kit.add(part)
            taken.append(part.name)
        elif not kit.carries(part):
            left.append(f"{part.name} (its squad's)")
    kit.left_out += left
    return [f"From its squad it takes: {', '.join(_few(taken))}."] if taken else []


def _mount(candidate: Candidate, row: ProfileRow, edition: Edition, armoury: Armoury) -> str | None:
    unit_type = row.values.get("type", "").lower()
    found = [item for word, item in _MOUNTS.items() if word in unit_type]
    if edition is not Edition.CLASSIC:
        for each in filter(None, (candidate.selection, candidate.unit)):
            found += [item for tag, item in _MOUNTED.items() if tag in each.categories]
        for each in candidate.squad.children[:MOST_PARTS] if candidate.squad else ():
            if (item := armoury.match(each.name)) and item.kind == "mount":
                found.append(each.name)
    return next(iter(found), None)


def _is_monster(row: ProfileRow, categories: set[str], edition: Edition) -> bool:
    if edition.uses_rolls:
        return not categories.isdisjoint(("monster", "vehicle"))
    return "monstrous" in row.values.get("type", "").lower()


def _classed(
    fighter: Fighter, candidate: Candidate, kit: Wargear, edition: Edition
) -> tuple[Fighter, list[str]]:
    """With the class that its points give. If they give none, the notes say why."""
    if edition is not Edition.CLASSIC:
        return fighter, [PRICED_ELSEWHERE]
    notes = []
    if any(other != candidate.row for other in candidate.selection.models):
        notes.append("The roster gives one price and one list of wargear for its whole unit.")
    if not any(float(holder.cost) for holder in candidate.holders):
        why = "Its own price is part of its unit's" if candidate.squad else "It costs nothing"
        return fighter, [*notes, f"{why}, so its class goes by how it fares."]
    best_save = min(fighter.invulnerable, fighter.ward)
    load = Load(fighter.points, [], kit.items, [], fighter.armour, best_save)
    weight, _ = weigh(load)
    unpriced = [
        Item(each.name, each.type, kind="gun", factions=())
        for each in kit.unmatched()
        if not weapons.is_grenade(each.name)
    ]
    if weight is None:
        notes.append("No weight class allows it, so it fights in the heaviest.")
    elif weigh(load._replace(issued=unpriced))[0] != weight:
        why = "The class for its points forbids one of its guns"
        return fighter, [*notes, f"{why}, so its class goes by how it fares."]
    return replace(fighter, weight=weight or "titan"), notes


def _few(texts: Iterable[str]) -> tuple[str, ...]:
    distinct = tuple(filter(None, dict.fromkeys(texts)))
    more = len(distinct) - MOST_LISTED
    return (*distinct[:MOST_LISTED], f"and {more} more") if more > 0 else distinct
