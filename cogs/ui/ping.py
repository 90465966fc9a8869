"""A message that pings people. It is ordinary content, which a phone's push shows."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import discord

from cogs.ui.card import Button
from rules.names import shorten

CONTENT_LIMIT = 2000


class Ping(NamedTuple):
    text: str
    """Its first line is all that a push is sure to show."""
    buttons: tuple[Button | None, ...] = ()
    user_ids: tuple[int, ...] = ()

    def to(self, user_ids: Iterable[int]) -> "Ping":
        return self._replace(user_ids=tuple(user_ids))

    def to_send(self, nonce: str | None = None) -> dict[str, Any]:
        view = discord.ui.View(timeout=None)
        for each in filter(None, self.buttons):
            view.add_item(each.to_item())
        view.stop()  # Presses are routed by id.
        users = [discord.Object(user_id) for user_id in self.user_ids]
        content = " · ".join(filter(None, [" ".join(f"<@{user.id}>" for user in users), self.text]))
        return {
            "content": shorten(content, CONTENT_LIMIT),
            "view": view,
            "nonce": nonce,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, users=users or False
            ),
        }
