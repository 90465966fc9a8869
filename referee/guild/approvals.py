"""A server's approval of a custom fighter, which lets it fight as a built one does (F10).

The approval is part of the saved sheet, so it goes when the fighter is edited or deleted.
"""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from referee.game import Game
from referee.guild import fighter_library
from referee.guild.fighter_library import Approval, FighterLibrary, SavedFighter, Sheet
from referee.kinds.duel import challenges
from referee.storage import Storage
from rules.duel.state import put
from rules.errors import Refusal
from rules.fighters.custom import fingerprint, is_unchanged
from rules.fighters.model import Fighter
from store import fighters


class Application(NamedTuple):
    """A custom fighter whose owner has asked for approval."""

    owner_id: int
    fighter_id: str
    fighter: Fighter
    approval: Approval

    @property
    def key(self) -> tuple[int, str, str]:
        """For a control's id. It stops matching once the fighter is edited."""
        return self.owner_id, self.fighter_id, fingerprint(self.fighter)


async def ask(library: FighterLibrary, fighter_id: str) -> Application:
    async with library.lock:
        saved = await library.with_id(fighter_id)
        if saved.sheet.imported is None:
            raise Refusal(f"{saved.name} is built from the armoury, and needs no approval.")
        if saved.sheet.approval == "approved":
            raise Refusal(f"{saved.name} is already approved.")
        if saved.sheet.approval == "asked":
            raise Refusal("You have already asked. A moderator finds it with /fighter approvals.")
        await library.write(SavedFighter(saved.id, replace(saved.sheet, approval="asked")))
    return Application(library.user_id, saved.id, saved.sheet.imported, "asked")


async def find(library: FighterLibrary, fighter_id: str, mark: str) -> Application | None:
    """None if the fighter with that fingerprint has been edited or deleted."""
    found = (_application(library.user_id, saved) for saved in await library.own())
    return next((each for each in found if each and each.key[1:] == (fighter_id, mark)), None)


async def decide(library: FighterLibrary, seen: Application, verdict: Approval) -> bool:
    """False, and nothing changes, if it is no longer as the moderator saw it."""
    async with library.lock:
        if await find(library, *seen.key[1:]) != seen:
            return False
        saved = await library.with_id(seen.fighter_id)
        await library.write(SavedFighter(saved.id, replace(saved.sheet, approval=verdict)))
    return True


async def of_guild(storage: Storage, guild_id: int) -> list[Application]:
    """Those that wait and those that are approved, by name."""
    found = await storage.database.read(_standing, guild_id)
    return sorted(found, key=lambda each: each.fighter.name.casefold())


async def bring_up_to_date(storage: Storage, game: Game) -> bool:
    """Gives a challenge's fighters the approval that they have now. True if that changed it."""
    challenge = challenges.open_challenge(game)
    before = challenge.fighters
    for seat, fighter in enumerate(before):
        if fighter.imported:
            approved = await _is_approved(storage, game, seat, fighter)
            challenge.fighters = put(challenge.fighters, seat, replace(fighter, approved=approved))
    if challenge.fighters == before:
        return False
    challenge.agreed = False, False
    challenge.version += 1
    return True


async def _is_approved(storage: Storage, game: Game, seat: int, fighter: Fighter) -> bool:
    owner_id = game.players[seat].user_id or 0
    library = await fighter_library.of_player(storage, game.guild_id, owner_id)
    approved = (saved for saved in await library.own() if saved.sheet.approval == "approved")
    return any(is_unchanged(fighter, library.fighter(saved)) for saved in approved)


def _application(owner_id: int, saved: SavedFighter) -> Application | None:
    fighter, approval = saved.sheet.imported, saved.sheet.approval
    return Application(owner_id, saved.id, fighter, approval) if fighter and approval else None


def _standing(connection: Connection, guild_id: int) -> list[Application]:
    found = (
        _application(row.user_id, SavedFighter(row.id, msgspec.json.decode(row.sheet, type=Sheet)))
        for row in fighters.of_guild(connection, guild_id)
        if b'"approval":' in row.sheet  # Few have one, and the rest need not be decoded.
    )
    return [each for each in found if each and each.approval in ("asked", "approved")]
