"""Positions and dice for the tests of fire. Blue's stand `a` shoots at Red's stand `x`, which lies to its north."""

import re
from collections import Counter
from fractions import Fraction
from itertools import repeat

from tests.ww3.positions import group, position, stand

HERE = 6000, 3000
LEADS, TRAILS, LEVEL = (6, 1), (1, 6), (3, 3)  # dice for initiative
NIGHT = {"optional": ["time_of_day"], "season": "summer", "start": "01:00"}
DUSK = {**NIGHT, "start": "18:00"}
STORM = {"optional": ["weather"], "season": "summer", "adverse": True}
EFFECTS = "", "pinned", "repulsed", "destroyed"


def north(gap):
    """Ranges run between the edges of stands, which are 250 m across."""
    return HERE[0], HERE[1] + 250 + gap


def entry(id, text, at, **more):
    """`text` is a type and then any words of status, such as "t72 moved"."""
    type, *status = text.split()
    return stand(id, type, at, *status, **more)


def duel(a, x, gap=500, grades="CC", a_more=None, x_more=None, blue=(), red=(), options=None, **file):
    """Each group also has a lorry in a far corner, so that one loss does not end the game."""
    ours = [entry("a", a, **{"at": HERE, **(a_more or {})}), *blue, stand("b-rear", "truck", (200, 200))]
    theirs = [entry("x", x, **{"at": north(gap), **(x_more or {})}), *red, stand("r-rear", "truck", (200, 11_800))]
    return position(group(*ours, grade=grades[0]), group(*theirs, grade=grades[1]), options, **file)


def play(table, *answers, detection=6, initiative=LEADS, effect=1, result=1):
    """Gives the answers, and throws the dice of the fire that follows. A tuple is used up in order."""
    dice = {"detection": detection, "initiative": initiative, "effect": effect, "results": result}
    faces = {kind: repeat(face) if isinstance(face, int) else iter(face) for kind, face in dice.items()}
    table.do(*answers)
    while not table.game.over and table.game.decision.side == "chance":
        if (kind := table.game.decision.rule.partition("-")[0]) not in faces:
            break
        table.do(next(faces[kind]))
    return table


def fire(table, answer="fire:x", **dice):
    return play(table, "unit:a", answer, **dice)


def shots(table):
    """Who has fired at whom, and with what result."""
    return [(*line.counters, line.tracers[0].result) for line in table.lines("results-b")]


def shooters(table):
    return [shooter for shooter, _, _ in shots(table)]


def told(table, shooter="a"):
    """The log of a stand's last shot."""
    line = [line for line in table.lines("results-b") if line.counters[0] == shooter][-1]
    return "\n".join([line.text, *line.detail]).replace("\N{MINUS SIGN}", "-")


def needed(table, shooter="a"):
    return int(re.search(r"needing (-?\d+)", told(table, shooter))[1])


def modifiers(text):
    """The signed figures of a log line, by the rule that each cites."""
    found = re.findall(r"([+-]\d+) [^(\n]+\(([a-z]+-[a-z])\)", text.replace("\N{MINUS SIGN}", "-"))
    return {rule: int(value) for value, rule in found}


def marks(table, id):
    """Suppression markers, and the words for its state."""
    stance = table.stance(id)
    return stance.get("suppression", 0), *(word for word in EFFECTS[1:] if stance.get(word))


def points(table, id="B1"):
    return table.group(id)["command_points"]


def sight(table, a="a", x="x"):
    return next(sight for sight in table.preview(tool="look", stands=[a]).sights if sight.counter == x)


def to_turn_of(table, side, phase="Tactical moves", faces=6):
    """Declines everything until then. Every die on the way shows the same face."""
    left = False
    while True:
        if table.game.decision.side == "chance":
            table.do(faces)
            continue
        arrived = table.when[1:] == (side, phase)
        if arrived and left:
            return table
        left |= not arrived
        table.do("end")


def outcomes(table):
    """Throws every die of the attack that is under way. Gives the chance of each list of `shots`.

    Throws that leave the same state and tell the same story, figures apart, are followed only once.
    """
    found = Counter()

    def due(table):
        return not table.game.over and table.game.decision.side == "chance" and table.asks[1] != "morale-d"

    def throws(table, events):
        for face in range(1, 7):
            after = table.copy().do(face)
            if due(after) and len(after.game.state.events) == events:
                yield from ((end, chance / 6) for end, chance in throws(after, events))
            else:
                yield after, Fraction(1, 6)

    def follow(table, chance):
        if not due(table):
            found[tuple(shots(table))] += chance
            return
        branches, known = {}, len(table.game.log())
        for after, share in throws(table, len(table.game.state.events)):
            story = tuple(re.sub(r"Initiative is [^:]+", "", line.text) for line in after.game.log()[known:])
            branches.setdefault((story, tuple(after.game.state.stands)), [after, 0])[1] += share
        for after, share in branches.values():
            follow(after, chance * share)

    follow(table, Fraction(1))
    assert sum(found.values()) == 1
    return found


def chances(found, shooter):
    """From `outcomes`: that the stand fires, and that it pins, repulses and destroys."""
    each = [
        sum(chance for fired, chance in found.items() if any(shot[::2] == (shooter, effect) for shot in fired))
        for effect in EFFECTS
    ]
    return sum(each), *each[1:]


def shown(volley):
    """The same four from the board's forecast, as fractions."""
    return tuple(Fraction(volley[key]).limit_denominator(10**7) for key in ("fires", "pins", "repulses", "destroys"))
