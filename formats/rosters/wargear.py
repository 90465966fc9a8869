"""What one character carries. The roster's own figures always come before the armoury's (F13)."""

from collections.abc import Iterable, Sequence
from functools import reduce

from msgspec.structs import replace

from formats.rosters import weapons
from formats.rosters.armoury import Armoury
from formats.rosters.editions import Edition
from formats.rosters.model import Conversion
from formats.rosters.saves import Protection
from formats.rosters.selections import ProfileRow, Selection
from rules import names
from rules.combat.checks import NEVER
from rules.combat.profile import Profile
from rules.combat.weapons import BARE_HANDS, Weapon
from rules.errors import BadInput
from rules.fighters.assembly import wield
from rules.fighters.catalogue import Item
from rules.fighters.custom import ITEM_NAME_LIMIT, MOST_WEAPONS
from rules.fighters.summary import weapon_profile


class Wargear:
    def __init__(self, armoury: Armoury, wielder: Profile, edition: Edition) -> None:
        self._armoury, self._wielder, self._edition = armoury, wielder, edition
        self.items: list[Item] = []
        """What the armoury has of it, which is what a weight class looks at."""
        self.matched: dict[str, str] = {}
        self.left_out: list[str] = []
        self.keywords_left_out: dict[str, tuple[str, ...]] = {}
        self.saves = Protection()
        self.ward = NEVER
        self.traits: list[str] = []
        self.gear: list[str] = []
        self._built: dict[Weapon, ProfileRow] = {}
        self._sources: dict[Weapon, str] = {}
        """The selection that each is a mode of."""
        self._seconds: list[Weapon] = []
        self._profiled: set[Item] = set()

    def add(self, selection: Selection) -> None:
        """A piece of wargear, a bundle such as a combi-weapon, or only a heading."""
        name, arms = selection.name, selection.weapons
        others = [row for row in selection.items if not (row.is_weapon or row.is_damage_table)]
        if arms:
            if item := self._match(name):
                self._profiled.add(item)
            for row in arms:
                self._build(row, name, selection.custom_name, is_named=item is not None)
            self._wear(name, None, others)
        elif item := self._match(name, others):
            self._wear(name, item, others)
            if any(each.weapons for each in selection.walk()):
                self._profiled.add(item)
        elif any(self._armoury.match(row.name) for row in others):
            self.add_rows(others)
        elif not self._wear(name, None, others) and (others or not selection.children):
            self.left_out.append(name)

    def add_second(self, selection: Selection) -> None:
        """Another of a melee weapon that it has, for its other hand (C7)."""
        for weapon, row in self._built.items():
            if [row] == selection.weapons and weapon.type == "Melee" and weapon.hands == 1:
                self._seconds.append(weapon)

    def add_rows(self, rows: Iterable[ProfileRow]) -> None:
        """Those that stand beside a model's own profile."""
        for row in rows:
            if row.is_weapon:
                self._build(row, row.name)
            elif not row.is_damage_table:
                item = self._match(row.name, [row])
                if not self._wear(row.name, item, [row]):
                    self.left_out.append(row.name)

    def add_rule(self, rule: ProfileRow) -> bool:
        """Whether it gave anything."""
        return rule.saves.invulnerable < NEVER and self._wear(rule.name, None, [rule])

    def mount(self, name: str) -> None:
        if not self._is_mounted():
            self._wear(name, self._match(name), [])

    def carries(self, selection: Selection) -> bool:
        """Whether it already has a weapon of that very profile."""
        return selection.weapons[0] in self._built.values()

    def has(self, melee: bool) -> bool:
        """A proper melee weapon, or a gun."""
        arms = (each for each in self._all_weapons() if not weapons.is_grenade(each.name))
        return any((each.type == "Melee") == melee for each in arms)

    def carried(self) -> tuple[list[Weapon], list[Weapon]]:
        """Those that it takes into a duel, and any past the limit. Grenades come last."""
        arms = sorted(self._all_weapons(), key=lambda each: weapons.is_grenade(each.name))
        if not self.has(melee=True) and any(each.type == "Melee" for each in arms):
            arms.insert(0, BARE_HANDS)  # Or it would have to strike with the grenade.
        in_hand = {self._sources.get(each, each.name) for each in arms if each.hands == 1}
        modes = {each for each in arms if each.hands == 1 and each.type == "Melee"}
        if len(in_hand) == 1 and len(modes) > 1:
            # Two modes of one weapon must not count as a pair (C7).
            arms = [replace(each, hands=2) if each.hands == 1 else each for each in arms]
        return arms[:MOST_WEAPONS], arms[MOST_WEAPONS:]

    def conversions(self) -> tuple[Conversion, ...]:
        return tuple(
            Conversion(weapon.name, weapons.as_read(row), weapon_profile(weapon))
            for weapon, row in list(self._built.items())[: 2 * MOST_WEAPONS]
        )

    def unmatched(self) -> list[Weapon]:
        """The weapons that the armoury does not have."""
        return [each for each in self._built if self._sources[each] not in self.matched]

    def profiled(self) -> tuple[str, ...]:
        """The matched names of weapons that keep the roster's figures."""
        ours = {item.name for item in self._profiled}
        return tuple(theirs for theirs, name in self.matched.items() if name in ours)

    def _is_mounted(self) -> bool:
        return any(item.kind == "mount" for item in self.items)

    def _all_weapons(self) -> list[Weapon]:
        lent = [wield(item) for item in self.items if item.attacks and item not in self._profiled]
        return [*self._built, *self._seconds, *lent]

    def _build(self, row: ProfileRow, source: str, alias: str = "", is_named: bool = False) -> None:
        name = weapons.name_of(row)
        item = self._armoury.match(name) if is_named else self._match(name)
        if item:
            self._profiled.add(item)
        label = f"{alias} ({name})" if alias else name
        try:
            weapon, left_out = weapons.build(row, label, self._wielder, self._edition)
        except BadInput as error:
            self.left_out.append(f"{name} ({error.problems[0]})")
            return
        self._built.setdefault(weapon, row)
        self._sources.setdefault(weapon, source)
        if left_out and len(self._built) <= MOST_WEAPONS:
            self.keywords_left_out[weapon.name] = tuple(left_out)

    def _match(self, name: str, described: Sequence[ProfileRow] = ()) -> Item | None:
        item = self._armoury.match(name)
        if item is None:
            return None
        # Later editions give every weapon a profile, so this is an ability of the same name.
        is_ability = any("warpcharge" not in row.values for row in described)
        if item.attacks and is_ability and self._edition.uses_rolls:
            return None
        if item not in self.items:
            if item.kind == "mount" and self._is_mounted():  # F9.
                return None
            self.items.append(item)
        self.matched[name] = item.name
        return item

    def _wear(self, name: str, item: Item | None, rows: list[ProfileRow]) -> bool:
        """Whether it is anything to a duel. The armoury speaks only where the roster is silent."""
        saves = reduce(Protection.best, (row.saves for row in rows), Protection())
        if saves.invulnerable < NEVER:
            gives = f"a {saves.invulnerable}+ invulnerable save"
            self.matched[name] = f"{item.name} with {gives}" if item else gives
        elif saves.armour < NEVER and not item:
            self.matched[name] = f"a {saves.armour}+ armour save"
        if item and not item.attacks:
            if not any(text for row in rows for text in row.values.values()):
                saves = saves.best(Protection(item.armour, item.invulnerable))
            if "Burns out" in item.keywords:
                self.ward = min(self.ward, saves.invulnerable)
                saves = Protection(saves.armour)
            if item.kind != "armour":
                self.traits += item.keywords
            self.gear.append(item.name)
        elif saves.invulnerable < NEVER and not name.lower().startswith("invulnerable"):
            self.gear.append(names.shorten(name, ITEM_NAME_LIMIT))
        self.saves = self.saves.best(saves)
        return item is not None or saves != Protection()
