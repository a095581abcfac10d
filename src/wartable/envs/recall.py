"""Perfect recall: all that a side has seen and done, in order, as a running digest and the last few entries."""

from collections.abc import Iterator
from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.acts import Act
from wartable.engine.loop import Loop

SHOWN = 8  # entries
UNTOLD = "only", "notice", "redraw"  # answers that nobody gave

Bookmark = tuple[int, int, int]  # an act's number, and how many of its answers and events have been read


def bookmark(loop: Loop) -> Bookmark:
    return loop.act.number, len(loop.act.answers), len(loop.act.events)


class Recall(Struct, frozen=True):
    """Nothing in its text counts acts, or anything else that the viewer did not see."""

    viewer: str | None
    digest: bytes = b""
    latest: tuple[str, ...] = ()
    read: Bookmark = (0, 0, 0)

    def __str__(self) -> str:
        return "\n".join((f"recall {self.digest.hex()}", *self.latest))

    def with_entry(self, text: str, detail: bytes = b"") -> "Recall":
        digest = sha256(b"%b%b\0%b" % (self.digest, text.encode(errors="replace"), detail)).digest()
        return Recall(self.viewer, digest, (*self.latest, text)[-SHOWN:], self.read)

    def up_to(self, loop: Loop) -> "Recall":
        if self.read == (now := bookmark(loop)):
            return self
        recall, (first, answered, told) = self, self.read
        for act in loop.act.from_start(first):
            for entry in self._entries(loop, act, answered, told):
                recall = recall.with_entry(*entry)
            answered = told = 0
        return replace(recall, read=now)

    def _entries(self, loop: Loop, act: Act, answered: int, told: int) -> Iterator[tuple[str, bytes]]:
        for answer in (*act.answers[answered:], None):
            until = answer.told if answer else len(act.events)
            for event in act.events[told:until]:
                if seen := event.seen_by(self.viewer):
                    line = seen.line(loop.rules.kit)
                    yield line.text, msgspec.json.encode(line)
            told = until
            if answer and answer.by not in UNTOLD and (answer.side == self.viewer or not answer.private):
                yield f"{answer.side}: {answer.id}", answer.rule.encode()
