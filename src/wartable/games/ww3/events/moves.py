"""Marches, moves and retreats."""

from msgspec import Struct

from wartable.board.plane import Path, path_length
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.views.tabletop import Track
from wartable.engine.wording import count
from wartable.games.ww3.events.wording import OPTION_RULES, Mods, explained, id_of, price, total, where
from wartable.games.ww3.ground.walking import Pace
from wartable.games.ww3.kit import Kit

# The rule that makes each kind of ground bad going.
GOING_RULES = {
    "H": "terrain-r",
    "LFA": "terrain-n",
    "wood": "terrain-n",
    "LFA_jungle": "terrain-p",
    "SFH": "terrain-i",
    "SFH_jungle": "terrain-k",
}


class Trip(Struct, frozen=True, array_like=True):
    name: str
    path: Path
    facing: int
    fire: bool = False  # it showed FIRE

    def track(self) -> Track:
        return Track(id_of(self.name), list(self.path), self.facing)


def allowance(pace: Pace | None, what: str) -> list[str]:
    return [f"{what} {pace.words()} ({pace.rule})."] if pace else []


def going(kit: Kit, terrain: tuple[tuple[str, int], ...]) -> list[str]:
    lines = []
    for kind, metres in terrain:
        if kind == "road":
            lines.append(f"{metres:,} m by road, as good going (move-d)")
        elif kind.endswith(" road"):
            lines.append(f"{metres:,} m by road, as bad going (terrain-l)")
        else:
            name = kit.charts.terrain[kind].name.lower()
            lines.append(f"{metres:,} m of {name}, as bad going ({GOING_RULES.get(kind, 'ground-j')})")
    return lines


class OptionTaken(Event, frozen=True):
    """Heads whatever a stand does with a command point."""

    side: str
    name: str
    deed: str
    command: int
    tactical: int = 0
    surcharge: int = 0
    target: str = ""

    def line(self, kit: Kit) -> Line:
        detail = [f"{self.surcharge} CP of that is for its distance from its HQ (tactical-d)."] * bool(self.surcharge)
        detail += ["The foot pay nothing more to get in or out (tactical-m)."] * (self.rule == OPTION_RULES["G"])
        cost = price(self.command, self.tactical)
        text = f"{self.name} {self.deed}{self.target and ' '}{self.target}{cost and f' ({cost})'}."
        counters = [id_of(name) for name in (self.name, self.target) if name]
        return Line(self.rule, text, "combat" if self.target else "event", self.side, detail, counters=counters)


class Moved(Event, frozen=True):
    side: str
    trip: Trip
    verb: str = "moves"
    terrain: tuple[tuple[str, int], ...] = ()
    cost: str = ""
    surcharge: int = 0
    pace: Pace | None = None

    def line(self, kit: Kit) -> Line:
        trip, metres = self.trip, path_length(self.trip.path)
        deed = f"{self.verb} {metres:,} m to {where(trip.path[-1])}" if metres else f"turns to face {trip.facing}°"
        detail = [f"{self.surcharge} CP of that is for its distance from its HQ (tactical-d)."] * bool(self.surcharge)
        detail += allowance(self.pace, "Its full move is") if metres else ["Turning is not moving (move-e)."]
        detail += ["Its FIRE marker goes (initiative-m)."] * bool(metres and trip.fire)
        return Line(
            self.rule,
            f"{trip.name} {deed}{self.cost and f' ({self.cost})'}.",
            side=self.side,
            detail=detail + going(kit, self.terrain),
            counters=[id_of(trip.name)],
            tracks=[trip.track()],
        )


class Marched(Event, frozen=True):
    side: str
    trips: tuple[Trip, ...]
    column: bool
    command: int
    surcharge: int
    terrain: tuple[tuple[str, int], ...]
    pace: Pace | None = None

    def line(self, kit: Kit) -> Line:
        leader, others = self.trips[0], len(self.trips) - 1
        order = f", with {count(others, 'stand')} in {'column' if self.column else 'formation'}" * bool(others)
        text = f"{leader.name} marches {path_length(leader.path):,} m to {where(leader.path[-1])}{order}"
        detail = [f"A march costs {self.command - self.surcharge} CP (sequence-i)."]
        detail += [f"{self.surcharge} CP more for its distance from its HQ (sequence-j)."] * bool(self.surcharge)
        detail += allowance(self.pace, "The slowest may march" if others else "It may march")
        if fired := sum(trip.fire and len(trip.path) > 1 for trip in self.trips):
            detail.append(f"Moving takes away {count(fired, 'FIRE marker')} (initiative-m).")
        if others:
            manner = "follow in single file (sequence-h)" if self.column else "all make the same move (sequence-f)"
            detail.append(f"They {manner}, and keep within {kit.numbers.link_m} m of one another (sequence-g).")
        return Line(
            self.rule,
            f"{text} ({price(self.command)}).",
            side=self.side,
            detail=detail + going(kit, self.terrain),
            counters=[id_of(trip.name) for trip in self.trips],
            tracks=[trip.track() for trip in self.trips],
        )


class ObstacleSeen(Event, frozen=True):
    name: str
    number: int
    kind: str

    bars_undo = "an obstacle's type has been declared"

    def line(self, kit: Kit) -> Line:
        text = f"{self.name} finds obstacle {self.number + 1} to be {self.kind}."
        whom = "tracks (engineering-d)" if self.kind == "anti-tank" else "foot, wheels and half-tracks (engineering-e)"
        return Line(self.rule, text, detail=[f"It hinders {whom}."], counters=[id_of(self.name)])


class ObstacleMet(Event, frozen=True):
    side: str
    name: str
    number: int
    die: int
    mods: Mods

    def line(self, kit: Kit) -> Line:
        score = kit.numbers.obstacle_score
        outcome = "crosses" if self.die + total(self.mods) >= score else "is stopped by"
        text = f"{self.name} {outcome} obstacle {self.number + 1}."
        detail = [f"It crosses on {score} or more.", *explained(self.mods)]
        return Line(self.rule, text, side=self.side, detail=detail, dice=[self.die], counters=[id_of(self.name)])
