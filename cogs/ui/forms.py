"""Pop-up forms."""

from typing import Any, NamedTuple

from discord import TextStyle, ui

from cogs.ui.reply import Reply
from rules.names import shorten


class Box(NamedTuple):
    """A field that explains itself."""

    label: str
    limit: int
    example: str = ""
    about: str = ""
    required: bool = False
    is_tall: bool = False

    def filled(self, key: str, value: str) -> ui.Label[Any]:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=key,
            style=TextStyle.paragraph if self.is_tall else TextStyle.short,
            default=value[: self.limit] or None,
            placeholder=self.example or None,
            max_length=self.limit,
            required=self.required,
        )
        return ui.Label(text=shorten(self.label, 45), description=self.about or None, component=box)


def field(key: str, label: str, value: str, limit: int, required: bool = False) -> ui.Label[Any]:
    return Box(label, limit, required=required).filled(key, value)


def form(custom_id: str, title: str, *fields: ui.Label[Any]) -> ui.Modal:
    modal = ui.Modal(title=shorten(title, 45), custom_id=custom_id)
    for each in fields:
        modal.add_item(each)
    return modal


def answers(reply: Reply) -> dict[str, str]:
    data: dict[str, Any] = dict(reply.interaction.data or {})
    boxes = [label["component"] for label in data.get("components", []) if "component" in label]
    return {box["custom_id"]: str(box.get("value") or "") for box in boxes}
