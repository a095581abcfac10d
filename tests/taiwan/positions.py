"""Small positions of Next War: Taiwan, played with chosen dice."""

import tomllib

import wartable
from tests import tables
from wartable.engine import history
from wartable.games.taiwan import TAIWAN


def unit(at, *status, **more):
    """An entry of `units`. `at` is a hex, a place, an area or a ship's id; `like` copies a counter under a new id."""
    return {"at": at, "status": list(status), **more}


def position(units, options=None, files=None, **file):
    """The PRC is in its Basic Movement of turn 2 on the real map, unless `file` says otherwise.

    `files` changes the pack: for a file's name, its new text or a function of the old.
    """
    bare = {"game": "taiwan", "turn": 2, "step": "basic_movement", "alerted": True, "units": units}
    pack = {name: new(TAIWAN.pack.files[name]) if callable(new) else new for name, new in dict(files or ()).items()}
    return Table(tables.begun("taiwan", pack, tables.toml(bare | file), options or ()))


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

    def untold(self, *wanted):
        """Those of some events that the log lacks, or has out of order. Each is a rule id and perhaps its kind."""
        events = iter(history.events_since(self.game.loop.act, 0, 0))

        def fits(event, rule, kind=None):
            return event.rule == rule and kind in (
                None,
                *(getattr(event, key, None) for key in ("what", "way", "table")),
            )

        return [each for each in wanted if not any(fits(event, *each.split()) for event in events)]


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
