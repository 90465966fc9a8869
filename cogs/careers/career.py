"""A fighter's career, in words."""

from collections.abc import Sequence

from cogs.careers import trophies
from cogs.careers.trophies import Trophy
from cogs.games.results import record_words
from cogs.ui.text import plain
from referee.careers import performances, records
from referee.careers.records import FighterCareer, NotableKill, Streaks
from referee.storage import Storage
from rules.names import count

_TITLES_SHOWN = 3


def streak_words(streaks: Streaks) -> str:
    """Nothing until there have been two wins in a row."""
    if streaks.current > 1:
        best = f" (best {streaks.best})" if streaks.best > streaks.current else ""
        return f"🔥 {streaks.current} wins in a row{best}"
    return f"best streak {streaks.best}" if streaks.best > 1 else ""


def summary(career: FighterCareer) -> str:
    kills = count(len(career.kills), "kill") if career.kills else ""
    facts = record_words(career.record), kills, streak_words(records.streaks(career.duels))
    return " · ".join(filter(None, facts))


def details(
    career: FighterCareer, kills: Sequence[NotableKill], titles: Sequence[Trophy]
) -> list[str]:
    slain = (f"{plain(kill.owner)}'s {plain(kill.victim)} ({kill.points} points)" for kill in kills)
    practice = sum(duel.against_computer for duel in career.duels)
    more = len(titles) - _TITLES_SHOWN
    lines = [
        *(title.words for title in titles[:_TITLES_SHOWN]),
        f"And {count(more, 'more title')}, under the trophies in `/profile`" if more > 0 else "",
        f"Notable kills: {', '.join(slain)}" if kills else "",
        f"Counting {count(practice, 'duel')} against the computer" if practice else "",
    ]
    return [f"-# {line}" for line in lines if line]


async def on_card(storage: Storage, guild_id: int, user_id: int, fighter_id: str) -> list[str]:
    """Nothing for a fighter that has not fought for this player."""
    played = await performances.of_player(storage, guild_id, user_id)
    career = next((each for each in records.careers(played) if each.fighter_id == fighter_id), None)
    if career is None:
        return []
    won = await trophies.of_player(storage, guild_id, user_id)
    titles = [trophy for trophy in won if trophy.fighter_id == fighter_id]
    kills = await records.notable_kills(storage, guild_id, career)
    return [f"**Career**: {summary(career)}", *details(career, kills, titles)]
