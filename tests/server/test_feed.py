from random import Random

import msgspec
import pytest

import wartable
from tests.server.patching import patched
from wartable.server import sights
from wartable.server.actions import play
from wartable.server.feed import Feed
from wartable.server.matches import Match
from wartable.server.messages import Action


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_what_is_kept_from_move_to_move_never_goes_stale(title):
    """Positions, worded lines and deltas are reused, and every page must still show what the engine does."""
    random, match = Random(1), Match.begin(wartable.new_game(title.id, seed=1), dict.fromkeys(title.sides, "human"), "")
    feeds = [Feed(sights.Viewer(side)) for side in title.sides]
    pages = [{"tag": "", "log_settled": 0} for _ in feeds]
    for n in range(60):
        game = match.game.clone()
        for place, (feed, page) in enumerate(zip(feeds, pages, strict=True)):
            update = feed.update(feed.sent(page["tag"]), feed.snapshot(match, page["log_settled"], None))
            page = pages[place] = patched(page, msgspec.json.decode(update))
            assert page["view"] == game.view(feed.viewer.seat)
            assert page["log"] == msgspec.json.decode(
                msgspec.json.encode(game.log(feed.viewer.seat)[page["log_from"] :])
            )
        side = game.decision.side
        can_undo = pages[title.sides.index(side)]["view"]["undo"]["steps"]
        do = "undo" if can_undo and random.random() < 0.2 else "answer"
        match = play(match, Action(str(n), side, game.revisions[side], do, random.choice(game.decision.options).id))
