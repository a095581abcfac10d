"""S18.0: formations, and what an HQ does for its subordinates. The standard game has no HQs."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from wartable.board import grid
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit, UnitNumber
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules.questions import Bar
from wartable.games.taiwan.state import CUT_OFF, Share, State, Units

SERVICES = {"usmc": "USMC", "army": "US Army"}  # 3.2.1-a, 3.5-a


def _own_formation(unit: Unit) -> str:
    return next((name for trait, name in SERVICES.items() if trait in unit.traits), unit.formation or unit.id)


def _above(kit: Kit, hq: UnitNumber) -> list[UnitNumber]:
    """9.1-a."""
    chain = [hq]
    while (parent := kit.unit_numbers.get(kit.units[chain[-1]].parent)) is not None and parent not in chain:
        chain.append(parent)
    return chain[1:]


@lru_cache(maxsize=32)
def commanders(kit: Kit) -> dict[UnitNumber, Units]:
    """S18.1-a, 3.2-a: for each ground unit, the HQs to which it is subordinate."""
    found: dict[UnitNumber, Units] = {}
    for side, units in kit.ground.items():
        for unit in units:
            counter = kit.units[unit]
            own = [hq for hq in kit.hqs[side] if _own_formation(kit.units[hq]) == _own_formation(counter)]
            chain = _above(kit, unit) if counter.hq else [each for hq in own for each in (hq, *_above(kit, hq))]
            found[unit] = tuple(dict.fromkeys(chain))
    return found


def formations(kit: Kit, units: Iterable[UnitNumber]) -> int:
    """S18.1-b: how many there are among some units. All that are under one HQ count once."""

    def highest(unit: UnitNumber) -> str:
        tops = [hq for hq in commanders(kit)[unit] if not _above(kit, hq)]
        return _own_formation(kit.units[tops[0] if tops else unit])

    return len({*map(highest, units)})


def reach(state: State, hq: UnitNumber) -> int:
    """In hexes."""
    return state.face(hq).reach


def in_reach(state: State, hq: UnitNumber, place: Place) -> bool:
    """On a land area an HQ reaches that area alone."""
    here = state.whereabouts(hq)
    if min(here, place) > LAST_AREA:
        return grid.distance(here, place) <= reach(state, hq)
    return here == place and here in state.kit.display.lands


def silent(state: State, hq: UnitNumber) -> Bar:
    """Why an HQ cannot use its combat capability now, wherever it might."""
    counter = state.kit.units[hq]
    if not counter.hq or not state.in_play(hq):
        return "is not an HQ in play", "S18.2-a"
    if state.missions.get(hq, 0) >= counter.uses:
        return "has no use left in this turn", "3.2-b" if counter.parent else "S18.2-a"
    if state.status[hq] & CUT_OFF:
        return "is out of supply", "S18.3-b"
    return ("is too badly damaged", "S18.3-b") if state.damage.get(hq, 0) >= state.kit.numbers.hq_damage else None


def spend(state: State, hq: UnitNumber) -> None:
    """S18.2-a, S18.4-a: any use gives its position away."""
    state.missions[hq] = state.missions.get(hq, 0) + 1
    state.marks.setdefault(state.kit.units[hq].id, 0)


def share(state: State, hq: UnitNumber) -> Share:
    """S18.3-a, S18.3-b, S27.1-b: what its support adds to a side's strength."""
    face, damage = state.face(hq), state.damage.get(hq, 0)
    printed = max(face.attack, face.defence)
    return Share(hq, printed, max(0, printed - damage), ("damaged",) * bool(damage))


def cannot_support(state: State, hq: UnitNumber, units: Units) -> Bar:
    """S18.3-b: why an HQ cannot join the combat of some units."""
    if bar := silent(state, hq):
        return bar
    subordinates = [unit for unit in units if hq in commanders(state.kit)[unit]]
    if not subordinates:
        return "has no subordinate in this combat", "S18.1-a"
    if not any(in_reach(state, hq, state.whereabouts(unit)) for unit in subordinates):
        return "is out of range of its subordinates in this combat", "S18.3-b"
    return None if share(state, hq).value else ("is too damaged to add anything", "S27.1-b")


def offers(state: State, units: Units, attacking: bool) -> list[Units]:
    """Each set of HQs that could support some units, the strongest first and the empty one last."""
    kit = state.kit
    able = sorted({hq for unit in units for hq in commanders(kit)[unit] if not cannot_support(state, hq, units)})
    most = kit.numbers.attack_hqs if attacking else kit.numbers.defence_hqs
    sets = [hqs for size in range(min(most, len(able)) + 1) for hqs in combinations(able, size)]
    return sorted(sets, key=lambda hqs: -sum(share(state, hq).value for hq in hqs))
