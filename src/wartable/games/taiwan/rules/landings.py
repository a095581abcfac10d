"""S8.5.8: amphibious assaults, and every other way off an AMPH."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import at_place, the_place
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber, stacking_points
from wartable.games.taiwan.places import INSHORE, LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.rules import access, beachheads, control, entering, marine_hqs, readiness, stacking, supply
from wartable.games.taiwan.rules.questions import (
    OUT_OF_AREA,
    Bar,
    about_place,
    as_many_as_fit,
    choose_party,
    lands_of,
    party,
    place_options,
)
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import ASSAULTING, DISRUPTED, LANDED, LIFTED, MOVED, UNSUPPLIED, State, Units

Way = Literal["unload", "land", "assault"]

STAY: Option[None] = Option("stay", "Stay aboard", None)
COMMITS: dict[Way, str] = {"unload": "Go ashore", "land": "Land", "assault": "Assault the beach"}


def _hostile_inshore(state: State, side: Side, inshore: Place) -> Bar:
    """S8.5.8-a."""
    if state.owner(inshore) == ENEMY[side] or state.ships_at(inshore, ENEMY[side]):
        return "cannot be assaulted while the enemy controls the inshore box or has ships in it", "S8.5.8-a"
    return None


def may_storm_from(state: State, side: Side, origin: Place) -> bool:
    """S8.5.8-a, S8.5.8-c: whether an AMPH that begins the segment in a place may assault a beach."""
    placed = origin == INSHORE or origin in state.kit.island.assault_hexes
    return placed and not _hostile_inshore(state, side, INSHORE)


def way(state: State, side: Side, place: Place) -> Way:
    """What it would mean to put Marines ashore in a place that they can reach."""
    if place in lands_of(state.kit):
        return "land"
    if place not in state.kit.island.beaches or state.beachheads.get(place) == side:
        return "unload"
    return "assault" if state.stack(place, ENEMY[side]) else "land"


def _afloat_before(state: State, beach: Hex) -> list[UnitNumber]:
    return [unit for unit, hex in state.assaults.items() if hex == beach]


def _too_many(state: State, units: Units, place: Place) -> Bar:
    """S8.5.8-c, S8.5.8-d."""
    kit = state.kit
    if place <= LAST_AREA or way(state, kit.units[units[0]].side, place) != "assault":
        return stacking.crowding(state, units, place)
    most = min(HALVES * kit.numbers.assault_points, stacking.limit(state, place))
    if state.weight([*units, *_afloat_before(state, place)]) > most:
        return f"can be attacked from the sea by no more than {stacking_points(most)} stacking points", "S8.5.8-d"
    return None


def no_landing(state: State, unit: UnitNumber, place: Place) -> Bar:
    """Why a unit that is aboard cannot go ashore in a place."""
    if place == state.at[state.aboard[unit]] and place in state.kit.display.boxes:
        return access.closed_to(state, unit, place)
    return (
        _out_of_reach(state, state.aboard[unit], place)
        or access.closed_to(state, unit, place)
        or _unfit_to_assault(state, unit, place)
        or _too_many(state, (unit,), place)
    )


def _out_of_reach(state: State, ship: UnitNumber, place: Place) -> Bar:
    kit, side, here = state.kit, state.kit.units[ship].side, state.at[ship]
    if place == here and place in (*kit.display.boxes, TAIWAN):  # 18.3.7-h
        return None
    if place == here and place in kit.island.land:
        working = access.holds(state, side, place, "port")
        return access.shut_coast(state, side, place) if working else ("has no working port", "S8.5.8-g")
    if place not in lands_of(kit):
        bar = _no_beach(state, ship, place) or access.shut_coast(state, side, place)
    elif here == kit.display.waters_of(place):  # 5.1.4-d, S8.5.8-b
        bar = _hostile_inshore(state, side, here)
    else:
        bar = "is assaulted from its own inshore box", "5.1.4-d"
    return bar or (("is in a storm, in which nothing lands", "S4.1-d") if state.stormy(place) else None)


def _unfit_to_assault(state: State, unit: UnitNumber, place: Place) -> Bar:
    unfit = not state.face(unit).attack or state.kit.units[unit].hq or state.status[unit] & DISRUPTED
    if unfit and way(state, state.kit.units[unit].side, place) == "assault":
        return "is defended, and the unit cannot attack", "S8.5.8-d"
    return None


def _no_beach(state: State, ship: UnitNumber, place: Place) -> Bar:
    island, side, here = state.kit.island, state.kit.units[ship].side, state.at[ship]
    if place not in island.beaches:
        return "is no beach, nor the port or box in which the ship lies", "2.1-a"
    if place not in island.in_play:
        return OUT_OF_AREA
    if here not in island.assault_hexes or place not in grid.around(here):
        return "is reached only from an assault hex beside it", "2.1-a"
    if way(state, side, place) == "unload" or state.status[ship] & ASSAULTING:
        return None
    if state.status[ship] & MOVED:
        return "can be assaulted only by an AMPH that began the segment inshore, with no enemy there", "S8.5.8-a"
    return _hostile_inshore(state, side, INSHORE)


def _able(state: State, unit: UnitNumber) -> bool:
    ground = unit in state.aboard and state.kit.units[unit].kind == "ground"
    return ground and readiness.ships_move(state) and not state.status[unit] & MOVED


@lru_cache(maxsize=4096)
def _shores_near(kit: Kit, here: Place) -> tuple[Place, ...]:
    """No other place could take troops from a ship that lies here."""
    if here <= LAST_AREA:
        return here, *[land for land in lands_of(kit) if kit.display.waters_of(land) == here]
    return *[here] * (here in kit.island.land), *[
        hex for hex in kit.island.neighbours[here] if hex in kit.island.beaches
    ]


def shores(state: State, unit: UnitNumber) -> list[Place]:
    near = _shores_near(state.kit, state.whereabouts(unit)) if _able(state, unit) else ()
    return [place for place in near if not no_landing(state, unit, place)]


def can_go_ashore(state: State, unit: UnitNumber) -> bool:
    if _able(state, unit):
        for place in _shores_near(state.kit, state.at[state.aboard[unit]]):
            if not no_landing(state, unit, place):
                return True
    return False


def can_land(state: State, ships: Sequence[UnitNumber]) -> bool:
    return any(can_go_ashore(state, unit) for ship in ships for unit in state.cargo(ship))


def cannot_land(state: State, unit: UnitNumber) -> Bar:
    """Why a unit that is aboard has nowhere to go ashore."""
    island, here = state.kit.island, state.whereabouts(unit)
    if not readiness.ships_move(state):
        return "cannot go ashore in Elite Reaction", "S3.1-b"
    if state.status[unit] & MOVED:
        return "has finished moving in this segment", "S8.5.6-f"
    if shores(state, unit):
        return None
    in_sight = [hex for hex in island.neighbours[here] if hex in island.beaches] if here in island.sea else []
    in_sight += [TAIWAN] * (here == INSHORE and state.kit.terms.air_naval_only)
    for place in (here,) if here in island.land else (*in_sight, *state.kit.display.lands_in(here)):
        if bar := no_landing(state, unit, place):
            return f"cannot go ashore, because {the_place(state.kit, place)} {bar[0]}", bar[1]
    return "is at sea, and goes ashore only from an assault hex, a port, a box or a land area's inshore box", "S8.5.8-a"


def cannot_unload(state: State, ship: UnitNumber) -> Bar:
    troops = [unit for unit in state.cargo(ship) if state.kit.units[unit].kind == "ground"]
    if not troops:
        return "has no Marines aboard", "S7.3.2-a"
    bar = None if can_land(state, (ship,)) else cannot_land(state, troops[0])
    return bar and (f"can land nobody: {state.kit.units[troops[0]]} {bar[0]}", bar[1])


def invites_a_landing(state: State, units: Sequence[UnitNumber]) -> bool:
    """Whether to ask as their ships arrive. They seldom want to land in a box, or on a quiet land area of their own."""

    def at_peace(place: Place, side: Side) -> bool:
        return (
            place <= LAST_AREA
            and place != TAIWAN
            and state.owner(place) == side
            and not state.stack(place, ENEMY[side])
        )

    return any(not at_peace(place, state.actor) for unit in units for place in shores(state, unit))


async def put_ashore(state: State, units: Sequence[UnitNumber], optional: bool = False) -> None:
    """Units that are aboard ships in one place, party by party, for as long as any can go and the owner likes."""
    side = state.kit.units[units[0]].side
    while able := tuple(unit for unit in units if can_go_ashore(state, unit)):
        place = await _ask_where(state, side, able, optional)
        if place is None:
            return
        await _send(state, side, able, place)
        optional = True


async def _ask_where(state: State, side: Side, units: Units, optional: bool) -> Place | None:
    def options() -> list[Option[Place | None]]:
        places = sorted({place for unit in units for place in shores(state, unit)})
        return [*place_options(state, places), *[STAY] * optional]

    why = about_place(state, lambda place: no_landing(state, units[0], place))
    prompt = "Choose where the Marines go ashore"
    return await ask(side, "landing", "S8.5.8-c", prompt, options, why, about=units, confirm=True)


def first_wave(state: State, units: Sequence[UnitNumber], place: Place) -> Units:
    """The strongest of some units that could each go ashore in a place, as many as may go together."""
    strongest = sorted(units, key=lambda unit: -state.face(unit).attack)
    return as_many_as_fit(strongest, lambda wave: _too_many(state, wave, place))


async def _send(state: State, side: Side, wanted: Units, place: Place) -> None:
    """Others in the same place may go too, if they are aboard and can."""
    kit, how, here = state.kit, way(state, side, place), state.whereabouts(wanted[0])
    afloat = sorted(unit for ship in state.ships_at(here, side) for unit in state.cargo(ship))
    members = [unit for unit in afloat if place in shores(state, unit)]

    def bar(units: Units) -> Bar:
        found = _too_many(state, units, place)
        return found and (f"{kit.label(place)} {found[0]}", found[1])

    _, units = await choose_party(
        state,
        side,
        "landing_party",
        "S8.5.8-c",
        f"Choose who goes ashore {at_place(kit, place)}",
        party(state, place, members, first_wave(state, [unit for unit in wanted if unit in members], place)),
        lambda _: [Option("go", COMMITS[how], None)],
        bar,
        lambda _: ("is not aboard a ship here, or cannot land there", "S8.5.8-c"),
        confirm=False,
    )
    await _go_ashore(state, side, units, place, how)


async def _go_ashore(state: State, side: Side, units: Units, place: Place, how: Way) -> None:
    for unit in units:
        ship = state.aboard[unit]
        if place not in state.kit.display.boxes and not state.status[ship] & MOVED:
            state.status[ship] |= MOVED | ASSAULTING * may_storm_from(state, side, state.at[ship])
        state.status[unit] = state.status[unit] & ~UNSUPPLIED | LIFTED | MOVED * (how != "unload")
        if how != "unload":
            supply.stock(state, unit)
    if how == "assault":
        state.assaults |= dict.fromkeys(units, place)
        state.tell(News("S8.5.8-d", "assaulting", side, units, place))
    elif how == "land":
        await land(state, units, place, "S8.5.8-c" if place > LAST_AREA else "S8.5.8-b")
    else:
        state.tell(News("S8.5.8-g", "unloaded", side, units, place))
        await entering.enter(state, units, place)
        for unit in units:
            readiness.keep_half(state, unit)


async def land(state: State, units: Units, place: Place, rule: str) -> None:
    """Marines come ashore on an empty beach or a land area."""
    side = state.kit.units[units[0]].side
    for unit in units:
        state.assaults.pop(unit, None)
        state.status[unit] |= LANDED
    state.tell(News(rule, "landed", side, units, place))
    await entering.enter(state, units, place)
    control.alert(state, side, place)
    if place > LAST_AREA and state.troops(units):
        await beachheads.offer(state, side, place)
    await marine_hqs.bring_back(state, units, place)
