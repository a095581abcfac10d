"""S12.1: victory points, scored as things happen."""

from wartable.games.taiwan.events.turn import Forfeited, Scored
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit
from wartable.games.taiwan.kit.terrain import INSTALLATIONS
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import State, Units

OPTIONAL = ("option", "mandate", "coup")  # they count towards no initiative


def score(state: State, rule: str, side: Side, points: int, what: str, units: Units = (), place: Place = 0) -> None:
    """S12.1-a. A short scenario is not won on points, and keeps none."""
    if points and not state.kit.aims:
        state.vp[side] += points
        state.turn_vp[side] += points * (what not in OPTIONAL)
        state.tell(Scored(rule, side, points, what, units, place))


def forfeit(state: State, rule: str, side: Side, points: int, what: str) -> None:
    """S28.1-b: from the total alone. What a side cannot pay, its enemy gains."""
    paid = min(points, state.vp[side])
    state.vp[side] -= paid
    state.vp[ENEMY[side]] += points - paid
    state.tell(Forfeited(rule, side, paid, points - paid, what))


def worth_of_place(kit: Kit, place: Place) -> int:
    """S12.1.1-a."""
    points = kit.tables.points
    if place <= LAST_AREA:
        return points.capture_land_area
    features = kit.island.features[place]
    urban = points.capture_taipei_urban if "taipei" in features else points.capture_urban
    return (
        urban * (place in kit.island.urban)
        + points.capture_city * ("city" in features)
        + points.capture_town * ("town" in features)
        + points.capture_airfield * ("airfield" in features)
        + points.capture_installation * len(features.intersection(INSTALLATIONS))
    )


def worth_of_unit(kit: Kit, unit: Unit) -> int:
    """S12.1.3-a."""
    points = kit.tables.points
    if unit.kind == "ship":
        return {"CV": points.sink_cv, "CVN": points.sink_cvn}.get(unit.type, points.sink_sag_or_amph)
    if unit.kind == "helicopter":
        return points.eliminate_helicopter
    if unit.advanced:
        worth = {"hq": points.eliminate_hq, "depot": points.eliminate_supply_depot}
        return points.eliminate_air_unit if unit.kind == "air" else worth.get(unit.type, 0)
    sizes = {"battalion": points.eliminate_battalion, "division": points.eliminate_division}
    return sizes.get(unit.size, points.eliminate_brigade_or_regiment)
