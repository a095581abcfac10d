"""A replay as it is sent: in parts, and with only what changes from act to act."""

from itertools import pairwise

from wartable.engine import history
from wartable.engine.loop import Loop
from wartable.engine.views import Position
from wartable.server.messages import Reel, Take

ACTS_IN_A_REEL = 200
COUNTERS_IN_A_REEL = 15_000  # each act draws them all. A limit on time would tell how long hidden things took


def reel(loop: Loop, viewer: str | None, since: int) -> Reel:
    counters = len(loop.rules.position(loop.state, viewer).counters)
    most = min(ACTS_IN_A_REEL, 1 + COUNTERS_IN_A_REEL // (1 + counters))
    frames = history.frames(loop, viewer, since, most)
    takes = []
    for before, frame in pairwise(frames):
        now = {name: getattr(frame.position, name) for name in Position.__struct_fields__}
        changes = {name: it for name, it in now.items() if name == "counters" or it != getattr(before.position, name)}
        takes.append(Take(frame.lines, changes))
    more = takes[-1].lines[-1].number + 1 if len(takes) == most else None
    return Reel(frames[0].position, takes, more)
