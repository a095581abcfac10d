"""How many processors this process may use."""

import os
import sys

MAX_WORKERS = 61 if sys.platform == "win32" else 256


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
