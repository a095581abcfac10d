"""Each side's luck in the real games: every die is counted, once, the right way up, for those who saw it."""

from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

import wartable
from tests.conformance.playouts import CASES, POSITIONS, SOAK, Case, playout
from tests.ipw import positions as ipw
from tests.showdown import positions as showdown
from tests.taiwan.field import field
from tests.ww3 import shooting
from wartable.engine import trust
from wartable.games.taiwan.events.rolls import ROLLS
from wartable.games.taiwan.luck import ROWS

# The events with a die that is neither side's, and the rules of such dice and of draws from a cup.
NOBODYS = {
    "showdown": ("", ""),
    "ipw": ("WorldWarRolled", "16.1-g"),
    "ww3": (
        "ClimateDiced SeasonDiced HourDiced WeatherDiced",
        "terrain-a terrain-d terrain-f terrain-g minor-a night-a night-b night-c weather-a engineering-d",
    ),
    "taiwan": ("", "S8.4.1-b S28.0-a"),
}
BATTLES = [
    *(Case(id, str(POSITIONS / f"{id}-melee.toml"), {}) for id in NOBODYS),
    Case("taiwan", "tactical", {}),
]


@pytest.mark.parametrize("id", NOBODYS)
def test_every_event_with_a_die_is_read_or_is_nobodys(id):
    game = wartable.new_game(id)
    source = Path(game.title.folder.parent, "luck.py").read_text(encoding="utf-8")
    diced = [kind.__name__ for kind in game.rules.event_types if {"die", "dice", "shot"} & {*kind.__struct_fields__}]
    assert {name for name in diced if f"{name}()" not in source} == {*NOBODYS[id][0].split()}


def test_every_chart_of_taiwan_has_a_direction_unless_neither_way_is_better_for_one_side():
    assert ROLLS.keys() ^ ROWS.keys() == {"weather", "un_resolution", "india", "malaysia", "availability"}


@pytest.mark.parametrize("case", CASES if SOAK else BATTLES, ids=str)
def test_the_dice_that_are_counted_are_the_dice_that_were_rolled(case):
    *_, (game, _) = islice(playout(case, 4, keen=True), 1500 if SOAK else 200)
    rolled, counted = Counter(), Counter()
    for act in game.loop.act.previous.backwards():
        dice = [each for each in act.answers if each.by == "seed" and each.id.isdecimal()]
        rolled.update(int(die.id) for die in dice if die.rule not in NOBODYS[case.game][1].split())
        counted.update(throw.face for event in act.events for throw in game.rules.throws(game.state, event))
        rolled.subtract(event.die for event in act.events if getattr(event, "table", "") == "weather")
    assert rolled == counted and (SOAK or rolled.total() > 10)


def _showdown(die):
    t = showdown.position("IN-ARM1 1011, PA-GAR1 1010 depleted", "combat").attack("1010", "IN-ARM1", die=die)
    return t, t.health("PA-GAR1") == "eliminated" or t.asks == ("Pakistan", "retreat")


def _ipw(die):
    t = ipw.position(f"I1 inf_div 0908, I2 inf_div 0909, P1 inf_div 0808, {ipw.SPARE}", "combat")
    t.attack("0808", die=die)
    return t, "the defender" in t.says("8.2-j")


def _taiwan(die):
    t = field("P1 armor 1505, R1 inf 1506", "basic_combat").attack("1506", die=die)
    return t, t.health("R1") == "eliminated"


def _ww3(die):
    t = shooting.fire(shooting.duel("t72", "truck"), effect=die, result=die)
    return t, shooting.shots(t)[0][2] == "destroyed"


@pytest.mark.parametrize(("attack", "faces"), [(_showdown, (1, 6)), (_ipw, (1, 6)), (_taiwan, (0, 9)), (_ww3, (1, 6))])
def test_the_lucky_die_is_the_one_that_wins_the_attack(attack, faces):
    outcomes = set()
    for die in faces:
        t, won = attack(die)
        row = next(row for row in trust.luck(t.game, None) if row.dice in ("Attacks", "Fire"))
        outcomes.add(((row.mean > row.expected) == (row.good == "high"), won))
    assert outcomes == {(True, True), (False, False)}


def test_a_secret_roll_counts_only_in_its_own_sides_view():
    game = wartable.new_game("showdown", seed=1)
    seen = {viewer: {row.side for row in trust.luck(game, viewer)} for viewer in ("India", "Pakistan", None)}
    assert seen == {"India": {"India"}, "Pakistan": {"Pakistan"}, None: set()}
