"""Small army lists, and pick-up battles to field them in."""

from random import Random

import wartable
from tests.ww3.positions import Table
from wartable.engine import registry
from wartable.engine.armies import ArmyList, Design, Draft, GroupList
from wartable.engine.views.tabletop import Muster
from wartable.games.ww3.rules.muster import army_answer

RULES = registry.setup("ww3").rules
ARMOURY, QUARTERMASTER = RULES.kit.armoury, registry.title("ww3").quartermaster(RULES)


def group(stands=None, grade="C", hq=None, **more):
    stands = stands or {"rg": 12}
    return GroupList("Alpha", grade, next(iter(stands)) if hq is None else hq, tuple(stands.items()), **more)


def army(*groups, **more):
    return ArmyList(groups=groups or (group(),), **more)


def review(army, points=20_000, defends=False, traits=False):
    return QUARTERMASTER.review(Draft(army, Muster(points, defends, traits)))


def broken(army, **terms):
    return [fault.rule for fault in review(army, **terms).faults]


def own(price_class, *weapons, **more):
    """An army of one type that a player has defined."""
    design = Design("Mine", price_class, weapons=weapons, **{"mobility": "fast", **more})
    return army(group(), group({"Mine": 12}), designs=(design,))


def shoots(army):
    """The range and scores of its own type's last weapon."""
    weapon = review(army).designs[0].weapons[-1]
    return weapon.range, "".join(str(score or "-") for score in weapon.scores)


def price(army):
    assert not broken(army)
    return review(army).groups[-1].points / 12


def pick_up(**options):
    return Table(wartable.new_game("ww3", "pick-up", 1, options, dice="manual"))


def field(blue, red=None, **options):
    table = pick_up(**options)
    for each in (blue, red or army()):
        table.game.apply(army_answer(each))
    return table


def blue_stands(table):
    return [counter for counter in table.seen()["counters"] if counter["side"] == "Blue"]


def deployed(table):
    for face in Random(1).choices(range(1, 7), k=2000):
        if table.asks[1] == "deploy":
            return table
        table.game.apply(face if table.asks[0] == "chance" else table.options[0])
    raise AssertionError(table.asks)
