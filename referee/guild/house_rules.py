"""Each guild's pack, the one before it, and the uploads that wait to be confirmed."""

import secrets

from msgspec import Struct

from formats.house_rules import reading
from referee.game import Game
from referee.lobbies import DuelLobby
from referee.storage import Referee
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


async def packs_of(referee: Referee, guild_id: int) -> Packs:
    return await _PACKS.get(referee.database, guild_id) or Packs()


def rules_in(text: str) -> Ruleset:
    try:
        return reading.stored(text)
    except BadInput as error:  # The standard content has changed under it.
        raise Refusal(
            "These house rules no longer fit this version of the bot. A manager can mend them "
            f"with /house-rules download and upload, or revert. {error.problems[0]}"
        ) from None


async def propose(referee: Referee, guild_id: int, user_id: int, text: str, revision: int) -> str:
    """Returns the token that confirms it."""
    proposal = Proposal(secrets.token_hex(4), text, revision)
    await _PROPOSAL.put(referee.database, proposal, guild_id, user_id)
    return proposal.token


async def confirm(referee: Referee, guild_id: int, user_id: int, token: str) -> Ruleset:
    async with referee.lock(guild_id, "house-rules"):
        packs = await packs_of(referee, guild_id)
        proposal = await _PROPOSAL.get(referee.database, guild_id, user_id)
        if not proposal or (proposal.token, proposal.revision) != (token, packs.revision):
            raise Refusal("That is out of date, so nothing was changed. Run the command again.")
        rules = rules_in(proposal.text)
        changed = Packs(proposal.text, packs.current, packs.revision + 1)
        await _PACKS.put(referee.database, changed, guild_id)
        return rules


def adopt(game: Game, rules: Ruleset) -> None:
    """Ties a lobby or challenge to these rules, whatever the guild changes to later."""
    game.data.pack = rules.name
    if lobby := game.data.lobby:
        lobby.pack = rules.text
        if isinstance(lobby, DuelLobby):
            lobby.attacks = rules.attacks


def carry_over(finished: Game, rematch: Game, current: Ruleset) -> None:
    """A rematch has the same fighters, so it keeps their rules' name and special attacks."""
    if finished.data.pack == current.name:
        adopt(rematch, current)
    rematch.data.pack = finished.data.pack
    if isinstance(rematch.data.lobby, DuelLobby):
        rematch.data.lobby.attacks = finished.duel.terms.attacks
