"""A database full of games in progress, with a working copy of each to plan presses on."""

import random
import time
from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import product

from sqlalchemy import Connection

from referee import log, snapshots
from referee.game import Game, Kind
from referee.kinds import DUEL, RTS
from referee.kinds.duel import challenges
from referee.kinds.rts import lobbies
from referee.kinds.rts.turns import notes_of
from referee.lobbies import RtsLobby
from referee.seating import Participant, Place
from referee.storage import Storage
from referee.timing import clocks, computers
from referee.uptime import Uptime
from rules.duel import game as duel
from rules.duel.state import MODES, Terms
from rules.fighters.assembly import ready_made
from rules.rts import codex
from rules.rts import game as campaign
from rules.ruleset import standard
from store import schema, tables
from store.database import Database
from tactics.rts.computers import COMMANDERS
from tests.process.payloads import channel_of, user

CAMPAIGN_EVERY = 20
CAMPAIGN_TURN = 12
DEEPEST_DUEL = 8
"""The most orders that a duel has had before the load begins."""

_MESSAGES, _USERS = 1 << 40, 2 << 40


def matchups() -> list[Terms]:
    """Every pairing that a challenge offers by itself, in every mode."""
    on_foot = [fighter for fighter in ready_made() if not fighter.hull]
    pairs = [(fighter, peer) for fighter in on_foot for peer in challenges.peers(fighter, on_foot)]
    return [Terms(pair, mode) for pair, mode in product(pairs, MODES)]


def mixed(count: int, guilds: list[int]) -> list[Game]:
    """Mostly duels. In half of the games the other player is away, and has to be pinged."""
    luck, terms = random.Random(0), matchups()
    games = [
        _duel(number, guilds, luck.choice(terms), luck)
        if luck.randrange(CAMPAIGN_EVERY)
        else _campaign(number, guilds)
        for number in range(count)
    ]
    return [_settled(game, attended=luck.random() < 0.5) for game in games]


def attended_duels(count: int, guilds: list[int]) -> list[Game]:
    """Both players are at each card, so a press is answered by one edit and nothing else."""
    luck, terms = random.Random(0), matchups()
    games = (_duel(number, guilds, luck.choice(terms), luck) for number in range(count))
    return [_settled(game, attended=True) for game in games]


async def store(url: str, games: list[Game]) -> None:
    """In bulk: saving each through the referee would take longer than the load."""
    rows, seats, entries = [], [], []
    for game in games:
        key = {"guild_id": game.guild_id, "game_id": game.id}
        rows.append(
            {
                "guild_id": game.guild_id,
                "id": game.id,
                "kind": game.kind.name,
                "secret": game.secret,
            }
            | {"status": game.status, "revision": 1, "snapshot": snapshots.encode(game)}
            | {"due_at": game.due_at, "updated_at": game.now, **game.place._asdict()}
        )
        seats += [key | {"seat": n, **player._asdict()} for n, player in enumerate(game.players)]
        entries += [
            key | {"number": n, "entry": log.encode(e)} for n, e in enumerate(game.new_entries)
        ]
        game.new_entries = []
    database = Database(url)
    await schema.prepare(database)
    for table, values in ((tables.games, rows), (tables.seats, seats), (tables.log, entries)):
        await database.write(Connection.execute, table.insert(), values)
    # As if the bot had run before, so that starting it has every deadline to move back.
    await Uptime(Storage(database, time.time)).came_up()
    await database.close()


def _blank(number: int, guilds: list[int], kind: Kind = DUEL) -> Game:
    guild = guilds[number % len(guilds)]
    user_ids = _USERS + 2 * number, _USERS + 2 * number + 1
    players = [Participant(user_id, user(user_id)["username"]) for user_id in user_ids]
    game = Game.create(guild, channel_of(guild), kind, players, time.time())
    game.id, game.secret = f"{number:010x}", number.to_bytes(32)
    game.place = Place(channel_of(guild), channel_of(guild), _MESSAGES + number)
    return game


def _duel(number: int, guilds: list[int], terms: Terms, luck: random.Random) -> Game:
    while True:
        game = _blank(number, guilds)
        game.start(terms, str(luck.random()))
        for _ in range(luck.randint(0, DEEPEST_DUEL)):
            for seat in game.waiting[:1]:
                game.play(seat, luck.choice(duel.legal(game.duel, seat)))
        if game.status == "active":
            return game


def _campaign(number: int, guilds: list[int]) -> Game:
    blank, played = _blank(number, guilds), _played_campaign(number % 3)
    own = {name: getattr(blank, name) for name in ("guild_id", "id", "place", "players", "now")}
    copied = {name: deepcopy(getattr(played, name)) for name in ("notes", "log", "timing")}
    return replace(played, **own, **copied, notices=[], new_entries=list(played.new_entries))


@cache
def _played_campaign(number: int) -> Game:
    """Copied for many games, because playing to the middle of one is slow."""
    game, book = _blank(number, [0], RTS), codex.standard()
    host, guest = game.players
    game.players = [host]
    lobbies.host(game, RtsLobby(duels=0), standard(), None, "")
    lobbies.join(game, guest, book, None)
    lobbies.begin(game, host.user_id or 0, book, "salt")
    while game.campaign.world.turn < CAMPAIGN_TURN:
        seat = game.waiting[0]
        notes_of(game).last_seen[seat] = game.log.length
        game.play(
            seat, COMMANDERS["easy"](campaign.view(game.campaign, seat), game.computer_dice())
        )
    return game


def _settled(game: Game, attended: bool) -> Game:
    computers.schedule(game)
    if attended:  # For the next hour, however long it is until the load begins.
        game.timing.active_at = dict.fromkeys(game.people, game.now + clocks.HOUR)
    return game
