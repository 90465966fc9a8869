"""A message in the making, kept inside Discord's limits.

The parts that every press shows are kept as the JSON that Discord takes, because making them as
`discord.ui` items first took a third of the time of a card. A test compares the two.
"""

import hashlib
import io
from collections.abc import Sequence
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

import discord
from discord import ButtonStyle, ComponentType, ui

from cogs.ui import ids, long_menus
from cogs.ui.long_menus import OPTION_LIMIT as OPTION_LIMIT
from cogs.ui.long_menus import Option as Option
from rules.names import shorten

TEXT_LIMIT = 4000
FILE_LIMIT = 9 * 2**20
"""Leaves room under Discord's 10 MiB."""

GOLD, RED, GREEN, GREY = 0xD9A441, 0xB3392F, 0x3E8E5A, 0x6B7280
PRIMARY, SECONDARY = ButtonStyle.primary, ButtonStyle.secondary
SUCCESS, DANGER = ButtonStyle.success, ButtonStyle.danger

NEVER_MIND = "never-mind"

Json = dict[str, Any]

_NO_MENTIONS = discord.AllowedMentions.none()
_ROW = ComponentType.action_row.value
_SELECT: Json = {"type": ComponentType.select.value, "disabled": False, "required": True}


class Button(NamedTuple):
    label: str
    style: ButtonStyle
    enabled: bool = True
    custom_id: str = ""
    url: str = ""

    def to_item(self) -> ui.Button[ui.View]:
        """For a message that is not a card."""
        return ui.Button(
            label=self.label,
            style=self.style,
            disabled=not self.enabled,
            custom_id=self.custom_id or None,
            url=self.url or None,
        )


class _Layout(ui.LayoutView):
    def __init__(self, container: Json) -> None:
        super().__init__(timeout=None)
        self._container = container
        self.stop()  # Presses are routed by id, so discord.py need not remember the view.

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> list[Json]:
        return [self._container]


def button(
    label: str, custom_id: str, style: ButtonStyle = SECONDARY, enabled: bool = True
) -> Button:
    return Button(_fit(label, 80), style, enabled, custom_id)


def way_back(label: str = "Cancel") -> Button:
    """Goes beside a private confirmation."""
    return button(label, NEVER_MIND)


def link(label: str, url: str) -> Button:
    return Button(_fit(label, 80), ButtonStyle.link, url=url)


class Card:
    def __init__(self, text: str = "", accent: int | None = None) -> None:
        self._items: list[Json] = []
        self._accent = accent
        self._files: list[tuple[str, bytes]] = []
        self._lasting: set[str] = set()
        self._ids: set[str] = set()
        self.room = TEXT_LIMIT
        self.text(text)

    def text(self, *lines: str) -> Self:
        text = "\n".join(filter(None, lines))
        if text and self.room > 1:
            text = _fit(text, self.room)
            self.room -= _length(text)
            self._items.append({"type": ComponentType.text_display.value, "content": text})
        return self

    def has_room_for(self, text: str, to_spare: int = 0) -> bool:
        return _length(text) + to_spare <= self.room

    def rule(self) -> Self:
        self._items.append({"type": ComponentType.separator.value, "divider": True, "spacing": 1})
        return self

    def buttons(self, *buttons: Button | None) -> Self:
        shown = [self._button(each) for each in buttons if each]
        for start in range(0, len(shown), 5):
            self._row(*shown[start : start + 5])
        return self

    def menu(
        self, custom_id: str, placeholder: str, options: Sequence[Option], most: int | None = None
    ) -> Self:
        """A select, left out if it has no options. With `most`, any number up to it is chosen."""
        shown = [_option(option) for option in long_menus.first_page(options)]
        if shown:
            select = {
                "custom_id": self._unique(custom_id),
                "placeholder": _fit(placeholder, 150),
                "min_values": 1 if most is None else 0,
                "max_values": min(most or 1, len(shown)),
                "options": shown,
            }
            self._row(_SELECT | select)
        return self

    def channel_menu(
        self, custom_id: str, placeholder: str, chosen: Sequence[int], most: int
    ) -> Self:
        select: ui.ChannelSelect[ui.LayoutView] = ui.ChannelSelect(
            custom_id=custom_id,
            placeholder=placeholder,
            channel_types=[discord.ChannelType.text],
            min_values=0,
            max_values=most,
            default_values=[discord.Object(channel_id) for channel_id in chosen],
        )
        self._row(_json(select))
        return self

    def user_menu(self, custom_id: str, placeholder: str) -> Self:
        select: ui.UserSelect[ui.LayoutView] = ui.UserSelect(
            custom_id=custom_id, placeholder=placeholder
        )
        self._row(_json(select))
        return self

    def without_controls(self) -> Self:
        self._items = [item for item in self._items if item["type"] != _ROW]
        return self

    def picture(self, filename: str, data: bytes, alt: str) -> Self:
        self._files.append((filename, data))
        item = discord.MediaGalleryItem(f"attachment://{filename}", description=_fit(alt, 256))
        self._items.append(_json(ui.MediaGallery(item)))
        return self

    def lasting_picture(self, png: bytes, alt: str) -> Self:
        """Named after its contents, so that a message which has it need not get it again."""
        filename = f"{hashlib.blake2b(png, digest_size=8).hexdigest()}.png"
        self._lasting.add(filename)
        return self.picture(filename, png, alt)

    def picture_to_come(self, what: str) -> Self:
        return self.text(f"-# 🖼️ The bot is busy, so the {what} will appear here in a moment.")

    def download(self, filename: str, data: bytes) -> Self:
        self._files.append((filename, data))
        self._items.append(_json(ui.File(f"attachment://{filename}")))
        return self

    @property
    def upload_size(self) -> int:
        return sum(len(data) for _, data in self._files)

    def to_send(self, nonce: str | None = None) -> dict[str, Any]:
        extras = {"files": self._uploads(), "nonce": nonce}
        return self._body() | {name: value for name, value in extras.items() if value}

    def to_edit(self) -> dict[str, Any]:
        return {**self._body(), "attachments": self._uploads()}

    def to_edit_keeping_files(self) -> dict[str, Any]:
        """An edit that lists no attachments leaves them as they are."""
        return self._body()

    def has_same_files_as(self, message: discord.Message | None) -> bool:
        """Discord lists no attachment that a component shows, so this goes by their addresses."""
        if message is None or not self._lasting or len(self._lasting) != len(self._files):
            return False
        return self._lasting == {
            urlsplit(item.media.url).path.rpartition("/")[2]
            for container in message.components
            if isinstance(container, discord.Container)
            for part in container.children
            if isinstance(part, discord.MediaGalleryComponent)
            for item in part.items
        }

    def _row(self, *controls: Json) -> None:
        self._items.append({"type": _ROW, "components": list(controls)})

    def _button(self, button: Button) -> Json:
        target = (
            {"url": button.url} if button.url else {"custom_id": self._unique(button.custom_id)}
        )
        looks = {"label": button.label, "style": button.style.value, "disabled": not button.enabled}
        return {"type": ComponentType.button.value, **looks, **target}

    def _unique(self, custom_id: str) -> str:
        if custom_id in self._ids:
            custom_id = ids.tagged(custom_id, len(self._ids))
        self._ids.add(custom_id)
        return custom_id

    def _body(self) -> dict[str, Any]:
        looks = {"accent_color": self._accent, "spoiler": False}
        container = {"type": ComponentType.container.value, **looks, "components": [*self._items]}
        return {"view": _Layout(container), "allowed_mentions": _NO_MENTIONS}

    def _uploads(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), filename) for filename, data in self._files]


def _json(item: ui.Item[Any]) -> Json:
    return item.to_component_dict()


def _option(option: Option) -> Json:
    shown = {"label": _fit(option.label, 100), "value": option.value, "default": option.chosen}
    return shown | {"description": _fit(option.description, 100)} if option.description else shown


def _length(text: str) -> int:
    """Counted so that an emoji is two, which is the stricter way."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _fit(text: str, limit: int) -> str:
    while 2 * len(text) > limit and (excess := _length(text) - limit) > 0:
        text = shorten(text, len(text) - (excess + 1) // 2)
    return text
