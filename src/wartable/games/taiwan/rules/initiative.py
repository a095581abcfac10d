"""S5.0: the initiative."""

from wartable.games.taiwan.events.turn import InitiativeSettled
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES, Side
from wartable.games.taiwan.state import State


def earned(state: State) -> Side | None:
    """S5.1-b to S5.1-e, 21.2-a, 18.3.7-o: who would have the next turn's initiative by this turn's points."""
    scored = state.turn_vp
    if state.initiative is None or state.kit.terms.air_naval_only:
        return None if scored[PRC] == scored[ALLIES] else max(SIDES, key=scored.__getitem__)
    reached = [side for side in SIDES if scored[side] >= state.kit.terms.initiative_vp]
    return reached[0] if len(reached) == 1 else None


def _rule(before: Side | None, after: Side | None) -> str:
    if before is None:
        return "S5.1-d" if after else "S5.1-e"
    return "S5.1-b" if after in (before, None) else "S5.1-c"


async def settle(state: State) -> bool:
    """S5.1-a, S5.1-f, S5.2-a, 18.2-g, 18.2.4-f."""
    fixed, scores = state.kit.fixed_initiative, (state.turn_vp[PRC], state.turn_vp[ALLIES])
    by_scenario = state.turn <= len(fixed)
    holder = fixed[state.turn - 1] if by_scenario else earned(state)
    rule = "S5.1-a" if by_scenario else _rule(state.initiative, holder)
    if state.kit.terms.air_naval_only and not by_scenario:
        rule = "18.3.7-o"
    state.initiative = holder
    state.first = state.initiative or state.first
    state.turn_vp = dict.fromkeys(SIDES, 0)
    state.tell(InitiativeSettled(rule, state.initiative, state.first, None if by_scenario else scores))
    return True
