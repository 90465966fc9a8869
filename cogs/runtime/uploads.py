"""Files that people upload."""

import discord

from cogs.runtime.limits import UPLOADS, Limits
from cogs.ui.calls import UNREACHABLE
from cogs.ui.reply import Reply
from formats import file_kinds
from rules.errors import Refusal

_WORTH_A_LOOK = 4 * 2**20
"""Up to this size a file is fetched even if too large, to say so if it is of the wrong kind."""
LARGE = 256 * 1024
"""Bytes that may take longer to fetch and read than Discord waits for an answer."""


async def download(
    limits: Limits, reply: Reply, file: discord.Attachment, size_limit: int, what: str
) -> bytes:
    if file.size > _WORTH_A_LOOK:
        file_kinds.check_unopened(file.filename, file.size, size_limit, what)
    limits.spend(UPLOADS, reply.user_id)
    if file.size > LARGE:
        reply.defer()
    try:
        return await file.read()
    except UNREACHABLE:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from None
