"""Which land the two sides hold: whole countries, or a half each."""

from collections import Counter
from statistics import fmean, pstdev

from wartable.board.grid import Hex
from wartable.errors import WartableError
from wartable.mapmaker import countries
from wartable.mapmaker.earth import country_named
from wartable.mapmaker.legends import INDIA, PAKISTAN, SIDES
from wartable.mapmaker.plan import Plan

HALVES = {"east": 1, "west": -1, "south": 1j, "north": -1j}
FEWEST_HEXES = 15  # that a side can hold
SHORTEST_FRONT = 6  # hexsides, between countries that are chosen for the user
LEAST_SHARE, LEAST_TOGETHER = 0.15, 0.5  # of the land, likewise
ENCLAVE = 3  # hexes, at most


def _halve(plan: Plan, indian: str) -> None:
    """Through the middle of the largest piece of land."""
    centres, toward = plan.lattice.centres, HALVES[indian]
    along = sorted((centres[hex] / toward).real for hex in plan.lattice.groups(plan.land)[0])
    middle = along[len(along) // 2] - 0.01
    for hex, cell in plan.cells.items():
        cell.country = INDIA if (centres[hex] / toward).real > middle else PAKISTAN
    plan.holdings = {INDIA: f"the {indian}", PAKISTAN: f"the {_opposite(indian)}"}


def _opposite(half: str) -> str:
    return next(other for other, toward in HALVES.items() if toward == -HALVES[half])


def _fronts(plan: Plan) -> Counter[tuple[str, str]]:
    """The hexsides between each two countries, both ways round."""
    pairs = [(plan.cells[a], plan.cells[b]) for a, b in plan.lattice.sides]
    met = [(a.nation, b.nation) for a, b in pairs if not (a.sea or b.sea) and a.nation != b.nation]
    return Counter(met + [(b, a) for a, b in met])


def _neighbours(plan: Plan, areas: Counter[str]) -> dict[str, list[str]] | None:
    """The two that would make the best game, if any would. India is the one to the east, or else to the north."""
    long = [pair for pair, length in _fronts(plan).items() if length >= SHORTEST_FRONT and all(pair)]
    a, b = max(sorted(long), key=lambda pair: areas[pair[0]] * areas[pair[1]], default=("", ""))
    least = max(FEWEST_HEXES, LEAST_SHARE * areas.total())
    if not long or min(areas[a], areas[b]) < least or areas[a] + areas[b] < LEAST_TOGETHER * areas.total():
        return None

    def bearing(code: str) -> float:
        points = [plan.lattice.centres[hex] for hex in plan.land if plan.cells[hex].nation == code]
        return fmean(point.real - point.imag / 2 for point in points)

    return dict(zip(SIDES, ([code] for code in sorted((a, b), key=bearing, reverse=True)), strict=True))


def _named(plan: Plan, given: dict[str, tuple[str, ...]], areas: Counter[str]) -> dict[str, list[str]]:
    """A side that is given nothing holds the other's chief neighbour."""
    names = countries.names(plan)
    held = {side: [*dict.fromkeys(country_named(plan.earth, name) for name in given[side])] for side in SIDES}
    for code in (*held[INDIA], *held[PAKISTAN]):
        if not areas[code]:
            shown = ", ".join(names[each] for each, _ in areas.most_common())
            raise WartableError(f"{names[code]} is not on this map, which shows {shown}")
        if code in held[INDIA] and code in held[PAKISTAN]:
            raise WartableError(
                f"Both sides cannot hold {names[code]}. To divide it, give each side a half, such as east"
            )
    for side, other in (SIDES, SIDES[::-1]):
        fronts = [(n * areas[b], b) for (a, b), n in _fronts(plan).items() if a in held[other] and b not in held[other]]
        if not held[side] and not fronts:
            raise WartableError(
                f"{other} has no neighbour on this map for {side} to hold. Give it a half, such as east"
            )
        held[side] = held[side] or [max(fronts)[1]]
    return held


def divide(plan: Plan) -> None:
    names, land = countries.names(plan), plan.land
    given = {INDIA: plan.recipe.india, PAKISTAN: plan.recipe.pakistan}
    for cell in plan.cells.values():
        cell.country = names[cell.nation]
    if not plan.legend.sides:
        if any(given.values()):
            raise WartableError("In Next War: Taiwan all the land is the defender's, so there are no sides to give")
        return
    words = {side: [word.strip().lower() for word in given[side]] for side in SIDES}
    if HALVES.keys() & {*words[INDIA], *words[PAKISTAN]}:
        for half in HALVES:
            if words[INDIA] in ([half], []) and words[PAKISTAN] in ([_opposite(half)], []):
                _halve(plan, half)
                return
        raise WartableError("Give the sides either countries or opposite halves, such as east and west")
    areas = Counter(plan.cells[hex].nation for hex in land)
    held = _named(plan, given, areas) if any(given.values()) else _neighbours(plan, areas)
    if held is None:
        points = [plan.lattice.centres[hex] for hex in plan.lattice.groups(land)[0]]
        tall = pstdev(point.imag for point in points) > 1.2 * pstdev(point.real for point in points)
        _halve(plan, "north" if tall else "east")
        return
    holders = {code: side for side, codes in held.items() for code in codes}
    for cell in plan.cells.values():
        # The real India, looking on, must not be taken for the side of that name.
        cell.country = holders.get(cell.nation, f"Neutral {cell.country}" if cell.country in SIDES else cell.country)
    plan.holdings = {side: " and ".join(names[code] for code in codes) for side, codes in held.items()}


def holding(plan: Plan, side: str) -> list[Hex]:
    return [hex for hex in plan.land if plan.cells[hex].country == side]


def absorb_enclaves(plan: Plan) -> None:
    """A stray scrap of a side's land goes to whoever is round it, unless it holds a place."""
    for side in plan.legend.sides:
        for scrap in plan.lattice.groups(holding(plan, side))[1:]:
            near = [plan.cells[each] for hex in scrap for each in plan.lattice.around[hex]]
            round = Counter(cell.country for cell in near if not cell.sea and cell.country != side)
            if round and len(scrap) <= ENCLAVE and plan.places.keys().isdisjoint(scrap):
                for hex in scrap:
                    plan.cells[hex].country = round.most_common(1)[0][0]


def check(plan: Plan) -> None:
    for side in plan.legend.sides:
        if (count := len(holding(plan, side))) < FEWEST_HEXES:
            raise WartableError(
                f"{side}, holding {plan.holdings[side]}, would have {count} hexes, and a side needs {FEWEST_HEXES}. "
                "Move the map, or give it more countries"
            )
    if plan.legend.sides and not any(at_front(plan, hex) for hex in plan.land):
        raise WartableError(
            f"The sides share no land border on this map: they hold {' and '.join(plan.holdings.values())}. "
            "Give one of them the countries in between"
        )


def at_front(plan: Plan, hex: Hex) -> bool:
    own = plan.cells[hex].country
    enemy = (plan.in_play(near) and plan.cells[near].country != own for near in plan.lattice.around[hex])
    return plan.in_play(hex) and any(enemy)
