"""Events of the nuclear rules."""

from msgspec.structs import replace

from wartable.board.grid import Hex, names
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import faces
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.sides import PAKISTAN, Side


class StockRolled(Event, frozen=True):
    side: Side
    die: int | None = None  # for its owner alone

    def seen_by(self, viewer: str | None) -> Event:
        return self if viewer == self.side else replace(self, die=None)

    def line(self, kit: Kit) -> Line:
        bonus = kit.numbers.stock_bonus(self.side)
        if self.die is None:
            text = f"{self.side} rolls in secret for its nuclear stock: one die plus {bonus}."
            return Line(self.rule, text, side=self.side)
        text = f"{self.side} secretly rolls {self.die}, plus {bonus}: {self.die + bonus} nuclear markers."
        return Line(self.rule, text, side=self.side, dice=[self.die])


class ReleaseRolled(Event, frozen=True):
    die: int
    cities: int
    released: bool

    def line(self, kit: Kit) -> Line:
        text = f"Pakistan rolls {self.die} for nuclear release: {'granted' if self.released else 'refused'}."
        detail = [f"India occupies {self.cities} of its cities, so release comes on {faces(1, self.cities)} (12.1-f)."]
        if self.released:
            detail.append("Pakistan may strike in any of its combat phases from now on (12.1-g).")
        return Line(self.rule, text, side=PAKISTAN, detail=detail, dice=[self.die])


class StrikeLaunched(Event, frozen=True):
    side: Side
    hex: Hex
    frees_india: bool

    bars_undo = "a nuclear marker has been played"

    def line(self, kit: Kit) -> Line:
        text = f"{self.side} launches a nuclear strike at {kit.map.label(self.hex)}."
        detail = ["The marker is gone for good, whatever happens (12.1-i)."]
        if self.frees_india:
            detail.append("India may now play its own nuclear markers (12.1-b).")
        return Line(self.rule, text, "combat", self.side, detail, hexes=names([self.hex]))


class Detonation(Event, frozen=True):
    """The end of a strike. Its rule tells which: 11.1-d shot down, 12.3-a a dud, 12.3-d a detonation."""

    side: Side
    hex: Hex
    die: int

    def line(self, kit: Kit) -> Line:
        if not self.die:
            return Line(self.rule, "The nuclear weapon is shot down.", side=self.side, hexes=names([self.hex]))
        works = f"detonates, and {kit.map.label(self.hex)} is irradiated for the rest of the game"
        text = f"Die {self.die}: the weapon {'malfunctions' if self.rule == '12.3-a' else works}."
        detail = [f"A weapon malfunctions on {faces(1, kit.numbers.dud_up_to)} (12.3-a)."]
        return Line(self.rule, text, "event", self.side, detail, [self.die], hexes=names([self.hex]))


class GameShortened(Event, frozen=True):
    last_turn: int

    def line(self, kit: Kit) -> Line:
        if self.rule == "16.1-c":
            return Line(self.rule, "The end marker has reached the present turn: the war stops at once.", side=PAKISTAN)
        return Line(self.rule, f"The detonation shortens the war: it ends after turn {self.last_turn}.", side=PAKISTAN)
