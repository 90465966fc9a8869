"""A campaign's packed maps as views and as an animation. A worker imports it, so it is light."""

from collections.abc import Sequence

from referee import replays
from render.rts.animation import animate
from rules.rts import game as campaign
from rules.rts.state import Campaign, Setup


def view_of(setup: Setup, world: bytes) -> campaign.RtsView:
    return campaign.view(Campaign(setup, replays.unpack_world(world)), None)


def draw(setup: Setup, worlds: Sequence[bytes], names: Sequence[str], size_limit: int) -> bytes:
    return animate([view_of(setup, world) for world in worlds], names, size_limit)
