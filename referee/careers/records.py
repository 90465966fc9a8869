"""A player's record, their rivals, and their fighters' careers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.careers.performances import Performance, tally
from referee.guild.ladder import WinRecord
from referee.storage import Storage
from store import performances

NOTABLE_KILLS = 3


class Streaks(NamedTuple):
    """Of wins. A draw ends one, as a loss does."""

    current: int
    best: int


class Rival(NamedTuple):
    user_id: int
    name: str
    record: WinRecord
    """The player's, against them."""


class NotableKill(NamedTuple):
    victim: str
    points: int
    owner: str


class FighterCareer(NamedTuple):
    fighter_id: str
    name: str
    """As it last fought."""
    duels: Sequence[Performance]

    @property
    def record(self) -> WinRecord:
        return tally(self.duels)

    @property
    def kills(self) -> list[Performance]:
        return [duel for duel in self.duels if duel.victim is not None]


def streaks(oldest_first: Iterable[Performance]) -> Streaks:
    current = best = 0
    for each in oldest_first:
        current = current + 1 if each.outcome == "won" else 0
        best = max(best, current)
    return Streaks(current, best)


def careers(oldest_first: Iterable[Performance]) -> list[FighterCareer]:
    """Of one player's fighters, the one with most wins first."""
    duels: dict[str, list[Performance]] = defaultdict(list)
    for each in oldest_first:
        if each.fighter_id is not None:
            duels[each.fighter_id].append(each)
    found = (FighterCareer(key, fought[-1].fielded, fought) for key, fought in duels.items())
    return sorted(found, key=lambda career: (-career.record.wins, -len(career.duels)))


async def notable_kills(
    storage: Storage, guild_id: int, career: FighterCareer
) -> list[NotableKill]:
    """People's fighters before the computer's; then the dearest, and the best-rated player's."""
    ranked = sorted(
        career.kills,
        key=lambda kill: (
            kill.against_computer,
            -(kill.victim_points or 0),
            -(kill.foe_rating or 0),
        ),
    )
    best_of_each: dict[str, Performance] = {}
    for kill in ranked:
        best_of_each.setdefault(kill.victim or "", kill)
    chosen = list(best_of_each.items())[:NOTABLE_KILLS]
    seats = await storage.database.for_presses.read(
        performances.seats_in, guild_id, [kill.game_id for _, kill in chosen]
    )
    return [
        NotableKill(victim, kill.victim_points or 0, row.name)
        for victim, kill in chosen
        for row in seats
        if row.game_id == kill.game_id and row.seat != kill.seat
    ]


async def rivals(storage: Storage, guild_id: int, user_id: int) -> list[Rival]:
    """The most played first. A game that both of them lost is left out."""
    names: dict[int, str] = {}
    outcomes: dict[int, Counter[str]] = defaultdict(Counter)
    for row in await storage.database.for_presses.read(
        performances.against_each, guild_id, user_id
    ):
        led, they_led = row.outcome != "lost", row.their_outcome != "lost"
        if led or they_led:
            names[row.user_id] = row.name
            outcome = "drawn" if led and they_led else "won" if led else "lost"
            outcomes[row.user_id][outcome] += row.games
    found = (
        Rival(key, names[key], WinRecord(times["won"], times["lost"], times["drawn"]))
        for key, times in outcomes.items()
    )
    return sorted(found, key=lambda rival: (-sum(rival.record), rival.name))
