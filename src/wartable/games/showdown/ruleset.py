"""Showdown as the engine drives it."""

from collections.abc import Coroutine, Mapping
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from wartable.engine.decisions import Decision
from wartable.engine.dice import Throw
from wartable.engine.events import Event
from wartable.engine.forms import Correction
from wartable.engine.rules import Rules, Scenario, Setting
from wartable.engine.views import Board, Position, Prompt
from wartable.games.showdown import corrections, luck, orders
from wartable.games.showdown.events import EVENTS
from wartable.games.showdown.kit import Kit, kit_for
from wartable.games.showdown.opening import Opening
from wartable.games.showdown.rules import secrets, sequence, victory
from wartable.games.showdown.soundness import check
from wartable.games.showdown.state import PHASE_NAMES, Index, State
from wartable.games.showdown.tally import ShowdownTally
from wartable.games.showdown.terms import map_folders, read_scenario, read_terms
from wartable.games.showdown.view import charts, position, prompts
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries


class ShowdownRules(Rules[State]):
    state_type = State
    event_types = EVENTS
    topics = orders.TOPICS
    kit: Kit

    def __init__(self, pack: Pack, scenario: Scenario) -> None:
        file = read_scenario(pack, scenario)
        self.scenario_title = file.title or scenario.name
        self.scenario_description = file.description
        self.kit = kit_for(pack, read_terms(pack, Entries(scenario.name), file))
        self.unused = tuple(folder for folder in map_folders(pack) if folder != self.kit.map.folder)
        self._opening = Opening(scenario.name, file, pack, self.kit)

    def start(self) -> State:
        return self._opening.state.copy()

    def check(self, state: State) -> None:
        check(state, self.kit)

    def build_index(self, state: State) -> Index:
        return Index.of(state)

    def act(self, state: State) -> Coroutine[Any, Any, None]:
        return sequence.act(state, self._opening.plan)

    def redraw(self, state: State, viewer: str | None, random: Random) -> dict[str, Any]:
        return secrets.redraw(state, viewer, random)

    def scores(self, state: State) -> dict[str, int]:
        return victory.scores(state)

    def progress(self, state: State) -> tuple[int, str]:
        return state.turn, PHASE_NAMES[state.phase]

    def phasing(self, state: State) -> str | None:
        return None if state.phase in ("setup", "markers") else state.phasing

    def corrections(self, state: State) -> list[Correction]:
        return corrections.corrections(state)

    def throws(self, state: State, event: Event) -> list[Throw]:
        return luck.throws(self.kit, event)

    def tally(self) -> ShowdownTally:
        return ShowdownTally(self)

    @cached_property
    def _board(self) -> Board:
        return charts.board(self.kit, self.scenario_title)

    def board(self) -> Board:
        return self._board

    def position(self, state: State, viewer: str | None) -> Position:
        return position.position(state, viewer)

    def position_from(self, public: Position, state: State, side: str) -> Position:
        return position.with_secrets(public, state, side)

    def prompt(self, state: State, decision: Decision[Any]) -> Prompt:
        return prompts.prompt(state, decision)


_cached = lru_cache(maxsize=32)(ShowdownRules)


def rules(pack: Pack, scenario: Scenario, options: Mapping[str, Setting]) -> ShowdownRules:
    return _cached(pack, scenario)
