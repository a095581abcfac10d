"""A first scenario for any map: objectives for both sides, and armies in proportion to the ground."""

from collections.abc import Collection, Iterable
from math import ceil

from wartable.board.grid import Hex
from wartable.engine.plots import FAR, Plot, spread
from wartable.errors import BadFile
from wartable.games.showdown.kit.counters import Unit
from wartable.games.showdown.scenario import ScenarioFile
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, SIDES, Side

HEXES_A_UNIT = 10
LEAST_SHARE = 0.25  # of the counter sheet
CITIES, TOWNS = 4, 3  # that a map without any is given
DEPTH = 3  # hexes from the enemy's country


def begin(
    plot: Plot, closed: Collection[str], sheet: Iterable[Unit], bordered: bool
) -> tuple[ScenarioFile, dict[str, Hex]]:
    """The terms, and each unit's hex."""
    land = plot.without(*closed)
    if len(land) < len(SIDES):
        raise BadFile("The map needs land for both sides")
    plot.share((PAKISTAN, INDIA), land, bordered)
    home = {side: plot.of(side, land) for side in SIDES}
    depth = {side: plot.gaps(home[ENEMY[side]]) for side in SIDES}
    cities, places = _objectives(plot, home, depth)
    wanted = sorted(cities, key=lambda city: depth[PAKISTAN].get(city, FAR))[: min(4, ceil(0.75 * len(cities)))]
    focus, strip, hexes = plot.gaps(wanted), plot.having("cease_fire"), dict[str, Hex]()
    share = min(1, max(LEAST_SHARE, len(land) / HEXES_A_UNIT / len(counters := [*sheet])))
    exposed = sorted(places, key=lambda hex: depth[INDIA].get(hex, FAR))[:2]
    for side in SIDES:
        posts = exposed if side == INDIA else wanted
        area = {hex: depth[side].get(hex, FAR) for hex in home[side] if hex not in strip}
        army = _army([unit for unit in counters if unit.side == side], share, ceil(len(area) / 2))
        hexes |= _deployed(army, area, [hex for hex in posts if hex in area], focus, 1 + (side == PAKISTAN))
    file = ScenarioFile(
        "showdown",
        title=plot.sheet().sheet.subtitle or "A new scenario",
        description="Fiction. India attacks for Pakistan's cities, and must keep its own towns.",
        last_turn=min(12, 6 + max(depth[PAKISTAN].get(city, FAR) for city in wanted) // 2),
        india_needs=len(wanted),
        pakistan_needs=min(2, len(places)),
        india_edge=plot.bearing(home[PAKISTAN], home[INDIA]),
    )
    return file, hexes


def _objectives(
    plot: Plot, home: dict[Side, list[Hex]], depth: dict[Side, dict[Hex, int]]
) -> tuple[list[Hex], list[Hex]]:
    """Pakistan's cities, and India's towns and cities. A side with none is given some, and roads to them."""
    founded: list[Hex] = []
    for side in SIDES:
        kinds, count = (("city", "town"), TOWNS) if side == INDIA else (("city",), CITIES)
        if not {*plot.having(*kinds)} & {*home[side]}:
            sites = [hex for hex in plot.having("town") if hex in home[side]] or home[side]
            costs = {hex: abs(depth[side].get(hex, FAR) - DEPTH) + plot.rim(hex) for hex in sites}
            for hex in spread(costs, min(count, ceil(len(home[side]) / 12)), 5):
                if side == PAKISTAN:
                    plot.change(hex, "city", without=("town",))
                else:
                    plot.change(hex, feature="town")
                founded += [hex] * (hex not in plot.places)
                plot.found(hex, kinds[-1])
    plot.join(sorted(founded), "road", {*home[INDIA], *home[PAKISTAN]})
    cities = [hex for hex in plot.having("city") if hex in home[PAKISTAN]]
    return cities, [hex for hex in plot.having("city", "town") if hex in home[INDIA]]


def _army(units: list[Unit], share: float, room: int) -> list[Unit]:
    """Taken evenly from the sheet, so that it keeps its mix."""
    count = min(room, ceil(share * len(units)))
    return [units[n * len(units) // count] for n in range(count)]


def _deployed(
    army: list[Unit], area: dict[Hex, int], posts: list[Hex], focus: dict[Hex, int], front: int
) -> dict[str, Hex]:
    """Garrisons first, then a line `front` hexes from the enemy and near the cities at stake, and then the rest."""
    line = sorted(
        (u for u in army if not u.mobile and u.type not in ("sam", "engineer")), key=lambda u: u.faces[-1].attack
    )
    hexes = {unit.id: hex for unit, hex in zip(line, posts, strict=False)}
    support = [unit for unit in army if unit.type in ("sam", "engineer")]
    for units, depth in ((line, front), ([unit for unit in army if unit not in support], 2), (support, 3)):
        waiting, taken = [unit.id for unit in units if unit.id not in hexes], {*hexes.values()}
        costs = {hex: 1.5 * abs(area[hex] - depth) + focus.get(hex, FAR) / 4 for hex in area if hex not in taken}
        hexes.update(zip(waiting, spread(costs, len(waiting), 2, taken), strict=True))
    return hexes
