import asyncio

from msgspec.structs import replace

from referee.careers import performances, records
from referee.guild import fighter_library, ladder, privacy
from referee.guild.fighter_drafts import NEW
from referee.guild.ladder import WinRecord
from referee.seating import Participant
from referee.service import Referee
from referee.storage import Storage
from rules.fighters.model import Build
from store import fighters, schema
from store.database import Database
from tests.referee.games import ALICE, BOB, GUILD, every_row
from tests.referee.outcomes import (
    CAROL,
    COMPUTER,
    DAVE,
    KARGUUL,
    MORDANE,
    NINE,
    begun,
    draw,
    ready_made,
    win,
    win_campaign,
)
from tests.store import released


async def played(storage, person, guild_id=GUILD):
    return await performances.of_player(storage, guild_id, person.user_id)


async def careers(storage, person):
    return {each.fighter_id: each for each in records.careers(await played(storage, person))}


async def rivals(storage, person, guild_id=GUILD):
    found = await records.rivals(storage, guild_id, person.user_id)
    return [(rival.name, *rival.record) for rival in found]


def called(name):
    return replace(ready_made(KARGUUL), name=name)


async def save(storage, name, fighter_id=NEW):
    library = await fighter_library.of_player(storage, GUILD, ALICE.user_id)
    return await library.save(fighter_id, fighter_library.Sheet(Build(name, "Warboss")))


async def test_each_rating_change_is_the_ladders_own(referee, storage):
    for winner, loser in ((ALICE, BOB), (BOB, ALICE), (ALICE, CAROL)):
        await win(referee, winner, loser)
    for rung in await ladder.rungs(storage, GUILD):
        changes = [each.change for each in await played(storage, rung)]
        assert [1000, *(c.after for c in changes)] == [*(c.before for c in changes), rung.rating]


async def test_a_streak_keeps_the_order_of_games_that_end_in_one_instant(referee, storage):
    for _ in range(3):
        await win(referee, ALICE, BOB)
    await draw(referee, ALICE, BOB)
    await win(referee, ALICE, BOB)
    await win(referee, BOB, ALICE)
    for _ in range(2):
        await win(referee, ALICE, BOB)
    assert records.streaks(await played(storage, ALICE)) == records.Streaks(current=2, best=3)
    assert await rivals(storage, ALICE) == [("bob", 6, 1, 1)]


async def test_a_game_counts_once_and_only_if_it_has_a_result(referee, storage):
    game = await win(referee, ALICE, BOB)
    await referee.save(await storage.load(GUILD, game.id))
    stopped = begun(storage, (ALICE, BOB))
    stopped.close("ended")
    await referee.save(stopped)
    await win(referee, ALICE, BOB, guild_id=GUILD + 1)
    assert performances.tally(await played(storage, ALICE)) == WinRecord(1, 0, 0)


async def test_an_ally_or_a_fellow_loser_is_no_rival(referee, storage):
    await win_campaign(referee, [ALICE, BOB, CAROL, DAVE], [ALICE, CAROL], teams=(0, 1, 0, 1))
    await win_campaign(referee, [ALICE, BOB, DAVE], [DAVE])
    await win(referee, ALICE, COMPUTER)
    assert await rivals(storage, ALICE) == [("dave", 1, 1, 0), ("bob", 1, 0, 0)]
    assert [(e.outcome, e.fielded, e.against_computer) for e in await played(storage, ALICE)] == [
        ("won", "Orks", False),
        ("lost", "Orks", False),
        ("won", KARGUUL, True),
    ]


async def test_notable_kills_put_people_before_the_computer_and_then_the_dearest(referee, storage):
    victims = (COMPUTER, "The Hollow Queen"), (BOB, MORDANE), (BOB, MORDANE), (CAROL, NINE)
    for loser, victim in victims:
        await win(referee, ALICE, loser, "Warden Castellan", victim, slay=True)
    await win(referee, ALICE, DAVE, "Warden Castellan", "The Ember King")  # He only resigns.
    [career] = (await careers(storage, ALICE)).values()
    assert (career.record.wins, len(career.kills)) == (5, 4)
    kills = await records.notable_kills(storage, GUILD, career)
    assert [(kill.owner, kill.victim) for kill in kills] == [
        ("carol", NINE),
        ("bob", MORDANE),
        ("Computer", "The Hollow Queen"),
    ]


async def test_a_career_follows_a_renamed_fighter_and_not_the_next_of_its_name(referee, storage):
    first = await save(storage, "Grimm")
    await win(referee, ALICE, BOB, called("Grimm"), MORDANE)
    await save(storage, "Grimmer", first.id)
    await win(referee, ALICE, BOB, called("Grimm"), MORDANE)  # As if begun before the renaming.
    await win(referee, ALICE, BOB, called("Grimmer"), MORDANE)
    second = await save(storage, "Grimm")
    await win(referee, ALICE, BOB, called("Grimm"), MORDANE)
    wins = {key: career.record.wins for key, career in (await careers(storage, ALICE)).items()}
    assert wins == {first.id: 3, second.id: 1}


async def test_a_damaged_fighter_does_not_stop_a_game_from_ending(referee, storage):
    await storage.database.write(fighters.put, GUILD, ALICE.user_id, "0000000a", b"{")
    await win(referee, ALICE, BOB)
    assert list(await careers(storage, ALICE)) == [KARGUUL]


async def test_games_finished_under_the_release_count_once(database_url, tmp_path, clock):
    database = Database(database_url)
    await released.load(database, tmp_path)
    await schema.prepare(database)
    referee = Referee(storage := Storage(database, clock))
    referee.solver.close()
    alice, bob = Participant(released.ALICE_ID, "alice"), Participant(released.BOB_ID, "bob")
    try:
        await win(referee, bob, alice, guild_id=released.GUILD)
        found = await asyncio.gather(*(played(storage, p, released.GUILD) for p in (alice, bob)))
        assert [[e.outcome for e in each] for each in found] == [["won", "lost"], ["lost", "won"]]
        assert await rivals(storage, alice, released.GUILD) == [("bob", 1, 1, 0)]
        assert found[0][1].rating_before == 1138  # The release's rating carries on.
        assert len((await every_row(database))["performances"]) == 4
    finally:
        await referee.close()


async def test_catching_up_on_many_old_games_leaves_out_whoever_was_erased(referee, storage, clock):
    reactions, referee.reactions = referee.reactions, []
    for _ in range(30):
        clock.now += 1
        await win(referee, ALICE, BOB)
    referee.reactions = reactions
    await privacy.erase(storage, GUILD, BOB.user_id)
    assert performances.tally(await played(storage, ALICE)) == WinRecord(30, 0, 0)
    assert await played(storage, BOB) == []


async def test_an_old_game_stays_with_the_fighter_that_had_the_name_then(referee, storage):
    first, referee.reactions = await save(storage, "Grimm"), []
    await win(referee, ALICE, BOB, called("Grimm"), MORDANE)
    await save(storage, "Grimmer", first.id)
    await save(storage, "Grimm")
    assert list(await careers(storage, ALICE)) == [first.id]
