"""What is still to arrive, turn by turn."""

from collections import defaultdict
from collections.abc import Iterator

from wartable.engine.views.tracks import Arrival
from wartable.engine.wording import count, listed
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber, stacking_points
from wartable.games.taiwan.kit.schedule import BEFORE_PLAY, Allowance, Stock
from wartable.games.taiwan.politics import TROOPS
from wartable.games.taiwan.rules import intervention
from wartable.games.taiwan.sides import ALLIES, SIDE_OF, Side
from wartable.games.taiwan.state import State

When = tuple[int, Side]

CALL_UP = "call_up"
STOCKS: dict[Stock, str] = {
    "replacements": "{} replacement point",
    "supply": "supply point",
    "missiles": "missile point",
    "airmobile": "{} airmobile point",
    "sof": "{} special forces team",
}


def _granted(state: State, grant: Allowance) -> str:
    if grant.kind == "replacements":
        return count(grant.count, f"{grant.nation} replacement point")
    if grant.kind == "reserves":
        corps = grant.item.partition("-")[2]
        return count(grant.count, "reserve brigade") + f" of {corps}th Corps" * bool(corps)
    if grant.kind == "division":
        return f"{count(grant.count, 'division')} of the PRC's choice"
    group = state.kit.forces.groups[grant.item]
    gains = [f", {count(group.airmobile, 'airmobile point')}"] * bool(group.airmobile)
    gains += [f", {stacking_points(HALVES * group.sea_transport)} SP more sea transport"] * bool(group.sea_transport)
    return f"Group {grant.item}{''.join(gains)}"


def _stocks(state: State) -> Iterator[tuple[When, str, int]]:
    """8.1.1-a, 18.3.2.2-b, 18.3.2.4-a: the advanced game's points and teams, at the present levels of intervention."""
    forces, politics, level = state.kit.forces, state.politics, state.level("US")
    unused = ("supply", "replacements") * state.kit.terms.air_naval_only
    for income in forces.income:
        if income.kind not in unused and intervention.met(state, income.needs):
            yield (income.turn, SIDE_OF[income.nation]), STOCKS[income.kind].format(income.nation), income.count
    for letter, group in forces.groups.items():
        if letter not in politics.diverted:
            late = group.turn + politics.delay("US"), ALLIES
            yield (group.turn, ALLIES), STOCKS["supply"], group.supply * (not unused)
            yield late, STOCKS["sof"].format("US"), group.us_sof * bool(level)
            yield late, STOCKS["missiles"], group.cruise_missiles * (level >= TROOPS)
            yield late, STOCKS["airmobile"].format("US"), group.airmobile * (level >= TROOPS)
            yield late, "more stacking point", group.sea_transport * (level >= TROOPS)


def _lines(state: State) -> Iterator[tuple[When, str]]:
    kit = state.kit
    for grant in kit.forces.allowances:
        if grant.count and not (kit.advanced and grant.kind == "group"):
            yield (grant.turn, SIDE_OF[grant.nation]), _granted(state, grant)
    gains = defaultdict[When, dict[str, int]](dict)
    for when, what, number in _stocks(state) if kit.advanced else ():
        if number:
            gains[when][what] = gains[when].get(what, 0) + number
    for when, gained in gains.items():
        yield when, listed([count(n, what) + " of sea transport" * ("stacking" in what) for what, n in gained.items()])


def arrivals(state: State) -> list[Arrival]:
    kit, order = state.kit, [*state.kit.procedures.steps]
    units, lines = defaultdict[When, list[UnitNumber]](list), defaultdict[When, list[str]](list)
    for unit, due in sorted(state.due.items()):
        if due.turn == BEFORE_PLAY and not state.turn:
            continue
        when = max(due.turn, state.turn), kit.units[unit].side
        units[when].append(unit)
        if due.step:
            lines[when].append(f"{kit.units[unit]} enters from the {due.edge} in {kit.procedures.steps[due.step].name}")
        if kit.advanced and due.group and (name := f"Group {due.group}") not in lines[when]:
            lines[when].append(name)
    called = order.index(state.step) > order.index(CALL_UP)
    for when, line in _lines(state):
        if when[0] >= max(1, state.turn + called):
            lines[when].append(line)
    return [
        Arrival(turn, side, kit.ids(units[turn, side]), lines[turn, side])
        for turn, side in sorted({*units, *lines})
        if turn <= kit.terms.turns and not state.result
    ]
