"""A batch of games between computer players. Each game depends only on the batch's seed and its own number."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random

from msgspec import Struct

from wartable.ai.general import General
from wartable.ai.players import bot
from wartable.engine import registry
from wartable.engine.game import Game
from wartable.engine.rules import Player, Scenario, Setting, Setup
from wartable.engine.views import Result
from wartable.errors import WartableError

MAX_DECISIONS = 500_000  # in one game; beyond it the game counts as unfinished


class Played(Struct, frozen=True):
    """One game. It has a result or a fault, never both."""

    number: int
    seed: int
    result: Result | None = None
    fault: str | None = None
    fallbacks: int = 0  # how often a general's staff had to stand in for it


@dataclass(frozen=True)
class Batch:
    """It carries the scenario's text, so that every worker plays the same one whatever becomes of the file."""

    game: str
    scenario: Scenario
    players: dict[str, str]  # by side
    games: int
    seed: int
    options: Mapping[str, Setting]

    @classmethod
    def planned(
        cls, game: str, scenario: str | None, players: list[str], games: int, seed: int, options: Iterable[str] = ()
    ) -> "Batch":
        """Whatever would stop every game is refused here. `players` are in the order of the game's sides."""
        setup = registry.setup(game, scenario, registry.typed_options(registry.title(game), options))
        sides = setup.title.sides
        if len(players) != len(sides):
            raise WartableError(f"Name two computer players with a comma between, for {' and '.join(sides)}")
        for player in players:
            bot(player, 0)
        setup.rules.start()
        return cls(game, setup.scenario, dict(zip(sides, players, strict=True)), games, seed, setup.options)

    @property
    def setup(self) -> Setup:
        title = registry.title(self.game)
        return Setup(title, title.pack, self.scenario, self.options)

    def play(self, number: int) -> Played:
        seeds = Random(f"batch/{self.seed}/{number}")
        seed = seeds.getrandbits(53)  # all that a JSON number holds
        players = {side: bot(name, seeds.getrandbits(64)) for side, name in self.players.items()}
        result, fault = None, None
        try:
            result = _play_out(Game.begin(self.setup, seed), players)
        except Exception as error:
            fault = f"{type(error).__name__}: {error}"
        fallbacks = sum(len(player.fallbacks) for player in players.values() if isinstance(player, General))
        fault = None if result else fault or f"No end after {MAX_DECISIONS} decisions"
        return Played(number, seed, result, fault, fallbacks)


def _play_out(game: Game, players: dict[str, Player]) -> Result | None:
    for _ in range(MAX_DECISIONS):
        if game.over:
            return game.result
        game.apply(players[game.decision.side].choose(game))
    return None
