"""18.3.3.1 and 20.3: whether a group goes to Korea."""

from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.rolls import Rolled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.rules import dice, scoring
from wartable.games.taiwan.rules.intervention import record
from wartable.games.taiwan.sides import ALLIES, PRC
from wartable.games.taiwan.state import State


def emergency(state: State) -> bool:
    """18.3.3.1-f."""
    island = state.kit.island
    capital = any(state.owner(hex) == PRC for hex in island.urban & island.having("taipei"))
    return capital or state.vp[PRC] >= 2 * state.vp[ALLIES]


async def _assigned_there(state: State, letter: str) -> bool:
    options = [Option("theater:taiwan", "Send it to Taiwan", False), Option("theater:korea", "Send it to Korea", True)]
    there = await ask(
        ALLIES, "theater", "20.3-a", f"Choose the theater of group {letter}", lambda: options, about=letter
    )
    if not there:
        state.tell(News("20.3-a", "to_taiwan", ALLIES, word=letter))
    return there


async def _drawn_there(state: State, letter: str) -> bool:
    """18.3.3.1-b, 18.3.3.1-e."""
    if emergency(state):
        state.tell(News("18.3.3.1-f", "emergency", ALLIES, word=letter))
        return False
    need = state.kit.forces.groups[letter].korea_number
    face = await dice.die("18.3.3.1-b", f"Group {letter} and Korea")
    state.tell(Rolled("18.3.3.1-b", "korea", ALLIES, face, "yes" if face <= need else "no", need=need, word=letter))
    if face > need:
        return False
    cost = (need + 1 - face) * state.kit.diplomacy.figures.korea_modifier
    options = [Option("korea", "Let it go to Korea", False), Option("pay", f"Keep it, for {cost} VP", True)]
    prompt = f"Group {letter} is wanted in Korea"
    if cost <= state.vp[ALLIES] and await ask(
        ALLIES, "diversion", "18.3.3.1-e", prompt, lambda: options, about=(letter, cost)
    ):
        scoring.forfeit(state, "18.3.3.1-e", ALLIES, cost, "korea")
        return False
    return True


async def route(state: State, letter: str, before_play: bool) -> None:
    """18.3.3.1-a: once for each group. One that has come before play is not rolled for."""
    kit = state.kit
    if letter in state.politics.routed or not kit.switches.second_korean_war:
        return
    record(state, routed=(*state.politics.routed, letter))
    if kit.switches.korea_table:
        rule, lost = "20.3-a", await _assigned_there(state, letter)
    else:
        rule, lost = "18.3.3.1-b", not before_play and await _drawn_there(state, letter)
    if lost:
        state.due = {unit: due for unit, due in state.due.items() if due.group != letter}
        held = tuple(unit for unit in state.politics.held if kit.forces.due[unit].group != letter)
        record(state, held=held, diverted=(*state.politics.diverted, letter))
        state.tell(News(rule, "to_korea", ALLIES, word=letter))
