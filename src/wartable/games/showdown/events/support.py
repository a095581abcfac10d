"""Events of support markers and the SAMs that fire at them."""

from msgspec.structs import replace

from wartable.board.grid import Hex
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import faces
from wartable.games.showdown.events.wording import unit_line
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import MarkerId, UnitNumber
from wartable.games.showdown.sides import Side


class Allotted(Event, frozen=True):
    side: Side
    due: int
    count: int
    markers: tuple[MarkerId, ...] | None = None  # for their owner alone

    def seen_by(self, viewer: str | None) -> Event:
        return self if viewer == self.side else replace(self, markers=None)

    def line(self, kit: Kit) -> Line:
        detail = [f"The turn track allows {self.due}, weakest first (7.1-c); last turn's have lapsed (7.2-c)."]
        if self.markers is not None:
            detail.append(f"Yours: {kit.markers.words(self.markers)}.")
        return Line(self.rule, f"{self.side} receives {self.count} support markers.", side=self.side, detail=detail)


class MarkerPlaced(Event, frozen=True):
    side: Side
    step: int
    type: str
    marker: MarkerId | None = None  # for its owner alone

    bars_undo = "placing a marker is final"

    def seen_by(self, viewer: str | None) -> Event:
        return self if viewer == self.side else replace(self, marker=None)

    def line(self, kit: Kit) -> Line:
        what = f"a {kit.markers[self.marker]}" if self.marker else f"an {self.type}"
        return Line(self.rule, f"Step {self.step}: {self.side} places {what} marker face down.", side=self.side)


class SupportPassed(Event, frozen=True):
    side: Side
    step: int
    chosen: bool

    bars_undo = "a pass in the support steps is final"

    def line(self, kit: Kit) -> Line:
        words = "places no marker" if self.chosen else "has no marker to place"
        return Line(self.rule, f"Step {self.step}: {self.side} {words}.", "pass", self.side)


class MarkersRevealed(Event, frozen=True):
    side: Side
    markers: tuple[MarkerId, ...]

    bars_undo = "markers have been revealed"

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} reveals {kit.markers.words(self.markers)}.", side=self.side)


class SamAimed(Event, frozen=True):
    sam: UnitNumber
    hex: Hex
    target: str  # empty if it holds its fire

    def line(self, kit: Kit) -> Line:
        words = f"aims at {self.target} and is marked Fired" if self.target else "holds its fire"
        line = unit_line(kit, self.rule, self.sam, words, [self.hex])
        line.kind = "event" if self.target else "pass"
        return line


class SamRolled(Event, frozen=True):
    sam: UnitNumber
    target: str
    die: int
    hit: bool

    def line(self, kit: Kit) -> Line:
        words = f"rolls {self.die} at {self.target}: {'a hit' if self.hit else 'a miss'}"
        needs = f"A SAM hits on {faces(1, kit.numbers.sam_hits_up_to)} (11.1-c)."
        line = unit_line(kit, self.rule, self.sam, words, (), needs)
        line.dice = [self.die]
        return line


class MarkerShotDown(Event, frozen=True):
    side: Side
    marker: MarkerId

    def line(self, kit: Kit) -> Line:
        text = f"{self.side}'s {kit.markers[self.marker]} marker is shot down and leaves the game."
        return Line(self.rule, text, side=self.side)
