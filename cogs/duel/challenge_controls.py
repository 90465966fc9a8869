"""The controls on a challenge, and Rematch."""

from contextlib import suppress

from cogs.app import App
from cogs.duel import stand_ins
from cogs.duel.challenge_card import details_card
from cogs.fighters.library import summary
from cogs.games import showing
from cogs.games.rule_sets import RULES
from cogs.games.words import player
from cogs.ui.card import Card, Option
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from referee.game import Game
from referee.guild import approvals, house_rules
from referee.guild.fighter_library import FighterLibrary
from referee.kinds import DUEL
from referee.kinds.duel import challenges, rematches
from referee.lobbies import DuelLobby
from referee.seating import Participant
from rules import names
from rules.errors import BadInput, Refusal
from rules.fighters.model import Fighter
from rules.ruleset import Ruleset

_APPROVAL_CHANGED = (
    "A fighter has gained or lost the server's approval, which decides whether this duel is "
    "rated. Read the card again, then answer."
)

routes: Routes[App] = Routes()


def _require_seat(game: Game, reply: Reply, seat: int) -> None:
    if game.own_seat(reply.user_id) != seat:
        raise Refusal("That one is for your opponent to press.")


def _is_as_shown(game: Game, reply: Reply, seat: int, version: int) -> bool:
    """False if they have just taken an open seat from someone whose fighter has left with them."""
    shown = game.lobby.version if isinstance(game.lobby, DuelLobby) else None
    challenges.take_up(game, player(reply.interaction.user))
    _require_seat(game, reply, seat)
    return shown != version or challenges.open_challenge(game).version == version


async def _library(app: App, reply: Reply, game_id: str) -> FighterLibrary:
    """A player's fighters, as the challenge's own rules make them."""
    game = await app.storage.load(reply.guild_id, game_id)
    challenges.take_up(game, player(reply.interaction.user))  # On this copy alone.
    game.own_seat(reply.user_id)
    return FighterLibrary(
        app.storage, house_rules.of_lobby(game).catalogue, reply.guild_id, reply.user_id
    )


@routes.on("accept")
async def accept(app: App, reply: Reply, game_id: str, version: int, seat: int) -> None:
    async with app.hold(reply, game_id) as game:
        is_as_shown = _is_as_shown(game, reply, seat, version)
        if await approvals.bring_up_to_date(app.storage, game):
            await showing.commit(app, reply, game)
            await reply.private(_APPROVAL_CHANGED)
            return
        if is_as_shown:
            # Discord numbers the press, after the commitment was posted: the host cannot choose it.
            challenges.agree(game, seat, version, salt=str(reply.interaction.id))
        await showing.commit(app, reply, game)


@routes.on("call-off")
async def call_off(app: App, reply: Reply, game_id: str, seat: int) -> None:
    async with app.hold(reply, game_id) as game:
        _require_seat(game, reply, seat)
        challenges.call_off(game, seat)
        await showing.commit(app, reply, game)


@routes.on("choose-fighter")
async def choose_from_menu(app: App, reply: Reply, game_id: str) -> None:
    if reply.value == stand_ins.OWN:
        await offer_own(app, reply, game_id)
        return
    game = await app.storage.load(reply.guild_id, game_id)
    if reply.value in stand_ins.USUAL:
        seat = stand_ins.USUAL.index(reply.value)
        _require_seat(game, reply, seat)
        library = await _library(app, reply, game_id)
        benched = challenges.open_challenge(game).benched[seat]
        if benched is None:
            raise Refusal("You have already picked. My fighters has the rest of your own.")
        fighter = library.fighter(await library.find(benched.name))
    else:
        ready_made = house_rules.of_lobby(game).ready_made
        fighter = names.find(reply.value, ready_made, lambda f: f.name, "fighter")
    await _choose(app, reply, game_id, fighter)


@routes.on("choose-own")
async def choose_own(app: App, reply: Reply, game_id: str) -> None:
    library = await _library(app, reply, game_id)
    await _choose(app, reply, game_id, library.fighter(await library.find(reply.value)))


async def _choose(app: App, reply: Reply, game_id: str, fighter: Fighter) -> None:
    async with app.hold(reply, game_id) as game:
        ready_made = house_rules.of_lobby(game).ready_made
        challenges.take_up(game, player(reply.interaction.user))
        challenges.choose(game, game.own_seat(reply.user_id), fighter, ready_made)
        await showing.commit(
            app, reply, game, f"{plain(fighter.name)} is now on the challenge card."
        )


@routes.on("own-fighters")
async def offer_own(app: App, reply: Reply, game_id: str) -> None:
    library = await _library(app, reply, game_id)
    options = [
        Option(saved.name, saved.id, summary(library, saved)) for saved in await library.own()
    ]
    if not options:
        raise Refusal("You have no fighters of your own yet. /fighter create builds one.")
    await reply.private(Card("Who fights?").menu(control("choose-own", game_id), "Yours", options))


@routes.on("challenge-details")
async def show_details(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    await reply.private(details_card(game, challenges.open_challenge(game)))


@routes.on("strike-out")
async def strike_out(app: App, reply: Reply, game_id: str, version: int, seat: int) -> None:
    async with app.hold(reply, game_id) as game:
        if _is_as_shown(game, reply, seat, version):
            challenges.strike_out(game, seat, version, reply.values)
        await showing.commit(app, reply, game)


@routes.on("duel-rules")
async def change_rules(app: App, reply: Reply, game_id: str) -> None:
    choice = names.find(reply.value, RULES, str, "rule set")
    async with app.hold(reply, game_id) as game:
        ruleset = await house_rules.of_guild(app.storage, reply.guild_id, choice)
        libraries = [await _choices(app, game, each, ruleset) for each in game.players]
        challenges.change_rules(game, game.own_seat(reply.user_id), ruleset, libraries)
        await showing.commit(app, reply, game)


@routes.on("rematch")
async def rematch(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as finished:
        seat = finished.own_seat(reply.user_id)
        game = await showing.new_game(app, reply, DUEL, rematches.players_for(finished, seat))
        ruleset = await house_rules.of_guild(
            app.storage, reply.guild_id, rematches.rules_for(finished)
        )
        libraries = [await _choices(app, game, each, ruleset) for each in game.players]
        rematches.issue(finished, seat, game, ruleset, libraries)
        await approvals.bring_up_to_date(app.storage, game)
        await showing.open_game(app, reply, game)
        await app.sender.deliver(finished, await app.referee.save(finished))


async def _choices(app: App, game: Game, owner: Participant, ruleset: Ruleset) -> list[Fighter]:
    library = FighterLibrary(app.storage, ruleset.catalogue, game.guild_id, owner.user_id or 0)
    fighters = []
    for saved in await library.available():
        with suppress(BadInput):  # The house rules no longer allow it.
            fighters.append(library.fighter(saved))
    return fighters
