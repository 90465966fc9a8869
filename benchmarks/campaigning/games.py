"""One campaign between computers, and what the benchmarks want to know of it."""

import time
from functools import partial

from msgspec import Struct

from rules.dice import Dice, seeded
from rules.rts import game, victory
from rules.rts.codex import Codex
from rules.rts.economy import mining
from rules.rts.economy.training import MOST_HQ
from rules.rts.events import Lost
from rules.rts.field import Field
from rules.rts.orders import Order
from rules.rts.presets import PRESETS, CampaignOptions, make_setup
from rules.rts.skirmish import armies
from rules.rts.state import Army, Campaign, Recruits
from tactics.rts.computers import COMMANDERS, Commander, play
from tactics.rts.computers.hard import hard
from tactics.rts.computers.rush import rush
from tactics.rts.computers.skills.investing import INVESTMENTS

CLASSIC = (CampaignOptions(),)
SKIRMISH = (PRESETS["skirmish"].options, CampaignOptions("skirmish"))
"""The recommended way to play, and what `start:skirmish` gives by itself."""
RUSH_WITH = "rush with "
ROUT, ROUT_POINTS = 2.5, 1500
"""Forces this many times the enemy's, and this large, have as good as won."""


class Match(Struct, frozen=True):
    codex: Codex
    options: CampaignOptions
    factions: tuple[str, ...]
    players: tuple[str, ...]
    """By seat: a computer's name, "rush with UNIT" or "hard without INVESTMENT"."""
    seed: str
    teams: tuple[int, ...] = ()
    stops_at_a_rout: bool = False
    """For two seats. It saves the last turns, which cost the most."""


class Played(Struct, frozen=True):
    scores: tuple[float, ...]
    """By seat: 1 for a win, and a half for a draw."""
    rounds: int
    first_blood: int | None
    """The round in which the first model fell."""
    reason: str
    slowest_ms: float
    """The longest that a computer thought, in processor time."""
    opener: int
    """The seat that won the opening roll-off."""

    @property
    def winners(self) -> list[int]:
        return [seat for seat, score in enumerate(self.scores) if score == 1]


def played(match: Match) -> Played:
    seed, first_blood, rounds, thinking = match.seed, None, 1, [0.0]
    setup = make_setup(match.options, match.codex, _armies(match), seed, match.teams)
    players = [partial(_timed, _commander(name), thinking) for name in match.players]
    for campaign, _, _, events in play(setup, players, seeded(seed, "dice"), seeded(seed, "whim")):
        if first_blood is None and any(isinstance(event, Lost) for event in events):
            first_blood = rounds
        rounds = max(player.turns for player in campaign.world.players)
        opener = campaign.world.order[0]
        if match.stops_at_a_rout and not campaign.result and (scores := _rout(campaign)):
            return Played(scores, rounds, first_blood, "rout", max(thinking), opener)
    assert campaign.result
    winners, is_draw = game.standings(campaign).winners, campaign.result.winner is None
    scores = tuple(0.5 if is_draw else float(seat in winners) for seat in range(len(players)))
    return Played(scores, rounds, first_blood, campaign.result.reason, max(thinking), opener)


def _armies(match: Match) -> list[Army | str]:
    is_skirmish = match.options.start == "skirmish"
    return [
        _all_in(match.codex, faction, player.removeprefix(RUSH_WITH))
        if is_skirmish and player.startswith(RUSH_WITH)
        else faction
        for faction, player in zip(match.factions, match.players, strict=True)
    ]


def _all_in(codex: Codex, faction: str, name: str) -> Army:
    """As many of the unit as a skirmish allows, and Troops for the rest. With none, the default."""
    unit, troops = codex.unit(faction, name), mining.best_kind(codex, faction)
    ages = [a for a in codex.skirmish_rules.ages if unit in armies.choices(codex, faction, a)]
    if not ages:
        return armies.default(codex, faction)
    most = MOST_HQ if unit.role == "HQ" else armies.MOST_MODELS
    count = min(most, armies.role_points(codex, faction, unit.role) // unit.points)
    left = codex.army_points(faction) - count * unit.points
    rest = min(armies.MOST_MODELS - count, left // troops.points)
    recruits = (Recruits(name, count, mining=False), Recruits(troops.name, rest, mining=False))
    return Army(faction, tuple(each for each in recruits if each.count), age=ages[0])


def _commander(name: str) -> Commander:
    if name.startswith(RUSH_WITH):
        return partial(rush, unit=name.removeprefix(RUSH_WITH))
    forgoing = {f"hard without {each}": partial(hard, without=[each]) for each in INVESTMENTS}
    return forgoing.get(name) or COMMANDERS[name]


def _timed(player: Commander, times: list[float], view: game.RtsView, own_dice: Dice) -> Order:
    started = time.process_time()
    order = player(view, own_dice)
    times.append(round(1000 * (time.process_time() - started), 1))
    return order


def _rout(campaign: Campaign) -> tuple[float, ...]:
    field = Field(campaign.setup, campaign.world)
    forces = [victory.score(field, seat) for seat in (0, 1)]
    is_rout = max(forces) >= max(ROUT_POINTS, ROUT * min(forces))
    return tuple(float(each == max(forces)) for each in forces) if is_rout else ()
