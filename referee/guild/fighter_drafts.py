"""A player's unsaved fighters. Each builder panel has a draft of its own."""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from referee.storage import Storage
from rules.errors import Refusal
from rules.fighters.model import Build, Fighter
from rules.fighters.shopping import SetAside
from store.documents import Document

MOST_DRAFTS = 20
NEW = "new"
"""Begins the subject of each draft of a fighter that has never been saved."""


class RefusedForm(Struct, frozen=True):
    form: str
    answers: dict[str, str]
    problems: tuple[str, ...]


class Draft(Struct, frozen=True, omit_defaults=True):
    id: str
    subject: str
    """The id of the fighter that saving it replaces, or else NEW and what it is a copy of."""
    build: Build
    set_aside: SetAside = SetAside()
    has_changes: bool = False
    """Whether it holds work that is nowhere else, and so is offered again."""
    namesake: str = ""
    """For one from a file, the name under which it replaces its subject."""
    custom: Fighter | None = None
    """A custom fighter (F10). The build then holds only its name and what it is."""
    refused: RefusedForm | None = None

    @property
    def replaces_namesake(self) -> bool:
        return self.namesake.casefold() == self.build.name.casefold()

    @property
    def saved_as(self) -> str:
        return NEW if self.namesake and not self.replaces_namesake else self.subject


_DRAFTS = Document("drafts", list[Draft])


class Drafts:
    """Hold `lock` from reading a draft until it has been kept or dropped."""

    def __init__(self, storage: Storage, guild_id: int, user_id: int) -> None:
        self._database = storage.database.for_presses
        self._owner = guild_id, user_id
        self.lock = storage.lock(guild_id, f"drafts of {user_id}")

    async def unsaved(self) -> list[Draft]:
        """The latest first."""
        return [draft for draft in await self._all() if draft.has_changes]

    async def latest(self, subject: str) -> Draft | None:
        drafts = (draft for draft in await self.unsaved() if draft.saved_as == subject)
        return next(drafts, None) or await self._by_subject(subject)

    async def find(self, draft_id: str) -> Draft | None:
        drafts = (draft for draft in await self._all() if draft.id == draft_id)
        return next(drafts, None) or await self._by_subject(draft_id)

    async def get(self, draft_id: str) -> Draft:
        if draft := await self.find(draft_id):
            return draft
        raise Refusal(
            f"That draft was saved or discarded, or is older than your last {MOST_DRAFTS}. "
            "Use /fighter edit or /fighter create."
        )

    async def start(
        self, subject: str, build: Build, has_changes: bool = False, namesake: str = ""
    ) -> Draft:
        draft = Draft(_new_id(), subject, build, has_changes=has_changes, namesake=namesake)
        await self.keep(draft)
        return draft

    async def start_custom(self, subject: str, fighter: Fighter) -> Draft:
        draft = Draft(_new_id(), subject, Build(fighter.name, fighter.base), custom=fighter)
        await self.keep(draft)
        return draft

    async def resume(self, draft: Draft) -> Draft:
        """A copy for a new panel. The old panel, if it is still open, keeps what it shows."""
        copy = replace(draft, id=_new_id(), has_changes=True)
        await self.keep(copy, replace(draft, has_changes=False))
        return copy

    async def keep(self, *drafts: Draft) -> None:
        ids = {draft.id for draft in drafts}
        others = [each for each in await self._all() if each.id not in ids]
        while len(drafts) + len(others) > MOST_DRAFTS:
            others.remove(min(reversed(others), key=lambda each: each.has_changes))
        await self._database.write(_DRAFTS.put, [*drafts, *others], *self._owner)
        for draft in drafts:
            if draft.id == draft.subject:
                await self._database.write(_shared(draft.id).remove, *self._owner)

    async def drop(self, draft_id: str) -> None:
        kept = [each for each in await self._all() if each.id != draft_id]
        await self._database.write(_DRAFTS.put, kept, *self._owner)
        await self._database.write(_shared(draft_id).remove, *self._owner)

    async def drop_all_of(self, fighter_id: str) -> None:
        edits = [each.id for each in await self._all() if each.saved_as == fighter_id]
        for draft_id in {fighter_id, *edits}:
            await self.drop(draft_id)

    async def _all(self) -> list[Draft]:
        return await self._database.read(_DRAFTS.get, *self._owner) or []

    async def _by_subject(self, subject: str) -> Draft | None:
        build = await self._database.read(_shared(subject).get, *self._owner)
        return Draft(subject, subject, build, has_changes=True) if build else None


def _new_id() -> str:
    return f"d{secrets.token_hex(4)}"


def _shared(subject: str) -> Document[Build]:
    """Where release 0.1.0 kept one draft for all panels on a subject. Their buttons name it."""
    return Document(f"draft:{subject}", Build)
