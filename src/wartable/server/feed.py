"""What a table has lately sent each viewer, from which the next reply or frame can be a delta."""

from dataclasses import dataclass, field
from threading import Lock
from weakref import ref

from msgspec.json import encode

from wartable.engine.history import Worded
from wartable.server import sights
from wartable.server.deltas import delta
from wartable.server.matches import Match
from wartable.server.messages import Snapshot, Thinking
from wartable.server.sights import Viewer

KEPT = 3  # snapshots for each viewer

Occasion = tuple[ref[Match], int, Thinking | None]  # the match, the first line wanted, and who is thinking


@dataclass
class Feed:
    """One viewer's. Were it shared, what it had dropped would tell of the others' secret answers."""

    viewer: Viewer
    _sent: dict[str, Snapshot] = field(default_factory=dict)  # by tag, the latest last
    _latest: tuple[Occasion, Snapshot] | None = None
    _worded: Worded = field(default_factory=dict)
    _update: tuple[Snapshot, Snapshot, bytes] | None = None  # the latest delta, with its ends
    _lock: Lock = field(default_factory=Lock)

    def ready(self, match: Match, since: int, thinking: Thinking | None) -> Snapshot | None:
        """The reply to an action and the live frame want the same at the same time."""
        if latest := self._latest:
            (shown, *asked), snapshot = latest
            if shown() is match and asked == [since, thinking]:
                return snapshot
        return None

    def snapshot(self, match: Match, since: int, thinking: Thinking | None) -> Snapshot:
        with self._lock:
            if (shown := self.ready(match, since, thinking)) is None:
                shown = sights.snapshot(match, self.viewer, since, thinking, self._worded)
                self._latest = (ref(match), since, thinking), shown
                older = [item for item in self._sent.items() if item[0] != shown.tag][1 - KEPT :]
                self._sent = dict([*older, (shown.tag, shown)])
            return shown

    def sent(self, tag: str) -> Snapshot | None:
        return self._sent.get(tag)

    def update(self, base: Snapshot | None, shown: Snapshot) -> bytes:
        if base is None:
            return encode(shown)
        made = self._update
        if not (made and made[0] is base and made[1] is shown):
            made = self._update = base, shown, encode(delta(base, shown))
        return made[2]
