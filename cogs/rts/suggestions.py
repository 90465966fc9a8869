"""Autocomplete for the /rts commands. It is only a hint: what arrives is checked again."""

import re
from collections.abc import Callable, Coroutine
from typing import Any

from discord import Interaction

from cogs.feature import Feature, Suggestions, suggest
from cogs.games import lookup
from cogs.rts import choices, prices, words
from cogs.ui.card import Option
from cogs.ui.reply import Reply
from referee.kinds import RTS
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.field import Field
from rules.rts.map import places
from rules.rts.state import Squad

Lister = Callable[[Field, int, Squad | None], list[Option]]
"""Also given the squad that the command already names, if any."""
Completer = Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]


def _listing(lister: Lister) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> Suggestions:
        cog = getattr(interaction.command, "binding", None)
        assert isinstance(cog, Feature)
        return await _suggest(cog, interaction, typed, lister)

    return complete


async def _suggest(
    cog: Feature, interaction: Interaction, typed: str, lister: Lister
) -> Suggestions:
    user_id = interaction.user.id
    games = await cog.app.storage.find(
        interaction.guild_id or 0, user_id=user_id, kind=RTS, statuses=["active"]
    )
    games = [game for game in games if game.place.channel_id == interaction.channel_id] or games
    if not games:
        return []
    seat = games[0].own_seat(user_id)
    field = campaign.view(games[0].campaign, seat).field()
    if field.world.players[seat].out:
        return []
    squad = places.labelled(field, str(interaction.namespace.squad or ""))
    options = lister(
        field, seat, squad if isinstance(squad, Squad) and squad.seat == seat else None
    )
    labels = {o.value: " · ".join(filter(None, (o.label, o.description))) for o in options}
    if square := re.fullmatch(r"[a-l][1-8]( ?[nsew]{1,2})?", typed.strip().lower()):
        labels = {square[0].upper(): f"Square {square[0].upper()}", **labels}
    return suggest(typed, labels)


async def allies(interaction: Interaction, typed: str) -> Suggestions:
    cog = getattr(interaction.command, "binding", None)
    assert isinstance(cog, Feature)
    try:
        game = await lookup.game_in_view(cog.app, Reply(interaction), RTS)
        seats = game.standing_allies(game.own_seat(interaction.user.id))
    except Refusal:
        return []
    return suggest(typed, {name: name for name in words.allies_by_name(game, seats)})


async def any_unit(interaction: Interaction, typed: str) -> Suggestions:
    """Of any side, in the game that a player or a spectator is looking at."""
    cog = getattr(interaction.command, "binding", None)
    assert isinstance(cog, Feature)
    try:
        game = await lookup.game_in_view(cog.app, Reply(interaction), RTS)
        view = campaign.view(game.campaign, game.seat_of(interaction.user.id))
    except Refusal:
        return []
    field = view.field()
    labels = {
        option.value: f"{option.label} · {player.name} · {option.description}"
        for seat, player in enumerate(game.players)
        for option in choices.forces(field, seat, view.viewer)
    }
    return suggest(typed, labels)


squads = _listing(lambda field, seat, _: choices.own_squads(field, seat))
one_squad = _listing(lambda field, seat, _: choices.own_squads(field, seat, with_army=False))
armed = _listing(lambda f, seat, _: choices.own_squads(f, seat) + choices.own_buildings(f, seat))
buildings = _listing(lambda field, seat, _: choices.own_buildings(field, seat))
targets = _listing(choices.targets)
posts = _listing(choices.posts)
quarries = _listing(choices.quarries)
rivals = _listing(choices.rivals)
landmarks = _listing(lambda field, seat, _: choices.landmarks(field, seat))
mines = _listing(lambda field, _, __: choices.mines(field))
units = _listing(lambda field, seat, _: prices.training(field, seat))
ages = _listing(lambda field, seat, _: prices.ages(field, seat))
upgrades = _listing(lambda field, _, squad: prices.upgrades(field, squad) if squad else [])
