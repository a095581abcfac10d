"""Small positions of Next War: Taiwan, played with chosen dice."""

import tempfile
import tomllib
from pathlib import Path

import wartable
from tests import tables
from wartable.games.taiwan import TAIWAN


def unit(at, *status, **more):
    """An entry of `units`. `at` is a hex, a place, an area or a ship's id; `like` copies a counter under a new id."""
    return {"at": at, "status": list(status), **more}


def position(units, options=None, files=None, **file):
    """The PRC is in its Basic Movement of turn 2 on the real map, unless `file` says otherwise.

    `files` changes the pack: for a file's name, its new text or a function of the old.
    """
    bare = {"game": "taiwan", "turn": 2, "step": "basic_movement", "alerted": True, "units": units}
    with tempfile.TemporaryDirectory() as folder:
        for name, change in (files or {}).items():
            (path := Path(folder, "pack", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(change(TAIWAN.pack.files[name]) if callable(change) else change, encoding="utf-8")
        (path := Path(folder, "position.toml")).write_text(tables.toml(bare | file), encoding="utf-8")
        return Table(wartable.new_game("taiwan", path, 1, options, files and Path(folder, "pack"), dice="manual"))


def scenario(name, **options):
    return Table(wartable.new_game("taiwan", name, 1, options, dice="manual"))


def terms_of(name):
    """A scenario's file, as keywords for `position`."""
    return tomllib.loads((TAIWAN.folder / "scenarios" / f"{name}.toml").read_text(encoding="utf-8"))


class Table(tables.Table):
    DECLINING = ("automatic", "end", "stay", "stop", "none", "air:0", "spring", "clear", "retreat")

    def pass_once(self):
        """A die that falls due is a 4, and a question that cannot be declined gets its first answer."""
        wanted = ("4",) if self.game.decision.side == "chance" else self.DECLINING
        self.game.apply(next((id for id in self.options if id in wanted), self.options[0]))
        return self

    def at(self, id):
        """A counter's hex, or the name of its area."""
        counter = self.counter(id)
        return counter["hex"] or counter["box"]


class StateTable(Table):
    """It reads the state, which is quicker than the board."""

    @property
    def state(self):
        return self.game.state

    @property
    def asks(self):
        decision = self.game.decision
        return decision.side, decision.rule if decision.side == "chance" else decision.kind

    def number(self, unit):
        return self.state.kit.unit_numbers[unit]
