"""Indo-Pakistani Wars as the engine drives it."""

from collections.abc import Coroutine, Iterator, Mapping
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from wartable.engine.decisions import Decision
from wartable.engine.dice import Throw
from wartable.engine.events import Event
from wartable.engine.forms import Correction
from wartable.engine.rules import Rules, Scenario, Setting
from wartable.engine.views import Board, Position, Prompt, Result
from wartable.errors import BadFile
from wartable.games.ipw import corrections, luck, orders
from wartable.games.ipw.events import EVENTS
from wartable.games.ipw.kit import Kit, Switches
from wartable.games.ipw.opening import opening, overstacked
from wartable.games.ipw.rules import sequence, victory
from wartable.games.ipw.scenario import ScenarioFile
from wartable.games.ipw.sides import INDIA, PAKISTAN
from wartable.games.ipw.soundness import check
from wartable.games.ipw.state import SEGMENT_NAMES, Index, State
from wartable.games.ipw.tally import IpwTally
from wartable.games.ipw.view import charts, position, prompts
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries, parse_scenario


class IpwRules(Rules[State]):
    state_type = State
    event_types = EVENTS
    topics = orders.TOPICS
    kit: Kit

    def __init__(self, pack: Pack, scenario: Scenario, switches: Switches) -> None:
        file, entries = parse_scenario(scenario.name, scenario.text, "ipw", ScenarioFile), Entries(scenario.name)
        self.scenario_title = file.title or scenario.name
        self.scenario_description = file.description
        self.kit = Kit(pack, entries, file, switches)
        self.options_like = "1990c" if self.kit.modern and PAKISTAN in self.kit.allied else "1990a"
        self._entries, self._opening = entries, opening(entries, file, self.kit)

    def slips(self) -> Iterator[BadFile]:
        return overstacked(self._entries, self.kit, self._opening)

    def start(self) -> State:
        return self._opening.copy()

    def check(self, state: State) -> None:
        check(state, self.kit)

    def build_index(self, state: State) -> Index:
        return Index.of(state)

    def act(self, state: State) -> Coroutine[Any, Any, None]:
        return sequence.act(state)

    def redraw(self, state: State, viewer: str | None, random: Random) -> dict[str, Any]:
        """5.0-e: nothing is hidden."""
        return {}

    def scores(self, state: State) -> dict[str, int]:
        return victory.scores(state)

    def resignation(self, state: State, side: str, winner: str) -> tuple[str, Result]:
        return "2.0-h", victory.surrender(state, INDIA if side == INDIA else PAKISTAN)

    def progress(self, state: State) -> tuple[int, str]:
        return state.turn, SEGMENT_NAMES[state.segment]

    def phasing(self, state: State) -> str | None:
        return state.phasing

    def corrections(self, state: State) -> list[Correction]:
        return corrections.corrections(state)

    def throws(self, state: State, event: Event) -> list[Throw]:
        return luck.throws(self.kit, event)

    def tally(self) -> IpwTally:
        return IpwTally(self)

    @cached_property
    def _board(self) -> Board:
        return charts.board(self.kit, self.scenario_title)

    def board(self) -> Board:
        return self._board

    def position(self, state: State, viewer: str | None) -> Position:
        return position.position(state)

    def position_from(self, public: Position, state: State, side: str) -> Position:
        return public

    def prompt(self, state: State, decision: Decision[Any]) -> Prompt:
        return prompts.prompt(state, decision)


_cached = lru_cache(maxsize=32)(IpwRules)


def rules(pack: Pack, scenario: Scenario, options: Mapping[str, Setting]) -> IpwRules:
    limit = options["special_attacks"]
    air, intervention, campaign = (bool(options[name]) for name in ("air", "intervention", "air_campaign"))
    return _cached(
        pack, scenario, Switches(air, intervention, campaign, None if isinstance(limit, str) else int(limit))
    )
