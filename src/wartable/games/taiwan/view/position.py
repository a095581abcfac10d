"""The position: counters, markers, each side's means, and the score."""

from wartable.board import grid
from wartable.engine.views import Battle, Goal, Objective, Panel, Position, Standing
from wartable.games.taiwan.events.combat import result_words
from wartable.games.taiwan.events.wording import air_situation, does, hexes, modified
from wartable.games.taiwan.rules import sequence, victory
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES, Side
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import odds
from wartable.games.taiwan.view.counters import counter
from wartable.games.taiwan.view.markers import markers


def position(state: State) -> Position:
    kit, now = state.kit, state.now
    steps = [step for step in kit.procedures.steps.values() if step.phase == now.phase]
    return Position(
        turn=state.turn,
        last_turn=kit.terms.turns,
        turns=kit.terms.turns,
        phasing=None if now.who == "nobody" else state.actor,
        phase=now.name,
        phases=[step.name for step in steps if sequence.is_played(state, step)],
        counters=[counter(state, unit) for unit in range(len(kit.units))],
        markers=markers(state),
        panels=[_means(state, side) for side in SIDES],
        standing=_standing(state),
        battle=_battle(state),
        stage=now.phase,
    )


def _means(state: State, side: Side) -> Panel:
    lines = [f"Air points: {state.air_points[side]}", f"Weather: {state.weather()}; {air_situation(state.air_level)}"]
    return Panel(side, "Command", "S6.1-a", lines, [])


def _standing(state: State) -> Standing:
    kit, (rule, result) = state.kit, victory.verdict(state)
    result = state.result or result
    verdict = f"{does(PRC if result.winner == PRC else ALLIES, 'wins')}: {result.level}" if result.winner else "Draw"
    if not (aims := kit.aims):
        return Standing(verdict, rule, [Goal(side, "Victory points", state.vp[side], None, []) for side in SIDES], [])
    objectives = [
        Objective(kit.label(hex), grid.name(hex), state.owner(hex)) for hex in sorted(aims.urban | aims.ports)
    ]
    goal = Goal(PRC, "Ports and urban hexes", sum(victory.objectives_taken(state, aims)), aims.minor, objectives)
    return Standing(verdict, rule, [goal], [result.reason])


def _battle(state: State) -> Battle | None:
    if not state.battle or state.result:
        return None
    kit, tally, die, outcome = state.kit, state.battle.tally, state.battle.die, None
    if die is not None:
        result = kit.tables.result(tally.column, die + tally.drm)
        outcome = f"{modified(die, tally.drm)}: {result}, {result_words(result)}."
    title, attackers = f"{does(state.actor, 'attacks')} {kit.label(tally.place)}", kit.ids(s.unit for s in tally.attack)
    return Battle(title, "".join(hexes([tally.place])), attackers, [], odds.of_tally(state, tally), outcome)
