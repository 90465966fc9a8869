"""Games that end as a test needs them to, under the real bot."""

import discord
from simcord.backend.models import Overwrite

from referee.seating import Participant
from tests.referee import outcomes


def seated(person):
    return Participant(person.id, person.name) if person else outcomes.COMPUTER


async def _through(server, play, *players, channel=None, **options):
    where = {"guild_id": server.guild.id, "channel_id": (channel or server.channel).id}
    with server.env.time_context():
        game = await play(server.app.referee, *players, **where, **options)
    await server.wait(1)
    return game


async def win(winner, loser, *fighters, **options):
    """With no loser, against the computer."""
    players = seated(winner), seated(loser)
    return await _through(winner.server, outcomes.win, *players, *fighters, **options)


async def win_campaign(people, winners, **options):
    sides = ([seated(person) for person in group] for group in (people, winners))
    return await _through(people[0].server, outcomes.win_campaign, *sides, **options)


async def closed_channel(server, name):
    """One that only the bot and administrators can see."""
    channel = server.new_channel(name, view_channel=False)
    backend, allowed = server.env.backend, discord.Permissions(view_channel=True).value
    backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, 1, allowed, 0))
    await server.env.settle()
    return channel
