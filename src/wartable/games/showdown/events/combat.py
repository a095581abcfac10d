"""Events of attacks, bombardments and what follows them."""

from wartable.board import grid
from wartable.board.grid import Hex, names
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import signed
from wartable.games.showdown.events.wording import unit_line
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import MarkerId, UnitNumber
from wartable.games.showdown.kit.table import MEANINGS, RULES, Code, TerrainRow, row_name
from wartable.games.showdown.sides import Side

_CAUSES = {
    "8.1.3-b": " by friendly fire",
    "8.3-c": ", having no hex to retreat to",
    "8.3-j": " for retreating to sea",
    "8.3-k": " for a retreat cut short",
    "8.3.1-b": " for stopping short of a friend",
    "8.4-a": " for standing fast",
    "12.3-c": " by the nuclear strike",
}


class AttackDeclared(Event, frozen=True):
    side: Side
    hex: Hex
    defender: UnitNumber
    attackers: tuple[UnitNumber, ...]

    bars_undo = "a declared attack cannot be withdrawn"

    def line(self, kit: Kit) -> Line:
        ids = kit.ids((self.defender, *self.attackers))
        text = f"{self.side} attacks {ids[0]} in {kit.map.label(self.hex)} with {', '.join(ids[1:])}."
        return Line(self.rule, text, "combat", self.side, counters=ids, hexes=names([self.hex]))


class BombardmentDeclared(Event, frozen=True):
    side: Side
    hex: Hex
    defender: UnitNumber
    markers: tuple[MarkerId, ...]

    bars_undo = "markers have been revealed"

    def line(self, kit: Kit) -> Line:
        ids = kit.ids([self.defender])
        text = f"{self.side} bombards {ids[0]} in {kit.map.label(self.hex)} with {kit.markers.words(self.markers)}."
        return Line(self.rule, text, "combat", self.side, counters=ids, hexes=names([self.hex]))


class Resolved(Event, frozen=True):
    """All that is needed to do the combat again by hand."""

    side: Side
    hex: Hex
    attackers: tuple[tuple[UnitNumber, int], ...]
    support: tuple[tuple[MarkerId, int], ...]
    attack: int
    defender: UnitNumber
    strength: int
    counter_support: tuple[MarkerId, ...]
    defense: int
    row: TerrainRow
    column: int
    die: int
    result: Code
    applies: bool

    def line(self, kit: Kit) -> Line:
        ground, fort = bool(self.attackers), self.hex in kit.going.forts
        attack = [f"{kit.units[unit].id} {value}" for unit, value in self.attackers]
        attack += [
            f"{kit.markers[id].type} {value}{' (halved, 8.2.3-b)' if fort else ''}" for id, value in self.support
        ]
        defense = [f"{kit.units[self.defender].id} {self.strength}{' (doubled, 8.2.3-a)' if fort else ''}"]
        defense += [f"{kit.markers[id].type} {kit.markers[id].value}" for id in self.counter_support]
        differential = signed(self.attack - self.defense)
        meaning, rule = result_words(self.result, ground, self.applies)
        detail = [
            f"Attack {self.attack}: {' + '.join(attack)} ({'8.2.1-f' if ground else '8.1.2-a'})",
            f"Defense {self.defense}: {' + '.join(defense)} ({'8.2.1-f' if ground else '8.1.2-b'})",
            f"Differential {differential} ({'8.2.1-g' if ground else '8.1.2-b'})",
            f"Row {row_name(self.row.id)}: {self.row.terrain} ({self.row.rule})",
            f"Column {self.column}, headed {kit.table.heading(self.row.id, self.column)} (CRT-c)",
            f"Die {self.die} gives {self.result}: {meaning} ({rule})",
        ]
        text = (
            f"{self.attack} against {self.defense} is {differential}, column {self.column}. "
            f"Die {self.die}: {self.result}, {meaning}."
        )
        ids = kit.ids([self.defender, *(unit for unit, _ in self.attackers)])
        return Line(self.rule, text, "event", self.side, detail, [self.die], ids, names([self.hex]))


def result_words(code: Code, ground: bool, applies: bool) -> tuple[str, str]:
    """What a result means, and the rule that says so."""
    if code == "(A)" and not ground:
        words = (
            "friendly fire costs a unit next to the target a step" if applies else "no effect with no friend adjacent"
        )
        return words, "8.1.3-b"
    return (MEANINGS[code], RULES[code]) if applies else ("no effect in a bombardment", "8.1.3-a")


class Depleted(Event, frozen=True):
    unit: UnitNumber
    hex: Hex

    def line(self, kit: Kit) -> Line:
        words = f"is depleted to {kit.units[self.unit].faces[1]}{_CAUSES.get(self.rule, '')}"
        return unit_line(kit, self.rule, self.unit, words, [self.hex])


class Eliminated(Event, frozen=True):
    unit: UnitNumber
    hex: Hex

    def line(self, kit: Kit) -> Line:
        words = f"is eliminated in {kit.map.label(self.hex)}{_CAUSES.get(self.rule, '')}"
        return unit_line(kit, self.rule, self.unit, words, [self.hex])


class StoodFast(Event, frozen=True):
    unit: UnitNumber
    hex: Hex

    def line(self, kit: Kit) -> Line:
        return unit_line(kit, self.rule, self.unit, f"offers stiff resistance in {kit.map.label(self.hex)}", [self.hex])


class Retreated(Event, frozen=True):
    unit: UnitNumber
    path: tuple[Hex, ...]
    due: int

    def line(self, kit: Kit) -> Line:
        gone = len(self.path) - 1
        words = f"retreats to {kit.map.label(self.path[-1])}" + (
            f", {gone} of {self.due} hexes" if gone < self.due else ""
        )
        return unit_line(kit, self.rule, self.unit, words, self.path, f"Route: {', '.join(names(self.path))} (8.3-b)")


class Displaced(Event, frozen=True):
    unit: UnitNumber
    origin: Hex
    hex: Hex

    def line(self, kit: Kit) -> Line:
        words = f"is displaced from {grid.name(self.origin)} to {kit.map.label(self.hex)}"
        return unit_line(kit, self.rule, self.unit, words, (self.origin, self.hex))


class Advanced(Event, frozen=True):
    unit: UnitNumber
    path: tuple[Hex, ...]

    def line(self, kit: Kit) -> Line:
        words = f"advances to {kit.map.label(self.path[-1])}"
        return unit_line(
            kit, self.rule, self.unit, words, self.path, "It does nothing more in this player turn (8.5-l)."
        )
