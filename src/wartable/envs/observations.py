"""What a side may see, as one array."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from math import prod
from typing import Any
from zlib import crc32

import numpy as np
from msgspec import Struct

from wartable.engine.game import Game
from wartable.engine.groups import Group
from wartable.engine.research import LAST_BOX, Floats, Numbers, Place, Reading, Research, numbers, opening
from wartable.engine.rules import Rules, Title
from wartable.envs.actions import Spelling
from wartable.envs.grids import OFF, Grid, grid_of, hex_place

COMMON = "own", "on the map", "x", "y", "in hand", "in the group"
OWN, ON_THE_MAP, SPOT, IN_HAND, IN_THE_GROUP = 0, 1, slice(2, 4), 4, 5
GAME = "second side", "turn", "own score", "enemy score", "phasing", "deciding", "writing"
WRITING = GAME.index("writing")
GROUNDS_KEPT = 32
UNNAMED = 16  # places for the kinds of question, or the phases, of a game that does not list them


class Layout(Struct, frozen=True):
    """The name of everything in an observation."""

    figures: tuple[str, ...]
    units: tuple[str, ...]
    features: tuple[str, ...]
    planes: tuple[str, ...]
    origin: tuple[int, int]  # the two halves of the number of a plane's first hex
    shapes: dict[str, tuple[int, ...]]  # of the parts, in their order

    @property
    def size(self) -> int:
        return sum(map(prod, self.shapes.values()))

    def split(self, observation: Floats) -> dict[str, Floats]:
        """The parts of an observation, or of a batch of them. They are views of it."""
        parts, start = {}, 0
        for name, shape in self.shapes.items():
            end = start + prod(shape)
            parts[name] = observation[..., start:end].reshape(observation.shape[:-1] + shape)
            start = end
        return parts


class Sight(Struct, frozen=True):
    """What holds for a whole question. The planes are large and nearly empty, so only what they add is kept."""

    head: Floats  # all that comes before the planes
    grid: Grid
    planes: tuple[Floats, Numbers, Floats, list[int]] | None  # the terrain, the units' cells and amounts, and marks


class OneHot:
    """A place for each known name. The others share a few more, by a checksum."""

    def __init__(self, title: str, known: Sequence[str], others: int, first: int) -> None:
        self.names = [f"{title} {name}" for name in (*known, *(f"#{n}" for n in range(others)))]
        self._known, self._others = {name: n for n, name in enumerate(known, first)}, others
        self._spare = first + len(known)

    def place(self, name: str) -> int:
        return self._known.get(name) or self._spare + crc32(name.encode()) % self._others


class Observer:
    """An observation is made in two steps: what holds for a whole question, and then what has been spelt."""

    def __init__(self, title: Title, rules: Rules[Any], research: Research[Any], actions: int, planes: bool) -> None:
        self._rules, self._research, self._sides = rules, research, title.sides
        state = opening(rules)
        position, reading = rules.position(state, None), research.read(state, title.sides[0])
        self._last_turn = max(position.last_turn, 1)
        self._grounds: dict[Hashable, Grid] = {}
        grid = self.grid(state)

        others = 1 if research.questions else UNNAMED
        self._phases = OneHot("phase", research.phases, others, len(GAME) + len(reading.figures))
        self._kinds = OneHot(
            "question", research.questions, others, len(GAME) + len(reading.figures) + len(self._phases.names)
        )
        figures = (*GAME, *reading.figures, *self._phases.names, *self._kinds.names)

        self._slots = {id: slot for slot, id in enumerate(research.units)}
        self._boxes = np.zeros((LAST_BOX + 2, len(research.boxes)), np.float32)
        self._boxes[list(research.boxes), range(len(research.boxes))] = 1
        own = [name for names, _ in reading.features for name in names]
        features = (*COMMON, *own, *(f"box {name}" for name in research.boxes.values()))

        self._objectives = [
            [(hex_place(each.hex), (each.points or 10) / 10) for goal in goals for each in goal.objectives]
            for side in title.sides
            for goals in [[goal for goal in position.standing.goals if goal.side == side]]
        ]
        self._summed = numbers([ON_THE_MAP, *map(features.index, research.summed)])
        totals = [f"{whose} {name}" for whose in ("own", "enemy") for name in ("units", *research.summed)]
        names = (*totals, *reading.marks, "in hand", "offered", "own objectives", "enemy objectives", *grid.terrain)
        self._cells = prod(grid.shape) * planes
        names *= bool(self._cells)

        shapes: dict[str, tuple[int, ...]] = {
            "figures": (len(figures),),
            "spelt": (actions,),
            "units": (len(research.units), len(features)),
            "planes": (len(names), *grid.shape),
        }
        self.layout = Layout(figures, tuple(research.units), features, names, grid.origin, shapes)
        self._spelt = len(figures)
        self._units = self._spelt + actions
        self._planes = self._units + prod(shapes["units"])
        self._marks = self._planes + len(totals) * self._cells
        self._offered = self._marks + (len(reading.marks) + 1) * self._cells
        self._totals = self._planes + np.arange(len(self._summed)) * self._cells
        self._blank = lru_cache(maxsize=2 * GROUNDS_KEPT)(self._terrain)

    def grid(self, state: Any) -> Grid:
        key = self._research.ground(state)
        if (grid := self._grounds.get(key)) is None:
            if len(self._grounds) >= GROUNDS_KEPT:
                self._grounds.clear()
            grid = self._grounds[key] = grid_of(self._rules.board_in(state))
        return grid

    def _terrain(self, grid: Grid, side: int) -> Floats:
        blank = np.zeros(self.layout.size, np.float32)
        planes = blank[self._offered + self._cells :].reshape(-1, self._cells)
        for plane, whose in enumerate((side, 1 - side)):
            for place, worth in self._objectives[whose]:
                if (cell := grid.cell(place)) != OFF:
                    planes[plane, cell] = worth
        planes[2:] = list(grid.terrain.values())
        return blank

    def at_question(self, game: Game, side: str, deciding: bool) -> Sight:
        state, own = game.state, self._sides.index(side)
        reading, grid = self._research.read(state, side), self.grid(state)
        head = np.zeros(self._planes, np.float32)
        self._write_figures(head, game, own, deciding, reading)

        places, slots = reading.places, reading.slots
        cells, units = grid.cells(places), head[self._units :].reshape(self.layout.shapes["units"])
        rows = units if slots is None else np.zeros((len(places), units.shape[1]), np.float32)
        columns = [values for _, values in reading.features]
        columns.append(self._boxes.take(places, axis=0, mode="clip"))
        np.concatenate(columns, axis=1, out=rows[:, len(COMMON) :])
        rows[:, OWN], rows[:, ON_THE_MAP], rows[:, SPOT] = reading.sides == own, cells != OFF, grid.spots(places)
        if slots is not None:
            units[slots[slots >= 0]] = rows[slots >= 0]
        in_hand = self._focus(game, units, reading) if deciding else []

        if not self._cells:
            return Sight(head, grid, None)
        first = cells + (reading.sides ^ own) * (len(self._summed) * self._cells)
        amounts = rows.take(self._summed, axis=1) * rows[:, ON_THE_MAP, None]
        marked = [
            self._marks + plane * self._cells + cell
            for plane, marks in enumerate((*reading.marks.values(), set(in_hand)))
            for cell in map(grid.cell, marks)
            if cell != OFF
        ]
        return Sight(head, grid, (self._blank(grid, own), (first[:, None] + self._totals).ravel(), amounts, marked))

    def _write_figures(self, head: Floats, game: Game, own: int, deciding: bool, reading: Reading) -> None:
        rules, state, side, good = self._rules, game.state, self._sides[own], self._research.good_score
        (turn, phase), scores = rules.progress(state), rules.scores(state)
        figures = [
            *(own, turn / self._last_turn, scores[side] / good, scores[self._sides[1 - own]] / good),
            *(rules.phasing(state) == side, deciding, False, *reading.figures.values()),
        ]
        head[: len(figures)] = figures
        head[self._phases.place(phase)] = 1
        if deciding:
            head[self._kinds.place(game.decision.kind)] = 1

    def _focus(self, game: Game, units: Floats, reading: Reading) -> list[Place]:
        """Marks the units that the question is about, and gives the places."""
        focus, slots = self._research.focus(game.state, game.decision), reading.slots
        places = [*focus.places]
        for slot in (self._slots[id] for id in focus.units if id in self._slots):
            units[slot, IN_HAND] = 1
            places += [reading.places.item(slot)] if slots is None else reading.places[slots == slot].tolist()
        if isinstance(group := game.decision.about, Group):
            for id in {group.members[member] for member in group.chosen} & self._slots.keys():
                units[self._slots[id], IN_THE_GROUP] = 1
        return places

    def array(self, sight: Sight, spelt: Sequence[int], writing: bool, listed: Iterable[Spelling]) -> Floats:
        """Each action that has been spelt has its place in the order, as a share of their number."""
        if sight.planes is None:
            seen = sight.head.copy()
        else:
            blank, cells, amounts, marked = sight.planes
            seen = blank.copy()
            seen[: self._planes] = sight.head
            np.add.at(seen, cells, amounts.ravel())
            for cell in marked:
                seen[cell] += 1
            if places := [each.place for each in listed if each.place]:
                offered = sight.grid.cells(numbers(places))
                seen[offered[offered != OFF] + self._offered] = 1
        seen[WRITING] = writing
        for n, action in enumerate(spelt, 1):
            seen[self._spelt + action] = n / len(spelt)
        return seen
