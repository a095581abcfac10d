"""S7.4.3: the PRC's submarine threat, and the Allies' ASW level."""

from operator import lt

from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.rules import dice
from wartable.games.taiwan.sides import ALLIES, PRC, Side
from wartable.games.taiwan.state import State

TOP_LEVEL = 9
LEVEL_NAMES: dict[Side, str] = {PRC: "submarine threat", ALLIES: "ASW level"}


def change_level(state: State, side: Side, change: int, rule: str = "S7.4.3-b") -> bool:
    """S7.4.3-b, S7.4.3.1-a. Says whether it changed."""
    level = state.submarines[side]
    if state.kit.terms.fixed_seas or (side == PRC and not level) or not 0 <= level + change <= TOP_LEVEL:
        return False
    state.submarines[side] += change
    state.tell(News(rule, "submarines", side, number=level + change, word=LEVEL_NAMES[side]))
    return True


def add_asw(state: State, rule: str) -> None:
    state.submarines[ALLIES] = level = min(state.submarines[ALLIES] + 1, TOP_LEVEL)
    state.tell(News(rule, "submarines", ALLIES, number=level, word=LEVEL_NAMES[ALLIES]))


async def hunt(state: State) -> bool:
    """S7.4.3-a."""
    levels, rule = state.submarines, "S7.4.3-a"
    hunting = state.turn > 1 and levels[PRC] and levels[ALLIES]
    if hunting and await dice.against(state, rule, "submarines", ALLIES, lt, levels[ALLIES]):
        state.submarines[PRC] -= 1
        state.tell(News(rule, "submarines", ALLIES, number=state.submarines[PRC], word=LEVEL_NAMES[PRC]))
    return True
