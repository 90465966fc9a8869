"""One player's fighters in one guild."""

import re
import secrets
from contextlib import suppress
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from referee.guild import former_names, house_rules
from referee.guild.fighter_drafts import NEW, Drafts
from referee.storage import Storage
from rules import names
from rules.errors import BadInput, Refusal
from rules.fighters.assembly import assemble
from rules.fighters.catalogue import Catalogue
from rules.fighters.model import Build, Fighter
from store import fighters
from store.documents import Document

MOST_FIGHTERS = 25

Approval = Literal["", "asked", "approved", "refused", "revoked"]

_ID = re.compile("[0-9a-f]{8}")
_GONE = "That fighter has been deleted, or the house rules no longer have it. See /fighter list."
_USES = Document("uses", str)


class Sheet(Struct, frozen=True, omit_defaults=True):
    build: Build
    format: int = 1
    imported: Fighter | None = None
    """A custom fighter (F10). The build then holds only its name."""
    approval: Approval = ""
    """The server's, of that very fighter: see `referee.guild.approvals`."""


class SavedFighter(NamedTuple):
    id: str
    """A ready-made fighter's is its name."""
    sheet: Sheet

    @property
    def name(self) -> str:
        return self.sheet.build.name

    @property
    def is_own(self) -> bool:
        return self.id != self.name


class FighterLibrary:
    def __init__(self, storage: Storage, catalogue: Catalogue, guild_id: int, user_id: int) -> None:
        self.catalogue, self.guild_id, self.user_id = catalogue, guild_id, user_id
        self.drafts = Drafts(storage, guild_id, user_id)
        self._database = storage.database.for_presses
        self._owner = guild_id, user_id
        self.lock = storage.lock(guild_id, f"fighters of {user_id}")

    async def own(self) -> list[SavedFighter]:
        rows = await self._database.read(fighters.owned, *self._owner)
        saved = [SavedFighter(row.id, msgspec.json.decode(row.sheet, type=Sheet)) for row in rows]
        return sorted(saved, key=lambda each: each.name.casefold())

    async def available(self) -> list[SavedFighter]:
        lent = [SavedFighter(build.name, Sheet(build)) for build in self.catalogue.fighters]
        return await self.own() + lent

    async def find(self, text: str, own_only: bool = False) -> SavedFighter:
        """By id or by name. The player's own fighter wins over a ready-made one of its name."""
        saved = await (self.own() if own_only else self.available())
        if not saved:
            raise Refusal("You have no fighters of your own yet. Make one with /fighter create.")
        if _ID.fullmatch(text) and not namesake(saved, text):
            return await self.with_id(text)
        return names.find(text, saved, lambda each: each.name, "fighter")

    async def with_id(self, fighter_id: str) -> SavedFighter:
        """The very one that a control was made for, whatever else has its name."""
        for saved in await self.available():
            if saved.id == fighter_id:
                return saved
        raise Refusal(_GONE)

    def fighter(self, saved: SavedFighter) -> Fighter:
        if custom := saved.sheet.imported:
            return replace(custom, approved=saved.sheet.approval == "approved")
        return assemble(saved.sheet.build, self.catalogue)

    async def in_use(self) -> SavedFighter | None:
        used = await self._database.read(_USES.get, *self._owner)
        return next((saved for saved in await self.available() if saved.id == used), None)

    async def usual_fighter(self) -> Fighter | None:
        """The fighter in use, if the rules of the day allow it."""
        with suppress(BadInput):
            return self.fighter(saved) if (saved := await self.in_use()) else None
        return None

    async def named_or_usual(self, name: str | None) -> Fighter | None:
        return self.fighter(await self.find(name)) if name else await self.usual_fighter()

    async def use(self, saved: SavedFighter) -> None:
        await self._database.write(_USES.put, saved.id, *self._owner)

    async def check_room(self) -> None:
        _check_room(await self.own())

    async def save(self, fighter_id: str, sheet: Sheet) -> SavedFighter:
        async with self.lock:
            own = await self.own()
            old = next((saved for saved in own if saved.id == fighter_id), None)
            if old and replace(old.sheet, approval="") == sheet:
                return old  # Unchanged, so it keeps its approval.
            others = [saved for saved in own if saved is not old]
            _check_room(others)
            if namesake(others, sheet.build.name):
                remedy = "Press Rename" if sheet.imported else "Rename it under Names"
                raise Refusal(f"You already have a fighter called {sheet.build.name}. {remedy}.")
            if old and old.name != sheet.build.name:
                await self._keep_career_of(old)
            saved = SavedFighter(
                secrets.token_hex(4) if fighter_id.startswith(NEW) else fighter_id, sheet
            )
            await self.write(saved)
        if await self.in_use() is None:
            await self.use(saved)
        return saved

    async def write(self, saved: SavedFighter) -> None:
        """Hold `lock` from reading it until it is written."""
        sheet = msgspec.json.encode(saved.sheet)
        await self._database.write(fighters.put, *self._owner, saved.id, sheet)

    async def save_custom(self, fighter_id: str, fighter: Fighter) -> SavedFighter:
        """It must have been checked, and have its class: see `referee.workers.placing`."""
        assert fighter.imported
        assert fighter.weight
        return await self.save(
            fighter_id, Sheet(Build(fighter.name, fighter.base), imported=fighter)
        )

    async def save_imported(self, fighter: Fighter) -> SavedFighter:
        """Saves a custom fighter once, beside any namesake. It is then numbered."""
        own, name, number = await self.own(), fighter.name, 1
        while other := namesake(own, fighter.name):
            if other.sheet.imported == fighter:
                return other
            number += 1
            fighter = replace(fighter, name=f"{names.shorten(name, names.NAME_LIMIT - 3)} {number}")
        return await self.save_custom(NEW, fighter)

    async def delete(self, saved: SavedFighter) -> None:
        async with self.lock:
            await self._keep_career_of(saved)
            await self._database.write(fighters.remove, *self._owner, saved.id)
        async with self.drafts.lock:
            await self.drafts.drop_all_of(saved.id)

    async def _keep_career_of(self, saved: SavedFighter) -> None:
        """As it gives its name up. A ready-made fighter's name goes back to that fighter."""
        if all(build.name != saved.name for build in self.catalogue.fighters):
            await self._database.write(former_names.note, *self._owner, saved.name, saved.id)


async def of_player(storage: Storage, guild_id: int, user_id: int) -> FighterLibrary:
    """As the guild's present rules make them."""
    ruleset = await house_rules.of_guild(storage, guild_id)
    return FighterLibrary(storage, ruleset.catalogue, guild_id, user_id)


def namesake(saved: list[SavedFighter], name: str) -> SavedFighter | None:
    return next((each for each in saved if each.name.casefold() == name.casefold()), None)


def _check_room(saved: list[SavedFighter]) -> None:
    if len(saved) >= MOST_FIGHTERS:
        raise Refusal(f"You have {MOST_FIGHTERS} fighters, the limit. /fighter delete makes room.")
