"""Small World War 3 positions, played with chosen dice."""

import tempfile
from pathlib import Path

import wartable
from tests import tables
from wartable.engine.views.tabletop import Gesture


def stand(id, type, at=None, *status, **more):
    """One entry of a group's `stands`. `at` is (x, y); a stand with none is off the table or in its `carrier`."""
    return {"id": id, "type": type, "at": at, "status": list(status), **more}


def group(*stands, grade="C", command_points=12, **more):
    """Its first stand is its HQ."""
    return {"stands": list(stands), "grade": grade, "command_points": command_points, **more}


def feature(kind, at, width, depth, **more):
    """A rectangle. A hill's crest runs along its longer side."""
    return {"kind": kind, "at": at, "width": width, "depth": depth, **more}


def position(blue, red, options=None, pack=None, **file):
    """Blue, in the south, is in its tactical phase on a bare table 12 km square, unless `file` says otherwise.

    Each side is a group, a list of groups, or the whole of its entry in a scenario file.
    """

    def side(entry):
        return {"groups": entry} if isinstance(entry, list) else {"groups": [entry]} if "stands" in entry else entry

    bare = {"width": 12_000, "depth": 12_000, "zone": "temperate", "features": [], "short_groups": True}
    return scenario({**bare, "phase": "tactical", "blue": side(blue), "red": side(red), **file}, options, pack)


def scenario(file, options=None, pack=None):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "position.toml")).write_text(tables.toml({"game": "ww3", **file}), encoding="utf-8")
        return Table(wartable.new_game("ww3", path, 1, options, pack, dice="manual"))


class Table(tables.Table):
    DECLINING = ("end", "finish", "stay", "hold", "rest", "accept")

    def offers(self, answer):
        """Any point may be chosen on an open table, so the question itself is the judge."""
        return self.game.decision.find(answer) is not None or self.game.apply(answer)

    def stance(self, id):
        return self.counter(id)["stance"]

    def at(self, id):
        return tuple(self.stance(id)["at"]) if "at" in self.stance(id) else self.counter(id)["box"]

    def group(self, id):
        """B1 is Blue's first group."""
        return next(group for group in self.seen()["field"]["groups"] if group["id"] == id)

    def preview(self, **gesture):
        game, decision = self.game, self.game.decision
        return game.rules.preview(game.state, decision.side, decision, Gesture(**gesture))

    def forecast(self, answer):
        """The odds that the board shows for a listed shot."""
        return next(choice["forecast"] for choice in self.prompt["choices"] if choice["id"] == answer)
