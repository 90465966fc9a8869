"""A campaign's packed maps, its summary and its animation. A worker imports it, so it is light."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from referee import log, replays
from render.rts import alt_text
from render.rts.animation import animate
from render.rts.summary import draw_summary
from rules.rts import game as campaign
from rules.rts.events import Event
from rules.rts.state import Campaign, Setup
from tactics.rts.summary import CampaignSummary, summarise


class Retraced(NamedTuple):
    worlds: list[bytes]
    """The map after each entry in which anything public happened."""
    figures: CampaignSummary
    png: bytes
    alt: str

    @property
    def nbytes(self) -> int:
        """For the cache."""
        return len(self.png) + sum(map(len, self.worlds))


def retrace(
    last: Campaign, secret: bytes, salt: str, stored: Sequence[bytes], names: Sequence[str]
) -> Retraced:
    entries = list(map(log.decode, stored))
    worlds = replays.worlds(secret, salt, entries)
    happened = (cast(Sequence[Event], entry.events) for entry in entries if entry.events)
    figures = summarise(last.setup, zip(map(replays.unpack_world, worlds), happened, strict=True))
    png = draw_summary(campaign.view(last, None), names, *figures)
    return Retraced(worlds, figures, png, alt_text.of_summary(names, *figures))


def view_of(setup: Setup, world: bytes) -> campaign.RtsView:
    return campaign.view(Campaign(setup, replays.unpack_world(world)), None)


def draw(setup: Setup, worlds: Sequence[bytes], names: Sequence[str], size_limit: int) -> bytes:
    return animate([view_of(setup, world) for world in worlds], names, size_limit)
