"""What a player can lay over the map: supply, HQ range, detection and air defence, each for one side."""

from collections.abc import Iterable

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.views import Lens, Overlay, Zone
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import cover
from wartable.games.taiwan.advanced.strikes import detection
from wartable.games.taiwan.advanced.strikes.targets import ADJECTIVES
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.missions import Mission
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import headquarters
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.sides import ENEMY, PRC, Nation, Side
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import spots

LENSES = (
    Lens("supply", "Supply", "Where a side's units are in supply, and each one's line", traces=True),
    Lens("command", "HQ range", "Where a side's HQs can give support"),
    Lens("detection", "Detection", "Where the enemy would detect a side's units"),
    Lens("air_defence", "Air defence", "What a side's aircraft would meet over each hex"),
)


def lenses(kit: Kit) -> list[Lens]:
    return [*LENSES] if kit.advanced and not kit.terms.air_naval_only else []


def _land(state: State, hexes: Iterable[Hex]) -> list[str]:
    return grid.names(sorted({*state.kit.island.open_land}.intersection(hexes)))


def _supply(state: State, side: Side) -> Overlay:
    kit, network = state.kit, Network(state, side)
    ashore = [unit for unit in kit.ground[side] if state.at[unit] > LAST_AREA]
    own: Nation = "PRC" if side == PRC else "ROC"
    direct = network.coverage(own)
    sources = _land(state, (source.hex for source in network.sources(own)))
    zones = [Zone(f"In supply for {own} units", "S19.1-a", "good", _land(state, direct), sources)]
    if side != PRC and state.level("US"):
        sources = _land(state, (source.hex for source in network.sources("US")))
        zones.append(Zone("For US units", "10.4.1-a", "fair", _land(state, network.coverage("US")), sources))
    relayed = {
        hex
        for relay in {relay for unit in ashore for relay in network.relays(unit)}
        for hex in network.covered_by((relay,))
        if hex not in direct and headquarters.in_reach(state, relay.unit, hex)
    }
    zones.append(Zone("Only through a unit's own HQ", "S19.2-a", "poor", _land(state, relayed)))
    return Overlay(zones, "Rings mark the sources that work." if direct else f"No {own} source works at present.")


def _command(state: State, side: Side) -> Overlay:
    kit, zones = state.kit, []
    for hq in kit.hqs[side]:
        if state.at[hq] > LAST_AREA:
            hexes = _land(state, (hex for hex in kit.island.open_land if headquarters.in_reach(state, hq, hex)))
            silent, centre = headquarters.silent(state, hq), [grid.name(state.at[hq])]
            label = "Its HQ cannot give support now" if silent else "An HQ can support its own units"
            zones.append(Zone(label, "S18.3-b", "poor" if silent else "good", hexes, centre, kit.units[hq].id))
    return Overlay(
        zones, "Point at an HQ for its range alone." if zones else f"No {ADJECTIVES[side]} HQ is on the map."
    )


def _detection(state: State, side: Side) -> Overlay:
    kit, enemy = state.kit, ENEMY[side]
    posts = [hex for hex in state.held_by(enemy) if state.troops(state.stack(hex, enemy))]
    beside = {near for hex in posts for near in (hex, *kit.island.neighbours[hex])}
    flown = {hex for hex in kit.island.open_land if hex not in beside and detection.overflown(state, enemy, hex)}
    bare = {hex for hex in flown if detection.exposed(state, enemy, hex)}
    zones = [
        Zone("Seen by enemy troops", "S21.1-a", "bad", _land(state, beside)),
        Zone("Seen from the air, but for HQs", "S21.2-b", "poor", _land(state, bare)),
        Zone("Overflown, but under cover", "S21.2-b", "good", _land(state, flown - bare)),
    ]
    everywhere = flown | beside >= {*kit.island.open_land}
    reach = "the whole island" if everywhere else count(detection.recon_range(state, enemy), "hex", "hexes")
    return Overlay(zones, f"{ADJECTIVES[enemy]} air reconnaissance reaches {reach}.")


def _air_defence(state: State, side: Side) -> Overlay:
    kit, enemy = state.kit, ENEMY[side]
    if not (flier := tuple(kit.aircraft[side][:1])):
        return Overlay([], f"There are no {ADJECTIVES[side]} aircraft.")
    met = {hex: cover.met_by(state, Mission("strike", side, hex, flier)) for hex in kit.island.open_land}
    tracks = {hex for hex, each in met.items() if each and each.defences}
    guarded = {hex for hex in tracks if cover.near_hq(state, enemy, hex)}
    local = {hex for hex, each in met.items() if each} - tracks
    zones = [
        Zone(f"The {spots.track(enemy)}, near an HQ", "S24.3-c", "bad", _land(state, guarded)),
        Zone(f"The {spots.track(enemy)}", "S24.2-a", "poor", _land(state, tracks - guarded)),
        Zone("Local defences only", "S24.2-a", "fair", _land(state, local)),
    ]
    return Overlay(zones, f"{ADJECTIVES[enemy]} tracks: {spots.levels(state.defences[enemy])}.")


DRAWN = {"supply": _supply, "command": _command, "detection": _detection, "air_defence": _air_defence}


def draw(state: State, lens: str, side: str) -> Overlay:
    overlay = DRAWN[lens](state, PRC if side == PRC else ENEMY[PRC])
    return Overlay([zone for zone in overlay.zones if zone.hexes], overlay.note)
