"""Positions for strikes, on the real map and with made-up aircraft, ships and HQs.

t = firing_range("P1 s3 home, R1 inf 2009 marker=detected", "first_air_strikes", air_level=1)

Each piece is "ID MAKE PLACE [STATUS or KEY=VALUE...]", and an id's first letter gives its nation. Aircraft s1 to s6
have that strike value, a pilot skill of 0 and unlimited range. A detection die of 9 misses any mission.
"""

from tests.taiwan import positions, waters
from wartable.engine import history
from wartable.games.taiwan.events.rolls import Rolled
from wartable.games.taiwan.rules import contacts

NATIONS = {"P": "PRC", "R": "ROC", "U": "US", "J": "JPN", "V": "VN", "C": "CW"}
# Support, strike, range, pilot and traits.
AIRCRAFT = {f"s{value}": (0, value, "U", 0, "") for value in range(1, 7)} | {
    "fighter": (0, 0, "U", 0, ""),
    "ace": (0, 2, "U", -1, ""),
    "cas": (1, 3, "U", 0, ""),
    "short": (0, 3, "S", 0, ""),
    "glider": (0, 3, "U", 0, "standoff_strike"),
    "navy": (1, 3, "U", 0, "naval_air"),
    "bomber": (0, 0, "U", 0, "cruise_launcher"),
    "weasel": (0, 3, "U", -2, "wild_weasel"),
    "jammer": (0, 0, "U", 0, "wild_weasel"),
    "F-35": (0, 3, "U", 0, ""),
}
# Type; support, strike, detection, SAM and AAA; an AMPH's capacity and other side.
SHIPS = {
    "sag": "SAG,2,2,0,0,2,,,,,,",
    "cv": "CV,1,1,0,0,0,,,,,,",
    "cvn": "CVN,1,3,0,0,0,,,,,,",
    "amph": "AMPH,0,0,0,0,0,3,1,1,0,0,0",
}
REAL = {
    "inf": {"P": "PRC-BDE3", "R": "ROC-8-A"},  # a brigade on foot, of two steps
    "mech": {"P": "PRC-127-1", "R": "ROC-8-298"},  # a regiment, and a brigade
    "marine": {"P": "PRC-MAR1-1"},
    "battalion": {"U": "USMC-I-1"},
    "cobra": {"U": "USMC-AH1Z-2"},
}
PLACES = waters.SHORT_NAMES


def _add(rows):
    return lambda text: "\n".join([*text.splitlines(), *(_padded(row, text) for row in rows)])


def _padded(row, text):
    return row + "," * (text.partition("\n")[0].count(",") - row.count(","))


def _traits(id, traits):
    """Only a fighter can fly for air superiority."""
    return f"all_weather {traits} {'defensive_only' * (id != 'fighter')}"


def _for_each_nation(*rows):
    return _add([f"{letter}-{id},{nation},{row}" for letter, nation in NATIONS.items() for id, row in rows])


FILES = {
    "air.csv": _for_each_nation(
        *(
            (id, f"AF,{id},3,none,{support},{strike},{reach},{pilot},2,2,0,{max(0, strike - 2)},{_traits(id, traits)}")
            for id, (support, strike, reach, pilot, traits) in AIRCRAFT.items()
        )
    ),
    "ships.csv": _for_each_nation(*((id, f"{row},cruise_launcher") for id, row in SHIPS.items())),
    "helicopters.csv": _for_each_nation(("heli", "Gunship,,1,12,2,1"), ("heli2", "Gunship,,3,12,2,1")),
    "headquarters.csv": _for_each_nation(("hq", "HQ,,,motorized,0,2,6,6,1,2,3,2,0,1,6,5,1,3")),
}


def firing_range(pieces, step, *, air_level=0, tracks=(), control=(), files=(), **more):
    """`tracks` gives a side's Detection, SAM and AAA. Two far-off brigades stop play at the next movement segment."""
    entries = {}
    for id, make, place, *words in map(str.split, filter(str.strip, pieces.split(","))):
        like = REAL[make][id[0]] if make in REAL else f"{id[0]}-{make}"
        if make in ("sof", "msu", "depot"):
            like = f"{NATIONS[id[0]]}-{make}-1"
        keys = {key: int(value) if value.isdecimal() else value for key, _, value in (w.partition("=") for w in words)}
        status = [key for key, value in keys.items() if value == ""]
        keys = {key: value for key, value in keys.items() if value != ""}
        entries[id] = positions.unit(PLACES.get(place, place), *status, like=like.upper(), name=id, **keys)
    spare = {"P0": positions.unit("prc-box", like="PRC-43-127")}
    spare |= {} if more.get("air_naval_only") else {"R0": positions.unit("5012", like="ROC-6-B")}
    more = {"rules": "advanced", "us_level": 4, "air": {"level": air_level}} | more
    more["defences"] = {
        side: dict(zip(("detection", "sam", "aaa"), each, strict=True)) for side, each in dict(tracks).items()
    }
    more["control"] = {PLACES.get(place, place): side for place, side in dict(control).items()}
    return Table(positions.position(entries | spare, files=FILES | dict(files), step=step, **more).game)


class Table(waters.Table):
    """A site is named as in "1513 port" or "home airbase"."""

    def answer(self, text):
        if isinstance(text, str) and " " in text:
            place, _, site = text.partition(" ")
            return f"site:{self.state.kit.places[super().answer(place)]:04d}:{site.replace(' ', '-')}"
        return super().answer(text)

    def open(self, *names):
        """Which of some targets the question lists."""
        return [name for name in names if self.answer(name) in self.options]

    def target(self, name):
        return next(option.value for option in self.game.decision.options if option.id == self.answer(name))

    def raid(self, target, *dice):
        """An air mission with the usual aircraft, close in."""
        return self.play(target, "launch", *dice)

    def interdict(self, hex, *then):
        return self.play("interdict", hex, *then)

    def roll(self, table):
        """The column and the sum of the modifiers, in the last roll on a chart."""
        last = self.rolls(table)[-1]
        return last.column, sum(value for _, value in last.terms)

    def rolls(self, table=None):
        events = history.events_since(self.game.loop.act, 0, 0)
        return [event for event in events if isinstance(event, Rolled) and table in (None, event.table)]

    def site(self, name):
        _, place, kind = self.answer(name).split(":")
        key = f"{place} {kind.replace('-', ' ')}"
        return self.state.sites[key].damage if key in self.state.sites else self.state.box_damage.get(key, 0)

    def until(self, step, turn=None):
        while self.state.step != step or turn not in (None, self.state.turn):
            assert self.state.turn <= (turn or 3), f"nothing was asked in {step}"
            self.pass_once()
        return self

    def box(self, id):
        return self.state.air_box(self.number(id))

    def tracks(self, side):
        defences = self.state.defences[side]
        return defences.detection, defences.sam, defences.aaa

    def mark(self, id):
        return self.state.marks.get(id)

    def contact(self, id):
        return ("none", "area", "point")[contacts.level(self.state, self.number(id))]
