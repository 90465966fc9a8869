import re

from cogs.games.all_games import ON_A_PAGE
from tests.cogs.duelling import start_duel
from tests.cogs.outcomes import closed_channel, win


def ids_on(panel):
    return re.findall("`([0-9a-f]{10})`", panel.text)


async def test_a_moderator_lists_every_game_that_they_could_see(server, alice, bob, carol):
    moderator = server.join("moderator", manage_messages=True)
    await win(alice, bob, channel=await closed_channel(server, "staff"))
    past = [(await win(alice, bob)).id for _ in range(ON_A_PAGE + 1)]
    await carol.slash("rts new")
    card = await start_duel(server)

    panel = await moderator.slash("moderate games")
    assert (panel.private, "Games in progress: 2" in panel.text) == (True, True)
    assert f"/{card.id}) alice v bob\n-# waiting for " in panel.text
    await moderator.slash("moderate pause", game=ids_on(panel)[0])
    assert "paused" in (await moderator.slash("moderate games")).text

    await moderator.press(panel, "Past games")
    first_page = ids_on(panel)
    assert "And 1 in channels that you cannot see" in panel.text
    await server.restart()
    await moderator.press(panel, "Later")
    assert first_page + ids_on(panel) == past[::-1]
    assert "Manage Messages" in (await carol.send_ids(panel, "all-games:over:0"))[0].text
