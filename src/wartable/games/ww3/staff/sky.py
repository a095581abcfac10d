"""Phases 3 and 4: flights on station, and raids."""

from wartable.games.ww3.rules import air, odds, raids, spotting, targets
from wartable.games.ww3.staff import gunnery
from wartable.games.ww3.staff.matches import blows
from wartable.games.ww3.staff.moves import Deed
from wartable.games.ww3.staff.situation import Situation
from wartable.games.ww3.staff.stakes import expected
from wartable.games.ww3.state import Stand, State

TRIED = 5  # the most promising targets of a raid
DETERRENCE = 0.5  # of a fighter's worth against a raid that may not come


def _raiders(state: State, side: int) -> list[Stand]:
    waiting = (stand for stand in state.stands_of(side) if stand.place == "reserve" and not state.command(stand).broken)
    return [stand for stand in waiting if {"STRIKE", "CAS"} & {*state.make(stand).weapons}]


def best_raid(situation: Situation, flight: Stand) -> Deed | None:
    """Net of the flight's risk, of its command points, and of a better use for the attack later."""
    state, stakes, weights = situation.state, situation.stakes, situation.weights

    def promise(target: Stand) -> float:
        make, other, grade = state.make(flight), state.make(target), state.group(target).grade
        cover = spotting.cover_of(state, target, make, False)
        hits = blows(state.kit.charts, make, other, grade, cover, 0)
        return expected(hits[0][1], stakes.harm(target)) if hits else 0

    enemies = [*targets.within_call(state, flight), *targets.enemy_reserve(state, flight)]
    enemies = [e for e in enemies if state.make(e).kind != "aircraft" and promise(e)]
    points, _, sorties, _ = raids.terms(state, flight)
    left, best = (sorties - flight.sorties) / sorties, None
    for target in sorted(enemies, key=promise, reverse=True)[:TRIED]:
        for attack in raids.approaches(state, flight, target)[:4]:
            raid = odds.of_raid(state, attack, raids.defenders(state, attack.shooter, target.place != "table"))
            hits = [(chance, gunnery.barrage(state, aim).dealt) for chance, aim in raid.attacks if aim.shots]
            gain = sum(chance * expected(dealt, stakes.harm(target)) for chance, dealt in hits)
            gain -= raid.destroyed * stakes.harm(flight)[2] * weights.reply * left / 2
            gain -= weights.sortie * (1 - stakes.elapsed) / sorties
            gain = gain * gunnery.answered(state, flight) - points * weights.point * _busy(situation, flight)
            if gain > (best.worth if best else 0):
                best = Deed(gain, raids.option(state, attack).id)
    return best


def _busy(situation: Situation, flight: Stand) -> float:
    """A group's command points are worth little while it has nothing to shoot at."""
    state = situation.state
    return (0.5 if state.group(flight).support else 1) if targets.within_call(state, flight) else 0.2


def next_raid(situation: Situation) -> tuple[Stand, Deed] | None:
    flights = air.flights(situation.state, raids.cannot_raid)
    found = [(flight, deed) for flight in flights if (deed := best_raid(situation, flight))]
    return max(found, key=lambda pair: pair[1].worth, default=None)


def patrol(situation: Situation, flight: Stand) -> Deed | None:
    """Going on station, or the best exchange from there."""
    state, stakes, weights = situation.state, situation.stakes, situation.weights
    if flight.place == "station":
        value, target = situation.gunnery.best_shot(flight, "")
        return Deed(value, f"fire:{state.units[target.n].id}") if target and value > 0 else None
    make, side = state.make(flight), state.side(flight)
    up = any(state.units[n].side == side and state.units[n].make.weapons == make.weapons for n in state.stations)
    gain = max(0, situation.gunnery.best_shot(Stand(flight.n, "station", markers=flight.markers), "")[0])
    price = state.kit.charts.costs["station_as_or_ewac"].points
    if "EWAC" in make.weapons:
        guarded = any(state.make(e).air_defence or e.place == "station" for e in state.stands_of(1 - side))
        spare = state.command(flight).points - price
        ready = [
            raider
            for raider in _raiders(state, side)
            if targets.within_call(state, raider)
            and raids.terms(state, raider)[0]
            <= (spare if state.group(raider) is state.group(flight) else state.command(raider).points)
        ]
        gain += weights.sortie * (guarded and bool(ready) and not up)
    elif not up:
        for raider in _raiders(state, 1 - side)[:1]:
            hits = blows(state.kit.charts, make, state.make(raider), state.group(raider).grade, "", 0)
            gain += DETERRENCE * expected(hits[0][1], stakes.harm(raider)) if hits else 0
    gain -= price * weights.point * _busy(situation, flight)
    return Deed(gain, air.STATION.id) if gain > 0 else None


def next_patrol(situation: Situation) -> tuple[Stand, Deed] | None:
    found = [(flight, deed) for flight in air.flights(situation.state) if (deed := patrol(situation, flight))]
    return max(found, key=lambda pair: pair[1].worth, default=None)
