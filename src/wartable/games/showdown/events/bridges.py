"""Events at bridges."""

from typing import Literal

from msgspec import Struct

from wartable.board.grid import Hexside, names
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import faces
from wartable.games.showdown.events.wording import unit_line
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.sides import INDIA, PAKISTAN

SparingRule = Literal["14.0-b", "14.0-d", "14.0-e", "14.1-h"]

_SPARED: dict[SparingRule, str] = {
    "14.0-b": "no Pakistani unit is within its movement range",
    "14.0-d": "an Indian unit was beside it when the game turn began",
    "14.0-e": "it has been tried in this game turn",
    "14.1-h": "it was mended in this game turn",
}
_REMOVED = {
    "14.2-i": "its engineer is lost or out of range",
    "14.2-l": "Pakistani units have fought across it",
    "14.2-n": "a Pakistani unit holds a bank",
    "14.2-q": "India takes it up",
}


class Spared(Struct, frozen=True):
    """A bridge that Pakistan could not try to blow."""

    side: Hexside
    rule: SparingRule

    def words(self, kit: Kit) -> str:
        return f"The bridge {kit.hexside_label(self.side)} cannot be blown: {_SPARED[self.rule]}"


class DemolitionDeclined(Event, frozen=True):
    side: Hexside

    def line(self, kit: Kit) -> Line:
        text = f"Pakistan leaves the bridge {kit.hexside_label(self.side)} standing."
        return Line(self.rule, text, "pass", PAKISTAN, hexes=names(self.side))


class DemolitionRolled(Event, frozen=True):
    side: Hexside
    die: int
    blown: bool

    def line(self, kit: Kit) -> Line:
        text = f"Pakistan rolls {self.die} at the bridge {kit.hexside_label(self.side)}: "
        detail = [
            f"A bridge is blown on {faces(1, kit.numbers.demolition_up_to)} (14.0-g).",
            "The hexside is now a plain river (14.0-i)." if self.blown else "It can be tried again next turn (14.0-e).",
        ]
        text += "it is blown." if self.blown else "it stands."
        return Line(self.rule, text, side=PAKISTAN, detail=detail, dice=[self.die], hexes=names(self.side))


class RepairRolled(Event, frozen=True):
    engineer: UnitNumber
    side: Hexside
    die: int
    mended: bool

    def line(self, kit: Kit) -> Line:
        outcome = "it is mended" if self.mended else "the repair fails"
        words = f"rolls {self.die} at the blown bridge {kit.hexside_label(self.side)}: {outcome}"
        needs = f"A bridge is mended on {faces(kit.numbers.repair_from, 6)} (14.1-f)."
        line = unit_line(kit, self.rule, self.engineer, words, (), needs, "It cannot move in this phase (14.1-g).")
        line.dice, line.hexes = [self.die], names(self.side)
        return line


class BridgeLaid(Event, frozen=True):
    engineer: UnitNumber
    side: Hexside

    def line(self, kit: Kit) -> Line:
        line = unit_line(
            kit, self.rule, self.engineer, f"lays a temporary bridge across {kit.hexside_label(self.side)}"
        )
        line.hexes = names(self.side)
        return line


class BridgeRemoved(Event, frozen=True):
    engineer: UnitNumber
    side: Hexside

    def line(self, kit: Kit) -> Line:
        text = f"The temporary bridge {kit.hexside_label(self.side)} is removed: {_REMOVED[self.rule]}."
        return Line(self.rule, text, side=INDIA, counters=kit.ids([self.engineer]), hexes=names(self.side))
