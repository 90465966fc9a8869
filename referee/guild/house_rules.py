"""Each guild's pack, the one before it, and the uploads that wait to be confirmed."""

import secrets

from msgspec import Struct

from formats.house_rules import reading
from formats.house_rules.builtin import balanced
from referee.game import Game
from referee.guild import preferences
from referee.lobbies import RulesChoice
from referee.storage import Storage
from rules.errors import BadInput, Refusal
from rules.ruleset import Ruleset
from store.documents import Document


class Packs(Struct, frozen=True, omit_defaults=True):
    """Each is a pack's text, or empty for the standard rules."""

    current: str = ""
    previous: str = ""
    revision: int = 0


class Proposal(Struct, frozen=True):
    token: str
    text: str
    revision: int
    """Of the rules that its differences were shown against."""


_PACKS = Document("house-rules", Packs)
_PROPOSAL = Document("house-rules-proposal", Proposal)


async def packs_of(storage: Storage, guild_id: int) -> Packs:
    return await storage.database.for_presses.read(_PACKS.get, guild_id) or Packs()


def rules_in(text: str) -> Ruleset:
    try:
        return reading.stored(text)
    except BadInput as error:  # The standard content has changed under it.
        raise Refusal(
            "These house rules no longer fit this version of the bot. A manager can mend them "
            f"with /house-rules download and upload, or revert. {error.problems[0]}"
        ) from None


async def propose(storage: Storage, guild_id: int, user_id: int, text: str, revision: int) -> str:
    """Returns the token that confirms it."""
    proposal = Proposal(secrets.token_hex(4), text, revision)
    await storage.database.write(_PROPOSAL.put, proposal, guild_id, user_id)
    return proposal.token


async def confirm(storage: Storage, guild_id: int, user_id: int, token: str) -> Ruleset:
    async with storage.lock(guild_id, "house-rules"):
        packs = await packs_of(storage, guild_id)
        proposal = await storage.database.read(_PROPOSAL.get, guild_id, user_id)
        if not proposal or (proposal.token, proposal.revision) != (token, packs.revision):
            raise Refusal("That is out of date, so nothing was changed. Run the command again.")
        rules = rules_in(proposal.text)
        changed = Packs(proposal.text, packs.current, packs.revision + 1)
        await storage.database.write(_PACKS.put, changed, guild_id)
        await preferences.change(storage, guild_id, rules="server")  # Or it would have no effect.
        return rules


async def of_guild(storage: Storage, guild_id: int, choice: RulesChoice | None = None) -> Ruleset:
    """The rules of that name; by default those that the guild has chosen."""
    choice = choice or (await preferences.of_guild(storage, guild_id)).rules
    if choice == "balanced":
        return balanced()
    return rules_in((await packs_of(storage, guild_id)).current if choice == "server" else "")


async def in_channel(storage: Storage, guild_id: int, channel_id: int) -> Ruleset:
    """Those of the latest game that is going on there, or else the guild's.

    A game keeps only its own part of a pack, so house rules are given as they now stand.
    """
    async for game in storage.each(guild_id, channel_id=channel_id):
        return await of_guild(storage, guild_id, game.notes.rules if game.pack else "original")
    return await of_guild(storage, guild_id)


def of_lobby(game: Game) -> Ruleset:
    """Those that a lobby or challenge was opened under."""
    return rules_in(game.lobby.pack if game.lobby else "")
