"""Making a fighter of one character in a roster."""

from collections.abc import Iterator
from typing import NamedTuple

from formats.rosters import values
from formats.rosters.model import Character
from formats.rosters.selections import ProfileRow, Selection
from formats.rosters.wargear import Armoury, MatchedWargear
from rules import names
from rules.combat.checks import NEVER
from rules.combat.weapons import Weapon
from rules.errors import BadInput
from rules.fighters.model import Fighter, Gear
from rules.fighters.weights import Load, weigh

MOST_LISTED = 40
MOST_PARTS = 300

_MOUNTS = {"jetbike": "Jetbike", "bike": "Bike", "jump": "Jump pack"}


class Candidate(NamedTuple):
    name: str
    row: ProfileRow | None
    selection: Selection
    """The one that holds its cost and wargear."""
    squad: Selection | None


def convert(candidate: Candidate, faction: str, armoury: Armoury) -> Character:
    """Raises BadInput with the reason, if a value is missing or unusable."""
    name, row, selection, squad = candidate
    if row is None:
        raise BadInput("The roster gives it no profile.")
    if "front" in row.values:
        raise BadInput("It is a vehicle, with no Toughness or Wounds.")
    profile, notes = values.profile(row.values)
    armour, invulnerable = values.saves(row.values.get("save", ""))
    parts = [selection, *_belongings(selection, row)]
    points = values.points((part.cost for part in parts), selection.number)
    if any(other != row for other in selection.models):
        notes.append("The roster gives one price and one list of wargear for its whole unit.")
    elif squad and not float(selection.cost):
        notes.append("Its own price is part of its unit's, so only its upgrades are counted.")

    # Other things bought for a squad may be in anyone's hands.
    for group in squad.children[:MOST_PARTS] if squad else ():
        if names.fold(group.name) == "standardwargear":
            parts += _belongings(group, row)
    if len(parts) + sum(len(part.items) for part in parts) > MOST_PARTS:
        raise BadInput(f"It has more than {MOST_PARTS} pieces of wargear.")
    unit_type = row.values.get("unittype", "").lower()
    kit = _kit(parts, unit_type, armoury)
    rules = [rule for part in parts for rule in part.rules[:MOST_LISTED]]

    worn = [item for item in kit.items if not item.attacks]
    ward = min([NEVER, *(item.invulnerable for item in worn if "Burns out" in item.keywords)])
    lasting = [item.invulnerable for item in worn if "Burns out" not in item.keywords]
    # The roster repeats a field's save without saying that it burns out.
    lasting += [save for save in (invulnerable, kit.invulnerable) if save != ward]
    armour, invulnerable = min([armour, *(item.armour for item in worn)]), min([NEVER, *lasting])
    weight, _ = weigh(Load(points, [], kit.items, [], armour, min(invulnerable, ward)))
    if weight is None:
        notes.append("No weight class allows it, so it fights in the heaviest.")
    if not any(item.kind == "melee" for item in kit.items):
        notes.append("No melee weapon was matched, so it fights bare-handed.")
    short = names.shorten(name, names.NAME_LIMIT)
    fighter = Fighter(
        name=short,
        base=short,
        faction=names.shorten(faction, names.NAME_LIMIT),
        body="monster" if "monstrous" in unit_type else "infantry",
        points=points,
        weight=weight or "titan",
        profile=profile,
        armour=armour,
        invulnerable=invulnerable,
        ward=ward,
        psyker=any(item.psykers_only for item in kit.items)
        or any(text.lower().startswith("psyker") for text in rules + kit.left_out),
        weapons=tuple(
            Weapon(i.name, i.type, i.strength, i.ap, i.shots, i.hands, keywords=i.keywords)
            for i in kit.items
            if i.attacks
        ),
        traits=tuple(dict.fromkeys(keyword for item in worn for keyword in item.keywords)),
        gear=tuple(Gear(item.name) for item in worn),
        imported=True,
    )
    return Character(name, fighter, kit.matched, _few(kit.left_out), _few(rules), tuple(notes))


def _belongings(selection: Selection, row: ProfileRow) -> Iterator[Selection]:
    """Everything under it, but for other models: a retinue, a transport, another character."""
    for child in selection.children:
        is_itself = any(model is row for model in child.models)
        if is_itself or not (child.has_model or child.kind in ("model", "unit")):
            yield child
            yield from _belongings(child, row)


def _kit(parts: list[Selection], unit_type: str, armoury: Armoury) -> MatchedWargear:
    kit = MatchedWargear(armoury)
    for part in parts:
        if part is parts[0] or part.models:
            kit.add_rows(part.items)
        else:
            kit.add(part)
    mount = next((item for word, item in _MOUNTS.items() if word in unit_type), None)
    if mount and not kit.mounted:
        kit.take(mount)
    return kit


def _few(texts: list[str]) -> tuple[str, ...]:
    distinct = tuple(filter(None, dict.fromkeys(texts)))
    more = len(distinct) - MOST_LISTED
    return (*distinct[:MOST_LISTED], f"and {more} more") if more > 0 else distinct
