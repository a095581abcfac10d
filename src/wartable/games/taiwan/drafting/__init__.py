"""Next War: Taiwan in the editor. A draft keeps its scenario's `forces`, and states what differs from them."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.sheet import Cell, Hexside
from wartable.engine.drafts import Appearance, Draft, DraftFault, DraftSheet, DraftUnit, Palette, Template, Values
from wartable.engine.map_drafts import read_sheet
from wartable.engine.plots import Plot
from wartable.engine.rules import Setup
from wartable.engine.scenario_drafts import ScenarioDrafter, Terms, changed, figure, listed, plain, stated
from wartable.engine.views import Counter, MapMarker
from wartable.errors import BadFile
from wartable.games.taiwan.drafting import ground, palette, positions, starter
from wartable.games.taiwan.events.wording import at_place
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import HALVES, Unit, stacking_points
from wartable.games.taiwan.kit.forces import counters_of
from wartable.games.taiwan.kit.ratings import ratings_of, rerated
from wartable.games.taiwan.kit.terrain import MOUNTAINS
from wartable.games.taiwan.opening import OFF_THE_TABLE
from wartable.games.taiwan.places import ELIMINATED
from wartable.games.taiwan.scenario import ScenarioFile, UnitEntry
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC
from wartable.games.taiwan.soundness import can_be
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import counters
from wartable.packs.words import hex_number, keyword

ONE_MAP = "Next War: Taiwan is played on one map"
UNSEEN = ("missions", "box", "marker", "left", "assaults", "held", "way")  # of a unit's entry


class TaiwanDrafter(ScenarioDrafter[ScenarioFile]):
    shape, entry, required = ScenarioFile, UnitEntry, {"game": "taiwan"}
    keys = dict.fromkeys(("prc_hexes", "prc_beachheads"), "")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._kit: Kit = setup.rules.kit
        self._counters = counters_of(setup.pack)

    @cached_property
    def _kinds(self) -> dict[str, Unit]:
        return palette.kinds(self._kit, self._counters)

    def _palette(self) -> Palette:
        return palette.palette(self._kit, self._kinds)

    def draft(self) -> Draft:
        return self._draft(positions.by_number(self._kit), self._beside(self.setup.rules.start()))

    def draft_at(self, state: State) -> Draft:
        state = self._beside(state)
        return self._draft(positions.position(positions.by_number(self._kit), state), state)

    def _draft(self, file: ScenarioFile, state: State) -> Draft:
        pieces = positions.pieces(self.setup.rules.start(), state)
        file = replace(file, title=self.setup.rules.scenario_title)
        return self._with(file, [*map(self._unit, pieces)], read_sheet(self.setup.pack, self._kit.island.map))

    def _with(self, file: ScenarioFile, units: list[DraftUnit], sheet: DraftSheet) -> Draft:
        corps = dict.fromkeys(palette.CORPS, (1, 99)) | {name.upper(): rows for name, rows in file.corps_rows.items()}
        draft = self._drafted(replace(file, corps_rows=corps), units, [sheet])
        draft.settings["prc_hexes"] = [hex for hex, side in file.control.items() if side == PRC and hex_number(hex)]
        draft.settings["prc_beachheads"] = [hex for hex, side in file.beachheads.items() if side == PRC]
        draft.kept["listed"] = [unit.id for unit in units if unit.id in self._counters]
        return draft

    def _unit(self, piece: positions.Piece) -> DraftUnit:
        unit, entry = piece.unit, piece.entry
        values: Values = {**ratings_of(unit), "name": unit.name, "status": entry.status, "damage": entry.damage}
        kept = {key: value for key, value in stated(plain(entry), plain(UnitEntry())).items() if key in UNSEEN}
        kept |= {"usual": [piece.place, entry.turn]} if piece.usual else {}
        kept |= {"implied": True} if piece.implied else {}
        template = unit.id
        if entry.like:
            kept["like"] = like = next(id for id in self._counters if keyword(id) == keyword(entry.like))
            template = palette.copy_of(self._kinds, self._counters[like])
        return DraftUnit(unit.id, template, piece.place, entry.turn, values | {"aboard": piece.ship}, kept=kept)

    def starter(self, sheets: list[DraftSheet]) -> Draft:
        if len(sheets) != 1:
            raise BadFile(ONE_MAP)
        plot = Plot(sheets[0])
        ground.complete(plot)
        file, pieces = starter.begin(plot, self._kit, self.setup.title)
        return self._with(file, [*map(self._unit, pieces)], plot.sheet())

    def _file(self, draft: Draft, terms: Terms) -> ScenarioFile:
        if len(draft.sheets) != 1:
            raise BadFile(ONE_MAP)
        aims = terms.pop("objectives", None) or {}
        if aims.get("major") is not None:
            terms["objectives"] = {"minor": aims["major"]} | aims
        for key, setting in (("control", "prc_hexes"), ("beachheads", "prc_beachheads")):
            others = {at: side for at, side in terms[key].items() if side != PRC or not hex_number(at)}
            terms[key] = others | dict.fromkeys(listed(draft.settings, setting), PRC)
        if terms.get("ledger") and terms.get("step") != self._table(draft.kept, "terms").get("step"):
            terms["ledger"] |= {"second_go": False, "passed": [], "resolved": [], "lifted": {}, "unloaded": {}}
        units = {unit.id: unit for unit in draft.units}
        entries = {id: self._entry(unit, units) for id, unit in units.items()}
        terms["units"] = {id: entry for id, entry in entries.items() if entry or not units[id].kept.get("implied")}
        gone = [id for id in (*terms["without"], *listed(draft.kept, "listed")) if str(id) not in units]
        file = self._read(terms | {"without": [*dict.fromkeys(map(str, gone))] if terms["forces"] else []})
        held = {unit.place for unit in draft.units if self._like(unit).kind == "ground" and not unit.turn}
        return positions.pruned(file, Plot(draft.sheets[0]), self._kit, held)

    def _like(self, unit: DraftUnit) -> Unit:
        return self._counters.get(str(unit.kept.get("like"))) or self._kinds[self._template(unit).id]

    def _entry(self, unit: DraftUnit, units: Mapping[str, DraftUnit]) -> Terms:
        like, name = self._like(unit), unit.values.get("name")
        entry = {key: unit.kept[key] for key in UNSEEN if key in unit.kept and key != "way"}
        entry |= {"status": listed(unit.values, "status"), "damage": unit.values.get("damage")}
        entry |= {"ratings": changed(unit, ratings_of(like)), "like": like.id if like.id != unit.id else None}
        entry["name"] = name if name != (like.name if like.id == unit.id else unit.id) else None
        if ship := _ship(unit, units):
            entry["at"] = ship.id
        elif unit.kept.get("usual") != [unit.place, unit.turn]:
            entry.pop("held", None)
            if unit.turn and unit.place and like.kind not in ("air", "sof"):
                entry |= {"turn": unit.turn, "arrives": unit.place}
            elif unit.turn:
                entry |= {"turn": unit.turn, "way": unit.kept.get("way")}
            else:
                entry["at"] = unit.place or OFF_THE_TABLE
        if not ship:
            entry.pop("assaults", None)
        return {key: value for key, value in entry.items() if value or (key == "left" and value == 0)}

    def _rated(self, unit: DraftUnit) -> Unit:
        like = self._like(unit)
        ratings = {name: figure(unit.values, name, usual) for name, usual in ratings_of(like).items()}
        return replace(rerated(like, ratings), id=unit.id, name=str(unit.values.get("name") or unit.id))

    def _counter(self, unit: DraftUnit, template: Template) -> Counter:
        return counters.plain(self._kit, self._rated(unit), _flipped(unit))

    def appearance(self, draft: Draft) -> Appearance:
        terms, rows = draft.settings, self._rows(draft)
        spans = {
            name: range(figure(terms, f"corps_rows.{name}.0", 1), figure(terms, f"corps_rows.{name}.1", 99) + 1)
            for name in palette.CORPS
        }
        land = [hex for hex, at in self._cells(draft).items() if at.terrain != "sea" and hex // 100 in rows]
        corps = {hex: [name for name, span in spans.items() if hex // 100 in span] for hex in land}
        boundaries = [
            Hexside(grid.name(hex), grid.name(near), "corps_boundary", "")
            for hex in land
            for near in grid.around(hex)
            if near > hex and corps.get(near, corps[hex]) != corps[hex]
        ]
        return replace(super().appearance(draft), hexsides=boundaries)

    def _markers(self, file: ScenarioFile) -> list[MapMarker]:
        held = [hex for hex, side in file.control.items() if side == PRC and hex_number(hex)]
        return [
            *(MapMarker("control", "PRC control", hex, side=PRC) for hex in held),
            *(MapMarker("beachhead", "Beachhead", hex, side=side) for hex, side in file.beachheads.items()),
        ]

    def _rows(self, draft: Draft) -> range:
        return range(figure(draft.settings, "rows.0", 1), figure(draft.settings, "rows.1", 99) + 1)

    def _faults(self, draft: Draft, cells: Mapping[Hex, Cell]) -> Iterator[DraftFault]:
        units, holders, weights = {unit.id: unit for unit in draft.units}, dict[Hex, str](), Tally[Hex]()
        for unit, hex in self._placed(draft, cells):
            like, at = self._like(unit), cells[hex]
            if _ship(unit, units):
                continue
            if self._kit.terms.air_naval_only:
                yield DraftFault(
                    f"{unit.id} is on the map, which this scenario does not use (18.3.7-d).", at.hex, unit.id
                )
            elif problem := ground.misplaced(like, at):
                yield DraftFault(f"{unit.id} {problem}.", at.hex, unit.id)
            elif not unit.turn and holders.setdefault(hex, like.side) != like.side:
                yield DraftFault(f"{unit.id} is in a hex with the enemy (S8.3-a).", at.hex, unit.id)
            elif not unit.turn and like.kind == "ground":
                weights[hex] += like.faces[-1 if _flipped(unit) else 0].stack
        numbers = self._kit.numbers
        for hex, weight in weights.items():
            most = numbers.stacking_mountain if cells[hex].terrain in MOUNTAINS else numbers.stacking
            if weight > HALVES * most:
                text = f"{grid.name(hex)} holds {stacking_points(weight)} SP, and the limit is {most} (S8.1-a)."
                yield DraftFault(text, grid.name(hex), warning=True)
        for unit in draft.units:
            if unit.template in self._kinds and not _ship(unit, units) and (problem := self._astray(unit)):
                yield DraftFault(f"{unit.id} {problem}.", unit=unit.id)
            if unit.values.get("aboard") and not _ship(unit, units):
                text = f"{unit.id} is not aboard {unit.values['aboard']!s:.60}, which is elsewhere."
                yield DraftFault(text, unit=unit.id, warning=True)
        sides = {self._like(unit).side for unit in draft.units if unit.template in self._kinds}
        yield from (
            DraftFault(f"The {side} have no units.", warning=True) for side in (PRC, ALLIES) if side not in sides
        )
        for sheet in draft.sheets[:1]:
            yield from ground.faults(Plot(sheet), self._rows(draft))

    def _astray(self, unit: DraftUnit) -> str:
        """Why a piece cannot be in its box, if that is so."""
        kit, like = self._kit, self._like(unit)
        area = next((area for area in kit.display.areas if kit.label(area) == unit.place), None)
        if unit.turn and unit.place == kit.label(ELIMINATED):
            return "cannot arrive eliminated"
        if area is None or (unit.turn and like.kind in ("air", "sof")):
            return ""
        if not can_be(kit, like, area):
            return f"cannot be {at_place(kit, area)}"
        enemy = kit.display.kind[area] == "box" and kit.display.areas[area].owner == ENEMY[like.side]
        return f"cannot be {at_place(kit, area)}, which is the enemy's" * enemy


def _flipped(unit: DraftUnit) -> bool:
    return any(word in ("reduced", "converted") for word in listed(unit.values, "status"))


def _ship(unit: DraftUnit, units: Mapping[str, DraftUnit]) -> DraftUnit | None:
    """The one that it names, if they are in one place."""
    ship = units.get(str(unit.values.get("aboard")))
    together = ship and ship.place and unit.place in (None, ship.place) and not (unit.turn or ship.turn)
    return ship if together else None
