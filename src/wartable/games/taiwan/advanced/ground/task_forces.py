"""3.2.2: Marine task forces."""

from msgspec import Struct

from wartable.board.grid import NOWHERE
from wartable.engine.decisions import END, Option, ask
from wartable.engine.wording import listed
from wartable.errors import IllegalAction
from wartable.games.taiwan.advanced.ground.purchases import merge
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import at_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules.questions import refuse_unit
from wartable.games.taiwan.sides import ALLIES
from wartable.games.taiwan.state import CUT_OFF, FLIPPED, State, Units

# By the task force's formation: its rule, and the battalions of each type that make it.
RECIPES = {
    "USMC-I": ("3.2.2-a", {"infantry": 2, "armor": 1, "lar": 1}),
    "USMC-III": ("3.2.2-b", {"infantry": 3, "lar": 1}),
}


class Forming(Struct, frozen=True):
    force: UnitNumber
    place: Place
    battalions: Units


def _unformed(state: State) -> list[UnitNumber]:
    units = state.kit.units
    forces = [n for n in state.kit.ground[ALLIES] if "task_force" in units[n].traits and units[n].formation in RECIPES]
    return [force for force in forces if state.at[force] == NOWHERE]


def formings(state: State) -> list[Forming]:
    """A stack with battalions to spare gives its fittest."""
    units, found = state.kit.units, []
    marines = [n for n in state.kit.ground[ALLIES] if "usmc" in units[n].traits and units[n].size == "battalion"]
    marines.sort(key=lambda unit: (state.status[unit] & FLIPPED, state.damage.get(unit, 0)))
    for force in _unformed(state):
        recipe = RECIPES[units[force].formation][1]
        for place in sorted({state.at[unit] for unit in marines} & state.kit.options.keys()):
            there = [unit for unit in marines if state.at[unit] == place]
            taken = [unit for type, n in recipe.items() for unit in [u for u in there if units[u].type == type][:n]]
            if len(taken) == sum(recipe.values()):
                found.append(Forming(force, place, tuple(sorted(taken))))
    return found


def reduced(state: State, forming: Forming) -> bool:
    """It is formed at full strength only from battalions that all are."""
    return any(state.status[unit] & FLIPPED for unit in forming.battalions)


async def form_or_end(state: State) -> bool:
    kit = state.kit

    def option(forming: Forming) -> Option[Forming]:
        force, where = kit.units[forming.force], kit.options[forming.place].id.partition(":")[2]
        label = f"Form {force} {at_place(kit, forming.place)}{', reduced' * reduced(state, forming)}"
        return Option(f"form:{force.id}:{where}", label, forming)

    def options() -> list[Option[Forming | None]]:
        return [END, *map(option, formings(state))]

    def why(answer: str) -> IllegalAction | None:
        force = kit.unit_numbers.get(answer.removeprefix("form:").partition(":")[0])
        if force is None or force not in _unformed(state):
            return None
        rule, recipe = RECIPES[kit.units[force].formation]
        parts = listed([f"{n} {'LAR' if type == 'lar' else type}" for type, n in recipe.items()])
        return refuse_unit(state, force, (f"needs a stack of Marine battalions: {parts}", rule))

    forming = await ask(ALLIES, "task_force", "3.2.2-c", "Form a Marine task force? It never splits up", options, why)
    if forming is None:
        return True
    force = kit.units[forming.force]
    state.status[forming.force] = FLIPPED * (reduced(state, forming) and len(force.faces) > 1)
    for unit in forming.battalions:
        state.status[forming.force] |= state.status[unit] & CUT_OFF
    merge(state, forming.battalions, forming.force)
    rule = RECIPES[force.formation][0]
    state.tell(News(rule, "task_force", ALLIES, forming.battalions, forming.place, word=force.name))
    return False
