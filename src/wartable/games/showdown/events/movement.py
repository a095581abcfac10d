"""Events of the movement phases."""

from itertools import pairwise

from wartable.board import grid
from wartable.board.grid import Hex, Hexside
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.games.showdown.events.bridges import Spared
from wartable.games.showdown.events.wording import unit_line
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.terrain import points


class Moved(Event, frozen=True):
    unit: UnitNumber
    path: tuple[Hex, ...]
    cost: int  # half points
    zones: tuple[Hex, ...] = ()  # the enemy-zone hexes entered
    toll: int = 0  # for each of them
    blown: tuple[Hexside, ...] = ()  # crossed
    temporary: tuple[Hexside, ...] = ()  # crossed
    spared: tuple[Spared, ...] = ()

    def line(self, kit: Kit) -> Line:
        mountain_troops, detail = kit.units[self.unit].type == "mountain", []
        for a, b in pairwise(self.path):
            side = grid.hexside(a, b)
            step = kit.going.step(a, b, mountain_troops, side in self.blown, side in self.temporary)
            toll = f", and {points(self.toll)} for an enemy zone (6.1-f)" if self.toll and b in self.zones else ""
            detail.append(f"{grid.name(b)}: {points(step.cost)} for {step.words} ({step.rule}){toll}")
        words = f"moves from {kit.map.label(self.path[0])} to {kit.map.label(self.path[-1])} for {points(self.cost)} MP"
        words += {"6.1-a": " and halts in an enemy zone", "6.1-b": ": all it has, to go from zone to zone"}.get(
            self.rule, ""
        )
        return unit_line(
            kit, self.rule, self.unit, words, self.path, *detail, *(f"{s.words(kit)} ({s.rule})" for s in self.spared)
        )


class CeaseFireRolled(Event, frozen=True):
    unit: UnitNumber
    origin: Hex
    hex: Hex
    die: int
    toll: int
    had: int
    left: int
    halted: bool

    def line(self, kit: Kit) -> Line:
        detail = [f"It had {points(self.had)} MP, and the die is the price of the hex (13.0-a)."]
        if self.toll:
            detail.append(f"The enemy zone costs {points(self.toll)} more (6.1-f).")
        if self.halted:
            detail.append("A leg unit halts in an enemy zone (6.1-a).")
        elif not self.left:
            detail.append("It enters even if it cannot pay in full, and its move is over (13.0-c, 13.0-e).")
        after = f"has {points(self.left)} MP left" if self.left else "stops"
        words = f"rolls {self.die} to enter the cease fire hex {kit.map.label(self.hex)}, and {after}"
        line = unit_line(kit, self.rule, self.unit, words, (self.origin, self.hex), *detail)
        line.dice = [self.die]
        return line


class Stopped(Event, frozen=True):
    unit: UnitNumber
    hex: Hex
    left: int

    def line(self, kit: Kit) -> Line:
        words = f"stops in {kit.map.label(self.hex)}; its other {points(self.left)} MP are lost"
        line = unit_line(kit, self.rule, self.unit, words, [self.hex])
        line.kind = "pass"
        return line


class Stranded(Event, frozen=True):
    unit: UnitNumber
    on: Hex
    hex: Hex

    def line(self, kit: Kit) -> Line:
        words = f"can reach no vacant hex from {grid.name(self.on)}, and goes back to {kit.map.label(self.hex)}"
        return unit_line(kit, self.rule, self.unit, words, (self.on, self.hex))
