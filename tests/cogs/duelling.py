"""Playing duels through their cards."""

import random

from rules.duel import game as duel
from rules.duel.state import MELEE_PHASES

NOT_ORDERS = ("Battle plan", "Details", "Hints", "History", "Fight on", "Stop fighting on", "More")


async def start_duel(server, channel=None, **options):
    options = {"fighter": "Karguul the Red", **options}
    await server.wait(1)  # So that this game is the latest.
    challenge = await server.alice.slash("duel challenge", channel, opponent=server.bob, **options)
    await server.bob.press(challenge, "Accept")
    return await server.card()


async def on_turn(server, people=None):
    """Someone whom the duel is waiting for, and their opponent."""
    people = people or (server.alice, server.bob)
    seat = duel.waiting((await server.game()).state)[0]
    return people[seat], people[1 - seat]


def orders(card):
    return [label for label in card.buttons if label not in NOT_ORDERS]


async def play_once(server, card, choose=lambda labels: labels[0], people=None):
    person, _ = await on_turn(server, people)
    name = person.actor.member.display_name if person.actor.member else person.name
    if any(placeholder.startswith(name) for placeholder in card.menus):
        answer = await person.pick(card, name, choose(list(card.options(name))))
    else:
        answer = await person.press(card, choose(orders(card)))
    assert answer.id == card.id, answer.text


async def play_out(server, card, seed=0, people=None):
    choose = random.Random(seed).choice
    while "Rematch" not in card.buttons:
        await play_once(server, card, choose, people)


async def start_rated_duel(server, **options):
    """One in which both have moved."""
    card = await start_duel(server, **options)
    while (await server.game()).unmoved:
        await play_once(server, card)
    return card


async def against_the_computer(server, **options):
    card = await server.alice.slash(
        "duel challenge", opponent=server.bot_user, fighter="Karguul the Red", **options
    )
    await server.alice.press(card, "Start")
    return card


async def into_melee(server, card):
    while (await server.game()).duel.position.phase not in MELEE_PHASES:
        await play_once(server, card)
