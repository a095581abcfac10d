"""Events of the logistics phase."""

from wartable.board.grid import Hex
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import faces
from wartable.games.ipw.boxes import Place
from wartable.games.ipw.events.wording import hexes, named, unit_line
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.sides import Side


class Readied(Event, frozen=True):
    side: Side
    units: tuple[UnitNumber, ...]

    def line(self, kit: Kit) -> Line:
        text = f"Operation Complete comes off {named(kit, self.units)}."
        return Line(self.rule, text, side=self.side, counters=kit.ids(self.units))


class InterdictionLifted(Event, frozen=True):
    side: Side
    hex: Hex

    def line(self, kit: Kit) -> Line:
        text = f"{self.side} lifts the Interdiction in {kit.label(self.hex)}."
        return Line(self.rule, text, side=self.side, hexes=hexes([self.hex]))


class AllSupplied(Event, frozen=True):
    side: Side

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"Every unit of {self.side}'s side is in supply.", "pass", self.side)


class StillCutOff(Event, frozen=True):
    unit: UnitNumber
    place: Place

    def line(self, kit: Kit) -> Line:
        return unit_line(
            kit, self.rule, self.unit, "has no supply line, so stays broken and cannot recover", [self.place]
        )


class RecoveryRolled(Event, frozen=True):
    unit: UnitNumber
    place: Place
    die: int
    drm: int

    def line(self, kit: Kit) -> Line:
        unit, total = kit.units[self.unit], self.die + self.drm
        words = f"rolls {self.die}"
        if self.drm:
            terrain = kit.theatre.terrain[self.place].name
            words += f" {self.drm:+d} for {terrain} ({'15.0-d' if unit.aircraft else '9.3-b'})"
        words += f", needing {faces(1, unit.stamina)}, and {'recovers' if total <= unit.stamina else 'stays broken'}"
        line = unit_line(kit, self.rule, self.unit, words, [self.place])
        line.dice = [self.die]
        return line
