"""A position as a scenario file states it."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.grid import Hexside
from wartable.engine.plots import Plot
from wartable.games.showdown.kit.counters import Unit
from wartable.games.showdown.rules.support import without
from wartable.games.showdown.scenario import Bridges, Holdings, ScenarioFile, UnitEntry
from wartable.games.showdown.sides import INDIA, PAKISTAN, Side
from wartable.games.showdown.state import ABSENT, STATUS_NAMES, State
from wartable.packs.scenarios import HexText
from wartable.packs.words import hex_number, keyword


def entries(state: State) -> Iterator[tuple[Unit, UnitEntry]]:
    for number, unit in enumerate(state.kit.units):
        hex, steps, status = state.at[number], state.steps[number], state.status[number]
        if not status & ABSENT:
            words = [word for word, flags in STATUS_NAMES.items() if status & flags == flags]
            yield unit, UnitEntry(grid.name(hex) if hex else None, 0 < steps < unit.steps, not steps, words)
        elif due := state.kit.arrivals.get(number):
            yield unit, UnitEntry(grid.name(due.hex), due.steps < unit.steps, turn=due.turn)


def position(file: ScenarioFile, state: State) -> ScenarioFile:
    """All but its units."""

    def holdings(side: Side) -> Holdings:
        lost = without(state.kit.markers.pools[side], state.pools[side])
        hand = None if state.phase == "setup" else [*state.hands[side]]
        return Holdings(hand, [*state.spent[side]], [*lost], state.stocks.get(side), state.strikes[side])

    def names(sides: Iterable[Hexside]) -> list[str]:
        return [*map(grid.hexside_name, sides)]

    return replace(
        file,
        turn=state.turn,
        last_turn=max(state.turn, state.last_turn),
        phasing=state.phasing,
        phase=None if state.phase == "setup" else state.phase,
        moves_begun=state.moves_begun,
        released=state.released,
        irradiated=[*grid.names(state.irradiated)],
        bombarded=[*grid.names(state.bombarded)],
        india=holdings(INDIA),
        pakistan=holdings(PAKISTAN),
        bridges=Bridges(
            names(state.blown),
            {state.id(bridge.engineer): grid.hexside_name(bridge.side) for bridge in state.temporary},
            *map(names, (state.guarded, state.demolition_tried, state.repair_tried, state.mended)),
        ),
    )


def pruned(file: ScenarioFile, plot: Plot, ranges: Mapping[str, int]) -> ScenarioFile:
    """Without what names a hex, a bridge or a unit that is gone. `ranges` are the engineers', by id."""
    units = {keyword(id): entry for id, entry in (file.units or {}).items() if isinstance(entry, UnitEntry)}

    def in_play(text: HexText) -> int:
        hex = hex_number(str(text)) or 0
        return hex if hex in plot.cells and file.lines[0] <= hex // 100 <= file.lines[1] else 0

    def crossing(text: str) -> str:
        a, b = (in_play(bank) for bank in text.partition("-")[::2])
        kinds = plot.between(a, b)
        return "" if "river" not in kinds else "bridge" if {"road", "bridge"} & {*kinds} else "ford"

    def standing(names: list[str]) -> list[str]:
        return [name for name in names if crossing(name) == "bridge"]

    def tended(id: str, side: str) -> bool:
        entry = units.get(keyword(id))
        hex = in_play(entry.hex or "") if entry and not entry.turn else 0
        near = any(grid.distance(hex, in_play(bank)) <= ranges.get(id, -1) for bank in side.split("-"))
        return bool(hex) and near and crossing(side) == "ford"

    given = file.bridges
    return replace(
        file,
        plan={id: hex for id, hex in file.plan.items() if keyword(id) in units and in_play(hex)},
        irradiated=[*filter(in_play, file.irradiated)],
        bombarded=[*filter(in_play, file.bombarded)],
        bridges=Bridges(
            standing(given.blown),
            {id: side for id, side in given.temporary.items() if tended(id, side)},
            None if given.guarded is None else standing(given.guarded),
            *map(standing, (given.demolition_tried, given.repair_tried, given.mended)),
        ),
    )
