"""A server with a long past. A script, which the release's interpreter runs as well as today's.

It fills the database at the URL given, for a guild and a number of duels, and prints as JSON what
is needed to press on its games.
"""

import asyncio
import json
import random
import sys
from dataclasses import replace
from typing import Any

from benchmarks.loading import population
from rules.dice import seeded
from rules.rts.orders import EndTurn

DIFFERENT_DUELS = 100
"""The rest are copies, as playing them all would take longer than the benchmark."""


def finished_duels(count: int, guild: int) -> list[Any]:
    luck, played, games = random.Random(0), [], []
    for number in range(min(count, DIFFERENT_DUELS)):
        game = population._duel(number, [guild], luck.choice(population.matchups()), luck)
        while game.status == "active":
            seat = game.waiting[0]
            game.play(seat, luck.choice(population.duel.legal(game.duel, seat)))
        played.append(game)
    for number in range(count):
        blank = population._blank(number, [guild])
        own = {name: getattr(blank, name) for name in ("id", "place", "players")}
        games.append(replace(played[number % len(played)], **own))
    return games


def campaign_at_its_last_order(number: int, guild: int) -> Any:
    """Random orders, because the other computers win long before the turn limit."""
    population.CAMPAIGN_TURN = 1
    game, rules, dice = population._campaign(number, [guild]), population.campaign, seeded(0, "")
    while True:
        seat, state = game.waiting[0], game.campaign
        is_last_turn = state.world.turn == state.setup.turn_limit
        if is_last_turn and rules.apply(state, seat, EndTurn(), dice)[0].result:
            return population._settled(game, attended=True)
        game.play(seat, population.COMMANDERS["random"](rules.view(state, seat), dice))


def _handle(game: Any, seat: int) -> dict[str, Any]:
    return {
        "id": game.id,
        "message_id": game.place.message_id,
        "user_id": game.players[seat].user_id,
        "decision": game.state.decision,
    }


if __name__ == "__main__":
    url, guild, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    duels, campaign = finished_duels(count, guild), campaign_at_its_last_order(3 * count + 1, guild)
    longest = max(duels, key=lambda game: len(game.new_entries))
    asyncio.run(population.store(url, [*duels, campaign]))
    print(json.dumps([_handle(longest, 0), _handle(campaign, campaign.waiting[0])]))
