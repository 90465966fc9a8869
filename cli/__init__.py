"""The terminal commands."""

import gc

# Set before anything is imported. The default collector keeps walking the code that is being
# loaded, which is a quarter of the time to start, and under load stalls for up to 0.4 s a time.
gc.set_threshold(20_000, 20, 100)
