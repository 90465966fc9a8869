"""A finished game as a JSON file, and checking that nobody has altered one. See docs/dice.md."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

import rules
from formats import text_files
from referee import log
from referee.game import Game
from referee.kinds import kind_for
from referee.replays import Replay
from referee.seating import Participant
from referee.shapes import Order, Setup
from rules.dice import HashDice, commitment
from rules.errors import BadInput, Refusal

FORMAT = 1
SIZE_LIMIT = 64 * 2**20

Hex = Annotated[str, Meta(pattern="^([0-9a-fA-F]{2})*$")]
_Dice = list[tuple[Annotated[int, Meta(ge=1, le=2**16)], int]]


class Record(Struct, frozen=True):
    format: int
    rules: int
    kind: str
    players: list[str]
    commitment: str
    salt: str
    secret: Hex
    winner: int | None
    finished: bool
    """Whether it was played to a result, and not closed in some other way."""
    seal: str
    """The hash of the last entry."""
    entries: list[dict[str, Any]]
    """Left as plain JSON, so that a record from newer rules can still be read."""


class Altered(Exception):
    """Names the first thing in a record that is not as it was played."""


def write(game: Game, entries: Iterable[log.Entry]) -> bytes:
    if game.status in ("open", "active"):
        raise Refusal("A game's record holds its dice secret, so it is given out only at the end.")
    result = game.state.result
    record = Record(
        FORMAT,
        game.rules_version,
        game.kind.name,
        [player.name for player in game.players],
        game.commitment,
        game.log.salt,
        game.secret.hex(),
        result.winner if result else None,
        result is not None,
        game.log.chain,
        [msgspec.json.decode(log.encode(entry)) for entry in entries],
    )
    return msgspec.json.encode(record)


def of_simulation(
    setup: Setup,
    names: Sequence[str],
    secret: bytes,
    salt: str,
    orders: Iterable[tuple[int, Order]],
) -> bytes:
    game = Game.create(0, 0, kind_for(setup), [Participant(None, name) for name in names], 0)
    game.secret = secret
    game.start(setup, salt)
    for seat, order in orders:
        game.play(seat, order)
    return write(game, game.new_entries)


def read(data: bytes) -> Record:
    text_files.check_size(len(data), SIZE_LIMIT, "a record")
    try:
        plain = msgspec.json.decode(text_files.as_text(data))
        if (
            isinstance(plain, dict)
            and isinstance(plain.get("format"), int)
            and plain["format"] > FORMAT
        ):
            raise BadInput("That record is from a newer Warherald. Update this one to check it.")
        return msgspec.convert(plain, Record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"That is not a Warherald game record: {error}.") from None


def is_replayable(record: Record) -> bool:
    return record.rules <= rules.VERSION


def verify(record: Record) -> int:
    """Returns the number of dice checked. Orders and results are replayed if they can be."""
    secret = bytes.fromhex(record.secret)
    if commitment(secret) != record.commitment:
        raise Altered("The secret is not the one that the commitment was made to.")
    stream = HashDice(secret, f"dice:{record.salt}")
    replay = Replay(secret, record.salt)
    chain = record.commitment
    for number, entry in enumerate(record.entries):
        body = {key: value for key, value in entry.items() if key != "hash"}
        _check_dice(number, body, stream)
        if is_replayable(record):
            _check_entry(replay, number, body, chain, entry.get("hash"))
        chain = log.link(chain, body)
        if chain != entry.get("hash"):
            raise Altered(f"Entry {number}: {_order_of(number)} or its hash was altered.")
    if chain != record.seal or not record.entries:
        raise Altered("Entries are missing from the end, or the seal was altered.")
    if is_replayable(record):
        result = replay.state.result if replay.state else None
        if (result and result.winner, result is not None) != (record.winner, record.finished):
            raise Altered("The final result was altered: it is not what the entries lead to.")
    return len(stream.rolled)


def _order_of(number: int) -> str:
    return "the order" if number else "the setup"


def _check_dice(number: int, body: dict[str, Any], stream: HashDice) -> None:
    try:
        dice = msgspec.convert(body.get("dice", []), _Dice)
    except msgspec.ValidationError:
        raise Altered(f"Entry {number}: its dice were altered, and cannot be read.") from None
    for place, (sides, face) in enumerate(dice, 1):
        if (true := stream.roll(sides)) != face:
            raise Altered(
                f"Entry {number}: die {place} was altered. It shows {face}, but rolled {true}."
            )


def _check_entry(
    replay: Replay, number: int, body: dict[str, Any], chain: str, recorded_hash: object
) -> None:
    given = {key: value for key, value in body.items() if key not in ("dice", "events")}
    try:
        true = replay.play(msgspec.convert(given, log.Entry))
    except Exception as error:  # An altered setup can break the rules in any way at all.
        raise Altered(
            f"Entry {number}: {_order_of(number)} was altered, and cannot be played ({error})."
        ) from None
    expected = msgspec.json.decode(log.encode(true))
    if expected != body:
        # If the true outcome of this order has the recorded hash, the order is the real one.
        if log.link(chain, true) != recorded_hash:
            raise Altered(f"Entry {number}: {_order_of(number)} or its result was altered.")
        what = "its result was" if expected.get("dice") == body.get("dice") else "its dice were"
        raise Altered(f"Entry {number}: {what} altered.")
