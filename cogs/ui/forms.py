"""Pop-up forms."""

from typing import Any

from discord import ui

from cogs.ui.reply import Reply
from rules.names import shorten


def field(key: str, label: str, value: str, limit: int, required: bool = False) -> ui.Label[Any]:
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=key, default=value[:limit] or None, max_length=limit, required=required
    )
    return ui.Label(text=shorten(label, 45), component=box)


def form(custom_id: str, title: str, *fields: ui.Label[Any]) -> ui.Modal:
    modal = ui.Modal(title=shorten(title, 45), custom_id=custom_id)
    for each in fields:
        modal.add_item(each)
    return modal


def answers(reply: Reply) -> dict[str, str]:
    data: dict[str, Any] = dict(reply.interaction.data or {})
    boxes = [label["component"] for label in data.get("components", []) if "component" in label]
    return {box["custom_id"]: str(box.get("value") or "") for box in boxes}
