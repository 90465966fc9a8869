"""What a player would be sorry to have ended the turn on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.rts.field import Field
from rules.rts.game import RtsView
from rules.rts.options import TurnOptions
from tactics.rts import advice, race
from tactics.rts.advice import MinersIdle
from tactics.rts.perils import HomeInDanger, Peril, perils

_LARGE_POOL = 300
_FURTHER_BEHIND = 3
_WORSE_BY = 25
"""In hundredths of a unit's strength."""


@dataclass
class PoolUnspent:
    points: int


class Regret(NamedTuple):
    fact: Peril | MinersIdle | PoolUnspent | race.RaceAdvice
    key: str
    """The same from turn to turn, for as long as it is the same trouble. It is stored."""
    size: int
    worse_at: int
    """The size at which it is worth another warning."""


def regrets(view: RtsView, seat: int) -> list[Regret]:
    """For the seat on turn, from its own view. The gravest first."""
    return list(_regrets(view, seat))


def unheard(found: Sequence[Regret], waved: Mapping[str, int]) -> list[Regret]:
    return [regret for regret in found if regret.size >= waved.get(regret.key, 0)]


def waved_through(found: Sequence[Regret], waved: Mapping[str, int]) -> dict[str, int]:
    """What to remember once the turn has been ended on these. Trouble that is over is dropped."""
    kept = {regret.key: waved[regret.key] for regret in found if regret.key in waved}
    return kept | {regret.key: regret.worse_at for regret in unheard(found, waved)}


def _regrets(view: RtsView, seat: int) -> Iterator[Regret]:
    for peril in perils(view, seat):
        unit = peril.home if isinstance(peril, HomeInDanger) else peril.squad
        size = round(100 * peril.share)
        # Its likely destruction is news, however near to that the last warning was.
        worse_at = min(size + _WORSE_BY, 100) if size < 100 else size + 1
        yield Regret(peril, f"danger:{unit.id}", size, worse_at)
    field = advice.after_queues(view, seat)
    player = field.world.players[seat]
    for fact in race.advise(field, seat):
        if isinstance(fact, race.EnemyAboutToWin):
            yield Regret(fact, "losing", player.turns, player.turns + 1)
        elif isinstance(fact, race.NoMineInHand) and fact.idle:
            behind = race.deficit(field, seat)
            yield Regret(fact, "no-mine", behind, behind + _FURTHER_BEHIND)
    idle = advice.idle_miners(field, seat)
    if idle and player.turns < view.setup.turn_limit:
        miners = sum(len(squad.models) for squad in idle)
        yield Regret(MinersIdle(idle), "idle-miners", miners, miners + 1)
    if _is_hoarding(field, seat):
        yield Regret(PoolUnspent(player.pool), "pool", player.pool, 2 * player.pool)


def _is_hoarding(field: Field, seat: int) -> bool:
    """Saving up for an age is not."""
    turn = TurnOptions(field, seat)
    ages = turn.ages()
    if field.world.players[seat].pool < max([_LARGE_POOL, *(age.price for age in ages[:1])]):
        return False
    return any(offer.order for offer in (*ages, *turn.models().values(), *turn.buildings()))
