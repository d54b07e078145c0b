"""The interpreter's settings, for the bot and its writer alike."""

import gc
import sys


def tune_the_interpreter() -> None:
    """Call once everything is imported."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)  # a big chart is many objects and no cycles, so looking often is waste
    sys.setswitchinterval(0.0005)  # beside a slow lane's thread, quick work waits this long after each query
