"""How much support to expect, the risk to a lift, and when to spend the standard game's air points."""

from collections.abc import Callable, Sequence

from wartable.board import grid
from wartable.games.taiwan.advanced.air import bases, flights
from wartable.games.taiwan.advanced.air import lifts as air_lifts
from wartable.games.taiwan.advanced.strikes import odds as strike_odds
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import readiness, ships, voyages
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.staff.air_war import expected_support
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.standard import air_defence, support
from wartable.games.taiwan.state import Lift, State, Units

THROUGH = 0.75  # roughly the share of support that survives air defence fire
INTERCEPTED = 0.9  # the chance that two fighters stop a lift that has no escort
FIGHTS = 1.5  # in a combat segment, as a rule


def usual_support(stakes: Stakes, side: Side, attacking: bool) -> float:
    """In a combat that is still some way off."""
    state, numbers = stakes.state, stakes.kit.numbers
    if stakes.kit.advanced:
        planes = sum(state.in_play(unit) and state.face(unit).support > 1 for unit in stakes.kit.aircraft[side])
        flying = min(planes / 3, numbers.attack_aircraft if attacking else numbers.defence_aircraft)
        return THROUGH * (flying * (1.5 + state.air(side) / 3) + any(map(state.in_play, stakes.kit.helicopters[side])))
    points = state.air_strength[side] / stakes.kit.terms.air.scale / 3
    most = numbers.attack_air_points if attacking else numbers.defence_air_points
    return THROUGH * (min(points, most) + any(map(state.in_play, stakes.kit.helicopters[side])))


def expected_edge(state: State, place: Place) -> int:
    """The attacker's support less the defender's, in an attack on a place in this segment."""
    cap = state.kit.numbers.support_cap
    if state.kit.advanced:
        return round(expected_support(state, state.actor, place) - expected_support(state, ENEMY[state.actor], place))
    ours, theirs = (
        min(cap, support.utmost(state, side, place).value(state)) for side in (state.actor, ENEMY[state.actor])
    )
    return round(THROUGH * (ours - theirs))


def warships(state: State, side: Side) -> list[UnitNumber]:
    return [ship for ship in state.kit.ships[side] if state.in_play(ship) and voyages.warship(state, ship)]


def guns_to_come(stakes: Stakes, place: Place) -> int:
    """Warships take their stations after the troops have moved, so one that is out of range now may yet fire."""
    state, kit, side = stakes.state, stakes.kit, stakes.side
    if not stakes.weights.shrewd or place not in kit.island.land or not readiness.ships_move(state):
        return 0
    if kit.island.sea.isdisjoint(grid.within(place, kit.numbers.naval_support_range)):
        return 0
    fleet = warships(state, side)
    return any(not readiness.idle(state, ship) and ships.cannot_support(state, ship, place) for ship in fleet)


def price(stakes: Stakes) -> float:
    """Of an air point: nothing when there are more than the rest of the turn can use."""
    numbers = stakes.kit.numbers
    wanted = FIGHTS * numbers.attack_air_points * stakes.segments("combat", stakes.side)
    wanted += numbers.defence_air_points * stakes.segments("combat", stakes.enemy) + numbers.attack_air_points
    return stakes.weights.sortie * max(0, 1 - stakes.state.air_points[stakes.side] / wanted) * stakes.more_combat


def _flown(stakes: Stakes, place: Place, value: int, low: bool) -> tuple[float, float]:
    """What gets through on average, and the cost of the risk."""
    state = stakes.state
    chances = air_defence.chances(state, stakes.side, air_defence.modifiers(state, place, low))
    left = sum(chance * max(0, value - air_defence.CANCELLED[result]) for result, chance in chances.items())
    fade = stakes.weights.last_turn if stakes.last_turn else 1
    return left, fade * stakes.weights.air_loss * chances.get(air_defence.LOSS, 0) * bool(value)


def commitment(
    stakes: Stakes, place: Place, pieces: Sequence[UnitNumber], worth: Callable[[float], float]
) -> tuple[int, Units]:
    """The air points and pieces to commit, given what any amount of support is worth."""
    state, units, cap, each = stakes.state, stakes.kit.units, stakes.kit.numbers.support_cap, price(stakes)
    pieces = sorted(pieces, key=lambda piece: (units[piece].kind != "ship", -ships.support_value(state, piece)))
    parties: list[tuple[Units, float, float]] = [((), 0, 0)]
    for piece in pieces:
        chosen, value, cost = parties[-1]
        if not support.too_many(state, stakes.side, (*chosen, piece)):
            given = ships.support_value(state, piece)
            more, risk = _flown(stakes, place, given, True) if units[piece].kind == "helicopter" else (given, 0)
            parties.append(((*chosen, piece), value + more, cost + risk))
    sorties = [_flown(stakes, place, n, False) for n in range(support.most_air(state, stakes.side) + 1)]
    scores = {
        (n, chosen): worth(min(cap, value + more)) - cost - risk - n * each
        for n, (more, risk) in enumerate(sorties)
        for chosen, value, cost in parties
    }
    return max(scores, key=scores.__getitem__)


def turned_back(state: State, lift: Lift, escort: int = 0) -> float:
    """The chance that air defence fire stops a lift."""
    if state.kit.advanced:
        return _stopped(state, lift)
    terms = air_defence.against_lift(state, lift, escort)
    side = state.kit.units[lift.units[0]].side
    return 0 if terms is None else 1 - air_defence.chances(state, side, terms).get("-", 0)


def _stopped(state: State, lift: Lift) -> float:
    """By the air defences, or by the fighters that its escorts do not hold off."""
    mission = air_lifts.mission_of(state, lift)
    risk = strike_odds.risk(state, mission)
    fate, caught = risk.fates[lift.units[0]], 0.0
    if risk.early and risk.cover and risk.cover.defences and (hunters := flights.interceptors_for(state, mission)):
        escorts = min(len(bases.able(state, mission.side, mission.place, "superiority")), state.kit.numbers.escorts)
        caught = risk.early * INTERCEPTED * min(len(hunters), state.kit.numbers.interceptors) / (2 + 2 * escorts)
    return 1 - (1 - fate.hit - fate.aborted) * (1 - caught)


def escort(stakes: Stakes, lift: Lift, offered: Sequence[int]) -> int:
    worth, each = sum(stakes.strength(unit) for unit in lift.units), price(stakes)
    return min(offered, key=lambda n: worth * turned_back(stakes.state, lift, n) + n * each)


def corps_to_hold_back(stakes: Stakes, corps: Sequence[Units]) -> Units | None:
    """The strongest, if the delay is worth the points and leaves enough for an attack."""
    cost, weights = stakes.kit.terms.air.interdiction_cost, stakes.weights
    if stakes.state.air_points[stakes.side] - cost < stakes.kit.numbers.attack_air_points or not corps:
        return None
    best = max(corps, key=lambda units: sum(map(stakes.strength, units)) * stakes.whim(units))
    return best if weights.delay * sum(map(stakes.strength, best)) > cost * weights.sortie else None
