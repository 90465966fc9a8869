"""Which fighters a tournament lends."""

from referee.tournaments import disciplines, signing_up
from tests.cogs.tournaments.events import announce, current


async def fielded(server):
    return {each.name: each.registration.fielded for each in (await current(server)).entrants}


async def pack(server):
    tournament = await current(server)
    lendable = disciplines.of(tournament.terms).to_lend
    return [each.fielded for each in lendable(tournament.terms, signing_up.rules_of(tournament))]


async def test_people_are_lent_different_fighters_whatever_others_choose(server, olga):
    card = await announce(olga)
    lendable = await pack(server)
    people = [server.join(f"p{n}") for n in range(len(lendable))]
    await server.env.settle()
    first = await people[0].press(card, "Join")
    for person in people[1:]:
        await person.press(card, "Join")
    dealt = await fielded(server)
    assert sorted(dealt.values()) == sorted(lendable)

    last = people[-1]
    await last.press(await last.press(card, "Join"), "Leave")
    await people[0].pick(first, "Choose another", dealt[last.name])
    await last.press(card, "Join")
    assert (await fielded(server))[last.name] == dealt[last.name]


async def test_computers_take_what_nobody_has_at_the_start(server, olga, alice):
    card = await announce(olga)
    lendable = await pack(server)
    for _ in lendable[1:]:
        await olga.press(card, "Add a computer")
    taken = (await fielded(server))["Computer A"]
    await alice.pick(await alice.press(card, "Join"), "Choose another", taken)
    await olga.press(card, "Start")
    at_start = await fielded(server)
    assert (at_start["alice"], sorted(at_start.values())) == (taken, sorted(lendable))
