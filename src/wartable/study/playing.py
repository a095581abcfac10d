"""Playing one row of a study, and playing it again from its answers."""

import random
import traceback
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress

from msgspec import Struct

from wartable.ai.general import General
from wartable.engine.game import Game
from wartable.engine.views import Result
from wartable.errors import IllegalAction, RuleFault, WartableError
from wartable.study import bots
from wartable.study.batch import Batch
from wartable.study.course import Course, course

MAX_DECISIONS = 500_000  # in one game; beyond it the game counts as unfinished
KEPT_OF_ENDLESS = 10_000  # answers, so that its save is one that can be opened
MAX_FAULT = 500  # characters
MAX_ANSWERS_BYTES = 64 * 2**20


class Played(Struct, frozen=True, omit_defaults=True):
    """One game. It has a result or a fault, never both."""

    row: int
    result: Result | None = None
    fault: str | None = None
    trace: str = ""  # where the fault arose
    decisions: int = 0
    fallbacks: int = 0  # how often a general's staff had to stand in for it
    course: Course | None = None  # with a result, in a study that is kept
    answers: bytes = b""  # in a study that is kept


def play(batch: Batch, row: int, keep: bool = False, answered: Callable[[str], None] = lambda id: None) -> Played:
    """Whatever goes wrong is the game's fault, and is not raised."""
    dice, seeds = batch.seeds(row)
    own = {side for side, name in batch.players.items() if bots.is_own(name)}
    if own:  # which may draw on the shared generators
        import numpy as np  # it is slow to load, and no command needs it at the start

        random.seed(dice)
        np.random.seed(dice % 2**32)
    answers: list[str] = []
    players, result, noted, fault, trace, side = {}, None, None, None, "", ""
    try:
        for side, name in batch.players.items():
            players[side] = bots.player(name, seeds[side])
        side = ""
        game = Game.begin(batch.setup_of(row), dice)
        while not game.over and len(answers) < MAX_DECISIONS:
            decision = game.decision
            side = decision.side
            answer = players[side].choose(game)
            if side in own and game.loop.decision is not decision:
                raise WartableError("choose(game) must leave the game alone, and try its moves on game.clone()")
            option = decision.accept(answer)
            game.apply(option)
            answers.append(option.id)
            answered(option.id)
        side = ""
        noted = course(game) if keep and game.over else None
        result, fault = game.result, None if game.over else f"No end after {MAX_DECISIONS} decisions"
    except (Exception, SystemExit) as error:
        who = f" ({side}, played by {batch.players[side]})" if side in players or side in own else ""
        words = f"{type(error).__name__}: {error}"[:MAX_FAULT] + who * (not isinstance(error, RuleFault))
        fault, trace = _sound(words), _sound("".join(traceback.format_exception(error, limit=-20))[-20_000:])
    fallbacks = sum(len(player.fallbacks) for player in players.values() if isinstance(player, General))
    kept = packed(answers if result or trace else answers[:KEPT_OF_ENDLESS]) if keep else b""
    return Played(row, result, fault, trace * keep, len(answers), fallbacks, noted, kept)


def _sound(text: str) -> str:
    return text.encode(errors="replace").decode()


def packed(answers: Iterable[str]) -> bytes:
    return zlib.compress("\0".join(answers).encode())


def replay(batch: Batch, played: Played) -> tuple[Game, str]:
    """The game, from its answers and with no player asked; and how it differs from its row, if it does."""
    game, text = Game.begin(batch.setup_of(played.row), batch.seeds(played.row)[0]), ""
    with suppress(zlib.error):
        text = zlib.decompressobj().decompress(played.answers, MAX_ANSWERS_BYTES).decode(errors="replace")
    answers = text.split("\0") if text else []
    for number, answer in enumerate(answers, 1):
        try:
            game.apply(answer)
        except (IllegalAction, RuleFault) as error:
            return game, f"Answer {number} of {len(answers)} is now refused, so the replay stops there: {error}"
    if game.result != played.result:
        return game, f"The row has {_verdict(played.result)}, and the replay {_verdict(game.result)}"
    if played.course and (now := course(game).turns) != played.course.turns:
        differing = [old for old, new in zip(played.course.turns, now, strict=False) if old != new]
        return game, f"The result is the same, but turn {(differing or now[-1:])[0].number} has come out otherwise"
    return game, ""


def _verdict(result: Result | None) -> str:
    if result is None:
        return "no end"
    scores = " to ".join(map(str, result.scores.values()))
    return f"{result.level}{f' for {result.winner}' if result.winner else ''} at {scores}"
