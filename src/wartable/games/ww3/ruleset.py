"""World War 3 as the engine drives it."""

from collections.abc import Coroutine, Mapping
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from wartable.engine.armies import ArmyList
from wartable.engine.decisions import Decision
from wartable.engine.dice import Throw
from wartable.engine.events import Event
from wartable.engine.forms import Correction
from wartable.engine.rules import Rules, Scenario, Setting
from wartable.engine.views import Board, Position, Prompt
from wartable.engine.views.tabletop import Gesture, Preview
from wartable.games.ww3 import corrections, luck, opening, orders, soundness
from wartable.games.ww3.events import EVENTS
from wartable.games.ww3.events.wording import PHASES
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.rules import deployment, morale, muster, sequence
from wartable.games.ww3.scenario import ScenarioFile
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Index, State
from wartable.games.ww3.tally import Ww3Tally
from wartable.games.ww3.view import charts, gestures, position, prompts, table
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries, parse_scenario


class Ww3Rules(Rules[State]):
    state_type = State
    event_types = EVENTS
    topics = orders.TOPICS
    kit: Kit

    def __init__(self, pack: Pack, scenario: Scenario, chosen: tuple[tuple[str, Setting], ...]) -> None:
        self.file = parse_scenario(scenario.name, scenario.text, "ww3", ScenarioFile)
        self._entries, self._options = Entries(scenario.name), dict(chosen)
        self.scenario_title = self.file.title or scenario.name
        self.scenario_description = self.file.description
        self.options_like = "pick-up" if self.file.pick_up else "crossroads"
        self.kit = Kit(pack, opening.terms(self._entries, self.file, self._options))
        self._check = soundness.Checker(self.kit)

    @cached_property
    def _opening(self) -> State:
        """A large table is slow to lay out, and neither the lobby nor a save needs it."""
        return opening.opening(self._entries, self.file, self.kit, self._options)

    def start(self) -> State:
        return self._opening.copy()

    def check(self, state: State) -> None:
        self._check(state)

    def build_index(self, state: State) -> Index:
        return Index.of(state, self.kit)

    def act(self, state: State) -> Coroutine[Any, Any, None]:
        return sequence.act(state)

    def redraw(self, state: State, viewer: str | None, random: Random) -> dict[str, Any]:
        """The enemy's standing orders are taken to be the usual ones."""
        side = NAMES.index(viewer) if viewer else None
        drawn: dict[str, Any] = {
            "orders": {n: order for n, order in state.orders.items() if state.units[n].side == side},
            "picks_retreat": {n: picks for n, picks in state.picks_retreat.items() if state.units[n].side == side},
        }
        if state.obstacles and side != self.kit.terms.defender:
            known = zip(state.obstacles, state.obstacle_kinds, strict=True)
            drawn["obstacle_kinds"] = [kind if seen.known else random.choice(deployment.KINDS) for seen, kind in known]
        if state.lists:
            drawn["lists"] = [
                army
                if owner == side
                else muster.any_army(self.kit, owner, random)
                if owner < state.phasing
                else ArmyList()
                for owner, army in enumerate(state.lists)
            ]
        return drawn

    def scores(self, state: State) -> dict[str, int]:
        return morale.scores(state)

    def progress(self, state: State) -> tuple[int, str]:
        return state.turn, PHASES[state.phase]

    def phasing(self, state: State) -> str | None:
        return None if state.phase in ("climate", "edges", "conditions") else NAMES[state.phasing]

    def corrections(self, state: State) -> list[Correction]:
        return corrections.corrections(state)

    def throws(self, state: State, event: Event) -> list[Throw]:
        return luck.throws(state, event)

    def tally(self) -> Ww3Tally:
        return Ww3Tally(self)

    @cached_property
    def _board(self) -> Board:
        return charts.board(self.kit, self.scenario_title)

    def board(self) -> Board:
        """Without its table, which belongs to a game."""
        return self._board

    def board_in(self, state: State) -> Board:
        return table.with_table(self._board, state)

    def position(self, state: State, viewer: str | None) -> Position:
        return position.position(state, viewer)

    def position_from(self, public: Position, state: State, side: str) -> Position:
        return position.with_secrets(public, state, side)

    def prompt(self, state: State, decision: Decision[Any]) -> Prompt:
        return prompts.prompt(state, decision)

    def preview(self, state: State, viewer: str | None, decision: Decision[Any] | None, gesture: Gesture) -> Preview:
        return gestures.preview(state, decision, gesture)


_cached = lru_cache(maxsize=32)(Ww3Rules)


def rules(pack: Pack, scenario: Scenario, options: Mapping[str, Setting]) -> Ww3Rules:
    return _cached(pack, scenario, tuple(options.items()))
