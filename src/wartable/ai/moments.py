"""Telling whether a game has gone on from where a player last saw it, or has been taken back or changed for another."""

from wartable.engine.acts import Act
from wartable.engine.game import Game


class Moment:
    def __init__(self, game: Game) -> None:
        act = game.loop.act
        self._setup, self._fair, self._number, self._before = game.loop.setup, game.fair, act.number, act.before
        self._answers = _answers(act)

    def leads_to(self, game: Game) -> bool:
        """A fair copy has no past, and is taken to follow on."""
        was, setup = self._setup, game.loop.setup
        if (was.title, was.scenario, was.options) != (setup.title, setup.scenario, setup.options):
            return False
        if self._fair or game.fair:
            return True
        act = next(act for act in game.loop.act.backwards() if act.number <= self._number or not act.previous)
        same_act = act.number == self._number and (act.before is self._before or act.before == self._before)
        return same_act and _answers(act)[: len(self._answers)] == self._answers


def _answers(act: Act) -> list[str]:
    return [answer.id for answer in act.answers if answer.by != "notice"]
