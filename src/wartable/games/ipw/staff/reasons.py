"""One line for a player on why an answer is advised."""

from typing import Any

from wartable.board.grid import Hex
from wartable.engine.decisions import END, Decision, Option
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.theatre import Base
from wartable.games.ipw.rules import combat
from wartable.games.ipw.staff import aims, attacks
from wartable.games.ipw.staff.lines import Lines
from wartable.games.ipw.staff.plans import Order
from wartable.games.ipw.staff.stakes import Stakes

# By the kind of question and the first word of the answer's id; "" stands for any other answer.
_STOCK = {
    "move": {"": "No other unit would be better off anywhere that it can reach"},
    "react": {"": "No reaction would gain as much as the unit's own next turn"},
    "attack": {"end": "No attack that is left is worth its likely losses"},
    "attackers": {"leave": "That unit adds more risk than strength", "add": "That unit improves the odds"},
    "strike": {"end": "No strike that is left would do as much as close support, or holding fire"},
    "weapon": {
        "leave": "That aircraft will do more in close support",
        "add": "That aircraft makes the strike heavier",
        "special": "The harm that it should do outweighs its price and the enemy's reply",
        "": "This is the blow that should do most harm there",
    },
    "stand": {
        "stand": "The survival rolls should cost less than giving up the hex",
        "": "Giving up the hex should cost less than the survival rolls",
    },
    "retreat": {"": "That hex is the best for safety, supply and the risk of a roll on the way"},
    "advance": {
        "advance": "These units are better off in the cleared hex",
        "add": "That unit is better off in the cleared hex",
        "leave": "That unit is more use where it stands",
        "": "The attackers are better off where they stand",
    },
    "landing": {
        "default": "No aircraft has a clearly better base than its own",
        "": "That aircraft has a better base than the one it would go back to",
    },
    "air_defence": {"": "Firing costs nothing, and the best unit at each hex does most harm"},
    "lift": {"": "A marker on your own ground slows your units and cuts your supply"},
    "excess": {"": "It is the weakest there, so the least is lost"},
    "support": {
        "support": "You are losing, so the support is worth the risk of a world war",
        "": "The support is not worth the risk of a world war",
    },
    "intervention": {
        "call": "There is time for the superpower's forces to win back their price",
        "": "The superpower's forces would not win back their price and the enemy's answer",
    },
    "cease_fire": {
        "accept": "The verdict now is as good as you can expect by fighting on",
        "": "Fighting on promises no worse a verdict",
    },
}
_PLACINGS = ("destination", "flight", "intercept", "arrival", "beach", "base")


def reason(stakes: Stakes, decision: Decision[Any], option: Option[Any]) -> str | None:
    kind, value = decision.kind, option.value
    if kind == "move" and isinstance(value, int):
        return _for_task(stakes, value)
    if kind == "react" and isinstance(value, int):
        return f"{stakes.kit.units[value].name} will gain more by reacting now than in its own next turn"
    if kind in _PLACINGS and isinstance(value, int | Base):
        unit = decision.about if isinstance(decision.about, int) else decision.about.unit
        lands = isinstance(value, Base) or kind == "arrival"
        return _for_order(stakes, Order(unit, value.place if isinstance(value, Base) else value, lands))
    if kind == "attack" and option != END:
        return _for_attack(stakes, value)
    if kind == "attackers" and option.id.startswith("attack"):
        return _for_attack(stakes, decision.about.subject)
    if kind == "strike" and option != END:
        return f"A blow at {_victims(stakes, value)} should do the most harm"
    stock = _STOCK.get(kind, {})
    return stock.get(option.id.partition(":")[0]) or stock.get("")


def _for_order(stakes: Stakes, order: Order) -> str:
    counter = stakes.kit.units[order.unit]
    name, where = counter.name, stakes.kit.label(order.place)
    if counter.aircraft and order.lands:
        return f"{where} is the best base for {name}, for safety, supply and range"
    if counter.aircraft:
        return f"{name} flies to {where} {_mission(stakes, order.place)}"
    if not counter.land:
        return f"From {where} {name} is nearest to the most of the enemy"
    if purpose := _purpose(stakes, order.unit, order.place):
        return f"{name} goes to {where} {purpose}"
    return _for_task(stakes, order.unit, f" at {where}")


def _mission(stakes: Stakes, hex: Hex) -> str:
    state = stakes.state
    if state.phasing != stakes.side:
        return "to meet the enemy's aircraft" if state.overhead(hex, stakes.enemy) else "to support its defenders"
    if state.holder(hex) == stakes.enemy:
        return "to support an attack there, or else to strike its defenders"
    if hex in stakes.parked[stakes.enemy] or hex in stakes.atlas.prizes:
        return f"to strike {_victims(stakes, hex)}"
    return "to fire from a distance"


def _purpose(stakes: Stakes, unit: UnitNumber, place: Place) -> str | None:
    state, kit = stakes.state, stakes.kit
    if place <= LAST_BOX:
        return "on its way to the front"
    if state.phasing != stakes.side and state.holder(place):
        return "to stiffen it against the coming attack"
    if place in stakes.parked[stakes.enemy]:
        return "to overrun the aircraft there"
    if (objective := kit.objectives.get(place)) and not state.holder(place):
        ours, theirs = objective.points[stakes.side], objective.points[stakes.enemy]
        return f"for its {ours} points" if ours else f"to keep its {theirs} points from the enemy"
    if kit.units[unit].make.role:
        return "where it best serves the supply lines in safety"
    enemies = [hex for hex in kit.theatre.neighbours[place] if state.holder(hex) == stakes.enemy]
    if enemies and stakes.faces[unit].may_attack and not objective:
        return f"to engage the enemy in {kit.label(max(enemies, key=stakes.swing))}"
    lines = Lines(stakes, stakes.side)
    if not lines.feeds(unit, state.at[unit]) and lines.feeds(unit, place):
        return "to get back into supply"
    return "to strengthen its garrison" if objective else None


def _for_task(stakes: Stakes, unit: UnitNumber, where: str = "") -> str:
    name = stakes.kit.units[unit].name
    if stakes.kit.units[unit].aircraft:
        return f"{name} has a mission worth its risk, or a better base"
    if task := aims.plan(stakes).get(unit):
        verb = "hold" if task.aim.holding else "take" if task.aim.landmark else "drive the enemy from"
        return f"{name}{where} is to help {verb} {stakes.kit.label(task.aim.hex)}"
    return f"{name}{where} is better placed against the enemy's next attack"


def _for_attack(stakes: Stakes, hex: Hex) -> str:
    state, label = stakes.state, stakes.kit.label(hex)
    if combat.bound_to_assault(state):
        return f"The units at sea must attack, and {label} is the best hex to begin with"
    blockers = Lines(stakes, stakes.side).blockers()
    if hex in stakes.kit.objectives:
        prize = f"a swing of {sum(stakes.kit.objectives[hex].points.values())} points"
    else:
        prize = "reopening your supply line" if hex in blockers else "the enemy's likely losses"
    fight = attacks.fight_for(stakes, hex, blockers, {})
    units = attacks.best_attack_on(fight).units
    attack, defence, *_ = fight.totals({unit: state.at[unit] for unit in units if stakes.kit.units[unit].land})
    support = sum(stakes.faces[unit].strike for unit in units)
    return f"At {attack + support} against {defence}, the attack on {label} is worth its risk for {prize}"


def _victims(stakes: Stakes, hex: Hex) -> str:
    what = "defenders of" if stakes.state.holder(hex) else "works at"
    return f"the {'aircraft parked at' if hex in stakes.parked[stakes.enemy] else what} {stakes.kit.label(hex)}"
