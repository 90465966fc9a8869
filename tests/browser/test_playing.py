"""The real bot, played through the demo's page."""

import re

import pytest
from playwright.async_api import expect

from cli.demo.session import running
from tests.browser.phone import Phone, loosely

ACTIONS = 150

pytestmark = pytest.mark.usefixtures("errors", "fixed_secrets")


async def open_on(page, demo):
    await page.goto(demo.url)
    await expect(page.get_by_role("tab").first).to_be_visible()
    return Phone(page, demo.world, demo.bot)


def cards_of(phone):
    private = loosely("only you can see this")
    return phone.messages.filter(has_not_text=private).filter(has=phone.page.get_by_role("button"))


async def play_a_duel(phone):
    await phone.command("/duel challenge", "opponent:Warherald")
    start = phone.button("^(start|begin)", phone.messages.last)
    if await start.count():
        await phone.press(start)
    await phone.open_last_channel()
    card = cards_of(phone).first
    while not await phone.button("rematch").count():
        assert len(phone.did) < 100
        if await phone.menu(".", card).count():
            await phone.pick(card.get_by_role("combobox").first)
        else:
            await phone.press(card.get_by_role("button").first)


async def edit_a_fighter(phone):
    await phone.command("/fighter create", "name:Tester")
    await phone.press(phone.button("weapons"))
    melee = phone.menu("melee")
    await phone.pick(melee, "^power weapon")
    for _ in range(5):
        await phone.press(phone.button("wargear"))
        await phone.press(phone.button("weapons"))
        await phone.pick(melee, "^power fist")
        await expect(melee).to_have_text(loosely("power weapon.*power fist"))
        await phone.pick(melee, "^power fist")
        await expect(melee).to_have_text(loosely("^power weapon[^,]*$"))
    await phone.pick(melee, "^power fist")
    await phone.press(phone.button("^save"))
    await expect(phone.messages.last).to_contain_text(loosely("power weapon.*power fist"))


async def end_turn(phone, panel=None):
    await phone.press(phone.button("end turn", panel))
    if await phone.button("end anyway").count():
        await phone.press(phone.button("end anyway"))


async def play_campaign_turns(phone):
    await phone.page.get_by_role("tab", name="arena").click()
    await phone.command("/rts new")
    await phone.pick(phone.menu("computer"), "random")
    await phone.press(phone.button("^start"))
    await phone.open_last_channel()
    card, turns = cards_of(phone).first, 0
    while len(phone.did) < ACTIONS:
        await phone.press(phone.button("orders", card))
        panel = phone.messages.filter(has_text=loosely("only you can see this")).last
        for _ in range(3):
            if await phone.menu("train", panel).count():
                await phone.pick(phone.menu("train", panel))
                await phone.press(phone.button("^1 for", panel))
                await phone.press(phone.button("undo", panel))
        await end_turn(phone, panel)
        turns += 1
        await expect(card).to_contain_text(re.compile(rf"[Tt]urn {turns + 1}(?!\d)"))
    assert turns >= 3


async def test_no_action_is_lost_or_repeated_in_a_duel_a_fighter_and_a_campaign(page, tmp_path):
    async with running(tmp_path) as demo:
        phone = await open_on(page, demo)
        await play_a_duel(phone)
        await edit_a_fighter(phone)
        await play_campaign_turns(phone)
        assert len(phone.heard) >= ACTIONS
        assert phone.heard == phone.did
        assert await page.get_by_role("log").evaluate("log => log.scrollWidth") <= 390


async def test_a_kept_game_goes_on_from_its_card_in_the_next_run(page, tmp_path):
    async with running(tmp_path) as demo:
        phone = await open_on(page, demo)
        await phone.command("/rts new")
        await phone.pick(phone.menu("computer"), "random")
        await phone.press(phone.button("^start"))
    async with running(tmp_path) as demo:
        phone = await open_on(page, demo)
        await phone.open_last_channel()
        card = cards_of(phone).first
        await card.get_by_role("img").first.evaluate("picture => picture.decode()")
        await phone.press(phone.button("orders", card))
        await end_turn(phone)
        await expect(card).to_contain_text(loosely(r"turn 2(?!\d)"))
