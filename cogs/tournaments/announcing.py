"""Announcing a tournament, from a command or a button."""

from cogs.app import App
from cogs.games import access
from cogs.runtime.channels import is_final
from cogs.tournaments import delivery, lookup
from cogs.tournaments.card import card_for
from cogs.ui.calls import UNREACHABLE, in_time
from cogs.ui.reply import Reply
from referee.guild import house_rules, preferences
from referee.kinds import DUEL
from referee.lobbies import RulesChoice
from referee.pace import Pace
from referee.timing.clocks import HOUR
from referee.tournaments import keeping, signing_up
from referee.tournaments.model import EventTerms, Seeding, Tournament
from rules import names
from rules.duel.state import Mode
from rules.errors import BadInput, Refusal
from rules.fighters.model import Weight
from rules.fighters.weights import CLASSES
from rules.tournaments.model import Format

ANY_CLASS = "any"
_USUAL_CLASS: Weight = "plasteel"


async def announce(
    app: App,
    reply: Reply,
    name: str,
    form: Format,
    *,
    kind: str = DUEL.name,
    mode: Mode | None = None,
    weight: str | None = None,
    best_of: int = 1,
    rules: RulesChoice | None = None,
    pace: Pace | None = None,
    round_hours: int | None = None,
    rounds: int | None = None,
    seeding: Seeding = "rating",
    starts_at: float | None = None,
    computers: int = 0,
) -> None:
    storage, guild_id = app.storage, reply.guild_id
    await lookup.require_may_create(app, reply)
    await access.require_allowed(storage, reply)
    await access.require_reachable(reply)
    if kind != DUEL.name and (mode or weight or best_of > 1):
        raise BadInput("The mode, class and best_of options are for duels. Leave them out.")
    if pace == "none":
        raise BadInput("A tournament needs a clock, or one absent player would stop it.")
    settings = await preferences.of_guild(storage, guild_id)
    pace, mode = (
        pace or ("days" if settings.pace == "none" else settings.pace),
        mode or settings.mode,
    )
    terms = EventTerms(
        form,
        kind,
        pace,
        round_hours * HOUR if round_hours else signing_up.usual_round_length(kind, pace, best_of),
        (await house_rules.of_guild(storage, guild_id, rules or "balanced")).text,
        mode,
        _class_named(weight or (ANY_CLASS if mode == "honour" else _USUAL_CLASS)),
        best_of,
        rounds,
        seeding,
        starts_at,
    )
    tournament = signing_up.announce(
        guild_id, reply.channel_id, reply.user_id, name, terms, storage.clock()
    )
    signing_up.add_computers(tournament, computers, str(reply.interaction.id))
    await _post(app, reply, tournament)


def _class_named(name: str) -> Weight | None:
    return names.find(name, (*CLASSES, None), lambda each: each or ANY_CLASS, "class")


async def _post(app: App, reply: Reply, tournament: Tournament) -> None:
    """If its card is refused, no tournament is left behind."""
    async with delivery.card_lock(app, tournament.guild_id, tournament.id):
        await app.director.create(tournament, access.is_organiser(reply.interaction))
        try:
            async with in_time():
                message_id = await reply.public(await card_for(app, tournament))
        except UNREACHABLE as error:
            if not is_final(error):
                return  # The outbox will post it.
            await keeping.discard(app.storage, tournament)
            raise Refusal("I could not post here, so no tournament was announced.") from error
        await keeping.move(app.storage, tournament, reply.channel_id, message_id)
