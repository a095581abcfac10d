"""The computer players, as teachers and as opponents."""

from collections.abc import Callable
from itertools import takewhile
from math import dist
from operator import eq
from typing import Any

from wartable.ai.players import RandomPlayer, bot
from wartable.engine import dice
from wartable.engine.acts import CHOSEN
from wartable.engine.game import Game
from wartable.engine.groups import ONLY, Group
from wartable.engine.research import STRIDE
from wartable.engine.rules import Player
from wartable.envs.actions import WRITE, Spelling
from wartable.envs.episode import Episode
from wartable.errors import WartableError

MOST_PASSED_OVER = 500  # unlisted answers in a row

Maker = str | Callable[[int], Player]  # a player's name, or a function from a seed


def made(maker: Maker, seed: int) -> Player:
    return bot(maker, seed) if isinstance(maker, str) else maker(seed)


class Opponent:
    """A player for one side of one game.

    A copy leaves out the player, whose plans may hold anything, and makes it again by showing it the game so far.
    """

    def __init__(self, maker: Maker, side: str) -> None:
        self._maker, self._side = maker, side
        self._player: Player | None = None

    def choose(self, game: Game) -> Any:
        if self._player is None:
            self._player = self._caught_up(game)
        return self._player.choose(game)

    def _caught_up(self, game: Game) -> Player:
        player = made(self._maker, dice.aside(game.loop.seed, f"opponent/{self._side}"))
        answers = [answer for act in game.loop.act.from_start() for answer in act.answers if answer.by in CHOSEN]
        if any(answer.side == self._side for answer in answers):
            again = Game.begin(game.loop.setup, game.loop.seed)
            for answer in answers:
                if answer.side == self._side:
                    player.choose(again)
                again.apply(answer.id)
        return player

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | ({} if isinstance(self._player, RandomPlayer) else {"_player": None})


class Teacher:
    """A player's answers as actions. It is asked once a question, and follows a pupil who has begun otherwise."""

    def __init__(self, player: Player) -> None:
        if not hasattr(player, "choose") or isinstance(player, type):
            raise WartableError(f'A teacher is a player, such as wartable.bot("staff"), not {player!r:.60}')
        self.player = player
        self._asked: tuple[object, str] | None = None  # the decision, and the answer

    def action(self, episode: Episode) -> int:
        decision, actions = episode.game.decision, episode.terms.actions
        if not (self._asked and self._asked[0] is decision):
            may_write = episode.writing or WRITE in episode.legal()
            self._asked = decision, str(self.player.choose(episode.game)) if may_write else self._listed(episode)
        wanted = actions.spellings[self._asked[1]]
        if episode.writing:
            spelt = episode.spelt
            return wanted.actions[len(spelt) if wanted.actions[: len(spelt)] == spelt else -1]
        if wanted not in (listed := episode.listed()) and WRITE in episode.legal():
            return WRITE
        return _nearest(wanted, listed).actions[len(episode.spelt)]

    def _listed(self, episode: Episode) -> str:
        """The player's answer if it is listed, or else the listed one that is most like it.

        One that is like none, such as placing a stand, is played on a copy, and the player is asked again.
        """
        game, spellings = episode.game, episode.terms.actions.spellings
        decision, trial = game.decision, game
        listed = {option.id: spellings[option.id] for option in decision.options}
        for _ in range(MOST_PASSED_OVER):
            answer = str(self.player.choose(trial))
            if answer in listed:
                return answer
            if answer.startswith(ONLY) and isinstance(group := decision.about, Group):
                wanted = answer.removeprefix(ONLY).split("+")
                changes = (f"{'add' if id in wanted else 'leave'}:{id}" for id in group.members.values())
                if change := next((change for change in changes if change in listed), None):
                    return change
            verb = answer.partition(":")[0]
            if alike := [each for id, each in listed.items() if id.partition(":")[0] == verb]:
                return _nearest(spellings[answer], alike).answer
            trial = trial.clone()
            trial.apply(answer)
            if trial.over or (trial.decision.side, trial.decision.kind) != (decision.side, decision.kind):
                break
        return decision.options[0].id


def _nearest(wanted: Spelling, listed: list[Spelling]) -> Spelling:
    """Of those with the same verb, the one that ends nearest, or has most of its beginning in common."""

    def unlikeness(other: Spelling) -> tuple[bool, bool, float, int]:
        scale = STRIDE if wanted.place >= STRIDE else 100
        apart = dist(divmod(wanted.place, scale), divmod(other.place, scale)) if wanted.place else 0
        verbs = (each.answer.partition(":")[0] for each in (wanted, other))
        shared = sum(takewhile(bool, map(eq, wanted.actions, other.actions)))
        return other != wanted, len(set(verbs)) > 1, apart, -shared

    return min(listed, key=unlikeness)
