"""Small positions with chosen dice, played through the public contract. components.py has the map and counters.

t = position("IN-ARM1 1011, PA-INF1 1010 depleted", "combat", result="D2")
t.attack("1010", "IN-ARM1").do("retreat:1009-1008")
assert t.at("PA-INF1") == "1008"
"""

import json
import re
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import wartable
from tests.showdown import components

CORRIDOR = (10, 10)  # for `lines`: line 10 alone, so that there is no way round anything
DECLINING = ("end", "pass", "hold", "leave", "wait", "stop")


def position(units, phase="movement", *, ground=(), sides=(), allotments=((0, 0),) * 6, result=None, **scenario):
    """`units` is a list of "ID [HEX] [depleted] [STATUS]", and other keywords are the scenario file's own.

    `ground` gives a hex's terrain and features ({"1010": "clear town"}) and `sides` a hexside's kinds
    ({"1010-1011": "river road"}). With a `result`, every cell of the combat table holds that result.
    `india` and `pakistan` are the scenario's tables or just a hand ("artillery+2 aircraft+3"), by default empty.
    """
    pack = components.files(dict(ground), dict(sides), allotments, result)
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "map").mkdir()
        for file, text in {**pack, "position.toml": scenario_text(units, phase, **scenario)}.items():
            (folder / file).write_text(text, encoding="utf-8")
        return Table(wartable.new_game("showdown", folder / "position.toml", seed=1, pack=folder, dice="manual"))


def scenario_text(units, phase, india="", pakistan="", **more):
    entries = {}
    for id, *words in map(str.split, filter(None, units.split(","))):
        entries[id] = {"depleted": "depleted" in words, "status": [w for w in words if w.isalpha() and w != "depleted"]}
        entries[id]["hex"] = next(filter(str.isdigit, words), None)
    file = {"game": "showdown", "phase": phase, "units": entries, **more}
    for side, held in (("india", india), ("pakistan", pakistan)):
        file[side] = {"stock": 5, "hand": []} | ({"hand": held.split()} if isinstance(held, str) else held)
    return "\n".join(f"{key} = {_toml(value)}" for key, value in file.items() if value is not None)


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_toml(item)}' for key, item in value.items() if item is not None) + "}"
    return json.dumps(value)


def chain(kinds, *hexes):
    """For `sides`: the same kinds on each hexside from one hex to the next."""
    return {f"{a}-{b}": kinds for a, b in pairwise(hexes)}


class Table:
    """A game, seen and played as the people at the table would."""

    def __init__(self, game):
        self.game = game

    def copy(self):
        return Table(self.game.clone())

    # Playing

    def do(self, *answers):
        """A number is a die. Any other answer must be one that the board offers to the deciding side."""
        for answer in answers:
            if isinstance(answer, int):
                assert self.game.decision.side == "chance", f"no die is due: {self.game.decision}"
            else:
                offered = [id for choice in self.prompt["choices"] for id in (choice["id"], choice.get("waypoint"))]
                assert answer in offered, f"the board does not offer {answer}: {self.game.decision} {self.options}"
            self.game.apply(answer)
        return self

    def move(self, unit, hex):
        return self.do(f"unit:{unit}", f"hex:{hex}")

    def declare(self, hex, *units):
        return self.do(f"hex:{hex}", f"with:{','.join(units)}")

    def attack(self, hex, *units, die=1):
        """An attack in which nobody has a marker to place."""
        return self.declare(hex, *units).do(die)

    def bombard(self, hex, *markers):
        return self.do(f"hex:{hex}", f"markers:{','.join(markers)}")

    def pass_once(self):
        self.game.apply(next(id for id in self.options if id in DECLINING))
        return self

    def pass_to(self, side, phase, turn=None):
        """Decline everything until that side's phase, in the next turn that has it or the one given."""
        while self.when[1:] != (side, phase) or turn not in (None, self.when[0]):
            self.pass_once()
        return self

    def pass_to_the_end(self):
        while not self.game.over:
            self.pass_once()
        return self.game.result

    def refusal(self, answer):
        """The rule that refuses an answer, which must leave the game as it was."""
        before = self.game.view(), self.options
        with pytest.raises(wartable.IllegalAction) as refused:
            self.game.apply(answer)
        assert refused.value.reason
        assert (self.game.view(), self.options) == before
        return refused.value.rule

    # The question

    @property
    def asks(self):
        """Who is asked and what kind of question. For a die: "chance" and the rule."""
        side = self.game.decision.side
        return side, self.game.decision.rule if side == "chance" else self.prompt["kind"]

    @property
    def options(self):
        return [str(option) for option in self.game.decision.options]

    @property
    def prompt(self):
        assert self.game.decision.side != "chance", f"a die is due: {self.game.decision}"
        return self.game.view(self.game.decision.side)["prompt"]

    def reach(self, unit=None):
        """The cost, as the board shows it, of each hex that a unit or else the moving unit may go to."""
        table = self.copy().do(f"unit:{unit}") if unit else self
        return {choice["hex"]: choice["cost"] for choice in table.prompt["choices"] if "hex" in choice}

    @property
    def ends(self):
        """The hexes that the question's choices lie in."""
        return {choice["hex"] for choice in self.prompt["choices"] if "hex" in choice}

    # The position

    def seen(self, side=None):
        return self.game.view(side)["position"]

    @property
    def when(self):
        seen = self.seen()
        return seen["turn"], seen["phasing"], seen["phase"]

    def counter(self, unit):
        return next(counter for counter in self.seen()["counters"] if counter["id"] == unit)

    def at(self, unit):
        return self.counter(unit)["hex"]

    def health(self, *units):
        """Each unit's state, in one string: full, depleted or eliminated."""
        counters = map(self.counter, units)
        return " ".join("eliminated" if not c["hex"] else "depleted" if c["reduced"] else "full" for c in counters)

    def markers(self, kind):
        """The hexes or hexsides that bear a kind of marker."""
        found = [marker for marker in self.seen()["markers"] if marker["kind"] == kind]
        return ["-".join(filter(None, (marker["hex"], marker["across"]))) for marker in found]

    def _tokens(self, side, title):
        return next(p["tokens"] for p in self.seen(side)["panels"] if (p["side"], p["title"]) == (side, title))

    def hand(self, side):
        return " ".join(token["symbol"] + token["value"] for token in self._tokens(side, "Support markers"))

    def stock(self, side):
        return len(self._tokens(side, "Nuclear markers"))

    # The log

    def lines(self, rule, side=None):
        return [line for line in self.game.log(side) if line.rule == rule]

    def says(self, rule, side=None):
        """The last line under a rule, with its detail."""
        lines = self.lines(rule, side)
        assert lines, f"no line cites {rule}: {[(line.rule, line.text) for line in self.game.log(side)]}"
        return "\n".join([lines[-1].text, *lines[-1].detail])

    @property
    def combat(self):
        """The last combat's attack total, defense total and column, as the log gives them."""
        line = [line for line in self.game.log() if line.rule in ("8.2.1-h", "8.1.2-d")][-1]
        return tuple(map(int, re.match(r"(\d+) against (\d+) is \S+, column (\d+)", line.text).groups()))
