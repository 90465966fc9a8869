"""A plan changes nothing that an enemy, a spectator or a manager can get at."""

import pytest

from cogs.rts.history import happenings
from tests.cogs.campaigning import end_turn, start_campaign


def shown(page):
    return page.text, page.buttons, page.menus


@pytest.mark.parametrize("turns", ["together", "alternate"])
async def test_a_plan_shows_nowhere(server, alice, bob, turns, monkeypatch):
    monkeypatch.setattr(happenings, "MOST_ENTRIES", 2)  # So that orders could crowd out the news.
    manager = server.join("manager", manage_guild=True)
    card = await start_campaign(server, bob, turns=turns)
    await end_turn(alice)
    if turns == "together":
        await end_turn(bob)
    mirror = await manager.slash("watch", server.new_channel("lounge"))

    async def seen_by(person):
        drawn = [await person.slash("rts map"), await person.slash("rts inspect", unit="S1")]
        pages = [await person.press(card, label) for label in ("As text", "Every roll", "Inspect")]
        pages += [await person.slash("replay"), await person.slash("games")]
        return (
            [shown(page) for page in drawn + pages],
            drawn[0].file(),
            await person.suggestions("rts inspect", "unit"),
        )

    async def seen_by_others():
        panel = await bob.slash("rts status")
        export = await manager.press(await manager.slash("privacy"), "Export this")
        return (
            [(shown(page), page.file()) for page in (card, mirror, panel)],
            [await seen_by(person) for person in (bob, manager)],
            await bob.suggestions("rts order attack", "target"),
            export.file(),
        )

    before, own = await seen_by_others(), await alice.suggestions("rts inspect", "unit")
    await alice.slash("rts research", age="2")
    await alice.slash("rts train", unit="tactical marines", count=2)
    await alice.slash("rts order move", squad="s1", to="d4")
    if turns == "alternate":  # Only under turns together is it public who has ended.
        assert "Reopen" in (await end_turn(alice)).buttons
    assert await alice.suggestions("rts inspect", "unit") != own
    assert await seen_by_others() == before
