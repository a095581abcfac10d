"""Next War: Taiwan as the engine drives it."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from wartable.engine.decisions import Decision
from wartable.engine.rules import Rules, Scenario, Setting, Switch
from wartable.engine.views import Board, Position, Prompt
from wartable.games.taiwan.advanced import ADVANCED
from wartable.games.taiwan.events import EVENTS
from wartable.games.taiwan.kit import Kit, Switches
from wartable.games.taiwan.opening import opening
from wartable.games.taiwan.rules import sequence, victory
from wartable.games.taiwan.scenario import ScenarioFile
from wartable.games.taiwan.soundness import check
from wartable.games.taiwan.standard import STANDARD
from wartable.games.taiwan.state import Index, State
from wartable.games.taiwan.view import charts, position, prompts
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries, parse_scenario

SHORT, CAMPAIGN = ("kaohsiung", "taichung", "taipei"), ("red-dragon",)
OFF = (False, True)

OPTIONS = {
    "clear_weather": Switch("Clear weather", "Every turn is clear (18.2-j).", OFF, SHORT),
    "rolled_air_points": Switch("Rolled air points", "They are rolled each turn, and not fixed (18.2-n).", OFF, SHORT),
    "supply": Switch("Supply", "Units need a line to a city, port or beachhead, or are weakened (S13.0-a).", OFF),
    "refugees": Switch("Refugees", "The roads are clogged for the first three turns (17.9-a).", OFF),
    "us_unprepared": Switch("US preparedness", "US Army units have one less efficiency (17.10-a).", OFF),
    "weather_satellites": Switch("Weather satellites", "A storm is less likely after a storm (17.14-a).", OFF),
    "typhoon": Switch("Pacific typhoon", "Every sea box has its own weather (17.15-a).", OFF, CAMPAIGN),
    "japanese_brigade": Switch(
        "Japanese ground forces", "Japan's brigade may garrison the Senkakus, for 3 VP (17.8-a).", OFF, CAMPAIGN
    ),
}


class TaiwanRules(Rules[State]):
    state_type = State
    event_types = EVENTS
    kit: Kit

    def __init__(self, pack: Pack, scenario: Scenario, switches: Switches) -> None:
        file, entries = parse_scenario(scenario.name, scenario.text, "taiwan", ScenarioFile), Entries(scenario.name)
        self.scenario_title = file.title or scenario.name
        self.scenario_description = file.description
        self.kit = Kit(pack, entries, file, switches, ADVANCED if file.rules == "advanced" else STANDARD)
        self._opening = opening(entries, file, self.kit)

    def start(self) -> State:
        return self._opening.copy()

    def check(self, state: State) -> None:
        check(state, self.kit)

    def build_index(self, state: State) -> Index:
        return Index.of(state)

    async def act(self, state: State) -> None:
        await sequence.act(state)

    def redraw(self, state: State, viewer: str | None, random: Random) -> dict[str, Any]:
        """S1.0-f: a face-down marker and an undrawn reserve are dice that have yet to be rolled, not secrets."""
        return {}

    def scores(self, state: State) -> dict[str, int]:
        return victory.scores(state)

    @cached_property
    def _board(self) -> Board:
        return charts.board(self.kit, self.scenario_title)

    def board(self) -> Board:
        return self._board

    def position(self, state: State, viewer: str | None) -> Position:
        return position.position(state)

    def prompt(self, state: State, decision: Decision[Any]) -> Prompt:
        return prompts.prompt(state, decision)


_cached = lru_cache(maxsize=32)(TaiwanRules)


def rules(pack: Pack, scenario: Scenario, options: Mapping[str, Setting]) -> TaiwanRules:
    return _cached(pack, scenario, Switches(*(bool(options.get(name)) for name in Switches._fields)))
