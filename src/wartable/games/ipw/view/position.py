"""The position: counters, markers, each side's condition and the score."""

from wartable.board import grid
from wartable.engine.views import Battle, Goal, MapMarker, Objective, Panel, Position, Standing
from wartable.engine.wording import count, modified
from wartable.games.ipw.events.combat import result_words
from wartable.games.ipw.events.turn import superpower
from wartable.games.ipw.rules import standoff, victory
from wartable.games.ipw.rules.awacs import has_awacs
from wartable.games.ipw.rules.sequence import IMPULSE
from wartable.games.ipw.rules.supply import Supply
from wartable.games.ipw.sides import PAKISTAN, SIDES, Side
from wartable.games.ipw.state import SEGMENT_NAMES, Segment, State
from wartable.games.ipw.view import odds
from wartable.games.ipw.view.counters import counter

AIR_SEGMENTS: tuple[Segment, ...] = ("air_superiority", "air_defence", "landing")


def position(state: State) -> Position:
    kit, supply = state.kit, Supply(state)
    unused = () if kit.switches.air else AIR_SEGMENTS if kit.task_force is not None else (*AIR_SEGMENTS, "strike")
    return Position(
        turn=state.turn,
        last_turn=kit.turns,
        turns=kit.turns,
        phasing=state.phasing,
        phase=SEGMENT_NAMES[state.segment],
        phases=[name for segment, name in SEGMENT_NAMES.items() if segment not in unused],
        counters=[counter(state, unit, supply) for unit in range(len(kit.units))],
        markers=_markers(state),
        panels=[_command(state, side) for side in SIDES],
        standing=_standing(state),
        battle=_battle(state),
        date=kit.date(state.turn),
        stage=f"Impulse {state.impulse}" if state.segment in IMPULSE else "",
    )


def _markers(state: State) -> list[MapMarker]:
    kinds = (
        ("interdiction", "Interdiction: its roads, railways, bridges and airfield are out of use (5.3-f)"),
        ("target_destroyed", "Target Destroyed: its routes, port and airfield are gone for good (5.3-g)"),
        ("contaminated", "Contaminated: closed to land units (5.3-i)"),
    )
    return [MapMarker(*kind, grid.name(hex)) for kind, hexes in zip(kinds, state.damage, strict=True) for hex in hexes]


def _command(state: State, side: Side) -> Panel:
    kit = state.kit
    lines = []
    for unit in {kit.units[n].nation: kit.units[n] for n in kit.forces[side]}.values():
        levels = {map: str(doctrine) for map, doctrine in unit.doctrine.items()}
        alike = len(set(levels.values())) == 1
        words = next(iter(levels.values())) if alike else ", ".join(f"{levels[map]} in the {map}" for map in levels)
        lines.append(f"{unit.nation}: C-3-I {words}")
    if kit.aircraft[side]:
        awacs = has_awacs(state, side)
        lines.append("AWACS: intercepts at full radius (13.1-d)" if awacs else "Intercepts at half radius (13.1-c)")
    if state.specials[side] or any(standoff.may_use_special(state, unit) for unit in kit.forces[side]):
        limit = kit.switches.special_attacks
        lines.append(f"Special weapons used: {state.specials[side]}{'' if limit is None else f' of {limit}'} (14.3-r)")
    if side in state.intervened:
        lines.append(f"Aided by {superpower(kit, side)}; D-Day is turn {state.d_day} (16.1-f)")
    elif kit.switches.intervention:
        behind = f"when {kit.numbers.intervention_lead} points behind ({'16.1-a' if side == PAKISTAN else '16.1-b'})"
        when = "at will (16.1-d)" if state.intervened else behind
        lines.append(f"May call in {superpower(kit, side)} {when}")
    return Panel(side, "Command", "4.0-a", lines, [])


def _standing(state: State) -> Standing:
    kit, result = state.kit, state.result or victory.verdict(state)
    margin = abs(victory.lead(state, SIDES[0]))
    verdict = f"{result.winner} wins at the {result.level} level" if result.winner else result.level.capitalize()
    if margin and not state.result:
        verdict += f": {max(SIDES, key=lambda side: result.scores[side])} is {count(margin, 'point')} ahead"
    names = {hex: name for name, hex in kit.theatre.places.items()}
    goals = []
    for side in SIDES:
        worth = sorted(((o.points[side], hex) for hex, o in kit.objectives.items() if o.points[side]), reverse=True)
        worth.sort(key=lambda each: state.holder(each[1]) != side)
        objectives = [
            Objective(names.get(hex) or kit.label(hex), grid.name(hex), state.holder(hex), points)
            for points, hex in worth
        ]
        score, kept = result.scores[side], state.points[side]
        text = f"Objectives occupied: {score - kept}. Harm done, less penalties: {kept}."
        goals.append(Goal(side, text, score, None, objectives))
    levels = ", ".join(f"{name} from {least}" for least, name in kit.tables.levels[1:])
    notes = [
        f"By the margin, a victory is {levels} (11.1-c).",
        "An objective counts only while a land unit stands in it (11.0-b).",
    ]
    if state.turn <= kit.kashmir_only_until:
        notes.append(f"Until the end of turn {kit.kashmir_only_until} the war is confined to Kashmir (SCN-a).")
    return Standing(verdict, "11.1-c", goals, notes)


def _battle(state: State) -> Battle | None:
    if not state.battle or state.result:
        return None
    kit, tally, die, outcome = state.kit, state.battle.tally, state.battle.die, None
    if die:
        result = kit.tables.crts[tally.crt].result(tally.column, die + tally.drm)
        outcome = f"{modified(die, tally.drm)}: {result}, {result_words(*result)}."
    attackers = kit.ids(share.unit for share in tally.attack)
    title = f"{state.phasing} attacks {kit.label(tally.hex)}"
    return Battle(title, grid.name(tally.hex), attackers, [], odds.of_tally(state, tally), outcome)
