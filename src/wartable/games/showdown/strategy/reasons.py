"""One line on why an answer is advised."""

from typing import Any, cast

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.decisions import Decision
from wartable.engine.wording import signed
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.table import FACES
from wartable.games.showdown.rules import strengths
from wartable.games.showdown.rules.engineers import Work
from wartable.games.showdown.rules.nuclear import Strike
from wartable.games.showdown.rules.victory import verdict
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, Side
from wartable.games.showdown.staff.aims import muster
from wartable.games.showdown.staff.odds import has_room
from wartable.games.showdown.staff.postures import Posture
from wartable.games.showdown.staff.roads import Roads
from wartable.games.showdown.staff.stakes import Stakes
from wartable.games.showdown.state import State

_WORK = {
    "repair": "Mend the bridge before the army moves.",
    "lay": "A bridge here shortens the march.",
    "lift": "The army has left this bridge behind, so the engineer can lay another.",
}
_DECLINING = {
    "move": "No other unit gains by moving now.",
    "destination": "Going farther gains nothing.",
    "bombard": "The markers left are worth more in the combats to come.",
    "attack": "No attack that is left is worth its risk.",
    "support": "A marker would do more in another combat.",
    "sam": "Keep the shot for a nuclear marker.",
    "retreat": "This hex is worth more than the step that it costs to stand.",
    "displace": "That unit is needed where it stands.",
    "advance": "The attackers stand better where they are.",
    "demolition": "More of our strength than of India's has still to cross this bridge.",
}
_CHOOSING = {
    "setup_unit": "Garrisons go first, because they show the enemy least; mobile units go last.",
    "setup_hex": "This hex suits the unit's first task.",
    "allotment": "Artillery is safe from SAMs; aircraft are better once the enemy has none.",
    "release": "Release binds Pakistan to nothing, and lets it end the war when that suits it.",
    "repair": "Of the blown bridges, this one saves the most marching.",
    "lay": "A bridge here saves the most marching.",
    "demolition": "India has more need of this bridge than we have.",
    "support": "This marker does more here than it would if it were kept.",
    "sam": "A marker that is shot down leaves the game.",
    "loss": "This is the step that will be missed least.",
    "retreat_order": "The most valuable unit gets the first choice of a way back.",
    "retreat": "This way saves a step and keeps the unit near the objectives.",
    "displace": "This is the safest hex for the unit that makes way.",
    "advance": "Following up gains more than staying or moving later.",
    "advance_hex": "This is the best hex on the enemy's path of retreat.",
}


def reason(state: State, decision: Decision[Any], posture: Posture, value: Any) -> str:
    """Empty where there is nothing to add to the plan's idea."""
    side, kind = cast(Side, decision.side), decision.kind
    if value is None or value is False:
        return _DECLINING.get(kind, "")
    if isinstance(value, Work):
        return _WORK[value.job]
    if isinstance(value, Strike) or kind == "strike":
        return _strike(state, side)
    if kind == "destination" and isinstance(value, int):
        return _march(Stakes(state, side, posture.weights(side, 0)), decision.about, value)
    if kind == "attackers":
        return _attack(state, decision.about, value)
    if kind in ("attack", "bombard", "bombard_markers"):
        target = state.index.occupant[decision.about if kind == "bombard_markers" else value]
        return f"{state.id(target)} is the target that pays best{_plight(state, target)}."
    return _CHOOSING.get(kind, "")


def _march(stakes: Stakes, unit: UnitNumber, hex: Hex) -> str:
    state, id = stakes.state, stakes.state.id(unit)
    label = state.kit.map.label
    if state.kit.units[unit].type == "sam":
        return f"From there {id} covers the units that are most exposed to aircraft."
    if hex in stakes.prizes:
        return f"{id} {'takes' if hex in state.kit.objectives[stakes.side] else 'garrisons'} {label(hex)}."
    aim = muster(stakes, Roads(stakes)).get(unit)
    nearer = aim and stakes.printed(unit, aim.hex)[hex] < stakes.printed(unit, aim.hex)[state.at[unit]]
    if aim and aim.task == "garrison":
        if stakes.side == INDIA and aim.hex in stakes.cities and grid.distance(hex, aim.hex) == 1:
            return f"{id} waits beside {label(aim.hex)}: entering it now would add to the release roll."
        if nearer and not state.beside(hex, stakes.enemy):
            return f"{id} is on its way to garrison {label(aim.hex)}."
    if enemies := state.beside(hex, stakes.enemy):
        enemy = max(enemies, key=lambda enemy: stakes.prizes.get(state.at[enemy], 0.0))
        return f"{id} closes with {state.id(enemy)} in {label(state.at[enemy])}."
    if aim is None:
        return f"{id} is safer there."
    if aim.task == "lurk":
        return f"{id} waits there for the moment to raid {label(aim.hex)}."
    if aim.task == "defend":
        return f"{id} {'goes to defend' if nearer else 'takes a better stand before'} {label(aim.hex)}."
    return f"{id} {'marches on' if nearer else 'finds a better way toward'} {label(aim.hex)}."


def _attack(state: State, hex: Hex, attackers: tuple[UnitNumber, ...]) -> str:
    defender, table = state.index.occupant[hex], state.kit.table
    differential = sum(state.face(unit).attack for unit in attackers) - strengths.defense(state, defender)
    column = table.column(strengths.terrain_row(state, hex, attackers).id, differential)
    hits = sum(table.result(column, die) in ("De", "D3", "D2", "Ex") for die in FACES)
    odds = f"At {signed(differential)} before support, {hits} rolls in {len(FACES)}"
    return f"{odds} hurt or drive back {state.id(defender)}{_plight(state, defender)}."


def _plight(state: State, unit: UnitNumber) -> str:
    at, side = state.at[unit], state.side_of(unit)
    facts = ["has no retreat"] * (not has_room(state, unit))
    if at in state.kit.objectives[side] or at in state.kit.objectives[ENEMY[side]]:
        facts.append(f"holds {state.kit.map.label(at)}")
    return f": it {' and '.join(facts)}" if facts else ""


def _strike(state: State, side: Side) -> str:
    winner = verdict(state)[1].winner
    if side == INDIA or winner == INDIA:
        return "A warhead destroys the most valuable enemy unit that it is likely to reach."
    gain = "Pakistan is winning" if winner == PAKISTAN else "India is about to win"
    return f"{gain}, and each detonation ends the war a turn sooner."
