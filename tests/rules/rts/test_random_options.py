"""Every mix of options, played by random players who act whenever the rules let them."""

import random
from contextlib import suppress
from itertools import product

import msgspec
import pytest

from formats.house_rules.builtin import balanced
from rules.dice import pick, seeded
from rules.errors import Refusal
from rules.rts import game, teams
from rules.rts.events import Dropped, Lost
from rules.rts.field import Field, middle
from rules.rts.geometry import gap
from rules.rts.map.layouts import LAYOUTS
from rules.rts.orders import (
    Assign,
    AttackTarget,
    Concede,
    EndTurn,
    FallBackWhenHurt,
    GuardFriend,
    GuardPlace,
    KeepDistance,
    Planned,
    Reopen,
    Undo,
)
from rules.rts.presets import CampaignOptions, make_setup
from rules.rts.state import Campaign
from rules.ruleset import standard
from tactics.rts.computers import at_random
from tactics.rts.computers.skills.plan import fighters
from tests.rules.rts.invariants import Ledger, check
from tests.rules.rts.table import FACTIONS

TEAMS = ((1, 2, 1, 2), (1, 1, 2))
OWN_MINES = ", with mines that the players place"
MIXES = list(
    product(
        ("alternate", "together"),
        ("classic", "quick", "skirmish"),
        ("alone", "teams"),
        LAYOUTS,
        ("original", "balanced"),
    )
)


def set_up(mix, seed, rounds):
    turns, start, sides, layout, rules = mix
    rng = random.Random(seed)
    line_up = rng.choice(TEAMS) if sides == "teams" else ()
    factions = rng.choices(FACTIONS, k=len(line_up) or rng.choice((2, 2, 3)))
    codex = (balanced() if rules == "balanced" else standard()).codex
    start, placed = start.removesuffix(OWN_MINES), start.endswith(OWN_MINES)
    options = CampaignOptions(start, turns == "together", layout, placed, rounds, leaders_duel=True)
    return make_setup(options, codex, factions, seed, line_up)


def reckless(seen, own_dice):
    """As the random player, after sending every fighter at the nearest enemy."""
    if seen.world.stage != "orders":
        return at_random(seen, own_dice)
    field, attacks = seen.field(), []
    for squad in fighters(field, seen.viewer):
        here = middle(squad)
        target = min(field.enemies(seen.viewer), key=lambda enemy: gap(middle(enemy), here))
        attacks.append(Assign(squad.id, AttackTarget(target.id)))
        game.carry_out(field, seen.viewer, attacks[-1])
    return EndTurn((*attacks, *at_random(seen, own_dice).first))


def away(seen, own_dice):
    """As the random player, after leaving every squad with an order for someone who is away."""
    if seen.world.stage != "orders":
        return at_random(seen, own_dice)
    field, given = seen.field(), []
    for squad in field.squads(seen.viewer):
        here, enemy = middle(squad), pick(own_dice, field.enemies(seen.viewer))
        tasks = [
            KeepDistance(),
            KeepDistance(enemy.id),
            GuardPlace(here.x, here.y),
            GuardFriend(field.buildings(seen.viewer)[0].id),
        ]
        for order in (Assign(squad.id, pick(own_dice, tasks)), FallBackWhenHurt(squad.id, 25)):
            with suppress(Refusal):
                game.carry_out(Field(field.setup, field.world.copy()), seen.viewer, order)
                game.carry_out(field, seen.viewer, order)
                given.append(order)
    return EndTurn((*given, *at_random(seen, own_dice).first))


def by_seat(*players):
    return lambda seen, own_dice: players[seen.viewer % len(players)](seen, own_dice)


def next_orders(rng, campaign, player, own_dice):
    """A seat, awaited or not, and what it does next."""
    world, awaited = campaign.world, game.waiting(campaign)
    seat = rng.choice([*awaited, rng.choice(game.playing(campaign))])
    if world.turn == campaign.setup.turn_limit and rng.random() < 0.1:
        return seat, [Concede()]
    if world.players[seat].ready and rng.random() < 0.3:
        return seat, [Reopen()]
    seat = awaited[0] if game.hindrance_in(campaign, seat) and seat not in awaited else seat
    seen = game.view(campaign, seat)
    if seen.planned and rng.random() < 0.3:
        return seat, [Undo()]
    order = player(seen, own_dice)
    is_piecemeal = isinstance(order, EndTurn) and rng.random() < 0.25
    return seat, order.first[:3] if is_piecemeal else [order]


def play(mix, seed, rounds, player=at_random):
    """The events of a whole campaign."""
    rng, setup = random.Random(seed), set_up(mix, seed, rounds)
    ledger, own_dice = Ledger(setup), seeded(seed, "own")
    dice, twin_dice = seeded(seed), seeded(seed)
    campaign, history = game.start(setup, dice)
    assert game.start(setup, twin_dice) == (campaign, history)
    ledger.record(campaign, history)
    owners = {}
    while not campaign.result:
        seat, orders = next_orders(rng, campaign, player, own_dice)
        for order in orders:
            saved = msgspec.json.encode(campaign)
            twin = msgspec.json.decode(saved, type=Campaign)
            after, events = game.apply(campaign, seat, order, dice)
            assert msgspec.json.encode(campaign) == saved, "apply changed its input"
            assert game.apply(twin, seat, order, twin_dice) == (after, events)
            if isinstance(order, Planned | Undo):
                enemy = next(s for s in game.playing(after) if s not in teams.members(setup, seat))
                assert game.view(after, enemy) == game.view(campaign, enemy), "a plan leaked"
            world = game.view(after, seat).world
            for unit in (*world.squads, *world.buildings):
                assert owners.setdefault(unit.label, unit.seat) == unit.seat, (
                    "a label changed sides"
                )
            if events:
                check(after)
            ledger.record(after, events)
            campaign, history = after, history + events
    return history


@pytest.mark.parametrize("mix", MIXES, ids="-".join)
def test_every_mix_of_options_stays_sound_and_a_saved_twin_in_step(mix):
    assert play(mix, "-".join(mix), rounds=2, player=by_seat(away, at_random))[-1].outcome


@pytest.mark.parametrize("turns", ["alternate", "together"])
def test_so_does_placing_the_mines_first(turns):
    mix = turns, "quick" + OWN_MINES, "teams", "open", "original"
    assert set_up(mix, "mines", 2).players_place_mines
    assert play(mix, "mines", rounds=2)[-1].outcome


@pytest.mark.parametrize("turns", ["alternate", "together"])
def test_so_do_standing_orders_under_attack(turns):
    mix = turns, "skirmish", "alone", "front", "balanced"
    events = play(mix, "siege", rounds=6, player=by_seat(away, reckless))
    assert any(isinstance(event, Lost) and event.by for event in events)


@pytest.mark.parametrize("turns", ["alternate", "together"])
def test_so_does_a_skirmish_that_comes_to_blows(turns):
    mix = turns, "skirmish", "teams", "motherlode", "original"
    events = play(mix, "fight", rounds=6, player=reckless)
    assert any(isinstance(event, Lost) and event.by for event in events)
    assert turns == "together" or any(isinstance(event, Dropped) for event in events)
