"""Which guilds a process answers for."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, true


class Shards(NamedTuple):
    total: int = 1
    ids: tuple[int, ...] = (0,)

    def own(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        if len(self.ids) == self.total:
            return true()
        return ((guild_id // 2**22) % self.total).in_(self.ids)  # Discord's own formula.
