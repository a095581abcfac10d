"""Events of movement, flight and stacking."""

from typing import Literal

from wartable.board.grid import Hex
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.events.wording import hexes, named, unit_line
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.kit.counters import UNLIMITED
from wartable.games.ipw.kit.going import Damage, step

Mode = Literal[
    "march",
    "minimum",
    "rail",
    "drop",
    "landing",
    "assault",
    "join",
    "edge",
    "exit",
    "box",
    "ashore",
    "withdraw",
    "sail",
]

# How each way of moving is told, and its rule.
MODES: dict[Mode, tuple[str, str]] = {
    "march": ("moves", "5.0-b"),
    "minimum": ("makes its minimum move", "5.1-c"),
    "rail": ("goes by rail", "5.3-c"),
    "drop": ("goes by air", "10.3-a"),
    "landing": ("goes by sea", "10.4-b"),
    "assault": ("sails for an assault", "10.4-d"),
    "join": ("is shifted", "5.4-b"),
    "edge": ("enters the map", "5.5-d"),
    "exit": ("leaves the map", "5.5-b"),
    "box": ("transfers", "5.5-g"),
    "ashore": ("deploys", "16.2-d"),
    "withdraw": ("withdraws", "16.2-g"),
    "sail": ("sails", "17.0-b"),
}


class Marched(Event, frozen=True):
    unit: UnitNumber
    path: tuple[Hex, ...]
    spent: tuple[int, ...]  # in all, on reaching each hex after the first
    interdicted: tuple[Hex, ...] = ()  # of the path
    destroyed: tuple[Hex, ...] = ()

    def line(self, kit: Kit) -> Line:
        gait, damage, detail = kit.units[self.unit].make.gait, Damage(self.interdicted, self.destroyed), []
        for a, b, before, after in zip(self.path, self.path[1:], (0, *self.spent), self.spent, strict=False):
            found = step(kit.theatre, gait, a, b, damage)
            assert found
            words = f"{kit.label(b)}: {found.words}, {found.cost} MP ({found.rule})"
            if toll := after - before - found.cost:
                words += f", and {toll} for enemy zones ({'10.2-e' if gait == 'helicopter' else '7.4-a'})"
            if (a in self.destroyed or b in self.destroyed) and b in kit.theatre.routes[a]:
                words += "; the route is destroyed (5.3-g)"
            elif (a in self.interdicted or b in self.interdicted) and b in kit.theatre.routes[a]:
                words += "; the route is interdicted (5.3-f)"
            detail.append(words + ".")
        words = f"moves from {kit.label(self.path[0])} to {kit.label(self.path[-1])} for {self.spent[-1]} MP"
        return unit_line(kit, self.rule, self.unit, words, self.path, *detail)


class Travelled(Event, frozen=True):
    """A move that counts no movement points."""

    unit: UnitNumber
    mode: Mode
    path: tuple[Place, ...]

    def line(self, kit: Kit) -> Line:
        words = f"{MODES[self.mode][0]} from {kit.label(self.path[0])} to {kit.label(self.path[-1])}"
        if self.mode == "edge":
            words += ", and moves no more this turn"
        return unit_line(kit, self.rule, self.unit, words, self.path)


class Flew(Event, frozen=True):
    unit: UnitNumber
    origin: Place
    place: Place
    lands: bool
    cost: int
    radius: int

    def line(self, kit: Kit) -> Line:
        origin, place = kit.label(self.origin), kit.label(self.place)
        if self.lands:
            words = f"flies from {origin} and lands {'at' if self.place > LAST_BOX else 'in'} {place}"
        else:
            words = f"{'intercepts' if self.rule.startswith('13.') else 'flies'} from {origin} to {place}"
        detail = [f"{self.cost} of {self.radius} radius points (12.1-a)."] if self.cost else []
        detail += ["Its range is unlimited (12.1-c)."] * (self.radius == UNLIMITED)
        return unit_line(kit, self.rule, self.unit, words, [*dict.fromkeys((self.origin, self.place))], *detail)


class Reacted(Event, frozen=True):
    unit: UnitNumber

    def line(self, kit: Kit) -> Line:
        return unit_line(kit, self.rule, self.unit, "is marked Operation Complete, and loses its next turn")


class Overstacked(Event, frozen=True):
    hex: Hex
    units: tuple[UnitNumber, ...]
    limit: int

    def line(self, kit: Kit) -> Line:
        what = {"6.0-d": "land units in", "12.2-h": "aircraft parked at"}.get(self.rule, "aircraft over")
        return Line(
            self.rule,
            f"There are {len(self.units)} {what} {kit.label(self.hex)}, and the limit is {self.limit}.",
            side=kit.units[self.units[0]].side,
            detail=[named(kit, self.units)],
            counters=kit.ids(self.units),
            hexes=hexes([self.hex]),
        )


class NamedExcess(Event, frozen=True):
    unit: UnitNumber

    def line(self, kit: Kit) -> Line:
        effect = "must land at once" if kit.units[self.unit].aircraft else "adds no strength"
        return unit_line(kit, self.rule, self.unit, f"is excess, and {effect}")
