"""The gentle opponent: a staff with a beginner's lapses. It knows no game, and reads what the board would show it."""

from math import dist
from random import Random
from typing import Any

from wartable.engine.decisions import CHANCE, Option
from wartable.engine.game import Game
from wartable.engine.rules import Player
from wartable.engine.views import Choice, Prompt

LAPSES = 0.5  # the share of its answers in which it is open to one
HASTE = 2.0  # in a lapse, the chance of ending the phase is this over the number of things that it could do


class Gentle:
    """A lapse is always one of doing too little: it never makes an attack or takes a step that the staff would not."""

    def __init__(self, seed: int, staff: Player) -> None:
        self._staff, self._random = staff, Random(f"gentle/{seed}")

    def choose(self, game: Game) -> Option[Any]:
        sound, decision = self._staff.choose(game), game.decision
        if decision.side == CHANCE or self._random.random() >= LAPSES:
            return sound
        prompt = game.rules.prompt(game.state, decision)
        meant = next((choice for choice in prompt.choices if choice.id == sound.id), None)
        lapse = meant and (self._stopping_short(game, prompt, meant) or self._ending_early(prompt))
        return decision.accept(lapse.id) if lapse else sound

    def _stopping_short(self, game: Game, prompt: Prompt, meant: Choice) -> Choice | None:
        plain = [choice for choice in prompt.choices if not (choice.warning or choice.unsupplied or choice.odds)]
        short = [
            each for each in plain if 1 < len(each.path) < len(meant.path) and each.path == meant.path[: len(each.path)]
        ]
        if meant.spot and prompt.counter:
            counters = game.rules.position(game.state, game.decision.side).counters
            stance = next(counter.stance for counter in counters if counter.id == prompt.counter)
            if stance and (start := stance.at):
                whole = dist(start, meant.spot)
                nearer = [each for each in plain if each.spot and not each.forecast and dist(start, each.spot) < whole]
                short = [each for each in nearer if each.spot and dist(each.spot, meant.spot) < whole]
        return self._random.choice(short) if short else None

    def _ending_early(self, prompt: Prompt) -> Choice | None:
        ending = next((choice for choice in prompt.choices if choice.ends_phase), None)
        things = {choice.counter or choice.hex for choice in prompt.choices} - {None}
        return ending if things and self._random.random() < HASTE / len(things) else None
