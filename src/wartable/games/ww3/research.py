"""World War 3 for the research environments."""

from collections.abc import Collection, Hashable
from functools import lru_cache
from math import cos, radians, sin
from typing import Any

import numpy as np

from wartable.engine.armies import ArmyList
from wartable.engine.decisions import Decision
from wartable.engine.research import Floats, Focus, Place, Reading, Research, numbers, one_of, point_place, sparse
from wartable.engine.rules import Rules
from wartable.games.ww3 import lists
from wartable.games.ww3.events.wording import PHASES
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.charts import COLUMNS, GRADES, MOBILITIES, WEAPONS, ZONES
from wartable.games.ww3.kit.makes import FEATURES, KINDS
from wartable.games.ww3.rules import muster
from wartable.games.ww3.rules.aiming import Aim
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import NOWHERE, Group, Stand, State, Unit

WORDS = """
    accept add army ask auto board column dig done edge end finish fire first formation group halt hold light load
    march militia move north obstacle orders patch place raid remove reply reroll reserve rest retreat retreats shell
    shoot smoke south station stay unload zone anti-personnel anti-tank
"""
QUESTIONS = """
    air defend deploy edge first hq march mission move muster option order raid reply retreat route shoot shot terrain
    zone
"""
BOXES = {"waiting": 1, "carried": 2, "reserve": 3, "station": 4, "raid": 5, "destroyed": 6, "gone": 7, "table": 0}
PRINTED = (
    *(f"kind {kind}" for kind in KINDS),
    *(f"target {column}" for column in COLUMNS),
    *(f"mobility {mobility}" for mobility in MOBILITIES),
    *(f"weapon {weapon}" for weapon in WEAPONS),
    *(f"feature {feature}" for feature in FEATURES),
    *(f"grade {grade}" for grade in GRADES),
    "group",
)
CONDITION = (
    *("facing east", "facing north", "riding", "carrying", "suppression", "pinned", "repulsed", "FIRE", "has fired"),
    *("dug in", "sorties", "moved", "tactical points spent", "marched", "done"),
)
COMMAND = "command points", "group broken", "group finished", "group acting"


@lru_cache(maxsize=4096)
def _condition(stand: Stand) -> tuple[Place, bytes]:
    angle = radians(stand.facing)
    row = (
        *(sin(angle), cos(angle), stand.place == "carried", stand.passenger is not None, stand.markers / 5),
        *(stand.pinned, stand.repulsed, stand.fire, stand.has_fired, stand.dug_in, stand.sorties / 2, stand.moved),
        *(stand.spent / 5, stand.marched, stand.done),
    )
    out = stand.at == NOWHERE or stand.place in ("destroyed", "gone")
    return BOXES[stand.place] if out else point_place(stand.at), np.array(row, np.float32).tobytes()


def _printed(unit: Unit, group: Group, number: int) -> list[float]:
    make = unit.make
    return [
        *(kind == make.kind for kind in KINDS),
        *(column in (make.column, make.special) for column in COLUMNS),
        *(mobility == make.mobility for mobility in MOBILITIES),
        *(weapon in make.weapons for weapon in WEAPONS),
        *(feature in make.features for feature in FEATURES),
        *(grade == group.grade for grade in GRADES),
        number / 10,
    ]


class Roster:
    """What never changes about the stands of two armies."""

    def __init__(self, state: State, slots: dict[str, int]) -> None:
        self.units = units = state.units
        self.sides = numbers([unit.side for unit in units])
        self.groups = numbers([unit.group for unit in units])
        self.slots = numbers([slots.get(unit.id, -1) for unit in units])
        ranks = {group: rank for side in (0, 1) for rank, group in enumerate(state.groups_of(side), 1)}
        rows = [_printed(unit, state.groups[unit.group], ranks[unit.group]) for unit in units]
        self.printed: Floats = np.array(rows, np.float32).reshape(len(units), len(PRINTED))


def _to_be_bought(kit: Kit) -> list[str]:
    """Slots for as many groups as the points would buy of the game's cheapest, and one more."""
    armoury, terms = kit.armoury, muster.terms(kit, 0)
    prices = [
        lists.check(armoury, ArmyList(groups=(lists.stock_group(armoury, id, terms),)), terms) for id in armoury.stock
    ]
    cheapest = min((checked.points for checked in prices if checked.points), default=terms.points)
    groups = range(1, min(int(terms.points // cheapest) + 1, lists.MOST_GROUPS) + 1)
    return [
        f"{name[0]}{group}-{n + 1:02d}" for name in NAMES for group in groups for n in range(kit.numbers.group_size)
    ]


class Ww3Research(Research[State]):
    questions = QUESTIONS.split()
    phases = tuple(dict.fromkeys(PHASES.values()))
    boxes = {place: name for name, place in BOXES.items() if place}  # noqa: RUF012
    good_score = 100
    summed = ("kind foot", "kind vehicle", "pinned")

    def __init__(self, rules: Rules[State]) -> None:
        kit: Kit = rules.kit
        self.units = [unit.id for unit in rules.start().units] or _to_be_bought(kit)
        self.words = [*WORDS.split(), *NAMES, *ZONES, *WEAPONS, *kit.armoury.stock]
        self._stock = {id: lists.stock_group(kit.armoury, id, muster.terms(kit, 0)) for id in kit.armoury.stock}
        self._slots = {id: slot for slot, id in enumerate(self.units)}
        self._rosters: list[Roster] = []

    def _roster(self, state: State) -> Roster:
        for roster in self._rosters:
            if roster.units is state.units:
                return roster
        roster = Roster(state, self._slots)
        self._rosters = [roster, *self._rosters[:63]]
        return roster

    def read(self, state: State, side: str) -> Reading:
        own, roster = NAMES.index(side), self._roster(state)
        conditions = list(map(_condition, state.stands))
        places = numbers([place for place, _ in conditions])
        condition = np.frombuffer(b"".join([row for _, row in conditions]), np.float32).reshape(-1, len(CONDITION))
        for n in np.flatnonzero(places == BOXES["carried"]).tolist():
            if at := state.point_of(state.stands[n]):
                places[n] = point_place(at)
        commands = [
            (orders.points / 10 * (group.side == state.phasing), orders.broken, orders.finished, n == state.acting)
            for n, (group, orders) in enumerate(zip(state.groups, state.commands, strict=True))
        ]
        orders = {n: order for n, order in state.orders.items() if state.units[n].side == own}
        retreats = {n: picks for n, picks in state.picks_retreat.items() if state.units[n].side == own}
        roles = {
            "HQ": [command.hq for command in state.commands],
            **{f"told to {told}": [n for n in orders if orders[n] == told] for told in ("reply", "hold", "ask")},
            "picks its retreat": retreats,
        }
        features = [
            (PRINTED, roster.printed),
            (CONDITION, condition),
            (COMMAND, np.array(commands, np.float32).reshape(-1, len(COMMAND)).take(roster.groups, axis=0)),
            sparse(len(places), roles),
        ]
        return Reading(places, roster.sides, features, self._figures(state, own), _marks(state, own), roster.slots)

    def _figures(self, state: State, own: int) -> dict[str, float]:
        bought = state.lists[own].groups if state.lists else ()
        return {
            "table width": state.layout.width / 10_000,
            "table depth": state.layout.depth / 10_000,
            "own edge is south": state.south == own,
            "own side moves first": state.first == own,
            "adverse weather": bool(state.adverse),
            **one_of("light", ("twilight", "night"), state.light),
            **{f"bought {id}": bought.count(group) for id, group in self._stock.items()},
        }

    def focus(self, state: State, decision: Decision[Any]) -> Focus:
        about = decision.about[0] if isinstance(decision.about, tuple) else decision.about
        if isinstance(about, Aim):
            return Focus([state.units[about.shooter.n].id], [point_place(about.target.at)])
        return Focus([state.units[about.n].id]) if isinstance(about, Stand) else Focus()

    def ground(self, state: State) -> Hashable:
        return state.layout


def _marks(state: State, own: int) -> dict[str, Collection[Place]]:
    marks: dict[str, list[Place]] = {kind: [] for kind in ("smoke", "light", "obstacle", "anti-tank", "anti-personnel")}
    for screen in state.screens:
        marks[screen.kind].append(point_place(screen.at))
    for obstacle, kind in zip(state.obstacles, state.obstacle_kinds, strict=True):
        marks[kind if obstacle.known or own == state.kit.terms.defender else "obstacle"].append(
            point_place(obstacle.at)
        )
    return dict(marks)
