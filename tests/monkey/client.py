"""Using commands, controls and forms at random, as far as a Discord client allows."""

from collections import defaultdict, deque

import simcord
from discord import AppCommandOptionType as Option
from discord import AppCommandType
from discord import ComponentType as Component
from simcord.interactions import command_leaves

from cogs.ui.ids import untagged
from tests.cogs.discord_server import Seen, walk
from tests.monkey import checks, habits, inputs


def controls_of(message):
    """Those that can be used, whether under plain content or in a layout."""
    parts = [part.get("accessory", part) for part in walk(message.stored.components or ())]
    return [part for part in parts if part.get("custom_id") and not part.get("disabled")]


class Client:
    def __init__(self, server, dice, journal):
        self.server, self.dice, self.journal = server, dice, journal
        self.people = [
            server.alice,
            server.bob,
            server.join("dave", nick="**_d|a`ve_** 😀" + "ﷺ" * 18),
            server.join("mod", manage_guild=True, manage_messages=True),
        ]
        self.channels = [server.channel, server.new_channel("threads", create_public_threads=True)]
        self.panels = defaultdict(lambda: deque(maxlen=12))
        """Each person's latest private messages with controls."""
        self.focus = None
        """The very latest of those, and whose it is."""
        self.open_forms = []
        self.old_presses = deque(maxlen=60)
        """What a client that has fallen behind might still send."""
        env = server.env
        bot = simcord.UserHandle(env, env.backend.bot_user)
        self._bot = simcord.MemberActor(env, server.guild, bot)

    def channel(self, channel_id):
        env = self.server.env
        return simcord.ChannelHandle(env, self.server.guild, env.backend.get_channel(channel_id))

    async def command(self, person, channel, prefix=""):
        """Runs one of the commands that Discord offers this person here."""
        backend = self.server.env.backend
        roots = backend.visible_commands(user_id=person.id, channel_id=channel.id)
        offered = {
            " ".join(path): spec
            for root in roots
            if root["type"] == AppCommandType.chat_input.value
            for path, spec in command_leaves(root)
        }
        self.journal.offered.update(offered)
        names = [name for name in offered if name.startswith(prefix)]
        weights = [habits.command_weight(name, self.journal.commands[name]) for name in names]
        [name] = self.dice.choices(names, weights)
        filled = {}
        for option in offered[name].get("options") or ():
            if option.get("required") or self.dice.random() < 0.3:
                filled[option["name"]] = await self._value(person, channel, name, option, filled)
        shown = {key: getattr(value, "name", repr(value)[:50]) for key, value in filled.items()}
        self.journal.note(f"{person.name} runs /{name} {shown}")
        result = await person.actor.slash(channel, name, **filled)
        self.journal.commands[name] += 1
        self._read(person, result, f"/{name}")

    async def use(self, person, message):
        """Uses one of the message's controls, if it has any."""
        if not (controls := controls_of(message)):
            return
        used = self.journal.routes
        weights = [habits.control_weight(c, used[_route(c["custom_id"])]) for c in controls]
        [control] = self.dice.choices(controls, weights)
        custom_id, values = control["custom_id"], self._selection(control)
        is_button = control["type"] == Component.button.value
        if is_button or (values and "options" in control):
            if self.dice.random() < 0.3:
                self.old_presses.append((person, message, custom_id, values))
            if self.dice.random() < 0.04:
                await self.send(person, message, custom_id, values, times=2)
                return
        label = control.get("label") or control.get("placeholder")
        shown = [getattr(value, "name", value) for value in values]
        self.journal.note(f"{person.name} uses {custom_id} ({label}) {shown}")
        if is_button:
            result = await person.actor.click(person.live(message), custom_id=custom_id)
        else:
            result = await person.actor.select(person.live(message), values, custom_id=custom_id)
        self.journal.routes[_route(custom_id)] += 1
        self._read(person, result, _route(custom_id))

    async def send(self, person, message, custom_id, values, times=1):
        """A late press or a double tap, whether or not the message still has that control."""
        self.journal.note(f"{person.name} sends {custom_id} {values} ×{times}")
        await person.send_ids(message, *[custom_id] * times, values=values)
        self._read(person, person.last, _route(custom_id))

    async def submit_form(self):
        person, shown = self.open_forms.pop()
        values = {}
        for part in walk(shown.modal["components"]):
            field = part.get("component", part)
            if "custom_id" in field:
                values[field["custom_id"]] = self._entry(field)
        form = untagged(shown.modal["custom_id"])  # Its tag is random, whatever the seed.
        self.journal.note(f"{person.name} submits {form} {values}")
        result = await person.actor.submit_modal(shown, values)
        self.journal.forms += 1
        self._read(person, result, f"the form {_route(shown.modal['custom_id'])}")

    def _read(self, person, result, cause):
        if not result.acknowledged:
            self.journal.find(f"{cause} was not answered")
        elif result.modal:
            self.open_forms.append((person, result))
        for answer in filter(None, [result.response, *result.followups]):
            message = Seen(self.server, answer.channel_id, answer.id)
            self.journal.note(f"  -> {(message.stored.content or message.text)[:120]!r}")
            checks.check_message(self.journal, message, cause)
            if message.private and controls_of(message):
                self.panels[person].append(message)
                self.focus = person, message

    async def _value(self, person, channel, command, option, filled):
        dice = self.dice
        if option.get("choices"):
            return dice.choice(option["choices"])["value"]
        if option.get("autocomplete"):
            found = await self._suggestions(person, channel, command, option["name"], filled)
            if found and dice.random() < 0.85:
                return dice.choice(found)["value"]
        match Option(option["type"]):
            case Option.string:
                return inputs.text(dice, option)
            case Option.integer | Option.number:
                return inputs.number(dice, option)
            case Option.boolean:
                return dice.random() < 0.5
            case Option.user | Option.mentionable:
                return dice.choice(self._members())
            case Option.channel:
                return dice.choice(self.channels)
            case Option.role:
                return self.server.guild.default_role
            case Option.attachment:
                return inputs.upload(dice)

    async def _suggestions(self, person, channel, command, option, filled):
        typed = inputs.odd_text(self.dice, longest=100) if self.dice.random() < 0.15 else ""
        self.journal.note(f"{person.name} types {typed!r} in /{command} {option}")
        given = {key: value for key, value in filled.items() if isinstance(value, str | int)}
        found = await person.actor.autocomplete(channel, command, option, typed, **given)
        checks.check_suggestions(self.journal, found, f"/{command} {option}")
        return found

    def _entry(self, field):
        match Component(field["type"]):
            case Component.text_input:
                return inputs.text(self.dice, {"max_length": 4000} | field)
            case Component.file_upload:
                return inputs.upload(self.dice)
            case Component.checkbox:
                return self.dice.random() < 0.5
            case Component.radio_group:
                return self.dice.choice(field["options"])["value"]
        return self._selection(field)

    def _selection(self, control):
        match Component(control["type"]):
            case Component.channel_select:
                pool = self.channels
            case Component.user_select | Component.mentionable_select:
                pool = self._members()
            case Component.role_select:
                pool = [self.server.guild.default_role]
            case _:
                pool = [option["value"] for option in control.get("options", ())]
        return inputs.selection(self.dice, control, pool)

    def _members(self):
        return [*(person.actor for person in self.people), self._bot]


def _route(custom_id):
    return custom_id.partition(":")[0]
