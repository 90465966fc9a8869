"""The schema. A change here needs a migration; a test compares the two."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _guild() -> Column[int]:
    return Column("guild_id", BigInteger, primary_key=True, autoincrement=False)


games = Table(
    "games",
    metadata,
    _guild(),
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("secret", LargeBinary, nullable=False),
    Column("home_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("due_at", Double),
    Column("updated_at", Double, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
    Index("games_by_deadline", "due_at"),
    Index("games_by_status", "guild_id", "status", "updated_at"),
)

# The only link from a game to people, so that it can be erased without touching the log.
seats = Table(
    "seats",
    metadata,
    _guild(),
    Column("game_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", BigInteger),
    Column("name", Text, nullable=False),
    Index("seats_by_user", "guild_id", "user_id"),
)

log = Table(
    "log",
    metadata,
    _guild(),
    Column("game_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("entry", LargeBinary, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("game_id", Text, nullable=False),
    Column("notice", LargeBinary, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index("outbox_by_due", "due_at"),
)

fighters = Table(
    "fighters",
    metadata,
    _guild(),
    Column("user_id", BigInteger, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("sheet", LargeBinary, nullable=False),
)

watchers = Table(
    "watchers",
    metadata,
    _guild(),
    Column("game_id", Text, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
)

predictions = Table(
    "predictions",
    metadata,
    _guild(),
    Column("game_id", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("seat", Integer, nullable=False),
)

# One row for each rated game, so that the key itself stops a game from counting twice.
results = Table(
    "results",
    metadata,
    _guild(),
    Column("game_id", Text, primary_key=True),
    Column("ladder", Text, nullable=False),
    Column("winner", Integer),
)

ratings = Table(
    "ratings",
    metadata,
    _guild(),
    Column("ladder", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
)

# How one person did in one finished game. `referee.careers.performances` says what each is.
performances = Table(
    "performances",
    metadata,
    _guild(),
    Column("game_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("kind", Text, nullable=False),
    Column("team", Integer, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("against_computer", Boolean, nullable=False),
    Column("fielded", Text, nullable=False),
    Column("fighter_id", Text),
    Column("victim", Text),
    Column("victim_points", Integer),
    Column("ladder", Text),
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    Column("foe_rating", Integer),
    Column("season", Integer),
    Column("season_before", Integer),
    Column("season_after", Integer),
    Index("performances_by_user", "guild_id", "user_id", "ended_at"),
    Index("performances_by_season", "guild_id", "season", "ended_at"),
)

seasons = Table(
    "seasons",
    metadata,
    _guild(),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("ends_at", Double),
    Column("ended_at", Double),
    Column("bulletin_at", Double),
    Column("due_at", Double),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("revision", Integer, nullable=False),
    Column("shown", Integer, nullable=False),
    Index("seasons_by_deadline", "due_at"),
)

season_ratings = Table(
    "season_ratings",
    metadata,
    _guild(),
    Column("season", Integer, primary_key=True),
    Column("ladder", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
)

# Fixed as a season ends, so that nobody inherits one when its holder is erased.
# A tournament's trophy has season 0, and the tournament's id as its ladder.
awards = Table(
    "awards",
    metadata,
    _guild(),
    Column("season", Integer, primary_key=True),
    Column("prize", Text, primary_key=True),
    Column("ladder", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("figure", Integer, nullable=False),
    Column("fielded", Text, nullable=False),
    Column("fighter_id", Text),
)

# `progress` is the rest of it, as `referee.tournaments.model` says. It names nobody.
tournaments = Table(
    "tournaments",
    metadata,
    _guild(),
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("secret", LargeBinary, nullable=False),
    Column("organiser_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("created_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("due_at", Double),
    Column("stopped_for", Double, nullable=False),
    Column("progress", LargeBinary, nullable=False),
    Index("tournaments_by_deadline", "due_at"),
)

# `place` is 1, 2 or 3 for those on the podium of a finished tournament, and otherwise empty.
entrants = Table(
    "entrants",
    metadata,
    _guild(),
    Column("tournament_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("user_id", BigInteger),
    Column("name", Text, nullable=False),
    Column("registration", LargeBinary, nullable=False),
    Column("place", Integer),
    Index("entrants_by_user", "guild_id", "user_id"),
)

champion_calls = Table(
    "champion_calls",
    metadata,
    _guild(),
    Column("tournament_id", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("entrant", Integer, nullable=False),
)

# Small JSON values: a guild's own have user 0, and the host's have guild 0 as well.
documents = Table(
    "documents",
    metadata,
    _guild(),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)
