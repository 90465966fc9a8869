"""A short run of the monkey, and proof that it notices what it should."""

import discord
import pytest
from discord import app_commands, ui

from tests.monkey import checks, habits
from tests.monkey.insides import LiveGame
from tests.monkey.journal import Journal
from tests.monkey.monkey import let_loose, roam

FEWEST_STEPS, MOST_STEPS = 600, 2400


def not_reached(journal):
    goals = {
        "nine commands in ten": len(journal.commands) >= 0.9 * len(journal.offered),
        "40 kinds of control": len(journal.routes) >= 40,
        "the end of a duel": journal.games["duel", "finished"],
        "the end of a campaign": journal.games["campaign", "finished"],
        "a form": journal.forms,
        "a restart": journal.restarts,
    }
    return [goal for goal, reached in goals.items() if not reached]


async def test_a_monkey_gets_far_and_finds_no_fault(monkeypatch):
    async with let_loose(seed=1) as monkey:
        journal = monkey.journal
        await monkey.run(FEWEST_STEPS)
        # Any new control changes the whole run, so an unlucky one is given longer, and is
        # readier to end its games by resigning.
        monkeypatch.setitem(habits.COMMANDS, "rts resign", 10)
        monkeypatch.setitem(habits.COMMANDS, "duel resign", 3)
        monkeypatch.setattr(habits, "_SHUNNED", ("Erase", "Cancel"))
        while not_reached(journal) and not journal.findings and journal.step < MOST_STEPS:
            await monkey.run(100)
    assert not journal.findings, journal.report()
    assert not not_reached(journal), journal.summary()
    assert journal.impossible < journal.step / 10
    assert journal.offered >= {*habits.COMMANDS, *habits.OPENERS}


async def test_a_seed_repeats_its_run(capsys):
    stories = []
    for _ in range(2):
        await roam(seed=2, steps=40, verbose=True)
        stories.append(capsys.readouterr().out)
    assert " uses " in stories[0]
    assert stories[0] == stories[1]


async def plant(monkey, callback):
    tree = monkey.server.env.bot.tree
    tree.add_command(app_commands.Command(name="planted", description="-", callback=callback))
    await tree.sync()


async def test_it_finds_a_new_command_and_says_how_to_repeat_its_fault():
    async def divide(interaction: discord.Interaction, among: app_commands.Range[int, 0, 0]):
        await interaction.response.send_message(str(6 / among))

    async with let_loose(seed=3) as monkey:
        journal = monkey.journal
        while not journal.findings and journal.step < MOST_STEPS:
            if not monkey.server.env.bot.tree.get_command("planted"):  # A restart loses it.
                await plant(monkey, divide)
            await monkey.step()
    assert "ZeroDivisionError at test_monkey.py" in journal.report()
    assert "runs /planted {'among': '0'}" in journal.report()
    assert f"python -m tests.monkey 3 {journal.step} " in journal.report()


async def test_it_reports_a_command_that_is_not_answered():
    async def ignore(interaction: discord.Interaction):
        pass

    async with let_loose(seed=3) as monkey:
        await plant(monkey, ignore)
        await monkey.client.command(monkey.server.alice, monkey.server.channel, "planted")
    assert list(monkey.journal.findings) == ["/planted was not answered"]


async def test_it_presses_a_button_under_plain_content():
    class Trap(ui.View):
        @ui.button(label="Press", custom_id="trap")
        async def spring(self, *_):
            raise LookupError

    async def offer(interaction: discord.Interaction):
        await interaction.response.send_message("Plain words", view=Trap(), ephemeral=True)

    async with let_loose(seed=3) as monkey:
        await plant(monkey, offer)
        await monkey.client.command(monkey.server.alice, monkey.server.channel, "planted")
        assert not monkey.journal.findings
        await monkey.client.use(*monkey.client.focus)
    assert "LookupError at test_monkey.py" in monkey.journal.report()
    assert "Plain words" in monkey.journal.report()


@pytest.mark.parametrize(
    ("fault", "titles"),
    [
        ({}, []),
        ({"due_at": None}, ["a live duel has no deadline"]),
        ({"due_at": 0}, ["a duel's deadline passed unnoticed"]),
        ({"can_go_on": False}, ["a duel waits for nobody"]),
    ],
)
def test_it_reports_a_game_that_is_stuck(fault, titles):
    game = LiveGame("g", "duel", True, 1, 2, due_at=2000, awaited=[3], can_go_on=True)
    checks.check_game(journal := Journal(seed=0), game._replace(**fault), now=1000)
    assert list(journal.findings) == titles
