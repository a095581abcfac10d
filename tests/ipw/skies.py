"""One map for the air game's tests, on top of positions.py. Along a row or a line, each hex is one step.

Indian airfields: 1205, 1208, 1210, 1215, 1306, those of ROUGH_FIELDS, and 5204 in the east.
Pakistani airfields: 0508, 0510, 0515, and 5604 in the east.
The sea is 0113-0115, 0213-0215 and 5707, so 0313, 0314 (a port) and 0315 are coast. 0101 is neutral.
"""

import re

from tests.ipw import positions

FIELDS = ("1205", "1208", "1210", "1215", "1306", "5204", "0508", "0510", "0515", "5604")
ROUGH_FIELDS = {"desert": "1413", "mountain": "1414", "glacier": "1415", "salt_marsh": "1315"}
SEA = ("0113", "0114", "0115", "0213", "0214", "0215", "5707")
GROUND = {
    **dict.fromkeys(FIELDS, "clear airfield"),
    **{hex: f"{terrain} airfield" for terrain, hex in ROUGH_FIELDS.items()},
    **dict.fromkeys(SEA, "sea"),
    "0101": "neutral",
    "0314": "clear port",
    "1515": "clear port",
    "0604": "clear oil",
    "0605": "clear installation",
    "1003": "clear oil",
    "0706": "forest",
    "1004": "mountain",
    "1006": "glacier",
}
SIDES = {"0702-0703": "road", "0502-0503": "railway", "0402-0403": "track", "0302-0303": "minor_river bridge"}

DEPOTS = "ID depot 1309, PD depot 0409"  # they supply 1208, 1210 and 1306; and 0508 and 0510
FRONT = "I9 inf_div 0908, P9 inf_div 0808"
BOTH_MAPS = ["west", "east"]


def sky(units, segment="movement", *, depots=DEPOTS, **more):
    more = {"ground": GROUND, "sides": SIDES, **more}
    return Sky(positions.position(f"{units}, {depots}", segment, **more).game)


def modern(units, segment="movement", **more):
    return sky(units, segment, era="1990s", **more)


def several(ids, rest):
    """several("I1 I2", "gnat 1208") is two Gnats."""
    return ", ".join(f"{id} {rest}" for id in ids.split())


class Sky(positions.Table):
    def transfer(self, unit, base):
        return self.do(f"unit:{unit}", f"base:{base}" if base.isdigit() else f"box:{base}")

    def hit(self, hex, *answers):
        """Choose a hex in the strike segment, then the weapon and the dice."""
        return self.do(f"hex:{hex}", *answers)

    def with_unit(self, unit):
        """A copy in which the unit has been picked up."""
        return self.copy().do(f"unit:{unit}")

    @property
    def hexes(self):
        """Those that the question offers to fly over, strike or attack."""
        return {id.removeprefix("hex:") for id in self.options if id.startswith("hex:")}

    @property
    def bases(self):
        return {id.partition(":")[2] for id in self.options if id.startswith(("base:", "box:"))}

    def cost(self, unit, hex):
        """In radius points, as the log gives it."""
        return int(re.search(r"(\d+) of \d+ radius points", self.copy().move(unit, hex).says("12.0-a"))[1])

    def flies(self, unit):
        return self.counter(unit)["aircraft"] == "flying"

    @property
    def totals(self):
        """Attack and defence in the last land battle."""
        return tuple(map(int, re.match(r"(\d+) against (\d+)", self.says("8.2-j")).groups()))
