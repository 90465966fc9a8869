"""Readers that misbehave. They are apart so that the worker process imports little."""

import os
import time


def never_finish(*_):
    time.sleep(60)


def take_a_gigabyte(*_):
    return len(bytes(2**30))


def die(*_):
    os._exit(1)
