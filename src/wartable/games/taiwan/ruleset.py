"""Next War: Taiwan as the engine drives it."""

from collections.abc import Coroutine, Iterator, Mapping
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from wartable.engine.decisions import Decision
from wartable.engine.dice import Throw
from wartable.engine.events import Event
from wartable.engine.forms import Correction
from wartable.engine.rules import Rules, Scenario, Setting
from wartable.engine.views import Board, Overlay, Position, Prompt
from wartable.errors import BadFile
from wartable.games.taiwan import corrections, luck, orders
from wartable.games.taiwan.advanced import ADVANCED
from wartable.games.taiwan.advanced.air import sorties
from wartable.games.taiwan.advanced.branches import BRANCHES, branch_of
from wartable.games.taiwan.events import EVENTS
from wartable.games.taiwan.index import Index
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.switches import Switches
from wartable.games.taiwan.opening import opening, overstacked
from wartable.games.taiwan.options import switches
from wartable.games.taiwan.rules import sequence, victory
from wartable.games.taiwan.scenario import ScenarioFile
from wartable.games.taiwan.soundness import check
from wartable.games.taiwan.standard import STANDARD
from wartable.games.taiwan.state import State
from wartable.games.taiwan.tally import TaiwanTally
from wartable.games.taiwan.view import charts, overlays, position, prompts
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries, parse_scenario


def _terms(scenario: Scenario, entries: Entries, chosen: Switches) -> ScenarioFile:
    """The scenario's file, with what the lobby has settled: 18.3.7-a, 18.3.1-a."""
    file = parse_scenario(scenario.name, scenario.text, "taiwan", ScenarioFile)
    if file.bases:
        base = entries.word("bases", chosen.base_scenario, file.bases)
        try:
            file = convert(to_builtins(file) | file.bases[base], ScenarioFile)
        except ValidationError as error:
            raise entries.fault(f"bases.{base}", str(error)) from None
    if file.rolled_levels and not (file.warning and file.rules == "advanced"):
        raise entries.fault("rolled_levels", "a level is rolled only in an advanced scenario that has a warning")
    if chosen.us_level is not None and "US" in file.rolled_levels:
        file = replace(file, us_level=chosen.us_level, rolled_levels=[n for n in file.rolled_levels if n != "US"])
    if chosen.japan_level is not None and "JPN" in file.rolled_levels:
        file = replace(
            file, japan_level=chosen.japan_level, rolled_levels=[n for n in file.rolled_levels if n != "JPN"]
        )
    return file


class TaiwanRules(Rules[State]):
    state_type = State
    event_types = EVENTS
    kit: Kit

    def __init__(self, pack: Pack, scenario: Scenario, switches: Switches) -> None:
        entries = Entries(scenario.name)
        file = _terms(scenario, entries, switches)
        self.scenario_title = file.title or scenario.name
        self.scenario_description = file.description
        if file.rules == "advanced":
            self.options_like = "res-nullius" if file.air_naval_only else "strategic"
        else:
            self.options_like = "kaohsiung" if file.fixed_seas else "red-dragon"
        self.kit = Kit(pack, entries, file, switches, ADVANCED if file.rules == "advanced" else STANDARD)
        self.branches = BRANCHES if self.kit.advanced else ()
        self.topics = orders.ADVANCED if self.kit.advanced else orders.STANDARD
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
        """S1.0-f: a face-down marker and an undrawn reserve are dice that have yet to be rolled, not secrets."""
        return sorties.redraw(state, viewer, random) if self.kit.advanced else {}

    def branch_of(self, state: State, decision: Decision[Any]) -> str | None:
        return branch_of(state, decision) if self.branches else None

    def scores(self, state: State) -> dict[str, int]:
        return victory.scores(state)

    def progress(self, state: State) -> tuple[int, str]:
        return state.turn, state.now.name

    def phasing(self, state: State) -> str | None:
        return None if state.now.who == "nobody" else state.actor

    def corrections(self, state: State) -> list[Correction]:
        return corrections.corrections(state)

    def throws(self, state: State, event: Event) -> list[Throw]:
        return luck.throws(self.kit, event)

    def tally(self) -> TaiwanTally:
        return TaiwanTally(self)

    @cached_property
    def _board(self) -> Board:
        return charts.board(self.kit, self.scenario_title)

    def board(self) -> Board:
        return self._board

    def position(self, state: State, viewer: str | None) -> Position:
        return position.position(state, viewer)

    def position_from(self, public: Position, state: State, side: str) -> Position:
        return position.with_secrets(public, state, side)

    def overlay(self, state: State, lens: str, side: str) -> Overlay:
        return overlays.draw(state, lens, side)

    def prompt(self, state: State, decision: Decision[Any]) -> Prompt:
        return prompts.prompt(state, decision)


_cached = lru_cache(maxsize=32)(TaiwanRules)


def rules(pack: Pack, scenario: Scenario, options: Mapping[str, Setting]) -> TaiwanRules:
    return _cached(pack, scenario, switches(options))
