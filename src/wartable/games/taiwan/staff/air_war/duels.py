"""Air combat: what a fight is worth, who takes on whom, and interception."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from wartable.games.taiwan.advanced.air import choices, combat, flights
from wartable.games.taiwan.advanced.air.combat import Aim
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import Mission, Round
from wartable.games.taiwan.places import STRAIT, Place
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.staff.air_war import weights
from wartable.games.taiwan.staff.air_war.assets import Assets
from wartable.games.taiwan.state import FLIPPED, State, Units


class Lot(NamedTuple):
    """One unit's chances."""

    killed: float = 0
    hurt: float = 0
    out: float = 0  # of the fight, killed or not

    def then(self, shot: "Lot", share: float) -> "Lot":
        return Lot(*(before + share * more for before, more in zip(self, shot, strict=True)))


def shot(state: State, aim: Aim, target: UnitNumber) -> Lot:
    odds = combat.chances(state, aim, target)
    killed, hurt, grazed = odds.get("X", 0), odds.get("DA", 0), odds.get("Ad/D", 0) * (aim.round == "dogfight")
    if state.steps(target) == 1:
        killed, hurt, grazed = killed + hurt + grazed, 0, 0
    return Lot(killed, hurt + grazed, killed + hurt + odds.get("A", 0))


def _fight(state: State, one: UnitNumber, other: UnitNumber, place: Place, laden: bool) -> tuple[Lot, Lot]:
    lead = state.face(one).rating - state.face(other).rating
    volleys: list[tuple[Round, bool, bool]] = [("long_range", True, True), ("standoff", True, True)]
    volleys += [("dogfight", lead >= 0, lead <= 0), ("dogfight", lead < 0, lead > 0)]
    ours, theirs, both = Lot(), Lot(), 1.0
    for round, we_fire, they_fire in volleys:
        given = shot(state, Aim(one, round, place, False), other) if we_fire else Lot()
        taken = shot(state, Aim(other, round, place, laden), one) if they_fire else Lot()
        ours, theirs = ours.then(taken, both), theirs.then(given, both)
        both *= (1 - given.out) * (1 - taken.out)
    return ours, theirs


@lru_cache(maxsize=8)
def _known(kit: Kit) -> dict[object, tuple[Lot, Lot]]:
    return {}


def make(state: State, unit: UnitNumber) -> object:
    """Units of one make are alike in the air."""
    counter = state.kit.units[unit]
    printed = counter.type if counter.kind == "air" else counter.id
    return printed, counter.nation, counter.pilot, counter.missiles, state.status[unit] & FLIPPED


def duel(
    state: State, one: UnitNumber, other: UnitNumber, place: Place = STRAIT, laden: bool = False
) -> tuple[Lot, Lot]:
    """One against one, leaving advantages aside. It is the `other` that may be laden."""
    known, key = _known(state.kit), (make(state, one), make(state, other), state.weather(place), laden)
    if key not in known:
        known[key] = _fight(state, one, other, place, laden)
    return known[key]


def loss(assets: Assets, unit: UnitNumber, lot: Lot, errand: float) -> float:
    """`errand` is what is lost with the unit's place in the fight or the mission."""
    if assets.kit.units[unit].kind in ("ground", "supply"):
        return (2 * lot.killed + lot.hurt) * assets.stakes.step_costs(unit)[0] + lot.out * errand
    whole, step, abort = assets.costs(unit)
    return lot.killed * whole + lot.hurt * step + (lot.out - lot.killed) * abort + lot.out * errand


def edge(
    assets: Assets, one: UnitNumber, other: UnitNumber, place: Place = STRAIT, errand: float | None = None
) -> float:
    """What `one` gains by a duel: with a fighter, or with a laden unit whose `errand` is worth so much."""
    ours, theirs = duel(assets.state, one, other, place, errand is not None)
    stake = assets.weights.patrol if errand is None else errand
    return loss(assets, other, theirs, stake) - loss(assets, one, ours, assets.weights.patrol * (errand is None))


def unlike(state: State, units: Sequence[UnitNumber]) -> list[UnitNumber]:
    return [*{make(state, unit): unit for unit in reversed(units)}.values()][::-1]


def best_pair(assets: Assets, ours: Units, theirs: Units, fighter: UnitNumber | None) -> tuple[UnitNumber, UnitNumber]:
    """The pair that gains most over what its two units would do against others, if they would have to fight."""
    mine, yours = unlike(assets.state, (fighter, *ours) if fighter is not None else ours), unlike(assets.state, theirs)
    edges = {(one, other): edge(assets, one, other) for one in mine for other in yours}
    bound = min(1, len(theirs) / len(ours)), min(1, len(ours) / len(theirs))
    rows = {one: bound[0] * fmean([edges[one, other] for other in yours]) for one in mine}
    columns = {other: bound[1] * fmean([edges[one, other] for one in mine]) for other in yours}
    pairs = [pair for pair in edges if fighter in (None, pair[0])]
    return max(pairs, key=lambda pair: edges[pair] - rows[pair[0]] - columns[pair[1]])


def victim(assets: Assets, spare: UnitNumber, enemies: Sequence[UnitNumber]) -> UnitNumber | None:
    """For a fighter with no opponent. An enemy has one shot for the two of them, and may not live to fire it."""
    state, place = assets.state, assets.state.mission.place if assets.state.mission else STRAIT

    def gain(enemy: UnitNumber) -> float:
        fight = next(each for each in reversed(state.engagements) if enemy in each.of(assets.enemy))
        friend = fight.of(assets.side)[0]
        (risk, given), (feared, begun) = duel(state, spare, enemy, place), duel(state, friend, enemy, place)
        exposed, threatened = (
            loss(assets, spare, risk, assets.weights.patrol),
            loss(assets, friend, feared, assets.weights.patrol),
        )
        more = loss(assets, enemy, given, assets.weights.patrol) * (1 - begun.out / 2)
        return more + threatened - weights.CROWDED * max(exposed, threatened)

    best = max(enemies, key=gain)
    return best if gain(best) > 0 else None


def errand_of(assets: Assets, mission: Mission, unit: UnitNumber) -> float | None:
    """What a unit's part in a mission is worth, at a glance. None for an escort."""
    if unit in mission.escorts:
        return None
    if mission.kind in ("strike", "support"):
        return assets.as_bomber(unit)
    return sum(map(assets.troops, mission.units)) / 2


def prey(assets: Assets, hunter: UnitNumber, units: Sequence[UnitNumber]) -> tuple[float, UnitNumber]:
    mission = assets.state.mission
    assert mission
    hunted = {unit for each in assets.state.engagements for unit in each.of(assets.enemy)}
    return max(
        (edge(assets, hunter, unit, mission.place, errand_of(assets, mission, unit)) / (1 + (unit in hunted)), unit)
        for unit in units
    )


def target(assets: Assets, aim: Aim, units: Sequence[UnitNumber]) -> UnitNumber:
    mission = assets.state.mission

    def harm(unit: UnitNumber) -> float:
        errand = errand_of(assets, mission, unit) if mission else None
        return loss(assets, unit, shot(assets.state, aim, unit), assets.weights.patrol if errand is None else errand)

    return max(units, key=harm)


def interception(assets: Assets, mission: Mission, fighters: Sequence[UnitNumber]) -> tuple[float, Units]:
    """The interceptors that the mission's enemy does best to send, and what they gain. Escorts are met first."""
    state, most, price = assets.state, assets.kit.numbers.interceptors, assets.patrol(ENEMY[mission.side])
    laden = (*mission.units, *mission.weasels) if mission.kind in ("strike", "support") else mission.units[:1]
    gained, sent = 0.0, Units()
    best: tuple[float, Units] = 0.0, ()
    for rank, foe in enumerate((*mission.escorts, *laden, *laden)[:most]):
        free = [unit for unit in fighters if unit not in sent and not choices.uncoordinated(state, (*sent, unit))]
        if not free:
            break
        errand = errand_of(assets, mission, foe)
        gain, unit = max((edge(assets, unit, foe, mission.place, errand), unit) for unit in unlike(state, free[:8]))
        gained += gain / (1 + (rank >= len(mission.escorts) + len(laden))) - price
        sent += (unit,)
        best = max(best, (gained, sent))
    return best


def escorted(assets: Assets, mission: Mission, early: float, fighters: Sequence[UnitNumber]) -> tuple[float, Units]:
    """The escort that makes interception cheapest, and what the two then cost. `early` is its chance."""
    state = assets.state
    if not early or not (hunters := flights.interceptors_for(state, mission)[: assets.kit.numbers.interceptors]):
        return 0, ()
    party, price, escort = (*mission.units, *mission.weasels), assets.patrol(mission.side), Units()
    party = tuple(unit for unit in party if assets.kit.units[unit].kind == "air")
    best = early * interception(assets, mission, hunters)[0], escort
    for unit in sorted(fighters, key=assets.as_fighter, reverse=True):
        if len(escort) < assets.kit.numbers.escorts and not choices.uncoordinated(state, (*party, *escort, unit)):
            escort += (unit,)
            feared, _ = interception(assets, replace(mission, escorts=escort), hunters)
            best = min(best, (early * feared + price * len(escort), escort))
    return best
