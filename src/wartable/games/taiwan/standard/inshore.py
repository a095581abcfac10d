"""S7.2-c: ships leave an inshore box that the enemy controls."""

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import INSHORE, Place
from wartable.games.taiwan.rules import access, voyages, withdrawals
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import State


def refuges(state: State, ship: UnitNumber) -> list[Place]:
    display, here = state.kit.display, state.at[ship]
    ports = access.ports(state, state.kit.units[ship].side) * (display.waters_of(here) == INSHORE)
    return [display.sea_box(here), *ports]


async def withdraw(state: State) -> bool:
    side = state.actor
    lost = [inshore for inshore in state.kit.display.inshores if state.owner(inshore) == ENEMY[side]]
    ships = sorted(ship for inshore in lost for ship in voyages.ships_in(state, side, inshore))
    prompt = "The enemy controls the inshore box: choose ships, and where they withdraw"
    await withdrawals.withdraw(state, ships, "S7.2-c", prompt, lambda ship: refuges(state, ship))
    return True
