"""What the tests of terrain, command and movement share."""

import os
from collections import Counter
from fractions import Fraction

from tests.ww3.positions import group, position, scenario, stand

SOAK = int(os.environ.get("WARTABLE_SOAK", "1"))
FAR = group(stand("far", "t72", (11_800, 11_800)))


def lone(type, at=(3000, 1000), *status, grade="C", traits=(), points=12, red=FAR, **file):
    """Blue has one stand, "a", and the enemy is far away."""
    return position(
        group(stand("a", type, at, *status), grade=grade, traits=traits, command_points=points), red, **file
    )


def army(*types, **more):
    """A side of one group that has yet to deploy. Its stands are B1-01, B1-02 and so on."""
    return {"groups": [group(*(stand(None, type) for type in types), command_points=None)], **more}


def undeployed(blue=None, red=None, options=None, **file):
    """On a bare table 6 km square, unless `file` says otherwise."""
    bare = {"zone": "temperate", "features": [], "short_groups": True}
    return scenario({**bare, "blue": blue or army("m1"), "red": red or army("t72"), **file}, options)


def undiced(blue=None, red=None, options=None, **file):
    """The table has still to be diced."""
    return undeployed(blue, red, options, **{"zone": None, "features": None, **file})


def tabletop(t):
    return t.game.rules.board_in(t.game.state).tabletop


def points(t, id="B1"):
    return t.group(id)["command_points"]


def goes_north(t, verb, metres, rule, id="a"):
    """The stand that has been picked may go that far, and not a metre further."""
    x, y = t.at(id)
    assert t.refusal(f"{verb}:{x},{y + metres + 1}") == rule
    assert t.do(f"{verb}:{x},{y + metres}").at(id) == (x, y + metres)
    return t


def chances(t, read):
    """The exact chance of each thing that is read, over every fall of the dice that are now due."""
    found = Counter()

    def fall(game, chance):
        if game.decision.side != "chance":
            found[read(game)] += chance
            return
        for face in range(1, 7):
            branch = game.clone()
            branch.apply(face)
            fall(branch, chance / 6)

    fall(t.game, Fraction(1))
    return found
