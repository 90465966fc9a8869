"""Running tournaments through their cards."""

from discord import ComponentType

from referee.tournaments import keeping
from referee.tournaments.director import REST_AFTER_A_START
from referee.tournaments.model import EVERY_STAGE
from tests.cogs.discord_server import Seen
from tests.cogs.duelling import orders


async def announce(organiser, channel=None, **options):
    options = {"name": "Cup", "pace": "live", **options}
    return await organiser.slash("tournament new", channel, **options)


async def begin(organiser, entrants, channel=None, **options):
    """Returns its card, once the first games have started."""
    card = await announce(organiser, channel, **options)
    for person in entrants:
        await person.press(card, "Join")
    await organiser.press(card, "Start")
    await games_start(organiser.server)
    return card


async def current(server):
    [newest, *_] = await keeping.search(server.app.storage, server.guild.id, EVERY_STAGE)
    return await keeping.load(server.app.storage, server.guild.id, newest.id)


async def games_start(server):
    """Waits out the pace at which they are started, and the card's catching up."""
    for _ in range(100):
        progress = (await current(server)).progress
        if not progress.chores and all(each.ends_at for each in progress.sittings.values()):
            break
        await server.wait(REST_AFTER_A_START)
    await server.wait(6)


async def live_games(server):
    return await server.app.storage.find(server.guild.id)


def card_of(server, game):
    return Seen(server, game.place.channel_id, game.place.message_id)


async def resign(person, game):
    await person.send_ids(card_of(person.server, game), f"resign-sure:{game.id}")


def said(server, channel=None):
    return "\n".join(post.stored.content or "" for post in server.posts(channel))


async def move(person, game):
    """Gives the first order that the card offers them."""
    card = card_of(person.server, game)
    if any(placeholder.startswith(person.name) for placeholder in card.menus):
        await person.pick(card, person.name, next(iter(card.options(person.name))))
    else:
        await person.press(card, orders(card)[0])


async def manage(organiser, *steps):
    """Presses each label in turn. A pair is a menu and its option."""
    panel = await organiser.slash("tournament manage")
    for step in steps:
        is_press = isinstance(step, str)
        panel = await (organiser.press(panel, step) if is_press else organiser.pick(panel, *step))
    return panel


async def pick_member(organiser, panel, person):
    [menu] = (part for part in panel.parts if part["type"] == ComponentType.user_select.value)
    [answer] = await organiser.send_ids(panel, menu["custom_id"], values=[str(person.id)])
    return answer
