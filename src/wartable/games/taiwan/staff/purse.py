"""Supply points: what one is worth, and the resupply, repairs and air steps that are worth more."""

from collections.abc import Mapping
from typing import TypeVar

from wartable.board import grid
from wartable.games.taiwan.advanced.ground import isolation, resupply
from wartable.games.taiwan.advanced.ground.repairs import Ruin, TrackRepair
from wartable.games.taiwan.advanced.ground.resupply import Emptying
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import TRACKS
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import access, installations
from wartable.games.taiwan.sides import ALLIES, PRC
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import ISOLATED

T = TypeVar("T")

BRIDGE = 1.5  # near our troops, unless it would let the invader across
LEVELS = {"detection": 1.0, "sam": 1.0, "aaa": 0.8}  # of `Weights.track`
NEAR = 3  # hexes


def price(stakes: Stakes) -> float:
    """It falls as the stock grows, and as the turns run out."""
    turns = stakes.kit.terms.turns - stakes.state.turn
    return stakes.weights.supply_point * (0.2 + turns / (2 + stakes.state.supply_points.get(stakes.side, 0)))


def _best(gains: Mapping[T, float]) -> T | None:
    return max((each for each in gains if gains[each] > 0), key=gains.__getitem__, default=None)


def _ration(stakes: Stakes, unit: UnitNumber) -> float:
    """What it is worth to have a unit back in supply: most if it is in the line, and more if it might surrender."""
    state = stakes.state
    here = state.at[unit]
    engaged = here > LAST_AREA and any(grid.distance(here, hex) <= NEAR for hex in state.held_by(stakes.enemy))
    engaged |= here in state.clearing or bool(state.stack(here, stakes.enemy))
    worth = stakes.weights.hunger * stakes.strength(unit) * (1.5 if engaged else 0.3)
    if state.status[unit] & ISOLATED and isolation.beside_the_enemy(state, unit):
        worth += (1 - isolation.chances(state, unit).get("holds", 0)) * stakes.step_costs(unit)[0]
    return worth


def best_resupply(stakes: Stakes, loads: list[Emptying], units: list[UnitNumber]) -> Emptying | UnitNumber | None:
    cost = stakes.kit.numbers.resupply_cost * price(stakes)
    gains: dict[Emptying | UnitNumber, float] = {
        load: sum(_ration(stakes, unit) for unit in load.units) - stakes.weights.wagon for load in loads
    }
    return _best(gains | {unit: resupply.chance(stakes.state, unit) * _ration(stakes, unit) - cost for unit in units})


def best_track_repair(stakes: Stakes, repairs: list[TrackRepair]) -> TrackRepair | None:
    """A level counts for more on a track that is low."""
    state = stakes.state

    def worth(repair: TrackRepair) -> float:
        return stakes.weights.track * sum(
            LEVELS[track] * (1.2 - 0.05 * (state.defences[stakes.side].level(track) + more))
            for track, levels in zip(TRACKS, repair.levels, strict=True)
            for more in range(levels)
        )

    return _best({repair: worth(repair) * (not stakes.last_turn) - repair.cost * price(stakes) for repair in repairs})


def _site(stakes: Stakes, ruin: Ruin) -> float:
    state, side, weights = stakes.state, stakes.side, stakes.weights
    threatened = any(grid.distance(ruin.hex, hex) <= NEAR for hex in state.held_by(stakes.enemy))
    if ruin.kind == "port":
        owed = state.sites[installations.site_key(ruin.hex, "port")].owed == side
        usable = side == PRC and not access.shut_coast(state, side, ruin.hex)
        worth = owed * weights.port / 2 + usable * 2 * weights.port / (1 + len(stakes.quays(side)))
    elif ruin.kind in ("airbase", "airfield"):
        needed = side == ALLIES or bool(stakes.in_the_rear(side))
        worth = needed * 4 * weights.airfield / (1 + len(access.air_bases(state, side)))
    elif len(ruin.banks) > 1:
        used = any(grid.distance(ruin.hex, hex) <= NEAR for hex in state.held_by(side))
        return BRIDGE * (used and (side == PRC or not threatened))
    else:
        return 0
    return worth / (1 + threatened)


def best_repair(stakes: Stakes, ruins: list[Ruin]) -> Ruin | None:
    time = stakes.state.turn + 2 <= stakes.kit.terms.turns
    return _best({ruin: _site(stakes, ruin) * time - ruin.cost * price(stakes) for ruin in ruins})


def best_air_step(stakes: Stakes, units: list[UnitNumber]) -> UnitNumber | None:
    def worth(unit: UnitNumber) -> float:
        counter = stakes.kit.units[unit]
        face = counter.faces[0]
        quality = max(face.rating, face.strike, face.support) - counter.pilot / 2
        return stakes.weights.squadron * quality * (not stakes.last_turn)

    cost = stakes.kit.numbers.air_step_cost * price(stakes)
    return _best({unit: worth(unit) - cost for unit in units})
