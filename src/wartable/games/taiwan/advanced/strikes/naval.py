"""S17.3 and 17.18: ships strike ships, and bombard the shore."""

from functools import partial

from wartable.board import grid
from wartable.engine.decisions import Option
from wartable.games.taiwan.advanced.strikes import damage, shots, targets
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import Order, Target
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import contacts, ships, voyages
from wartable.games.taiwan.rules.questions import Bar
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import SUPPORTED, State

HOLD: Option[None] = Option("none", "Hold fire", None)


def _waiting(state: State, side: Side) -> list[UnitNumber]:
    return [
        ship for ship in state.kit.ships[side] if contacts.at_sea(state, ship) and not state.status[ship] & SUPPORTED
    ]


def no_salvo(state: State, ship: UnitNumber, target: Target) -> Bar:
    waters = state.kit.display.waters_of(state.at[ship])
    if target.kind != "unit" or target.unit not in voyages.ships_in(state, target.side, waters):
        return "is not a ship at sea in the same box", "S17.3-a"
    return targets.unseen(state, target)


async def take_aim(state: State) -> bool:
    """S17.3-a: one ship an act."""
    side, display = state.actor, state.kit.display
    for ship in _waiting(state, side):
        foes = voyages.ships_in(state, ENEMY[side], display.waters_of(state.at[ship]))
        seen = [foe for foe in foes if not no_salvo(state, ship, targets.of_unit(state, foe))]
        if seen and voyages.warship(state, ship) and state.face(ship).strike:
            prompt, judge = f"Choose the target of {state.kit.units[ship]}", partial(no_salvo, state, ship)
            target = await targets.choose(state, side, "salvo", "S17.3-a", prompt, judge, HOLD, about=ship)
            state.status[ship] |= SUPPORTED
            if target:
                state.orders += (Order("ship", side, target, ship),)
                state.tell(News("S17.3-a", "ship_aimed", side, (ship,), word=targets.name(state, target)))
            return False
    return True


async def exchange_fire(state: State) -> bool:
    """S17.3-a: damage applies after all have fired."""
    orders, state.orders = state.orders, ()
    hits = [await shots.roll_past_the_guns(state, Strike(order.target, order.unit), "S17.3-a") for order in orders]
    for order, points in zip(orders, hits, strict=True):
        contacts.reveal(state, order.unit)
        if state.in_play(order.target.unit):
            await damage.inflict(state, order.target, points)
    return True


def no_bombardment(state: State, ship: UnitNumber, target: Target) -> Bar:
    """17.18-a, 17.18-b. Its range is that of its support."""
    kit, here, place = state.kit, state.at[ship], target.place
    if target.kind in ("tracks", "missiles"):
        return "cannot be bombarded", "17.18-b"
    near = min(here, place) > LAST_AREA and grid.distance(here, place) <= kit.numbers.naval_support_range
    offshore = kit.display.kind.get(place) in ("land", "map") and here == kit.display.areas[place].inside
    if not (near or offshore):
        return "is out of the ship's range", "17.18-a"
    if not shots.column(state, Strike(target, ship, bombardment=True)):
        return "is too hard a target for the ship's guns", "S23.4.1-a"
    return targets.unseen(state, target)


async def bombard(state: State) -> bool:
    """17.18-a, 17.18-c: one ship an act."""
    side = state.actor
    inshore = [ship for ship in _waiting(state, side) if state.kit.display.kind.get(state.at[ship]) != "sea"]
    if not (able := [ship for ship in inshore if ships.support_value(state, ship)]):
        return True
    ship = able[0]
    prompt, judge = f"Choose what {state.kit.units[ship]} bombards", partial(no_bombardment, state, ship)
    target = await targets.choose(state, side, "bombard", "17.18-a", prompt, judge, HOLD, about=ship)
    state.status[ship] |= SUPPORTED
    if target:
        contacts.reveal(state, ship)
        await damage.inflict(state, target, await shots.roll(state, Strike(target, ship, bombardment=True), "17.18-a"))
    return False
