"""S9.2 to S9.6: strengths, odds, shifts and modifiers. The preview and the roll both come from here."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import ceil

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import LAST_COLUMN, RATIO_VALUES, Terms, total
from wartable.games.taiwan.kit.terrain import INSTALLATIONS, Terrain
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import headquarters, stacking
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import CUT_OFF, ISOLATED, LANDED, RETREATED, Share, State, Tally, Units

EXPLOITATION = "exploitation_combat"


def terrain_of(state: State, place: Place) -> str:
    """5.1.4.6-a."""
    return state.kit.island.terrain[place] if place > LAST_AREA else "rough"


def works(state: State, place: Place) -> frozenset[str]:
    """The features that help a defender.

    S8.4.1-g: one that is still clearing the hex has few of them. It keeps the factory, because 2.5 is printed (1.0-a).
    """
    if place <= LAST_AREA:
        return frozenset()
    features = state.kit.island.features[place]
    if place in state.control:  # S9.4-b: a fortification counts until it is first captured
        features -= {"fortification"}
    return features - {"city", "fortification", "port", "airbase"} if place in state.clearing else features


def defenders(state: State, place: Place) -> Units:
    return state.stack(place, ENEMY[state.actor])


def attacking(state: State, unit: UnitNumber, place: Place) -> Share:
    """S9.2-a, S9.2-b, S9.2-c, S9.2-d."""
    kit, counter, here = state.kit, state.kit.units[unit], state.at[unit]
    value = stacking.less_damage(state, unit, printed := state.face(unit).attack)
    changes = ["damaged"] * (value < printed)
    if state.status[unit] & CUT_OFF:
        value = stacking.halved(value)
        changes.append("isolated" if state.status[unit] & ISOLATED else "unsupplied")
    if counter.armored:
        terrain = kit.tables.terrain[terrain_of(state, place)]
        factor = terrain.armor if counter.type == "armor" else terrain.mechanized
        met = any(kit.units[other].armored for other in defenders(state, place))
        if factor < 1:
            value = max(1, int(value * factor))
            changes.append("bad_ground")
        elif factor > 1 and not met and works(state, place).isdisjoint(("city", "fortification")):
            value = ceil(value * factor)
            changes.append("open_ground")
    if min(here, place) > LAST_AREA and kit.island.river(here, place):
        value = stacking.halved(value)
        changes.append("river")
    return Share(unit, printed, value, tuple(changes))


def defending(state: State, unit: UnitNumber) -> Share:
    """S9.2-a, S9.2-e, S9.8-e, S18.5-a, S19.5-a."""
    counter, place, printed = state.kit.units[unit], state.at[unit], state.face(unit).defence
    if state.status[unit] & RETREATED:
        return Share(unit, printed, 0, ("retreated",))
    value = stacking.less_damage(state, unit, printed)
    changes: tuple[str, ...] = ("damaged",) * (value < printed)
    if state.status[unit] & ISOLATED:
        value, changes = ceil(value / 2), (*changes, "isolated")
    if place in state.kit.island.urban and not (counter.vehicle or counter.hq or place in state.clearing):
        value, changes = 2 * value, (*changes, "urban")
    return Share(unit, printed, value, changes)


def fit_to_defend(state: State, place: Place) -> Units:
    return tuple(unit for unit in defenders(state, place) if not state.status[unit] & RETREATED)


def strongest_stack(state: State, place: Place) -> Units:
    """S8.1-b: the legal stack with the most defence."""
    units, limit = fit_to_defend(state, place), stacking.limit(state, place)
    if state.weight(units) <= limit:
        return units
    # This is only the choice that is suggested, so in a great crowd it is made among the strongest for their size.
    ranked = sorted(units, key=lambda unit: -defending(state, unit).value / state.face(unit).stack)[: limit + 2]
    stacks = (stack for size in range(limit + 1) for stack in combinations(sorted(ranked), size))
    legal = (stack for stack in stacks if state.weight(stack) <= limit)
    return max(legal, key=lambda stack: sum(defending(state, unit).value for unit in stack))


def _counting(share: Share, counted: Units) -> Share:
    return share if share.unit in counted or not share.value else Share(share.unit, share.printed, 0, ("excess",))


def best_lead(state: State, units: Sequence[UnitNumber]) -> UnitNumber:
    """The most efficient, and of those one that can lose a step and live. S9.4-c: an HQ leads only if it must."""
    units = state.troops(tuple(units)) or units
    if len(units) == 1:
        return units[0]
    return max(units, key=lambda unit: (stacking.efficiency(state, unit), state.steps(unit), -state.face(unit).attack))


def amphibious(state: State, place: Place, attackers: Units) -> bool:
    """S8.5.8-d."""
    return any(unit in state.assaults or (place <= LAST_AREA and state.status[unit] & LANDED) for unit in attackers)


def odds(state: State, terrain: str, attack: int, defence: int) -> tuple[int, bool]:
    """S9.3-a, S9.6-a, S9.6-b: which ratio is used, and whether strength is left over."""
    return _odds(state.kit.tables.columns[terrain], attack, defence)


@lru_cache(maxsize=8192)
def _odds(columns: tuple[int, ...], attack: int, defence: int) -> tuple[int, bool]:
    top = columns.index(columns[-1])
    if not defence:
        return top, True
    true = Fraction(attack, defence)
    used = max(0, min(bisect_right(RATIO_VALUES, true) - 1, top))
    return used, true > RATIO_VALUES[used]


def _at_home(state: State, terrain: Terrain, units: Units) -> bool:
    """S9.6-c."""
    gaits = {state.kit.units[unit].gait for unit in state.troops(units)}
    return ("light" in gaits and terrain.favours_light) or ("mountain_inf" in gaits and terrain.favours_mountain)


def _shifts(state: State, place: Place, leads: tuple[UnitNumber, UnitNumber], attackers: Units) -> Terms:
    """S9.4-a, S9.4-b, 2.5-a, 18.2-h, 18.2.4-h."""
    features = works(state, place)
    chinese = any(state.kit.units[unit].nation == "PRC" for unit in attackers)  # and not Malaysians alone
    return state.kit.tables.terms(
        "shift",
        efficiency=stacking.efficiency(state, leads[0]) - stacking.efficiency(state, leads[1]),
        surprise=chinese and state.turn <= state.kit.terms.surprise_turns,
        city="city" in features,
        fortification="fortification" in features,
        factory="factory" in features,
        amphibious=amphibious(state, place, attackers),
        exploitation=state.step == EXPLOITATION,
    )


def _hq_shares(state: State, units: Units, hqs: Units | None, attacking: bool) -> tuple[Share, ...]:
    """S18.3-a."""
    if not state.kit.advanced:
        return ()
    hqs = headquarters.offers(state, units, attacking)[0] if hqs is None else hqs
    return tuple([headquarters.share(state, hq) for hq in hqs])


def tally(
    state: State,
    place: Place,
    attackers: Units,
    lead: UnitNumber | None = None,
    counted: Units | None = None,
    their_lead: UnitNumber | None = None,
    support: tuple[int, int] = (0, 0),
    hqs: tuple[Units | None, Units | None] = (None, None),
) -> Tally:
    """Choices that have not been made are taken to be made for the best."""
    kit, name, theirs = state.kit, terrain_of(state, place), defenders(state, place)
    counted = strongest_stack(state, place) if counted is None else counted
    leads = (
        best_lead(state, attackers) if lead is None else lead,
        best_lead(state, counted or theirs) if their_lead is None else their_lead,
    )
    attack = tuple([attacking(state, unit, place) for unit in attackers])
    defence = tuple([_counting(defending(state, unit), counted) for unit in theirs])
    ours, their_hqs = _hq_shares(state, attackers, hqs[0], True), _hq_shares(state, theirs, hqs[1], False)
    totals = sum(s.value for s in attack + ours), sum(s.value for s in defence + their_hqs)
    ratio, remainder = odds(state, name, *totals)
    from_the_sea, terrain = amphibious(state, place, attackers), kit.tables.terrain[name]
    shifts, origins = _shifts(state, place, leads, attackers), len({*map(state.whereabouts, attackers)})
    modifiers = kit.tables.terms(
        "combat",
        remainder=remainder,
        attacker_support=min(support[0], kit.numbers.support_cap),
        defender_support=min(support[1], kit.numbers.support_cap),
        attacker_light=not from_the_sea and _at_home(state, terrain, attackers),
        defender_light=_at_home(state, terrain, counted),
        three_or_four_hexes=origins in (3, 4),  # S9.6-d
        five_or_six_hexes=origins > 4,
        built_up=not works(state, place).isdisjoint(("town", "airfield", *INSTALLATIONS)),  # S9.6-e
        nationalities=len({kit.units[unit].nation for unit in attackers}) - 1,
        formations=kit.advanced and headquarters.formations(kit, attackers) - 1,
    )
    column = max(1, min(kit.tables.columns[name][ratio] + total(shifts), LAST_COLUMN))  # S9.4-c
    return Tally(place, attack, defence, leads, name, ratio, shifts, column, modifiers, ours, their_hqs)
