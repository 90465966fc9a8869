from tests.cogs.campaigning import start_campaign
from tests.cogs.reference.test_library import PACK


async def test_rules_follows_the_servers_own_pack(server, alice):
    assert "Scrap gunner (Orks)" not in await alice.suggestions("rules", "search", "scrap")
    admin = server.join("admin", manage_guild=True)
    pack = PACK.encode()
    await admin.press(await admin.slash("house-rules upload", file=("pack.toml", pack)), "Confirm")
    assert "Scrap gunner (Orks)" in await alice.suggestions("rules", "search", "scrap")
    card = await alice.slash("rules", search="scrap gunner")
    assert card.text.startswith("### Scrap gunner (Orks)")
    assert "**Scrap cannon**" in card.text


async def test_a_guess_is_owned_up_to(alice):
    assert 'No rule is called "muster"' in (await alice.slash("rules", search="muster")).text
    for query in ("monster", "terminators", "how do I win?", "what is rending", ""):
        assert "guess" not in (await alice.slash("rules", search=query)).text


async def test_a_long_article_has_pages(alice, monkeypatch):
    monkeypatch.setattr("cogs.ui.pages.PAGE_LENGTH", 400)
    card = await alice.slash("rules", search="farseer")
    await alice.press(card, "Last")
    assert card.text.startswith("### Farseer (Eldar)")
    assert "-# Campaign units" in card.text


async def test_rules_follows_the_game_in_the_channel(server, alice, bob):
    async def needs_an_age(channel):
        card = await alice.slash("rules", channel, search="Bloodthirster (Chaos Daemons)")
        return "Needs age 4" in card.text

    assert not await needs_an_age(server.channel)
    await start_campaign(server, bob, rules="balanced")
    assert await needs_an_age(server.channel)
    assert not await needs_an_age(server.new_thread("elsewhere"))
