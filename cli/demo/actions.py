"""What a person does on the page, sent to the bot as Discord would send it."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Interaction
from simcord.enums import ComponentType, InteractionType, OptionType

from cli.demo.world import DemoWorld, Json
from rules.errors import Refusal

PATIENCE = 30.0
"""Seconds for an answer. Discord allows three, but a busy laptop should not lose a press."""

_NAMING_OPTIONS = (OptionType.USER, OptionType.CHANNEL, OptionType.ROLE, OptionType.MENTIONABLE)
_NAMING_MENUS = (
    ComponentType.USER_SELECT,
    ComponentType.CHANNEL_SELECT,
    ComponentType.ROLE_SELECT,
    ComponentType.MENTIONABLE_SELECT,
)


class AttachedFile(msgspec.Struct):
    name: str
    data: bytes


class _Action(msgspec.Struct, tag_field="do"):
    id: str
    """Made by the page, so that a request which is sent twice acts once."""
    person: str
    channel: int


class PressControl(_Action, tag="press"):
    message: int
    custom_id: str
    type: int
    values: list[str] = []


class RunCommand(_Action, tag="command"):
    name: str
    options: dict[str, str | bool | AttachedFile] = {}
    focused: str | None = None
    """The option to suggest values for. The command is then not run."""


class SubmitForm(_Action, tag="submit"):
    form: int
    answers: dict[str, str | bool | list[str | AttachedFile] | None]


class DismissMessage(_Action, tag="dismiss"):
    message: int


Action = PressControl | RunCommand | SubmitForm | DismissMessage


async def perform(world: DemoWorld, action: Action) -> Json:
    """Returns once the bot has acknowledged it, which may be long before its work is done."""
    if isinstance(action, DismissMessage):
        world.dismissed.add(action.message)
        world.note_change()
        return {}
    record = _Sender(world, action).send()
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while not record.responded:
                await world.until_changed(world.revision)
    if not record.responded:
        raise Refusal("The application did not respond.")
    form = record.modal and {**record.modal, "id": str(record.id)}
    return {"form": form, "choices": record.autocomplete_choices}


class _Sender:
    def __init__(self, world: DemoWorld, action: PressControl | RunCommand | SubmitForm) -> None:
        self._action, self._backend, self._guild = action, world.backend, world.guild
        self._user_id = world.people[action.person].id
        self._channel = world.backend.get_channel(action.channel)
        self._resolved: Json = {}

    def send(self) -> Interaction:
        match self._action:
            case PressControl() as press:
                return self._press(press)
            case RunCommand() as command:
                return self._command(command)
            case SubmitForm() as submit:
                return self._submit(submit)

    def _press(self, press: PressControl) -> Interaction:
        """Sent as it was seen, even if the message has changed since: the bot judges that."""
        data: Json = {"custom_id": press.custom_id, "component_type": press.type}
        if press.type in _NAMING_MENUS:
            data["values"] = [self._resolve(value) for value in press.values]
        elif press.type != ComponentType.BUTTON:
            data["values"] = press.values
        return self._emit(InteractionType.MESSAGE_COMPONENT, data, press.message)

    def _command(self, command: RunCommand) -> Interaction:
        first, *rest = command.name.split(" ")
        offered = self._backend.visible_commands(user_id=self._user_id, channel_id=self._channel.id)
        root = next((each for each in offered if each["name"] == first), None)
        if root is None:
            raise Refusal(f"There is no command /{first} here.")
        leaf, nesting = interactions.walk_to_subcommand(root, rest)
        options = []
        for option in leaf.get("options") or []:
            name, given = option["name"], command.options.get(option["name"])
            named = {"name": name, "type": option["type"]}
            if name == command.focused:
                options.append({**named, "value": given or "", "focused": True})
            elif given is not None:
                options.append({**named, "value": self._value(command.name, option, given)})
            elif option.get("required") and not command.focused:
                raise Refusal(f"/{command.name} needs its option {name}.")
        data = {key: root[key] for key in ("id", "name", "type")}
        data["options"] = interactions.nest_options(root, nesting, options)
        if command.focused:
            return self._emit(InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE, data)
        record = self._emit(InteractionType.APPLICATION_COMMAND, data)
        record.command_name = command.name
        return record

    def _value(self, command: str, option: Json, given: str | bool | AttachedFile) -> Any:
        if option["type"] == OptionType.ATTACHMENT and isinstance(given, AttachedFile):
            return self._attach(given)
        if option["type"] in _NAMING_OPTIONS:
            return self._resolve(str(given))
        return interactions.parse_option_input(command, option, given)

    def _submit(self, submit: SubmitForm) -> Interaction:
        opener = self._backend.interactions.get(submit.form)
        if opener is None or opener.modal is None:
            raise Refusal("That form has closed. Open it again.")
        parts = [self._filled(part, submit) for part in opener.modal["components"]]
        data = {"custom_id": opener.modal["custom_id"], "components": parts}
        return self._emit(InteractionType.MODAL_SUBMIT, data, opener.source_message_id)

    def _filled(self, part: Json, submit: SubmitForm) -> Json:
        filled: Json = {key: part[key] for key in ("type", "id", "custom_id") if key in part}
        answer = submit.answers.get(part.get("custom_id", ""))
        if "component" in part:
            filled["component"] = self._filled(part["component"], submit)
        elif "components" in part:
            filled["components"] = [self._filled(child, submit) for child in part["components"]]
        elif isinstance(answer, list):
            filled["values"] = [self._listed(part, each) for each in answer]
        elif "custom_id" in part:
            filled["value"] = answer
        return filled

    def _listed(self, part: Json, value: str | AttachedFile) -> str:
        if isinstance(value, AttachedFile):
            return self._attach(value)
        return self._resolve(value) if part["type"] in _NAMING_MENUS else value

    def _attach(self, upload: AttachedFile) -> str:
        return interactions.store_interaction_attachment(
            self._backend, self._channel.id, upload.name, upload.data, self._resolved
        )

    def _resolve(self, key: str) -> str:
        """Sends along the member, role or channel that has this id."""
        backend, guild, number = self._backend, self._guild, int(key) if key.isdecimal() else 0
        found: Json
        if member := guild.members.get(number):
            found = {
                "users": serializers.user_payload(backend.users[number]),
                "members": serializers.member_payload(backend, guild, member, with_user=False),
            }
        elif role := guild.roles.get(number):
            found = {"roles": serializers.role_payload(role)}
        elif number in (*guild.channel_ids, *guild.thread_ids):
            allowed = backend.compute_permissions(guild.id, self._user_id, number)
            channel = serializers.channel_payload(backend, backend.channels[number])
            found = {"channels": {**channel, "permissions": str(allowed)}}
        else:
            raise Refusal(f"Nobody and nothing here is called {key}.")
        for kind, payload in found.items():
            self._resolved.setdefault(kind, {})[key] = payload
        return key

    def _emit(self, kind: int, data: Json, message_id: int | None = None) -> Interaction:
        backend, channel = self._backend, self._channel
        message = backend.get_message(channel.id, message_id) if message_id else None
        record, payload = interactions.base_payload(
            backend,
            type=kind,
            channel_id=channel.id,
            guild_id=channel.guild_id,
            user_id=self._user_id,
            data={**data, "resolved": self._resolved} if self._resolved else data,
        )
        record.initial_response_deadline = None
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(backend, message)
        backend.emit("INTERACTION_CREATE", payload)
        return record
