"""Grounds for trusting the dice: a hash of the seed to publish at the start, and each side's luck."""

import hashlib
import math
import secrets

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.acts import Act
from wartable.engine.dice import Good, Sums, Throw
from wartable.engine.game import Game
from wartable.engine.records import EarlierSeed

SEED_BITS = 128
NORMAL = 1.96  # standard deviations: 19 times in 20
TOO_FEW = 5  # rolls
ALL = "All rolls"


class Seal(Struct, frozen=True):
    hash: str
    seed: str | None  # once the game is over


class Luck(Struct, frozen=True):
    """One side's rolls of one kind. Its first row is of all that have a direction, from 0 (worst) to 100 (best)."""

    side: str
    dice: str
    rolls: int
    mean: float
    expected: float
    spread: float  # 19 times in 20, the mean lies within this of what is expected
    good: Good
    verdict: str


def seed_hash(seed: int, first_act: int, earlier_rolls: int) -> str:
    """It covers where the seed took over, so a save cannot excuse a roll as older than the seed."""
    since = f" from act {first_act} and roll {earlier_rolls}" if first_act or earlier_rolls else ""
    return hashlib.sha256(f"wartable seed {seed}{since}".encode()).hexdigest()


def seal(game: Game) -> Seal:
    """The hash gives away nothing of a random seed. One that a person chose can be guessed, as from the dice."""
    hash = seed_hash(game.loop.seed, game.dealt_at, sum(each.rolls for each in game.earlier_seeds))
    return Seal(hash, str(game.loop.seed) if game.over else None)


def reseed(game: Game) -> None:
    """Give new dice to a game whose seed somebody may know. The old seed is kept, to check the rolls that it made."""
    if game.over:
        return
    rolls = sum(answer.by == "seed" for act in game.loop.act.backwards() for answer in act.answers)
    if rolls := rolls - sum(each.rolls for each in game.earlier_seeds):
        game.earlier_seeds = (*game.earlier_seeds, EarlierSeed(str(game.loop.seed), rolls))
    game.loop.seed = secrets.randbits(SEED_BITS)


def luck(game: Game, viewer: str | None) -> list[Luck]:
    """From the rolls in the viewer's log, struck-out ones included."""
    game.check_side(viewer, spectator=True)
    act = game.loop.act
    sums = _added(_through(game, act.previous, viewer), game, act, viewer)
    rows = [_row(side, what, good, *figures) for (side, what, good), figures in sums.items()]
    return sorted(rows, key=lambda row: (game.title.sides.index(row.side), row.dice != ALL, row.dice))


def _through(game: Game, latest: Act | None, viewer: str | None) -> Sums:
    """The sums up to the end of a finished act, which keeps them: clones share it, and it never changes."""
    uncounted: list[Act] = []
    sums: Sums = {}
    for act in latest.backwards() if latest else ():
        if act.luck and viewer in act.luck:
            sums = act.luck[viewer]
            break
        uncounted.append(act)
    for act in reversed(uncounted):
        sums = _added(sums, game, act, viewer)
    if latest:
        latest.luck = {**(latest.luck or {}), viewer: sums}
    return sums


def _added(sums: Sums, game: Game, act: Act, viewer: str | None) -> Sums:
    events = act.events[_retold(act) :]
    throws = [
        throw for event in events if (seen := event.seen_by(viewer)) for throw in game.rules.throws(game.state, seen)
    ]
    sums = sums.copy() if throws else sums
    for throw in throws:
        _add(sums, throw, 1, 0)
        if throw.good:
            scale = 100 / (throw.faces - 1) * (1 if throw.good == "high" else -1)
            overall = replace(throw, what=ALL, good="high")
            _add(sums, overall, scale, 50 - scale * throw.expected)
    return sums


def _retold(act: Act) -> int:
    """How many of its first events tell again of rolls that a take-back left standing."""
    told = len(act.events)
    for answer in reversed(act.answers):
        if answer.by == "kept":
            return told
        if answer.by not in ("only", "notice"):
            told = answer.told
    return 0


def _add(sums: Sums, throw: Throw, scale: float, shift: float) -> None:
    key = throw.side, throw.what, throw.good
    rolls, total, expected, variance = sums.get(key, (0, 0.0, 0.0, 0.0))
    sums[key] = (
        rolls + 1,
        total + throw.face * scale + shift,
        expected + throw.expected * scale + shift,
        variance + (throw.faces**2 - 1) / 12 * scale**2,
    )


def _row(side: str, what: str, good: Good, rolls: int, total: float, expected: float, variance: float) -> Luck:
    spread = NORMAL * math.sqrt(variance)
    if rolls < TOO_FEW:
        verdict = "Too few rolls to tell"
    elif abs(total - expected) <= spread:
        verdict = "Within the normal spread"
    elif good is None:
        verdict = "Unusually high" if total > expected else "Unusually low"
    else:
        verdict = "Unusually lucky" if (total > expected) == (good == "high") else "Unusually unlucky"
    mean, expected, spread = (round(each / rolls, 2) for each in (total, expected, spread))
    return Luck(side, what, rolls, mean, expected, spread, good, verdict)
