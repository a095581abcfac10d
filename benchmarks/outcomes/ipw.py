"""A game of Indo-Pakistani Wars."""

import statistics
from typing import Any, Self

from outcomes.outcome import INDIA, Outcome
from wartable.engine import history
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.games.ipw.events import air, combat, movement, turn
from wartable.games.ipw.rules import victory


class Ipw(Outcome):
    SCENARIOS = ("1965", "1971-east", "1971", "1990a", "1990b", "1990c")
    GAMES, PAIRS = 100, 20
    TRAVELS = (
        ("rail", "Rail moves"),
        ("drop", "Drops and airlifts"),
        ("landing", "Landings from the sea"),
        ("assault", "Landings from the sea"),
        ("join", "Supply units lifted"),
    )
    WEAPONS = (("strike", "Strikes"), ("standoff", "Stand-off attacks"), ("special", "Special weapons"))
    LATE = 6  # the first turn on which Dacca's fall is late

    def watch(self, game: Game, answer: Option[Any]) -> None:
        state = game.state
        dacca = state.kit.theatre.places.get("Dacca")
        if dacca and state.holder(dacca) == INDIA and not any(fact.startswith("Dacca") for fact in self.facts):
            self.facts.add(f"Dacca falls {'from' if state.turn >= self.LATE else 'before'} turn {self.LATE}")

    def close(self, game: Game) -> None:
        state, kit = game.state, game.state.kit
        self.watch(game, Option("", "", None))
        self.margin = victory.lead(state, INDIA)
        for hex, objective in kit.objectives.items():
            holder, west = state.holder(hex), kit.theatre.map_of[hex] == "west"
            if holder and west and objective.points[holder] and "city" in kit.theatre.ground[hex].features:
                self.facts.add("A city in the west is lost")
        for event in history.events_since(game.loop.act, 0, 0):
            self._count(kit, event)

    def _count(self, kit: Any, event: Any) -> None:
        def note(system: str | None, *units: int) -> None:
            self.uses.update((system, kit.units[unit].side) for unit in units if system)

        if isinstance(event, combat.Attacked):
            note("Land attacks", event.attackers[0])
            note("Sorties in close support", *(unit for unit in event.attackers if kit.units[unit].aircraft))
        elif isinstance(event, air.StrikeLaunched):
            note(dict(self.WEAPONS)[event.weapon], event.firers[0])
        elif isinstance(event, movement.Travelled):
            note(dict(self.TRAVELS).get(event.mode), event.unit)
        elif isinstance(event, movement.Marched) and event.rule == "5.6-c":
            note("Reactions by land units", event.unit)
        elif isinstance(event, movement.Marched) and kit.units[event.unit].make.gait == "helicopter":
            note("Helicopter moves", event.unit)
        elif isinstance(event, air.Flown) and event.rule == "13.2-a":
            note("Interceptions", event.unit)
        elif isinstance(event, combat.Broke) and event.rule in ("9.2-g", "15.0-b"):
            note("Units broken for want of supply", event.unit)
        elif isinstance(event, combat.Eliminated):
            note("Units lost", event.unit)
        elif isinstance(event, movement.Overstacked):
            note("Hexes overstacked", event.units[0])
        elif isinstance(event, turn.Called):
            self.uses["Superpowers called in", event.side] += 1

    @classmethod
    def summary(cls, games: list[Self]) -> list[tuple[str, str]]:
        """The median's interval is from the order of the margins, and assumes nothing of their spread."""
        if len(games) < 2:
            return []
        margins = sorted(game.margin for game in games)
        outside = max(0, int(len(margins) / 2 - 0.98 * len(margins) ** 0.5) - 1)
        low, median, high = statistics.quantiles(margins, n=4)
        interval = f"{margins[outside]} to {margins[-1 - outside]}"
        return [("India's median margin", f"{median:g} ({interval}); quartiles {low:g} and {high:g}")]
