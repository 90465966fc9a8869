import io
import re

import pytest
from PIL import Image

from cogs.duel.odds import _in_melee
from referee.workers.limited_process import LimitedProcess
from rules.duel.state import MODES, Terms
from tactics.duel.odds.solution import Solution, solve
from tests.cogs.campaigning import put, rig, start_campaign
from tests.cogs.duelling import against_the_computer, play_out, start_duel
from tests.cogs.fighters.typing_in import type_in
from tests.tactics.duel.armed import armed


async def test_a_card_appears_without_odds_and_gains_them(server, alice):
    card = await start_duel(server, mode="honour")
    assert "Chance to win" not in card.text
    without_odds = card.file()
    await server.odds_arrive()
    assert card.file() != without_odds
    [line] = re.findall(r"Chance to win.*", card.text)
    assert sum(map(int, re.findall(r"(\d+)%", line))) == pytest.approx(100, abs=1)
    assert "about" not in line
    await alice.pick(card, "alice", "Lunge")
    assert line in card.text


async def test_hints_are_private_and_do_not_depend_on_the_opponents_choice(server, alice, bob):
    card = await start_duel(server, mode="honour")
    seen = set()
    for attack in ("Lunge", "Parry"):
        await alice.pick(card, "alice", attack)
        seen.add((await bob.press(card, "Hints")).text)
    [text] = seen
    assert re.search(r"\*\*Parry\*\* deals \d\.\d\d, takes \d\.\d\d", text)
    assert "deals" not in card.text


async def test_a_challenge_can_turn_hints_off(server, bob):
    card = await start_duel(server, mode="honour", hints=False)
    panel = await bob.press(card, "Details")
    assert "deals" not in str(panel.parts)


async def test_a_finished_duel_gets_a_chart_with_its_luckiest_roll(server, carol):
    card = await start_duel(server, mode="arena")
    await play_out(server, card)
    await server.odds_arrive()
    review = await carol.press(card, "Review")
    assert "Luckiest roll" in review.text
    assert "Costliest decision" in review.text
    assert Image.open(io.BytesIO(review.file())).width == 720

    await server.restart()
    assert "Press Review in a moment" in (await carol.press(card, "Review")).text
    await server.odds_arrive()
    assert (await carol.press(card, "Review")).text == review.text


@pytest.mark.parametrize("level", ["random", "greedy", "best"])
async def test_the_computer_duels_at_three_levels(server, alice, level):
    card = await against_the_computer(server, mode="honour", level=level)
    await server.odds_arrive()
    assert f"{level.title()} Computer is ready" in card.text
    await play_out(server, card)
    game = await server.game()
    assert len({fighter.weight for fighter in game.duel.terms.fighters}) == 1
    assert "No rated games" in (await alice.slash("ladder")).text
    await alice.press(await alice.press(card, "Rematch"), "Start")


async def test_best_plays_its_best_with_its_odds_even_after_a_restart(server, alice, monkeypatch):
    card = await against_the_computer(server, mode="honour", level="best")
    for attack in ("Lunge", "Parry"):
        await server.odds_arrive()
        assert "Best Computer is ready" in card.text
        assert "less than its best" not in card.text
        await server.restart()
        monkeypatch.delattr(LimitedProcess, "submit", raising=False)  # Only the disk can answer.
        await alice.pick(card, "alice", attack)


async def test_approximate_odds_say_about_everywhere(server, alice, monkeypatch):
    monkeypatch.setattr(Solution, "is_exact", False)
    monkeypatch.setattr(LimitedProcess, "submit", lambda self, *job: self._thread.submit(*job))
    card = await start_duel(server, mode="arena")
    await server.odds_arrive()
    texts = [card.text, (await alice.slash("duel odds", mode="arena")).text]
    await play_out(server, card)
    await server.odds_arrive()
    texts.append((await alice.press(card, "Review")).text)
    for text in texts:
        assert text.count("%") == len(re.findall(r"about \d+%", text)) > 0


async def test_duel_odds_gives_figures_and_a_chart(alice):
    card = await alice.slash(
        "duel odds", fighter="Brother Aldric", against="Subject Nine", mode="arena"
    )
    assert sum(map(float, re.findall(r"([\d.]+)%", card.text))) == pytest.approx(100, abs=0.2)
    assert Image.open(io.BytesIO(card.file())).width == 720


@pytest.mark.parametrize("mode", MODES)
def test_the_chart_has_a_chance_for_every_pair_of_wounds(mode):
    grid = _in_melee(solve(Terms((armed(w=2), armed(w=1)), mode)))
    assert all(chance is not None for row in grid for chance in row)
    assert 0 < grid[0][-1] < grid[-1][0] < 1


async def test_the_queue_is_bounded_for_each_guild(server, alice, monkeypatch):
    monkeypatch.setattr("referee.workers.jobs.MOST_FOR_A_GUILD", 0)
    assert "Try again in a minute" in (await alice.slash("duel odds")).text


async def test_the_builder_shows_how_a_build_fares(alice):
    panel = await alice.slash("fighter create")
    await alice.press(panel, "How does it fare")
    assert re.search(r"About \*\*\d+%\*\* against Brother Aldric", panel.text)


async def test_campaign_attacks_show_casualties_and_the_chance_to_charge(server, alice):
    await start_campaign(server)

    def meet(field):
        unit = next(u for u in field.codex.units_of(field.faction(1).name) if u.can_mine)
        return put(field, 0, "Captain", (30, 0)).label, put(field, 1, unit.name, (42, 0)).label

    squad, target = await rig(server, meet)
    panel = await alice.slash("rts order attack", squad=squad, target=target, charge=True)
    assert re.search(r"kill.*, \d+% to reach melee", panel.text)


async def test_a_lopsided_challenge_says_so_before_it_is_accepted(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob, mode="arena", fighter="Brother Aldric")
    await bob.pick(card, "Pick another", "Brother Aldric")
    await server.odds_arrive()
    assert "Lopsided" not in card.text
    await bob.pick(card, "Pick another", "The Hollow Queen")
    await server.odds_arrive()
    assert re.search(r"Lopsided:\*\* The Hollow Queen \(bob\) wins 9\d%", card.text)


async def test_a_custom_fighters_real_odds_are_those_of_its_challenge(alice):
    odds = await alice.press(await type_in(alice, profile="4 0 3 3 2 3 2 8"), "Real odds")
    assert "(epic, Original rules)" in odds.text
    rival, wins = re.findall(r"\*\*(.+):\*\* wins (\d+)%", odds.text)[0]
    exact = re.findall(r"wins ([\d.]+)%", (await alice.slash("duel odds", against=rival)).text)[0]
    assert float(exact) == pytest.approx(int(wins), abs=0.55)
