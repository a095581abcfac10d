"""Showdown for the research environments."""

from typing import Any

import numpy as np

from wartable.engine.decisions import Decision
from wartable.engine.research import Faces, Flags, Focus, Reading, Research, numbers, one_of, sparse
from wartable.engine.rules import Rules
from wartable.games.showdown.kit.counters import UNIT_TYPES, Unit
from wartable.games.showdown.rules import secrets
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, SIDES, Side
from wartable.games.showdown.state import ABSENT, PHASE_NAMES, STATUS_NAMES, State

WORDS = """
    aircraft artillery automatic blow decline end fire hexside hold lay leave lift marker markers none pass repair
    retreat roll stand stop strike via wait with
"""
QUESTIONS = """
    advance advance_hex allotment attack attackers bombard bombard_markers demolition destination displace lay loss
    move release repair retreat retreat_order sam setup_hex setup_unit strike support
"""
STATUS = Flags(STATUS_NAMES)


def _printed(unit: Unit, steps: int) -> dict[str, float]:
    face = unit.faces[steps]
    return {
        "attack": face.attack / 10,
        "defence": face.defense / 10,
        "movement": face.move / 10,
        "steps": steps / 2,
        "mobile": unit.mobile,
        "zone of control": unit.zone,
        "SAM range": unit.sam_range / 10,
        **one_of("type", UNIT_TYPES, unit.type),
    }


class ShowdownResearch(Research[State]):
    words = WORDS.split()
    questions = QUESTIONS.split()
    phases = tuple(PHASE_NAMES.values())
    good_score = 4
    summed = ("attack", "defence")

    def __init__(self, rules: Rules[State]) -> None:
        units, due = rules.kit.units, rules.kit.arrivals
        present = [n for n, status in enumerate(rules.start().status) if not status & ABSENT or n in due]
        self.units = [units[n].id for n in present]
        self._present, self._slots = numbers(present), {unit: slot for slot, unit in enumerate(present)}
        self._sides = numbers([SIDES.index(units[n].side) for n in present])
        self._faces = Faces([[_printed(units[n], steps) for steps in range(units[n].steps + 1)] for n in present])
        self._markers = sorted(rules.kit.markers.kinds)
        self._holdings = {
            f"{where} {marker}": 0.0
            for where in (
                "own hand",
                "own spent",
                "enemy spent",
                "own pool",
                "enemy pool",
                "own placed",
                "enemy placed",
            )
            for marker in self._markers
        } | {"enemy placed artillery": 0.0, "enemy placed aircraft": 0.0}

    def read(self, state: State, side: str) -> Reading:
        slots, move, combat = self._slots, state.move, state.combat
        places, steps, status = np.array((state.at, state.steps, state.status)).take(self._present, axis=1)
        if move:
            places[slots[move.unit]] = move.hex
        roles = sparse(
            len(slots),
            {
                "movement left": {slots[move.unit]: move.left / 20} if move else (),
                "attacking": [slots[unit] for unit in combat.attackers] if combat else (),
                "defending": [slots[combat.defender]] if combat else (),
            },
        )
        return Reading(
            places,
            self._sides,
            [self._faces.showing(steps), STATUS.of(status), roles],
            self._figures(state, INDIA if side == INDIA else PAKISTAN),
            {
                "combat": (combat.hex,) if combat else (),
                "bombarded": state.bombarded,
                "nuclear marker": (state.strike,),
                "irradiated": state.irradiated,
                "blown bridge": [hex for banks in state.blown for hex in banks],
                "temporary bridge": [hex for bridge in state.temporary for hex in bridge.side],
            },
        )

    def _figures(self, state: State, side: Side) -> dict[str, float]:
        enemy, combat = ENEMY[side], state.combat
        figures = self._holdings | {
            "turns left": (state.last_turn - state.turn) / 10,
            "enemy hand": len(state.hands[enemy]) / 10,
            "released": state.released,
            "own nuclear stock": state.stocks.get(side, 0) / 10,
            "own nuclear strikes": state.strikes[side] / 10,
            "enemy nuclear strikes": state.strikes[enemy] / 10,
            "enemy nuclear stock at most": secrets.possible_stocks(state, enemy)[-1] / 10,
            "support step": combat.steps_taken / 4 if combat else 0,
            "combat die": combat.die / 6 if combat else 0,
        }
        for where, markers in (
            ("own hand", state.hands[side]),
            ("own spent", state.spent[side]),
            ("enemy spent", state.spent[enemy]),
            ("own pool", state.pools[side]),
            ("enemy pool", state.pools[enemy]),
        ):
            for marker in markers:
                figures[f"{where} {marker}"] += 0.25
        for placed in combat.placed if combat else ():
            if placed.shot_down:
                continue
            if placed.side == side:
                figures[f"own placed {placed.marker}"] += 0.25
            else:  # the back of a marker shows its type
                shown = placed.marker if combat and combat.revealed else state.kit.markers[placed.marker].type
                figures[f"enemy placed {shown}"] += 0.25
        return figures

    def focus(self, state: State, decision: Decision[Any]) -> Focus:
        kind, about = decision.kind, decision.about
        if kind in ("setup_hex", "destination", "displace", "lay", "repair", "sam"):
            return Focus([state.id(about)])
        if kind in ("attackers", "bombard_markers"):
            return Focus(places=[about])
        if kind == "demolition":
            return Focus(places=about)
        if kind in ("retreat", "advance_hex"):
            return Focus([state.id(about.unit)])
        return Focus(places=about.path) if kind == "advance" else Focus()
