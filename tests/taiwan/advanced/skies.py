"""Positions of the air war, with made-up aircraft, on the plain field of `tests.taiwan.field`.

t = skies("P1 jet home superiority rating=5, U1 bomber japan, R1 inf 1506", "air_superiority")

An aircraft is "ID MAKE BASE [BOX] [reduced] [TRAIT...] [COLUMN=VALUE...]". Another piece is "ID MAKE PLACE".
"""

from contextlib import suppress

import pytest

import wartable
from tests.taiwan import field, positions
from wartable.games.taiwan.places import AREAS

# By an id's first letter: the nation and service. Malaysia is on the PRC's side.
FORCES = {"P": "PRC,PRC", "R": "ROC,ROC", "U": "US,USAF", "N": "US,USN", "M": "US,USMC", "J": "JPN,JPN", "Y": "MA,MA"}
JET = {"rating": 4, "missiles": "none", "support": 0, "strike": 0, "range": "L", "pilot": 0, "steps": 2}
MAKES = {
    "jet": {},
    "attack": {"rating": 3, "support": 2, "strike": 3},
    "bomber": {"rating": 1, "support": 2, "strike": 4, "traits": "defensive_only"},
    "weasel": {"rating": 3, "strike": 3, "steps": 1, "traits": "defensive_only wild_weasel"},
}
BOXES = ("superiority", "flown", "aborted", "recovery")
PLACES = {"home": "prc-box", "japan": "japan-box", "inshore": "taiwan-inshore", "strait": "taiwan-strait", "-": None}
HEADER = "id,nation,service,type,air_combat,missiles,support,strike,range,pilot,steps"
SHIPS = """id,nation,type,support,strike,detection,sam,aaa,capacity,sag_support,sag_strike,sag_detection,sag_sam,sag_aaa
PRC-CV-1,PRC,CV,1,0,6,6,2,,,,,,
PRC-SAG-1,PRC,SAG,1,0,9,4,1,,,,,,
PRC-AMPH-1,PRC,AMPH,0,0,3,2,1,3,1,1,4,4,1
ROC-SAG-1,ROC,SAG,1,0,4,4,1,,,,,,
USN-CVN-1,US,CVN,2,0,9,8,2,,,,,,
"""
HELICOPTERS = """id,nation,type,formation,support,range,steps,red_support,traits
PRC-Z10-1,PRC,Zhi-10,,1,24,2,1,
ROC-AH64-1,ROC,AH-64,,2,24,2,1,
"""
TRACKS = {"PRC": {"detection": 6, "sam": 7, "aaa": 2}, "Allies": {"detection": 8, "sam": 8, "aaa": 3}}
PIECES = field.PIECES | {"P sag": "PRC-SAG-1", "P hq": "PRC-43-HQ", "R hq": "ROC-6-HQ"}
MARKERS = "marker,nation,count,movement"
AIRBASE = {"1910": "flat airbase"}


def _aircraft(id, make, words):
    values = JET | MAKES[make] | dict(word.split("=") for word in words if "=" in word)
    traits = [word for word in words if "=" not in word and word not in (*BOXES, "reduced")]
    traits = " ".join([*traits, values.pop("traits", "")])
    back = f"{max(0, int(values['rating']) - 1)},0,1" if int(values["steps"]) > 1 else ",,"
    return f"{id},{FORCES[id[0]]},{id},{','.join(map(str, values.values()))},{back},{traits}"


def skies(pieces, step, *, ground=(), files=(), **more):
    """The ROC has an airbase in 1910, the US is at level 4 and Japan at 2, and the seas are not rolled for."""
    rows, units = [f"{HEADER},red_air_combat,red_support,red_strike,traits"], {}
    for id, make, place, *words in map(str.split, filter(str.strip, f"{pieces},{field.SPARE}".split(","))):
        units[id] = positions.unit(PLACES.get(place, place), *["reduced"] * ("reduced" in words))
        if make in MAKES:
            rows.append(_aircraft(id, make, words))
            units[id]["box"] = next((word for word in words if word in BOXES), "ready")
        else:
            units[id]["like"] = PIECES.get(f"{id[0]} {make}", f"{id[0]}-{make}")
            units[id] |= {key: int(value) for key, _, value in (word.partition("=") for word in words) if value}
    pack = {"air.csv": "\n".join(rows), "ships.csv": SHIPS, "helicopters.csv": HELICOPTERS, "markers.csv": MARKERS}
    pack |= {"ground.csv": field._counters()} | field._map(AIRBASE | dict(ground), {}) | dict(files)
    terms = {"rules": "advanced", "defences": TRACKS, "fixed_seas": True, "us_level": 4, "japan_level": 2} | more
    return Table(positions.position(units, files=pack, step=step, **terms).game)


class Table(positions.StateTable):
    """It reads the state and the events, and not the board."""

    def answer(self, text):
        """A bare piece, hex or area stands for the answer that names it."""
        kit, area = self.state.kit, AREAS.get(PLACES.get(text, text))
        if area or text in kit.unit_numbers:
            return kit.options[area].id if area else f"unit:{text}"
        return f"hex:{text}" if isinstance(text, str) and text.isdecimal() else text

    def do(self, *answers):
        for answer in answers:
            assert isinstance(answer, int) == (self.asks[0] == "chance"), f"{answer}: {self.game.decision}"
            self.game.apply(self.answer(answer))
        return self

    def refusal(self, answer):
        with pytest.raises(wartable.IllegalAction) as refused:
            self.game.apply(self.answer(answer))
        assert "is not an answer" not in refused.value.reason
        return refused.value.rule

    def until(self, step):
        while self.state.step != step:
            self.pass_once()
        return self

    def attack(self, place):
        """With everything, as far as the choice of support."""
        self.do(place)
        while self.asks[0] != "chance" and self.asks[1] != "air_support":
            self.do(self.options[0])
        return self

    @property
    def support(self):
        """The attacker's and the defender's modifiers, as the combat's die falls due."""
        assert self.asks == ("chance", "S9.7-a")
        terms = dict(self.state.battle.tally.modifiers)
        return terms.get("attacker_support", 0), terms.get("defender_support", 0)

    def drm(self, rule):
        """The sum of the modifiers that the log lists for the last roll under a rule."""
        return sum(int(term.split()[0]) for term in [line for line in self.lines(rule) if line.dice][-1].detail)

    def steps(self, *units):
        return tuple(self.state.steps(self.number(unit)) for unit in units)

    def where(self, unit):
        """A hex, an area, or the ship that it is aboard."""
        state, number = self.state, self.number(unit)
        if not state.in_play(number):
            return "eliminated"
        if number in state.aboard:
            return self.names([state.aboard[number]])
        area = next((id for id, place in AREAS.items() if place == state.at[number]), f"{state.at[number]:04d}")
        return next((short for short, full in PLACES.items() if full == area), area)

    @property
    def events(self):
        act, events = self.game.loop.act, []
        while act:
            act, events = act.previous, [*act.events, *events]
        return events

    def boxes(self, *units):
        """Each air unit's box, or "lost"."""
        state = self.state
        return " ".join(state.air_box(n) if state.in_play(n) else "lost" for n in map(self.number, units))

    def names(self, numbers):
        return " ".join(self.state.kit.units[number].id for number in numbers)

    @property
    def units(self):
        """Those that the question offers, or that may be in its group."""
        if members := getattr(self.game.decision.about, "members", None):
            return " ".join(sorted(members.values()))
        return " ".join(sorted(id[5:] for id in self.options if id.startswith("unit:")))

    @property
    def chosen(self):
        return self.names(self.game.decision.about.chosen)

    def only(self, *units):
        """Makes the group just these."""
        for _ in range(2):
            for unit in (*(each for each in self.chosen.split() if each not in units), *units):
                with suppress(wartable.IllegalAction):
                    self.do(f"{'add' if unit in units else 'leave'}:{unit}")
        assert sorted(self.chosen.split()) == sorted(units)
        return self

    @property
    def shots(self):
        """Of air combat, as the log has them: the round, firer, target, column, modifier and result."""
        shots = [event.shot for event in self.events if hasattr(event, "shot")]
        return [
            f"{s.round} {self.names((s.firer, s.target))} {s.difference:+d} {sum(dict(s.terms).values()):+d} {s.result}"
            for s in shots
        ]

    @property
    def fire(self):
        """The air defences' rolls: the track, column, modifier and result."""
        rolls = [event for event in self.events if getattr(event, "table", "") in ("detection", "sam", "aaa")]
        return [f"{r.table} {r.column} {sum(dict(r.terms).values()):+d} {r.result}" for r in rolls]
