"""Buying the armies of a pick-up battle, in secret, and the size of table that they call for."""

from __future__ import annotations

from collections import Counter
from random import Random

import msgspec
from msgspec.structs import replace

from wartable.engine.armies import ArmyList, GroupList
from wartable.engine.decisions import Option
from wartable.engine.views.tabletop import Muster
from wartable.games.ww3 import lists
from wartable.games.ww3.events.preparation import ArmyShown
from wartable.games.ww3.ground.features import Layout
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.rules import roster
from wartable.games.ww3.rules.questions import Reading, put
from wartable.games.ww3.sides import NAMES, RED, SIDES
from wartable.games.ww3.state import Army, Group, State

Purchase = tuple[ArmyList, bool]  # the list as it then stands, and whether it is complete


def terms(kit: Kit, side: int) -> Muster:
    return Muster(kit.terms.points, kit.terms.defender == side, kit.terms.traits)


def army_answer(army: ArmyList) -> str:
    return f"army:{msgspec.json.encode(army).decode()}"


def affordable(kit: Kit, side: int, army: ArmyList) -> dict[str, ArmyList]:
    """The list with each group added that keeps it legal: those of the game, or else a militia that any budget buys."""
    agreed, armoury = terms(kit, side), kit.armoury
    groups = {id: lists.stock_group(armoury, id, agreed) for id in armoury.stock}
    longer = {id: replace(army, groups=(*army.groups, group)) for id, group in groups.items()}
    legal = {id: more for id, more in longer.items() if not lists.check(armoury, more, agreed).faults}
    if legal or army.groups:
        return legal
    cheapest = min((make for make in armoury.makes.values() if make.kind == "foot"), key=armoury.price)
    militia = GroupList("Militia", "D", cheapest.id, ((cheapest.id, kit.numbers.group_size),))
    return {"militia": ArmyList(groups=(militia,))}


def any_army(kit: Kit, side: int, random: Random) -> ArmyList:
    army = ArmyList()
    while more := affordable(kit, side, army):
        army = random.choice(list(more.values()))
    return army


async def act(state: State) -> None:
    """types-a, points-h."""
    side, kit = state.phasing, state.kit
    state.lists = state.lists or [ArmyList() for _ in SIDES]
    agreed = terms(kit, side)

    def options() -> list[Option[Purchase]]:
        army = state.lists[side]
        done = [Option("done", "The army is complete", (army, True))] * bool(army.groups)
        added = affordable(kit, side, army).items()
        return [Option(f"group:{id}", f"Add {more.groups[-1].name}", (more, False)) for id, more in added] + done

    def read(id: str) -> Reading[Purchase]:
        if not id.startswith("army:"):
            unknown = Bar(f"That is not a group that the {agreed.points:,} points will still buy.", "types-a")
            return next((option for option in options() if option.id == id), unknown)
        try:
            army = msgspec.json.decode(id[5:], type=ArmyList)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return Bar(f"That is not an army list: {str(error)[:200]}", "army-a")
        faults = lists.check(kit.armoury, army, agreed).faults
        return Bar(faults[0].text, faults[0].rule) if faults else Option(id, "Field this army", (army, True))

    prompt = f"Build an army of up to {agreed.points:,} points"
    state.lists[side], complete = await put(state, side, "muster", "types-a", prompt, options, read, private=True)
    if complete and side == RED:
        _show(state)
    elif complete:
        state.phasing = RED


def _show(state: State) -> None:
    for side, army in enumerate(state.lists):
        checked = lists.check(state.kit.armoury, army, terms(state.kit, side))
        name, home = " ".join(army.name.split()) or f"{NAMES[side]} Force", army.home.strip() * army.invented
        state.armies += (Army(name, army.zone, home, army.insignia.strip(), army.dug_in, army.obstacles),)
        shown = []
        for group, points in zip(army.groups, checked.group_points, strict=True):
            roster.enrol_list(state, side, group, checked.makes)
            counts = Counter(state.units[n].make.name for n in state.groups[-1].members)
            stands = ", ".join(f"{number} {name}" for name, number in counts.items())
            shown.append((roster.group_name(state.groups[-1]), group.grade, points, stands))
        state.tell(ArmyShown("types-a", NAMES[side], name, home, checked.points, tuple(shown)))
    state.lists, state.phase = [], "climate"
    state.layout = Layout(*standard_size(state), state.layout.zone)
    state.reindex()


def standard_size(state: State) -> tuple[int, int]:
    """area-a, area-b."""
    numbers = state.kit.numbers

    def whole_squares(metres: float) -> int:
        return int(-(-max(metres, numbers.least_table_m) // numbers.square_m)) * numbers.square_m

    def on_ground(group: Group) -> bool:
        return any(state.units[n].make.kind in lists.ON_GROUND for n in group.members)

    groups = max(sum(on_ground(group) for group in state.groups if group.side == side) for side in SIDES)
    width = whole_squares(groups * numbers.frontage_m)
    return width, whole_squares(width / 2)
