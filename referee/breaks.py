"""Long loops on the event loop, cut up so that presses are served in between."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

LONGEST_STRETCH = 0.005
"""Seconds."""


async def with_breaks(items: Iterable[T]) -> AsyncIterator[T]:
    """The time that the caller spends on each item counts too."""
    began = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - began > LONGEST_STRETCH:
            await asyncio.sleep(0)
            began = time.perf_counter()
