"""Cruise missiles, sea denial, and the strikes of helicopters, HQs and ships."""

from collections.abc import Callable, Sequence

from wartable.games.taiwan.advanced.strikes import denial, detection, gunnery, missiles, odds, shots, targets
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import Terms, total
from wartable.games.taiwan.missions import NO_UNIT, Target
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import contacts, sea_control, voyages
from wartable.games.taiwan.rules.voyages import Voyage
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.staff.air_war import strikes, weights
from wartable.games.taiwan.staff.air_war.assets import Assets
from wartable.games.taiwan.staff.air_war.harm import Harm, added

SHORTLIST = 12


def best_of(harm: Harm, offered: Sequence[Target], gain: Callable[[Target], float], least: float) -> Target | None:
    gains = {target: gain(target) for target in harm.shortlist(offered, SHORTLIST)}
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] > least else None


def launch_cost(assets: Assets, unit: UnitNumber) -> float:
    """A bomber gives up its own strike, and a ship that has not been found its hiding."""
    if assets.kit.units[unit].kind == "air":
        return assets.as_bomber(unit) / 2
    return 0 if contacts.level(assets.state, unit) else weights.WORTHWHILE * assets.ship(unit) / 4


def missile_target(harm: Harm, offered: Sequence[Target]) -> Target | None:
    """A target that takes several hits is judged by a salvo of two as well."""
    state, assets = harm.state, harm.assets
    from_land = missiles.land_launches(state, harm.side) > 0

    def gain(target: Target) -> float:
        one = odds.past_the_guns(state, target, NO_UNIT)
        launchers = [] if from_land else missiles.launchers(state, harm.side, target.place)
        worth = harm.gain(target, one)
        if state.missiles[harm.side] > 1 and (from_land or len(launchers) > 1):
            worth = max(worth, harm.gain(target, added(one, one)) / 2)
        return worth - min((launch_cost(assets, unit) for unit in launchers), default=0)

    return best_of(harm, offered, gain, assets.missile(harm.side))


def denies_sea(assets: Assets, area: Place) -> bool:
    state = assets.state

    def control(modifier: int) -> float:
        chances = assets.kit.tables.chances("sea_control", total(sea_control.modifiers(state, area)) + modifier)
        return chances.get("prc", 0) - chances.get("allied", 0)

    return (control(-denial.worth(state, area)) - control(0)) * assets.sea(area) > assets.missile(PRC)


def denies_passage(assets: Assets, voyage: Voyage) -> bool:
    state = assets.state

    def harm(terms: Terms | None) -> float:
        chances = {} if terms is None else assets.kit.tables.chances(voyages.TABLE, total(terms))
        return sum(chance * voyages.HARM[result] for result, chance in chances.items())

    if voyage.transport:
        each = sum(map(assets.troops, voyage.units)) * assets.dented(1)
    else:
        worths = [assets.ship(ship) for ship in voyage.units]
        each = assets.dented(1) * sum(worths) / len(worths) ** 0.5
    return (harm(voyages.risk(state, voyage, True)) - harm(voyages.risk(state, voyage))) * each > assets.missile(PRC)


def gun_gain(harm: Harm, unit: UnitNumber, target: Target) -> float:
    """Of a helicopter's or an HQ's strike. An HQ gives up a use, and shows where it is."""
    state, assets, counter = harm.state, harm.assets, harm.kit.units[unit]
    if not counter.hq:
        mission = gunnery.mission_of(state, unit, target)
        return harm.gain(target, odds.damage(state, mission)) - strikes.hazard(assets, odds.risk(state, mission))
    wanted = (assets.fights(harm.side) + assets.fights(harm.enemy)) / 4 / (counter.uses - state.missions.get(unit, 0))
    cost = assets.weights.support * min(1, wanted) + assets.weights.progress * (not detection.how_detected(state, unit))
    return harm.gain(target, shots.chances(state, Strike(target, unit))) - cost


def gun_target(harm: Harm, offered: Sequence[Target]) -> Target | None:
    state, gunners = harm.state, gunnery.gunners(harm.state, harm.side)

    def gain(target: Target) -> float:
        able = [unit for unit in gunners if not gunnery.cannot_fire(state, unit, target)]
        makes = {(state.face(unit), state.at[unit]): unit for unit in able}
        return max((gun_gain(harm, unit, target) for unit in makes.values()), default=0)

    return best_of(harm, offered, gain, weights.WORTHWHILE)


def salvo_target(harm: Harm, ship: UnitNumber, offered: Sequence[Target]) -> Target | None:
    def gain(target: Target) -> float:
        return harm.gain(target, odds.past_the_guns(harm.state, target, ship))

    return best_of(harm, offered, gain, launch_cost(harm.assets, ship))


def shore_target(harm: Harm, ship: UnitNumber, offered: Sequence[Target]) -> Target | None:
    def gain(target: Target) -> float:
        return harm.gain(target, shots.chances(harm.state, Strike(target, ship, bombardment=True)))

    return best_of(harm, offered, gain, launch_cost(harm.assets, ship))


def hq_to_find(harm: Harm, hqs: Sequence[UnitNumber]) -> UnitNumber:
    """The one most worth striking, among those that our troops do not see already."""
    state = harm.state
    return max(hqs, key=lambda hq: (not detection.how_detected(state, hq), harm.promise(targets.of_unit(state, hq))))
