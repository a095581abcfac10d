"""8.3, 8.3.1 and 8.4: retreat, displacement and stiff resistance."""

from __future__ import annotations

from itertools import pairwise

from msgspec import Struct

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.errors import IllegalAction
from wartable.games.showdown.events.combat import Displaced, Retreated, StoodFast
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import bridges, engineers, routes
from wartable.games.showdown.rules.losses import eliminate, lose_step
from wartable.games.showdown.rules.questions import about_hex, name_the_hex
from wartable.games.showdown.rules.routes import Route
from wartable.games.showdown.rules.support import current
from wartable.games.showdown.state import DISPLACED, State


class Retreat(Struct, frozen=True):
    """What a retreat question is about."""

    unit: UnitNumber
    hexes: int


async def retreat_or_stand(state: State, unit: UnitNumber, hexes: int, rule: str) -> list[Hex]:
    """Returns the path of retreat (8.5-d), which is empty after stiff resistance.

    8.1.5-a, 8.4-b to 8.4-d: any unit may stand, in any combat. 5.2-j: a retreat is no move. 8.5-e: the path ends where
    the unit did.
    """
    start, bombarded = state.at[unit], not current(state).attackers
    cost = "be eliminated" if state.steps[unit] == 1 else "lose a step"

    def options() -> list[Option[Route | None]]:
        ways = [_route_option(state, route, hexes) for route in routes.retreat_routes(state, unit, hexes, bombarded)]
        trapped: Option[Route] = Option("retreat:none", "Retreat with no way out, and be eliminated", ())
        if not ways and state.steps[unit] == 1 and (bombarded or state.side_of(unit) == state.phasing):
            return [trapped]  # standing would cost the same, and there is no advance for it to deny
        return [*ways, Option("stand", f"Stiff resistance: stand and {cost}", None), *([] if ways else [trapped])]

    route = await ask(
        state.side_of(unit),
        "retreat",
        "8.4-a",
        f"{state.id(unit)} must retreat {hexes} {'hex' if hexes == 1 else 'hexes'}, or stand and {cost}",
        options,
        about_hex(state, lambda hex: routes.why_not_end(state, unit, hexes, bombarded, hex), "8.3-l"),
        about=Retreat(unit, hexes),
    )
    if route == ():
        eliminate(state, unit, "8.3-c")
        return [start]
    pushed: list[UnitNumber] | None = []
    if route and not routes.is_vacant(state, route[-1]):
        pushed = await _displace(state, unit, route)
        while pushed is None and route and not routes.is_vacant(state, route[-1]):
            route = route[:-1]
    if not route:
        state.tell(StoodFast("8.4-a", unit, start))
        lose_step(state, unit, "8.4-a")
        return []
    state.place(unit, route[-1])
    state.tell(Retreated(rule, unit, (start, *route), hexes))
    if len(route) < hexes:
        lose_step(state, unit, "8.3-k" if pushed is not None else "8.3.1-b")
    elif not state.kit.going.sea.isdisjoint(route):
        lose_step(state, unit, "8.3-j")
    engineers.check_range(state, unit)
    await bridges.after_entering(state, unit, route)
    for friend in pushed or ():
        await bridges.after_entering(state, friend, (state.at[friend],))
    return [start, *(route[:-1] if state.at[unit] else route)]


def _route_option(state: State, route: Route, hexes: int) -> Option[Route]:
    label = f"Retreat to {state.kit.map.label(route[-1])}"
    if len(route) > 1:
        label += f" by {', '.join(map(grid.name, route[:-1]))}"
    if len(route) < hexes or not state.kit.going.sea.isdisjoint(route):
        label += ", losing a step"
    return Option(routes.route_id(route), label, route)


async def _displace(state: State, unit: UnitNumber, route: Route) -> list[UnitNumber] | None:
    """Clear the route's last hex by a chain of pushes, and return the units pushed. None if the owner declines.

    8.3.1-e, 8.3.1-g, 8.3.1-i: only that hex is cleared, and a unit may be pushed any number of times.
    """
    chain = [route[-1]]
    while not routes.is_vacant(state, chain[-1]):
        hex = await _ask_push(state, unit, chain)
        if hex is None:
            return None
        chain.append(hex)
    pushed = [state.index.occupant[hex] for hex in chain[:-1]]
    for friend, (origin, hex) in reversed(list(zip(pushed, pairwise(chain), strict=True))):
        state.place(friend, hex)
        if state.side_of(friend) == state.phasing:
            state.status[friend] |= DISPLACED
        state.tell(Displaced("8.3.1-a" if origin == chain[0] else "8.3.1-f", friend, origin, hex))
        engineers.check_range(state, friend)
    return pushed


async def _ask_push(state: State, unit: UnitNumber, chain: list[Hex]) -> Hex | None:
    here, fixed = chain[-1], (state.at[unit], *chain[:-1])
    friend = state.index.occupant[here]
    decline: Option[None] = Option("decline", f"Push nobody: {state.id(unit)} stops short and loses a step", None)

    def options() -> list[Option[Hex | None]]:
        return [*(state.kit.hex_options[hex] for hex in routes.pushes(state, here, fixed)), decline]

    def why(hex: Hex) -> IllegalAction:
        if hex in routes.pushes(state, here, fixed):
            return name_the_hex(state, hex, "8.3.1-a")
        rules = "one hex, as if retreating: to a vacant hex and toward its own edge when it can, and never back"
        return routes.why_not_entered(state, friend, hex) or refuse(f"A unit is pushed {rules}", "8.3.1-d", hex)

    prompt = f"Push {state.id(friend)} one hex to make room for {state.id(unit)}, or decline"
    return await ask(
        state.side_of(unit), "displace", "8.3.1-a", prompt, options, about_hex(state, why, "8.3-l"), about=friend
    )
