"""16.0 and S28: UN resolutions, vetoes and the ceasefire."""

from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.advanced.war import nations
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.tables import Terms, total
from wartable.games.taiwan.politics import POWERS
from wartable.games.taiwan.rules import dice, scoring
from wartable.games.taiwan.rules.intervention import record
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, SIDES, Side
from wartable.games.taiwan.state import State

VETO_RULES = {PRC: ("16.0-a", "S28.1-b"), ALLIES: ("16.0-b", "S28.1-a")}  # the right, and its price


def modifiers(state: State, turn: int) -> Terms:
    """S28.0-b, 18.3.1.1-b, 18.3.1.2-b."""
    stances = state.kit.diplomacy.stances
    return state.kit.tables.terms(
        "un_resolution",
        posture=max(stances[nation, nations.posture(state, nation)].un_modifier for nation in POWERS),
        prc_posture=1,
        turns_2_3=turn <= 3,
        turns_8_11=8 <= turn <= 11,
        turn_12_on=turn >= 12,
    )


def chance(state: State, turn: int) -> float:
    """That a resolution passes, if one is rolled for in a turn."""
    return state.kit.tables.chances("un_resolution", total(modifiers(state, turn))).get("passes", 0.0)


def veto_cost(state: State, side: Side) -> int:
    figures = state.kit.diplomacy.figures
    return figures.prc_veto if side == PRC else figures.allied_veto


def _mandate(state: State, side: Side) -> None:
    """17.16-a, 17.16-b."""
    if side == PRC and state.kit.switches.un_mandate:
        nations.raise_level(state, "US", 1, "17.16-a")
        scoring.score(state, "17.16-b", PRC, state.kit.diplomacy.figures.mandate, "mandate")


async def _vetoes(state: State, side: Side) -> bool:
    """21.13-b."""
    (right, price), cost = VETO_RULES[side], veto_cost(state, side)
    options = [Option("allow", "Let it stand", False), Option("veto", f"Veto it, for {cost} VP", True)]
    if not await ask(side, "veto", right, "The UN calls for a ceasefire", lambda: options, about=cost):
        return False
    state.tell(News(right, "veto", side, word="es" * (side == PRC)))
    scoring.forfeit(state, price, side, cost, "veto")
    _mandate(state, side)
    return True


async def _refuses(state: State, side: Side, rule: str) -> bool:
    """21.13-a."""
    cost = state.kit.diplomacy.figures.refusal
    options = [Option("comply", "Accept it", False), Option("refuse", f"Fight on, for {cost} VP to the enemy", True)]
    prompt = "If both sides accept the ceasefire, this turn is the last"
    refuses = await ask(side, "ceasefire", rule, prompt, lambda: options, about=cost)
    state.tell(News(rule, "refuses" if refuses else "complies", side))
    if refuses:
        scoring.score(state, rule, ENEMY[side], cost, "refusal")
        _mandate(state, side)
    return refuses


async def convene(state: State) -> bool:
    """S28.0-a, S28.2-a, S28.2-b, S28.3-a."""
    if not state.politics.resolution:
        if await dice.on_chart(state, "S28.0-a", "un_resolution", None, modifiers(state, state.turn)) != "passes":
            return True
        for side in SIDES:
            if await _vetoes(state, side):
                return True
        record(state, resolution=True)
    opener = state.kit.opener
    for side, rule in ((opener, "S28.2-a"), (ENEMY[opener], "S28.2-b")):
        if await _refuses(state, side, rule):
            record(state, refusing=side)
            return True
    record(state, refusing=None, last_turn=state.turn)
    state.tell(News("S28.3-a", "ceasefire"))
    return True
