"""Writes a release's folder by playing through the bot. Set the version in pyproject.toml, then:

`.venv/bin/pytest tests/releases/new_release.py`
"""

import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

from referee import records
from tests.cogs import campaigning, duelling
from tests.cogs.conftest import server  # noqa: F401
from tests.cogs.tournaments import events
from tests.releases import public_python
from tests.releases.surface import surface

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
EXAMPLES = {
    "fighter.toml": "brother-aldric.toml",
    "custom-fighter.toml": "marshal-oriel.toml",
    "pack.toml": "house-rules.toml",
}


async def test_write_the_release(server, tmp_path):  # noqa: F811
    files = {name: (ROOT / "examples" / source).read_bytes() for name, source in EXAMPLES.items()}
    olga = server.join("olga", manage_guild=True)
    await olga.slash("season start", name="Winter War")
    await _keep_fighters(server, olga, files)
    files["record.json"] = await _finish_a_duel(server)
    files["campaign-record.json"] = await _finish_a_team_game(server)
    await _begin_a_tournament(server, olga)
    await _begin_a_team_game(server)
    await _begin_a_duel(server)
    await server.carol.slash("rts new", preset="skirmish")
    await server.carol.slash("duel challenge", best_of=3)
    upload = await olga.slash("house-rules upload", file=("pack.toml", files["pack.toml"]))
    await olga.press(upload, "Confirm")

    with closing(sqlite3.connect(tmp_path / "test.db")) as connection:
        files["database.sql"] = _lines(connection.iterdump())
    files["surface.txt"] = _lines(surface())
    folder = HERE / VERSION
    folder.mkdir()  # Fails for a version that has been released.
    for name, data in files.items():
        (folder / name).write_bytes(data)
    (HERE / f"public-python-{VERSION}.txt").write_bytes(_lines(public_python.listing()))


async def _keep_fighters(club, moderator, files):
    await club.alice.slash("fighter import", file=("aldric.toml", files["fighter.toml"]))
    card = await club.bob.slash("fighter import", file=("oriel.toml", files["custom-fighter.toml"]))
    await club.bob.press(card, "Ask for approval")
    await moderator.press(club.posts()[-1], "Approve")


async def _finish_a_duel(club):
    card = await _balanced_duel(club)
    await duelling.play_out(club, card, people=(club.alice, club.carol))
    return await _last_record(club)


async def _begin_a_duel(club):
    """One secret choice is made."""
    card = await _balanced_duel(club)
    while not any((await club.game()).duel.picks):
        await duelling.play_once(club, card, people=(club.alice, club.carol))


async def _balanced_duel(club):
    await club.wait(1)  # So that this game is the latest.
    card = await club.alice.slash(
        "duel challenge", opponent=club.carol, fighter="Karguul the Red", rules="balanced"
    )
    await club.carol.press(card, "Accept")
    return await club.card()


async def _finish_a_team_game(club):
    card = await _team_game(club, turn_limit=3)
    while (await club.game()).status == "active":
        for person in (club.alice, club.bob):
            await campaigning.end_turn(person, card)
    return await _last_record(club)


async def _begin_a_team_game(club):
    """In its second round, alice has a plan and is ready."""
    card = await _team_game(club)
    for person in (club.alice, club.bob):
        await campaigning.end_turn(person, card)
    mine = next(each for each in (await campaigning.world_of(club)).mines if each.contested)
    await club.alice.slash("rts order move", squad="all", to=mine.label)
    await campaigning.end_turn(club.alice, card)


async def _team_game(club, **options):
    options |= {"preset": "skirmish", "start": "skirmish", "teams": "people", "duels": 0}
    return await campaigning.start_campaign(club, club.bob, computer="easy", **options)


async def _begin_a_tournament(club, organiser):
    """One of its two semi-finals is over."""
    entrants = [club.join(name) for name in ("ann", "ben", "cat", "dan")]
    await club.env.settle()
    await events.begin(organiser, entrants, mode="honour", pace="days")
    game = (await events.live_games(club))[0]
    [loser] = (person for person in entrants if person.id == game.players[0].user_id)
    await events.resign(loser, game)


async def _last_record(club):
    game = await club.game()
    return records.write(game, await club.app.storage.entries(game))


def _lines(lines):
    return "".join(f"{line}\n" for line in lines).encode()
