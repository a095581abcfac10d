"""Events of movement by land, air and sea."""

from wartable.board.grid import Hex
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import count, listed
from wartable.games.taiwan.events.wording import hexes, named, the_place
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.terrain import points
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.state import Units

WAYS = {
    "airmobile": "set{S} out by helicopter from {origin} for {goal}",
    "paradrop": "take{S} off from {origin} to drop on {goal}",
    "air_transport": "set{S} out by air from {origin} for {goal}",
    "sea_transport": "set{S} out by sea from {origin} for {goal}",
    **{
        verb: verb + "{S} from {origin} to {goal}"
        for verb in ("sail", "rebase", "withdraw", "flee", "retreat", "advance")
    },
}


class Marched(Event, frozen=True):
    unit: UnitNumber
    path: tuple[Hex, ...]
    costs: tuple[int, ...]  # of each hex entered, in sixths
    halt: str = ""  # the rule that ended the move

    def line(self, kit: Kit) -> Line:
        unit, (start, *entered) = kit.units[self.unit], self.path
        detail = [", ".join(f"{hex:04d}: {points(cost)}" for hex, cost in zip(entered, self.costs, strict=True))]
        detail += [f"{HALTS[self.halt]} ({self.halt})."] if self.halt else []
        text = f"{unit} moves from {kit.label(start)} to {kit.label(self.path[-1])} for {points(sum(self.costs))} MP."
        ends = hexes(self.path[-1:])
        return Line(
            self.rule, text, side=unit.side, detail=detail, counters=[unit.id], hexes=ends, path=hexes(self.path)
        )


HALTS = {
    "S8.2-c": "It stops in an enemy zone of control",
    "S8.4.1-a": "It stops in a hex that must be cleared",
    "S8.3.1-d": "One hex is always allowed, for all its movement points",
}


class Travelled(Event, frozen=True):
    way: str
    units: Units
    path: tuple[Place, ...]
    waters: tuple[Place, ...] = ()
    escort: int = 0

    def line(self, kit: Kit) -> Line:
        drawn = hexes(self.path)
        origin, goal = the_place(kit, self.path[0]), the_place(kit, self.path[-1])
        going = WAYS[self.way].format(S="s" * (len(self.units) == 1), origin=origin, goal=goal)
        through = [the_place(kit, area) for area in self.waters if area not in self.path and len(drawn) < 2]
        detail = [f"By way of {listed(through)}."] * bool(through)
        detail += [f"Escorted by {count(self.escort, 'air point')} (S6.3-a)."] * bool(self.escort)
        return Line(
            self.rule,
            f"{named(kit, self.units)} {going}.",
            side=kit.units[self.units[0]].side,
            detail=detail,
            counters=kit.ids(self.units),
            hexes=hexes(self.path[-1:]),
            path=drawn if len(drawn) > 1 else [],
        )
