"""The markers on the map and on the naval display."""

from collections import Counter
from collections.abc import Iterator

from wartable.board import grid
from wartable.engine.views import MapMarker
from wartable.engine.wording import capital, count
from wartable.games.taiwan.missions import TRACKS
from wartable.games.taiwan.places import LAST_AREA, MALAYSIA, PHILIPPINES, PRC_BOX, VIETNAM
from wartable.games.taiwan.rules.installations import site_name
from wartable.games.taiwan.sides import ALLIES, PRC
from wartable.games.taiwan.state import DESTROYED, State
from wartable.games.taiwan.view import air_display, spots
from wartable.games.taiwan.view.spots import where


def markers(state: State) -> list[MapMarker]:
    return [
        *_control(state),
        *_weather(state),
        *_coast(state),
        *_clearing(state),
        *(_havoc(state) if state.kit.advanced else ()),
    ]


def _control(state: State) -> Iterator[MapMarker]:
    display = state.kit.display
    for hex, owner in sorted(state.control.items()):
        if owner == PRC and hex > LAST_AREA:
            yield MapMarker("control", "PRC control (S2.3-a)", grid.name(hex), side=PRC)
    for box in (PHILIPPINES, VIETNAM, MALAYSIA):
        if box in display.in_play and (side := state.owner(box)):
            yield MapMarker("control", f"At war, with the {side} (18.3.3.3-a)", where(state, box), side=side)
    for area in (*display.seas, *display.inshores, *display.lands):
        side, ashore = state.owner(area), area in display.lands
        held = ("PRC control" if side == PRC else "Allied control") if side else "No owner" if ashore else "Contested"
        yield MapMarker("control", f"{held} ({'5.1.4.8-a' if ashore else 'S7.1-a'})", where(state, area), side=side)


def _weather(state: State) -> Iterator[MapMarker]:
    display = state.kit.display
    for area in (*display.seas, *display.inshores):
        if (weather := state.weather(area)) != "clear":
            rule = "S4.1-d" if weather == "storm" else "S4.1-a"
            yield MapMarker(weather, f"{weather.capitalize()} ({rule})", where(state, area))


def _coast(state: State) -> Iterator[MapMarker]:
    island = state.kit.island
    for hex, zone in island.zones.items() if not state.kit.terms.air_naval_only else ():
        if hex in island.sea and (density := state.mines.get(zone)):
            yield MapMarker("mines", f"Mines, density {density} (S7.4.4-a)", grid.name(hex), value=str(density))
    for hex, side in sorted(state.beachheads.items()):
        whose = "PRC" if side == PRC else "Allied"
        yield MapMarker("beachhead", f"{whose} beachhead (S8.5.8-f)", grid.name(hex), side=side)


def _clearing(state: State) -> Iterator[MapMarker]:
    for place, marker in sorted(state.clearing.items()):
        number = str(marker.number) if marker.number else None
        label = f"Clearing marker: {number or 'face down'} (S8.4.1-b)"
        yield MapMarker("clearing", label, where(state, place), side=marker.side, value=number)


def _havoc(state: State) -> Iterator[MapMarker]:
    """What the strikes of the advanced game have left, and what is on its way."""
    yield from _damage(state)
    yield from _marks(state)
    for hex, points in sorted(state.interdicted.items()):
        label = f"Interdicted: {points} more to enter, and no road rate (S23.4.2-a)"
        yield MapMarker("interdiction", label, grid.name(hex), value=str(points))
    yield from _orders(state)
    if state.mission:
        flight = air_display.flight(state, state.mission)
        yield MapMarker("mission", f"In the air: {flight.text}", flight.place, side=flight.side)


def _damage(state: State) -> Iterator[MapMarker]:
    for key, site in sorted(state.sites.items()):
        hex, kind = key[:4], key[5:]
        across, name = spots.site(state, int(hex), kind).get("across"), kind.split()[0].capitalize()
        if site.damage >= DESTROYED:
            drawn = "bridge_demolished" if across else "ruin"
            yield MapMarker(drawn, f"{name} destroyed (S27.3-a)", hex, across, of=kind.split()[0])
        elif site.damage:
            label = f"{name}{' under repair' * site.ruined}: damage {site.damage} (S27.0-a)"
            yield MapMarker("damage", label, hex, across, value=str(site.damage), of=kind.split()[0])
    for key, points in sorted(state.box_damage.items()):
        box, kind = int(key[:4]), key[5:]
        label = f"{kind.capitalize()}: {count(points, 'point')} of strike markers (6.5.3-a)"
        for name in (where(state, box), spots.facility(state, box, kind)):
            yield MapMarker("damage", label, name, value=str(points), of=kind)


def _marks(state: State) -> Iterator[MapMarker]:
    """Those on units are worn by their counters."""
    for key, mark in sorted(state.marks.items()):
        if key in state.kit.unit_numbers or not mark:
            continue
        place, kind = int(key[:4]), key[5:]
        spot, side = spots.site(state, place, kind), PRC if place == PRC_BOX else ALLIES
        names = {track: spots.track(side, track) for track in TRACKS} | {"missiles": spots.missiles(side)}
        name = names.get(kind) or spot.get("hex") or spot["box"]
        what = {"hex": "routes", "sam": "SAM", "aaa": "AAA"}.get(kind, site_name(kind))
        label = f"{capital(what)}. {spots.targeted(mark)}"
        yield MapMarker(f"target_{mark}", label, name, spot.get("across"))


def _orders(state: State) -> Iterator[MapMarker]:
    for (task, side, target), number in Counter((each.task, each.side, each.target) for each in state.orders).items():
        spot, kind = spots.target(state, target), {"missile": "missiles", "ship": "salvo"}.get(task, "team")
        label = f"Declared: {air_display.aimed(state, task, target)}" + f", {number} times" * (number > 1)
        name = spot.get("box") or where(state, target.place)
        yield MapMarker(kind, label, name, spot.get("across"), side, str(number))
