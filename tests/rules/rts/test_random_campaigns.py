"""Rich players give random orders, and the game must stay sound and replayable."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from rules.dice import seeded
from rules.errors import Refusal
from rules.rts import game
from rules.rts.codex import standard
from rules.rts.deployment import default_army
from rules.rts.editions import LATEST
from rules.rts.events import Attacked
from rules.rts.geometry import HEIGHT, WIDTH
from rules.rts.orders import (
    Assign,
    AttackTarget,
    EndTurn,
    Enter,
    FallBackWhenHurt,
    GoTo,
    GuardFriend,
    GuardPlace,
    Join,
    KeepDistance,
    Split,
    Work,
)
from rules.rts.state import Campaign, Setup
from tests.rules.rts.invariants import Ledger, check
from tests.rules.rts.table import FACTIONS


def random_order(rng, seen, options):
    squad, world = rng.choice(options.squads), seen.world
    attack = AttackTarget(rng.choice(options.targets), rng.choice([None, True, False]))
    tasks = [
        *[attack] * 6,
        GoTo(rng.randrange(1, WIDTH), rng.randrange(1, HEIGHT)),
        Work(rng.choice(world.mines).id),
        Enter(rng.choice(world.buildings).id),
        Join(rng.choice(options.squads)),
        KeepDistance(rng.choice([None, attack.target])),
        GuardFriend(rng.choice([*world.squads, *world.buildings]).id),
        GuardPlace(rng.randrange(1, WIDTH), rng.randrange(1, HEIGHT)),
    ]
    if rng.random() < 0.1:
        return FallBackWhenHurt(squad, rng.choice([0, 25, 50, 75]))
    return (
        Split(squad, rng.randrange(3)) if rng.random() < 0.1 else Assign(squad, rng.choice(tasks))
    )


def play(seed, turns, teams=()):
    rng = random.Random(seed)
    names = [
        FACTIONS[(3 * seed + seat) % len(FACTIONS)]
        for seat in range(len(teams) or 2 + (seed + 1) % 3)
    ]
    codex = standard().only(names)
    codex = replace(codex, economy=replace(codex.economy, quick_start_bonus=2000, age_2=1, age_3=1))
    setup = Setup(
        codex,
        tuple(default_army(codex, name) for name in names),
        str(seed),
        quick=True,
        edition=LATEST,
        teams=teams,
    )
    ledger, history = Ledger(setup), []
    campaign, events = game.start(setup, seeded(seed))
    ledger.record(campaign, events)
    for turn in range(turns):
        if campaign.result:
            break
        seat = campaign.world.seat
        for _ in range(2):
            seen = game.view(campaign, seat)
            options = game.legal(seen)
            if options.purchases:
                campaign, _ = game.apply(campaign, seat, rng.choice(options.purchases).order, None)
        for _ in range(4 * bool(options.squads)):
            try:
                campaign, _ = game.apply(campaign, seat, random_order(rng, seen, options), None)
            except Refusal:
                continue
        saved = msgspec.json.encode(campaign)
        twin = msgspec.json.decode(saved, type=Campaign)
        after = game.apply(campaign, seat, EndTurn(), seeded(seed, str(turn)))
        assert msgspec.json.encode(campaign) == saved, "apply changed its input"
        assert game.apply(twin, seat, EndTurn(), seeded(seed, str(turn))) == after
        campaign, events = after
        check(campaign)
        ledger.record(campaign, events)
        history += events
    return history


@pytest.mark.parametrize("seed", range(4))
def test_random_orders_keep_the_game_sound_and_a_saved_twin_in_step(seed):
    assert any(isinstance(event, Attacked) and event.slain for event in play(seed, turns=40))


@pytest.mark.parametrize("teams", [(1, 2, 1, 2), (1, 2, 2)])
def test_allies_never_aim_at_one_another(teams):
    events = play(len(teams), turns=48, teams=teams)
    aimed = [
        e for e in events if isinstance(e, Attacked) and e.rolls and e.rolls[0].purpose == "hit"
    ]
    assert aimed
    assert all(teams[attack.who.seat] != teams[attack.target.seat] for attack in aimed)
