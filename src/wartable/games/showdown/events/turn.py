"""Events of the set-up and the sequence of play."""

from wartable.board.grid import Hex
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.games.showdown.events.wording import unit_line
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.sides import Side
from wartable.games.showdown.state import PHASE_NAMES, Phase


class PhaseBegan(Event, frozen=True):
    side: Side
    phase: Phase

    def line(self, kit: Kit) -> Line:
        if self.phase in ("setup", "markers"):
            return Line(self.rule, PHASE_NAMES[self.phase], "phase")
        return Line(self.rule, f"{self.side}: {PHASE_NAMES[self.phase]}", "phase", self.side)


class PhaseEnded(Event, frozen=True):
    side: Side
    phase: Phase

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} ends {PHASE_NAMES[self.phase]}.", "pass", self.side)


class SetUp(Event, frozen=True):
    unit: UnitNumber
    hex: Hex

    def line(self, kit: Kit) -> Line:
        return unit_line(kit, self.rule, self.unit, f"sets up in {kit.map.label(self.hex)}", [self.hex])


class Arrived(Event, frozen=True):
    unit: UnitNumber
    hex: Hex

    def line(self, kit: Kit) -> Line:
        return unit_line(kit, self.rule, self.unit, f"arrives in {kit.map.label(self.hex)}", [self.hex])


class SetUpLeftToPlan(Event, frozen=True):
    side: Side

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} sets up its other units by the scenario's plan.", "pass", self.side)
