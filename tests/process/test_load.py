"""The load benchmark in small. It asserts no times, which belong to the machine."""

import math
import sys

import pytest

from benchmarks.loading.rush import rush


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
async def test_every_press_of_a_crowd_is_answered_and_applied(tmp_path):
    seen = await rush(tmp_path, games=300, guilds=100, presses=200, per_second=50, starts=1)
    assert [line for line in seen.log if " INFO " not in line] == []
    assert seen.maps > 0
    assert math.isfinite(seen.percentile(1))
    assert (seen.refused, seen.astray) == (0, 0)
