"""Random play of every scenario and option of every installed game, and of some hard positions."""

import hashlib
import re
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec

import wartable

POSITIONS = Path(__file__).parent / "positions"
MAX_DECISIONS = 20_000


class Case(NamedTuple):
    game: str
    scenario: str
    options: dict

    def __str__(self):
        return "-".join([self.game, Path(self.scenario).stem, *(f"{k}={v}" for k, v in self.options.items())])


# Between them these give every option each of its values.
VARIANTS = [
    Case("ipw", "1971-east", {"air": False, "intervention": True}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": 1, "intervention": True}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": "unlimited"}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": 0}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": 2, "air_campaign": True}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": 5, "air": False}),
]
CASES = [
    Case(title.id, scenario, {})
    for title in wartable.games()
    for scenario in (*title.scenarios, *map(str, sorted(POSITIONS.glob(f"{title.id}-*.toml"))))
] + VARIANTS

# How each game's log gives the column, die and result of a combat.
COMBAT_LINES = {
    "showdown": re.compile(r"column (\d+)\. Die (\d): (\S+),"),
    "ipw": re.compile(r"column (\d+)\. Die (\d)[^:]*: (.+?),"),
}


def playout(case, seed, keen=False):
    """Yields the game at each decision, with the option about to be chosen, and plays it to its end.

    A keen player seldom passes and closes on the enemy, so that the rules of combat get their share.
    """
    game, random = wartable.new_game(case.game, case.scenario, seed, case.options), Random(seed)
    for n in range(MAX_DECISIONS):
        if game.over:
            return
        option = random.choice(game.decision.options)
        if keen and n % 40 == 0:
            counters = game.rules.position(game.state, None).counters
        if keen and random.random() < 0.7:
            option = _keen_choice(game.decision, counters, random) or option
        yield game, option
        game.apply(option)
    raise AssertionError(f"no end after {MAX_DECISIONS} decisions")


def _keen_choice(decision, counters, random):
    hexes = [option for option in decision.options if str(option).startswith("hex:")]
    if len(hexes) < 8:
        return random.choice(decision.options[:2])
    enemies = {divmod(int(c.hex), 100) for c in counters if c.hex and c.side != decision.side}

    def gap(option):
        a, b = divmod(int(str(option)[4:]), 100)
        return min((abs(a - x) + abs(b - y) for x, y in enemies), default=0)

    return min(random.sample(hexes, min(len(hexes), 12 + len(hexes) // 50)), key=gap)


def fingerprint(game):
    return hashlib.sha256(msgspec.json.encode(game.record())).hexdigest()


if __name__ == "__main__":
    *_, (ended, _) = playout(CASES[int(sys.argv[1])], int(sys.argv[2]), keen=int(sys.argv[2]) % 2 == 0)
    print(fingerprint(ended))
