"""The markers on the map and on the naval display."""

from collections.abc import Iterator

from wartable.board import grid
from wartable.engine.views import MapMarker
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.state import State


def markers(state: State) -> list[MapMarker]:
    return [*_control(state), *_weather(state), *_coast(state), *_clearing(state)]


def _where(state: State, place: Place) -> str:
    return grid.name(place) if place > LAST_AREA else state.kit.label(place)


def _control(state: State) -> Iterator[MapMarker]:
    display = state.kit.display
    for hex, owner in sorted(state.control.items()):
        if owner == PRC and hex > LAST_AREA:
            yield MapMarker("control", "PRC control (S2.3-a)", grid.name(hex), side=PRC)
    for area in (*display.seas, *display.inshores, *display.lands):
        side, ashore = state.owner(area), area in display.lands
        held = ("PRC control" if side == PRC else "Allied control") if side else "No owner" if ashore else "Contested"
        yield MapMarker("control", f"{held} ({'5.1.4.8-a' if ashore else 'S7.1-a'})", _where(state, area), side=side)


def _weather(state: State) -> Iterator[MapMarker]:
    display = state.kit.display
    for area in (*display.seas, *display.inshores):
        if (weather := state.weather(area)) != "clear":
            rule = "S4.1-d" if weather == "storm" else "S4.1-a"
            yield MapMarker(weather, f"{weather.capitalize()} ({rule})", _where(state, area))


def _coast(state: State) -> Iterator[MapMarker]:
    island = state.kit.island
    for hex, zone in island.zones.items():
        if hex in island.sea and (density := state.mines.get(zone)):
            yield MapMarker("mines", f"Mines, density {density} (S7.4.4-a)", grid.name(hex), value=str(density))
    for hex, side in sorted(state.beachheads.items()):
        whose = "PRC" if side == PRC else "Allied"
        yield MapMarker("beachhead", f"{whose} beachhead (S8.5.8-f)", grid.name(hex), side=side)


def _clearing(state: State) -> Iterator[MapMarker]:
    for place, marker in sorted(state.clearing.items()):
        number = str(marker.number) if marker.number else None
        label = f"Clearing marker: {number or 'face down'} (S8.4.1-b)"
        yield MapMarker("clearing", label, _where(state, place), side=marker.side, value=number)
