"""8.1: what the schedule grants a side in a turn. `arrivals` brings the pieces in."""

from operator import lt

from msgspec.structs import replace

from wartable.board.grid import NOWHERE
from wartable.engine.decisions import Option, ask, draw
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.forces import Allowance, Due
from wartable.games.taiwan.places import INDIAN_OCEAN
from wartable.games.taiwan.rules import dice
from wartable.games.taiwan.sides import ALLIES, PRC, SIDE_OF
from wartable.games.taiwan.state import State, Units


async def call_up(state: State) -> bool:
    """S10.0-a, 8.1.1-b, 18.2-d, 18.2-l, 18.2.4-j, 18.2.4-k."""
    for grant in state.kit.forces.allowances:
        if grant.turn != state.turn or SIDE_OF[grant.nation] != state.actor:
            continue
        if grant.kind == "replacements":
            state.replacements[grant.nation] = state.replacements.get(grant.nation, 0) + grant.count
            state.tell(News("S11.0-a", "replacements", state.actor, number=grant.count, word=f"The {grant.nation}"))
        elif grant.kind == "group":
            await _send_group(state, grant.item)
        else:
            await muster(state, grant)
    return True


async def muster(state: State, grant: Allowance) -> None:
    """Reserves, or divisions."""
    for _ in range(grant.count):
        await (_draw_reserve(state, grant) if grant.kind == "reserves" else _pick_division(state))


def _uncalled(state: State, trait: str) -> list[UnitNumber]:
    units = state.kit.units
    return [n for n, at in enumerate(state.at) if at == NOWHERE and trait in units[n].traits and n not in state.due]


async def _draw_reserve(state: State, grant: Allowance) -> None:
    """8.1.2-a."""
    kit = state.kit
    if pool := [unit for unit in _uncalled(state, "reserve") if kit.units[unit].formation.startswith(grant.item)]:
        unit = await draw([(kit.unit_options[unit], 1) for unit in pool], "8.1.2-a", "A reserve brigade")
        state.due[unit] = Due(grant.turn, "reserve")
        state.tell(News("8.1.2-a", "called_up", ALLIES, (unit,)))


async def _pick_division(state: State) -> None:
    kit, divisions = state.kit, dict[str, list[UnitNumber]]()
    for unit in _uncalled(state, "pool_division"):
        divisions.setdefault(kit.units[unit].formation, []).append(unit)
    options = [
        Option(f"division:{formation}", kit.units[units[0]].name.rpartition("/")[2], tuple(units))
        for formation, units in divisions.items()
    ]
    if options:
        units = await ask(PRC, "division", "18.2.4-j", "Choose the division that arrives", lambda: options)
        state.due |= dict.fromkeys(units, Due(state.turn, "home"))


async def _send_group(state: State, letter: str) -> None:
    """8.1.1-a, 6.4-b, 8.1.4.4-a."""
    if members := tuple(sorted(unit for unit, due in state.due.items() if due.group == letter)):
        state.tell(News("8.1.1-a", "group", ALLIES, members, word=letter))
    add_lift(state, letter)
    await route(state, letter, members)


def add_lift(state: State, letter: str) -> None:
    group = state.kit.forces.groups[letter]
    if group.airmobile:
        state.airmobile["US"] = state.airmobile.get("US", 0) + group.airmobile
        state.tell(News("8.1.1-a", "airmobile_points", ALLIES, number=group.airmobile))
    if group.sea_transport:
        state.sea_lift[ALLIES] += group.sea_transport
        state.tell(News("6.4-b", "sea_lift", ALLIES, number=state.sea_lift[ALLIES]))


async def route(state: State, letter: str, members: Units) -> None:
    group = state.kit.forces.groups[letter]
    fleet = tuple(unit for unit in members if state.due[unit].entry == "fleet")
    rolls = fleet and group.r_number and INDIAN_OCEAN in state.kit.display.boxes and not state.kit.terms.air_naval_only
    if rolls and await dice.against(state, "8.1.4.4-a", "india", ALLIES, lt, group.r_number, units=fleet):
        state.due |= {unit: replace(state.due[unit], by_india=True) for unit in fleet}
