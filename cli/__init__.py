"""The terminal commands, and two settings that must come before any large import."""

import gc
import os

# The default collector keeps walking the code that is being loaded, which is a quarter of the time
# to start, and under load stalls for up to 0.4 s a time.
gc.set_threshold(20_000, 20, 100)
# No matrix here is large enough for threads, and starting them slows numpy's import by half.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
