"""Positions on a plain field with plain counters, which tuning the game's own leaves alone.

t = field("P1 armor 1505, R1 inf 1506 reduced", "basic_combat", ground={"1506": "rough town"})
t.attack("1506", die=4)

The field has rows 11 to 19. In each, 01 and 02 are sea and 03 to 12 are flat, so 1504, 1505, 1506 run east. The
neighbours of 1505 and of 1506 are:

      1405  1406            1406  1407
   1504  1505  1506      1505  1506  1507
      1605  1606            1606  1607
"""

from functools import cache

from tests.taiwan import positions
from wartable.games.taiwan.rules import stacking

NATIONS = {"P": "PRC", "R": "ROC", "U": "US", "J": "JPN"}
# Type, size and class; attack, defence, movement, efficiency and stacking points; the same when reduced; traits.
CLASSES = {
    "inf": ("infantry,brigade,leg", "4,4,4,5,1", "2,2,4,4,1", ""),
    "elite": ("infantry,brigade,leg", "4,4,4,6,1", "2,2,4,5,1", "marine airmobile"),
    "big": ("infantry,division,leg", "6,6,4,5,2", "3,3,4,4,1", ""),
    "militia": ("infantry,battalion,leg", "1,1,4,5,0.5", "", ""),
    "guard": ("infantry,brigade,leg", "0,3,0,1,2", "", ""),
    "light": ("infantry,brigade,light", "4,4,4,5,1", "2,2,4,4,1", "airborne"),
    "alpine": ("infantry,brigade,mountain_inf", "4,4,4,5,1", "2,2,4,4,1", "air_assault"),
    "motor": ("motorized,regiment,motorized", "4,4,6,5,2", "2,2,6,4,2", ""),
    "mech": ("mechanized,regiment,mechanized", "5,5,8,5,2", "3,3,8,4,2", ""),
    "armor": ("armor,regiment,mechanized", "7,4,8,5,2", "3,2,8,4,2", ""),
}
PIECES = {"P heli": "PRC-Z10-1", "R heli": "ROC-AH64-1", "P amph": "PRC-AMPH-1", "R sag": "ROC-SAG-1"}
PIECES |= {"U cvn": "USN-CVN-1", "P cv": "PRC-CV-1"}
POINTS = """name,value
capture_town,1
capture_airfield,10
capture_installation,2
capture_city,3
capture_urban,20
capture_taipei_urban,40
capture_land_area,5
destroy_port,2
destroy_airbase,2
destroy_factory,4
eliminate_brigade_or_regiment,2
eliminate_battalion,1
eliminate_division,3
eliminate_helicopter,4
destroy_air_point,1
sink_sag_or_amph,5
sink_cv,6
sink_cvn,7
eliminate_hq,3
eliminate_supply_depot,2
eliminate_air_unit,1
"""
LEVELS = "level,min_lead\ndraw,0\nmarginal,25\ndecisive,65\noverwhelming,85"

# A side with nothing to choose is not asked, and play runs on. These two, in a corner, keep either side's move and
# attack questions open, so that a position can be read.
SPARE = "P0 elite 1111, R0 elite 1112"


def field(units, step="basic_movement", *, ground=(), sides=(), result=None, spare=True, files=(), **more):
    """`units` is a list of "ID CLASS PLACE [STATUS...]". An id's first letter gives its nation.

    `ground` gives a hex's terrain and features, and the coast of a port or a beach: {"1503": "flat port east"}.
    `sides` gives a hexside's kinds: {"1505-1506": "minor_river highway"}. With a `result`, every cell of the combat
    chart holds it. Other keywords are those of `positions.position`.
    """
    entries = {}
    for id, make, place, *status in map(str.split, filter(str.strip, f"{units},{SPARE * spare}".split(","))):
        like = PIECES.get(f"{id[0]} {make}", f"{id[0]}-{make}")
        entries[id] = positions.unit(place, *status, like=like)
    pack = {"ground.csv": _counters(), "victory_points.csv": POINTS, "victory_levels.csv": LEVELS}
    pack |= _map(dict(ground), dict(sides))
    if result:
        pack["crt.csv"] = f"roll,{','.join(f'c{n}' for n in range(1, 14))}\n0{f',{result}' * 13}"
    return Table(positions.position(entries, files=pack | dict(files), step=step, **more).game)


@cache
def _counters():
    ratings = "attack,defence,movement,efficiency,stack"
    rows = [f"id,nation,name,type,size,mobility,{ratings},red_{ratings.replace(',', ',red_')},steps,traits"]
    for letter, nation in NATIONS.items():
        for make, (kind, full, reduced, traits) in CLASSES.items():
            back = f"{reduced},2" if reduced else ",,,,,1"
            rows.append(f"{letter}-{make},{nation},{make},{kind},{full},{back},{traits}{' army' * (letter == 'U')}")
    return "\n".join(rows)


def _map(ground, sides):
    hexes, places = ["hex,terrain,country,features,zone"], ["name,hex,kind,port_side"]
    for hex in (f"{row}{place:02d}" for row in range(11, 20) for place in range(1, 13)):
        terrain, *words = ground.get(hex, "flat" if hex[2:] > "02" else "sea").split()
        coast = words.pop() if words[-1:] in (["west"], ["east"], ["north"]) else "west"
        hexes.append(f"{hex},{terrain},,{' '.join(words)},{coast}-1")
        places += [f"Port {hex},{hex},town,{coast}"] * ("port" in words)
    hexsides = [f"{side.replace('-', ',')},{kind}" for side, kinds in sides.items() for kind in kinds.split()]
    return {
        "map/hexes.csv": "\n".join(hexes),
        "map/hexsides.csv": "\n".join(["hex_a,hex_b,kind", *hexsides]),
        "map/places.csv": "\n".join(places),
        "map/labels.csv": "text,kind,x,y,angle",
        "map/coast.json": '{"land": []}',
    }


class Table(positions.Table):
    def attack(self, place, *left_out, lead=None, die=4):
        """Attack with all but those left out, as far as the die and no farther. The defender's best unit leads."""
        self.do(place if ":" in place else f"hex:{place}", *(f"leave:{unit}" for unit in left_out))
        self.do(f"attack:{lead}" if lead else self.options[0])
        while self.asks[0] != "chance":
            self.do(self.options[0])
        return self.do(die)

    def odds(self, place):
        """What the board shows of an attack with everything."""
        wanted = place if ":" in place else f"hex:{place}"
        return next(choice["odds"] for choice in self.prompt["choices"] if choice["id"] == wanted)

    def strengths(self, place):
        return tuple(sum(term["low"] for term in self.odds(place)[side]) for side in ("attack", "defence"))

    def column(self, place):
        return self.odds(place)["likely"][0]

    def terms(self, place, kind):
        """The "shifts" or the "modifiers", each as its rule and its value."""
        return [(term["rule"], term["low"]) for term in self.odds(place)[kind]]

    def health(self, *units):
        return " ".join(
            "eliminated" if c["box"] == "Eliminated" else "reduced" if c["reduced"] else "full"
            for c in map(self.counter, units)
        )

    def efficiency(self, unit):
        return stacking.efficiency(self.game.state, self.game.rules.kit.unit_numbers[unit])

    def owner(self, place):
        """Of a hex, or of an area by its answer's name."""
        return self.game.state.owner(self.game.rules.kit.places[f"{'hex' if place.isdecimal() else 'box'}:{place}"])

    @property
    def vp(self):
        return self.game.state.vp["PRC"], self.game.state.vp["Allies"]

    def until(self, step, turn=None):
        while self.game.state.step != step or turn not in (None, self.game.state.turn):
            self.pass_once()
        return self
