"""The plans that the search chooses among. Each is a change to the staff's weights."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from wartable.board.grid import Hex
from wartable.engine.strategy import Plan
from wartable.games.ipw.staff import aims
from wartable.games.ipw.staff.atlas import NO_WAY, POINT
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.weights import Weights

USUAL = Plan("Hold what is threatened, and take what is weakly held", Weights())
DEPARTURE = -0.01  # the merit of any other plan: the rehearsals have to show that it is better

# Each multiplies some of the usual weights.
MANNERS: dict[str, dict[str, float]] = {
    "Attack all along the front": {"offence": 1.6, "aggression": 1.3, "caution": 0.6, "storming": 0.7},
    "Dig in, and fight only at good odds": {"offence": 0.5, "aggression": 0.8, "caution": 1.5, "dread": 1.3},
    "Destroy the enemy's army in the field": {"hunt": 2.5, "aggression": 1.3, "detour": 0.3, "sortie": 0.3},
    "Cut the enemy's supply, and guard our own": {"siege": 2.5, "hunger": 1.5},
    "Raid the enemy's rear": {"tether": 1.5, "hunger": 0.5, "readiness": 0.2, "reserves": 0.3, "thrift": 1.3},
    "Keep the aircraft from close support, and strike": {"sortie": 5, "interception": 0.5},
}
NUDGED = ("offence", "aggression", "caution", "hunt", "storming", "parity", "tether", "hunger", "haste", "detour")


def scaled(weights: Weights, factors: dict[str, float]) -> Weights:
    return replace(weights, **{name: getattr(weights, name) * factor for name, factor in factors.items()})


def proposals(stakes: Stakes, in_hand: Plan[Weights]) -> list[Plan[Weights]]:
    usual = USUAL.posture
    manners = [Plan(idea, scaled(usual, factors), DEPARTURE) for idea, factors in MANNERS.items()]
    if not stakes.kit.aircraft[stakes.side]:
        manners.pop()
    axes = list(_axes(stakes))
    kept = [in_hand] if in_hand.posture.axis in (0, *(plan.posture.axis for plan in axes)) else []
    return [USUAL, *axes[:1], *manners[:2], *kept, *axes[1:2], *manners[2:], *axes[2:]]


def _axes(stakes: Stakes) -> Iterator[Plan[Weights]]:
    """The three objectives that best repay a main effort, and the one of ours that is in most danger."""
    landmarks = [aim for aim in aims.choose_aims(stakes) if aim.hex in stakes.kit.objectives]
    names = {hex: name for name, hex in stakes.kit.theatre.places.items()}

    def plan(verb: str, hex: Hex) -> Plan[Weights]:
        return Plan(f"{verb} {names.get(hex) or stakes.kit.label(hex)}", replace(USUAL.posture, axis=hex), DEPARTURE)

    hopes = {
        aim.hex: aim.worth * strength / (strength + 2 * aim.opposition)
        for aim in landmarks
        if not aim.holding and (strength := _within_call(stakes, aim.hex))
    }
    for hex in sorted(hopes, key=hopes.__getitem__, reverse=True)[:3]:
        yield plan("Drive on", hex)
    fears = {
        aim.hex: aim.worth * aim.opposition / (1 + stakes.defence(stakes.state.stack(aim.hex, stakes.side), aim.hex))
        for aim in landmarks
        if aim.holding and aim.opposition > 1
    }
    if fears:
        yield plan("Make sure of", max(fears, key=fears.__getitem__))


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
    """The same idea, with three weights moved one way and then the other."""
    factors = {name: random.choice((0.7, 1.4)) for name in random.sample(NUDGED, 3)}
    opposite = {name: 1 / factor for name, factor in factors.items()}
    return [Plan(plan.idea, scaled(plan.posture, each), plan.merit + DEPARTURE) for each in (factors, opposite)]
