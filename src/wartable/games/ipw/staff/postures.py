"""The plans that the search chooses among. Each is a change to the staff's weights."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from msgspec.structs import replace

from wartable.board.grid import NOWHERE, Hex
from wartable.engine.strategy import Plan
from wartable.games.ipw.kit import Kit
from wartable.games.ipw.sides import INDIA, PAKISTAN, Side
from wartable.games.ipw.staff import aims
from wartable.games.ipw.staff.atlas import NO_WAY, POINT
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.weights import Weights, two_fronts

# benchmarks/ipw_weights.py fits them.
# fmt: off
FITTED = Weights(
    body=0.51, strength=1.18, wings=0.32, source=4.5, horizon=5.38, breakage=1.06, aggression=2.38, early=0.53,
    fortress=0.49, foothold=0.25, grip=2.77, walk_in=0.77, descent=0.29, offence=1.47, thrift=0.62, patience=0.41,
    tether=0.58, storming=1.62, parity=4.13, suspicion=1.73, relief=0.6, reserves=0.37, foresight=0.19, hunt=0.59,
    prey=0.41, pace=0.41, haste=2.71, caution=0.2, dread=0.73, pinned=0.52, crowd=42.17, air_cover=0.73, strafing=0.26,
    menace=1.32, closing=0.6, limp=0.32, inertia=0.2, hunger=2.29, siege=1.84, investment=3.15, probes=2.68,
    wariness=0.3, overreach=0.08, readiness=2.01, push=0.76, assault=0.36, raid=0.17, duty=0.14, cover=0.1,
    stubborn=1.02, scramble=1.98, detour=0.59, interception=0.4,
)
# fmt: on
USUAL = Plan("Hold what is threatened, and take what is weakly held", FITTED)
DEPARTURE = -0.01  # the merit of any other plan: the rehearsals have to show that it is better
PLAIN = Plan("Keep a balance of attack and defence", Weights(), 4 * DEPARTURE)

# The fitted weights, by what they teach.
LESSONS = {
    "units": ("body", "strength", "wings", "source", "horizon", "breakage"),
    "kills": ("aggression",),
    "objectives": ("early", "fortress", "foothold", "grip"),
    "garrisons": ("parity", "suspicion"),
    "distance": ("patience", "foresight"),
    "offence": ("offence", "thrift", "tether", "storming", "relief", "reserves"),
    "hunting": ("hunt", "prey"),
    "caution": ("caution",),
    "exposure": ("wariness", "overreach"),
    "threats": ("pinned", "crowd", "menace", "closing", "dread"),
    "supply": ("hunger",),
    "sieges": ("siege", "investment", "probes"),
    "assaults": ("push", "assault"),
    "sallies": ("duty", "cover"),
}
# Those that pay in a war on both maps. benchmarks/ipw_lessons.py finds them.
ON_TWO_FRONTS = {
    INDIA: ("kills", "objectives", "garrisons", "offence", "caution", "supply", "sieges", "assaults"),
    PAKISTAN: ("objectives", "offence", "caution", "sieges"),
}

STEP = 1.5  # multiplies a weight, or the odds of one that is a share
SHARES = ("early", "walk_in", "descent", "thrift", "patience", "tether", "foresight", "pinned", "detour")

# Each moves some of the usual weights by so many steps. Those that most often pay come first.
MANNERS: dict[str, dict[str, float]] = {
    "Thin the garrisons, and free the army": {"parity": 2, "suspicion": -2, "dread": -2, "walk_in": -3, "descent": -3},
    "Keep the army together and in supply": {"siege": -3, "investment": -3, "hunger": 2, "caution": 2, "convoys": 1},
    "Cut the enemy's supply": {"siege": 2.5, "probes": 2, "investment": 2.5, "aggression": -1},
    "Attack all along the front": {"offence": 1.5, "caution": -1.5, "storming": -1, "assault": -2, "convoys": 1},
    "Dig in, and fight only at good odds": {"offence": -2, "aggression": -2, "caution": 2, "parity": -1.5, "cover": 2},
    "Seize the towns that are weakly held": {"early": 3, "strength": -2, "aggression": -1.5, "walk_in": 2, "grip": -2},
    "Destroy the enemy's army in the field": {"hunt": 2, "prey": 2, "early": -2, "detour": -4, "sortie": -3},
    "Raid the enemy's rear": {"tether": 3, "hunger": -3, "overreach": -4, "readiness": -4, "reserves": -3},
}
BOMBING = "Keep the aircraft from close support, and strike", {"sortie": 5, "interception": -1.7}
DRIVING = {"haste": 1, "caution": -0.5, "storming": -0.5, "convoys": 1}
GUARDING = {"fortress": 2.5, "walk_in": 3, "dread": 1.5, "duty": 3, "hunger": -2, "suspicion": 1}
NUDGED = ("offence", "aggression", "caution", "strength", "storming", "parity", "tether", "hunger", "siege", "dread")


def stepped(weights: Weights, steps: Mapping[str, float]) -> Weights:
    """A step up turns a switch on."""

    def moved(name: str) -> float:
        weight: float = getattr(weights, name)
        if isinstance(weight, bool):
            return steps[name] > 0
        grown: float = weight * STEP ** steps[name]
        return grown / (grown + 1 - weight) if name in SHARES else grown

    return replace(weights, **{name: moved(name) for name in steps})


def taught(weights: Weights, lessons: Iterable[str]) -> Weights:
    return replace(weights, **{name: getattr(FITTED, name) for lesson in lessons for name in LESSONS[lesson]})


def usual_plan(kit: Kit, side: Side) -> Plan[Weights]:
    return Plan(USUAL.idea, taught(Weights(), ON_TWO_FRONTS[side])) if two_fronts(kit) else USUAL


def proposals(stakes: Stakes, first: Plan[Weights], in_hand: Plan[Weights]) -> list[Plan[Weights]]:
    usual = first.posture
    styles = [*MANNERS.items(), BOMBING] if stakes.kit.aircraft[stakes.side] else MANNERS.items()
    manners = [Plan(idea, stepped(usual, steps), DEPARTURE) for idea, steps in styles]
    axes = list(_axes(stakes, usual))
    current = in_hand.posture.axis in (NOWHERE, *(plan.posture.axis for plan in axes))
    kept = [Plan(in_hand.idea, in_hand.posture, DEPARTURE)] if current else []
    return [first, *axes[:1], *manners[:5], *kept, *axes[1:2], PLAIN, *manners[5:], *axes[2:]]


def _axes(stakes: Stakes, usual: Weights) -> Iterator[Plan[Weights]]:
    """The three objectives that best repay a main effort, and the one of ours that is in most danger."""
    landmarks = [aim for aim in aims.choose_aims(stakes) if aim.hex in stakes.kit.objectives]
    names = {hex: name for name, hex in stakes.kit.theatre.places.items()}

    def plan(verb: str, hex: Hex, weights: Weights) -> Plan[Weights]:
        return Plan(f"{verb} {names.get(hex) or stakes.kit.label(hex)}", replace(weights, axis=hex), DEPARTURE)

    hopes = {
        aim.hex: aim.worth * strength / (strength + 2 * aim.opposition)
        for aim in landmarks
        if not aim.holding and (strength := _within_call(stakes, aim.hex))
    }
    for hex in sorted(hopes, key=hopes.__getitem__, reverse=True)[:3]:
        yield plan("Drive on", hex, stepped(usual, DRIVING))
    fears = {
        aim.hex: aim.worth * aim.opposition / (1 + stakes.defence(stakes.state.stack(aim.hex, stakes.side), aim.hex))
        for aim in landmarks
        if aim.holding and aim.opposition > 1
    }
    if fears:
        yield plan("Make sure of", max(fears, key=fears.__getitem__), stepped(usual, GUARDING))


def _within_call(stakes: Stakes, hex: Hex) -> float:
    """Our strength that could march on a hex, halved for each turn that it is away."""
    total = 0.0
    for unit in stakes.on_map(stakes.side):
        face = stakes.faces[unit]
        cost = stakes.atlas.march(stakes.kit.units[unit].make.gait, hex)[stakes.state.at[unit]]
        if face.move and face.may_attack and cost < NO_WAY:
            total += face.combat * 0.5 ** (cost / (face.move * POINT * stakes.impulses(unit)))
    return total


def variations(plan: Plan[Weights], random: Random) -> list[Plan[Weights]]:
    """The same idea, with a few weights moved one way and then the other, and with a touch of another manner."""
    steps = {name: random.choice((-1.2, 1.2)) for name in random.sample(NUDGED, 4)}
    opposite = {name: -step for name, step in steps.items()}
    blend = {name: step / 2 for name, step in random.choice([*MANNERS.values()]).items()}
    return [Plan(plan.idea, stepped(plan.posture, each), plan.merit + DEPARTURE) for each in (steps, opposite, blend)]
