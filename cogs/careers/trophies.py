"""What a player has won, in words."""

from typing import NamedTuple

from cogs.games.results import ladder_title
from cogs.ui.text import plain
from referee.seasons import awards
from referee.seasons.awards import Prize, SeasonAward
from referee.storage import Storage
from referee.tournaments import trophies
from rules.names import count

MARKS: dict[Prize, str] = {
    "champion": "🏆",
    "tournament": "🥇",
    "streak": "🔥",
    "upset": "⚡",
    "slayer": "💀",
    "veteran": "🎖️",
}
_TITLES: dict[Prize, str] = {
    "streak": "Longest streak",
    "upset": "Greatest upset",
    "slayer": "Deadliest fighter",
    "veteran": "Most games",
}


class Trophy(NamedTuple):
    words: str
    """Escaped."""
    won_at: float
    fighter_id: str | None
    """The fighter that has it as a title."""


def title(award: SeasonAward) -> str:
    """Not escaped."""
    return _TITLES.get(award.prize) or f"{award.tournament or ladder_title(award.ladder)} champion"


def feat(award: SeasonAward) -> str:
    """What it was won for."""
    return {
        "champion": f"rated {award.figure}",
        "tournament": f"{award.figure} entrants",
        "streak": f"{award.figure} wins in a row",
        "upset": f"won, rated {award.figure} lower",
        "slayer": count(award.figure, "kill"),
        "veteran": f"{award.figure} rated games",
    }[award.prize]


async def of_player(storage: Storage, guild_id: int, user_id: int) -> list[Trophy]:
    """The latest first."""
    found = [
        Trophy(
            f"{MARKS[award.prize]} {title(award)}, {plain(award.season_name)}",
            award.ended_at,
            award.fighter_id,
        )
        for award in await awards.held_by(storage, guild_id, user_id)
    ]
    found += [
        Trophy(
            f"{MARKS['champion']} Champion of {plain(cup.tournament)}, {cup.entrants} entrants",
            cup.won_at,
            cup.fighter_id,
        )
        for cup in await trophies.held_by(storage, guild_id, user_id)
    ]
    return sorted(found, key=lambda trophy: -trophy.won_at)
