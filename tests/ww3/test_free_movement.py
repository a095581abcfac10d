"""Seeded moves and marches on diced tables, measured again metre by metre. WARTABLE_SOAK multiplies their number."""

from collections import Counter
from itertools import combinations, pairwise
from math import dist
from random import Random

import pytest

import wartable
from tests.ww3.grounds import SOAK, army, undeployed
from wartable.board.plane import from_line

# The rulebook's figures: a tactical move and a march, each in good going and in bad.
TYPES = {
    "t72": ("tracked", (1250, 500), (6000, 2000)),
    "t55": ("tracked", (1000, 500), (5000, 1500)),
    "brdm3": ("wheeled_or_half_track", (1000, 500), (6000, 2000)),
    "rg": ("foot", (500, 250), (1500, 500)),
}
GOOD, BAD, BARRED = range(3)
SAMPLE = 10  # metres


def battle(seed):
    side, zone = army(*TYPES, *TYPES), ("temperate", "tropical", "cold")[seed % 3]
    table = {"features": None, "terrain_seed": seed, "optional": ["river", "jungle"], "depth": 9000}
    return undeployed(side, side, zone=zone, rounds=2, **table).do("end", "end")


def share_of_a_move(ground, path, gait, metres):
    """No more than the path truly takes: where the going changes between two samples, the better counts."""
    share = 0
    for a, b in pairwise(path):
        steps = int(dist(a, b) / SAMPLE) + 1
        along = [(a[0] + (b[0] - a[0]) * n / steps, a[1] + (b[1] - a[1]) * n / steps) for n in range(steps + 1)]
        for goings in pairwise(going(ground, point, gait) for point in along):
            assert min(goings) != BARRED
            share += dist(a, b) / steps / metres[min(goings)]
    return share


def going(ground, point, gait):
    return ground.going(point, gait)[0]


def check(game, side, tracks, marching):
    state = game.state
    standing = [stand for stand in state.stands if stand.place == "table"]
    enemies = [stand.at for stand in standing if state.side(stand) != side]
    for track in tracks:
        n = state.index.numbers[track.counter]
        gait, *allowances = TYPES[state.units[n].make.id]
        assert state.stands[n].at == track.points[-1] and state.ground.holds(track.points[-1])
        assert going(state.ground, track.points[-1], gait) != BARRED
        assert share_of_a_move(state.ground, track.points, gait, allowances[marching]) <= 1.002
        for leg in pairwise(track.points):
            assert min(from_line(enemy, *leg) for enemy in enemies) > (2250 if marching else 249)
    assert all(round(dist(a.at, b.at)) >= 250 for a, b in combinations(standing, 2))


def wishes(t, random):
    """Answers drawn at random, and those that the board makes of a drag to a random point."""
    stand, marching = t.game.decision.about, t.game.decision.kind == "route"
    reach = TYPES[t.game.state.make(stand).id][1 + marching][0]
    for _ in range(3):
        path = [
            tuple(part + random.randint(-reach, reach) // 2 for part in stand.at) for _ in range(random.randint(1, 2))
        ]
        spelt, tool = ";".join(f"{x},{y}" for x, y in path), random.choice(["column", "formation"])
        yield f"march:{tool}:{spelt}" if marching else f"move:{spelt}", False
    far = tuple(part + random.randint(-reach, reach) for part in stand.at)
    yield from ((offer.answer, True) for offer in t.preview(points=[far], tool=tool if marching else "act").offers)


@pytest.mark.rule("ww3", "move-a", "move-b", "move-f", "house-c")
def test_no_move_passes_its_allowance_or_meets_barred_ground_and_every_candidate_is_accepted():
    counts = Counter()
    for seed in range(3 * SOAK):
        t, random = battle(seed), Random(seed)
        while not t.game.over:
            decision = t.game.decision
            if decision.side == "chance":
                t.do(3)
            elif decision.kind not in ("route", "option"):
                t.game.apply(random.choice([id for id in t.options if id.startswith("unit:")] or t.options[-1:]))
            else:
                listed = [id for id in t.options if id.startswith(("move:", "march:"))]
                assert all(decision.free_form(id).id == id for id in listed)
                played, side = [], t.game.state.phasing
                for answer, legal in [
                    *((id, True) for id in random.sample(listed, min(2, len(listed)))),
                    *wishes(t, random),
                ]:
                    game = t.game.clone()
                    try:
                        game.apply(answer)
                    except wartable.IllegalAction:
                        assert not legal
                        counts["refused"] += 1
                        continue
                    tracks = next(line.tracks for line in reversed(game.log(None)) if line.tracks)
                    asked = answer.partition("+")[0].partition("@")[0].rpartition(":")[2]
                    assert ";".join(f"{x},{y}" for x, y in tracks[0].points[1:]) == asked
                    check(game, side, tracks, decision.kind == "route")
                    counts[decision.kind] += 1
                    played.append(answer)
                t.game.apply(random.choice(played or t.options[-1:]))
    assert min(counts[kind] for kind in ("route", "option", "refused")) >= 20
