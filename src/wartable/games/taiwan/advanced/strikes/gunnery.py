"""S23.4.4, S18.4 and 17.6.1: strikes by helicopters and HQs."""

from wartable.games.taiwan.advanced.strikes import air_strikes, damage, detection, shots, targets, turns
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import Mission, Target
from wartable.games.taiwan.places import INSHORE, LAST_AREA, STRAIT, TAIWAN
from wartable.games.taiwan.rules import headquarters, helicopters
from wartable.games.taiwan.rules.questions import Bar, choose_unit
from wartable.games.taiwan.sides import PRC, Side
from wartable.games.taiwan.state import SUPPORTED, State


def _no_weasel(state: State, unit: UnitNumber) -> Bar:
    """17.6.1-a, 17.6.1-b. The shaded row is the sea along the map's east edge."""
    kit, here = state.kit, state.whereabouts(unit)
    if not (kit.switches.ah1z_weasels and kit.units[unit].type == "AH-1Z"):
        return "cannot strike the air defences", "17.6.1-a"
    if not (state.defences[PRC].detection or state.defences[PRC].sam):
        return "has no Detection or SAM track left to strike", "17.6.1-a"
    inshore = here == INSHORE or (here in kit.island.sea and here + 1 not in kit.island.terrain)
    if kit.display.waters_of(here) != INSHORE:
        return "is too far from Taiwan", "17.6.1-b"
    if not (inshore or any(state.at[hq] > LAST_AREA or state.at[hq] == TAIWAN for hq in kit.hqs[PRC])):
        return "needs a PRC HQ on Taiwan, or an AMPH in the inshore box or on the map's east edge", "17.6.1-b"
    return helicopters.grounded(state, unit, STRAIT)


def cannot_fire(state: State, unit: UnitNumber, target: Target) -> Bar:
    counter, place = state.kit.units[unit], target.place
    rule = "S18.4-a" if counter.hq else "S23.4.4-a"
    if counter.kind == "helicopter" and target.kind == "tracks":
        return _no_weasel(state, unit)
    ashore = place > LAST_AREA or place in state.kit.display.lands or place == TAIWAN
    if not ashore or target.kind == "tracks":
        return "strikes only targets on the ground", rule
    if counter.hq:
        bar = None if headquarters.in_reach(state, unit, place) else ("is out of range", rule)
    else:
        bar = helicopters.cannot_support(state, unit, place)
    return bar or shots.too_weak(state, Strike(target, unit))


def gunners(state: State, side: Side) -> list[UnitNumber]:
    """The helicopters and HQs that have yet to strike in this phase, and could."""
    kit = state.kit
    rotors = [
        n
        for n in kit.helicopters[side]
        if state.in_play(n) and not helicopters.grounded(state, n, state.whereabouts(n))
    ]
    hqs = [hq for hq in kit.hqs[side] if detection.in_the_field(state, hq) and not headquarters.silent(state, hq)]
    return [unit for unit in rotors + hqs * (not kit.terms.air_naval_only) if not state.status[unit] & SUPPORTED]


def judge_for(state: State, side: Side) -> targets.Judge:
    able = gunners(state, side)

    def judge(target: Target) -> Bar:
        if len(able) == 1 and (bar := cannot_fire(state, able[0], target)):
            return f"cannot be struck by {state.kit.units[able[0]]}, which {bar[0]}", bar[1]
        if all(cannot_fire(state, unit, target) for unit in able):
            return "can be struck by none of your helicopters or HQs", "S23.4.4-a"
        return targets.unseen(state, target)

    return judge


def mission_of(state: State, unit: UnitNumber, target: Target) -> Mission:
    place = STRAIT if target.kind == "tracks" else target.place
    return Mission("strike", state.kit.units[unit].side, place, (unit,), target, origin=state.whereabouts(unit))


async def strike_or_pass(state: State) -> bool:
    side, rule, prompt = state.actor, "S23.4.4-a", "Choose a target for a helicopter or an HQ"
    target = await targets.choose(state, side, "gun_strike", rule, prompt, judge_for(state, side), turns.PASS)
    if target:
        able = [unit for unit in gunners(state, side) if not cannot_fire(state, unit, target)]
        prompt = f"Choose who strikes {targets.name(state, target)}"
        await _strike(state, await choose_unit(state, "gunner", rule, prompt, able, "cannot strike it", target), target)
    return turns.hand_over(state, passed=not target)


async def _strike(state: State, unit: UnitNumber, target: Target) -> None:
    counter = state.kit.units[unit]
    if not counter.hq:
        helicopters.spend_mission(state, unit, SUPPORTED)
        await air_strikes.fly(
            state, mission_of(state, unit, target), "17.6.1-a" if target.kind == "tracks" else "S23.4.4-a"
        )
        return
    headquarters.spend(state, unit)
    state.status[unit] |= SUPPORTED
    await damage.inflict(state, target, await shots.roll(state, Strike(target, unit), "S18.4-a"))
