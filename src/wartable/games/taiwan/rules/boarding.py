"""S7.3.2: Marines going aboard an AMPH."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from wartable.board import grid
from wartable.engine.decisions import Option
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import UnitNumber, stacking_points
from wartable.games.taiwan.places import ABOARD, LAST_AREA, PRC_BOX, Place
from wartable.games.taiwan.rules import control, readiness
from wartable.games.taiwan.rules.questions import Bar, as_many_as_fit, choose_party, lands_of, party
from wartable.games.taiwan.state import CUT_OFF, MOVED, State, Units


class Board(Struct, frozen=True):
    ship: UnitNumber


def option(state: State, ship: UnitNumber) -> Option[Board]:
    counter = state.kit.units[ship]
    return Option(f"board:{counter.id}", f"Board {counter}", Board(ship))


def carries(state: State, ship: UnitNumber, unit: UnitNumber) -> bool:
    """An AMPH that is afloat takes its own nation's pieces."""
    units = state.kit.units
    return bool(state.face(ship).capacity) and state.in_play(ship) and units[ship].nation == units[unit].nation


def berths(state: State, ship: UnitNumber) -> int:
    """The room that is left, in halves of a stacking point. S7.3.2-a: one HQ goes beside the load."""
    capacity, cargo = state.face(ship).capacity, state.cargo(ship)
    return capacity - state.weight(state.troops(cargo)) if cargo else capacity


def _hqs(state: State, units: Units) -> int:
    return sum(state.kit.units[unit].hq for unit in units)


@lru_cache(maxsize=4096)
def _alongside(kit: Kit, here: Place) -> tuple[Place, ...]:
    """S7.3.2-b: where a ship may be for troops in a place to board it."""
    if here > LAST_AREA:
        return (here, *[near for near in grid.around(here) if here in kit.island.beaches and near in kit.island.sea])
    return (here, kit.display.waters_of(here)) if here in lands_of(kit) else (here,)


def cannot_board(state: State, unit: UnitNumber, ship: UnitNumber) -> Bar:
    """3.1-a, 3.1.1-a, S7.3.2-a, S7.3.2-b, 5.1.3-c."""
    kit, here, there = state.kit, state.at[unit], state.at[ship]
    counter = kit.units[unit]
    if counter.kind != "ground" or "marine" not in counter.traits:
        return "is no Marine unit", "3.1-a"
    if unit in state.aboard:
        return "is aboard already", "S7.3.2-b"
    if not carries(state, ship, unit):
        return "can board only an AMPH of its own nation", "S7.3.2-a"
    if there not in _alongside(kit, here):
        return "is not in the ship's box or port, nor on a beach or a land area beside it", "S7.3.2-b"
    if "embark_at_home_only" in counter.traits and here != PRC_BOX:
        return "can board only in the PRC Box", "3.1.1-a"
    if state.status[ship] & MOVED or not readiness.fresh(state, unit):
        return "can board only before it or the ship has moved", "S7.3.2-b"
    if not readiness.ships_move(state):
        return "cannot board in Elite Reaction", "S3.1-b"
    if counter.hq and _hqs(state, state.cargo(ship)):
        return "cannot board an AMPH that has its one HQ", "S7.3.2-a"
    if not counter.hq and state.face(unit).stack > berths(state, ship):
        return f"is too large: the ship has room for {stacking_points(berths(state, ship))} SP", "S7.3.2-a"
    return readiness.idle(state, unit)


def ships_for(state: State, unit: UnitNumber) -> Iterator[UnitNumber]:
    counter, at, moorings = state.kit.units[unit], state.at, _alongside(state.kit, state.at[unit])
    for ship in state.kit.ships[counter.side] if "marine" in counter.traits else ():
        if at[ship] in moorings and not state.status[ship] & MOVED and (capacity := state.face(ship).capacity):
            room = berths(state, ship) if ship in state.index.holds else capacity
            if (counter.hq or room >= state.face(unit).stack) and not cannot_board(state, unit, ship):
                yield ship


def can_board(state: State, unit: UnitNumber) -> bool:
    return "marine" in state.kit.units[unit].traits and next(ships_for(state, unit), None) is not None


def _boarders(state: State, ship: UnitNumber) -> Iterator[UnitNumber]:
    kit, there, room = state.kit, state.at[ship], berths(state, ship)
    side = kit.units[ship].side
    for unit in () if not state.face(ship).capacity else kit.marines[side] if room else kit.hqs[side]:
        here = state.at[unit]
        if here != ABOARD and not state.status[unit] & MOVED and there in _alongside(kit, here):
            fits = kit.units[unit].hq or state.face(unit).stack <= room
            if fits and not cannot_board(state, unit, ship):
                yield unit


def boarders(state: State, ship: UnitNumber) -> list[UnitNumber]:
    return [*_boarders(state, ship)]


def can_load(state: State, ship: UnitNumber) -> bool:
    return next(_boarders(state, ship), None) is not None


def cannot_load(state: State, ship: UnitNumber) -> Bar:
    """Why nobody can board a ship."""
    if not state.face(ship).capacity:
        return "is no AMPH, and carries no troops", "S7.3.2-a"
    if can_load(state, ship):
        return None
    if not berths(state, ship):
        return "is full", "S7.3.2-a"
    return "has no Marines with it who fit aboard and are free to go", "S7.3.2-b"


def embark(state: State, units: Units, ship: UnitNumber, rule: str = "S7.3.2-b") -> None:
    counter, place = state.kit.units[ship], state.at[ship]
    state.tell(News(rule, "boarded", counter.side, units, place * (place > LAST_AREA), word=counter.name))
    for unit in units:
        left = state.at[unit]
        state.board(unit, ship)
        state.status[unit] &= ~CUT_OFF  # S7.3.2-b
        control.review(state, left)


async def load(state: State, ship: UnitNumber) -> None:
    """Several units at once, starting from the strongest load."""
    counter, room = state.kit.units[ship], berths(state, ship)
    members = boarders(state, ship)

    def bar(units: Units) -> Bar:
        if _hqs(state, units) > 1:
            return f"{counter} has room for one HQ", "S7.3.2-a"
        full = state.weight(state.troops(units)) > room
        return (f"{counter} has room for {stacking_points(room)} stacking points", "S7.3.2-a") if full else None

    chosen = as_many_as_fit(sorted(members, key=lambda unit: -state.face(unit).attack), bar)
    _, units = await choose_party(
        state,
        counter.side,
        "load",
        "S7.3.2-b",
        f"Choose who boards {counter}",
        party(state, state.at[ship], members, chosen, purpose=ship),
        lambda _: [Option("board", "Go aboard", None)],
        bar,
        lambda unit: cannot_board(state, unit, ship),
    )
    embark(state, units, ship)
