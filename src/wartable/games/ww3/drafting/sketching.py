"""A draft as a state that need not be sound: to draw it, and to point at what is wrong with it."""

from collections.abc import Iterator
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from wartable.board.plane import Point
from wartable.engine.drafts import Appearance, Draft, DraftFault, DraftGroup, DraftPatch, DraftTable, DraftUnit
from wartable.engine.wording import capital, count
from wartable.errors import WartableError
from wartable.games.ww3 import lists, soundness
from wartable.games.ww3.drafting import details
from wartable.games.ww3.drafting.details import Filled
from wartable.games.ww3.drafting.reading import Kept, KeptOfStand
from wartable.games.ww3.ground import laying
from wartable.games.ww3.ground.features import HIGH, TOWNS, Feature, FeatureKind, Layout
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.makes import Make
from wartable.games.ww3.rules import movement, roster
from wartable.games.ww3.ruleset import Ww3Rules
from wartable.games.ww3.sides import BLUE, NAMES, RED, SIDES
from wartable.games.ww3.state import NOWHERE, Army, Command, Order, Place, Stand, State, Unit
from wartable.games.ww3.view import position, table

T = TypeVar("T")
SMALLEST, LARGEST = 50, 12_000  # metres, of a feature


def skirmish(kit: Kit) -> State:
    state, stock = details.bare_state(kit), list(kit.armoury.stock.values())
    state.armies = tuple(Army(name) for name in NAMES)
    for side, group in zip(SIDES, stock * 2, strict=False):
        roster.enrol_list(state, side, group, kit.armoury.makes)
    return state


def _read(kept: dict[str, Any], shape: type[T]) -> T:
    try:
        return msgspec.convert(kept, shape)
    except msgspec.ValidationError as error:
        raise WartableError(f"This draft is damaged: {error}") from error


class Sketch:
    """A ground stand with no place is `waiting`. Whatever lies beyond the table's edge is brought to it."""

    def __init__(self, kit: Kit, draft: Draft) -> None:
        self.settings, self.kept = Filled(draft.settings, details.SETTINGS), _read(draft.kept, Kept)
        self.state = state = details.bare_state(kit)
        self._faults: list[DraftFault] = []
        self._lay_table(draft.table or DraftTable())
        state.first, state.south = (NAMES.index(self.settings.choice(id) or NAMES[BLUE]) for id in ("first", "south"))
        state.armies = tuple(map(self._army, NAMES))
        self.makes = {details.template_id(side, make): make for side in SIDES for make in self._makes(side)}
        for group, units in self._grouped(draft):
            self._enrol(group, units)
        state.reindex()

    def _makes(self, side: int) -> Iterator[Make]:
        armoury = self.state.kit.armoury
        yield from armoury.makes.values()
        for design in self.kept.designs[side]:
            if not any(lists.design_faults(armoury, design)):
                yield lists.designed(armoury, design)

    def _lay_table(self, drawn: DraftTable) -> None:
        width, depth = self.settings.number("width", 6000), self.settings.number("depth", 6000)

        def within(at: Point) -> Point:
            return max(0, min(width, at[0])), max(0, min(depth, at[1]))

        def way(points: list[Point]) -> tuple[Point, ...]:
            inside = tuple(map(within, points))
            return inside if len({*inside}) > 1 else ()

        if beyond := sum(within(patch.at) != patch.at for patch in drawn.patches):
            text = f"The table's edge has pushed in {count(beyond, 'piece')} of terrain."
            self._faults.append(DraftFault(text, setting="width", warning=True))
        features = tuple(self._feature(patch, within(patch.at)) for patch in drawn.patches)
        roads, zone = tuple(filter(None, map(way, drawn.roads))), self.settings.choice("zone") or "temperate"
        self.state.layout = Layout(width, depth, zone, features, roads, way(drawn.river))

    def _feature(self, patch: DraftPatch, at: Point) -> Feature:
        kind: FeatureKind = next((kind for kind in details.KINDS if kind == patch.kind), "wood")
        if kind != patch.kind:
            self._faults.append(DraftFault(f"There is no terrain called {patch.kind[:40]!r}."))
        values = Filled(patch.values, (details.LEVELS, details.FORM))
        levels = values.number("levels", laying.levels_of(kind, self.state.kit.charts)) if kind in HIGH else 0
        width, depth = (max(SMALLEST, min(LARGEST, size)) for size in (patch.width, patch.depth))
        return Feature(kind, at, width, depth, patch.angle % 360, levels, values.number("form", int(kind not in TOWNS)))

    def _army(self, name: str) -> Army:
        settings, id = self.settings, name.lower()
        works = settings.number(f"{id}_dug_in"), settings.number(f"{id}_obstacles")
        if any(works) and settings.choice("defender") != name:
            self._faults.append(DraftFault(f"{name} has field works, but is not the defender.", setting="defender"))
        zone, insignia = settings.choice(f"{id}_zone") or "", settings.text(f"{id}_insignia")[:3]
        return Army(settings.text(f"{id}_name")[:40] or name, zone, "", insignia, *works)

    def _grouped(self, draft: Draft) -> list[tuple[DraftGroup, list[DraftUnit]]]:
        """Blue's come first, and none is empty. A stand with no group joins its side's last, or begins another."""
        size = self.state.kit.numbers.group_size
        named = {group.id: (group, list[DraftUnit]()) for group in draft.groups if group.side in NAMES}
        groups = list(named.values())
        for unit in sorted(draft.units, key=lambda unit: unit.group not in named):
            side = NAMES[unit.template.startswith(NAMES[RED])]
            last = next((pair for pair in reversed(groups) if pair[0].side == side), None)
            if unit.group in named:
                named[unit.group or ""][1].append(unit)
            elif last and len(last[1]) < size:
                last[1].append(unit)
            else:
                groups.append((DraftGroup("", side), [unit]))
        return sorted((pair for pair in groups if pair[1]), key=lambda pair: NAMES.index(pair[0].side))

    def _make(self, unit: DraftUnit, side: int) -> Make:
        if make := self.makes.get(f"{NAMES[side]}/{unit.template.partition('/')[2]}"):
            return make
        self._faults.append(DraftFault(f"{NAMES[side]} has no type called {unit.template[:40]!r}.", unit=unit.id))
        return next(iter(self.makes.values()))

    def _enrol(self, group: DraftGroup, units: list[DraftUnit]) -> None:
        state, side, values = self.state, NAMES.index(group.side), Filled(group.values, details.GROUP)
        members, first = [(unit.id, self._make(unit, side)) for unit in units], len(state.units)
        name, grade, traits = values.text("name")[:40], values.choice("grade") or "C", tuple(values.many("traits"))
        roster.enrol(state, side, name, grade, traits, members, values.flag("command_stand"))
        numbers = {unit.id: n for n, unit in enumerate(units, first)}
        for n, unit in enumerate(units, first):
            state.stands[n] = self._stand(n, unit, numbers)
        for stand in state.stands[first:]:
            if stand.place == "carried" and stand.carrier is not None:
                state.stands[stand.carrier] = replace(state.stands[stand.carrier], passenger=stand.n)
        chosen = [numbers[unit.id] for unit in units if unit.values.get("hq") is True]
        grounded = [n for n in numbers.values() if state.units[n].make.kind in lists.ON_GROUND]
        points, hq = values.number("command_points"), [*chosen, *grounded, first][0]
        state.commands[-1] = Command(hq, points, values.flag("broken"), values.flag("finished"))
        if values.flag("acting"):
            state.acting = len(state.groups) - 1

    def _stand(self, n: int, unit: DraftUnit, numbers: dict[str, int]) -> Stand:
        state, values, kept = self.state, Filled(unit.values, details.STAND), _read(unit.kept, KeptOfStand)
        carrier, away = numbers.get(values.text("carrier")), values.choice("away")
        if values.text("carrier") and carrier is None:
            text = f"{unit.id} rides in {values.text('carrier')[:40]}, which is not in its group."
            self._faults.append(DraftFault(text, unit=unit.id))
        if order := values.choice("order"):
            state.orders[n] = cast(Order, order)
        if retreat := values.choice("retreat"):
            state.picks_retreat[n] = retreat == "ask"
        usual = "table" if unit.at else "carried" if carrier is not None else away or "waiting"
        place = cast(Place, away if away in ("destroyed", "gone") else usual)
        return Stand(
            n,
            place,
            unit.at or NOWHERE,
            unit.facing % 360,
            carrier,
            markers=values.number("markers"),
            spent=values.number("spent"),
            sorties=values.number("sorties"),
            smoke=tuple(kept.smoke),
            light=tuple(kept.light),
            **dict.fromkeys(values.many("status"), True),
        )

    @property
    def is_position(self) -> bool:
        """Or else the players deploy."""
        state, settings = self.state, self.settings
        begun = settings.choice("phase") or settings.choice("phasing") or settings.number("turn", 1) > 1
        stated = any(stand != Stand(stand.n, "waiting", facing=stand.facing) for stand in state.stands)
        ordered = state.acting is not None or any(each != Command(each.hq) for each in state.commands)
        return bool(begun or stated or ordered)

    @property
    def is_diced(self) -> bool:
        layout = self.state.layout
        return self.kept.diced and not (layout.features or layout.roads or layout.river or self.is_position)

    @property
    def is_pick_up(self) -> bool:
        return self.kept.pick_up and self.is_diced and not self.state.units

    def unplaced(self) -> list[Stand]:
        waiting = (stand for stand in self.state.stands if stand.place == "waiting")
        return [stand for stand in waiting if self.state.make(stand).kind in lists.ON_GROUND]

    def faults(self) -> list[DraftFault]:
        state, faults, size = self.state, list(self._faults), self.state.kit.numbers.group_size
        if not self.is_pick_up:
            faults += [DraftFault(f"{NAMES[side]} has no stands.") for side in SIDES if not state.groups_of(side)]
        for group in state.groups:
            if len(group.members) > size:
                text = f"{roster.group_name(group)} has {len(group.members)} stands, and may have {size} (army-b)."
                faults.append(DraftFault(text, unit=state.units[group.members[-1]].id))
        for stand in state.stands:
            if problem := self._problem(stand):
                faults.append(DraftFault(problem, unit=state.units[stand.n].id))
        if self.is_position and (left := self.unplaced()):
            text = f"The players will not deploy, so the base edges will get {count(len(left), 'unplaced stand')}."
            faults.append(DraftFault(text, unit=state.units[left[0].n].id, warning=True))
        return faults

    def _problem(self, stand: Stand) -> str:
        state = self.state
        if stand.place == "table" and (bar := movement.no_room(state, stand, stand.at)):
            return f"{state.name(stand)} cannot stand there. {bar.reason} ({bar.rule})"
        try:
            soundness.check_stand(state, state.units[stand.n], stand)
        except ValueError as error:
            return f"{capital(str(error))}."
        return ""


def appearance(rules: Ww3Rules, sketch: Sketch) -> Appearance:
    state = sketch.state
    tabletop = table.with_table(rules.board(), state).tabletop
    assert tabletop
    every = [Unit("", side, 0, make) for side in SIDES for make in details.makes_of(rules, side)]
    kinds = {table.kind_id(unit): table.stand_kind(rules.kit, unit.make) for unit in every} | tabletop.kinds
    patches = sorted(tabletop.patches, key=lambda patch: patch.number)
    counters = [position.counter(state, stand, None) for stand in state.stands]
    return Appearance(counters, tabletop=replace(tabletop, kinds=kinds, patches=patches))
