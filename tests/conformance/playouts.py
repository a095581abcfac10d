"""Random play of every scenario of every installed game, and of some hard positions."""

import hashlib
import re
import sys
from pathlib import Path
from random import Random

import msgspec

import wartable

POSITIONS = Path(__file__).parent / "positions"
MAX_DECISIONS = 20_000

CASES = [
    (title.id, scenario)
    for title in wartable.games()
    for scenario in (*title.scenarios, *map(str, sorted(POSITIONS.glob(f"{title.id}-*.toml"))))
]

# How each game's log gives the column, die and result of a combat.
COMBAT_LINES = {"showdown": re.compile(r"column (\d+)\. Die (\d): (\S+),")}


def playout(case, seed, keen=False):
    """Yields the game at each decision, with the option about to be chosen, and plays it to its end.

    A keen player seldom passes and closes on the enemy, so that the rules of combat get their share.
    """
    game, random = wartable.new_game(*case, seed=seed), Random(seed)
    for _ in range(MAX_DECISIONS):
        if game.over:
            return
        option = random.choice(game.decision.options)
        if keen and random.random() < 0.7:
            option = _keen_choice(game, random) or option
        yield game, option
        game.apply(option)
    raise AssertionError(f"no end after {MAX_DECISIONS} decisions")


def _keen_choice(game, random):
    decision = game.decision
    if len(decision.options) < 8 or not str(decision.options[0]).startswith("hex:"):
        return random.choice(decision.options[:2])
    counters = game.rules.position(game.state, None).counters
    enemies = [divmod(int(c.hex), 100) for c in counters if c.hex and c.side != decision.side]
    hexes = [option for option in decision.options if str(option).startswith("hex:")]

    def gap(option):
        a, b = divmod(int(str(option)[4:]), 100)
        return min((abs(a - x) + abs(b - y) for x, y in enemies), default=0)

    return min(random.sample(hexes, min(len(hexes), 12)), key=gap)


def fingerprint(case, seed):
    *_, (game, _) = playout(case, seed, keen=True)
    return hashlib.sha256(msgspec.json.encode(game.record())).hexdigest()


if __name__ == "__main__":
    print(*(fingerprint(case, int(sys.argv[1])) for case in CASES))
