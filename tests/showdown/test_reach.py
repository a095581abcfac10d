"""5.0 and 6.0 together: on random ground, the board's reach is that of a plain walk by the rulebook."""

from fractions import Fraction
from random import Random

import pytest

from tests.showdown.positions import position
from wartable.games.showdown.rules.reach import Reach, fresh_move

COSTS = {"clear": 1, "rough": 2, "mountain": 3, "clear village": 2, "sea": None}
MOVERS = {"IN-INF1": (3, False), "IN-MTN1": (3, False), "IN-ARM1": (6, True), "IN-BDE1": (7, True)}  # and if mobile
HEXES = [(line, place) for line in range(7, 14) for place in range(1, 20)]
START = (10, 16)  # in India, where no bridge can be blown


def name(hex):
    return "{:02}{:02}".format(*hex)


def around(hex):
    line, place = hex
    slant = place + (1 if line % 2 else -1)
    near = [(line, place - 1), (line, place + 1), *((line + up, at) for up in (-1, 1) for at in (place, slant))]
    return [hex for hex in near if hex in HEXES]


def walk(mover, ground, sides, enemies, zones):
    allowance, mobile = MOVERS[mover]
    best, open = {START: Fraction(0)}, [START]
    while open:
        here = open.pop()
        for there in around(here):
            kinds, terrain = sides[min(here, there), max(here, there)], ground[there]
            if there in enemies or terrain == "sea" or kinds == "cliff":
                continue
            cost = 1 if (mover, terrain) == ("IN-MTN1", "mountain") else COSTS[terrain]
            cost = Fraction(1, 2) if "road" in kinds else cost + ("river" in kinds)
            total = best[here] + cost + (allowance // 2 if mobile and there in zones else 0)
            if total <= allowance and total < best.get(there, 99):
                best[there] = total
                if mobile or there not in zones:
                    open.append(there)
    return best


@pytest.mark.rule("showdown", "5.2-b", "5.2-d", "5.2-e", "5.2-f", "5.3-b", "5.4-d", "5.4.1-a", "6.1-a", "6.1-f")
@pytest.mark.parametrize("mover", MOVERS)
def test_reach_is_that_of_a_plain_walk(mover):
    for seed in range(10):
        random = Random(f"{mover} {seed}")
        spots = random.sample([hex for hex in HEXES if hex[1] > 12 and hex != START], 6)
        others = dict(zip(("IN-INF2", "IN-INF3", "IN-INF4", "PA-SAM1", "PA-INF1", "PA-INF2"), spots, strict=True))
        ground = {hex: random.choice([*COSTS, "clear", "clear"]) for hex in HEXES} | dict.fromkeys(
            (START, *spots), "clear"
        )
        kinds = ["", "", "", "road", "road", "river", "river road", "cliff"]
        sides = {(a, b): random.choice(kinds) for a in HEXES for b in around(a) if a < b}
        zones = {near for enemy in spots[4:] for near in around(enemy)}
        walked = walk(mover, ground, sides, spots[3:], zones)
        costs = {hex: cost for hex, cost in walked.items() if hex not in (START, *spots)}

        t = position(
            ",".join(f"{id} {name(hex)}" for id, hex in {mover: START, **others}.items()),
            lines=(7, 13),
            ground={name(hex): terrain for hex, terrain in ground.items()},
            sides={f"{name(a)}-{name(b)}": kinds for (a, b), kinds in sides.items()},
        )
        reach = t.reach(mover) if f"unit:{mover}" in t.options else {}
        assert set(reach) == set(map(name, costs)), f"seed {seed}"
        state, unit = t.game.state, t.game.state.kit.unit_numbers[mover]
        passed = Reach(state, fresh_move(state, unit)).hexes(state.at[unit])
        assert passed == {int(name(hex)): 2 * cost for hex, cost in walked.items()}, f"seed {seed}"
        for hex, cost in costs.items():
            if MOVERS[mover][1] or not {START, hex} <= zones:  # from zone to zone on foot has its own price
                assert float(reach[name(hex)].replace("½", ".5")) == cost, f"seed {seed}, hex {name(hex)}"
