"""The position: counters, markers, tracks, the battle in progress and the standing."""

from msgspec.structs import replace

from wartable.board import grid
from wartable.engine.views import Battle, Goal, Objective, Position, Standing
from wartable.engine.wording import listed, modified
from wartable.games.taiwan.events.combat import result_words
from wartable.games.taiwan.events.wording import does, the_place
from wartable.games.taiwan.kit import Aims
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import scoring, sequence, victory
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import odds, schedule, tracks
from wartable.games.taiwan.view.air_display import air_display
from wartable.games.taiwan.view.counters import counters
from wartable.games.taiwan.view.markers import markers


def position(state: State, viewer: str | None = None) -> Position:
    kit, now = state.kit, state.now
    steps = [step for step in kit.procedures.steps.values() if step.phase == now.phase]
    return Position(
        turn=state.turn,
        last_turn=state.politics.last_turn or kit.terms.turns,
        turns=kit.terms.turns,
        phasing=None if now.who == "nobody" else state.actor,
        phase=now.name,
        phases=[step.name for step in steps if sequence.is_played(state, step)],
        counters=counters(state),
        markers=markers(state),
        panels=[],
        standing=_standing(state),
        battle=_battle(state),
        stage=now.phase if kit.advanced and now.kind == "other" and now.phase != now.name else "",
        gauges=tracks.gauges(state),
        sequence=tracks.sequence_of_play(state),
        arrivals=schedule.arrivals(state),
        air=air_display(state, viewer) if kit.advanced else None,
    )


def with_secrets(public: Position, state: State, side: str) -> Position:
    return replace(public, air=air_display(state, side)) if public.air else public


def _standing(state: State) -> Standing:
    rule, result = victory.verdict(state)
    if state.kit.terms.air_naval_only and not state.result:
        return _with_troops(state, rule)
    result = state.result or result
    verdict = f"{does(PRC if result.winner == PRC else ALLIES, 'wins')}: {result.level}" if result.winner else "A draw"
    goals, notes = _on_objectives(state, state.kit.aims) if state.kit.aims else _on_points(state)
    return Standing(verdict, rule, goals, [result.reason, *notes])


def _with_troops(state: State, rule: str) -> Standing:
    """18.3.7-v, 18.3.7-w: the troops on Taiwan score only at the end, but the verdict counts them now."""
    troops, worth = {side: victory.points_for_troops(state, side) for side in SIDES}, victory.STEP_POINTS
    prc, allied = (state.vp[side] + troops[side] for side in SIDES)
    verdict = does(PRC if prc > allied else ALLIES, "wins") if prc != allied else "A draw"
    notes = [
        f"At the end, each step on Taiwan scores {worth[PRC]} for the PRC or {worth[ALLIES]} "
        f"for the Allies. As things stand that adds {troops[PRC]} and {troops[ALLIES]} (18.3.7-v).",
        f"The totals would be {prc} for the PRC and {allied} for the Allies. Any lead wins (18.3.7-w).",
    ]
    return Standing(verdict, rule, [Goal(side, "Victory points", state.vp[side], None, []) for side in SIDES], notes)


def _on_objectives(state: State, aims: Aims) -> tuple[list[Goal], list[str]]:
    kit, held = state.kit, sum(victory.objectives_taken(state, aims))
    hexes = sorted(aims.urban | aims.ports)
    objectives = [Objective(kit.label(hex), grid.name(hex), state.owner(hex), 1) for hex in hexes]
    goals = [
        Goal(PRC, "Ports and urban hexes, for a minor victory", held, aims.minor, objectives),
        Goal(PRC, "For a major victory", held, aims.major, []),
    ]
    notes = [
        "A hex counts once it has been cleared, which is tried at the end of each turn (S8.4.1-e).",
        "The ROC wins if the PRC has no urban hex: a minor victory if it has one port (18.2-t), and a major one if it "
        "has none (18.2-s). Anything between is a draw (18.2-u).",
        "The ROC gains a level by holding a hex where a beachhead was (18.2-w), and the PRC by destroying every ROC "
        "unit (18.2-v).",
    ]
    shared = listed([*map(kit.label, sorted(aims.as_one_port))])
    return goals, notes + [f"{shared} count as one between them (18.2.3-f)."] * bool(shared)


def _on_points(state: State) -> tuple[list[Goal], list[str]]:
    kit, island = state.kit, state.kit.island
    if kit.terms.air_naval_only:
        return [Goal(side, "Victory points", state.vp[side], None, []) for side in SIDES], []
    prizes = sorted(island.clearable & island.in_play, key=lambda hex: (-scoring.worth_of_place(kit, hex), hex))
    objectives = [
        Objective(kit.label(hex), grid.name(hex), state.owner(hex), scoring.worth_of_place(kit, hex)) for hex in prizes
    ]
    goals = [Goal(side, "Victory points", state.vp[side], None, objectives * (side == PRC)) for side in SIDES]
    levels = ", ".join(f"{level} from {least}" for least, level in kit.victory_levels[1:])
    notes = [
        f"The lead gives the level of victory: {levels} (S12.3-a).",
        "Towns, airfields and land areas score too, and so do eliminations. A recapture scores for the other side, and "
        "nothing is taken away (S12.1.1-a).",
    ]
    notes += ["So does the destruction of a port, an airbase or a factory (S12.1.2-a)."] * kit.advanced
    sudden = kit.terms.automatic_victory_vp
    return goals, notes + [f"A lead of {sudden} may end the war at the end of any turn (S12.2-a)."] * bool(sudden)


def _battle(state: State) -> Battle | None:
    if not state.battle or state.result:
        return None
    kit, tally, die, outcome = state.kit, state.battle.tally, state.battle.die, None
    if die is not None:
        result = kit.tables.result(tally.column, die + tally.drm)
        outcome = f"Column {tally.column}. {modified(die, tally.drm)}: {result}, {result_words(result)}."
    title = f"{does(state.actor, 'attacks')} {the_place(kit, tally.place)}"
    place = grid.name(tally.place) if tally.place > LAST_AREA else kit.label(tally.place)
    return Battle(title, place, kit.ids(share.unit for share in tally.attack), [], odds.of_tally(state, tally), outcome)
