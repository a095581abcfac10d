"""Indo-Pakistani Wars for the research environments."""

from typing import Any

import numpy as np

from wartable.engine.decisions import Decision
from wartable.engine.groups import Group
from wartable.engine.research import Faces, Flags, Focus, Reading, Research, numbers, one_of, sparse
from wartable.engine.rules import Rules
from wartable.games.ipw.boxes import BOX_NAMES
from wartable.games.ipw.kit import Unit
from wartable.games.ipw.kit.counters import CATEGORIES, DOMAINS, Face
from wartable.games.ipw.kit.terrain import GAITS
from wartable.games.ipw.sides import ENEMY, INDIA, PAKISTAN, SIDES
from wartable.games.ipw.state import BROKEN, SEGMENT_NAMES, STATUS_NAMES, State

WORDS = """
    5th_fleet accept add advance air_ground attack back base box call cease_fire central_india combined_arms default
    end far_east fire leave only pass refuse retreat special stand standoff stay stop strike support ussr via wait
    withhold
"""
QUESTIONS = """
    advance air_defence arrival attack attackers base beach cease_fire destination excess flight intercept intervention
    landing lift move react retreat stand strike support weapon
"""
STATUS = Flags(STATUS_NAMES)


def _printed(unit: Unit, face: Face) -> dict[str, float]:
    make = unit.make
    return {
        "attack": face.combat * face.may_attack / 10,
        "defence": face.combat / 10,
        "movement": min(face.move, 30) / 10,
        "air superiority": face.air_superiority / 10,
        "strike": face.strike / 10,
        "survival": make.survival / 10,
        "countermeasures": make.countermeasures / 10,
        "radius": min(make.radius, 100) / 50,
        "stand-off": make.standoff,
        "air defence": (make.fires_within + 1) / 2,
        "supply source": make.role == "source",
        "supply relay": make.role == "relay",
        "may react": unit.may_react,
        "extended zone": unit.extended_zone,
        "superpower": unit.superpower,
        "arrives": unit.turn / 10,
        **one_of("domain", DOMAINS, make.domain),
        **one_of("gait", GAITS, make.gait),
        **{f"category {category}": category in unit.categories for category in CATEGORIES},
    }


class IpwResearch(Research[State]):
    words = WORDS.split()
    questions = QUESTIONS.split()
    phases = tuple(SEGMENT_NAMES.values())
    boxes = BOX_NAMES
    good_score = 100
    summed = ("attack", "defence", "air superiority", "strike")

    def __init__(self, rules: Rules[State]) -> None:
        units = rules.kit.units
        self.units = [unit.id for unit in units]
        self._sides = numbers([SIDES.index(unit.side) for unit in units])
        self._faces = Faces([[_printed(unit, face) for face in unit.make.faces] for unit in units])

    def read(self, state: State, side: str) -> Reading:
        own = INDIA if side == INDIA else PAKISTAN
        enemy, battle = ENEMY[own], state.battle
        tally = battle.tally if battle else None
        attack, defence = tally.totals if tally else (0, 0)
        places, status, reactions = np.array((state.at, state.status, state.reactions), np.intp)
        roles = {
            "flying": list(state.flying),
            "attacking": [share.unit for share in tally.attack] if tally else (),
            "defending": [share.unit for share in tally.defence] if tally else (),
        }
        features = [
            self._faces.showing(status & BROKEN),
            STATUS.of(status),
            (("reactions",), reactions[:, None]),
            sparse(len(places), roles),
        ]
        figures: dict[str, float] = {
            "impulse": state.impulse / 3,
            "second half of the segment": state.step,
            "moved in this impulse": state.moved,
            "passed": state.passed,
            "own special attacks": state.specials[own] / 5,
            "enemy special attacks": state.specials[enemy] / 5,
            "own ally has intervened": own in state.intervened,
            "enemy ally has intervened": enemy in state.intervened,
            "D-Day": state.d_day / 10,
            "superpowers have clashed": state.clash,
            "combat attack": attack / 20,
            "combat defence": defence / 20,
            "combat column": tally.column / 10 if tally else 0,
            "combat modifier": tally.drm / 5 if tally else 0,
            "combat die": battle.die / 6 if battle else 0,
        }
        return Reading(
            places,
            self._sides,
            features,
            figures,
            {
                "combat": (tally.hex,) if tally else (),
                "resolved": state.resolved,
                "interdicted": state.interdicted,
                "destroyed": state.destroyed,
                "contaminated": state.contaminated,
            },
        )

    def focus(self, state: State, decision: Decision[Any]) -> Focus:
        kind, about = decision.kind, decision.about
        if isinstance(about, Group):
            return Focus(places=[about.subject])
        if kind in ("excess", "support"):
            return Focus(places=[about])
        if kind in ("destination", "flight", "intercept", "retreat"):
            return Focus([self.units[about.unit]])
        if kind in ("arrival", "base", "beach"):
            return Focus([self.units[about]])
        return Focus([self.units[unit] for unit in about]) if kind == "stand" else Focus()
