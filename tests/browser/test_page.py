"""The page itself, in front of a small bot that sends what each test needs."""

import asyncio
import io
import time

import discord
import pytest
from discord import app_commands, ui
from discord.ext import commands
from PIL import Image
from playwright.async_api import expect

from cli.demo.web import serving
from cli.demo.world import DemoWorld
from tests.browser.phone import Phone

pytestmark = pytest.mark.usefixtures("errors")


@pytest.fixture
async def bot():
    async with commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True)) as bot:
        yield bot


@pytest.fixture
async def phone(page, bot):
    world = DemoWorld()
    await world.connect(bot, is_new=False)
    async with serving(world, 0) as url:
        await page.goto(url)
        yield Phone(page, world, bot)


@pytest.fixture
def arena(phone, bot):
    return bot.get_channel(phone.world.channels[0].id)


def view(*items, answer=None):
    made = ui.View()
    for item in items:
        item.callback = answer or (lambda interaction: interaction.response.defer())
        made.add_item(item)
    return made


async def test_a_press_survives_a_redraw_and_a_lost_answer_and_a_double_click(phone, page, arena):
    controls = view(ui.Button(label="Strike"), ui.Button(label="Flee", disabled=True))
    message = await arena.send("Before", view=controls)
    await expect(phone.button("flee")).to_be_disabled()
    await phone.button("strike").hover()
    await page.mouse.down()
    async with page.expect_response("**/screen?*"):
        await message.edit(content="After\nthe button\nhas moved")
    await page.mouse.up()
    await expect(phone.messages).to_contain_text("After")
    await expect(page.get_by_role("log")).to_have_attribute("aria-busy", "false")
    assert phone.heard == ["Strike"]
    phone.heard.clear()

    async def lose_the_answer(route):
        await route.fetch(headers={**route.request.headers, "origin": page.url.split("/#")[0]})
        await route.abort()

    await page.route("**/act", lose_the_answer, times=1)
    await phone.press(phone.button("strike"))
    await phone.button("strike").dblclick(delay=60)
    await expect(page.get_by_role("log")).to_have_attribute("aria-busy", "false")
    assert phone.heard == ["Strike", "Strike"]


async def test_a_menu_shows_only_what_its_message_says_is_chosen(phone, arena):
    def weapons(*chosen):
        names = ("Axe", "Bow", "Club")
        options = [discord.SelectOption(label=name, default=name in chosen) for name in names]
        return view(ui.Select(custom_id="arms", placeholder="Arms", options=options, max_values=3))

    message = await arena.send(view=weapons())
    for _ in range(2):
        await phone.pick(phone.menu("arms"), "axe")
    await expect(phone.menu("arms")).to_have_text("Arms")
    await phone.menu("arms").click()
    await phone.option("club").click()
    await message.edit(view=weapons("Bow"))
    await expect(phone.option("bow")).to_have_attribute("aria-selected", "true")
    await phone.button("^select$").click()
    await expect(phone.page.get_by_role("log")).to_have_attribute("aria-busy", "false")
    assert phone.heard == ["Axe", "Axe", "Bow Club"]


async def test_markdown_is_drawn_and_markup_stays_text(phone, arena):
    bob, markup = phone.world.people["bob"].id, "<img src=x onerror=alert(1)> [a](javascript:b)"
    await arena.send(
        f"## Title\n-# *small* print\n**<@{bob}>** moves <t:{int(time.time()) + 7300}:R>\n"
        f"\\*\\*not bold\\*\\* snake_case_name 2 * 3 * 4\n{markup}"
    )
    text = phone.messages.locator(".text")
    await expect(text.get_by_role("heading", level=2)).to_have_text("Title")
    await expect(text.locator(".small em")).to_have_text("small")
    await expect(text.locator("strong")).to_have_text("@bob")
    await expect(text.locator("p")).to_have_text(
        ["small print", "@bob moves in 2 hours", "**not bold** snake_case_name 2 * 3 * 4", markup]
    )
    await expect(text.locator("img, a")).to_have_count(0)


async def test_each_person_sees_their_own_secrets_calls_and_direct_messages(
    phone, page, bot, arena
):
    def whisper(interaction):
        return interaction.response.send_message("A secret", ephemeral=True)

    card = await arena.send("The card", view=view(ui.Button(label="Peek"), answer=whisper))
    await phone.press(phone.button("peek"))
    await expect(phone.messages).to_contain_text(["The card", "A secret"])
    bob = await bot.fetch_user(phone.world.people["bob"].id)
    await bob.send("Your move", view=view(ui.Button(label="Go there", url=card.jump_url)))
    await expect(page.get_by_role("radio", name="bob")).to_have_text("bob1")
    await expect(page.get_by_role("tab")).to_have_count(2)
    await phone.switch_to("bob")
    await expect(phone.messages).to_have_count(1)
    await phone.open_last_channel()
    await page.get_by_role("link", name="Go there").click()
    await expect(phone.messages).to_contain_text(["The card"])
    await phone.switch_to("alice")
    await phone.button("dismiss").click()
    await expect(phone.messages).to_have_count(1)


async def test_a_slow_command_takes_options_and_holds_nothing_up(phone, page, bot, arena, tmp_path):
    may_finish = asyncio.Event()

    @bot.tree.command()
    async def send(
        interaction: discord.Interaction,
        who: discord.Member,
        what: str,
        file: discord.Attachment,
        count: int = 1,
        loud: bool = True,
    ):
        await interaction.response.defer()
        await may_finish.wait()
        picture = io.BytesIO()
        Image.new("RGB", (900, 600)).save(picture, "PNG")
        picture.seek(0)
        await interaction.edit_original_response(
            content=f"{who.name} {what} {count} {loud}",
            attachments=[await file.to_file(), discord.File(picture, "map.png")],
        )

    @send.autocomplete("what")
    async def suggest(interaction, typed):
        return [app_commands.Choice(name=f"More {typed}", value="its-key")]

    await bot.tree.sync()
    await arena.send(view=view(ui.Button(label="Meanwhile")))
    await phone.caught_up()
    upload = tmp_path / "my #1 list.txt"
    upload.write_bytes(b"\xff\x00 bytes")
    await page.get_by_role("textbox", name="Command").fill("/send who:@Bob count:3 loud:false")
    await page.keyboard.press("Enter")
    await phone.sheet.get_by_role("textbox", name="what").fill("dakka")
    await phone.option("more dakka").click()
    await phone.sheet.get_by_label("file").set_input_files(upload)
    await phone.button("^send$").click()
    await expect(phone.messages.last).to_contain_text("is thinking")
    await phone.button("meanwhile").click()
    await arena.send("A post")
    await expect(phone.messages.last).to_contain_text("A post")
    may_finish.set()
    await expect(phone.messages.nth(1)).to_contain_text("bob its-key 3 False")
    assert phone.heard == ["/send", "Meanwhile"]
    assert 280 <= (await page.get_by_role("img", name="map.png").bounding_box())["width"] <= 330
    async with page.expect_download() as download:
        await page.get_by_role("link", name="list.txt").click()
    assert (await (await download.value).path()).read_bytes() == upload.read_bytes()


async def test_forms_and_menus_of_people_and_channels(phone, arena):
    class Form(ui.Modal, title="Name it"):
        name = ui.Label(text="Name", component=ui.TextInput(default="Old"))
        rival = ui.Label(text="Rival", component=ui.UserSelect(placeholder="Who?"))

        async def on_submit(self, interaction):
            said = f"{self.name.component.value} v {self.rival.component.values[0].name}"
            await interaction.response.edit_message(content=said)

    where = ui.ChannelSelect(placeholder="Where?")
    await arena.send(view=view(where, answer=lambda each: each.response.send_modal(Form())))
    await phone.menu("where").click()
    await phone.option("general").click()
    await expect(phone.sheet.get_by_role("textbox", name="Name")).to_have_value("Old")
    await phone.sheet.get_by_role("textbox", name="Name").fill("New")
    await phone.menu("who").click()
    await phone.option("carol").click()
    await phone.button("submit").click()
    await expect(phone.messages).to_contain_text("New v carol")
    [channel] = phone.interactions[0].data["resolved"]["channels"].values()
    assert channel["name"] == "general"
