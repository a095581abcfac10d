"""S3.3: the Reorganization Phase, after its clearing operations."""

from __future__ import annotations

from wartable.engine.decisions import END, Option, ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import TAIWAN
from wartable.games.taiwan.rules import access, installations
from wartable.games.taiwan.rules.questions import about_unit
from wartable.games.taiwan.sides import ALLIES
from wartable.games.taiwan.state import DISRUPTED, DROPPED, State


async def recover(state: State) -> bool:
    """S3.3-a, S27.6-a, S27.6-b."""
    state.airmobile_used, state.missions = {}, {}
    state.clear_status(DISRUPTED | DROPPED)
    for unit in sorted(state.damage):
        counter, place = state.kit.units[unit], state.at[unit]
        boxed = place in state.kit.display.boxes or (place == TAIWAN and counter.side == ALLIES)
        docked = boxed or access.holds(state, counter.side, place, "port")
        if docked or counter.kind != "ship":
            state.damage[unit] -= 1
            state.tell(News("S27.6-a" if state.kit.advanced else "S3.3-a", "mended", counter.side, (unit,), place))
            if not state.damage[unit]:
                del state.damage[unit]
    installations.mend(state)
    return True


def convertible(state: State) -> list[UnitNumber]:
    ships = state.kit.ships[state.actor]
    return [ship for ship in ships if state.in_play(ship) and state.face(ship).capacity and not state.cargo(ship)]


async def convert_or_end(state: State) -> bool:
    """S7.3.2.1-a."""
    side, rule = state.actor, "S7.3.2.1-a"

    def options() -> list[Option[UnitNumber | None]]:
        return [END, *[state.kit.unit_options[ship] for ship in convertible(state)]]

    why = about_unit(state, side, lambda _: ("is not an empty AMPH of yours", rule))
    ship = await ask(side, "convert", rule, "An empty AMPH may become a SAG, for good", options, why)
    if ship is not None:
        state.turn_over(ship)
        state.tell(News(rule, "converted", side, (ship,), state.at[ship]))
    return ship is None
