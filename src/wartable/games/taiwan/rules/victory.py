"""S12.0 and 18.2: the verdict."""

from operator import le

from wartable.board.grid import NOWHERE, Hex
from wartable.engine.decisions import Option, ask
from wartable.engine.views import Result
from wartable.engine.wording import count
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit import Aims
from wartable.games.taiwan.places import TAIWAN
from wartable.games.taiwan.politics import Notice
from wartable.games.taiwan.rules import dice, scoring
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES, Side
from wartable.games.taiwan.state import State

MAJOR = 2
LEVELS = ("draw", "minor victory", "major victory")
VERDICTS: dict[Notice | None, str] = {
    "strategic_surprise": "18.3.4-q",
    "tactical_surprise": "18.3.5-q",
    "extended_reinforcements": "18.3.6-n",
}
STEP_POINTS = {PRC: 1, ALLIES: 2}
KOREAN_RESULTS: tuple[Option[Side | None], ...] = (
    Option("korea:draw", "A draw", None),
    Option("korea:allies", "A win for the Allies", ALLIES),
    Option("korea:north", "A win for North Korea and the PRC", PRC),
)


def objectives_taken(state: State, aims: Aims) -> tuple[int, int]:
    """The urban hexes and the ports that the PRC controls. 18.2.3-f: some ports count as one between them."""
    ports = [hex for hex in aims.ports if state.owner(hex) == PRC]
    shared = len(aims.as_one_port.intersection(ports))
    return sum(state.owner(hex) == PRC for hex in aims.urban), len(ports) - shared + bool(shared)


def retaken_beachheads(state: State) -> list[Hex]:
    """18.2-w."""
    return [hex for hex in state.overrun if state.owner(hex) == ALLIES]


def wiped_out(state: State) -> bool:
    """18.2-v."""
    units = [n for n in state.kit.ground[ALLIES] if state.kit.units[n].nation == "ROC" and state.at[n] != NOWHERE]
    return bool(units) and not any(map(state.in_play, units))


def level_for(aims: Aims, urban: int, ports: int) -> tuple[int, str]:
    """For so many objectives, before any shift."""
    if urban + ports >= aims.minor:
        return MAJOR if urban + ports >= aims.major else 1, aims.rule
    if not urban and ports <= 1:
        return (-1, "18.2-t") if ports else (-MAJOR, "18.2-s")
    return 0, "18.2-u"


def grade(state: State, aims: Aims) -> tuple[int, str]:
    """From -2, a major victory for the ROC, to 2, one for the PRC; and the rule that gives it before any shift."""
    level, rule = level_for(aims, *objectives_taken(state, aims))
    return max(-MAJOR, min(level + wiped_out(state) - bool(retaken_beachheads(state)), MAJOR)), rule


def scores(state: State) -> dict[str, int]:
    """In a short scenario the winner has 1 for a minor victory or 2 for a major one."""
    if aims := state.kit.aims:
        level, _ = grade(state, aims)
        return {PRC: max(0, level), ALLIES: max(0, -level)}
    return {side: state.vp[side] for side in SIDES}


def verdict(state: State) -> tuple[str, Result]:
    """S12.3-a, 18.2.4-a: as things stand, with its rule."""
    score = scores(state)
    lead, leader = abs(score[PRC] - score[ALLIES]), max(SIDES, key=lambda side: score[side])
    if aims := state.kit.aims:
        urban, ports = objectives_taken(state, aims)
        reason = f"The PRC controls {count(urban, 'urban hex', 'urban hexes')} and {count(ports, 'other port')}."
        reason += " Every ROC unit is destroyed, which is a level for the PRC (18.2-v)." * wiped_out(state)
        reason += " The ROC holds a beachhead hex, which is a level for it (18.2-w)." * bool(retaken_beachheads(state))
        return grade(state, aims)[1], Result(leader if lead else None, LEVELS[lead], score, reason)
    reason = f"The PRC has {score[PRC]} victory points, and the Allies {score[ALLIES]}."
    if state.kit.terms.air_naval_only:
        return "18.3.7-w", Result(leader if lead else None, "victory" if lead else "draw", score, reason)
    least, level = max(each for each in state.kit.victory_levels if each[0] <= lead)
    reason = "A ceasefire ends the war. " * bool(state.politics.last_turn) + reason
    rule = VERDICTS.get(state.kit.terms.warning, "S12.3-a")
    return rule, Result(leader if least else None, f"{level} victory" if least else level, score, reason)


def points_for_troops(state: State, side: Side) -> int:
    """18.3.7-v."""
    return STEP_POINTS[side] * sum(state.steps(unit) for unit in state.kit.ground[side] if state.at[unit] == TAIWAN)


async def _end(state: State, rule: str, result: Result) -> None:
    """20.7-a."""
    if state.kit.switches.korea_table and state.kit.advanced:
        prompt = "Enter the result of your game of Next War: Korea"
        korea = await ask(ALLIES, "korea_result", "20.7-a", prompt, lambda: [*KOREAN_RESULTS])
        words = next(option.label for option in KOREAN_RESULTS if option.value == korea)
        state.tell(News("20.7-a", "korea_result", word=words[0].lower() + words[1:]))
        if korea and result.winner and korea != result.winner:
            reason = f"Each side has won one theater. On Taiwan: {result.reason}"
            rule, result = "20.7-a", Result(None, "draw", result.scores, reason)
    state.finish(rule, result)


async def determine(state: State) -> bool:
    """S12.2-a, 18.2.4-g, 18.2-a, S28.3-a."""
    kit, leader = state.kit, max(SIDES, key=state.vp.__getitem__)
    beyond = abs(state.vp[PRC] - state.vp[ALLIES]) - kit.terms.automatic_victory_vp
    if kit.terms.automatic_victory_vp and beyond >= 0:
        need = kit.numbers.automatic_victory_die + beyond // max(1, kit.numbers.automatic_victory_step)
        if await dice.against(state, "S12.2-a", "automatic_victory", leader, le, need):
            level, reason = f"{kit.victory_levels[-1][1]} victory", f"It is automatic. {verdict(state)[1].reason}"
            await _end(state, "S12.2-a", Result(leader, level, scores(state), reason))
    if state.turn in (kit.terms.turns, state.politics.last_turn) and not state.result:
        for side in SIDES if kit.terms.air_naval_only else ():
            scoring.score(state, "18.3.7-v", side, points_for_troops(state, side), "on_taiwan")
        await _end(state, *verdict(state))
    return True
