"""Players with one idea of where their ground units should go, for `duels.py`. They know no game and read only views.

Whatever is not such a move is left to the staff: setting up, attacks, support, retreats, aircraft and ships. A phase
ends when the staff next wants to move a ground unit. Distances are straight lines. Where a side has no objective left
to take, as on an open table, the enemy's units stand for objectives.
"""

from collections.abc import Callable
from math import dist
from typing import Any

from wartable.ai.players import StaffPlayer
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.engine.rules import Player
from wartable.engine.views import Choice, Counter, Prompt

Point = tuple[float, float]


class Scene:
    """Where things are, as the deciding side sees them."""

    def __init__(self, game: Game, cells: dict[str, Point]) -> None:
        side, self.cells = game.decision.side, cells
        self.position = position = game.rules.position(game.state, side)
        ground = [counter for counter in position.counters if not counter.aircraft and self.at(counter)]
        self.own = {counter.id: self.at(counter) for counter in ground if counter.side == side}
        self.enemies = [self.at(counter) for counter in ground if counter.side != side]
        wanted = [each for goal in position.standing.goals if goal.side == side for each in goal.objectives]
        self.objectives = [cells[each.hex] for each in wanted if each.held_by != side] or self.enemies

    def at(self, counter: Counter) -> Point | None:
        return (None if counter.box else counter.stance.at) if counter.stance else self.cells.get(counter.hex)

    def moves(self, prompt: Prompt) -> dict[str, Point]:
        """Where each choice that is a plain move leads."""
        plain = [each for each in prompt.choices if not (each.look or each.forecast or each.odds)]
        return {each.id: each.spot or self.cells[each.hex] for each in plain if each.spot or (each.path and each.hex)}


class Stand:
    """It never moves, but fights where it is."""

    def __init__(self, seed: int) -> None:
        self.seed, self._staff = seed, StaffPlayer(seed)
        self._cells: dict[str, Point] = {}
        self._phase: object = None
        self._movers: dict[str, bool] = {}  # each unit that was looked at in this phase: could it move?
        self._order: tuple[int, str, str] | None = None  # the act, the unit that was selected, and its next answer

    def goal(self, scene: Scene, here: Point, reach: list[Point]) -> Point | None:
        return None

    def has_begun(self, game: Game) -> bool:
        return True

    def choose(self, game: Game) -> Option[Any]:
        if not self.has_begun(game):
            return self._staff.choose(game)
        sheets = () if self._cells else game.rules.board().sheets[:1]
        self._cells |= {cell.hex: (cell.x, cell.y) for sheet in sheets for cell in sheet.cells}
        prompt = game.rules.prompt(game.state, game.decision)
        ending = next((choice for choice in prompt.choices if choice.ends_phase), None)
        if self._order and self._order[:2] == (game.loop.act.number, prompt.counter):
            return game.decision.accept(self._carry_out(game, prompt))
        if prompt.asks_for == "unit" and ending:
            return game.decision.accept(self._next_unit(game, prompt, ending))
        return self._staff.choose(game)

    def _next_unit(self, game: Game, prompt: Prompt, ending: Choice) -> str:
        if (phase := (game.rules.progress(game.state), game.rules.phasing(game.state))) != self._phase:
            self._phase, self._movers = phase, {}
        scene = Scene(game, self._cells)
        for choice in prompt.choices:
            if choice.id != f"unit:{choice.counter}" or choice.counter not in scene.own or choice.id in self._movers:
                continue
            trial = game.fair_copy(game.decision.side, self.seed)
            trial.apply(choice.id)
            asked = None if trial.over else trial.rules.prompt(trial.state, trial.decision)
            moves = scene.moves(asked) if asked and asked.counter == choice.counter else {}
            self._movers[choice.id] = bool(moves)
            if moves and (answer := self._move(scene, scene.own[choice.counter], moves) or _shot(asked)):
                self._order = game.loop.act.number, choice.counter, answer
                return choice.id
        sound = self._staff.choose(game).id
        return ending.id if self._movers.get(sound) else sound

    def _move(self, scene: Scene, here: Point, moves: dict[str, Point]) -> str | None:
        if goal := self.goal(scene, here, list(moves.values())):
            best = min(moves, key=lambda id: dist(moves[id], goal))
            return best if dist(moves[best], goal) < dist(here, goal) else None
        return None

    def _carry_out(self, game: Game, prompt: Prompt) -> str:
        """The move that was meant, and then anything but another."""
        act, unit, meant = self._order
        self._order = act, unit, ""
        if meant and game.decision.find(meant):
            return meant
        sound, moves = self._staff.choose(game).id, Scene(game, self._cells).moves(prompt)
        halts = [choice.id for choice in prompt.choices if choice.id in ("stop", "rest", "stay")]
        return _shot(prompt) or halts[0] if sound in moves and halts else sound


def _shot(prompt: Prompt) -> str | None:
    return next((choice.id for choice in prompt.choices if choice.forecast and not choice.spot), None)


class Rush(Stand):
    """Every unit makes for the nearest objective, with no thought of defence. One that holds an objective stays."""

    def goal(self, scene: Scene, here: Point, reach: list[Point]) -> Point | None:
        side = next(counter.side for counter in scene.position.counters if counter.id in scene.own)
        goals = [goal for goal in scene.position.standing.goals if goal.side == side]
        taken = [scene.cells[each.hex] for goal in goals for each in goal.objectives if each.held_by == side]
        alone = list(scene.own.values()).count(here) == 1
        if here in taken and alone:
            return None
        return min(scene.objectives, key=lambda there: dist(here, there), default=None)


class Raid(Stand):
    """It is the staff until the last turn, when each unit that can reach an empty objective goes there."""

    def has_begun(self, game: Game) -> bool:
        position = game.rules.position(game.state, game.decision.side)
        return position.turn >= position.last_turn

    def goal(self, scene: Scene, here: Point, reach: list[Point]) -> Point | None:
        holds = any(scene.cells[each.hex] == here for goal in scene.position.standing.goals for each in goal.objectives)
        empty = [there for there in scene.objectives if there in reach and there not in scene.own.values()]
        return None if holds else min(empty, key=lambda there: dist(here, there), default=None)


class Flank(Stand):
    """Every unit makes for the objective at one end of the front. The seed says which end."""

    axis: int | None = None

    def goal(self, scene: Scene, here: Point, reach: list[Point]) -> Point | None:
        if not scene.objectives:
            return None
        if self.axis is None:
            spreads = [max(along) - min(along) for along in zip(*scene.objectives, strict=True)]
            self.axis = spreads.index(max(spreads))
        return (min, max)[self.seed % 2](scene.objectives, key=lambda there: there[self.axis])


ONE_IDEA: dict[str, Callable[[int], Player]] = {"rush": Rush, "stand": Stand, "raid": Raid, "flank": Flank}
