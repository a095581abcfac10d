"""S23.1, S23.3, S23.4: air strikes."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from wartable.engine.decisions import Option, ask
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import bases, choices, cover, flights
from wartable.games.taiwan.advanced.strikes import damage, shots, targets, turns
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.events.air import MissionFlown
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import TRACKS, Mission, Target
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.rules import dice
from wartable.games.taiwan.rules.questions import Bar, as_many_as_fit, choose_party, party
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import State, Units


def _can_strike(state: State, unit: UnitNumber, target: Target) -> bool:
    return bool(shots.column(state, Strike(target, unit)))


def judge_for(state: State, side: Side) -> targets.Judge:
    """Why a side's aircraft cannot strike a target. It holds for the position as it is now."""

    @cache
    def within_reach(place: Place) -> list[UnitNumber]:
        return [unit for unit in bases.able(state, side, place) if state.face(unit).strike]

    def judge(target: Target) -> Bar:
        ready = within_reach(TAIWAN if target.place > LAST_AREA else target.place)
        if not ready:
            return "is within the reach of no ready air unit that has a strike value", "13.2-a"
        if not any(_can_strike(state, unit, target) for unit in ready):
            return "is too hard a target for any air unit that can reach it", "S23.4.1-a"
        return targets.unseen(state, target)

    return judge


def cannot_join(state: State, side: Side, unit: UnitNumber, target: Target) -> Bar:
    if state.kit.units[unit].side != side:
        return "is not yours", "S23.1-a"
    if state.air_box(unit) == "superiority":
        return bases.cannot_fly(state, unit, target.place, "superiority")
    if (bar := bases.cannot_fly(state, unit, target.place)) or "wild_weasel" in state.kit.units[unit].traits:
        return bar
    return shots.too_weak(state, Strike(target, unit))


def mission_of(state: State, side: Side, target: Target, units: Units, standoff: bool = False) -> Mission:
    """Each unit in its role. A Wild Weasel strikes too if it can and there is room, which costs it nothing."""
    counters = state.kit.units
    escorts = tuple(unit for unit in units if state.air_box(unit) == "superiority")
    laden = [unit for unit in units if unit not in escorts]
    weasels = sorted((n for n in laden if "wild_weasel" in counters[n].traits), key=lambda n: counters[n].pilot)
    able = [unit for unit in weasels if _can_strike(state, unit, target)]
    room = max(0, state.kit.numbers.strikers - len(laden) + len(weasels))
    along = tuple(unit for unit in weasels if unit not in able[:room])
    strikers = tuple(unit for unit in laden if unit not in along)
    return Mission("strike", side, target.place, strikers, target, along, escorts, standoff)


def too_many(state: State, mission: Mission) -> Bar:
    """S23.1-a."""
    numbers = state.kit.numbers
    if not mission.units:
        return "A mission needs a unit that strikes", "S23.1-a"
    if len(mission.units) > numbers.strikers or len(mission.weasels) > 1:
        return f"A mission may have {count(numbers.strikers, 'striker')} and one Wild Weasel besides", "S23.1-a"
    if len(mission.escorts) > numbers.escorts:
        return f"A mission may have {count(numbers.escorts, 'escort')}", "S23.1-a"
    return choices.uncoordinated(state, (*mission.units, *mission.weasels, *mission.escorts))


def on_call(state: State, side: Side, target: Target) -> list[UnitNumber]:
    return [unit for unit in state.kit.aircraft[side] if not cannot_join(state, side, unit, target)]


def usual(state: State, side: Side, target: Target, members: Sequence[UnitNumber]) -> Units:
    """The hardest hitters, with no escort."""
    columns = {n: shots.column(state, Strike(target, n)) for n in members if state.air_box(n) == "ready"}
    strikers = sorted(
        (n for n in columns if columns[n]), key=lambda n: state.kit.units[n].pilot - 2 * int(columns[n] or 0)
    )
    return as_many_as_fit(strikers, lambda units: too_many(state, mission_of(state, side, target, units)))


async def _plan(state: State, side: Side, target: Target) -> Mission:
    members = on_call(state, side, target)

    def commits(units: Units) -> list[Option[bool]]:
        strikers = mission_of(state, side, target, units).units
        if not any("standoff_strike" in state.kit.units[unit].traits for unit in strikers):
            return [Option("launch", "Launch", False)]
        ways = [Option("standoff", "Strike from stand-off", True), Option("launch", "Strike close in", False)]
        return ways[::-1] if shots.on_foot(state, target) else ways

    standoff, units = await choose_party(
        state,
        side,
        "mission",
        "S23.1-a",
        f"Choose the strikers, suppression and escorts against {targets.name(state, target)}",
        party(state, target.place, members, usual(state, side, target, members), growing=True, purpose=target),
        commits,
        lambda units: too_many(state, mission_of(state, side, target, units)),
        lambda unit: cannot_join(state, side, unit, target),
    )
    return mission_of(state, side, target, units, standoff)


def must_roll_to_fly(state: State, unit: UnitNumber, target: Target) -> bool:
    """18.3.7-m, 18.3.7-n."""
    exempt = unit in state.aboard and targets.is_ship(state, target)
    return state.kit.terms.air_naval_only and state.face(unit).support > 0 and not exempt


async def _muster(state: State, mission: Mission, target: Target) -> Mission:
    going = []
    for unit in mission.units:
        if not must_roll_to_fly(state, unit, target) or await dice.even(state, "18.3.7-m", mission.side, unit):
            going.append(unit)
        else:
            bases.put(state, unit, "flown")
    return replace(mission, units=tuple(going))


async def _aim(state: State, unit: UnitNumber, target: Target) -> Target:
    """S23.3-c, 17.6.1-a: a strike on the air defences names its track once it is through."""
    if target.kind != "tracks":
        return target
    counter = state.kit.units[unit]
    allowed = TRACKS[:2] if counter.kind == "helicopter" else TRACKS
    standing = [track for track in allowed if state.defences[target.side].level(track)] or [allowed[0]]
    options = [targets.option(state, replace(target, track=track)) for track in standing]
    prompt = f"Choose the track that {counter} strikes"
    return await ask(counter.side, "track", "S23.3-c", prompt, lambda: options, about=unit)


async def fly(state: State, mission: Mission, rule: str) -> None:
    """21.7-a, 21.9-a: aircraft, or one helicopter."""
    assert mission.target
    state.tell(MissionFlown(rule, mission, f"against {targets.name(state, mission.target)}"))
    damage.provoke(state, mission.target, struck=True)
    flight = flights.Flight(state, mission)
    await flight.fly()
    aims = {unit: await _aim(state, unit, mission.target) for unit in flight.through}
    for unit, target in aims.items():
        if damage.still_there(state, target):
            standoff = cover.stands_off(state, mission, unit)
            strike = Strike(target, unit, standoff, flight.plus[unit], unit in flight.intercepted)
            await damage.inflict(state, target, await shots.roll(state, strike, "S23.4.1-a"))
    flight.land()


async def strike_or_pass(state: State) -> bool:
    side, prompt = state.actor, "Choose the target of an air strike"
    target = await targets.choose(state, side, "air_strike", "S23.4-a", prompt, judge_for(state, side), turns.PASS)
    if target and (mission := await _muster(state, await _plan(state, side, target), target)).units:
        await fly(state, mission, "S23.1-a")
    return turns.hand_over(state, passed=not target)
