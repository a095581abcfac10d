"""Small positions with chosen dice, played through the public contract.

t = position("I1 arm_div 1011, P1 inf_div 1010 broken", "combat", result="-/SR")
t.attack("1010", die=3).do(6)
assert t.health("P1") == "eliminated"

The counters and tables are those in pack/, which tuning the game's own leaves alone. The west map is 15 lines of 15
clear hexes, 0101 to 1515: Pakistan has lines 01 to 08, India the rest. The east map, 5101 to 5707, has India on lines
51 to 53. Lines are columns, so 1005, 1006, 1007 run south. The neighbours of 1010 and of 0910 are:

         1009                0909
    0909      1109      0810      1010
         1010                0910
    0910      1110      0811      1011
         1011                0911
"""

from functools import cache
from pathlib import Path

from tests.tables import Table as AnyTable
from tests.tables import begun, toml
from wartable.games import ipw

PACK = Path(__file__).parent / "pack"
PACKAGED = Path(ipw.__file__).parent / "pack"  # the game's own, which supplies every file that pack/ does not
NATIONS = {
    "I": "India",
    "P": "Pakistan",
    "M": "Mukti Bahini",
    "K": "Azad Kashmir",
    "U": "USA",
    "S": "USSR",
    "R": "Russia",
}
MAPS = {"west": (range(1, 16), range(1, 16)), "east": (range(51, 58), range(1, 8))}

# A side with nothing to choose is not asked, and play runs on. These two, in a corner, keep either side's move and
# attack questions open, so that a position can be read before Logistics breaks the units that have no supply.
SPARE = "I9 inf_div 1502, P9 inf_div 1501"


def position(
    units, segment="movement", *, ground=(), sides=(), objectives=(), result=None, files=(), options=(), **more
):
    """`units` is a list of "ID CLASS PLACE [from:BASE] [turn:N] [d:N] [reactions:N] [STATUS...]".

    An id's first letter gives its nation (NATIONS). A place is a hex or a box (central_india, ussr, far_east,
    5th_fleet, eliminated, any_sea_hex). An aircraft with a base to have come from is flying; "d:N" is D+N.
    `ground` gives a hex's terrain, features and perhaps country ({"1010": "rough city airfield Pakistan"}), `sides` a
    hexside's kinds ({"1010-1011": "main_river bridge road"}), and `objectives` a hex's points for India and Pakistan.
    With a `result`, every cell of both combat tables holds it. `files` replaces any of the pack's tables.
    Other keywords are the scenario file's own; by default it is 1971, with India first and phasing.
    """
    scenario = {"game": "ipw", "era": "1971", "first": "India", "segment": segment, "units": _entries(units), **more}
    pack = {**_tables(), **_maps(dict(ground), dict(sides))}
    if objectives:
        scenario["objectives"] = ["all"]
        rows = [f"all,{hex},{india},{pakistan}" for hex, (india, pakistan) in dict(objectives).items()]
        pack["objectives.csv"] = "\n".join(["group,place,vp_india,vp_pakistan", *rows])
    if result:
        head = pack["crt_combined_arms.csv"].splitlines()[0].removesuffix(",provenance")
        pack["crt_combined_arms.csv"] = pack["crt_air_ground.csv"] = f"{head}\n1{f',{result}' * head.count(',')}"
    return Table(begun("ipw", pack | dict(files), toml(scenario), options))


def _entries(units):
    entries, keys = {}, {"from": "base", "turn": "turn", "d": "after_d_day", "reactions": "reactions"}
    for id, make, place, *words in map(str.split, filter(str.strip, units.split(","))):
        entries[id] = {
            "class": make,
            "nation": NATIONS[id[0]],
            "at": place,
            "status": [w for w in words if ":" not in w],
        }
        entries[id] |= {keys[key]: value for key, _, value in (w.partition(":") for w in words if ":" in w)}
    return entries


@cache
def _tables():
    return {path.name: path.read_text(encoding="utf-8") for path in PACK.glob("*.csv")}


def _maps(ground, sides):
    files = {}
    for name, (lines, rows) in MAPS.items():
        hexes = ["hex,terrain,country,features"]
        for hex in (f"{line:02d}{row:02d}" for line in lines for row in rows):
            terrain, *words = ground.get(hex, "clear").split()
            home = "India" if "09" <= hex[:2] <= "53" else "Pakistan"
            country = next(filter(str.istitle, words), "" if terrain in ("sea", "neutral") else home)
            hexes.append(f"{hex},{terrain},{country},{' '.join(filter(str.islower, words))}")
        here = {side: kinds for side, kinds in sides.items() if int(side[:2]) in lines}
        hexsides = [f"{side.replace('-', ',')},{kind}" for side, kinds in here.items() for kind in kinds.split()]
        files |= {
            f"{name}/hexes.csv": "\n".join(hexes),
            f"{name}/hexsides.csv": "\n".join(["hex_a,hex_b,kind", *hexsides]),
            f"{name}/places.csv": "name,hex,kind",
            f"{name}/labels.csv": "text,kind,x,y,angle",
            f"{name}/coast.json": '{"land": []}',
        }
    return files


class Table(AnyTable):
    DECLINING = ("end", "default", "wait", "stay", "refuse")
    FACES = 6

    def attack(self, hex, *left_out, die=1):
        return self.do(f"hex:{hex}", *(f"leave:{unit}" for unit in left_out), "attack", die)

    def at(self, unit):
        """Its hex, or the name of its box."""
        counter = self.counter(unit)
        return counter["hex"] or counter["box"]

    def health(self, *units):
        """Each unit's state, in one string: effective, broken or eliminated."""
        return " ".join(
            "eliminated" if c["box"] == "Eliminated" else "broken" if c["reduced"] else "effective"
            for c in map(self.counter, units)
        )

    def tags(self, unit):
        return self.counter(unit)["tags"]

    @property
    def battle(self):
        """The last battle's attack, defence and odds, from the log."""
        attack, _, defence, _, odds, *_ = self.lines("8.2-j")[-1].text.split()
        return int(attack), int(defence), odds.rstrip(",")

    @property
    def scores(self):
        """India's and Pakistan's."""
        return tuple(goal["have"] for goal in self.seen()["standing"]["goals"])
