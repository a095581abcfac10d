"""Positions of the advanced game on the plain field of `tests.taiwan.field`, with HQs and supply units.

t = front("P1 inf 1505 damage=1, PH hq 1504, R1 inf 1506 reduced", "basic_combat")

An id's first letter gives its nation: P, R, M for the USMC, A for the US Army, V for Vietnam and Y for Malaysia.
"""

import csv
import io
from functools import cache

import pytest

import wartable
from tests.taiwan import field, positions
from wartable.games.taiwan.state import STATUS_NAMES

NATIONS = {"P": "PRC", "R": "ROC", "M": "US", "A": "US", "V": "VN", "Y": "MA"}
TRAITS = {"M": "marine usmc", "A": "army"}
# Formation, type, size and class; attack, defence, movement, efficiency and stacking points; the same when reduced.
TROOPS = {
    "inf": ("A,infantry,brigade,leg", "4,4,4,5,1", "2,2,4,4,1", "marine airmobile"),
    "inf_b": ("B,infantry,brigade,leg", "4,4,4,5,1", "2,2,4,4,1", ""),
    "inf_top": ("TOP,infantry,brigade,leg", "4,4,4,5,1", "2,2,4,4,1", ""),
    "loner": (",infantry,brigade,leg", "4,4,4,5,1", "2,2,4,4,1", ""),
    "big": ("A,infantry,division,leg", "6,5,4,5,2", "3,3,4,4,1", ""),
    "elite": (",infantry,brigade,leg", "4,4,4,8,1", "2,2,4,7,1", ""),
    "para": ("A,infantry,battalion,light", "2,2,4,5,0.5", "1,1,4,4,0.5", "airborne"),
    "battalion": ("A,infantry,battalion,leg", "2,2,4,5,0.5", "1,1,4,4,0.5", ""),
    "tanks": ("A,armor,battalion,mechanized", "3,2,8,5,0.5", "2,1,8,4,0.5", ""),
    "lar": ("A,lar,battalion,motorized", "2,2,6,5,0.5", "1,1,6,4,0.5", ""),
}
# Formation, parent and class; the front as above; steps, range and uses.
HQS = {
    "hq": ("A,,motorized", "0,2,6,7,1", "2,3,2", "marine"),
    "hq_b": ("B,{0}-top,motorized", "0,2,6,7,1", "2,3,2", ""),
    "top": ("TOP,,mechanized", "0,3,6,7,1", "2,5,2", ""),
    "far": ("A,,leg", "0,2,6,7,1", "2,9,2", ""),
}
SMALL_HQS = ("USMC-MEB-HQ", "USMC-MEU11-HQ", "USMC-MEU13-HQ", "USMC-MEU15-HQ")
PIECES = {"amph": {"P": "PRC-AMPH-1", "M": "USN-AMPH-1"}, "heli": {"P": "PRC-Z10-1", "R": "ROC-AH64-1"}}
MARKERS = "marker,nation,count,movement\n" + "\n".join(
    f"{marker},{nation},1,{6 * (marker == 'msu')}" for marker in ("msu", "depot") for nation in ("PRC", "ROC", "US")
)
SPARE = "P0 elite 1111, R0 elite 1112"  # they keep either side's move and attack questions open
RATINGS = "attack,defence,movement,efficiency,stack"
BACKS = f"red_{RATINGS.replace(',', ',red_')}"


def front(units, step="basic_movement", *, ground=(), sides=(), result=None, spare=SPARE, files=(), **more):
    """As `field`. A class in capitals is a counter of the pack, the place - is out of play, and KEY=N sets a number."""
    entries = {}
    for id, make, place, *words in map(str.split, filter(str.strip, f"{units},{spare}".split(","))):
        like = PIECES[make][id[0]] if make in PIECES else make if make.isupper() else f"{id[0]}-{make}"
        if make in ("msu", "depot"):
            like = f"{NATIONS[id[0]]}-{make}-1"
        numbers = {word.partition("=")[0]: int(word.partition("=")[2]) for word in words if "=" in word}
        status = [word for word in words if "=" not in word]
        entries[id] = positions.unit(
            None if place == "-" else place, *status, like=None if id == like.upper() else like, **numbers
        )
    pack = {"ground.csv": _troops(), "headquarters.csv": hq_rows, "markers.csv": MARKERS, "terrain.csv": _terrain}
    pack |= {"victory_points.csv": field.POINTS} | field._map(dict(ground), dict(sides))
    if result:
        pack["crt.csv"] = f"roll,{','.join(f'c{n}' for n in range(1, 14))}\n0{f',{result}' * 13}"
    more = {"rules": "advanced", "us_level": 4} | more
    return Table(positions.position(entries, files=pack | dict(files), step=step, **more).game)


@cache
def _troops():
    rows = [f"id,nation,name,formation,type,size,mobility,{RATINGS},{BACKS},steps,traits"]
    for letter, nation in NATIONS.items():
        for make, (kind, full, back, traits) in TROOPS.items():
            kind = kind if kind[0] == "," else letter + kind
            rows.append(f"{letter}-{make},{nation},{make},{kind},{full},{back},2,{traits} {TRAITS.get(letter, '')}")
    for id, formation in (("TF1", "USMC-I"), ("TF3", "USMC-III")):
        rows.append(f"M-{id},US,{id},{formation},motorized,brigade,motorized,8,8,6,7,2,4,4,6,6,2,2,usmc task_force")
    return "\n".join(rows)


def _terrain(text):
    """Rough ground costs a vehicle 2."""
    rows = list(csv.reader(text.splitlines()))
    next(row for row in rows if row[0] == "rough")[rows[0].index("motorized")] = "2"
    csv.writer(changed := io.StringIO()).writerows(rows)
    return changed.getvalue()


def hq_rows(text):
    """The pack's own are kept, for the printed facts about the Marines' HQs."""
    header = text.splitlines()[0].split(",")
    rows = [text.rstrip()]
    for letter, nation in NATIONS.items():
        for make, (kind, full, more, traits) in HQS.items():
            names = f"id,nation,name,formation,parent,mobility,{RATINGS},{BACKS},steps,range,uses_per_turn,red_range"
            values = f"{letter}-{make},{nation},{make},{letter}{kind.format(letter)},{full},0,1,6,6,1,{more},2"
            row = dict(zip(names.split(","), values.split(","), strict=True))
            row["traits"] = f"{traits} {TRAITS.get(letter, '')}"
            rows.append(",".join(row.get(column, "") for column in header))
    return "\n".join(rows)


class Table(positions.StateTable):
    """It reads the state and not the board."""

    def do(self, *answers):
        for answer in answers:
            assert isinstance(answer, int) == (self.game.decision.side == "chance"), f"{answer}: {self.game.decision}"
            self.game.apply(answer)
        return self

    def at(self, *units):
        places = [self.state.at[self.number(unit)] for unit in units]
        return " ".join(f"{place:04d}" if place > 100 else self.state.kit.label(place) for place in places)

    def steps(self, *units):
        return tuple(self.state.steps(self.number(unit)) for unit in units)

    def marked(self, status):
        """The units that have a status, the spare ones aside."""
        units = zip(self.state.kit.units, self.state.status, strict=True)
        return " ".join(unit.id for unit, flags in units if flags & STATUS_NAMES[status] and unit.id[1:] != "0")

    def goals(self, unit, *answers):
        """The hexes that a unit is offered."""
        options = self.copy().do(f"unit:{unit}", *answers).options
        return {id.removeprefix("hex:") for id in options if id.startswith("hex:")}

    def refusal(self, answer):
        with pytest.raises(wartable.IllegalAction) as refused:
            self.game.apply(answer)
        return refused.value.rule

    def declare(self, hex):
        """Attack with everything, led by the best."""
        return self.do(f"hex:{hex}").first()

    def first(self):
        return self.do(self.options[0])

    def fight(self, hex):
        """As far as the die, with each question's first answer."""
        self.declare(hex)
        while self.asks[0] != "chance":
            self.first()
        return self

    @property
    def tally(self):
        return self.state.battle.tally

    def until(self, step, turn=None):
        """Decline everything until play is at a step or past it."""
        order = list(self.state.kit.procedures.steps)
        goal = turn or self.state.turn, order.index(step)
        while (self.state.turn, order.index(self.state.step)) < goal:
            self.pass_once()
        return self

    def points(self, side):
        return self.state.supply_points[side]
