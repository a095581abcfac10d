"""What the drafters of the hex games share: a scenario file as settings and units, and back."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.sheet import Cell
from wartable.engine import views
from wartable.engine.drafts import (
    Appearance,
    Detail,
    Draft,
    Drafter,
    DraftFault,
    DraftSheet,
    DraftUnit,
    Palette,
    Template,
    Values,
)
from wartable.engine.forms import BlankChoice
from wartable.engine.plots import Plot
from wartable.engine.state import GameState
from wartable.errors import BadFile
from wartable.packs.toml_writer import toml_text
from wartable.packs.words import hex_number, keyword

S = TypeVar("S", bound=GameState)
F = TypeVar("F", bound=msgspec.Struct)
Terms = dict[str, Any]  # a scenario file as plain data

HEADLINE = [Detail("title", "Title", "text"), Detail("description", "Description", "prose")]
POSITION = "The position"


def words(id: str) -> str:
    return id[:1].upper() + id[1:].replace("_", " ")


def choices(ids: Iterable[str]) -> list[BlankChoice]:
    return [BlankChoice(id, ids[id] if isinstance(ids, Mapping) else words(id)) for id in ids]


def stated(terms: Terms, defaults: Terms | None = None) -> Terms:
    """Without what is None, or as it would be anyway."""
    defaults = defaults or {}
    return {
        key: stated(value, usual if isinstance(usual, dict) else None) if isinstance(value, dict) else value
        for key, value in terms.items()
        if value is not None and value != (usual := defaults.get(key))
    }


def plain(value: object) -> Any:
    """As JSON has it."""
    return msgspec.json.decode(msgspec.json.encode(value))


def figure(values: Values, name: str, usual: int = 0) -> int:
    value = values.get(name)
    return value if isinstance(value, int) else usual


def listed(values: Values, name: str) -> list[str]:
    value = values.get(name)
    return value if isinstance(value, list) else []


def changed(unit: DraftUnit, usual: Mapping[str, int]) -> Terms:
    """The ratings in which a unit differs from its counter."""
    return {name: value for name in usual if (value := unit.values.get(name)) not in (None, usual[name])}


class ScenarioDrafter(Drafter, Generic[F]):
    """A setting's id is its key in the file, with dots between the parts, unless `keys` gives another."""

    shape: type[F]
    entry: type[msgspec.Struct]  # of its units
    required: Mapping[str, str]  # the keys that have no default, with any value
    keys: Mapping[str, str] = {}  # "" for a setting that the game converts itself

    @abstractmethod
    def _palette(self) -> Palette: ...

    @abstractmethod
    def _file(self, draft: Draft, terms: Terms) -> F:
        """The draft's scenario, given its settings and what it has kept."""

    @abstractmethod
    def _counter(self, unit: DraftUnit, template: Template) -> views.Counter: ...

    @abstractmethod
    def _faults(self, draft: Draft, cells: Mapping[Hex, Cell]) -> Iterator[DraftFault]: ...

    def _markers(self, file: F) -> list[views.MapMarker]:
        return []

    def _rows(self, draft: Draft) -> range:
        """Of the play area."""
        return range(100)

    @cached_property
    def _kept_palette(self) -> Palette:
        return self._palette()

    def palette(self) -> Palette:
        return self._kept_palette

    @cached_property
    def _templates(self) -> dict[str, Template]:
        return {template.id: template for template in self.palette().templates}

    def _beside(self, state: S) -> S:
        """A copy that has its components, as a checkpoint may not."""
        state = state.copy()
        state.kit = self.setup.rules.kit
        return state

    def _paths(self) -> Iterator[tuple[Detail, list[str]]]:
        for detail in self.palette().settings:
            if key := self.keys.get(detail.id, detail.id):
                yield detail, key.split(".")

    def _drafted(self, file: F, units: list[DraftUnit], sheets: list[DraftSheet]) -> Draft:
        terms, settings = plain(file), {}
        del terms["units"]
        for detail, path in self._paths():
            value = terms
            for part in path:
                value = value[int(part)] if isinstance(value, list) else (value or {}).get(part)
            if detail.kind == "choice":
                value = next((each.id for each in detail.choices if keyword(each.id) == keyword(str(value))), None)
            elif detail.kind == "hexes":
                value = [grid.name(hex) for text in value or () if (hex := hex_number(str(text)))]
            settings[detail.id] = value
        return Draft(settings, units, sheets, kept={"terms": terms})

    def _terms(self, draft: Draft) -> Terms:
        terms = plain(self._read({**self.required, **self._table(draft.kept, "terms")}))
        for detail, (*parents, last) in self._paths():
            if detail.id in draft.settings:
                holder, value = terms, draft.settings[detail.id]
                for part in parents:
                    holder[part] = holder.get(part) or {}
                    holder = holder[part]
                if isinstance(holder, list):
                    holder[int(last)] = holder[int(last)] if value is None else value
                elif value is None:
                    holder.pop(last, None)
                else:
                    holder[last] = deepcopy(value)
        return {**self.required, **terms}

    @staticmethod
    def _table(kept: Mapping[str, Any], key: str) -> Terms:
        return dict(value) if isinstance(value := kept.get(key), dict) else {}

    def _read(self, terms: Terms) -> F:
        try:
            return msgspec.convert(terms, self.shape, strict=False)
        except msgspec.ValidationError as error:
            raise BadFile(f"The scenario cannot be written: {error}") from error

    def _template(self, unit: DraftUnit) -> Template:
        if unit.template not in self._templates:
            raise BadFile(f"{unit.id[:60]} is of a kind that this game does not have: {unit.template[:60]!r}")
        return self._templates[unit.template]

    @staticmethod
    def _cells(draft: Draft) -> dict[Hex, Cell]:
        return {hex: cell for sheet in draft.sheets for hex, cell in Plot(sheet).cells.items()}

    def files(self, draft: Draft, name: str) -> dict[str, str]:
        if twice := _repeated(draft):
            raise BadFile(f"Two units have the id {twice[0][:60]}")
        terms = plain(self._file(draft, self._terms(draft)))
        units = terms.pop("units")
        defaults = plain(self._read(dict(self.required))) | dict.fromkeys((*self.required, "format"))
        usual = plain(self.entry())
        listing = {id: _brief(stated(entry, usual)) for id, entry in units.items()}
        return {f"scenarios/{name}.toml": toml_text(stated(terms, defaults) | {"units": listing})}

    def appearance(self, draft: Draft) -> Appearance:
        known = [unit for unit in draft.units if unit.template in self._templates]
        try:
            markers = self._markers(self._file(draft, self._terms(draft)))
        except BadFile:
            markers = []
        rows = self._rows(draft)
        outside = [grid.name(hex) for hex in self._cells(draft) if hex // 100 not in rows]
        return Appearance([self._counter(unit, self._template(unit)) for unit in known], markers, outside)

    def faults(self, draft: Draft) -> list[DraftFault]:
        cells, boxes = self._cells(draft), {box.name for box in self.palette().boxes}
        faults = [DraftFault(f"Two units have the id {id}.", unit=id) for id in _repeated(draft)]
        turns = figure(draft.settings, "turns", 99)
        if figure(draft.settings, "turn") > turns:
            faults.append(DraftFault(f"The game ends with turn {turns}.", setting="turn"))
        for unit in draft.units:
            if unit.template not in self._templates:
                faults.append(DraftFault(f"{unit.id} is of a kind that this game does not have.", unit=unit.id))
            elif unit.place and unit.place not in boxes and hex_number(unit.place) not in cells:
                faults.append(DraftFault(f"{unit.id} is off the map.", unit=unit.id))
            elif unit.turn and unit.turn > turns:
                faults.append(DraftFault(f"{unit.id} arrives after the last turn.", unit=unit.id, warning=True))
        return [*faults, *self._faults(draft, cells)]

    def _placed(self, draft: Draft, cells: Mapping[Hex, Cell]) -> Iterator[tuple[DraftUnit, Hex]]:
        """The units of known kinds that stand or arrive on the map."""
        for unit in draft.units:
            if unit.template in self._templates and (hex := hex_number(unit.place or "")) and hex in cells:
                yield unit, hex


def _repeated(draft: Draft) -> list[str]:
    counts = Counter(keyword(unit.id) for unit in draft.units)
    return [*dict.fromkeys(unit.id for unit in draft.units if counts[keyword(unit.id)] > 1)]


def _brief(entry: Terms) -> object:
    """A unit that has only a place is written as that."""
    return entry.popitem()[1] if entry.keys() in ({"hex"}, {"at"}) else entry
