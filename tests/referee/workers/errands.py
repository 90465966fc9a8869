"""Work for a worker process. It is apart so that the process imports little."""

import os
import time

from rules.errors import Refusal


def wait_for(file):
    while not file.exists():
        time.sleep(0.01)
    return "waited"


def crash(tally, times):
    with tally.open("a") as file:
        file.write("x")
    if len(tally.read_text()) <= times:
        os._exit(1)
    return "survived"


def refuse():
    raise Refusal("Not that.")
