"""Events of air combat, strikes and special weapons."""

from typing import Literal

from wartable.board.grid import Hex
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import count
from wartable.games.ipw.events.wording import hexes, modified, named
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.kit.charts import AirResult, StrikeResult, Table
from wartable.games.ipw.sides import Side

Weapon = Literal["strike", "standoff", "special"]
Marker = Literal["interdiction", "target_destroyed", "contaminated"]

MARKER_NAMES: dict[Marker, str] = {
    "interdiction": "Interdiction",
    "target_destroyed": "Target Destroyed",
    "contaminated": "Contaminated",
}


def air_words(result: AirResult) -> str:
    parts = [
        f"aircraft with countermeasures up to {most} are {fate}"
        for most, fate in zip(result, ("eliminated", "hit"), strict=True)
        if most >= 0
    ]
    return "; ".join(parts) or "no effect"


def strike_words(result: StrikeResult) -> str:
    meanings = {
        "S": "units roll for survival",
        "B": "units are hit",
        "E": "units are eliminated",
        "I": "the hex is interdicted",
        "T": "its routes and works are destroyed",
        "C": "it is contaminated",
    }
    return "; ".join(meanings.get(code, "no effect") for code in str(result).split())


def table_of(kit: Kit, weapon: Weapon) -> Table[StrikeResult]:
    return kit.tables.strike if weapon == "strike" else kit.tables.standoff


class AirBattleJoined(Event, frozen=True):
    hex: Hex
    units: tuple[UnitNumber, ...]

    def line(self, kit: Kit) -> Line:
        text = f"Air battle over {kit.label(self.hex)}."
        return Line(self.rule, text, "combat", counters=kit.ids(self.units), hexes=hexes([self.hex]))


class AirFireRolled(Event, frozen=True):
    """Air superiority, air defence or, with no firers, attrition."""

    hex: Hex
    firers: tuple[tuple[UnitNumber, int], ...]
    targets: tuple[UnitNumber, ...]
    column: int
    dice: tuple[int, int]
    result: AirResult

    def line(self, kit: Kit) -> Line:
        firers, dogfight = [unit for unit, _ in self.firers], self.rule == "14.1-b"
        heading = (kit.tables.air_superiority if dogfight else kit.tables.air_defence).heading(self.column)
        side = kit.units[(firers or self.targets)[0]].side
        if dogfight:
            text = f"{side} fires with {sum(strength for _, strength in self.firers)}"
        elif firers:
            text = f"{named(kit, firers)} fires on the aircraft over {kit.label(self.hex)}"
        else:
            text = f"{side}'s aircraft over {kit.label(self.hex)} roll for attrition"
        text += f", in the column {heading}. Dice {self.dice[0]} + {self.dice[1]} = {sum(self.dice)}: "
        text += f"{self.result}, {air_words(self.result)}."
        detail = [f"{kit.units[unit]}: strength {strength}." for unit, strength in self.firers]
        detail += [
            f"{kit.units[unit]}: countermeasures {kit.units[unit].make.countermeasures} (14.1-d)."
            for unit in self.targets
        ]
        counters = kit.ids([*firers, *self.targets])
        return Line(self.rule, text, "event", side, detail, list(self.dice), counters, hexes([self.hex]))


class Unarmed(Event, frozen=True):
    side: Side

    def line(self, kit: Kit) -> Line:
        return Line(
            self.rule, f"{self.side}'s aircraft have no air superiority rating, and do not roll.", side=self.side
        )


class StrikeLaunched(Event, frozen=True):
    hex: Hex
    weapon: Weapon
    firers: tuple[UnitNumber, ...]

    def line(self, kit: Kit) -> Line:
        side = kit.units[self.firers[0]].side
        verb = {"strike": "strikes", "standoff": "fires stand-off weapons at", "special": "uses special weapons on"}
        text = f"{side} {verb[self.weapon]} {kit.label(self.hex)} with {named(kit, self.firers)}."
        return Line(self.rule, text, "combat", side, counters=kit.ids(self.firers), hexes=hexes([self.hex]))


class StrikeRolled(Event, frozen=True):
    hex: Hex
    weapon: Weapon
    firers: tuple[tuple[UnitNumber, int], ...]
    column: int
    die: int
    drm: int
    result: StrikeResult

    def line(self, kit: Kit) -> Line:
        heading, total = table_of(kit, self.weapon).heading(self.column), sum(each for _, each in self.firers)
        text = "Special weapons use" if self.weapon == "special" else f"Strength {total} is {heading},"
        text += f" column {self.column}. {modified(self.die, self.drm)}: {self.result}, {strike_words(self.result)}."
        detail = [f"{kit.units[unit]}: {strength}." for unit, strength in self.firers if self.weapon != "special"]
        detail += [f"Only irregulars in their friendly country: {self.drm:+d} (10.1-f)."] * bool(self.drm)
        side = kit.units[self.firers[0][0]].side
        return Line(self.rule, text, "event", side, detail, [self.die], hexes=hexes([self.hex]))


class MarkerPlaced(Event, frozen=True):
    hex: Hex
    marker: Marker

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{kit.label(self.hex)} is marked {MARKER_NAMES[self.marker]}.", hexes=hexes([self.hex]))


class Scored(Event, frozen=True):
    side: Side
    points: int

    def line(self, kit: Kit) -> Line:
        if self.rule == "11.0-a":
            text = f"gains {count(self.points, 'point')} for destroying an oil field or installation"
        elif self.rule == "14.3-x":
            text = f"loses {count(-self.points, 'point')} as the side that first used special weapons"
        else:
            text = f"loses {count(-self.points, 'point') if self.points else 'nothing'} for answering in kind"
        return Line(self.rule, f"{self.side} {text}.", side=self.side)
