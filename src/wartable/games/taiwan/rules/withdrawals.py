"""Ships that must leave their waters, freely and with no roll."""

from collections.abc import Callable

from wartable.engine.decisions import Option
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules.questions import Bar, as_many_as_fit, choose_party, party, place_options
from wartable.games.taiwan.state import State, Units


async def withdraw(
    state: State, ships: list[UnitNumber], rule: str, prompt: str, refuges: Callable[[UnitNumber], list[Place]]
) -> list[UnitNumber]:
    """Their owner sends them off, party by party. Those that have no refuge are returned."""

    def shared(party: Units) -> list[Place]:
        return [place for place in refuges(party[0]) if all(place in refuges(ship) for ship in party)]

    def commits(party: Units) -> list[Option[Place]]:
        return place_options(state, shared(party))

    def bar(party: Units) -> Bar:
        return None if shared(party) else ("These ships have no refuge in common", rule)

    async def choose(waiting: list[UnitNumber]) -> tuple[Place, Units]:
        if len(places := {place for ship in waiting for place in refuges(ship)}) == 1:
            return places.pop(), tuple(waiting)
        side, group = state.kit.units[waiting[0]].side, party(state, 0, waiting, as_many_as_fit(waiting, bar))
        return await choose_party(
            state, side, "refuge", rule, prompt, group, commits, bar, lambda _: ("need not withdraw", rule)
        )

    waiting = [ship for ship in ships if refuges(ship)]
    stranded = [ship for ship in ships if ship not in waiting]
    while waiting:
        goal, going = await choose(waiting)
        for origin in sorted({state.at[ship] for ship in going}):
            together = tuple(ship for ship in going if state.at[ship] == origin)
            state.tell(Travelled(rule, "withdraw", together, (origin, goal)))
        for ship in going:
            state.place(ship, goal)
            waiting.remove(ship)
    return stranded
