"""A game of World War 3."""

import statistics
from dataclasses import dataclass
from typing import Any, Self

from outcomes.outcome import Outcome
from wartable.engine import history
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.games.ww3.events.fire import Fired
from wartable.games.ww3.rules import morale
from wartable.games.ww3.sides import NAMES


@dataclass
class Ww3(Outcome):
    SIDES = NAMES
    OPPONENTS = ("random",)
    SCENARIOS = ("crossroads", "sinai", "weser", "fulda", "pick-up")
    GAMES, PAIRS = 20, 10
    # By the first word of the answer.
    SYSTEMS = (
        ("march", "Marches"),
        ("shell", "Barrages"),
        ("smoke", "Smoke"),
        ("light", "Illumination"),
        ("load", "Option G, loading"),
        ("unload", "Option G, unloading"),
        ("station", "Flights on station"),
        ("raid", "Raids"),
    )

    first_shot: int | None = None  # its round
    rounds: int = 0

    def watch(self, game: Game, answer: Option[Any]) -> None:
        state, side, kind, about = game.state, game.decision.side, game.decision.kind, game.decision.about
        word = answer.id.partition(":")[0]
        system = dict(self.SYSTEMS).get(word)
        if word == "shell" and "C_BATTERY" in state.make(about).weapons:
            system = "Counter-battery fire"
        elif (kind, word) == ("option", "move") and not state.command(about).broken:
            system = "Option A"
        elif word == "fire" and kind in ("option", "shot"):
            system = f"Option {answer.value.option}"
            self.uses["Option A", side] -= kind == "shot"
            self.uses["Shots by helicopters", side] += state.make(about).kind == "helicopter"
        elif (kind, word) == ("mission", "fire"):
            system = "Attacks from station"
        if system:
            self.uses[system, side] += 1
        if word in ("fire", "shell", "raid") and self.first_shot is None:
            self.first_shot = state.turn

    def close(self, game: Game) -> None:
        state = game.state
        self.margin, self.rounds = (self.winner == NAMES[0]) - (self.winner == NAMES[1]), state.turn
        facts = {"Ends by morale": morale.by_morale(state), "No shot is fired": self.first_shot is None}
        self.facts.update(fact for fact in facts if facts[fact])
        for event in history.events_since(game.loop.act, 0, 0):
            if isinstance(event, Fired) and any(name.startswith(("flank", "rear")) for name, _ in event.score):
                self.uses["Shots at a flank or rear", event.side] += 1
        self.uses.update(("Stands lost", NAMES[state.side(s)]) for s in state.stands if s.place == "destroyed")

    @classmethod
    def summary(cls, games: list[Self]) -> list[tuple[str, str]]:
        rounds = {
            "Median round of the first shot": [game.first_shot for game in games if game.first_shot],
            "Median last round": [game.rounds for game in games],
        }
        return [
            (label, f"{statistics.median(each):g} ({min(each)} to {max(each)} in all)")
            for label, each in rounds.items()
            if each
        ]
