"""Ships that must leave their waters, freely and with no roll."""

from __future__ import annotations

from collections.abc import Callable

from wartable.board.answers import refuse
from wartable.engine.decisions import Option
from wartable.engine.groups import choose_group
from wartable.errors import IllegalAction
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import contacts
from wartable.games.taiwan.rules.questions import Bar, about_place, as_many_as_fit, party, place_options, refuse_unit
from wartable.games.taiwan.state import State, Units

Refuges = Callable[[UnitNumber], list[Place]]


async def withdraw(state: State, ships: list[UnitNumber], rule: str, prompt: str, refuges: Refuges) -> list[UnitNumber]:
    """Their owner sends them off, party by party. Those that have no refuge are returned."""
    waiting = [ship for ship in ships if refuges(ship)]
    stranded = [ship for ship in ships if ship not in waiting]
    while waiting:
        goal, going = await _choose(state, waiting, rule, prompt, refuges)
        for origin in sorted({state.at[ship] for ship in going}):
            together = tuple(ship for ship in going if state.at[ship] == origin)
            state.tell(Travelled(rule, "withdraw", together, (origin, goal)))
        for ship in going:
            contacts.shift(state, ship, goal)
        waiting = [ship for ship in waiting if ship not in going]
    return stranded


async def _choose(
    state: State, ships: list[UnitNumber], rule: str, prompt: str, refuges: Refuges
) -> tuple[Place, Units]:
    if len(places := {place for ship in ships for place in refuges(ship)}) == 1:
        return places.pop(), tuple(ships)

    def shared(going: Units) -> list[Place]:
        return [place for place in refuges(going[0]) if all(place in refuges(ship) for ship in going)]

    def commits(going: Units) -> list[Option[Place]]:
        return place_options(state, shared(going))

    def bar(going: Units) -> Bar:
        if not going:
            return "At least one ship must go", rule
        return None if shared(going) else ("These ships have no refuge in common", rule)

    def judge(going: Units, ship: UnitNumber) -> IllegalAction | None:
        found = bar(tuple({*going} ^ {ship}))
        return found and refuse(*found)

    def no_refuge(place: Place) -> Bar:
        return "is a refuge for only some of these ships" if place in places else "is no refuge for these ships", rule

    def why(answer: str) -> IllegalAction | None:
        if (unit := state.kit.unit_named(answer)) is None:
            return about_place(state, no_refuge)(answer)
        return None if unit in ships else refuse_unit(state, unit, ("need not withdraw", rule))

    side, group = state.kit.units[ships[0]].side, party(state, 0, ships, as_many_as_fit(ships, bar))
    return await choose_group(side, "refuge", rule, prompt, group, commits, judge, why, judge)
