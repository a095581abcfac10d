"""A scenario file's position, on its kit."""

from collections import Counter
from collections.abc import Collection, Iterable

from wartable.board import grid
from wartable.board.grid import NOWHERE, Hex, Hexside
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import MarkerId, UnitNumber
from wartable.games.showdown.rules import bridges
from wartable.games.showdown.rules.support import without
from wartable.games.showdown.scenario import Holdings, ScenarioFile, UnitEntry
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES, Side
from wartable.games.showdown.state import ABSENT, PHASE_NAMES, STATUS_NAMES, Index, State, TemporaryBridge
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries, HexText


class Opening(Entries):
    def __init__(self, name: str, file: ScenarioFile, pack: Pack, kit: Kit) -> None:
        super().__init__(name)
        self._file, self._pack, self._kit = file, pack, kit
        self.plan = {self._unit("plan", id): self._hex(f"plan.{id}", hex) for id, hex in file.plan.items()}
        last_turn = len(kit.turns) if file.last_turn is None else file.last_turn
        if not 1 <= file.turn <= last_turn <= len(kit.turns):
            raise self.fault("turn", f"turn and last_turn must lie in that order from 1 to {len(kit.turns)}")
        holdings: dict[Side, Holdings] = {INDIA: file.india, PAKISTAN: file.pakistan}
        self.state = state = State(
            turn=file.turn,
            last_turn=last_turn,
            phasing=self.word("phasing", file.phasing, SIDES),
            phase="setup",
            moves_begun=file.moves_begun,
            at=[NOWHERE] * len(kit.units),
            steps=[0] * len(kit.units),
            status=[ABSENT] * len(kit.units),
            pools={},
            hands={},
            spent={},
            stocks={side: held.stock for side, held in holdings.items() if held.stock is not None},
            strikes={side: held.strikes for side, held in holdings.items()},
            released=file.released or file.pakistan.strikes > 0,
            irradiated=tuple(sorted({self._hex("irradiated", hex) for hex in file.irradiated})),
            bombarded=tuple(self._hex("bombarded", hex) for hex in file.bombarded),
        )
        state.kit = kit
        state.index = Index.of(state)
        self._place_units()
        self._choose_phase()
        for side, held in holdings.items():
            self._deal_markers(side, held)
        self._mark_bridges()

    def _place_units(self) -> None:
        state, kit = self.state, self._kit
        entries = self._file.units
        if entries is None:
            self._check_setup_hexes()
            entries = {unit.id: UnitEntry(unit.setup_hex or None) for unit in kit.units}
        listed = set()
        for id, given in entries.items():
            entry, where = given if isinstance(given, UnitEntry) else UnitEntry(given), f"units.{id}"
            unit = self._unit("units", id)
            if unit in listed:
                raise self.fault(where, "the unit is listed twice")
            listed.add(unit)
            if entry.depleted and kit.units[unit].steps == 1:
                raise self.fault(where, "a one-step unit has no depleted side")
            if unit in kit.arrivals:
                continue
            state.steps[unit] = 0 if entry.eliminated else kit.units[unit].steps - entry.depleted
            state.status[unit] = 0
            for word in entry.status:
                state.status[unit] |= STATUS_NAMES[self.word(where, word, STATUS_NAMES)]
            if entry.hex is not None and not entry.eliminated:
                hex = self._hex(where, entry.hex)
                if hex in state.index.occupant:
                    raise self.fault(where, f"{state.id(state.index.occupant[hex])} is already in {grid.name(hex)}")
                if hex in state.irradiated or (hex in kit.going.closed and not kit.units[unit].seaborne):
                    raise self.fault(where, f"no unit can stand in {grid.name(hex)}")
                state.place(unit, hex)

    def _check_setup_hexes(self) -> None:
        ground = self._kit.map.ground
        if any(unit.setup_hex and unit.setup_hex not in ground for unit in self._kit.units):
            for row in self._pack.table("counters.csv", "setup_hex"):
                if row.text("setup_hex"):
                    row.hex("setup_hex", ground)

    def _choose_phase(self) -> None:
        state, file = self.state, self._file
        waiting = [unit for unit, steps in enumerate(state.steps) if steps and not state.at[unit]]
        default = "setup" if waiting else "markers" if state.phasing == INDIA else "release"
        state.phase = self.word("phase", file.phase or default, PHASE_NAMES)
        if waiting and state.phase != "setup":
            raise self.fault(f"units.{state.id(waiting[0])}", "it has no hex, and the set-up is over")
        if state.phase == "release":
            state.phasing = PAKISTAN
        elif state.phase in ("setup", "markers"):
            state.phasing = INDIA
        for side in SIDES:
            area = self._kit.setup_areas[side]
            room = sum(hex not in state.index.occupant and hex not in state.irradiated for hex in area)
            if sum(state.side_of(unit) == side for unit in waiting) > room:
                raise self.fault("units", f"{side} has more units to set up than hexes to put them in")

    def _deal_markers(self, side: Side, held: Holdings) -> None:
        state, sheet = self.state, self._kit.markers

        def take(part: str, names: Iterable[str], among: Collection[MarkerId]) -> tuple[MarkerId, ...]:
            where = f"{side.lower()}.{part}"
            markers = sheet.ordered([self.word(where, name.replace(" ", ""), sheet.kinds) for name in names])
            if extra := Counter(markers) - Counter(among):
                raise self.fault(where, f"{side} does not have that many {next(iter(extra))} markers")
            return markers

        pool = state.pools[side] = without(sheet.pools[side], take("lost", held.lost, sheet.pools[side]))
        state.spent[side] = take("spent", held.spent, pool)
        unspent = without(pool, state.spent[side])
        if held.hand is not None:
            hand = state.hands[side] = take("hand", held.hand, unspent)
            if any(sheet[given].value != sheet[weakest].value for given, weakest in zip(hand, unspent, strict=False)):
                state.handpicked += (side,)
        elif state.phase in ("setup", "markers"):
            state.hands[side] = ()
        else:
            state.hands[side] = unspent[: max(0, self._kit.turns[state.turn - 1].markers[side] - len(held.spent))]

    def _mark_bridges(self) -> None:
        state, given, going = self.state, self._file.bridges, self._kit.going

        def read(part: str, names: list[str]) -> tuple[Hexside, ...]:
            return tuple(dict.fromkeys(self._hexside(f"bridges.{part}", n, going.bridges, "bridge") for n in names))

        state.blown = tuple(sorted(read("blown", given.blown)))
        state.guarded = bridges.guarded_now(state) if given.guarded is None else read("guarded", given.guarded)
        state.demolition_tried = read("demolition_tried", given.demolition_tried)
        state.repair_tried = read("repair_tried", given.repair_tried)
        state.mended = read("mended", given.mended)
        for id, name in given.temporary.items():
            where = f"bridges.temporary.{id}"
            engineer = self._unit("bridges.temporary", id)
            side = self._hexside(where, name, going.rivers - {*going.bridges}, "unbridged river")
            if engineer not in self._kit.engineers or not bridges.within_range(state, engineer, side):
                raise self.fault(where, "it needs an Indian engineer within range")
            if state.temporary_over(*side):
                raise self.fault(where, "the hexside already has a temporary bridge")
            state.temporary += (TemporaryBridge(engineer, side),)

    def _unit(self, where: str, id: str) -> UnitNumber:
        return self._kit.unit_numbers[self.word(where, id, self._kit.unit_numbers)]

    def _hex(self, where: str, text: HexText) -> Hex:
        return self.hex(where, text, self._kit.neighbours)

    def _hexside(self, where: str, text: str, among: Collection[Hexside], what: str) -> Hexside:
        a, dash, b = text.partition("-")
        if not dash:
            raise self.fault(where, f"{text[:60]!r} is not a hexside, such as '3718-3719'")
        side = grid.hexside(self._hex(where, a), self._hex(where, b))
        if side not in among:
            raise self.fault(where, f"there is no {what} at {grid.hexside_name(side)}")
        return side
