"""A message in the making, kept inside Discord's limits."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import discord
from discord import ButtonStyle, ui

from rules.names import shorten

TEXT_LIMIT = 4000
OPTION_LIMIT = 25
FILE_LIMIT = 9 * 2**20
"""Leaves room under Discord's 10 MiB."""

GOLD, RED, GREEN, GREY = 0xD9A441, 0xB3392F, 0x3E8E5A, 0x6B7280
PRIMARY, SECONDARY = ButtonStyle.primary, ButtonStyle.secondary
SUCCESS, DANGER = ButtonStyle.success, ButtonStyle.danger

Button = ui.Button[ui.LayoutView]


class Option(NamedTuple):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


def button(label: str, custom_id: str, style: ButtonStyle = SECONDARY) -> Button:
    return Button(label=_fit(label, 80), custom_id=custom_id, style=style)


def link(label: str, url: str) -> Button:
    return Button(label=_fit(label, 80), url=url)


class Card:
    def __init__(self, text: str = "", accent: int | None = None) -> None:
        self._items: list[ui.Item[ui.LayoutView]] = []
        self._accent = accent
        self._files: list[tuple[str, bytes]] = []
        self._pinged: list[int] = []
        self.room = TEXT_LIMIT
        self.text(text)

    def text(self, *lines: str) -> Self:
        text = "\n".join(filter(None, lines))
        if text and self.room > 1:
            text = _fit(text, self.room)
            self.room -= _length(text)
            self._items.append(ui.TextDisplay(text))
        return self

    def rule(self) -> Self:
        self._items.append(ui.Separator())
        return self

    def buttons(self, *buttons: Button | None) -> Self:
        shown = [each for each in buttons if each]
        for start in range(0, len(shown), 5):
            self._items.append(ui.ActionRow(*shown[start : start + 5]))
        return self

    def menu(
        self, custom_id: str, placeholder: str, options: Sequence[Option], most: int | None = None
    ) -> Self:
        """A select, left out if it has no options. With `most`, any number up to it is chosen."""
        shown = [
            discord.SelectOption(
                label=_fit(option.label, 100),
                value=option.value,
                description=_fit(option.description, 100) or None,
                default=option.chosen,
            )
            for option in options[:OPTION_LIMIT]
        ]
        if shown:
            select: ui.Select[ui.LayoutView] = ui.Select(
                custom_id=custom_id,
                placeholder=_fit(placeholder, 150),
                options=shown,
                min_values=1 if most is None else 0,
                max_values=min(most or 1, len(shown)),
            )
            self._items.append(ui.ActionRow(select))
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
        self._items.append(ui.ActionRow(select))
        return self

    def without_controls(self) -> Self:
        self._items = [item for item in self._items if not isinstance(item, ui.ActionRow)]
        self._pinged = []
        return self

    def picture(self, filename: str, data: bytes, alt: str) -> Self:
        self._files.append((filename, data))
        item = discord.MediaGalleryItem(f"attachment://{filename}", description=_fit(alt, 256))
        self._items.append(ui.MediaGallery(item))
        return self

    def download(self, filename: str, data: bytes) -> Self:
        self._files.append((filename, data))
        self._items.append(ui.File(f"attachment://{filename}"))
        return self

    def ping(self, user_ids: Iterable[int | None]) -> Self:
        self._pinged += filter(None, user_ids)
        return self

    def to_send(self, nonce: str | None = None) -> dict[str, Any]:
        extras = {"files": self._uploads(), "nonce": nonce}
        return self._body() | {name: value for name, value in extras.items() if value}

    def to_edit(self) -> dict[str, Any]:
        return {**self._body(), "attachments": self._uploads()}

    def _body(self) -> dict[str, Any]:
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*self._items, accent_colour=self._accent))
        view.stop()  # Presses are routed by id, so discord.py need not remember the view.
        users = [discord.Object(user_id) for user_id in self._pinged]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users or False)
        return {"view": view, "allowed_mentions": mentions}

    def _uploads(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), filename) for filename, data in self._files]


def _length(text: str) -> int:
    """Counted so that an emoji is two, which is the stricter way."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _fit(text: str, limit: int) -> str:
    while (excess := _length(text) - limit) > 0:
        text = shorten(text, len(text) - (excess + 1) // 2)
    return text
