"""Files that people upload."""

import discord

from cogs.runtime.limits import UPLOADS, Limits
from cogs.ui.calls import UNREACHABLE
from cogs.ui.reply import Reply
from formats import text_files
from rules.errors import Refusal


async def download(
    limits: Limits, reply: Reply, file: discord.Attachment, size_limit: int, what: str
) -> bytes:
    text_files.check_size(file.size, size_limit, what)
    limits.spend(UPLOADS, reply.user_id)
    try:
        return await file.read()
    except UNREACHABLE:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from None
