"""Each kind of question, laid on the board: where its options are and what each would bring."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.grid import names
from wartable.engine.decisions import Decision
from wartable.engine.layout import each, lay_out, warn_before_ending
from wartable.engine.views import Pick, Prompt
from wartable.engine.wording import count, faces
from wartable.games.showdown.kit.terrain import points
from wartable.games.showdown.rules import (
    advance,
    bombardment,
    bridges,
    combat,
    movement,
    outlets,
    routes,
    sams,
    support,
)
from wartable.games.showdown.rules.reach import Reach
from wartable.games.showdown.rules.setup import AUTOMATIC
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, SIDES, Side
from wartable.games.showdown.state import PHASE_NAMES, Combat, Placed, State
from wartable.games.showdown.view.odds import odds
from wartable.games.showdown.view.position import token

Asked = Decision[Any]


def prompt(state: State, decision: Asked) -> Prompt:
    shown = lay_out(decision, PHASE_NAMES[state.phase])
    shown.hex = grid.name(state.combat.hex) if state.combat else None
    _LAYOUTS[decision.kind](state, decision, shown)
    return shown


def _side(decision: Asked) -> Side:
    return next(side for side in SIDES if side == decision.side)


def _which_unit(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for = "unit"


def _setup_unit(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.suggested = "unit", AUTOMATIC.id


def _hex_for_unit(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.counter, shown.tentative = "hex", state.id(decision.about), decision.kind == "setup_hex"


def _allotment(state: State, decision: Asked, shown: Prompt) -> None:
    for markers, choice in each(decision, shown):
        choice.label = " and ".join(f"{markers.count(id)} x {state.kit.markers[id]}" for id in dict.fromkeys(markers))
        choice.note = "Aircraft bombard anywhere but can be shot down; artillery needs a friend near the target (15.1)."


def _move(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for = "unit"
    units = outlets.movable(state)
    if state.phase == "movement":  # mobile units are often held back on purpose, and lose nothing by it
        units = [unit for unit in units if not state.kit.units[unit].mobile]
    if units:
        kind = "leg unit" if state.phase == "movement" else "mobile unit"
        warn_before_ending(shown, f"{count(len(units), kind)} can still move, and will have no other chance this turn.")


def _destination(state: State, decision: Asked, shown: Prompt) -> None:
    move, kit = state.move, state.kit
    assert move
    reach, leg = Reach(state, move), not kit.units[move.unit].mobile
    shown.asks_for, shown.counter, shown.hex = "hex", state.id(move.unit), grid.name(move.hex)
    shown.tentative = not move.begun
    for hex, choice in each(decision, shown):
        if hex is None:
            continue
        path, spent = reach.path(hex), movement.points_spent(state, move, reach, hex)
        choice.path, choice.cost = names(path), points(spent)
        zoned, notes = state.in_enemy_zone(hex, state.phasing), []
        if hex in kit.going.cease_fire:
            choice.cost = f"{points(reach.costs[hex])}+d6" if reach.costs[hex] else "d6"
            notes.append("A cease fire hex costs one die in movement points (13.0-a).")
        elif spent < move.left and not (zoned and leg):
            choice.waypoint = f"via:{grid.name(hex)}"
        if zoned:
            notes.append("An enemy zone halts a leg unit (6.1-a)." if leg else "An enemy zone costs extra (6.1-f).")
        if state.phasing == INDIA:
            for side in dict.fromkeys(side for step in path[1:] for side in bridges.at_risk(state, step)):
                notes.append(f"Pakistan may try to blow the bridge {kit.hexside_label(side)} (14.0-a).")
        choice.note = " ".join(notes) or None


def _engineer(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.counter, shown.tentative = "hexside", state.id(decision.about), True
    if decision.kind == "repair":
        for choice in shown.choices:
            mends = faces(state.kit.numbers.repair_from, 6)
            choice.note = f"It is mended on {mends} (14.1-f). The engineer cannot move in this phase (14.1-g)."


def _demolition(state: State, decision: Asked, shown: Prompt) -> None:
    shown.hex, shown.across = names(decision.about)
    blown = faces(1, state.kit.numbers.demolition_up_to)
    shown.choices[0].note = f"It is blown on {blown} (14.0-g), for your units too. One try in a game turn (14.0-e)."


def _bombardment(state: State, hex: int, markers: tuple[str, ...]) -> Combat:
    placed = tuple(Placed(state.phasing, marker) for marker in markers)
    return Combat(hex, state.index.occupant[hex], (), placed, revealed=True)


def _bombard(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for = "hex"
    for hex, choice in each(decision, shown):
        if choice.hex:
            best = tuple(bombardment.usable(state, hex)[state.bombarded.count(hex) - bombardment.MARKERS_TO_A_HEX :])
            choice.odds = odds(state, _bombardment(state, hex, best), decision.side)
            choice.note = "With your strongest markers. You choose them next."


def _bombard_markers(state: State, decision: Asked, shown: Prompt) -> None:
    hex = decision.about
    shown.asks_for, shown.hex, shown.tentative = "picks", grid.name(hex), True
    shown.picks = [
        Pick(id, str(state.kit.markers[id]), token=token(state, state.phasing, id))
        for id in bombardment.usable(state, hex)
    ]
    for markers, choice in each(decision, shown):
        choice.label, choice.picks = f"Bombard with {choice.label}", sorted(markers)
        choice.odds = odds(state, _bombardment(state, hex, markers), decision.side)
    shown.suggested = max(shown.choices, key=lambda choice: (choice.odds and choice.odds.differential) or ()).id


def _attack(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, shown.secret = "hex", bool(state.hands[state.phasing])
    targets = [(hex, choice) for hex, choice in each(decision, shown) if choice.hex]
    for hex, choice in targets:
        attackers = tuple(combat.attackers_for(state, hex))
        choice.odds = odds(state, Combat(hex, state.index.occupant[hex], attackers), decision.side)
        choice.note = "With every unit that can join. You choose them next."
    if targets:
        warn_before_ending(shown, f"{count(len(targets), 'enemy unit')} can still be attacked in this phase.")


def _attackers(state: State, decision: Asked, shown: Prompt) -> None:
    hex = decision.about
    shown.asks_for, shown.hex, shown.tentative, shown.suggested = "picks", grid.name(hex), True, shown.choices[0].id
    shown.secret = bool(state.hands[state.phasing])
    shown.picks = [
        Pick(state.id(unit), f"{state.id(unit)} {state.face(unit)}", state.id(unit))
        for unit in combat.attackers_for(state, hex)
    ]
    for attackers, choice in each(decision, shown):
        choice.picks = sorted(state.kit.ids(attackers))
        choice.odds = odds(state, Combat(hex, state.index.occupant[hex], attackers), decision.side)


def _support(state: State, decision: Asked, shown: Prompt) -> None:
    side, fight = _side(decision), support.current(state)
    for marker, choice in each(decision, shown):
        placed = (Placed(side, marker),) if marker else ()
        after = state.copy()
        after.kit, after.index = state.kit, state.index
        after.combat = replace(fight, placed=fight.placed + placed, steps_taken=decision.about)
        after.hands[side] = support.without(state.hands[side], [marker] if marker else [])
        choice.odds = odds(after, after.combat, side)
        choice.token = token(state, side, marker) if marker else None


def _sam(state: State, decision: Asked, shown: Prompt) -> None:
    shown.counter, shown.hex = state.id(decision.about), shown.hex or grid.name(state.strike)
    hits = faces(1, state.kit.numbers.sam_hits_up_to)
    for choice in shown.choices[:-1]:
        choice.note = f"It hits on {hits} (11.1-c), and cannot fire again until a combat phase closes (11.1-h)."


def _loss(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for = "unit"
    for unit, choice in each(decision, shown):
        last = state.steps[unit] == 1
        choice.note = "It is eliminated." if last else f"It is depleted to {state.kit.units[unit].faces[1]}."


def _retreat(state: State, decision: Asked, shown: Prompt) -> None:
    unit = decision.about.unit
    shown.asks_for, shown.counter, shown.hex = "hex", state.id(unit), grid.name(state.at[unit])
    for route, choice in each(decision, shown):
        if route:
            choice.hex, choice.path = grid.name(route[-1]), names((state.at[unit], *route))
            if not routes.is_vacant(state, route[-1]):
                choice.note = "The unit there must be displaced (8.3.1-a)."
            elif len(route) < decision.about.hexes:
                choice.note = "The retreat is cut short and costs a step (8.3-k)."
        elif route is None and support.current(state).attackers and state.side_of(unit) != state.phasing:
            choice.note = "Standing denies the attacker any advance (8.4-e)."


def _advance(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for = "unit"
    stops = ", ".join(names(advance.stops(state, decision.about.path)))
    for choice in shown.choices[:-1]:
        choice.note = f"It may stop in {stops} (8.5-j)."


def _advance_hex(state: State, decision: Asked, shown: Prompt) -> None:
    unit, path = decision.about.unit, decision.about.path
    shown.asks_for, shown.counter, shown.tentative = "hex", state.id(unit), True
    for hex, choice in each(decision, shown):
        choice.path = names((state.at[unit], *path[: path.index(hex) + 1]))


def _release(state: State, decision: Asked, shown: Prompt) -> None:
    shown.choices[
        0
    ].note = f"Release comes {min(decision.about, 6)} times in 6. It never obliges you to strike (12.1-h)."


def _strike(state: State, decision: Asked, shown: Prompt) -> None:
    side, numbers = state.phasing, state.kit.numbers
    shown.asks_for, shown.tentative = "hex", True
    consequence = ""
    if side == PAKISTAN:
        ends = state.last_turn - 1 <= state.turn
        consequence = (
            " A detonation ends the game at once (16.1-c)." if ends else " A detonation takes off a turn (16.1-a)."
        )
    for hex, choice in each(decision, shown):
        ready = len(sams.ready(state, ENEMY[side], hex))
        chance = (1 - numbers.sam_hits_up_to / 6) ** ready * (1 - numbers.dud_up_to / 6)
        cover = f" if the {count(ready, 'SAM')} in range {'fires' if ready == 1 else 'fire'}" if ready else ""
        choice.note = f"It detonates {chance:.0%} of the time{cover} (12.3-a).{consequence}"
        choice.warning = f"Launch a nuclear strike at {choice.label}?"


_LAYOUTS: dict[str, Callable[[State, Asked, Prompt], None]] = {
    "setup_unit": _setup_unit,
    "setup_hex": _hex_for_unit,
    "allotment": _allotment,
    "move": _move,
    "destination": _destination,
    "repair": _engineer,
    "lay": _engineer,
    "demolition": _demolition,
    "bombard": _bombard,
    "bombard_markers": _bombard_markers,
    "attack": _attack,
    "attackers": _attackers,
    "support": _support,
    "sam": _sam,
    "loss": _loss,
    "retreat_order": _which_unit,
    "retreat": _retreat,
    "displace": _hex_for_unit,
    "advance": _advance,
    "advance_hex": _advance_hex,
    "release": _release,
    "strike": _strike,
}
QUESTION_KINDS = tuple(_LAYOUTS)
