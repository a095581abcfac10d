"""Events of flight, air combat, strikes and special weapons."""

from typing import Literal

from msgspec import Struct

from wartable.board.grid import Hex
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import count, modified
from wartable.games.ipw.boxes import CENTRAL_INDIA, FLEET, LAST_BOX, Place
from wartable.games.ipw.events.wording import hexes, named, unit_line
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.kit.charts import AirResult, StrikeResult, Table
from wartable.games.ipw.kit.counters import UNLIMITED
from wartable.games.ipw.sides import Side

Weapon = Literal["strike", "standoff", "special"]
Marker = Literal["interdiction", "target_destroyed", "contaminated"]

MARKER_NAMES: dict[Marker, str] = {
    "interdiction": "Interdiction",
    "target_destroyed": "Target Destroyed",
    "contaminated": "Contaminated",
}
MARKER_EFFECTS: dict[Marker, str] = {
    "interdiction": "Its roads, railways, bridges and airfield are out of use until the marker is lifted (5.3-f).",
    "target_destroyed": "Its routes, port and airfield are gone for good (5.3-g).",
    "contaminated": "Land units must leave it at once or be lost (14.3-w), and none may enter (5.3-i).",
}
# Why an interceptor has the radius that it has.
WARNINGS = {
    "13.1-c": "An interceptor has half its radius",
    "13.1-d": "With AWACS an interceptor has its whole radius",
    "13.1-e": "The Americans jam its side's AWACS, so an interceptor has half its radius",
}


class Route(Struct, frozen=True):
    """The cheapest way to fly somewhere, and what makes it dearer than one radius point a hex."""

    cost: int = 0
    high: int = 0  # hexes of mountain and glacier
    guarded: int = 0  # other hexes at or beside enemy air defence
    boxes: tuple[Place, ...] = ()  # that it leaves or ends in


def route_words(kit: Kit, route: Route) -> list[str]:
    dear = (
        (route.high, "of mountain or glacier", "12.1-d"),
        (route.guarded, "at or beside enemy air defence", "12.1-e"),
    )
    return [f"Extra is paid for {count(n, 'hex', 'hexes')} {what} ({rule})." for n, what, rule in dear if n] + [
        f"The {kit.label(box)} box is {kit.numbers.box_radius} radius points from its map edge "
        f"({'12.4-d' if box == CENTRAL_INDIA else '12.4-h'})."
        for box in route.boxes
    ]


def air_words(result: AirResult) -> str:
    parts = [
        f"aircraft with countermeasures up to {most} are {fate}"
        for most, fate in zip(result, ("eliminated", "hit"), strict=True)
        if most >= 0
    ]
    return "; ".join(parts) or "no effect"


def strike_words(result: StrikeResult) -> str:
    meanings = {
        "S": "units roll for survival",
        "B": "units are hit",
        "E": "units are eliminated",
        "I": "any routes and works are interdicted",
        "T": "any routes and works are destroyed",
        "C": "the hex is contaminated",
    }
    return "; ".join(meanings.get(code, "no effect") for code in str(result).split())


def spelt(result: AirResult | StrikeResult, words: str) -> str:
    """A result as its table prints it, and in words. A dash is left out."""
    return words if str(result) == "-" else f"{result}, {words}"


def table_of(kit: Kit, weapon: Weapon) -> Table[StrikeResult]:
    return kit.tables.strike if weapon == "strike" else kit.tables.standoff


class Flown(Event, frozen=True):
    unit: UnitNumber
    origin: Place
    place: Place
    lands: bool
    route: Route
    radius: int
    warning: str = ""  # an interceptor's rule, of WARNINGS

    def line(self, kit: Kit) -> Line:
        counter, origin, place = kit.units[self.unit], kit.label(self.origin), kit.label(self.place)
        if self.lands:
            where = "at" if self.place > LAST_BOX else "with the" if self.place == FLEET else "in"
            words = f"flies from {origin} and lands {where} {place}"
        else:
            words = f"{'intercepts' if self.warning else 'flies'} from {origin} to {place}"
        if self.radius == UNLIMITED:
            detail = ["Its range is unlimited (12.1-c)."]
        elif self.route.cost:
            detail = [f"{self.route.cost} of {self.radius} radius points (12.1-a).", *route_words(kit, self.route)]
            detail += [f"{WARNINGS[self.warning]} ({self.warning})."] if self.warning else []
        else:
            detail = []
        if self.warning and "strategic" in counter.categories:
            rule = "14.3-e" if counter.nation == "USA" else "14.3-f"
            detail.append(f"A strategic bomber gives no close support to a defence ({rule}).")
        return unit_line(kit, self.rule, self.unit, words, [*dict.fromkeys((self.origin, self.place))], *detail)


class AirBattleJoined(Event, frozen=True):
    hex: Hex
    units: tuple[UnitNumber, ...]

    def line(self, kit: Kit) -> Line:
        text = f"Air battle over {kit.label(self.hex)}."
        return Line(self.rule, text, "combat", counters=kit.ids(self.units), hexes=hexes([self.hex]))


class AirFireRolled(Event, frozen=True):
    """Air superiority, air defence or, with no firers, attrition."""

    hex: Hex
    firers: tuple[tuple[UnitNumber, int], ...]
    targets: tuple[UnitNumber, ...]
    column: int
    dice: tuple[int, int]
    result: AirResult

    def line(self, kit: Kit) -> Line:
        firers, dogfight = [unit for unit, _ in self.firers], self.rule == "14.1-b"
        heading = (kit.tables.air_superiority if dogfight else kit.tables.air_defence).heading(self.column)
        side = kit.units[(firers or self.targets)[0]].side
        if dogfight:
            text = f"{side} fires with {sum(strength for _, strength in self.firers)}"
        elif firers:
            text = f"{named(kit, firers)} fires on the aircraft over {kit.label(self.hex)}"
        else:
            text = f"{side}'s aircraft over {kit.label(self.hex)} were not fired on, and roll for attrition"
        text += f", in the column {heading}. Dice {self.dice[0]} + {self.dice[1]} = {sum(self.dice)}: "
        text += f"{spelt(self.result, air_words(self.result))}."
        detail = [f"{kit.units[unit]}: strength {strength}." for unit, strength in self.firers]
        detail += [
            f"{kit.units[unit]}: countermeasures {kit.units[unit].make.countermeasures} (14.1-d)."
            for unit in self.targets
        ]
        counters = kit.ids([*firers, *self.targets])
        return Line(self.rule, text, "event", side, detail, list(self.dice), counters, hexes([self.hex]))


class Unarmed(Event, frozen=True):
    side: Side

    def line(self, kit: Kit) -> Line:
        return Line(
            self.rule, f"{self.side}'s aircraft have no air superiority rating, and do not roll.", side=self.side
        )


class StrikeLaunched(Event, frozen=True):
    hex: Hex
    weapon: Weapon
    firers: tuple[UnitNumber, ...]

    def line(self, kit: Kit) -> Line:
        side = kit.units[self.firers[0]].side
        verb = {"strike": "strikes", "standoff": "fires stand-off weapons at", "special": "uses special weapons on"}
        text = f"{side} {verb[self.weapon]} {kit.label(self.hex)} with {named(kit, self.firers)}."
        return Line(self.rule, text, "combat", side, counters=kit.ids(self.firers), hexes=hexes([self.hex]))


class StrikeRolled(Event, frozen=True):
    hex: Hex
    weapon: Weapon
    firers: tuple[tuple[UnitNumber, int], ...]
    column: int
    die: int
    drm: int
    result: StrikeResult
    divisor: int = 1  # of a launcher's strength

    def line(self, kit: Kit) -> Line:
        heading, total = table_of(kit, self.weapon).heading(self.column), sum(each for _, each in self.firers)
        text = "Special weapons use" if self.weapon == "special" else f"Strength {total} is {heading},"
        text += f" column {self.column}. {modified(self.die, self.drm)}: "
        text += f"{spelt(self.result, strike_words(self.result))}."
        share = f", its combat strength divided by {self.divisor} (14.3-q)" if self.divisor > 1 else ""
        detail = [f"{kit.units[unit]}: {each}{share}." for unit, each in self.firers if self.weapon != "special"]
        detail += [f"Only irregulars in their friendly country: {self.drm:+d} (10.1-f)."] * bool(self.drm)
        side = kit.units[self.firers[0][0]].side
        return Line(self.rule, text, "event", side, detail, [self.die], hexes=hexes([self.hex]))


class MarkerPlaced(Event, frozen=True):
    hex: Hex
    marker: Marker

    def line(self, kit: Kit) -> Line:
        text = f"{kit.label(self.hex)} is marked {MARKER_NAMES[self.marker]}."
        return Line(self.rule, text, detail=[MARKER_EFFECTS[self.marker]], hexes=hexes([self.hex]))


class NothingToMark(Event, frozen=True):
    hex: Hex

    def line(self, kit: Kit) -> Line:
        text = f"{kit.label(self.hex)} has no route or works to damage, so it takes no marker for them."
        return Line(self.rule, text, hexes=hexes([self.hex]))


class CaughtOnTheGround(Event, frozen=True):
    units: tuple[UnitNumber, ...]

    def line(self, kit: Kit) -> Line:
        text = f"Parked aircraft suffer as land units do, with maintenance as their survival: {named(kit, self.units)}."
        return Line(self.rule, text, side=kit.units[self.units[0]].side, counters=kit.ids(self.units))


class Scored(Event, frozen=True):
    side: Side
    points: int

    def line(self, kit: Kit) -> Line:
        if self.rule == "11.0-a":
            text = f"gains {count(self.points, 'point')} for destroying an oil field or installation"
        elif self.rule == "14.3-x":
            text = f"loses {count(-self.points, 'point')} as the side that first used special weapons"
        else:
            text = f"loses {count(-self.points, 'point') if self.points else 'nothing'} for answering in kind"
        return Line(self.rule, f"{self.side} {text}.", side=self.side)
