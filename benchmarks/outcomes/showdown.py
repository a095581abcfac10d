"""A game of Showdown."""

from typing import Any

from outcomes.outcome import INDIA, PAKISTAN, Outcome
from wartable.engine.decisions import Option
from wartable.engine.game import Game


class Showdown(Outcome):
    SCENARIOS = (None,)
    GAMES, PAIRS = 200, 40
    # By the kind of question and the first word of the answer.
    SYSTEMS = (
        ("attack", "hex", "Ground attacks"),
        ("bombard", "hex", "Bombardments"),
        ("support", "marker", "Markers in attack"),
        ("defense", "marker", "Markers in defense"),
        ("sam", "fire", "SAM shots"),
        ("mobile_movement", "unit", "Moves in Mobile Movement"),
        ("retreat", "retreat", "Retreats"),
        ("retreat", "stand", "Stiff resistance"),
        ("advance", "unit", "Advances"),
        ("move", "repair", "Repair tries"),
        ("move", "lay", "Temporary bridges laid"),
        ("demolition", "blow", "Demolition tries"),
        ("demolition", "leave", "Bridges spared"),
        ("attack", "strike", "Nuclear strikes"),
    )

    def turn(self, game: Game) -> int:
        return 0 if game.state.phase == "setup" else super().turn(game)

    def watch(self, game: Game, answer: Option[Any]) -> None:
        side, kind, word = game.decision.side, game.decision.kind, answer.id.partition(":")[0]
        if kind == "support" and side != game.state.phasing:
            kind = "defense"
        elif (kind, word) == ("move", "unit"):
            kind = game.state.phase
        self.uses.update((system, side) for *asked, system in self.SYSTEMS if asked == [kind, word])

    def close(self, game: Game) -> None:
        state = game.state
        self.margin = (self.winner == INDIA) - (self.winner == PAKISTAN)
        facts = {"Nuclear release": state.released, "Shortened by a detonation": state.last_turn < len(state.kit.turns)}
        self.facts.update(fact for fact in facts if facts[fact])
