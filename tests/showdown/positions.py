"""Small positions with chosen dice, played through the public contract. components.py has the map and counters.

t = position("IN-ARM1 1011, PA-INF1 1010 depleted", "combat", result="D2")
t.attack("1010", "IN-ARM1").do("retreat:1009-1008")
assert t.at("PA-INF1") == "1008"
"""

import re

from tests.showdown import components
from tests.tables import Table as AnyTable
from tests.tables import begun, toml

CORRIDOR = (10, 10)  # for `lines`: line 10 alone, so that there is no way round anything


def position(units, phase="movement", *, ground=(), sides=(), allotments=((0, 0),) * 6, result=None, **scenario):
    """`units` is a list of "ID [HEX] [depleted] [turn:N] [STATUS]", and other keywords are the scenario file's own.

    `ground` gives a hex's terrain and features ({"1010": "clear town"}) and `sides` a hexside's kinds
    ({"1010-1011": "river road"}). With a `result`, every cell of the combat table holds that result.
    `india` and `pakistan` are the scenario's tables or just a hand ("artillery+2 aircraft+3"), by default empty.
    """
    pack = components.files(dict(ground), dict(sides), allotments, result)
    return Table(begun("showdown", pack, scenario_text(units, phase, **scenario)))


def scenario_text(units, phase, india="", pakistan="", **more):
    entries = {}
    for id, *words in map(str.split, filter(str.strip, units.split(","))):
        entries[id] = {"depleted": "depleted" in words, "status": [w for w in words if w.isalpha() and w != "depleted"]}
        entries[id]["hex"] = next(filter(str.isdigit, words), None)
        entries[id]["turn"] = next((int(word[5:]) for word in words if word.startswith("turn:")), None)
    file = {"game": "showdown", "phase": phase, "units": entries, **more}
    for side, held in (("india", india), ("pakistan", pakistan)):
        file[side] = {"stock": 5, "hand": []} | ({"hand": held.split()} if isinstance(held, str) else held)
    return toml(file)


class Table(AnyTable):
    DECLINING = ("end", "pass", "hold", "leave", "wait", "stop")
    FACES = 6

    def declare(self, hex, *units):
        return self.do(f"hex:{hex}", f"with:{','.join(units)}")

    def attack(self, hex, *units, die=1):
        """An attack in which nobody has a marker to place."""
        return self.declare(hex, *units).do(die)

    def bombard(self, hex, *markers):
        return self.do(f"hex:{hex}", f"markers:{','.join(markers)}")

    def at(self, unit):
        return self.counter(unit)["hex"]

    def health(self, *units):
        """Each unit's state, in one string: full, depleted or eliminated."""
        counters = map(self.counter, units)
        return " ".join("eliminated" if not c["hex"] else "depleted" if c["reduced"] else "full" for c in counters)

    def _tokens(self, side, title):
        return next(p["tokens"] for p in self.seen(side)["panels"] if (p["side"], p["title"]) == (side, title))

    def hand(self, side):
        return " ".join(token["symbol"] + token["value"] for token in self._tokens(side, "Support markers"))

    def notes(self, side, title, viewer=None):
        """The lines of one of a side's panels."""
        return next(p["lines"] for p in self.seen(viewer)["panels"] if (p["side"], p["title"]) == (side, title))

    def stock(self, side):
        return len(self._tokens(side, "Nuclear markers"))

    @property
    def combat(self):
        """The last combat's attack total, defense total and column, as the log gives them."""
        line = [line for line in self.game.log() if line.rule in ("8.2.1-h", "8.1.2-d")][-1]
        return tuple(map(int, re.match(r"(\d+) against (\d+) is \S+, column (\d+)", line.text).groups()))
