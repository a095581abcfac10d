"""move-a to move-c: how a stand gets about, and how far."""

from functools import lru_cache

from wartable.games.ww3.ground.terrain import AIR
from wartable.games.ww3.ground.walking import Pace
from wartable.games.ww3.kit.charts import Charts
from wartable.games.ww3.state import Stand, State

GAITS = {"helicopter": AIR, "foot": "foot", "wheeled": "wheeled_or_half_track", "half_track": "wheeled_or_half_track"}


def gait(state: State, stand: Stand) -> str:
    unit = state.units[stand.n]
    return _gait(unit.make.mobility, state.groups[unit.group].traits)


def _gait(mobility: str, traits: tuple[str, ...]) -> str:
    kind = GAITS.get(mobility, "tracked")
    return "jungle_trained_foot" if kind == "foot" and "jungle" in traits else kind


def pace(state: State, stand: Stand, marching: bool = False) -> Pace:
    unit = state.units[stand.n]
    return pace_of(state.kit.charts, unit.make.mobility, state.groups[unit.group].traits, marching)


@lru_cache(maxsize=1024)
def pace_of(charts: Charts, mobility: str, traits: tuple[str, ...], marching: bool) -> Pace:
    """move-a to move-c."""
    rule = "move-c" if mobility == "helicopter" else "move-a" if marching else "move-b"
    return Pace(_gait(mobility, traits), (charts.marches if marching else charts.moves)[mobility], rule)
