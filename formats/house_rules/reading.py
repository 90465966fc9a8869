"""From a pack's file to the rules that it makes, or to every problem in it."""

from functools import lru_cache
from typing import Any, get_args

from msgspec import UNSET

from formats import file_kinds, text_files, toml_text
from formats.house_rules import entries, playability
from formats.house_rules.fields import FilePosition, Problems, check_name, overlay
from rules import names
from rules.duel.changes import AttackChange, Changes, Read
from rules.duel.repertoire import standard_attack
from rules.errors import BadInput
from rules.fighters.catalogue import Catalogue
from rules.rts.codex import BuildingKey, Codex, Economy
from rules.ruleset import SECTIONS, Ruleset, standard

SIZE_LIMIT = 64 * 1024
MOST_ENTRIES = 200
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
    return _PackReader(text).rules(table)


class _PackReader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.problems = Problems(text)
        self.content = {section: standard().entries(section) for section in SECTIONS}
        self.changed: list[AttackChange] = []
        self.touched: dict[tuple[str, int], FilePosition] = {}
        self.broken: dict[str, list[str]] = {section: [] for section in SECTIONS}
        """New entries that could not be made. To mention one is not a second mistake."""

    def rules(self, table: dict[str, Any]) -> Ruleset:
        top = FilePosition("The pack", self.problems)
        table = top.fields(table, ("name", "economy", "read", *SECTIONS))
        name = names.tidy(table["name"]) if isinstance(table.get("name"), str) else ""
        if 0 < len(name) <= names.NAME_LIMIT:
            check_name(top.at("name"), name)
        else:
            top.on("name").note(
                f'It must start with name = "…", of 1 to {names.NAME_LIMIT} characters.'
            )
        usual = standard().codex.economy
        economy = overlay(self._place("economy", 0), Economy, usual, table.get("economy", {}))
        for section in SECTIONS:
            self._merge(section, table.get(section, []))
        self._check_entries()
        content = {section: tuple(found) for section, found in self.content.items()}
        catalogue = Catalogue(*(content.pop(section) for section in Catalogue.__struct_fields__))
        codex = Codex(economy or usual, **content)
        playability.check_campaign(codex, self._locate)
        fighters = playability.check_duels(catalogue, self._locate)
        read = (
            overlay(self._place("read", 0), Read, None, table["read"]) if "read" in table else None
        )
        changes = Changes(read, tuple(self.changed)) if read or self.changed else UNSET
        if self.problems.found:
            raise BadInput(*dict.fromkeys(self.problems.found))
        return Ruleset(name, codex, catalogue, fighters, self.text, changes)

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
        if section == "attacks" and standard_attack(name):
            if change := overlay(place, AttackChange, None, table):
                self.changed.append(change)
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
        if old:  # Other entries know it by its standard spelling.
            table = {key: value for key, value in table.items() if names.fold(key) != field}
        entry: Any = overlay(place, SECTIONS[section], old, table)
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

    def _place(self, section: str, number: int) -> FilePosition:
        title = "[economy]" if section == "economy" else f"[[{section}]]"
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
