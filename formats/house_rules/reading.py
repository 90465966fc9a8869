"""From a pack's file to the rules that it makes, or to every problem in it."""

from functools import lru_cache
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from formats import file_kinds, text_files, toml_text
from formats.house_rules import bans, entries, later_entries, playability
from formats.house_rules.attacks import ChangesReader
from formats.house_rules.fields import FilePosition, Problems, check_name, overlay
from rules import names
from rules.duel.repertoire import standard_attack
from rules.duel.specials import SPECIALS
from rules.errors import BadInput
from rules.fighters.catalogue import UPGRADES, Base, Catalogue
from rules.rts.codex import BuildingKey, Codex, Economy, SkirmishRules
from rules.ruleset import SECTIONS, Ruleset, balanced_text, standard

SIZE_LIMIT = 64 * 1024
MOST_ENTRIES = 200
BUILT_IN = ("original", "balanced")
_NOT_IN_THE_FILE = (-1,)


def read(data: bytes) -> Ruleset:
    file_kinds.check(data, SIZE_LIMIT, file_kinds.PACK)
    return _from_text(toml_text.unfenced(text_files.as_text(data)))


@lru_cache(maxsize=64)
def stored(text: str) -> Ruleset:
    """A pack that has been accepted before. No text is the standard rules."""
    return _from_text(text) if text else standard()


def _from_text(text: str) -> Ruleset:
    table = toml_text.parse(text, file_kinds.PACK)
    keys = set(map(names.fold, table))
    if "base" in keys and not keys & {"economy", *SECTIONS}:
        raise BadInput(f"That is {file_kinds.FIGHTER}, not {file_kinds.PACK}.")
    top = FilePosition("The pack", Problems(text))
    tables = ("economy", "skirmish", "read", "remove", *SECTIONS)
    table = top.fields(table, ("name", "extends", "banned", *tables))
    return _PackReader(top, _extended(top, table)).rules(table)._replace(text=text)


def _extended(top: FilePosition, table: dict[str, Any]) -> Ruleset:
    """The rules that the pack starts from. If that is unclear, so is all the rest."""
    name = top.at("extends").find(str(table.get("extends", "original")), BUILT_IN, "rule set")
    if not name:
        raise BadInput(*top.problems.found)
    return stored(balanced_text()) if name == "balanced" else standard()


class _Removals(Struct, frozen=True):
    attacks: tuple[str, ...] = ()
    bases: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()
    units: tuple[str, ...] = ()


class _Bans(Struct, frozen=True):
    banned: tuple[str, ...]


class _PackReader:
    def __init__(self, top: FilePosition, inherited: Ruleset) -> None:
        self.top, self.problems, self.inherited = top, top.problems, inherited
        self.content = {section: inherited.entries(section) for section in SECTIONS}
        self.changes = ChangesReader(inherited.changed)
        self.touched: dict[tuple[str, int], FilePosition] = {}
        self.broken: dict[str, list[str]] = {section: [] for section in SECTIONS}
        """New entries that could not be made. To mention one is not a second mistake."""
        self.removed: set[tuple[str, str]] = set()

    def rules(self, table: dict[str, Any]) -> Ruleset:
        name = self._name(table.get("name"))
        usual = self.inherited.codex.economy
        economy = overlay(self._place("economy", 0), Economy, usual, table.get("economy", {}))
        if "read" in table:
            self.changes.set_read(self._place("read", 0), table["read"])
        self._remove(table.get("remove", {}))
        for section in SECTIONS:
            self._merge(section, table.get(section, []))
        self._check_entries()
        content = {section: tuple(found) for section, found in self.content.items()}
        armoury = (content.pop(each) for each in Catalogue.__struct_fields__ if each in SECTIONS)
        catalogue = replace(Catalogue(*armoury), banned=self._banned(table))
        codex = Codex(economy or usual, skirmish=self._skirmish(table), **content)
        catalogue = later_entries.with_room(catalogue, playability.MOST_ALTERNATIVES)
        changes = self.changes.finish(self._place("read", 0), codex.attacks)
        playability.check_campaign(codex, self._locate)
        fighters = playability.check_duels(catalogue, self._locate)
        if self.problems.found:
            raise BadInput(*dict.fromkeys(self.problems.found))
        return Ruleset(name, codex, catalogue, fighters, changes=changes)

    def _skirmish(self, table: dict[str, Any]) -> SkirmishRules:
        usual, given = self.inherited.codex.skirmish_rules, table.get("skirmish", {})
        return overlay(self._place("skirmish", 0), SkirmishRules, usual, given) or usual

    def _name(self, given: object) -> str:
        name = names.tidy(given) if isinstance(given, str) else ""
        if 0 < len(name) <= names.NAME_LIMIT:
            check_name(self.top.at("name"), name)
        else:
            self.top.on("name").note(
                f'It must start with name = "…", of 1 to {names.NAME_LIMIT} characters.'
            )
        return name

    def _banned(self, table: dict[str, Any]) -> tuple[str, ...]:
        usual = self.inherited.catalogue.banned
        if "banned" not in table:
            return usual
        given = overlay(self.top, _Bans, None, {"banned": table["banned"]})
        listed = given.banned if given else ()
        return bans.checked(self.top.at("banned"), listed, self.content["items"])

    def _remove(self, table: object) -> None:
        place = self._place("remove", 0)
        removals = overlay(place, _Removals, None, table) or _Removals()
        standard_names = [special.name for special in SPECIALS.values()]
        for name in place.at("attacks").find_all(removals.attacks, standard_names, "attack"):
            if usual := standard_attack(name):
                self.changes.remove(place.at("attacks"), usual)
        for section in ("bases", "fighters", "units"):
            found, what = self.content[section], section.removesuffix("s")
            listed = getattr(removals, section)
            gone = place.at(section).find_all(listed, (entry.name for entry in found), what)
            found[:] = [entry for entry in found if entry.name not in gone]
            self.removed |= {(section, names.fold(name)) for name in gone}

    def _merge(self, section: str, tables: object) -> None:
        tables = [tables] if isinstance(tables, dict) else tables
        if not isinstance(tables, list) or len(tables) > MOST_ENTRIES:
            self._locate(section, "").note(f"It must be at most {MOST_ENTRIES} such tables.")
            return
        for number, table in enumerate(tables):
            place = self._place(section, number)
            if isinstance(table, dict):
                self._merge_one(place, section, table)
            else:
                place.note("It must be a table of fields.")

    def _merge_one(self, place: FilePosition, section: str, table: dict[str, Any]) -> None:
        field, found = "key" if section == "buildings" else "name", self.content[section]
        name = _text(table, field)
        if not name:
            place.note(f'It needs {field} = "…", to say what it adds or changes.')
            return
        place.label += f' "{names.shorten(name, 40)}"'
        unnamed = {key: value for key, value in table.items() if names.fold(key) != field}
        if section == "attacks" and (usual := standard_attack(name)):
            self.changes.change(place, usual, unnamed)
            return
        if (section, names.fold(name)) in self.removed:
            place.note("It is also removed. Leave out one or the other.")
            return
        if section == "upgrades" and not place.on(field).find(name, UPGRADES, "upgrade"):
            return
        if field == "key" and not place.on(field).find(name, get_args(BuildingKey), "building"):
            return
        same = [i for i, e in enumerate(found) if names.fold(getattr(e, field)) == names.fold(name)]
        if section == "units" and (faction := names.fold(_text(table, "faction"))):
            same = [i for i in same if names.fold(found[i].faction) == faction]
        if same and (section, same[0]) in self.touched:
            place.note("It is given twice.")
            return
        old = found[same[0]] if same else None
        old = None if later_entries.gives_way(old, table) else old
        # Other entries know a standard one by its standard spelling.
        entry: Any = overlay(place, SECTIONS[section], old, unnamed if old else table)
        if entry is None:
            if guess := names.closest(name, (each.name for each in found), cutoff=85):
                place.on(field).note(f'Did you mean to change "{guess[0]}"?')
            self.broken[section].append(name)
            return
        check_name(place.on("name"), entry.name)
        index = same[0] if same else len(found)
        found[index : index + 1] = [entry]
        self.touched[section, index] = place

    def _check_entries(self) -> None:
        known = {
            section: [entry.name for entry in found] + self.broken[section]
            for section, found in self.content.items()
        }
        factions = [*standard().catalogue.factions, *(b.faction for b in self.content["bases"])]
        known["armouries"] = list({names.fold(each): each for each in factions[::-1]}.values())
        for (section, index), place in self.touched.items():
            if check := entries.CHECKS.get(section):
                self.content[section][index] = check(place, self.content[section][index], known)
        for (section, index), place in self.touched.items():
            entry = self.content[section][index]
            if section == "attacks":
                self.changes.check_recipe(place, entry)
            elif section == "bases":
                self.content[section][index] = self._with_checked_bans(place, entry)

    def _with_checked_bans(self, place: FilePosition, base: Base) -> Base:
        banned = bans.checked(place.at("banned"), base.banned, self.content["items"], base)
        return replace(base, banned=banned)

    def _place(self, section: str, number: int) -> FilePosition:
        title = f"[[{section}]]" if section in SECTIONS else f"[{section}]"
        return FilePosition(title, self.problems, (section,)).on(number)

    def _locate(self, section: str, name: str) -> FilePosition:
        for (other, index), place in self.touched.items():
            if other == section and self.content[section][index].name == name:
                return place
        label = f'The standard [[{section}]] "{name}"' if name else f"[[{section}]]"
        return FilePosition(label, self.problems, _NOT_IN_THE_FILE)


def _text(table: dict[str, Any], field: str) -> str:
    value = next((value for key, value in table.items() if names.fold(key) == field), "")
    return names.tidy(value)[:200] if isinstance(value, str) else ""
