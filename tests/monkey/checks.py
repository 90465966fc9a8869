"""What must hold whatever people do."""

import traceback

from tests.cogs.discord_server import Seen
from tests.monkey import insides

LONGEST_CONTENT = 2000
LATEST_ALARM = 120
"""Seconds after its deadline by which a game must have been moved on."""


def check_message(journal, message, cause):
    try:
        message.check_limits()
        assert len(message.stored.content or "") <= LONGEST_CONTENT
    except AssertionError:
        journal.find(f"{cause} broke a limit of Discord's", traceback.format_exc())


def check_suggestions(journal, found, cause):
    fit = all(0 < len(each["name"]) <= 100 and len(str(each["value"])) <= 100 for each in found)
    if len(found) > 25 or not fit:
        journal.find(f"the suggestions for {cause} broke a limit of Discord's", str(found))


def check_game(journal, game, now):
    if game.due_at is None:
        journal.find(f"a live {game.kind} has no deadline", game.id)
    elif game.due_at < now - LATEST_ALARM:
        journal.find(f"a {game.kind}'s deadline passed unnoticed", game.id)
    if game.started and not game.can_go_on:
        journal.find(f"a {game.kind} waits for nobody", game.id)


async def audit(journal, server):
    """Looks at what no answer shows: the stored games, and posts that the bot made by itself."""
    journal.games = await insides.census(server)
    for kind, status in journal.games:
        if status == "set-aside":
            journal.find(f"a {kind} was set aside")
    for game in await insides.live_games(server):
        check_game(journal, game, server.env.now().timestamp())
    for channel_id, messages in server.env.backend.messages.items():
        for message_id in list(messages)[-50:]:
            check_message(journal, Seen(server, channel_id, message_id), "a post")
    for error in server.env.errors:
        journal.find(f"uncaught {type(error).__name__}", "".join(traceback.format_exception(error)))
