"""18.1: setting up."""

from __future__ import annotations

from functools import lru_cache

from wartable.board.grid import NOWHERE, Hex
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan import dispositions
from wartable.games.taiwan.dispositions import Spot
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit, UnitNumber
from wartable.games.taiwan.kit.island import Island
from wartable.games.taiwan.kit.mix import JAPANESE_BRIGADE
from wartable.games.taiwan.kit.schedule import BEFORE_PLAY, HOMES
from wartable.games.taiwan.places import AREAS, INSHORE, LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.politics import Notice
from wartable.games.taiwan.rules import access, boarding, intervention, scoring, stacking
from wartable.games.taiwan.rules.questions import Bar, about_place, about_unit
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Side
from wartable.games.taiwan.state import State
from wartable.packs.faults import Faulty
from wartable.packs.scenarios import Entries
from wartable.packs.words import hex_number

HQ_CITIES = ("taipei", "taichung", "kaohsiung")
PRC_RULES: dict[Notice | None, str] = {
    "strategic_surprise": "18.3.4-a",
    "tactical_surprise": "18.3.5-b",
    "extended_reinforcements": "18.3.6-b",
}

HOLD: Option[None] = Option("hold", "Hold it back until the US is at level 3", None)
AUTOMATIC: Option[None] = Option("automatic", "Set up the rest automatically", None)


def corps_area(kit: Kit, unit: Unit) -> tuple[Hex, ...]:
    """18.1.2.1-a. A corps whose rows hold no land has the whole map."""
    return _rows(kit.island, kit.corps_rows.get(unit.formation, range(100))) or _rows(kit.island, range(100))


@lru_cache(maxsize=64)
def _rows(island: Island, rows: range) -> tuple[Hex, ...]:
    return tuple(sorted(hex for hex in island.land if hex // 100 in rows))


def only_place(kit: Kit, entries: Entries, unit: UnitNumber) -> Place:
    """18.1.1-a, 18.1.2.4-a, 18.1.2.4-b, 18.1.4.2-a: where a piece starts if there is no choice, or else nowhere."""
    counter, where = kit.units[unit], kit.forces.setup.get(unit, ())
    if counter.kind == "ground" and "marine" not in counter.traits and len(where) > 1:
        where = tuple(word for word in where if AREAS.get(word) != INSHORE)  # only Marines start afloat
    if "home" in where:
        return HOMES[counter.nation]  # 18.1.2-d
    if "counter_start" in where and kit.terms.air_naval_only and hex_number(counter.start):
        return TAIWAN  # whatever the map
    if "counter_start" in where:
        start = _counter_start(kit, entries, counter)
        return TAIWAN if kit.terms.air_naval_only and start > LAST_AREA else start  # 18.3.7-i
    if len(where) == 1 and where[0] in AREAS:
        return kit.place_named(entries, f"the start of {counter.id}", where[0])
    return NOWHERE


def _counter_start(kit: Kit, entries: Entries, counter: Unit) -> Place:
    """A start that the map does not have is the fault of the counter's row."""
    try:
        start = kit.place_named(entries, f"the start of {counter.id}", counter.start)
        if start > LAST_AREA and start not in kit.island.land:
            raise entries.fault(f"the start of {counter.id}", f"{kit.label(start)} is at sea")
    except Faulty as error:
        rows = [row for row in kit.pack.table("ground.csv", "id") if row.name("id").upper() == counter.id]
        raise (rows[0].fault("start", error.faults[0].problem) if rows else error) from None
    return start


def _choices(state: State, unit: UnitNumber) -> tuple[str, ...]:
    """As setup.csv words them. 8.1.4.1-d, 8.1.4.3-c and 8.2.1.2-b, for what is received before play."""
    kit, counter = state.kit, state.kit.units[unit]
    if unit in kit.forces.setup:
        mapless = kit.terms.air_naval_only and counter.nation == "ROC"
        return ("taiwan-inshore",) if mapless else kit.forces.setup[unit]
    if state.due[unit].entry == "reserve":
        return ("corps_area",)
    if counter.kind != "ship":
        return ("japan-box",) if counter.kind == "air" else ("us-box", "japan-box")
    if kit.terms.air_naval_only:
        return ("us-box",)  # 18.3.7-f
    return ("us-box", "sea-of-japan", "northern-approaches", "central-approaches", "japan-box")


def _unplaced(state: State) -> list[UnitNumber]:
    received = [unit for unit, due in state.due.items() if due.turn == BEFORE_PLAY and due.entry != "wing"]
    return [unit for unit in (*state.kit.forces.setup, *sorted(received)) if state.at[unit] == NOWHERE]


def _taken(state: State, side: Side) -> set[Place]:
    """Marines and HQs do not count towards one to a hex."""
    units = state.kit.units
    return {state.at[n] for n in state.kit.ground[side] if not units[n].hq and "marine" not in units[n].traits}


@lru_cache(maxsize=1024)
def _ranks(kit: Kit, unit: UnitNumber) -> tuple[list[Hex], ...]:
    """The hexes of its corps' area that a unit may start in, by preference. Infantry has the urban ones first."""
    counter, island = kit.units[unit], kit.island
    area = [hex for hex in corps_area(kit, counter) if counter.hq or island.can_stand(counter.gait, hex)]
    if counter.hq:  # 18.1.2-c
        ranks = [island.urban & frozenset().union(*map(island.having, HQ_CITIES)), island.clearable]
    elif counter.vehicle:
        ranks = [island.urban, island.cities, island.clearable, island.land]
    else:
        ranks = [island.urban, island.clearable, island.clearable - island.urban, island.land - island.urban]
    return tuple([hex for hex in area if hex in rank] for rank in ranks)


def _vehicles_waiting(state: State, corps: str) -> int:
    units = state.kit.units
    unplaced = [units[unit] for unit in state.kit.forces.setup if state.at[unit] == NOWHERE]
    return sum(counter.vehicle and not counter.hq and counter.formation == corps for counter in unplaced)


def _garrisons(state: State, unit: UnitNumber) -> list[Hex]:
    """18.1.2-a, 18.1.2-b. Infantry leaves the vehicles their urban hexes, and a full corps area has its fallbacks."""
    counter, ranks = state.kit.units[unit], _ranks(state.kit, unit)
    taken = () if counter.hq else _taken(state, counter.side)

    def free(hexes: list[Hex]) -> list[Hex]:
        room, stacks, weight = state.kit.island.stacking, state.index.stacks, state.face(unit).stack
        open = [hex for hex in hexes if hex not in taken and weight <= room[hex]]
        return [hex for hex in open if hex not in stacks or stacking.fits(state, (unit,), hex)]

    if not (counter.hq or counter.vehicle):
        urban, clearable, lesser, anywhere = ranks
        ranks = clearable if len(free(urban)) > _vehicles_waiting(state, counter.formation) else lesser, anywhere
    return next(filter(None, map(free, ranks)), [])


def spots(state: State, unit: UnitNumber) -> list[Spot]:
    """18.1.2.2-a, 18.1.2.3-a, 18.2.4-b."""
    kit, counter, where = state.kit, state.kit.units[unit], _choices(state, unit)
    island = kit.island
    if "corps_area" in where:
        return [*_garrisons(state, unit)]
    areas = [AREAS[id] for id in where if id in AREAS and AREAS[id] in kit.display.in_play]
    if counter.kind == "ground" and counter.side == ALLIES:
        return [*areas]
    if counter.kind == "ground":
        ships = [ship for ship in kit.ships[counter.side] if state.at[ship] in areas and _has_berth(state, ship, unit)]
        return [*(area for area in areas if area in kit.display.boxes), *map(boarding.Board, ships)]
    if counter.kind == "air":
        decks = [ship for ship in kit.ships[counter.side] if kit.units[ship].type == "CVN" and state.in_play(ship)]
        return [*map(boarding.Board, decks), *areas]
    if counter.kind == "supply":
        return [*areas, *(hex for hex in island.open_land if hex in island.clearable and "town" in where)]
    if counter.kind == "helicopter":
        return [*areas, *(hex for hex in island.bases if island.features[hex].intersection(where))]
    ports = access.ports(state, counter.side) if "port" in where else []
    sea = island.open_sea if "sea_hex" in where else []
    return [*areas, *ports, *(hex for hex in sea if not state.ships_at(hex, ENEMY[counter.side]))]


def _has_berth(state: State, ship: UnitNumber, unit: UnitNumber) -> bool:
    units = state.kit.units
    if "marine" not in units[unit].traits or not boarding.carries(state, ship, unit):
        return False
    if units[unit].hq:
        return not any(units[other].hq for other in state.cargo(ship))
    return boarding.berths(state, ship) >= state.face(unit).stack


def _in_order(state: State, side: Side) -> list[UnitNumber]:
    """Ships first, so that there is room aboard; then vehicles, so that there are urban hexes for them."""
    units = state.kit.units
    found = [unit for unit in _unplaced(state) if units[unit].side == side]
    found.sort(
        key=lambda unit: (units[unit].kind != "ship", units[unit].hq, not units[unit].vehicle, -state.face(unit).stack)
    )
    return found


def waiting(state: State, side: Side) -> list[UnitNumber]:
    """Of like pieces that start alike, only one is asked about."""
    kit, known, found = state.kit, dict[object, bool](), []
    for unit in _in_order(state, side):
        if (case := (kit.likeness[unit], kit.units[unit].formation, _choices(state, unit))) not in known:
            known[case] = bool(spots(state, unit))
        found += [unit] * known[case]
    return found


def sound_spot(state: State, unit: UnitNumber) -> Spot:
    return dispositions.best(state, unit, spots(state, unit))


def _put(state: State, unit: UnitNumber, spot: Spot) -> None:
    if intervention.only_as_sag(state, unit):
        intervention.send_as_sag(state, unit)
    state.due.pop(unit, None)
    if isinstance(spot, boarding.Board):
        boarding.embark(state, (unit,), spot.ship, _rule(state, unit))
    else:
        state.place(unit, spot)
        state.tell(News(_rule(state, unit), "set_up", state.actor, (unit,), spot))


def _rule(state: State, unit: UnitNumber) -> str:
    counter = state.kit.units[unit]
    if counter.side == PRC:
        return PRC_RULES.get(state.kit.terms.warning, "18.2.4-b")
    if counter.kind in ("air", "supply"):
        return "8.2.1.2-b" if counter.kind == "air" else "18.3-a"
    if counter.nation != "ROC":
        return "8.1.4.3-c" if counter.kind == "ship" else "8.1.4.1-d"
    if counter.hq:
        return "18.1.2-c"
    if counter.kind == "ground":
        return "18.1.2-b" if counter.vehicle else "18.1.2-a"
    return "18.1.2.3-a" if counter.kind == "ship" else "18.1.2.2-a"


def _misplaced(state: State, unit: UnitNumber, place: Place) -> Bar:
    kit, counter, rule = state.kit, state.kit.units[unit], _rule(state, unit)
    if "corps_area" not in _choices(state, unit):
        return f"is not one of the places where {counter} may start", rule
    if place in kit.island.land and place not in corps_area(kit, counter):
        return "is outside the corps' area", "18.1.2.1-a"
    if counter.hq and not _ranks(kit, unit)[0]:
        return "is not an urban, city or installation hex with room for it", rule
    if counter.hq:
        return "is not an urban hex of Taipei, Taichung or Kaohsiung with room for it", rule
    if place in kit.island.urban and place in _ranks(kit, unit)[0] and place not in _taken(state, counter.side):
        return "must be left for the corps' armor and mechanized units, which need urban hexes", "18.1.2-b"
    kinds = "an urban hex" if counter.vehicle else "an urban, city or installation hex"
    return f"is not {kinds} that is still free: units start one to a hex", rule


async def set_up(state: State) -> bool:
    """18.1-a: one piece an act."""
    kit, side = state.kit, state.actor
    if not (units := waiting(state, side)):
        return True

    def choices() -> list[Option[UnitNumber | None]]:
        return [AUTOMATIC, *[kit.unit_options[unit] for unit in units]]

    why = about_unit(state, side, lambda _: ("is not waiting to be set up", "18.1-a"))
    unit = await ask(side, "setup", "18.1-a", "Choose a unit to set up", choices, why)
    if unit is None:
        for unit in _in_order(state, side):
            if spots(state, unit):
                _put(state, unit, sound_spot(state, unit))
        return True

    as_sag = intervention.only_as_sag(state, unit)

    def places() -> list[Option[Spot | None]]:
        found = [kit.options[s] if isinstance(s, int) else boarding.option(state, s.ship) for s in spots(state, unit)]
        return [*found, *[HOLD] * as_sag]

    why, prompt = about_place(state, lambda place: _misplaced(state, unit, place)), f"Set up {kit.units[unit]}"
    prompt += ", as a SAG for good" * as_sag
    if spot := await ask(side, "place", _rule(state, unit), prompt, places, why, about=unit, confirm=True):
        _put(state, unit, spot)
    else:
        intervention.hold_amph(state, unit)
    return False


async def pay_for_options(state: State) -> bool:
    """17.8-a, 18.3-a. Only Japan's brigade is priced in the standard game."""
    kit = state.kit
    for option, price in kit.diplomacy.prices.items():
        if option in kit.switches.on and (kit.advanced or option == JAPANESE_BRIGADE):
            scoring.score(state, price.rule, price.paid_to, price.points, "option")
    return True
