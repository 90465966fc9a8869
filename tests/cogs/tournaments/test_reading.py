"""What anyone may open from the card."""

import csv
import io
import json

from rules.dice import HashDice, commitment
from tests.cogs.tournaments import events
from tests.cogs.tournaments.events import begin, current, live_games


async def test_sixteen_fit_one_picture(server, olga):
    card = await begin(olga, [olga], computers=15, mode="honour")
    assert card.alt_text[0].startswith("Bracket. Live:")
    assert not any("pages" in label for label in card.buttons)


async def test_sixty_four_long_names_have_pages_and_every_game_a_link(server, olga, carol):
    people = [server.join(f"p{n}", nick=f"{n:02}{'*_' * 15}") for n in range(64)]
    await server.env.settle()
    card = await begin(olga, people, format="double")
    card.check_limits()
    page = await carol.press(card, "All ")
    assert "page 1 of" in page.alt_text[0]
    assert "page 2 of" in (await carol.press(page, "Later")).alt_text[0]
    for label, wanted in (
        ("Live games", [f"/{game.place.message_id})" for game in await live_games(server)]),
        ("Text view", [f"{n:02}\\*" for n in range(64)]),
    ):
        page = await carol.press(card, label)
        text = page.text
        while "Later" in page.enabled:
            text += (await carol.press(page, "Later")).text
        assert len(wanted) >= 32
        assert all(each in text for each in wanted)


async def test_a_spectator_calls_the_champion_once(server, olga, alice, bob, carol):
    card = await begin(olga, [alice, bob])
    assert "You are still in" in (await alice.press(card, "Predict the winner")).text
    await carol.pick(await carol.press(card, "Predict the winner"), "Champion", "alice")
    assert "prediction is **alice**" in (await carol.press(card, "Predict the winner")).text
    await events.resign(bob, (await live_games(server))[0])
    assert "Predicted it: carol" in card.text


async def test_exports_keep_a_formula_as_text(server, olga, alice):
    sly = server.join("sly", nick="=1+1")
    card = await begin(olga, [alice, sly], format="league")
    assert json.loads((await alice.press(card, "Export")).file(2))["secret"] is None
    await events.resign(alice, (await live_games(server))[0])
    files = await alice.press(card, "Export")
    standings, results = (
        list(csv.DictReader(io.StringIO(files.file(n).decode("utf-8-sig")))) for n in (0, 1)
    )
    assert [(row["name"], row["points"]) for row in standings] == [("'=1+1", "3"), ("alice", "0")]
    assert [(row["winner"], row["decided"]) for row in results] == [("'=1+1", "played")]
    assert json.loads(files.file(2))["champion"] == "=1+1"


async def test_the_draw_can_be_checked_against_the_commitment(server, olga):
    card = await events.announce(olga, computers=6, seeding="dice")
    promised = (
        (await olga.press(card, "How it works")).text.rpartition("commitment `")[2].strip("`")
    )
    await olga.press(card, "Start")
    await server.wait(10)
    found = json.loads((await olga.press(card, "Export")).file(2))
    secret, hat = bytes.fromhex(found["secret"]), list(range(1, 7))
    assert commitment(secret) == promised
    dice = HashDice(secret, f"seeding:{found['salt']}")
    assert found["draw"] == [hat.pop(dice.roll(len(hat)) - 1) for _ in range(6)]
    seeds = [each.name for each in (await current(server)).entrants]
    assert seeds == [f"Computer {' ABCDEF'[number]}" for number in found["draw"]]
