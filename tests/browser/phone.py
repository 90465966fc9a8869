"""Someone using the demo's page, and a record of what the bot hears from them."""

import asyncio
import re

import discord
from playwright.async_api import expect

from tests.cogs.discord_server import walk

expect.set_options(timeout=30_000)

# The names that discord.py gives to the tasks in which the bot handles an interaction.
HANDLERS = ("discord.py: on_interaction", "CommandTree-invoker")


def loosely(words):
    return re.compile(words, re.IGNORECASE)


class Phone:
    """Each action is noted in `did` by the words on the screen, as it is in `heard` by the bot."""

    def __init__(self, page, world, bot):
        self.page, self.world = page, world
        self.did, self.heard, self.interactions = [], [], []
        self.messages = page.get_by_role("article")
        self.sheet = page.get_by_role("dialog").last
        bot.add_listener(self._hear, "on_interaction")

    async def _hear(self, interaction):
        self.interactions.append(interaction)
        data = interaction.data
        if interaction.type is discord.InteractionType.application_command:
            self.heard.append(f"/{interaction.command.qualified_name}")
        elif interaction.type is discord.InteractionType.component:
            parts = walk([part.to_dict() for part in interaction.message.components])
            parts = [part.get("accessory", part) for part in parts]
            [control] = (part for part in parts if part.get("custom_id") == data["custom_id"])
            labels = {option["value"]: option["label"] for option in control.get("options", ())}
            picked = [labels.get(value, value) for value in data.get("values", ())]
            self.heard.append(_letters(control.get("label") or ", ".join(picked)))

    def button(self, words, within=None):
        return (within or self.page).get_by_role("button", name=loosely(words)).last

    def menu(self, words, within=None):
        return (within or self.page).get_by_role("combobox", name=loosely(words)).last

    def option(self, words):
        return self.sheet.get_by_role("option", name=loosely(words)).first

    async def command(self, name, options=""):
        await self.page.get_by_role("textbox", name="Command").fill(f"{name} {options}")
        await self.page.keyboard.press("Enter")
        await self._done(name)

    async def press(self, button):
        label = await button.text_content()
        await (button.tap() if len(self.did) % 2 else button.click())
        await self._done(_letters(label))

    async def pick(self, menu, words="."):
        """In a multi-select, toggles that option and leaves the others as they are shown."""
        await menu.click()
        option = self.option(words)
        picked = [await option.locator("span").first.text_content()]
        is_multi = await self.sheet.get_by_role("listbox").get_attribute("aria-multiselectable")
        await option.click()
        if is_multi == "true":
            ticked = self.sheet.get_by_role("option", selected=True)
            picked = await ticked.locator("span:first-child").all_text_contents()
            await self.button("^select$", self.sheet).click()
        await self._done(_letters(", ".join(picked)))

    async def switch_to(self, person):
        await self.page.get_by_role("radio", name=person).click()
        await expect(self.page.get_by_role("radio", name=person)).to_be_checked()

    async def open_last_channel(self):
        await self.page.get_by_role("tab").last.click()
        await expect(self.page.get_by_role("tab").last).to_have_attribute("aria-selected", "true")

    async def _done(self, action):
        self.did.append(action)
        await expect(self.page.get_by_role("log")).to_have_attribute("aria-busy", "false")
        await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() in HANDLERS))
        await self.caught_up()
        assert self.heard == self.did

    async def caught_up(self):
        shown = "revision => document.querySelector('main').dataset.revision >= revision"
        await self.page.wait_for_function(shown, arg=self.world.revision)


def _letters(label):
    """Without any emoji, which the page shows as part of a label."""
    return " ".join(re.findall(r"\w+", label))
