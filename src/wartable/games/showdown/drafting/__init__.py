"""Showdown in the editor."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.grid import NOWHERE, Hex
from wartable.board.sheet import Cell
from wartable.engine.drafts import Draft, DraftFault, DraftSheet, DraftUnit, Palette, Template, Values
from wartable.engine.map_drafts import read_sheet
from wartable.engine.plots import Plot
from wartable.engine.rules import Setup
from wartable.engine.scenario_drafts import ScenarioDrafter, Terms, changed, figure, listed
from wartable.engine.views import Counter, MapMarker
from wartable.errors import BadFile
from wartable.games.showdown.drafting import palette, positions, starter
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import Unit
from wartable.games.showdown.kit.region import with_sea
from wartable.games.showdown.scenario import ScenarioFile, UnitEntry
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES
from wartable.games.showdown.state import State
from wartable.games.showdown.terms import counter_sheet, ratings_of, read_scenario, rerated
from wartable.games.showdown.view.position import drawn
from wartable.packs.words import hex_number, keyword


class ShowdownDrafter(ScenarioDrafter[ScenarioFile]):
    shape, entry, required = ScenarioFile, UnitEntry, {"game": "showdown"}
    keys = {"turns": "last_turn"}  # noqa: RUF012

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._kit: Kit = setup.rules.kit
        self._sheet = {unit.id: unit for unit in counter_sheet(setup.pack)}

    @cached_property
    def _kinds(self) -> dict[object, Unit]:
        """The first counter of each kind."""
        kinds: dict[object, Unit] = {}
        for unit in self._sheet.values():
            kinds.setdefault(_kind(unit), unit)
        return kinds

    def _palette(self) -> Palette:
        return palette.palette(self._kit, self._kinds.values())

    @cached_property
    def _own(self) -> ScenarioFile:
        file, kit = read_scenario(self.setup.pack, self.setup.scenario), self._kit
        return replace(
            file,
            title=self.setup.rules.scenario_title,
            last_turn=file.last_turn or len(kit.turns),
            india_needs=kit.numbers.india_needs or None,
            pakistan_needs=kit.numbers.pakistan_needs or None,
        )

    def draft(self) -> Draft:
        return self._draft(self._own, self._beside(self.setup.rules.start()))

    def draft_at(self, state: State) -> Draft:
        state = self._beside(state)
        return self._draft(positions.position(self._own, state), state)

    def _draft(self, file: ScenarioFile, state: State) -> Draft:
        likes = {keyword(id): e.like for id, e in (file.units or {}).items() if isinstance(e, UnitEntry) and e.like}
        sheet = {keyword(id): unit for id, unit in self._sheet.items()}
        units = [
            self._unit(unit, sheet[keyword(likes.get(keyword(unit.id), unit.id))], entry)
            for unit, entry in positions.entries(state)
        ]
        return self._drafted(file, units, [read_sheet(self.setup.pack, self._kit.map)])

    def _unit(self, unit: Unit, like: Unit, entry: UnitEntry) -> DraftUnit:
        values: Values = {**ratings_of(unit), "depleted": entry.depleted, "status": entry.status}
        place = palette.ELIMINATED.name if entry.eliminated else None if entry.hex is None else str(entry.hex)
        return DraftUnit(unit.id, self._kinds[_kind(like)].id, place, entry.turn, values)

    def starter(self, sheets: list[DraftSheet]) -> Draft:
        if len(sheets) != 1:
            raise BadFile("Showdown is played on one map")
        plot = Plot(sheets[0])
        file, places = starter.begin(plot, self._closed, self._sheet.values(), "border" in self._kit.key)
        units = [
            self._unit(unit, unit, UnitEntry(grid.name(places[id]))) for id, unit in self._sheet.items() if id in places
        ]
        return self._drafted(replace(file, map=sheets[0].folder), units, [plot.sheet()])

    @cached_property
    def _closed(self) -> list[str]:
        return [id for id, terrain in with_sea(self._kit.key).items() if terrain.price == "prohibited"]

    def _file(self, draft: Draft, terms: Terms) -> ScenarioFile:
        """Whatever the editor does not show lapses with the hex, bridge or unit that it names."""
        if len(draft.sheets) != 1:
            raise BadFile("Showdown is played on one map")
        units = {unit.id: self._entry(unit) for unit in draft.units}
        file = self._read(terms | {"map": draft.sheets[0].folder, "units": units})
        ranges = {
            unit.id: figure(unit.values, "depleted_move" if units[unit.id]["depleted"] else "move", like.faces[-1].move)
            for unit in draft.units
            if (like := self._sheet[unit.template]).type == "engineer" and like.side == INDIA
        }
        return positions.pruned(file, Plot(draft.sheets[0]), ranges)

    def _entry(self, unit: DraftUnit) -> Terms:
        like, own = self._sheet[self._template(unit).id], self._sheet.get(unit.id.upper())
        lost = unit.place == palette.ELIMINATED.name
        return {
            "hex": None if lost else unit.place,
            "turn": unit.turn,
            "eliminated": lost,
            "depleted": bool(unit.values.get("depleted")) and like.steps > 1,
            "status": listed(unit.values, "status"),
            "like": None if own and _kind(own) == _kind(like) else like.id,
            "ratings": changed(unit, ratings_of(like)),
        }

    def _counter(self, unit: DraftUnit, template: Template) -> Counter:
        like = self._sheet[template.id]
        ratings = {name: figure(unit.values, name, usual) for name, usual in ratings_of(like).items()}
        counter = replace(like if ratings == ratings_of(like) else rerated(like, ratings), id=unit.id)
        return drawn(counter, NOWHERE, 0, 1 if unit.values.get("depleted") else like.steps, False)

    def _markers(self, file: ScenarioFile) -> list[MapMarker]:
        bridges = [("bridge_demolished", "Blown bridge", side) for side in file.bridges.blown]
        bridges += [("temporary_bridge", "Temporary bridge", side) for side in file.bridges.temporary.values()]
        return [
            *(MapMarker("irradiated", "Irradiated", str(hex)) for hex in file.irradiated),
            *(MapMarker(kind, label, *side.split("-")[:2]) for kind, label, side in bridges),
        ]

    def _rows(self, draft: Draft) -> range:
        return range(figure(draft.settings, "lines.0", 1), figure(draft.settings, "lines.1", 99) + 1)

    def _faults(self, draft: Draft, cells: Mapping[Hex, Cell]) -> Iterator[DraftFault]:
        rows, holders = self._rows(draft), dict[Hex, str]()
        irradiated = {*map(hex_number, listed(draft.settings, "irradiated"))}
        for unit, hex in self._placed(draft, cells):
            at, problem = cells[hex], ""
            closed = not {at.terrain, *at.features}.isdisjoint(self._closed) and not self._sheet[unit.template].seaborne
            if hex // 100 not in rows:
                problem = "is outside the lines in play"
            elif closed or (hex in irradiated and not unit.turn):
                problem = "is in a hex that no unit can enter (5.2-f)"
            elif not unit.turn and holders.setdefault(hex, unit.id) != unit.id:
                problem = f"shares its hex with {holders[hex]} (5.3-a)"
            if problem:
                yield DraftFault(f"{unit.id} {problem}.", at.hex, unit.id)
        for unit in draft.units:
            if unit.turn and unit.place == palette.ELIMINATED.name:
                yield DraftFault(f"{unit.id} cannot arrive eliminated.", unit=unit.id)
            elif unit.place is None and (unit.turn or draft.settings.get("phase") not in (None, "setup")):
                why = "a reinforcement needs one" if unit.turn else "the set-up is over"
                yield DraftFault(f"{unit.id} has no hex, and {why}.", unit=unit.id)
        in_play = [at for hex, at in cells.items() if hex // 100 in rows]
        for side, enemy, kinds in ((INDIA, PAKISTAN, {"city"}), (PAKISTAN, INDIA, {"city", "town"})):
            have = sum(
                at.country.title() == enemy and not kinds.isdisjoint((at.terrain, *at.features)) for at in in_play
            )
            if have < figure(draft.settings, setting := f"{side.lower()}_needs"):
                what = "cities" if side == INDIA else "towns and cities"
                text = f"{side} cannot win: {enemy} has too few {what} in play ({have})."
                yield DraftFault(text, setting=setting, warning=True)
        for side in SIDES:
            barred = {*self._closed, "cease_fire"}
            area = {
                hex
                for hex, at in cells.items()
                if at.country.title() == side and barred.isdisjoint((at.terrain, *at.features))
            }
            room = sum(hex // 100 in rows for hex in area - holders.keys() - irradiated)
            waiting = [unit for unit in draft.units if unit.place is None and self._side(unit) == side]
            for unit in waiting[room:]:
                yield DraftFault(f"{side} has no hex left in which to set up {unit.id} (16.0-e).", unit=unit.id)
        present = {*map(self._side, draft.units)}
        yield from (DraftFault(f"{side} has no units.", warning=True) for side in SIDES if side not in present)

    def _side(self, unit: DraftUnit) -> str | None:
        return self._sheet[unit.template].side if unit.template in self._templates else None


def _kind(unit: Unit) -> object:
    return replace(unit, id="", setup_hex=NOWHERE, provenance="owner")
