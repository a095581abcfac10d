from itertools import product
from random import Random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from tests.server.harness import skirmish
from tests.server.patching import patched
from wartable.server import sights
from wartable.server.deltas import delta
from wartable.server.matches import Match
from wartable.server.messages import Message


@pytest.fixture(scope="module")
def shown():
    match = Match.begin(skirmish(), {"India": "human", "Pakistan": "human"}, "")
    return sights.snapshot(match, sights.Viewer("India"), 0, None)


def test_a_delta_turns_any_list_into_any_other(shown):
    random, lines, ops = Random(1), [Message(n, "India", str(n % 2), "", False) for n in range(3)], set()
    chats = [list(chat) for length in range(4) for chat in product(lines, repeat=length)]
    chats += [random.choices(lines, k=length) for length in (9, 9, 10, 12)]
    snapshots = [(each := replace(shown, chat=chat), to_builtins(each)) for chat in chats]
    for (old, before), (new, after) in product(snapshots, repeat=2):
        update = to_builtins(delta(old, new))
        assert patched(before, update) == after
        ops |= {change["op"] for change in update["patch"]}
    assert ops == {"add", "remove", "replace"}


def test_a_delta_is_refused_by_another_snapshot(shown):
    with pytest.raises(ValueError, match="another snapshot"):
        patched({"tag": "other"}, to_builtins(delta(shown, shown)))
