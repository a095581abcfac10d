"""The plans that the search chooses among. Each is a change to the staff's weights."""

from collections.abc import Iterator, Mapping
from random import Random

from msgspec.structs import replace

from wartable.board.grid import NOWHERE, Hex
from wartable.engine.strategy import Plan
from wartable.games.ipw.staff import aims
from wartable.games.ipw.staff.atlas import NO_WAY, POINT
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.weights import Weights

# These differ from the plain staff's as benchmarks/ipw_weights.py advises, or switch on a care that it lacks.
FITTED = Weights(source=5.2, aggression=1.41, offence=1.1, dread=0.57, sortie=0.06, wariness=0.5, overreach=0.3)
USUAL = Plan("Hold what is threatened, and take what is weakly held", FITTED)
DEPARTURE = -0.01  # the merit of any other plan: the rehearsals have to show that it is better
PLAIN = Plan("Keep a balance of attack and defence", Weights(), DEPARTURE)

STEP = 1.5  # multiplies a weight, or the odds of one that is a share
SHARES = ("early", "walk_in", "descent", "thrift", "patience", "tether", "foresight", "pinned", "detour")

# Each moves some of the usual weights by so many steps.
MANNERS: dict[str, dict[str, float]] = {
    "Attack all along the front": {"offence": 1.2, "aggression": 0.7, "caution": -1.2, "storming": -1},
    "Dig in, and fight only at good odds": {"offence": -1.7, "aggression": -0.6, "caution": 1, "dread": 0.7},
    "Destroy the enemy's army in the field": {"hunt": 2.3, "aggression": 0.7, "detour": -4, "sortie": -3},
    "Raid the enemy's rear": {"tether": 3, "hunger": -1.7, "overreach": -4, "readiness": -4, "reserves": -3},
    "Thin the garrisons, and free the army": {"parity": 2, "suspicion": -2, "dread": -2, "walk_in": -3, "descent": -3},
    "Cut the enemy's supply, and guard our own": {"siege": 4, "probes": 1.5, "hunger": 2.5, "overreach": 3},
}
BOMBING = "Keep the aircraft from close support, and strike", {"sortie": 4, "interception": -1.7}
DRIVING = {"haste": 1, "caution": -0.5, "storming": -0.5}
NUDGED = ("offence", "aggression", "caution", "hunt", "storming", "parity", "tether", "hunger", "haste", "detour")


def stepped(weights: Weights, steps: Mapping[str, float]) -> Weights:
    def moved(name: str) -> float:
        weight: float = getattr(weights, name)
        grown: float = weight * STEP ** steps[name]
        return grown / (grown + 1 - weight) if name in SHARES else grown

    return replace(weights, **{name: moved(name) for name in steps})


def proposals(stakes: Stakes, in_hand: Plan[Weights]) -> list[Plan[Weights]]:
    usual = USUAL.posture
    styles = [*MANNERS.items(), BOMBING] if stakes.kit.aircraft[stakes.side] else MANNERS.items()
    manners = [Plan(idea, stepped(usual, steps), DEPARTURE) for idea, steps in styles]
    axes = list(_axes(stakes))
    current = in_hand.posture.axis in (NOWHERE, *(plan.posture.axis for plan in axes))
    kept = [Plan(in_hand.idea, in_hand.posture, DEPARTURE)] if current else []
    return [USUAL, *axes[:1], *manners[:3], *kept, *axes[1:2], PLAIN, *manners[3:], *axes[2:]]


def _axes(stakes: Stakes) -> Iterator[Plan[Weights]]:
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
        yield plan("Drive on", hex, stepped(FITTED, DRIVING))
    fears = {
        aim.hex: aim.worth * aim.opposition / (1 + stakes.defence(stakes.state.stack(aim.hex, stakes.side), aim.hex))
        for aim in landmarks
        if aim.holding and aim.opposition > 1
    }
    if fears:
        yield plan("Make sure of", max(fears, key=fears.__getitem__), FITTED)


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
