"""Events of movement and stacking."""

from typing import Literal

from wartable.board.grid import Hex
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.games.ipw.boxes import Place
from wartable.games.ipw.events.wording import hexes, named, unit_line
from wartable.games.ipw.kit import Kit, UnitNumber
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

# 7.4: by whether the hex left and the hex entered are in an enemy zone.
TOLLS = {
    (False, True): ("entering an enemy zone", "7.4-a"),
    (True, False): ("leaving an enemy zone", "7.4-b"),
    (True, True): ("going from zone to enemy zone", "7.4-c"),
}


class Marched(Event, frozen=True):
    unit: UnitNumber
    path: tuple[Hex, ...]
    spent: tuple[int, ...]  # in all, on reaching each hex after the first
    interdicted: tuple[Hex, ...] = ()  # of the path
    destroyed: tuple[Hex, ...] = ()
    zoned: tuple[Hex, ...] = ()  # in enemy zones that the unit pays for
    spared: tuple[Hex, ...] = ()  # in those that it does not
    held: tuple[Hex, ...] = ()  # by the enemy

    def line(self, kit: Kit) -> Line:
        steps = zip(self.path, self.path[1:], (0, *self.spent), self.spent, strict=False)
        detail = [self._step(kit, a, b, after - before) for a, b, before, after in steps]
        words = f"moves from {kit.label(self.path[0])} to {kit.label(self.path[-1])} for {self.spent[-1]} MP"
        return unit_line(kit, self.rule, self.unit, words, self.path, *detail)

    def _step(self, kit: Kit, a: Hex, b: Hex, paid: int) -> str:
        theatre, gait = kit.theatre, kit.units[self.unit].make.gait
        found, flies = step(theatre, gait, a, b, Damage(self.interdicted, self.destroyed)), gait == "helicopter"
        assert found
        words = f"{kit.label(b)}: {found.words}, {found.cost} MP ({found.rule})"
        if toll := paid - found.cost:
            how, rule = TOLLS[a in self.zoned, b in self.zoned]
            words += f", and {toll} for {how} ({rule}){' of air defence (10.2-e)' * flies}"
        elif flies and not {a, b}.isdisjoint(self.spared):
            words += "; it pays only for the zones of air defence (10.2-e)"
        if not flies and not {a, b}.isdisjoint(self.spared):
            words += "; enemy zones are free in its friendly country (10.1-b)"
        if found != step(theatre, gait, a, b):
            ruined = not {a, b}.isdisjoint(self.destroyed)
            words += "; the route is destroyed (5.3-g)" if ruined else "; the route is interdicted (5.3-f)"
        if flies:
            crossed = [kit.tables.key[id] for id in theatre.between(a, b) if id in kit.tables.key]
            words += "".join(f"; the {side.name} is free (10.2-c)" for side in crossed if side.kind == "hexside")
            words += "; it flies over the enemy (10.2-d)" * (b in self.held)
        return words + "."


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
