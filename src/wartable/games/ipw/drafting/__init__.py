"""Indo-Pakistani Wars in the editor. A draft lists every unit and objective itself, so that any place may change."""

from collections import Counter as Tally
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
from wartable.games.ipw.boxes import BOX_NAMES, ELIMINATED, FLEET, Place
from wartable.games.ipw.drafting import objectives, palette, starter
from wartable.games.ipw.kit import Kit
from wartable.games.ipw.kit.counters import Make
from wartable.games.ipw.kit.forces import Posting, read_forces
from wartable.games.ipw.kit.nations import Nations
from wartable.games.ipw.kit.ratings import ratings_of, rerated
from wartable.games.ipw.scenario import ScenarioFile, UnitEntry
from wartable.games.ipw.sides import PAKISTAN, SIDE_OF, SIDES, Nation
from wartable.games.ipw.soundness import holds
from wartable.games.ipw.state import STATUS_NAMES, State
from wartable.games.ipw.view.counters import plain
from wartable.packs.scenarios import Entries, HexText, parse_scenario
from wartable.packs.words import hex_number, keyword

BOXES = {name: box for box, name in BOX_NAMES.items()}
ANY_SEA = "Any sea hex"
MARKERS = {"interdicted": "interdiction", "destroyed": "target_destroyed", "contaminated": "contaminated"}


class IpwDrafter(ScenarioDrafter[ScenarioFile]):
    shape, entry, required = ScenarioFile, UnitEntry, {"game": "ipw", "era": "1971"}
    keys = dict.fromkeys(objectives.SETTINGS, "")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._kit: Kit = setup.rules.kit
        scenario = setup.scenario
        self._own = parse_scenario(scenario.name, scenario.text, "ipw", ScenarioFile)
        self._postings = read_forces(setup.pack, self._kit.theatre, Entries(scenario.name), self._own, self._kit.era)[0]

    @cached_property
    def _kinds(self) -> dict[str, tuple[Nation, Make]]:
        return palette.kinds(self.setup.pack, self._kit, self._postings)

    @cached_property
    def _posted(self) -> dict[str, Posting]:
        return {posting.id: posting for posting in self._postings}

    def _palette(self) -> Palette:
        return palette.palette(self._kit, self._kinds)

    def draft(self) -> Draft:
        return self.draft_at(self.setup.rules.start())

    def draft_at(self, state: State) -> Draft:
        kit = self._kit

        def hexes(marked: tuple[Hex, ...]) -> list[HexText]:
            return [*grid.names(marked)]

        paid = kit.tables.points.air_campaign * kit.switches.air_campaign
        file = replace(
            self._own,
            title=self.setup.rules.scenario_title,
            setup=None,
            objectives=[],
            objective_points={},
            reacting=[],
            turn=state.turn,
            phasing=None if state.phasing == kit.first else state.phasing,
            impulse=state.impulse,
            segment=state.segment,
            step=state.step,
            moved=None if state.moved == (state.segment not in ("reinforcement", "movement")) else state.moved,
            resolved=hexes(state.resolved),
            points={side: state.points[side] + paid * (side == PAKISTAN) for side in SIDES},
            interdicted=hexes(state.interdicted),
            destroyed=hexes(state.destroyed),
            contaminated=hexes(state.contaminated),
            intervened=[*state.intervened],
            d_day=state.d_day,
            clash=state.clash,
            special_attacks={side: made for side, made in state.specials.items() if made},
            first_special=state.first_special,
        )
        sheets = [read_sheet(self.setup.pack, map) for map in kit.theatre.maps.values()]
        draft = self._drafted(file, [self._unit(posting, state) for posting in self._postings], sheets)
        objectives.put(draft, {hex: objective.points for hex, objective in kit.objectives.items()})
        return draft

    def _unit(self, posting: Posting, state: State | None = None) -> DraftUnit:
        reacts = bool(state) and keyword(posting.id) in map(keyword, self._own.reacting)
        values: Values = {**ratings_of(posting.make), "name": posting.name, "status": [], "reacts": reacts}
        unit = DraftUnit(posting.id, palette.kind_id(posting.nation, posting.make), _name(posting.place), values=values)
        number = self._kit.unit_numbers.get(posting.id)
        if state and number is not None:
            values["status"] = [word for word, flag in STATUS_NAMES.items() if state.status[number] & flag]
            if state.at[number]:
                unit.place = _name(state.at[number])
                unit.kept = {"reactions": state.reactions[number]}
                if base := state.flying.get(number):
                    unit.kept |= {"base": _name(base), "over": unit.place}
                return unit
        if posting.intervenes:
            values["after_d_day"] = posting.turn
        else:
            unit.turn = posting.turn or None
        return unit

    def starter(self, sheets: list[DraftSheet]) -> Draft:
        if not sheets:
            raise BadFile("Indo-Pakistani Wars needs a map")
        plot = Plot(sheets[0])
        file, postings, prizes = starter.begin(plot, self.setup.pack, self._kit.tables)
        draft = self._drafted(file, [self._unit(posting) for posting in postings], [plot.sheet(), *sheets[1:]])
        objectives.put(draft, prizes)
        return draft

    def _file(self, draft: Draft, terms: Terms) -> ScenarioFile:
        cells = self._cells(draft)
        units = [unit for unit in draft.units if unit.place or self._afloat(unit)]
        file = self._read(
            terms
            | {
                "maps": [sheet.folder for sheet in draft.sheets],
                "units": {unit.id: self._entry(unit, cells) for unit in units},
                "reacting": [unit.id for unit in units if unit.values.get("reacts")],
                "objective_points": objectives.points(draft, cells),
            }
        )
        marked = {key: [h for h in getattr(file, key) if hex_number(str(h)) in cells] for key in (*MARKERS, "resolved")}
        return replace(file, d_day=file.d_day * bool(file.intervened), **marked)

    def _kind(self, unit: DraftUnit) -> tuple[Nation, Make]:
        return self._kinds[self._template(unit).id]

    def _afloat(self, unit: DraftUnit) -> bool:
        return self._kind(unit)[1].domain == "naval"

    def _entry(self, unit: DraftUnit, cells: Mapping[Hex, Cell]) -> Terms:
        nation, make = self._kind(unit)
        after = unit.values.get("after_d_day")
        return {
            "class": make.id,
            "nation": nation,
            "name": unit.values.get("name") or None,
            "at": unit.place or ANY_SEA,
            "turn": None if after is not None else unit.turn or (None if unit.place else 1),
            "after_d_day": after,
            "base": unit.kept["base"] if _flying(unit, cells) else None,
            "reactions": unit.kept.get("reactions", 0),
            "status": listed(unit.values, "status"),
            "ratings": changed(unit, ratings_of(make)),
            "provenance": self._provenance(unit),
        }

    def _provenance(self, unit: DraftUnit) -> str | None:
        """A unit that stands as it did is not made the owner's by being saved again."""
        if (posting := self._posted.get(unit.id)) is None or posting.provenance == "owner":
            return None
        before, after = (
            (each.template, each.place, each.turn or None, each.values.get("after_d_day"))
            for each in (self._unit(posting), unit)
        )
        return posting.provenance if before == after else None

    def _counter(self, unit: DraftUnit, template: Template) -> Counter:
        nation, make = self._kinds[template.id]
        make = rerated(make, {name: figure(unit.values, name, usual) for name, usual in ratings_of(make).items()})
        name, broken = str(unit.values.get("name") or unit.id), "broken" in listed(unit.values, "status")
        return plain(unit.id, name, nation, make, broken, make.standoff)

    def _markers(self, file: ScenarioFile) -> list[MapMarker]:
        return [MapMarker(kind, key.title(), str(hex)) for key, kind in MARKERS.items() for hex in getattr(file, key)]

    def _faults(self, draft: Draft, cells: Mapping[Hex, Cell]) -> Iterator[DraftFault]:
        numbers, holders, stacks = self._kit.numbers, dict[Hex, str](), Tally[tuple[Hex, str]]()
        for unit, hex in self._placed(draft, cells):
            (nation, make), at = self._kind(unit), cells[hex]
            now = not unit.turn and unit.values.get("after_d_day") is None and not _flying(unit, cells)
            stacks[hex, make.domain] += now
            if problem := _misplaced(make, at, _flying(unit, cells), now):
                yield DraftFault(f"{unit.id} {problem}.", at.hex, unit.id)
            elif now and make.domain == "land" and holders.setdefault(hex, SIDE_OF[nation]) != SIDE_OF[nation]:
                yield DraftFault(f"{unit.id} is in a hex with the enemy (6.0-b).", at.hex, unit.id)
        for (hex, domain), count in stacks.items():
            if count > (most := numbers.stacking if domain == "land" else numbers.airfield_capacity):
                text = f"{grid.name(hex)} holds {count} {domain} units, and the limit is {most}."
                yield DraftFault(text, grid.name(hex), warning=True)
        known = [unit for unit in draft.units if unit.template in self._kinds]
        nations = Nations(self.setup.pack, era := str(draft.settings.get("era")))
        fleets = [unit for unit in known if self._afloat(unit)]
        for unit in known:
            nation, make = self._kind(unit)
            levelled = any(each == nation for each, _ in nations.doctrine) or nation in self._own.doctrine
            if not unit.place and unit not in fleets:
                yield DraftFault(f"{unit.id} has no place, and is left out.", unit=unit.id, warning=True)
            elif not levelled or (make.domain == "air" and nation not in nations.maintenance):
                yield DraftFault(f"{unit.id}: the tables give {nation} no such forces in {era}.", unit=unit.id)
            elif unit in fleets[1:]:
                yield DraftFault(f"{unit.id}: there is one Task Force (17.0-a).", unit=unit.id)
            elif (box := BOXES.get(unit.place or "")) == ELIMINATED:
                if unit.turn or unit.values.get("after_d_day") is not None:
                    yield DraftFault(f"{unit.id} cannot arrive eliminated.", unit=unit.id)
            elif box and not (holds(box, nation, make) and (box != FLEET or fleets)):
                yield DraftFault(f"{unit.id} cannot be in {unit.place} (5.5-a).", unit=unit.id)
        supplied = {self._kind(unit)[0] for unit in known if unit.place and self._kind(unit)[1].role == "source"}
        for side in SIDES:
            if side not in supplied:
                yield DraftFault(f"{side} has no source of supply, such as a depot (9.2-a).", warning=True)
        yield from objectives.faults(draft, cells)


def _name(place: Place) -> str | None:
    return None if place == NOWHERE else BOX_NAMES.get(place) or grid.name(place)


def _flying(unit: DraftUnit, cells: Mapping[Hex, Cell]) -> bool:
    """An aircraft lands when the designer moves it, or its base is gone."""
    base = str(unit.kept.get("base"))
    based = base in BOXES or hex_number(base) in cells
    return based and unit.kept.get("over") == unit.place and not unit.turn


def _misplaced(make: Make, at: Cell, flying: bool, now: bool) -> str:
    if at.terrain == "neutral":
        return "is in a neutral country"
    if make.domain == "air":
        return "" if flying or ("airfield" in at.features and at.terrain != "sea") else "needs an airfield (12.2-h)"
    if make.domain == "naval":
        return "" if at.terrain == "sea" else "needs a sea hex (17.0-a)"
    return "is at sea" if at.terrain == "sea" and not (now and "amphibious" in make.categories) else ""
