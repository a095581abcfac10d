"""The computer players, by name. None draws from a game's dice."""

import secrets
from collections.abc import Callable
from random import Random
from typing import Any

from wartable.ai.copies import deciders_copy
from wartable.ai.general import General
from wartable.ai.gentle import Gentle
from wartable.engine.decisions import CHANCE, Option
from wartable.engine.game import Game
from wartable.engine.rules import Deputy, Player
from wartable.errors import WartableError
from wartable.packs.words import not_one_of


class RandomPlayer:
    """Any option, each as likely as the next. Asked for a die, it rolls one."""

    def __init__(self, seed: int) -> None:
        self._random = Random(f"random/{seed}")

    def choose(self, game: Game) -> Option[Any]:
        decision = game.decision
        if decision.side == CHANCE:
            return self._random.choices(decision.options, decision.weights)[0]
        return self._random.choice(decision.options)


class StaffPlayer:
    """Each game's own scripted opponent, which is shown a fair copy and never the game itself."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._dice = RandomPlayer(seed)
        self._staffs: dict[tuple[str, str], Player] = {}

    def choose(self, game: Game) -> Option[Any]:
        decision = game.decision
        if decision.side == CHANCE:
            return self._dice.choose(game)
        return decision.accept(self._staff(game).choose(deciders_copy(game, self._seed)))

    def deputise(self, game: Game, branches: frozenset[str]) -> Option[Any] | None:
        staff = self._staff(game)
        if not isinstance(staff, Deputy):
            return None
        option = staff.deputise(deciders_copy(game, self._seed), branches)
        return None if option is None else game.decision.accept(option)

    def _staff(self, game: Game) -> Player:
        key = game.title.id, game.decision.side
        if key not in self._staffs:
            self._staffs[key] = game.title.staff(self._seed)
        return self._staffs[key]


PLAYERS: dict[str, Callable[[int], Player]] = {
    "gentle": lambda seed: Gentle(seed, StaffPlayer(seed)),
    "staff": StaffPlayer,
    "general": lambda seed: General(seed, StaffPlayer(seed)),
    "random": RandomPlayer,
}


def bot(name: str, seed: int | None = None) -> Player:
    """A computer player. Its `choose(game)` returns an option and leaves the game alone."""
    if name not in PLAYERS:
        raise WartableError(f"The computer player {not_one_of(str(name), PLAYERS)}")
    return PLAYERS[name](secrets.randbits(64) if seed is None else seed)
