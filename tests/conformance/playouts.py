"""Random play of every scenario and option of every installed game, and of some hard positions."""

import hashlib
import os
import re
import sys
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec

import wartable
from tests.conformance import open_table

POSITIONS = Path(__file__).parent / "positions"
MAX_DECISIONS = 20_000
SOAK = int(os.environ.get("WARTABLE_SOAK", "0"))


class Case(NamedTuple):
    game: str
    scenario: str
    options: dict
    decisions: int = 0  # after which a side resigns, unless the suite is soaking; 0: it is played out

    def __str__(self):
        return "-".join([self.game, Path(self.scenario).stem, *(f"{k}={v}" for k, v in self.options.items())])[:70]


TAIWAN_OPTIONS = ("supply", "refugees", "us_unprepared", "weather_satellites", "typhoon", "japanese_brigade")
# Each with the decisions that are played of it, which must outlast the suite's OPENING. A turn takes about 400.
TAIWAN_ADVANCED = (
    *(("strategic", 700), ("tactical", 450), ("extended", 450), ("strategic", 450), ("tactical", 450)),
    *(("res-nullius", 500), ("res-nullius", 450)),
)
LONG = {"fulda": 450, "weser": 450, "red-dragon": 700}


def drawn(game, scenarios, seed):
    """Options drawn at random for each scenario. Each option's values are dealt out in turn, so that all are met."""
    title, random = next(title for title in wartable.games() if title.id == game), Random(seed)
    cases = [Case(game, name, {}, decisions) for name, decisions in scenarios]
    for name, switch in title.options.items():
        offered = [case for case in cases if case.scenario in (switch.scenarios or title.scenarios)]
        random.shuffle(offered)
        for case, value in zip(offered, cycle(reversed(switch.values)), strict=False):
            case.options.update({} if value == switch.values[0] else {name: value})
    return cases


DRAWN = drawn("taiwan", TAIWAN_ADVANCED, SOAK)
# Between them these give every option each of its values.
VARIANTS = [
    Case("ipw", "1971-east", {"air": False, "intervention": True}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": 1, "intervention": True}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": "unlimited"}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": 0}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": 2, "air_campaign": True}),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"special_attacks": 5, "air": False}),
    Case(
        "ww3",
        "pick-up",
        {"points": 700, "rounds": 3, "defender": "Red", "river": True, "jungle": True, "terrain": "Red"},
    ),
    Case("ww3", "pick-up", {"points": 25, "rounds": 2, "defender": "Blue", "traits": True, "terrain": "Blue"}),
    Case(
        "ww3",
        "crossroads",
        dict.fromkeys(("smoke", "illumination", "time_of_day", "weather"), True) | {"terrain": "roll-off"},
    ),
    Case("ww3", str(POSITIONS / "ww3-melee.toml"), {"orders": "ask", "grade_a_dice": "best two of three"}),
    Case("ww3", str(POSITIONS / "ww3-melee.toml"), {"tactical_points": "per command point", "losses_in_morale": False}),
    Case("ww3", str(POSITIONS / "ww3-melee.toml"), {"as_printed": True}),
    Case("taiwan", str(POSITIONS / "taiwan-melee.toml"), {"clear_weather": True, "rolled_air_points": True}),
    Case("taiwan", str(POSITIONS / "taiwan-melee.toml"), dict.fromkeys(TAIWAN_OPTIONS, True)),
]
CASES = [
    Case(title.id, scenario, {}, LONG.get(scenario, 0))
    for title in wartable.games()
    for scenario in (*title.scenarios, *map(str, sorted(POSITIONS.glob(f"{title.id}-*.toml"))))
    if not any((case.game, case.scenario) == (title.id, scenario) for case in DRAWN)
]
CASES += VARIANTS + DRAWN

# How each hex game's log gives the column, die and result of a combat.
COMBAT_LINES = {
    "showdown": re.compile(r"column (\d+)\. Die (\d): (\S+),"),
    "ipw": re.compile(r"column (\d+)\. Die (\d)[^:]*: (.+?),"),
    "taiwan": re.compile(r"column (\d+)\. Die (\d)[^:]*: (.+?),"),
}


def playout(case, seed, keen=False):
    """Yields the game at each decision, with the option about to be chosen, and plays it to its end.

    A keen player seldom passes and closes on the enemy, so that the rules of combat get their share.
    """
    game, random = wartable.new_game(case.game, case.scenario, seed, case.options), Random(seed)
    player = (open_table.Player if game.rules.board_in(game.state).tabletop else HexPlayer)(random, keen)
    for made in range(MAX_DECISIONS):
        if not (game.over or SOAK) and 0 < case.decisions <= made:
            game.resign(game.decision.side)
        if game.over:
            return
        yield game, (option := player.choose(game))
        game.apply(option)
    raise AssertionError(f"no end after {MAX_DECISIONS} decisions")


class HexPlayer:
    def __init__(self, random, keen):
        self.random, self.keen, self.asked = random, keen, 0

    def choose(self, game):
        option = self.random.choice(game.decision.options)
        if self.keen and self.asked % 40 == 0:
            self.counters = game.rules.position(game.state, None).counters
        self.asked += 1
        if self.keen and self.random.random() < 0.7:
            return _keen_choice(game.decision, self.counters, self.random) or option
        return option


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
    for request in sys.stdin:
        number, seed, decisions = map(int, request.split())
        *_, (game, _) = islice(playout(CASES[number], seed, keen=seed % 2 == 0), decisions)
        print(fingerprint(game), flush=True)
