"""A first scenario for any map: objectives, and for each side depots, aircraft and a front that they can supply."""

from collections.abc import Callable
from itertools import cycle
from math import ceil

from wartable.board.grid import NOWHERE, Hex
from wartable.engine.plots import FAR, Plot, spread
from wartable.engine.scenario_drafts import words
from wartable.errors import BadFile
from wartable.games.ipw.boxes import BOX_NAMES, FLEET
from wartable.games.ipw.kit.counters import Make
from wartable.games.ipw.kit.forces import Posting
from wartable.games.ipw.kit.nations import ERAS
from wartable.games.ipw.kit.tables import Tables
from wartable.games.ipw.kit.theatre import ROUTES
from wartable.games.ipw.scenario import ScenarioFile
from wartable.games.ipw.sides import ENEMY, INDIA, PAKISTAN, SIDE_OF, SIDES, Side
from wartable.packs.pack import Pack
from wartable.packs.words import keyword

ERA = "1971"
HEXES_A_UNIT = 25
FEWEST, MOST = 5, 16  # land units of Pakistan's
ODDS = {INDIA: 1.5, PAKISTAN: 1}
FRONT = ("inf_div", "inf_div", "arm_div", "inf_bde", "inf_div", "arm_bde", "mtn_div", "inf_bde")
WINGS = {INDIA: ("hunter", "mig21", "su7", "canberra"), PAKISTAN: ("sabre", "f6", "mirage3", "b57")}
CITY, TOWN = 14, 6  # points
OBJECTIVES = 6  # for each side
DEPTH = 4  # hexes from the enemy's country, for a new city and for a depot

Prizes = dict[Hex, dict[Side, int]]


def begin(plot: Plot, pack: Pack, tables: Tables) -> tuple[ScenarioFile, list[Posting], Prizes]:
    land = plot.without("sea", "neutral")
    if len(land) < len(SIDES):
        raise BadFile("The map needs land for both sides")
    plot.share((PAKISTAN, INDIA), land)
    homes = {side: Home(plot, tables, side, land) for side in SIDES}
    if founded := [hex for home in homes.values() for hex in home.settle()]:
        plot.join(sorted(founded), "road", {*land})
    homes[INDIA].link(plot.bearing(homes[PAKISTAN].hexes, homes[INDIA].hexes))
    strength = max(FEWEST, min(MOST, len(land) // HEXES_A_UNIT))
    prizes = {hex: {ENEMY[side]: points, side: 0} for side in SIDES for hex, points in homes[side].prizes().items()}
    focus = plot.gaps(prizes)
    postings = [posting for side in SIDES for posting in homes[side].forces(ceil(strength * ODDS[side]), focus)]
    file = ScenarioFile(
        "ipw",
        ERA,
        title=plot.sheet().sheet.subtitle or "A new scenario",
        description="Fiction. India attacks with the larger army, and each side scores for the other's towns.",
        first=INDIA,
    )
    return file, [*postings, *_superpowers(pack, tables, bool(plot.having("sea")))], prizes


class Home:
    """One side's country."""

    def __init__(self, plot: Plot, tables: Tables, side: Side, land: list[Hex]) -> None:
        self._plot, self._tables, self._side = plot, tables, side
        self.hexes = plot.of(side, land)
        gaps = plot.gaps(plot.of(ENEMY[side], land))
        self._depth = {hex: gaps.get(hex, FAR) for hex in self.hexes}
        # No enemy zone reaches these, unless the country is too thin to have any.
        self._rear = {hex for hex, depth in self._depth.items() if depth > 1} or {*self.hexes}

    def _towns(self) -> list[Hex]:
        return [hex for hex in self.hexes if hex in self._plot.places or "city" in self._plot.cells[hex].features]

    def _back(self, hexes: list[Hex], count: int) -> list[Hex]:
        costs = {
            hex: abs(self._depth[hex] - DEPTH) + self._plot.rim(hex) + FAR * (hex not in self._rear) for hex in hexes
        }
        return spread(costs, count, 6)

    def settle(self) -> list[Hex]:
        """Gives it cities and airfields if it has none. Returns the places that are new."""
        plot, founded = self._plot, []
        if not self._towns():
            for hex in (founded := self._back(self.hexes, min(3, ceil(len(self.hexes) / 20)))):
                plot.change(hex, feature="city")
                plot.found(hex, "city")
        if not plot.of(self._side, plot.having("airfield")):
            for hex in self._back(self._towns(), 2):
                plot.change(hex, feature="airfield")
        return founded

    def link(self, edge: str) -> None:
        """5.5-b: the routes that reach India's own edge run on to Central India, unless the map has its exits."""
        plot = self._plot
        if not plot.having("exit_edge"):
            rim = [hex for hex in plot.edge(edge) if hex in self._depth]
            routed = [hex for hex in rim if any(self._routed(hex, near) for near in plot.near(hex))]
            if rim and not routed:
                gaps = plot.gaps(self._towns())
                routed = [min(rim, key=lambda hex: gaps.get(hex, FAR))]
                back = plot.gaps(routed)
                plot.join([min(self._towns(), key=lambda hex: back.get(hex, FAR)), *routed], "railway", self._depth)
            for hex in routed:
                plot.change(hex, feature="exit_edge")

    def prizes(self) -> dict[Hex, int]:
        """The places nearest the enemy, and what each is worth to him."""
        worths = {hex: CITY if "city" in self._plot.cells[hex].features else TOWN for hex in self._towns()}
        nearest = sorted(worths, key=lambda hex: self._depth[hex] - worths[hex] / 2)[:OBJECTIVES]
        return {hex: worths[hex] for hex in nearest}

    def _routed(self, a: Hex, b: Hex) -> bool:
        return not ROUTES.isdisjoint(self._plot.between(a, b))

    def _carries(self, a: Hex, b: Hex) -> bool:
        """9.4-j: a supply line can run between the hexes."""
        key, cells = self._tables.key, self._plot.cells
        met = (*self._plot.between(a, b), *(id for hex in (a, b) for id in (cells[hex].terrain, *cells[hex].features)))
        return self._routed(a, b) or all(key[id].supply == "yes" for id in met if id in key)

    def _supplied(self, depots: list[Hex]) -> list[Hex]:
        plot, rear = self._plot, self._rear
        net = plot.gaps(rear.intersection(depots), lambda a, b: b in rear and self._routed(a, b))
        lines = plot.gaps(net, lambda a, b: a in rear and b in self._depth and self._carries(a, b))
        return [hex for hex, length in lines.items() if length <= self._tables.numbers.supply_hexes]

    def forces(self, strength: int, focus: dict[Hex, int]) -> list[Posting]:
        plot, side, found = self._plot, self._side, list[tuple[Make, Hex, int]]()
        fields = self._back([hex for hex in plot.having("airfield") if hex in self._depth], ceil(strength / 8))
        depots = self._back(
            [hex for hex in self._towns() if hex in self._rear] or sorted(self._rear), ceil(strength / 6)
        )
        depots += [hex for hex in fields if hex not in (*depots, *self._supplied(depots))]
        found += [(self._make("depot", lambda make: make.role == "source"), hex, 0) for hex in depots]
        costs = {hex: 1.5 * self._depth[hex] + focus.get(hex, FAR) / 2 for hex in self._supplied(depots)}
        hexes = spread({hex: cost for hex, cost in costs.items() if self._admits(hex, "foot")}, strength, 3)
        for hex, id in zip(hexes, cycle(FRONT), strict=False):
            make = self._make(id, _fights)
            found.append((make if self._admits(hex, make.gait) else self._make("mtn_div", _fights), hex, 0))
        found += [(self._make("inf_div", _fights), depots[0], turn) for turn in (3, 5)]
        berths = [hex for hex in fields for _ in range(self._tables.numbers.airfield_capacity)]
        for hex, id in zip(berths, WINGS[side], strict=False):
            found.append((self._make(id, lambda make: make.domain == "air"), hex, 0))
        prefix = "IN" if side == INDIA else "PK"
        return [
            Posting(f"{prefix}{n:02d}", _name(make, n), side, make, hex, turn, False, "owner")
            for n, (make, hex, turn) in enumerate(found, 1)
        ]

    def _admits(self, hex: Hex, gait: str) -> bool:
        terrain = self._tables.key.get(self._plot.cells[hex].terrain)
        return bool(terrain and any(each == gait and cost is not None for each, cost in terrain.costs.items()))

    def _make(self, id: str, like: Callable[[Make], bool]) -> Make:
        """A pack that lacks the class lends its first of the kind."""
        makes = self._tables.makes
        if not (make := makes.get(id) or next(filter(like, makes.values()), None)):
            raise BadFile(f"land_counters.csv or air_counters.csv needs a class like {id}")
        return make


def _fights(make: Make) -> bool:
    return make.domain == "land" and make.gait == "foot" and make.faces[0].may_attack


def _name(make: Make, number: int) -> str:
    if make.domain == "air":
        return f"{words(make.id)} group"
    return words(make.type) if make.role else f"{number} {make.type.title()} {make.size.title()}"


def _superpowers(pack: Pack, tables: Tables, sea: bool) -> list[Posting]:
    """Those of the era's intervention forces that arrive off the map. Without a sea there is no Task Force."""
    boxes = {keyword(name): box for box, name in BOX_NAMES.items() if box != FLEET}
    boxes |= {"task_force": FLEET, keyword(BOX_NAMES[FLEET]): FLEET, "any_sea_hex": NOWHERE} if sea else {}
    rows = pack.table("setup_intervention.csv", "id", "nation", "name", "class", "place", "eras", "turns_after_d_day")
    return [
        Posting(
            row.name("id"),
            row.name("name"),
            row.word("nation", SIDE_OF),
            tables.makes[row.word("class", tables.makes)],
            boxes[keyword(row.name("place"))],
            row.number("turns_after_d_day"),
            True,
            "owner",
        )
        for row in rows
        if ERA in row.words("eras", ERAS) and keyword(row.name("place")) in boxes
    ]
