"""Aircraft, helicopters and ships in support of a ground combat."""

from collections.abc import Callable, Sequence
from math import floor

from wartable.games.taiwan.advanced.air import bases, support
from wartable.games.taiwan.advanced.strikes import odds
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import helicopters, ships
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.staff import odds as combats
from wartable.games.taiwan.staff.air_war import duels, strikes, weights
from wartable.games.taiwan.staff.air_war.assets import THROUGH, Assets
from wartable.games.taiwan.standard import support as standard
from wartable.games.taiwan.state import State, Units

MAKES = 3  # of aircraft, that are tried


def expected_support(state: State, side: Side, place: Place, attacking: bool | None = None) -> float:
    """The points that a side would bring to a combat in a place. By default it attacks if it is its go."""
    kit, attacking = state.kit, side == state.actor if attacking is None else attacking
    aircraft = sorted((state.face(unit).support for unit in bases.able(state, side, place)), reverse=True)
    rotors = [n for n in kit.helicopters[side] if state.in_play(n) and not helicopters.cannot_support(state, n, place)]
    guns = [n for n in kit.ships[side] if state.in_play(n) and not standard.cannot_support(state, side, n, place)]
    flown = sum(aircraft[: kit.numbers.attack_aircraft if attacking else kit.numbers.defence_aircraft]) // HALVES
    most = kit.numbers.attack_helicopters if attacking else kit.numbers.defence_helicopters
    flown += sum(state.face(unit).support for unit in rotors[:most])
    return min(kit.numbers.support_cap, THROUGH * flown + sum(ships.support_value(state, ship) for ship in guns))


def _worth_of_points(assets: Assets) -> Callable[[float], float]:
    state, battle, cap = assets.state, assets.state.battle, assets.kit.numbers.support_cap
    assert battle
    sign, tally = 1 if assets.side == state.actor else -1, battle.tally
    against = (
        expected_support(state, assets.enemy, tally.place) if sign > 0 else THROUGH * min(cap, battle.committed[0])
    )
    gains = [sign * combats.gain(assets.stakes, tally, sign * (n - round(against))) for n in range(cap + 1)]

    def worth(given: float) -> float:
        whole = min(floor(given), cap - 1)
        return gains[whole] + min(1, given - whole) * (gains[whole + 1] - gains[whole])

    return worth


def _flown(assets: Assets, place: Place, pieces: Units, fighters: Sequence[UnitNumber]) -> tuple[float, float, Units]:
    """The points that one mission brings, what it costs, and its escort."""
    state = assets.state
    (mission,) = support.missions(state, assets.side, place, pieces)
    risk, halves = odds.risk(state, mission), sum(support.halves(state, unit) for unit in mission.units)
    feared, escort = duels.escorted(assets, mission, risk.early, fighters)
    given = odds.support_given(state, mission) * (halves - halves % HALVES) / max(halves, 1)
    return given, strikes.hazard(assets, risk) + feared, escort


def commitment(assets: Assets, place: Place, members: Sequence[UnitNumber]) -> Units:
    """Ships, which risk nothing; then each helicopter that pays; then the flight of aircraft that pays best."""
    state, side, counters, worth = assets.state, assets.side, assets.kit.units, _worth_of_points(assets)
    chosen, points = Units(), 0.0
    for piece in sorted(members, key=lambda piece: (counters[piece].kind != "ship", -support.halves(state, piece))):
        if counters[piece].kind == "air" or support.too_many(state, side, place, (*chosen, piece)):
            continue
        afloat = counters[piece].kind == "ship"
        given, cost = (ships.support_value(state, piece), 0.0) if afloat else _flown(assets, place, (piece,), ())[:2]
        if worth(points + given) - worth(points) > cost or (afloat and points < assets.kit.numbers.support_cap):
            chosen, points = (*chosen, piece), points + given
    fighters = [unit for unit in members if state.air_box(unit) == "superiority"]
    ready = [unit for unit in members if counters[unit].kind == "air" and unit not in fighters]
    weasels = [unit for unit in ready if "wild_weasel" in counters[unit].traits]
    laden = sorted(
        (unit for unit in ready if unit not in weasels), key=lambda n: (-state.face(n).support, assets.step(n))
    )
    firsts = duels.unlike(state, laden)[:MAKES]
    flights: list[Units] = [(unit,) for unit in firsts]
    flights += [(unit, laden[laden.index(unit) + 1]) for unit in firsts if unit != laden[-1]]
    flights += [(*flight, weasel) for flight in flights for weasel in weasels[:1]]
    most, best = worth(points) + weights.WORTHWHILE / 2, chosen
    for flight in flights:
        if not support.too_many(state, side, place, (*chosen, *flight)):
            given, cost, escort = _flown(assets, place, flight, fighters)
            if (gain := worth(points + given) - cost) > most:
                most, best = gain, (*chosen, *flight, *escort)
    return best
