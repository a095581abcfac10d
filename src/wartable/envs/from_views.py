"""A game that gives the environments nothing is read from what it shows on the board."""

from collections.abc import Collection, Hashable
from math import cos, radians, sin
from typing import Any

import numpy as np

from wartable.engine.decisions import Decision
from wartable.engine.research import LAST_BOX, Focus, Place, Reading, Research, numbers, one_of, opening
from wartable.engine.rules import Rules, Title
from wartable.engine.views import Counter, Position
from wartable.envs.grids import counter_place, hex_place

RATINGS = "attack", "defence", "movement"
BLANK = Counter("", "", "", None, None, "", "", [], False, False, None, False, [], [])


def _number(text: int | str | None) -> float:
    try:
        return int(text or 0) / 10
    except ValueError:
        return 0


class FromViews(Research[Any]):
    """A counter that is not in the opening position has no slot: it is spelt by letters, and shows on the planes."""

    summed = RATINGS[:2]

    def __init__(self, title: Title, rules: Rules[Any]) -> None:
        state = opening(rules)
        self._rules, self._sides = rules, title.sides
        openings = [rules.position(state, side) for side in title.sides]
        counters = [counter for position in openings for counter in position.counters]
        self.units = list(dict.fromkeys(counter.id for counter in counters))
        self.phases = tuple(dict.fromkeys([openings[0].phase, *openings[0].phases]))
        boxes = [box.name for box in rules.board_in(state).boxes] + [counter.box for counter in counters if counter.box]
        self.boxes = dict(zip(range(1, LAST_BOX + 1), dict.fromkeys(boxes), strict=False))
        self._box_places = {name: place for place, name in self.boxes.items()}
        self._slots = {id: slot for slot, id in enumerate(self.units)}
        self._symbols = sorted({counter.symbol for counter in counters})
        self._features = tuple(self._row(BLANK, ()))

    def _row(self, counter: Counter, attackers: Collection[str]) -> dict[str, float]:
        facing = radians(counter.stance.facing if counter.stance else 0)
        return {
            **dict(zip(RATINGS, map(_number, [*counter.ratings, 0, 0, 0]), strict=False)),
            "badge": _number(counter.badge),
            "mobile": counter.boxed,
            "reduced": counter.reduced,
            "spent": counter.spent,
            "tags": len(counter.tags) / 4,
            "attacking": counter.id in attackers,
            "facing east": sin(facing),
            "facing north": cos(facing) * bool(counter.stance),
            **one_of("type", self._symbols, counter.symbol),
        }

    def _place(self, counter: Counter) -> Place:
        return counter_place(counter) or self._box_places.get(counter.box or "", 0)

    def read(self, state: Any, side: str) -> Reading:
        position = self._rules.position(state, side)
        counters, attackers = position.counters, position.battle.attackers if position.battle else ()
        rows = np.array([list(self._row(counter, attackers).values()) for counter in counters], np.float32)
        return Reading(
            numbers([self._place(counter) for counter in counters]),
            numbers([counter.side != self._sides[0] for counter in counters]),
            [(self._features, rows.reshape(len(counters), len(self._features)))],
            _holdings(position, side),
            {
                "combat": [hex_place(position.battle.hex)] if position.battle else (),
                "own markers": [hex_place(marker.hex) for marker in position.markers if marker.side == side],
                "other markers": [hex_place(marker.hex) for marker in position.markers if marker.side != side],
            },
            numbers([self._slots.get(counter.id, -1) for counter in counters]),
        )

    def focus(self, state: Any, decision: Decision[Any]) -> Focus:
        prompt = self._rules.prompt(state, decision)
        return Focus([prompt.counter] if prompt.counter else (), [hex_place(prompt.hex), hex_place(prompt.across)])

    def ground(self, state: Any) -> Hashable:
        table = self._rules.board_in(state).tabletop
        return table and table.key


def _holdings(position: Position, side: str) -> dict[str, float]:
    figures = {}
    for whose, own in ("own", True), ("enemy", False):
        tokens = [token for panel in position.panels for token in panel.tokens if (token.side == side) == own]
        figures[f"{whose} tokens"] = len(tokens) / 10
        figures[f"{whose} tokens' values"] = sum(_number(token.value) for token in tokens)
    return figures
